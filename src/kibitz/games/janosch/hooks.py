"""Where a mod may change Janosch."""

from functools import partial

from kibitz.core.bits import has
from kibitz.games.janosch import game
from kibitz.games.janosch.rules import JanoschState
from kibitz.modding.mod import whole
from kibitz.modding.variant import Variant, variant_of


class Janosch(Variant, JanoschState, own=True):
    """Janosch, to subclass."""

    open_names = (*Variant.open_names, "hand_cost")
    game_base = variant_of(game.Janosch)

    def hand_cost(self, seat: int, usual: int) -> int:
        """Hook: the penalty points that a round brings a seat."""
        return usual

    def allowed(self, seat: int, usual: list[int]) -> list[int]:
        # The game's class lists only the moves that all rules have.
        return [move for move in usual if not self.forbids(seat, self.pack.moves[move])]

    def end_round(self, following: int) -> None:
        asaf = self.round_winner() != self.caller
        seats = [seat for seat in range(self.players) if has(self.playing, seat)]
        points = [self.hook_points(seat, asaf) for seat in seats]
        self.score_with(points, partial(super().end_round, following))

    def round_points(self, seat: int, asaf: bool) -> int:
        return self.points_from(partial(self.hook_points, seat, asaf))

    def hook_points(self, seat: int, asaf: bool) -> int:
        return whole("hand_cost", self.hand_cost(seat, super().round_points(seat, asaf)))
