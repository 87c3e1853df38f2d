"""Reads the inbox's files. A damaged one, once stored, would fail every later count."""

import json
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from kibitz.matches.loss import Loss
from kibitz.matches.outcome import ID, Outcome
from kibitz.store.files import inbox

LARGEST_NUMBER = 2**31 - 1
_UNPRINTABLE = "\0-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u205f-\u206f\ufeff"

Id = Annotated[str, Meta(pattern=rf"^{ID.pattern}\Z")]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Amount = Annotated[float, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Time = Annotated[float, Meta(gt=0, lt=2**33)]
_Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
_Word = Annotated[str, Meta(pattern=rf"^[^{_UNPRINTABLE}]*\Z", max_length=200)]
Who = Annotated[str, Meta(pattern=r"^(person\t[0-9a-f]{1,32}|(guest\t)?[^\0-\x1f]{1,64})?\Z")]
Held = dict[_Word, tuple[Amount, Annotated[float, Meta(gt=0, le=10_000)]]]


class Result(NamedTuple):
    outcome: Outcome
    ended: float
    source: str
    record: str


class _Seat(Struct, forbid_unknown_fields=True):
    name: _Word
    score: _Number
    rank: Count
    assisted: bool = False


class _Bot(_Seat, kw_only=True):
    bot: bool
    mark: Annotated[float, Meta(ge=-10_000, le=10_000)] = 0


class _Person(_Seat, kw_only=True):
    measures: dict[_Word, tuple[_Number, _Number | None]]
    breakdowns: dict[_Word, list[tuple[_Number, Count, Count]]] = {}
    stand_in: bool = False
    who: Who = ""
    held: Held = {}

    def __post_init__(self) -> None:
        if any(count > whole for bars in self.breakdowns.values() for _at, count, whole in bars):
            raise ValueError("breakdowns")


class StoredOutcome(Struct, forbid_unknown_fields=True):
    id: Id
    game: _Word
    assisted: bool
    seats: Annotated[list[dict[str, object]], Meta(min_length=1)]
    real_cards: bool = False

    def __post_init__(self) -> None:
        for seat in self.seats:
            msgspec.convert(seat, _Bot if "bot" in seat else _Person)
            if any(value is False for value in seat.values()):  # A flag counts by being there.
                raise ValueError("seats")


class _Result(Struct):
    outcome: StoredOutcome
    ended: Time
    source: _Word
    record: str


class _Loss(Struct, forbid_unknown_fields=True):
    result_id: Id
    seat: Count
    unit: _Word
    moves: Count
    loss: Amount


def read_inbox_file(path: Path) -> Result | list[Loss] | None:
    """None if it cannot be read, is damaged, or has another format."""
    try:
        data = msgspec.json.decode(path.read_bytes(), type=dict)
        if data.get("kibitz") != inbox.FORMAT_VERSION:
            return None
        if "losses" in data:
            losses = msgspec.convert(data["losses"], list[_Loss])
            return [Loss(*msgspec.structs.astuple(one)) for one in losses]
        read = msgspec.convert(data, _Result)
        if not isinstance(json.loads(read.record), dict):
            return None
        return Result(data["outcome"], read.ended, read.source, read.record)
    except (OSError, ValueError, RecursionError):
        return None
