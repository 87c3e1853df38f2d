"""Where a mod may change Wizard."""

from functools import partial

from kibitz.games.wizard import game
from kibitz.games.wizard.rules import WizardState
from kibitz.modding.mod import whole
from kibitz.modding.variant import Variant, variant_of


class Wizard(Variant, WizardState, own=True):
    """Wizard, to subclass."""

    open_names = (*Variant.open_names, "bid_points")
    game_base = variant_of(game.Wizard)

    def bid_points(self, bid: int, tricks: int, usual: int) -> int:
        """Hook: what a round is worth to a seat."""
        return usual

    def score_round(self) -> None:
        seats = range(self.players)
        points = [self.hook_points(self.bids[seat], self.tricks[seat]) for seat in seats]
        self.score_with(points, super().score_round)

    def points(self, bid: int, tricks: int) -> int:
        return self.points_from(partial(self.hook_points, bid, tricks))

    def hook_points(self, bid: int, tricks: int) -> int:
        return whole("bid_points", self.bid_points(bid, tricks, super().points(bid, tricks)))
