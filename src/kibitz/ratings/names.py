"""Who is who in the results, after the merges."""

from collections.abc import Callable, Collection
from functools import lru_cache

from kibitz.matches.outcome import Outcome, SeatOutcome, player_key

_key_of = lru_cache(maxsize=1 << 14)(player_key)


class Names:
    """`merged` has for each merged name the one that was kept."""

    def __init__(self, merged: dict[str, str]) -> None:
        self.merged = merged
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

    def restrict(self, visible_spelling: Callable[[str], str | None]) -> None:
        """Show the name that was kept only if it may be seen, or else the first of the others."""
        kept = set(map(_key_of, self._kept_by_key.values()))
        for key in [*kept, *sorted(self._kept_by_key)]:
            if name := visible_spelling(key):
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

    def rated_seats(self, outcome: Outcome) -> list[SeatOutcome]:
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
