"""The end of a round, its points, and who stands ahead."""

import math

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import lowest
from kibitz.core.cards import names_of, of_rank, rank_of
from kibitz.core.stack import listed
from kibitz.core.state import Rules
from kibitz.games.maumau.notation import POINTS
from kibitz.games.maumau.stock import MauMauStock


@mypyc_attr(allow_interpreted_subclasses=True)
class MauMauScoring(MauMauStock):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.final_penalty: bool = rules["final_penalty"]
        self.play_to_end: bool = rules["play_to_end"]
        self.card_points: bool = rules["card_points"]
        self.wild_doubles: bool = rules["wild_doubles"]
        self.points_limit: i64 = rules["points_limit"]

    def is_last_to_go(self) -> bool:
        """Whether the next seat that goes out ends the round."""
        return not self.play_to_end or self.seats_in_play() == 2

    def end_round(self, mover: i64, gone: i64, on_wild: bool) -> None:
        """A seat has gone out, at its own move or after a rival's."""
        if self.final_penalty and self.owed and self.in_play & ~(1 << mover):
            self.draw_cards(self.next_seat(gone), self.owed)
        self.score_round(self.wild_doubles and on_wild)

    def hand_points(self, seat: i64) -> i64:
        """What the cards left in a hand cost."""
        if not self.card_points:
            return self.sizes[seat]
        points: i64 = 0
        cards = self.held(seat)
        while cards:
            rank = rank_of(lowest(cards))
            worth: i64 = POINTS[rank]
            points += worth * self.count_held(seat, of_rank(rank))
            cards &= ~of_rank(rank)
        return points

    def score_round(self, doubled: bool) -> None:
        self.drop_demands()
        factor: i64 = 2 if doubled else 1
        last = False
        for seat in range(self.players):
            self.scores[seat] += factor * self.hand_points(seat)
            last = last or self.scores[seat] >= self.points_limit
        log = self.log
        if log is not None:
            seats = list(range(int(self.players)))
            line = {
                "points": [int(factor * self.hand_points(each)) for each in seats],
                "scores": listed(self.scores),
                "out": self.out.to_list(),
                "doubled": doubled,
            }
            log.close_round(line, {"hands": [names_of(self.hand(each)) for each in seats]})
        self.finish_round(last)
        if self.over and log is not None:
            self.brief(log)

    def merit(self, seat: i64) -> i64:
        return -self.scores[seat]

    def reward_unit(self) -> float:
        return 20.0 if self.card_points else 3.0

    def spread(self) -> float:
        a_round = i64(self.reward_unit())
        highest: i64 = 0
        for seat in range(self.players):
            highest = max(highest, self.scores[seat])
        rounds_left = 1 + 2 * (self.points_limit - highest) // a_round
        return 0.6 * float(a_round) * math.sqrt(float(rounds_left))

    def ahead(self, seat: i64, rival: i64) -> bool:
        if self.points_limit == 0:
            for index in range(self.out.size):
                gone = self.out.items[index]
                if gone in (seat, rival):
                    return gone != rival
        return self.merit(seat) > self.merit(rival)
