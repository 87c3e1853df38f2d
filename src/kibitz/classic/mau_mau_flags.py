"""The flags of `mau-mau`, read by hand: a parser library would slow every start."""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.spelling import whole_number
from kibitz.base.text import Text, _, either, quoted
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.games.maumau.game import MauMau
from kibitz.games.maumau.options import MOST_PLAYERS

HUMAN = "human"
COMPUTERS = ("smart", "average", "poor")

HELP = """\
Usage: mau-mau [options]

Plays one game of Czech Mau-Mau. The exit code is the winner's seat, from 1.

Options:
  -p, --players COUNT|LIST  how many computers, or the players in seat order,
                            such as smart,human,poor (default: 2 to 4)
  -m, --human SEAT|random   seat a human: in a computer's place with a count,
                            as one more player with a list
  -s, --silent              print no game log
  -l, --language CODE       the game's language (default: LANG, else en)
  --continue-to-end yes|no  play on until one player is left (default: yes)
  --cards-per-player N      cards dealt to each player (default: 4)
  --players-per-deck N      players that one pack serves (default: 4)
  -h, --help                show this help
  -V, --version             show the version

Players:    smart, average, poor, human
Languages:  en, de, cs"""

_SWITCHES = ("--silent", "--help", "--version")
_TAKE_VALUES = (
    "--players",
    "--human",
    "--language",
    "--continue-to-end",
    "--cards-per-player",
    "--players-per-deck",
)
_SHORT = {
    "-p": "--players",
    "-m": "--human",
    "-s": "--silent",
    "-l": "--language",
    "-h": "--help",
    "-V": "--version",
}

Flags = dict[str, str]
"""Each given flag's value, by its long name."""


class UsageError(KibitzError):
    """The command line is malformed, as opposed to asking for a game that cannot be."""


def read_flags(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each flag's long name and value. Arguments that are no flags are ignored."""
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            return
        if argument.startswith("--"):
            flag, equals, value = argument.partition("=")
            joined = equals and flag in _TAKE_VALUES
            yield (flag, value) if joined else _with_value(argument, rest)
        elif argument.startswith("-"):
            for place, letter in enumerate(argument[1:], 2):
                last = place == len(argument)
                yield _with_value(f"-{letter}", rest if last else iter(()))


def _with_value(typed: str, rest: Iterator[str]) -> tuple[str, str]:
    flag = _SHORT.get(typed, typed)
    if flag in _SWITCHES:
        return flag, ""
    if flag not in _TAKE_VALUES:
        raise UsageError(_("There is no flag {flag}. Try --help.", flag=quoted(typed)))
    value = next(rest, None)
    if value is None:
        raise UsageError(_("{flag} needs a value after a space.", flag=typed))
    return flag, value


def wanted_language(flags: Flags) -> str:
    """It need not be one that we have."""
    typed = flags.get("--language") or os.environ.get("LANG") or "en"
    return "".join(takewhile(str.isalpha, typed)).lower() or typed


def read_table(flags: Flags, rng: Rng) -> tuple[Game, list[str]]:
    """The game, and who sits in each seat."""
    play_to_end = flags.get("--continue-to-end", "yes").lower()
    if play_to_end not in ("yes", "no"):
        raise UsageError(_must_be(flags, "--continue-to-end", either(["yes", "no"])))
    rules: dict[str, object] = {"preset": "czech", "play_to_end": play_to_end}
    sizes = {"hand_size": "--cards-per-player", "players_per_deck": "--players-per-deck"}
    numbers = {option: _number(flags, flag) for option, flag in sizes.items() if flag in flags}
    seats = _seats(flags, rng)
    for option, number in numbers.items():
        if number < 1:
            raise RulesError(_("{flag} must be at least 1.", flag=sizes[option]))
        rules[option] = min(number, len(seats)) if option == "players_per_deck" else number
    try:
        return MauMau({**rules, "players": len(seats)}), seats
    except RulesError:
        reason = _(
            "There are too few cards to deal. Lower {flags}.", flags=either([*sizes.values()])
        )
        raise RulesError(reason) from None


def _must_be(flags: Flags, flag: str, allowed: Text) -> Text:
    value = quoted(flags[flag])
    return _("{option} must be {allowed}, not {value}.", option=flag, allowed=allowed, value=value)


def _number(flags: Flags, flag: str) -> int:
    number = whole_number(flags[flag])
    if number is None:
        raise UsageError(_must_be(flags, flag, _("a whole number")))
    return number


def _seats(flags: Flags, rng: Rng) -> list[str]:
    has_human = "--human" in flags
    anywhere = flags.get("--human", "random").strip().lower() == "random"
    place = None if anywhere else _number(flags, "--human")
    if "--players" in flags:
        count = whole_number(flags["--players"])
    else:
        counts = [count for count in (2, 3, 4) if count >= (place or 0)] or [4]
        count = counts[rng.below(len(counts))]
    if count is None:
        seats = [_player(name) for name in flags["--players"].split(",")]
        count = len(seats) + has_human
        _check_count(count)
    else:
        _check_count(count)
        seats = [COMPUTERS[rng.below(len(COMPUTERS))] for _seat in range(count - has_human)]
    if place is not None and not 1 <= place <= count:
        raise RulesError(_("The human's seat must be from 1 to {last}.", last=count))
    if has_human:
        seats.insert(rng.below(count) if place is None else place - 1, HUMAN)
    return seats


def _check_count(count: int) -> None:
    if not 2 <= count <= MOST_PLAYERS:
        raise RulesError(_("A game needs from 2 to {most} players.", most=MOST_PLAYERS))


def _player(typed: str) -> str:
    name, known = typed.strip().lower(), [*COMPUTERS, HUMAN]
    if name not in known:
        raise RulesError(
            _("There is no player {name}. Choose {names}.", name=quoted(typed), names=either(known))
        )
    return name
