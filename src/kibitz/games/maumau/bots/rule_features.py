"""What a network for all rules is told besides: the rules, and what house rules add to play."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import count, has
from kibitz.core.cards import of_rank, of_suit, rank_of, same_ranks
from kibitz.core.features import Sheet
from kibitz.core.state import State
from kibitz.games.maumau.bots.features import MauMauFeatures
from kibitz.games.maumau.house.red_seven import next_in_line
from kibitz.games.maumau.notation import FIRST_MORE, POINTS, card_of, plays_card
from kibitz.games.maumau.position import next_among
from kibitz.games.maumau.rules import MauMauState

A_PLAY: Final = 14


class MauMauRuleFeatures(MauMauFeatures):
    def __init__(self) -> None:
        super().__init__()
        self.append_version(27 + 22 + 14, A_PLAY)

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        super().of_view(state, seat, out)
        table = cast(MauMauState, state)
        self.describe_rules(table, out)
        self.describe_house_cards(table, seat, out)
        self.describe_table(table, seat, out)

    def describe_rules(self, table: MauMauState, out: Sheet) -> None:
        """The German rules give zeros."""
        out.flag(count(table.pack) > 32)
        out.flag(table.packs > 1)
        out.flag(table.penalty_rank == 0)
        out.flag(table.skips == 0)
        out.flag(table.wilds == 0)
        out.flag(table.reversers != 0)
        out.flag(table.round_cards != 0)
        out.flag(table.again_cards != 0)
        out.flag(table.banned_last != 0)
        out.flag(table.banned_last & table.wilds != 0)
        out.flag(table.red_seven != 0)
        out.share(table.penalty_step - 2, 2)
        out.share(table.king_penalty, 4)
        out.flag(not table.stack_penalty)
        out.flag(not table.play_after_penalty)
        out.flag(not table.final_penalty)
        out.flag(table.answer_skip)
        out.flag(table.wild_on_wild)
        out.flag(not table.free_draw)
        out.flag(table.play_drawn)
        out.flag(table.draws_until_fit)
        out.flag(table.several_at_once)
        out.share(min(table.mau_penalty, 3), 2)
        out.flag(table.play_to_end)
        out.flag(table.points_limit > 0)
        out.flag(table.points_limit > 0 and table.card_points)
        out.flag(table.points_limit > 0 and table.wild_doubles)

    def describe_house_cards(self, table: MauMauState, seat: i64, out: Sheet) -> None:
        hand = table.held(seat)
        for cards in (table.again_cards, table.banned_last):
            if cards:
                self.describe_power(table, seat, cards, out)
            else:
                out.skip(5)
        for cards in (table.penalty_king, table.red_seven):
            out.flag(hand & cards != 0)
            out.flag(self.unseen & cards != 0)
        out.flag(table.promised)
        out.flag(table.red_seven_played)
        out.flag(table.waiting != 0)
        out.flag(has(table.waiting, next_in_line(table, seat)))
        out.share(table.sizes[seat] - count(hand), 2)
        out.share(count(same_ranks(hand)) // 4 if table.several_at_once else 0, 4)
        out.share(count(self.unseen), 40)
        out.share(max(0, 20 + table.moves_made - table.move_limit), 10)

    def describe_table(self, table: MauMauState, seat: i64, out: Sheet) -> None:
        fewest: i64 = 99
        nearly_out: i64 = 0
        highest: i64 = 0
        best = table.scores[(seat + 1) % table.players]
        for other in range(table.players):
            highest = max(highest, table.scores[other])
            if other != seat:
                best = min(best, table.scores[other])
                if table.sizes[other]:
                    fewest = min(fewest, table.sizes[other])
                    nearly_out += 1 if table.sizes[other] == 1 else 0
        unit, before = i64(table.reward_unit()), next_among(table.in_play, seat, -table.direction)
        out.share(table.seats_in_play() - 2, 6)
        out.share(table.players - 2, 6)
        out.one_of(fewest - 1, 4)
        out.share(nearly_out, 2)
        out.one_of(table.sizes[before] - 1, 3)
        out.flag(table.points_limit == 0 and table.out.size > 0)
        out.share(best - table.scores[seat], 3 * unit)
        out.flag(table.points_limit > 0 and table.scores[table.next_seat(seat)] == best)
        out.flag(table.points_limit > 0 and table.points_limit - highest <= unit)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        super().of_move(state, seat, move, out)
        table = cast(MauMauState, state)
        if not plays_card(move):
            out.skip(A_PLAY)
            return
        card = card_of(move)
        rest, rank = table.held_besides(seat, card), of_rank(rank_of(card))
        partners = table.count_held(seat, rank) - 1 if table.several_at_once else 0
        counts_points = table.points_limit > 0 and table.card_points
        out.flag(move >= FIRST_MORE)
        out.share(partners, 1)
        out.flag(move >= FIRST_MORE and partners + 1 == table.sizes[seat])
        out.flag(has(table.again_cards, card))
        out.flag(has(table.penalty_king, card))
        out.flag(has(table.red_seven, card))
        out.flag(has(table.red_seven, card) and has(table.waiting, next_in_line(table, seat)))
        out.flag(has(table.banned_last, card))
        out.flag(rest != 0 and rest & ~table.banned_last == 0)
        out.flag(has(rest, card))
        out.share(POINTS[rank_of(card)] if counts_points else 0, 10)
        out.flag(table.mau_penalty > 0 and table.sizes[seat] == 2 and not table.called_mau)
        out.flag(table.sizes[seat] == 1)
        out.flag(self.unseen & table.red_seven & of_suit(card // 13) != 0)
