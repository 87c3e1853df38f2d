"""Where a mod may change Mau-Mau."""

from functools import partial

from kibitz.core.cards import CARDS, SUITS, rank_of
from kibitz.games.maumau import game
from kibitz.games.maumau.notation import MAU, POINTS, WISHING, plays_card
from kibitz.games.maumau.rules import MauMauState
from kibitz.modding.mod import whole
from kibitz.modding.variant import Variant, variant_of


class MauMau(Variant, MauMauState, own=True):
    """Mau-Mau, to subclass."""

    open_names = (*Variant.open_names, "card_played", "card_cost")
    game_base = variant_of(game.MauMau)

    def card_played(self, seat: int, card: str) -> None:
        """Hook: a card is on the pile, and the round goes on. Of several at once, the last."""

    def card_cost(self, card: str, usual: int) -> int:
        """Hook: the penalty points for a card that is left in a hand."""
        return usual

    @property
    def discards(self) -> list[str]:
        """The pile, with its top card last."""
        return [CARDS[card] for card in self.pile.to_list()]

    @property
    def wished_suit(self) -> str | None:
        return SUITS[self.wish] if self.wish >= 0 else None

    def rivals_of(self, seat: int) -> list[int]:
        """The other seats that still hold cards, in the order of play."""
        around = [(seat + step * self.direction) % self.players for step in range(1, self.players)]
        return [rival for rival in around if self.hand_size(rival)]

    def force_draw(self, seat: int, count: int = 1) -> None:
        if self.hand_size(range(self.players).index(seat)):
            self.draw_cards(seat, count)

    def skip_next_seat(self) -> None:
        self.skip_next = True

    def use_power(self, seat: int, card: int) -> None:
        super().use_power(seat, card)
        if self.moves_made:  # Nobody played the turned-up card.
            self.card_played(seat, CARDS[card])

    def score_round(self, doubled: bool) -> None:
        points = map(self.hook_points, range(self.players))
        self.score_with(points, partial(super().score_round, doubled))

    def hand_points(self, seat: int) -> int:
        return self.points_from(partial(self.hook_points, seat))

    def hook_points(self, seat: int) -> int:
        costs = [
            (card, POINTS[rank_of(card)] if self.card_points else 1) for card in self.hand(seat)
        ]
        return sum(whole("card_cost", self.card_cost(CARDS[card], cost)) for card, cost in costs)

    def mended(self, allowed: list[int], usual: list[int]) -> list[int]:
        is_bound = self.phase == WISHING or self.called_mau or self.promised
        if is_bound or any(plays_card(move) for move in allowed):
            return allowed
        return (
            [self.way_out()] if any(plays_card(move) or move == MAU for move in usual) else allowed
        )

    def note_no_card_played(self, seat: int) -> None:
        # With bans, a seat that plays no card may hold one that fits.
        log, self.log = self.log, None if self.has_bans else self.log
        super().note_no_card_played(seat)
        self.log = log
