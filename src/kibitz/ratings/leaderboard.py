"""Counts one game's results, in their order, into its players' standings."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from kibitz.matches.outcome import Outcome, SeatOutcome, who_in
from kibitz.ratings.model import Rating, rated
from kibitz.ratings.names import Names
from kibitz.ratings.standing import Standing, Summary

ALL, PUBLIC, VISIBLE = "all", "public", "visible"
"""Among which matches the players are counted."""


class Entry(NamedTuple):
    """Entries sort in the order in which they count."""

    ended: float
    id: str
    game: str
    public: bool
    outcome: str
    repeated: bool
    personal: bool
    """Somebody imported it, so nothing proves that it was played."""

    def read(self) -> Outcome:
        outcome: Outcome = msgspec.json.decode(self.outcome)
        return outcome


class Leaderboard:
    """People in `fixed` are only rivals: they are not counted, and their ratings do not move."""

    def __init__(self, names: Names, among: str, fixed: Mapping[str, Rating] = {}) -> None:
        self.standings: dict[str, Standing] = {}
        self._names = names
        self._among = among
        self._fixed = fixed

    def rating_of(self, key: str) -> Rating:
        known = self.standings.get(key)
        return self._fixed.get(key) or (known.summary.rating if known else Rating())

    def comes_late(self, entry: Entry) -> bool:
        """Only the order of each player's own matches matters, since the bots never move."""
        known = map(self.standings.get, self._names.people(entry.read()))
        return any(one and one.summary.last > (entry.ended, entry.id) for one in known)

    def count(self, entry: Entry) -> None:
        outcome = entry.read()
        people, bots = self._names.people(outcome), dict[str, list[int]]()
        for seat in outcome["seats"]:
            if "bot" in seat:
                bots.setdefault(seat["name"], []).append(seat["rank"])
        drawn = is_drawn(outcome)
        for key, seat in people.items():
            if key in self._fixed:
                continue
            if key not in self.standings:
                self.standings[key] = Standing(Summary(first=entry.ended))
            standing = self.standings[key]
            standing.summary.name = _better_spelt(
                standing.summary.name, self._names.shown(who_in(seat))
            )
            standing.summary.last = entry.ended, entry.id
            standing.note_result(seat, drawn)
            rivals = {other: theirs["rank"] for other, theirs in people.items() if other != key}
            standing.note_rivals(seat["rank"], rivals, bots)
        if not entry.personal and (seats := self._names.rated_seats(outcome)):
            self._rate(seats, entry.ended)

    def _rate(self, seats: list[SeatOutcome], ended: float) -> None:
        keys = [self._names.player_in(seat) for seat in seats]
        before = [self._before(seat, key) for seat, key in zip(seats, keys, strict=True)]
        for key, after in zip(keys, rated(before, [seat["rank"] for seat in seats]), strict=True):
            if key in self.standings:
                self.standings[key].note_rating(after, ended)

    def _before(self, seat: SeatOutcome, key: str | None) -> Rating:
        if key is None:
            return Rating(seat["mark"], 0.0) if "mark" in seat else Rating()
        held = seat["held"].get(self._among) if "held" in seat else None
        return Rating(*held) if held else self.rating_of(key)


def is_drawn(outcome: Outcome) -> bool:
    return not any(seat["rank"] for seat in outcome["seats"])


def spelling_rank(name: str) -> bool:
    """Whether a name looks cared for: "Anna", but neither "anna" nor "ANNA"."""
    return not (name.islower() or name.isupper())


def _better_spelt(known: str, other: str) -> str:
    return max(known, other, key=spelling_rank) if known else other
