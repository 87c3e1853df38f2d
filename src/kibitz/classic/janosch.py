"""`janosch`: a person plays, or bots play matches and their losses are counted."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from kibitz.base.errors import KibitzError
from kibitz.base.language import locale_language
from kibitz.base.spelling import whole_number
from kibitz.base.streams import make_streams_forgiving
from kibitz.base.text import Voice, _
from kibitz.bots.ladder import proper_name
from kibitz.classic.exits import exit_with
from kibitz.classic.janosch_matches import Series
from kibitz.classic.progress import ProgressBar
from kibitz.core.seeds import seed_or_secret
from kibitz.games.janosch.game import Janosch
from kibitz.matches.names import HUMAN, seat_names
from kibitz.terminal.plain.console import is_terminal

NAMES = ("North", "East", "South", "West")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    make_streams_forgiving()
    exit_with(lambda: _run(arguments), failure=1)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="janosch",
        description="With no flags you play Janosch against a bot. With -r or -s, bots play "
        "whole matches, and the last line counts their losses.",
    )
    add = parser.add_argument
    add("-r", "--rounds", type=int, metavar="N", help="matches to play (default: 1)")
    add("-s", "--silent", choices=["yes", "no"], help="print only the scoreboard (default: no)")
    add("--players", metavar="LIST", help="such as smart,baseline or human,poor, or a count")
    add("--names", metavar="LIST", help=f"the players' names (default: {','.join(NAMES)})")
    add("--seed", metavar="N", help="a number that makes the run repeatable")
    return parser


def _run(arguments: Sequence[str] | None) -> int:
    parser, voice = _parser(), Voice(locale_language())
    flags = parser.parse_args(arguments)
    try:
        if _person_plays(flags):
            _hand_over(flags)
        series = series_for(flags.players, flags.names, flags.seed)
    except KibitzError as error:
        parser.error(voice(error.reason))
    matches = 1 if flags.rounds is None else max(0, flags.rounds)
    play_series(series, matches, flags.silent == "yes", voice)
    return 0


def _listed(players: str | None) -> list[str]:
    if players is None or whole_number(players) is not None:
        return []
    return [kind.strip().lower() for kind in players.split(",")]


def _person_plays(flags: Namespace) -> bool:
    kinds, for_bots = _listed(flags.players), flags.rounds is not None or flags.silent is not None
    if for_bots and HUMAN in kinds:
        raise KibitzError(_("-r and -s are for bots alone. Leave them out to play yourself."))
    return HUMAN in kinds or (not for_bots and not kinds and is_terminal())


def _hand_over(flags: Namespace) -> NoReturn:
    from kibitz.terminal.cli.main import main as kibitz

    shared = {name: getattr(flags, name) for name in ("players", "names", "seed")}
    given = [f"--{name}={value}" for name, value in shared.items() if value is not None]
    kibitz(["play", "janosch", *given])


def series_for(players: str | None, names: str | None, seed: object) -> Series:
    """Each listed bot has a name of its own. Otherwise the names take turns at `baseline`."""
    kinds = [proper_name(kind) for kind in _listed(players)]
    game = Janosch({} if players is None else {"players": len(kinds) or players})
    given = [] if names is None else names.split(",")
    kinds = kinds or ["baseline"] * max(game.players, len(given) or len(NAMES))
    taken = [name.strip().casefold() for name in given]
    spare = [name for name in NAMES if name.casefold() not in taken]
    named = seat_names(kinds, given + spare[: max(0, len(kinds) - len(given))], seed=0)
    return Series(game, dict(zip(named, kinds, strict=True)), seed_or_secret(seed))


def play_series(series: Series, matches: int, silent: bool, voice: Voice) -> None:
    bar = ProgressBar(matches, voice, in_place=silent)
    try:
        for _match in range(matches):
            series.play(None if silent else voice)
            bar.advance()
    finally:  # An interrupted run still shows what it has counted.
        bar.close()
        print(series.losses)


if __name__ == "__main__":
    main()
