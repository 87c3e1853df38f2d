"""All that is stored about a table, apart from its matches. A new field needs a default."""

import secrets
from collections.abc import Collection
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

from kibitz.matches.names import HUMAN

STAND_IN = "smart"
"""The bot that fills empty seats, and moves for whoever is away or out of time."""

READING_SECONDS = 15
"""A seat's first turn in a deal has this on top of its clock, but at most the clock again."""

PROFILE_PREFIX = "profile:"

VACANT = ""
"""In place of a host's key. Nobody can show it."""

Phase = Literal["lobby", "playing", "finished"]
NewsKind = Literal["host", "given", "shared", "invitation"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    return sha256(secret.encode("utf-8", "replace")).hexdigest()


def profile_key(profile_id: str) -> str:
    """Stands where a token's hash would, for a lasting person. No token hashes to it."""
    return PROFILE_PREFIX + profile_id


def guest_key(person_id: int) -> str:
    """For somebody who has no device of their own. Nobody can show it."""
    return f"guest:{person_id}"


def profile_of(token_hash: str) -> str | None:
    return (
        token_hash.removeprefix(PROFILE_PREFIX) if token_hash.startswith(PROFILE_PREFIX) else None
    )


class Settings(Struct, frozen=True):
    public: bool = False
    chat: bool = True
    clock: int | float = 0
    winner_rules: bool = False


class TransferOffer(Struct):
    code_hash: str
    expires: float
    with_host: bool


class Person(Struct):
    id: int
    name: str
    token_hash: str
    earlier_moves: int = 0
    """In finished matches. The count follows the person, so `n` never falls on a change of seat."""
    stand_in: bool = False
    transfer: TransferOffer | None = None
    coached: bool = False
    """Whether the host allows this person hints and the tutor."""
    nameless: bool = False
    """Whether the name is a random one."""
    said: list[str] = []
    """Hashes of this person's latest chat lines that came with an id."""
    called: str = ""
    """The name that they gave, before it got a number."""
    namesake: bool = False
    """Whether they said that they are not the player who has that name here."""
    shares: int | None = None
    """The person on whose device they play."""


class SeatState(Struct):
    kind: str = HUMAN
    person: int | None = None
    bot_name: str | None = None
    filler: bool = False
    """A bot that has the seat only until a person wants it."""

    @property
    def empty(self) -> bool:
        return self.kind == HUMAN and self.person is None


class TallyLine(Struct, frozen=True):
    name: str
    wins: int = 0
    matches: int = 0


class ChatLine(Struct, frozen=True):
    id: int
    name: str
    text: str


class News(Struct, frozen=True):
    id: int
    match: int
    kind: NewsKind
    name: str
    other: str


class TableState(Struct):
    game: str
    rules: dict[str, Any]
    host_hash: str
    seats: list[SeatState] = []
    settings: Settings = Settings()
    phase: Phase = "lobby"
    match: int = 0
    paused: bool = False
    stop_after: int | None = None
    """The number of rounds that the host cut this match down to."""
    people: list[Person] = []
    people_ever: int = 0
    ended_tokens: dict[str, str] = {}
    """For the hashes of the latest tokens that ended, the error code that says why."""
    former_names: dict[str, str] = {}
    """For the latest names under which lasting people left, their keys: they may be forgotten."""
    last_winners: list[int] = []
    tally: list[TallyLine] = []
    chat: list[ChatLine] = []
    assisted: list[int] = []
    """The seats that had help in the latest match."""
    stood_in: list[int] = []
    """The people's seats for which a bot or somebody else moved in the latest match."""
    given: list[int] = []
    """The seats that the host gave to another device in the latest match."""
    renamed: list[int] = []
    """The seats whose name is not the one in the latest match's stored record."""
    departed: dict[int, str] = {}
    """By seat, who left the latest match. From then on the seat and its result are a bot's."""
    superseded: int = 0
    """How many matches just before the latest never ended, as play went on from inside them."""
    repeats: bool = False
    """Whether the latest match was played on from one of a line that is in the tally."""
    opener: int | None = 0
    """The person in seat 0 when the latest match began: None for a bot, and 0 if unknown."""
    moved_up: int = 0
    """How often everybody has moved up a seat."""
    held: bool = False
    """Whether the host has asked that the first match does not start by itself yet."""
    away_host: str = VACANT
    """The key of the host who lost the role by being away, and gets it back on returning."""
    invitation: str = ""
    """What follows the table's id in its link, once the host has replaced that."""
    news: list[News] = []

    @property
    def last_finished(self) -> int:
        return self.match - 1 - self.superseded if self.phase == "playing" else self.match

    def place_of(self, seat: int) -> int:
        """Where a seat is on screen. It stays with its player when everybody moves up."""
        return (seat + self.moved_up) % len(self.seats)

    def person(self, person_id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def person_at(self, seat: int) -> Person | None:
        return self.person(self.seats[seat].person) if 0 <= seat < len(self.seats) else None

    def holder(self, token_hash: str | None) -> Person | None:
        return next((person for person in self.people if person.token_hash == token_hash), None)

    def holder_among(self, keys: Collection[str]) -> Person | None:
        return next((person for person in self.people if person.token_hash in keys), None)

    def keeper_of(self, person: Person) -> Person:
        """Whose device this person plays on."""
        lender = self.person(person.shares)
        return self.keeper_of(lender) if lender else person

    def on_device(self, keys: Collection[str]) -> list[Person]:
        """Those who have one of these keys, and their guests."""
        return [person for person in self.people if self._is_on(keys, person)] if keys else []

    def _is_on(self, keys: Collection[str], person: Person) -> bool:
        if person.token_hash in keys:
            return True
        lender = self.person(person.shares) if person.shares else None
        return lender is not None and self._is_on(keys, lender)

    def has_place_for(self, keys: Collection[str]) -> bool:
        is_host = self.host_hash in keys or self.away_host in keys
        return is_host or self.holder_among(keys) is not None

    def seat_of(self, person: Person | None) -> int | None:
        if person is None:
            return None
        return next((at for at, seat in enumerate(self.seats) if seat.person == person.id), None)

    def seated(self) -> list[Person]:
        return [person for person in self.people if self.seat_of(person) is not None]

    def sitters(self) -> dict[int, str]:
        """By seat, the token's hash or the profile's key of each person on their own device."""
        people = enumerate(self.person(seat.person) for seat in self.seats)
        return {seat: one.token_hash for seat, one in people if one and not one.shares}

    def waiting(self) -> list[Person]:
        return [person for person in self.people if self.seat_of(person) is None]

    def name_at(self, seat: SeatState) -> str | None:
        person = self.person(seat.person)
        return person.name if person else seat.bot_name

    def sets_rules(self, person: Person | None) -> bool:
        won = person is not None and person.id in self.last_winners
        return won and self.settings.winner_rules and self.phase != "playing"
