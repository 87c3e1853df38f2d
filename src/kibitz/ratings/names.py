"""Who is who in the results, after the merges. A player goes by the key of who was kept."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from kibitz.matches.outcome import (
    ANONYMOUS,
    PERSON,
    Outcome,
    SeatOutcome,
    Who,
    kind_of,
    name_of,
    who_in,
    who_is,
    who_key,
)

_key_of = lru_cache(maxsize=1 << 14)(who_key)


class Person(NamedTuple):
    """A profile as it is today. One that was merged has the id and name of the one kept."""

    id: str
    name: str


class Names:
    """`merged` has for each merged player the one that was kept. `profiles` are by their ids."""

    def __init__(self, merged: dict[Who, Who], profiles: Mapping[str, Person]) -> None:
        self.merged = merged
        self._profiles = profiles
        joined = [(who_is(PERSON, old), who_is(PERSON, now.id)) for old, now in profiles.items()]
        # One who was kept may be merged in their turn. Each step is stored, to be undone alone.
        self._steps: dict[str, Who] = {}
        for gone, kept in [*joined, *merged.items()]:
            if self.key(gone) != self.key(kept):
                self._steps[self.key(gone)] = kept
        self.hidden: set[str] = set()
        """The keys in merges that are in no match of the scope."""
        self._visible: dict[str, Who] = {}

    def restrict(self, visible_as: Callable[[str], Who | None]) -> None:
        """Show who was kept only if they may be seen, or else the first of the others."""
        for key in [*set(map(self.key, self._steps)), *sorted(self._steps)]:
            if who := visible_as(key):
                self._visible.setdefault(self.key(who), who)
            else:
                self.hidden.add(key)

    def key(self, who: Who) -> str:
        return _key_of(self._kept(who))

    def _kept(self, who: Who) -> Who:
        while further := self._steps.get(_key_of(who)):
            who = further
        return who

    def seen_as(self, who: Who) -> Who:
        """The one of a merged player's identities that the reader is shown."""
        return self._visible.get(self.key(who)) or self._kept(who)

    def shown(self, who: Who) -> str:
        return self.own_name(self.seen_as(who))

    def own_name(self, who: Who) -> str:
        if kind_of(who) != PERSON:
            return name_of(who)
        person = self._profiles.get(name_of(who))
        return (person and person.name) or ANONYMOUS

    def is_forgotten(self, key: str) -> bool:
        """Such a player is still counted, for the sake of the others' ratings, but never shown."""
        return kind_of(key) == PERSON and name_of(key) not in self._profiles

    def keys_before_merging(self, keys: Collection[str]) -> list[str]:
        return [*keys, *(key for key in self._steps if self.key(key) in keys)]

    def player_in(self, seat: SeatOutcome) -> str | None:
        """The key of the player for whom the seat counts, if there is one."""
        return self.key(who_in(seat)) or None

    def people(self, outcome: Outcome) -> dict[str, SeatOutcome]:
        """By key. Somebody who has two seats, as after a merge, counts with the better one."""
        worst_first = sorted(outcome["seats"], key=lambda seat: -seat["rank"])
        return {key: seat for seat in worst_first if (key := self.player_in(seat))}

    def rated_seats(self, outcome: Outcome) -> list[SeatOutcome]:
        """The seats that are rated against each other, or none if the match is not rated."""
        helped = [seat for seat in outcome["seats"] if "assisted" in seat]
        is_unclear = outcome["assisted"] and not helped
        if is_unclear or "real_cards" in outcome:
            return []
        keys = set(map(self.player_in, helped))
        people = [
            seat
            for key, seat in self.people(outcome).items()
            if "stand_in" not in seat and key not in keys
        ]
        rivals = [seat for seat in outcome["seats"] if self._is_only_a_rival(seat)]
        return people + rivals if people and len(people + rivals) > 1 else []

    def _is_only_a_rival(self, seat: SeatOutcome) -> bool:
        """A bot with a fixed rating, or somebody nameless, who is taken for a newcomer."""
        if "assisted" in seat or "stand_in" in seat:
            return False
        return "mark" in seat if "bot" in seat else self.player_in(seat) is None
