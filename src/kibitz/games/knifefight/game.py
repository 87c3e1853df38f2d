"""Knife Fight, as the rest of Kibitz sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kibitz.base.text import Text, _
from kibitz.core.cards import CARDS, SUITS
from kibitz.core.coaching import Coaching
from kibitz.core.encoding import Observer
from kibitz.core.game import Game, Measure
from kibitz.core.log import Event
from kibitz.core.options import Length
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.slips import Slips
from kibitz.core.table_layout import Section, TableLayout
from kibitz.core.view import View
from kibitz.games.knifefight.bots import encoding, inference
from kibitz.games.knifefight.bots.baseline import Baseline
from kibitz.games.knifefight.bots.policies import Average, Poor, Smart
from kibitz.games.knifefight.bots.rule_features import KnifeFightRuleFeatures
from kibitz.games.knifefight.facts import ViewData, facts_of
from kibitz.games.knifefight.notation import MOVES
from kibitz.games.knifefight.options import GROUPS, LENGTHS, OPTIONS, PRESETS
from kibitz.games.knifefight.rules import WOUNDS_TAKEN, KnifeFightState
from kibitz.games.knifefight.soundness import soundness
from kibitz.games.knifefight.words import guide, layout, texts

if TYPE_CHECKING:
    from kibitz.core.position_entry import PositionEntry


class KnifeFight(Game):
    name = "knife-fight"
    title = _("Knife Fight")
    summary = _("The lower card wounds, and wounds bleed your deck away.")
    options = OPTIONS
    presets = PRESETS
    option_groups = GROUPS
    usual_options = ("suits", "bleed_divisor")
    cards = CARDS
    moves = MOVES
    showcase = ("2C", "KS", "JC")
    state_class = KnifeFightState
    facts_type = ViewData
    features = KnifeFightRuleFeatures
    learned_options = ("suits", "bleed_divisor")
    practice_values = {"bleed_divisor": [*[1, 2, 3, 4, 5, 6] * 12, *range(7, 61), 1000, 1_000_000]}
    rounds_are_deals = False
    measures = (Measure("wounds_taken", _("Wounds taken"), WOUNDS_TAKEN),)
    policies = {"poor": Poor, "average": Average, "smart": Smart, "baseline": Baseline}

    def odds(self, view: View) -> dict[int, list[float]]:
        return inference.odds(view)

    def alike_suits(self) -> Sequence[str]:
        return SUITS[: self._rules["suits"]]

    def slips(self) -> Slips:
        from kibitz.games.knifefight.bots.slips import KnifeFightSlips

        return KnifeFightSlips()

    def coaching(self) -> Coaching:
        from kibitz.games.knifefight.coach.coaching import KnifeFightCoaching

        return KnifeFightCoaching(self)

    def scorekeeping(self) -> Scorekeeping:
        from kibitz.games.knifefight.measures import KnifeFightScorekeeping

        return KnifeFightScorekeeping(self)

    def position_entry(self) -> "PositionEntry":
        from kibitz.games.knifefight.coach.entry import KnifeFightEntry

        return KnifeFightEntry(self)

    def lengths(self) -> list[Length]:
        return LENGTHS

    def observer(self) -> Observer:
        return encoding.KnifeFightObserver(self._rules)

    def soundness(self, view: View) -> dict[str, bool]:
        return soundness(self._rules, facts_of(view))

    def open_cards(self, view: View) -> list[str]:
        return [card for gone in facts_of(view)["gone"] for card in gone]

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(event)

    def round_note(self, ending: Event) -> Text | None:
        return texts.round_note(ending)

    def table(self, view: View) -> TableLayout:
        return layout.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self._rules)
