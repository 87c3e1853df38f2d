"""All that is stored about a table, apart from its matches. A new field needs a default."""

import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Literal

from kibitz.matches.names import HUMAN

STAND_IN = "smart"
"""The bot that fills empty seats, and moves for whoever is away or out of time."""


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    return sha256(secret.encode("utf-8", "replace")).hexdigest()


@dataclass(slots=True)
class Settings:
    public: bool = False
    chat: bool = True
    clock: int | float = 0
    winner_rules: bool = False


@dataclass(slots=True)
class Transfer:
    code_hash: str
    expires: float
    with_host: bool


@dataclass(slots=True)
class Person:
    id: int
    name: str
    token_hash: str
    earlier_moves: int = 0
    """In finished matches. The count follows the person, so `n` never falls on a change of seat."""
    stand_in: bool = False
    transfer: Transfer | None = None
    coached: bool = False
    """Whether the host allows this person hints and the tutor."""
    nameless: bool = False
    """Whether the name is a random one."""


@dataclass(slots=True)
class SeatState:
    kind: str = HUMAN
    person: int | None = None
    bot_name: str | None = None
    filler: bool = False
    """A bot that has the seat only until a person wants it."""

    @property
    def empty(self) -> bool:
        return self.kind == HUMAN and self.person is None


@dataclass(slots=True)
class TallyLine:
    name: str
    wins: int = 0
    matches: int = 0


@dataclass(slots=True)
class Remark:
    id: int
    name: str
    text: str


@dataclass(slots=True)
class TableState:
    game: str
    rules: dict[str, Any]
    host_hash: str
    seats: list[SeatState] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    phase: Literal["lobby", "playing", "finished"] = "lobby"
    match: int = 0
    paused: bool = False
    stop_after: int | None = None
    """The number of rounds that the host cut this match down to."""
    people: list[Person] = field(default_factory=list)
    people_ever: int = 0
    ended_tokens: dict[str, str] = field(default_factory=dict)
    """For the hashes of the latest tokens that ended, the error code that says why."""
    last_winners: list[int] = field(default_factory=list)
    tally: list[TallyLine] = field(default_factory=list)
    chat: list[Remark] = field(default_factory=list)
    assisted: list[int] = field(default_factory=list)
    """The seats that had help in the latest match. Its record gets them when it ends."""
    stood_in: list[int] = field(default_factory=list)
    """The people's seats for which a bot moved in the latest match. Likewise."""
    superseded: int = 0
    """How many matches just before the latest never ended, as play went on from inside them."""
    repeats: bool = False
    """Whether the latest match was played on from one of a line that is in the tally."""
    opener: int | None = 0
    """The person in seat 0 when the latest match began: None for a bot, and 0 if unknown."""
    moved_up: int = 0
    """How often everybody has moved up a seat."""

    @property
    def last_finished(self) -> int:
        return self.match - 1 - self.superseded if self.phase == "playing" else self.match

    def person(self, person_id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def holder(self, token_hash: str | None) -> Person | None:
        return next((person for person in self.people if person.token_hash == token_hash), None)

    def seat_of(self, person: Person | None) -> int | None:
        if person is None:
            return None
        return next((at for at, seat in enumerate(self.seats) if seat.person == person.id), None)

    def place_of(self, seat: int) -> int:
        """Where a seat is on screen. It stays with its player when everybody moves up."""
        return (seat + self.moved_up) % len(self.seats)

    def seated(self) -> list[Person]:
        return [person for person in self.people if self.seat_of(person) is not None]

    def waiting(self) -> list[Person]:
        return [person for person in self.people if self.seat_of(person) is None]

    def name_at(self, seat: SeatState) -> str | None:
        person = self.person(seat.person)
        return person.name if person else seat.bot_name

    def is_coached(self, seat: SeatState) -> bool:
        person = self.person(seat.person)
        alone = sum(other.kind == HUMAN for other in self.seats) == 1
        return person is not None and (alone or person.coached)

    def sets_rules(self, person: Person | None) -> bool:
        won = person is not None and person.id in self.last_winners
        return won and self.settings.winner_rules and self.phase != "playing"
