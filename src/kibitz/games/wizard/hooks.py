"""Where a mod may change Wizard."""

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

    def points(self, bid: int, tricks: int) -> int:
        return whole("bid_points", self.bid_points(bid, tricks, super().points(bid, tricks)))
