"""What the flags ask for: the table, its rules, and where to listen."""

import logging
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import whole_number
from kibitz.base.text import Text, _, either, quoted
from kibitz.classic.netmaumau.addresses import LOOPBACK, address_of
from kibitz.classic.netmaumau.wire import LONGEST_NAME, is_fit_name
from kibitz.core.game import Game
from kibitz.games.maumau.game import MauMau
from kibitz.games.maumau.options import MOST_PACKS, MOST_PLAYERS
from kibitz.matches.names import tidy

EASY, HARD = "poor", "master"
USUAL_HAND = 5
SMALLEST_HAND = 3
PACK = 32
LAST_PORT = 65535

log = logging.getLogger(__name__)


@dataclass
class Settings:
    humans: int = 1
    computers: dict[str, str] = field(default_factory=dict)
    """Each one's bot by its name, in seat order."""
    ultimate: bool = False
    direction_change: bool = False
    ace_round: str = ""
    decks: int = 1
    hand_size: int = USUAL_HAND
    delay: float = 1.0
    hosts: tuple[str, ...] = LOOPBACK
    port: int = 8899

    @property
    def seats(self) -> int:
        return self.humans + len(self.computers)

    @property
    def oldest_client(self) -> tuple[int, int]:
        return (0, 7) if self.ace_round else (0, 2)

    def game(self) -> Game:
        return MauMau(
            {
                "preset": "german",
                "players": self.seats,
                "play_to_end": self.ultimate,
                "direction_change": self.direction_change,
                "ace_round": self.ace_round or "none",
                "decks": self.decks,
                "hand_size": self.hand_size,
            }
        )


def is_among(name: str, names: Iterable[str]) -> bool:
    return tidy(name).casefold() in (tidy(other).casefold() for other in names)


def read_settings(flags: Iterable[tuple[str, str]]) -> Settings:
    """Raises KibitzError for a bad value, and logs a warning for each that it changes."""
    settings, family = Settings(), ""
    for flag, value in flags:
        match flag:
            case "--players":
                settings.humans = max(1, _number(flag, value))
            case "--ultimate":
                settings.ultimate = True
            case "--direction-change":
                settings.direction_change = True
            case "--ace-round":
                settings.ace_round = _rank(flag, value)
            case "--decks":
                settings.decks = _number(flag, value)
            case "--initial-card-count":
                settings.hand_size = _number(flag, value)
            case "--ai-name":
                _add_computer(settings.computers, value)
            case "--ai-delay":
                settings.delay = _seconds(flag, value)
            case "--port":
                settings.port = _port(flag, value)
            case "-4" | "-6":
                family = flag
            case "--iface":
                settings.hosts = (address_of(value, family),)
            case "--bind":
                settings.hosts = (value,) if value else LOOPBACK
            case "--webserver":
                _port(flag, value or "0")
                log.warning("--webserver is ignored: there is no status page.")
    _fill_seats(settings)
    _fit_cards(settings)
    return settings


def _fill_seats(settings: Settings) -> None:
    settings.humans = _within(settings.humans, 1, MOST_PLAYERS, "players")
    if settings.humans == 1:
        named = list(settings.computers.items()) or [("Computer", HARD)]
        settings.computers = dict(named[: _within(len(named), 1, MOST_PLAYERS - 1, "computers")])
    elif settings.computers:
        log.warning("--ai-name is ignored: computers play only with --players=1.")
        settings.computers = {}
    settings.ultimate = settings.ultimate or settings.humans < 3


def _fit_cards(settings: Settings) -> None:
    seats = settings.seats
    settings.decks = _within(settings.decks, 1 + seats // 8, MOST_PACKS, "decks")
    largest = (PACK * settings.decks - 14 * seats // 10) // seats
    settings.hand_size = _within(settings.hand_size, SMALLEST_HAND, largest, "initial cards")


def _within(wanted: int, least: int, most: int, what: str) -> int:
    allowed = max(least, min(wanted, most))
    if allowed != wanted:
        log.warning("The number of %s is changed from %d to %d.", what, wanted, allowed)
    return allowed


def _add_computer(computers: dict[str, str], typed: str) -> None:
    name, level = typed.rsplit(":", 1) if ":" in typed else (typed, "")
    name = re.sub("%(%?)", lambda found: found[1] or " ", name)
    if not is_fit_name(name):
        reason = _(
            "A computer cannot be called {name}. A name has 1 to {most} letters, holds no = and "
            "is no word of the protocol.",
            name=quoted(name),
            most=LONGEST_NAME,
        )
        raise KibitzError(reason)
    if is_among(name, computers):
        log.warning("The second computer called %s is dropped.", quoted(name))
    else:
        computers[name] = EASY if level.startswith(("E", "e")) else HARD


def _refusal(flag: str, allowed: Text, value: str) -> KibitzError:
    text = quoted(value)
    return KibitzError(
        _("{option} must be {allowed}, not {value}.", option=flag, allowed=allowed, value=text)
    )


def _number(flag: str, value: str) -> int:
    number = whole_number(value)
    if number is None:
        raise _refusal(flag, _("a whole number"), value)
    return number


def _port(flag: str, value: str) -> int:
    port = _number(flag, value)
    if not 0 <= port <= LAST_PORT:
        raise _refusal(flag, _("a port up to {last}", last=LAST_PORT), value)
    return port


def _rank(flag: str, value: str) -> str:
    rank = value[:1].upper() or "A"
    if rank not in ("A", "Q", "K"):
        raise _refusal(flag, either(["ACE", "QUEEN", "KING"]), value)
    return rank


def _seconds(flag: str, value: str) -> float:
    try:
        seconds = abs(float(value))
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise _refusal(flag, _("a number of seconds"), value)
    return seconds
