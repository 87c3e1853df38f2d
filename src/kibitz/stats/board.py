"""Counts one game's results, in their order, into its players' standings."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from kibitz.matches.outcome import Outcome, SeatOutcome, player_key
from kibitz.stats.ratings import Rating, rated
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.standing import Standing
from kibitz.store.sql.schema import merges, results
from kibitz.store.sql.schema import seats as sat

_key_of = lru_cache(maxsize=1 << 14)(player_key)

ENTRIES = sa.select(*results.c["ended", "id", "game", "public", "outcome", "repeated"])
"""Its rows make an `Entry`."""


class Entry(NamedTuple):
    """Entries sort in the order in which they count."""

    ended: float
    id: str
    game: str
    public: bool
    outcome: str
    repeated: bool

    def read(self) -> Outcome:
        outcome: Outcome = msgspec.json.decode(self.outcome)
        return outcome


class Names:
    """Who is who, after the merges. It shows no name from a match that is out of the scope."""

    def __init__(self, connection: sa.Connection, scope: Scope = EVERYTHING) -> None:
        self.merged: dict[str, str] = {r.name: r.kept for r in connection.execute(merges.select())}
        steps = {_key_of(name): kept for name, kept in self.merged.items()}
        # A name that was kept may be merged in its turn. Each step is stored, to be undone alone.
        self._kept_by_key = steps.copy()
        for key in steps:
            while further := steps.get(_key_of(self._kept_by_key[key])):
                self._kept_by_key[key] = further
        self.hidden: set[str] = set()
        """The keys of names in merges that are in no match of the scope."""
        self.visible_names: dict[str, str] = {}
        """In a restricted scope, what each merged player is called, by key."""
        if not scope.everything:
            self._choose_visible_names(connection, scope)

    def _choose_visible_names(self, connection: sa.Connection, scope: Scope) -> None:
        """The name that was kept if it may be seen, or else the first of the others."""
        kept = set(map(_key_of, self._kept_by_key.values()))
        for key in [*kept, *sorted(self._kept_by_key)]:
            if name := _spelling_in(connection, scope, key):
                self.visible_names.setdefault(self.key(name), name)
            else:
                self.hidden.add(key)

    def shown(self, name: str) -> str:
        return self.visible_names.get(self.key(name)) or self._kept(name)

    def key(self, name: str) -> str:
        return _key_of(self._kept(name))

    def _kept(self, name: str) -> str:
        return self._kept_by_key.get(_key_of(name), name)

    def keys_before_merging(self, keys: Collection[str]) -> list[str]:
        merged = [key for key, kept in self._kept_by_key.items() if _key_of(kept) in keys]
        return [*keys, *merged]

    def people(self, outcome: Outcome) -> dict[str, SeatOutcome]:
        """By key. Somebody who has two seats, as after a merge, counts with the better one."""
        people = [seat for seat in outcome["seats"] if "bot" not in seat]
        people.sort(key=lambda seat: -seat["rank"])
        return {self.key(seat["name"]): seat for seat in people}

    def raters(self, outcome: Outcome) -> list[SeatOutcome]:
        """The seats that are rated against each other, or none if the match is not rated."""
        helped = [seat for seat in outcome["seats"] if "assisted" in seat]
        if outcome["assisted"] and not helped:  # It is not known who was.
            return []
        keys = {self.key(seat["name"]) for seat in helped if "bot" not in seat}
        people = [
            seat
            for key, seat in self.people(outcome).items()
            if "stand_in" not in seat and key not in keys
        ]
        bots = [seat for seat in outcome["seats"] if "mark" in seat and "assisted" not in seat]
        return people + bots if people and len(people + bots) > 1 else []


def _spelling_in(connection: sa.Connection, scope: Scope, key: str) -> str | None:
    """As the earliest match of the scope has the name."""
    query = sa.select(sat.c.seat, results.c.outcome).where(sat.c.player == key, scope.visible())
    query = query.join_from(sat, results, results.c.id == sat.c.result_id)
    row = connection.execute(query.order_by(sat.c.ended, sat.c.result_id).limit(1)).first()
    return str(msgspec.json.decode(row.outcome)["seats"][row.seat]["name"]) if row else None


class Board:
    """People in `fixed` are only rivals: they are not counted, and their ratings do not move."""

    def __init__(self, names: Names, fixed: Mapping[str, Rating] = {}) -> None:
        self.standings: dict[str, Standing] = {}
        self._names = names
        self._fixed = fixed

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
                self.standings[key] = Standing()
            standing = self.standings[key]
            standing.summary.name = _better_spelt(
                standing.summary.name, self._names.shown(seat["name"])
            )
            standing.summary.last = entry.ended, entry.id
            standing.note_result(seat, drawn)
            rivals = {other: theirs["rank"] for other, theirs in people.items() if other != key}
            standing.note_rivals(seat["rank"], rivals, bots)
        if seats := self._names.raters(outcome):
            self._rate(seats, entry.ended)

    def _rate(self, seats: list[SeatOutcome], ended: float) -> None:
        keys = [None if "bot" in seat else self._names.key(seat["name"]) for seat in seats]
        before = [
            Rating(seat["mark"], 0.0)
            if key is None
            else self._fixed.get(key) or self.standings[key].summary.rating
            for key, seat in zip(keys, seats, strict=True)
        ]
        for key, after in zip(keys, rated(before, [seat["rank"] for seat in seats]), strict=True):
            if key in self.standings:
                self.standings[key].note_rating(after, ended)


def is_drawn(outcome: Outcome) -> bool:
    return not any(seat["rank"] for seat in outcome["seats"])


def spelling_rank(name: str) -> bool:
    """Whether a name looks cared for: "Anna", but neither "anna" nor "ANNA"."""
    return not (name.islower() or name.isupper())


def _better_spelt(known: str, other: str) -> str:
    return max(known, other, key=spelling_rank) if known else other
