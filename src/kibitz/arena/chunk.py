"""Plays some deals of an arena run. This is the task that a pool is given."""

import os
import re
from collections.abc import Sequence
from math import lcm
from operator import sub
from time import perf_counter

from kibitz.arena.entrant import Entrant
from kibitz.arena.faults import Seating
from kibitz.arena.plan import Plan
from kibitz.arena.records import Start
from kibitz.arena.referee import Referee, isolating_bots
from kibitz.arena.stats import Sums
from kibitz.arena.totals import LEAD, SCORE, WINS, Totals, key
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng, SharedShuffles, derive
from kibitz.core.policy import Policy, pick, play_seats
from kibitz.core.stack import Stack
from kibitz.workers.cluster import copies

_FIRST_TIMED_DEALS, _TIMED_ONE_IN = 4, 64
"""A clock costs more than a compiled move, so most deals have none."""


def play_chunk(plan: Plan, games: range) -> Totals:
    players = plan.game.players
    sizes = [min(players, games.stop - first) for first in games[::players]]
    tables = [_Table(plan, bots, number) for number, bots in enumerate(plan.tables)]
    with isolating_bots():
        for table in tables:
            table.play(games.start // players, sizes)
    shares = [size * tables[0].whole_win for size in sizes]
    everybody = [(table, player) for table in tables for player in range(players)]
    sums = {}
    for who, (table, player) in enumerate(everybody):
        sums[key(who, WINS)] = Sums.of(table.column(WINS, player), shares)
        sums[key(who, SCORE)] = Sums.of(table.column(SCORE, player), sizes)
        for measure in plan.game.measures:
            per = sizes if measure.per is None else table.column(measure.per, player)
            counts = table.column(measure.counts, player)
            sums[key(who, f"measures/{measure.key}")] = Sums.of(counts, per)
    rival_table, rival = everybody[players if plan.versus else 1]
    for what, per in (WINS, shares), (SCORE, sizes):
        leads = map(sub, tables[0].column(what, 0), rival_table.column(what, rival))
        sums[key(LEAD, what)] = Sums.of([*leads], per)
    return Totals(
        len(games),
        sum(table.decisions for table in tables),
        sums,
        [table.moves[player] for table, player in everybody],
        [table.seconds[player] for table, player in everybody],
    )


def circle(players: int, deal: int) -> list[int]:
    """The order in which the players sit. Deals go through all orders, as neighbours matter too."""
    order, waiting = [0], list(range(1, players))
    while waiting:
        deal, index = divmod(deal, len(waiting))
        order.append(waiting.pop(index))
    return order


def start_of(plan: Plan, record_name: str) -> Start | None:
    """None if the plan has no game whose record has this name."""
    found = re.fullmatch(r"game-(\d+)(-versus)?\.json", record_name)
    if not found or int(found[1]) >= plan.games or (found[2] and not plan.versus):
        return None
    deal, turn = divmod(int(found[1]), plan.game.players)
    bots, order = plan.tables[bool(found[2])], circle(plan.game.players, deal)
    seats = [bots[player].name for player in order[-turn:] + order[:-turn]]
    return Start(plan.game, derive(plan.seed, "deal", deal), seats)


class _Table:
    def __init__(self, plan: Plan, bots: list[Entrant], number: int) -> None:
        self.plan, self.bots, self.number = plan, bots, number
        self.state = plan.game.new_state()
        self.whole_win = lcm(*range(1, len(bots) + 1))
        """A win in parts that any number of winners can share exactly."""
        indexes = {index for one in plan.game.measures for index in (one.counts, one.per)}
        self.tallies = [index for index in indexes if index is not None]
        self.deals: list[list[int]] = []
        self.decisions = 0
        self.moves = [0.0] * len(bots)
        self.seconds = [0.0] * len(bots)

    def column(self, what: str | int, player: int) -> Sequence[int]:
        """For each deal, the player's wins, score or tally over its games."""
        place = [WINS, SCORE, *self.tallies].index(what) * len(self.bots) + player
        return [deal[place] for deal in self.deals]

    def play(self, first_deal: int, sizes: list[int]) -> None:
        plan, state, players = self.plan, self.state, len(self.bots)
        compiled = all(bot.is_rule_of_thumb for bot in self.bots) and not plan.save
        policies = [plan.game.policy(bot.name) for bot in self.bots] if compiled else []
        for deal, size in enumerate(sizes, first_deal):
            seed, order, rows = derive(plan.seed, "deal", deal), circle(players, deal), []
            is_timed = deal < _FIRST_TIMED_DEALS or deal % _TIMED_ONE_IN == 0
            rngs = [Rng(derive(plan.seed, "bot", player, deal)) for player in range(players)]
            shuffles = SharedShuffles(seed)
            for turn in range(size):
                seated = order[-turn:] + order[:-turn]
                streams = [rngs[player] for player in seated]
                if compiled:
                    shuffles.rewind()
                    state.start(shuffles)
                    if is_timed and turn == 0:
                        self._time(seated, policies, rngs)
                    else:
                        self.decisions += play_seats(state, [policies[p] for p in seated], streams)
                else:
                    self._referee(deal * players + turn, seed, seated, streams)
                rows.append(self._outcome([*map(seated.index, range(players))]))
            self.deals.append([*map(sum, zip(*rows, strict=True))])

    def _time(self, seated: list[int], policies: list[Policy], rngs: list[Rng]) -> None:
        """Plays just as `play_seats` does, with a clock on each choice."""
        state, buffer = self.state, Stack()
        while state.movers:
            seat = lowest(state.movers)
            player = seated[seat]
            policy, rng, began = policies[player], rngs[player], perf_counter()
            move = pick(policy, state, seat, buffer, rng)
            self.seconds[player] += perf_counter() - began
            self.moves[player] += 1
            self.decisions += 1
            state.play(seat, move)

    def _referee(self, number: int, seed: int, seated: list[int], rngs: list[Rng]) -> None:
        plan, bots = self.plan, [self.bots[player] for player in seated]
        seeds = [derive(plan.seed, "game", number, "bot", player) for player in seated]
        seating = Seating(plan.game, seed, [bot.name for bot in bots], seeds)
        referee = Referee(seating, self.state, plan.move_time)
        referee.play(bots, rngs)
        self.decisions += sum(referee.moves)
        for seat, player in enumerate(seated):
            self.moves[player] += referee.moves[seat]
            self.seconds[player] += referee.seconds[seat]
        if plan.save:
            name = f"game-{number:06}{'-versus' * self.number}.json"
            referee.match.save(os.path.join(copies.of(plan.save), name))

    def _outcome(self, seats: list[int]) -> list[int]:
        state = self.state
        winners, scores, tally = state.winners(), list(state.scores), state.tally
        share = self.whole_win // len(winners)
        return (
            [share if seat in winners else 0 for seat in seats]
            + [scores[seat] for seat in seats]
            + [tally(seat, index) for index in self.tallies for seat in seats]
        )
