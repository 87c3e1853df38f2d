"""`kibitz play`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.spelling import find, whole_number
from kibitz.base.text import _
from kibitz.core.registry import game_meant, names_to_play
from kibitz.matches import series
from kibitz.matches.names import HUMAN, seat_meant
from kibitz.store.files import saved_games
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import console, remark, say
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.plain.console import is_terminal
from kibitz.terminal.plain.menu import choose_game, choose_level

if TYPE_CHECKING:
    from kibitz.seats.local import LocalSeat

LATEST = ""


@click.command(
    help=say(_("Play against the computer, or with friends at one keyboard.")),
    epilog=flags.examples(
        "kibitz play wizard",
        "kibitz play wizard --players human,level3,level3 --set rounds=1-5 --tutor",
        "kibitz play prsi --set hand_size=5",
        "kibitz play janosch --players human,human,level8 --names North,East",
        "kibitz play --resume",
    ),
)
@flags.game_rules
@flags.names
@flags.flag(
    "--best-of",
    type=click.IntRange(1, series.LONGEST),
    metavar="N",
    help=_("Play a series of at most this many matches."),
)
@flags.flag("--tutor", is_flag=True, help=_("Warn before a clear mistake is played."))
@flags.flag(
    "--coach",
    metavar="SEAT",
    multiple=True,
    help=_("Among several humans, allow this seat hints and the tutor. Can be repeated."),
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
@flags.plain
@flags.language
def play(
    asked: flags.GameFlags,
    names: str | None,
    best_of: int | None,
    tutor: bool,
    coach: Sequence[str],
    seed: int | None,
    save: str | None,
    resume: str | None,
    plain: bool,
) -> None:
    from kibitz.seats import local_games
    from kibitz.table.seating import usual_seats
    from kibitz.terminal.levels import suitable_for
    from kibitz.terminal.plain.play import LineTable

    kinds = [local_games.read_typed_seat(kind) for kind in flags.listed_players(asked.players)]
    full_screen = wants_screen(plain)
    others = (names, best_of, seed, save, resume)
    is_bare = asked == flags.GameFlags() and not coach and all(given is None for given in others)
    if full_screen and is_bare:
        open_app(tutor=tutor)
        return
    name, players = asked.name, asked.players
    if resume is not None:
        if asked.has_rules or best_of or seed is not None:
            raise KibitzError(_("A saved game keeps its rules and seed: leave those flags out."))
        if name is None and find(resume, names_to_play()) and not Path(resume).exists():
            name, resume = resume, LATEST
        path = _latest(name) if resume == LATEST else Path(resume)
        seat = local_games.resume(path, kinds, flags.split_list(names))
        _check_fit(seat, name, players)
    else:
        by_menu = name is None and asked.rules_file is None
        if by_menu and (name := choose_game(console())) is None:
            return
        game = asked._replace(name=name).game()
        if by_menu and players is None and is_terminal():  # A pipe's next line is a move.
            suitable = suitable_for(game, next(iter(flags.split_list(names)), ""))
            if (level := choose_level(console(), suitable)) is None:
                return
            kinds = [HUMAN] + [level] * (game.players - 1)
        seat = local_games.new_game(
            game, kinds or usual_seats(game.players), flags.split_list(names), seed, best_of or 1
        )
    _allow_coach(seat, coach, tutor)
    if save is not None:
        saved_games.clear_way(Path(save), seat.table.match, seat.file.path, remark)
        seat.file.path = saved_games.keep(seat.table.match, Path(save).absolute())
    elif resume is None or coach:
        seat.file.write(seat.table.match)
    if full_screen:
        open_app(seat, tutor=tutor)
    else:
        LineTable(console(), seat, tutor).run()


def _allow_coach(seat: "LocalSeat", typed: Sequence[str], tutor: bool) -> None:
    from kibitz.seats import local_games

    table = seat.table
    coached = [seat_meant(one, table.names) for one in typed]
    for number in coached:
        if table.state.seats[number].kind != HUMAN:
            raise KibitzError(_("Seat {number} is a bot's, and needs no coach.", number=number + 1))
    local_games.allow_coach(seat, coached)
    people = table.state.people
    if tutor and len(people) > 1 and not any(person.coached for person in people):
        raise KibitzError(_("With several humans, say with --coach whom the tutor may help."))


def _check_fit(seat: "LocalSeat", name: str | None, players: str | None) -> None:
    game = seat.table.match.game
    if name and game_meant(name)[0].name != game.name:
        reason = _(
            "This is a game of {game}, not {other}.", game=game.name, other=game_meant(name)[0].name
        )
        raise KibitzError(in_file(seat.file.path, reason))
    if whole_number(players) not in (None, game.players):
        raise KibitzError(
            in_file(seat.file.path, _("This game has {count} seats.", count=game.players))
        )


def _latest(name: str | None) -> Path:
    wanted = name and game_meant(name)[0].name
    for path, match in saved_games.matches_in(saved_games.UNFINISHED):
        if wanted in (None, match.game.name):
            return path
    raise KibitzError(_("There is no unfinished game to go on with."))
