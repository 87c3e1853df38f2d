"""One table of a tournament, and its series of matches."""

import os
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from kibitz.arena.entrant import Entrant
from kibitz.arena.faults import Seating
from kibitz.arena.referee import Referee, isolating_bots
from kibitz.core.chance import Rng, derive
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of, ranks_of
from kibitz.workers.cluster import copies

HUMAN = Entrant("human")
STAND_IN = Entrant("average")
"""Fills a seat for which there is no entrant. Its results do not count."""
MOST_TIE_BREAKS = 20

Ranks = list[int]
"""One match: for each of a table's entrants, how many of the others finish ahead."""


class Fixture(NamedTuple):
    key: str
    members: Sequence[int]
    names: list[str]
    bots: list[Entrant]
    game: Game
    seed: int
    best_of: int
    needs_winner: bool

    def wins(self, matches: Sequence[Ranks]) -> list[Fraction]:
        """A shared win is split."""
        return [
            sum((Fraction(ranks[place] == 0, ranks.count(0)) for ranks in matches), Fraction())
            for place in range(len(self.members))
        ]

    def winners(self, matches: Sequence[Ranks]) -> list[int]:
        """The entrants who win the series: none while it is open."""
        if len(self.members) == 1:
            return list(self.members)
        wins, left = self.wins(matches), self.best_of - len(matches)
        first, second = sorted(wins, reverse=True)[:2]
        if left > 0 and first - second <= left:
            return []
        leaders = [member for member, won in zip(self.members, wins, strict=True) if won == first]
        if len(leaders) > 1 and self.needs_winner:
            return [min(leaders)] if left <= -MOST_TIE_BREAKS else []
        return leaders

    def places(self, number: int) -> list[int]:
        """Who sits in each seat in that match. The first seats go by lot, and then rotate."""
        seats = self.game.players
        order = sorted(range(seats), key=lambda place: derive(self.seed, "lot", place))
        return [order[(seat - number) % seats] for seat in range(seats)]

    def seated(self, number: int) -> list[Entrant]:
        return [self.bots[p] if p < len(self.bots) else STAND_IN for p in self.places(number)]

    def seat_names(self, number: int) -> list[str]:
        count = len(self.names)
        return [
            self.names[place] if place < count else f"({STAND_IN.name} {place - count + 1})"
            for place in self.places(number)
        ]

    def deal(self, number: int) -> int:
        """Bots play a deal from every seat. Humans would remember the cards."""
        repeats = 1 if HUMAN in self.bots else self.game.players
        return derive(self.seed, "deal", number // repeats)

    def ranks(self, number: int, match: Match) -> Ranks:
        by_seat, places = ranks_of(match), self.places(number)
        own = [by_seat[places.index(place)] for place in range(len(self.members))]
        return [sum(other < rank for other in own) for rank in own]

    def record_name(self, number: int) -> str:
        return f"table-{self.key}-match-{number + 1}.json"


def play_series(
    fixture: Fixture, played: list[Ranks], move_time: float | None, save: str | None
) -> list[Ranks]:
    """The task that a pool is given: a table of bots, to the end of its series."""
    matches, state = list(played), fixture.game.new_state()
    with isolating_bots():
        while not fixture.winners(matches):
            number = len(matches)
            bots = fixture.seated(number)
            seeds = [derive(fixture.seed, "bot", place, number) for place in fixture.places(number)]
            seating = Seating(fixture.game, fixture.deal(number), [b.name for b in bots], seeds)
            referee = Referee(seating, state, move_time)
            notes_of(referee.match)["names"] = fixture.seat_names(number)
            referee.play(bots, [Rng(seed) for seed in seeds])
            if save:
                referee.match.save(os.path.join(copies.of(save), fixture.record_name(number)))
            matches.append(fixture.ranks(number, referee.match))
    return matches
