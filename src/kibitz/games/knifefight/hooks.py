"""Where a mod may change Knife Fight."""

from kibitz.games.knifefight import game
from kibitz.games.knifefight.rules import KnifeFightState
from kibitz.modding.variant import Variant, variant_of


class KnifeFight(Variant, KnifeFightState, own=True):
    """Knife Fight, to subclass."""

    game_base = variant_of(game.KnifeFight)
