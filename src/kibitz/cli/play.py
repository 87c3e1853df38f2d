"""`kibitz play`."""

from collections.abc import Sequence
from pathlib import Path

import click

from kibitz.cli import flags
from kibitz.cli.speech import console, say
from kibitz.core.errors import KibitzError
from kibitz.core.registry import game_class
from kibitz.core.text import _
from kibitz.lines.menu import choose_game
from kibitz.lines.play import LineGame
from kibitz.local import shelf
from kibitz.local.sitting import Sitting, read_seat, usual_seats

LATEST = ""


@click.command(
    help=say(_("Play against the computer, or with friends at one keyboard.")),
    epilog=flags.examples(
        "kibitz play wizard",
        "kibitz play mau-mau --preset prsi --set hand_size=5",
        "kibitz play janosch --players human,human,smart --names North,East",
        "kibitz play --resume",
    ),
)
@flags.game_rules
@flags.flag(
    "--names", metavar="LIST", help=_("The players' names. Too few go to the humans first.")
)
@flags.seed
@flags.flag("--save", metavar="FILE", help=_("Keep the game in this file."))
@flags.flag(
    "--resume",
    metavar="[FILE]",
    is_flag=False,
    flag_value=LATEST,
    help=_("Go on with a saved game: this one, or else the latest."),
)
@flags.flag("--plain", is_flag=True, help=_("Print lines instead of a full screen."))
@flags.language
def play(
    name: str | None,
    players: str | None,
    preset: str | None,
    settings: Sequence[str],
    rules_file: str | None,
    names: str | None,
    seed: int | None,
    save: str | None,
    resume: str | None,
    plain: bool,
) -> None:
    seats = [read_seat(seat) for seat in flags.listed_players(players)]
    if resume is not None:
        if preset or settings or rules_file or seed is not None:
            raise KibitzError(_("A saved game keeps its rules and seed: leave those flags out."))
        path = _latest(name) if resume == LATEST else Path(resume)
        sitting = Sitting.resume(path, seats, flags.split_list(names))
    else:
        if name is None and rules_file is None and (name := choose_game(console())) is None:
            return
        game = flags.settled_game(name, players, preset, settings, rules_file)
        sitting = Sitting.new(
            game, seats or usual_seats(game.players), flags.split_list(names), seed
        )
    if save is not None:
        sitting.path = shelf.keep(sitting.match, Path(save).absolute())
    elif resume is None:
        sitting.save()
    LineGame(console(), sitting).run()


def _latest(name: str | None) -> Path:
    wanted = name and game_class(name).name
    for path, match in shelf.matches_on(shelf.UNFINISHED):
        if wanted in (None, match.game.name):
            return path
    raise KibitzError(_("There is no unfinished game to go on with."))
