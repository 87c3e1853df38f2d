"""Knife Fight, as the rest of Kibitz sees it."""

from collections.abc import Mapping
from typing import ClassVar

from kibitz.core.cards import CARDS
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.policy import Policy
from kibitz.core.table import Section, Table
from kibitz.core.text import Text, _
from kibitz.core.view import View
from kibitz.games.knifefight import guide, table, texts
from kibitz.games.knifefight.baseline import Baseline
from kibitz.games.knifefight.notation import MOVES
from kibitz.games.knifefight.options import OPTIONS, PRESETS
from kibitz.games.knifefight.policies import Average, Poor, Smart
from kibitz.games.knifefight.rules import KnifeFightState


class KnifeFight(Game):
    name = "knife-fight"
    title = _("Knife Fight")
    summary = _("The lower card wounds, and wounds bleed your deck away.")
    options = OPTIONS
    presets = PRESETS
    cards = CARDS
    moves = MOVES
    state_class = KnifeFightState
    policies: ClassVar[Mapping[str, type[Policy]]] = {
        "poor": Poor,
        "average": Average,
        "smart": Smart,
        "baseline": Baseline,
    }

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(event)

    def table(self, view: View) -> Table:
        return table.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self._rules)
