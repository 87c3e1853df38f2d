"""Wizard, as the rest of Kibitz sees it."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from kibitz.base.text import Text, Voice, _, _c
from kibitz.core.coaching import Coaching
from kibitz.core.encoding import Observer
from kibitz.core.game import Game, Measure
from kibitz.core.log import Event
from kibitz.core.options import Length
from kibitz.core.policy import Policy
from kibitz.core.score_pad import ScorePad
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.slips import Slips
from kibitz.core.state import Rules, State
from kibitz.core.table_layout import Face, Section, TableLayout
from kibitz.core.view import View
from kibitz.games.wizard import notation
from kibitz.games.wizard.bots import encoding, inference
from kibitz.games.wizard.bots.baseline import Baseline
from kibitz.games.wizard.bots.policies import Average, Poor
from kibitz.games.wizard.bots.rule_features import WizardRuleFeatures
from kibitz.games.wizard.bots.smart import Smart
from kibitz.games.wizard.bots.special_policies import SmartWithSpecialCards, WithSpecialCards
from kibitz.games.wizard.facts import ViewData, facts_of
from kibitz.games.wizard.options import GROUPS, OPTIONS, PRESETS, complete, lengths
from kibitz.games.wizard.rules import BIDS, BIDS_MADE, WizardState
from kibitz.games.wizard.soundness import soundness
from kibitz.games.wizard.special_cards import SpecialCardsState
from kibitz.games.wizard.words import guide, layout, texts

if TYPE_CHECKING:
    from kibitz.core.position_entry import PositionEntry


class Wizard(Game):
    name = "wizard"
    title = _c("game", "Wizard")
    summary = _("Bid how many tricks you will take, then take exactly that many.")
    options = OPTIONS
    presets = PRESETS
    option_groups = GROUPS
    usual_options = ("special_cards", "even_bids", "bidding")
    later_options = ("even_bids_from", "special_cards")
    cards = notation.CARDS
    declared_cards = notation.DECLARED_CARDS
    moves = notation.MOVES
    # Most rivals do not count cards, and playouts in which they do mislead the coach.
    rival_policy = "average"
    sheet_legend = _("1/2 means 1 trick for a bid of 2. The other number is the total so far.")
    showcase = ("B7", "Z", "R13")
    state_class = WizardState
    facts_type = ViewData
    features = WizardRuleFeatures
    horizon = 4
    learned_options = ("bidding", "blind_one_card", "special_cards")
    practice_values = {
        "players": [2, 3, 3, 3, 4, 4, 5, 5, 6, 6],
        "rounds": [
            [1, 1, 1, 2],
            [1, 2, 3, 4, 5],
            [1, 3, 5, 7, 9],
            [10, 7, 4, 1],
            [8, 8, 8],
            [12, 15],
        ],
        "even_bids_from": [2, 3, 4, 5, 8],
    }
    measures = (Measure("bids_made", _("Bids made"), BIDS_MADE, BIDS),)
    short_values = {"rounds": [[1, 1, 2], [3, 1], [10], [12, 1], [15], [20], [2, 5, 1, 4]]}
    policies = {"poor": Poor, "average": Average, "smart": Smart, "baseline": Baseline}

    def complete(self, rules: Rules) -> None:
        complete(rules)

    @property
    def moves_in_use(self) -> Sequence[str]:
        return notation.moves_with(self._rules["special_cards"])

    def new_state(self) -> State:
        if self._rules["special_cards"]:
            return _with_special_cards(self.state_class)(self._rules)
        return super().new_state()

    def policy(self, name: str) -> Policy:
        usual = super().policy(name)
        if not self._rules["special_cards"] or type(usual) is Policy:
            return usual
        return SmartWithSpecialCards() if type(usual) is Smart else WithSpecialCards(usual)

    def odds(self, view: View) -> dict[int, list[float]]:
        return inference.odds(view)

    def rival_model(self, view: View) -> str | None:
        return inference.rival_model(view)

    def alike_suits(self) -> Sequence[str]:
        return notation.COLOURS

    def slips(self) -> Slips:
        from kibitz.games.wizard.bots.slips import WizardSlips

        return WizardSlips()

    def coaching(self) -> Coaching:
        from kibitz.games.wizard.coach.coaching import WizardCoaching

        return WizardCoaching(self)

    def scorekeeping(self) -> Scorekeeping:
        from kibitz.games.wizard.measures import WizardScorekeeping

        return WizardScorekeeping(self)

    def score_pad(self) -> ScorePad:
        from kibitz.games.wizard.pad import WizardPad

        return WizardPad(self)

    def position_entry(self) -> "PositionEntry":
        from kibitz.games.wizard.coach.entry import WizardEntry

        return WizardEntry(self)

    def lengths(self) -> list[Length]:
        return lengths(self._rules)

    def observer(self) -> Observer:
        return encoding.WizardObserver(self._rules)

    def soundness(self, view: View) -> dict[str, bool]:
        return soundness(self._rules, facts_of(view))

    def open_cards(self, view: View) -> list[str]:
        facts = facts_of(view)
        played = [notation.card_of(card) for _seat, card in facts["played"] + facts["trick"]]
        return [*played, facts["turned_up"]] if facts["turned_up"] else played

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(event)

    def table(self, view: View) -> TableLayout:
        return layout.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self.rules)

    def face(self, card: str, voice: Voice) -> Face:
        return texts.face(card, voice)

    def round_note(self, ending: Event) -> Text:
        return _("1/2 means 1 trick for a bid of 2.")

    def round_detail(self, ending: Event, seat: int) -> str:
        return texts.round_detail(ending, seat)

    def sheet_entry(self, line: Event, seat: int) -> str:
        if not any([*line["tricks"], *line["points"]]):  # A round before an entered position.
            return ""
        return f"{texts.tricks_of_bid(line, seat)} {line['scores'][seat]:4}"


@cache
def _with_special_cards(kind: type[State]) -> type[State]:
    """A mod's state keeps its hooks, which then come before the special cards' rules."""
    if issubclass(SpecialCardsState, kind):
        return SpecialCardsState
    return type(kind.__name__, (kind, SpecialCardsState), {})
