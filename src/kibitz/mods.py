"""What a mod subclasses. The names in `__all__` are public, with the hooks in the manual."""

from kibitz.games.janosch.hooks import Janosch
from kibitz.games.knifefight.hooks import KnifeFight
from kibitz.games.maumau.hooks import MauMau
from kibitz.games.wizard.hooks import Wizard
from kibitz.modding.card_game import CardGame
from kibitz.modding.declaring import Option, Preset

__all__ = ["CardGame", "Janosch", "KnifeFight", "MauMau", "Option", "Preset", "Wizard"]
