"""Janosch, as the rest of Kibitz sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kibitz.base.text import Text, _, _c
from kibitz.core.cards import CARDS, SUITS, names_of
from kibitz.core.coaching import Coaching
from kibitz.core.encoding import Observer
from kibitz.core.game import Game, Measure
from kibitz.core.log import Event
from kibitz.core.options import Length
from kibitz.core.score_pad import ScorePad
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.slips import Slips
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section, TableLayout
from kibitz.core.view import View
from kibitz.games.janosch import notation
from kibitz.games.janosch.bots import encoding, inference
from kibitz.games.janosch.bots.baseline import Baseline
from kibitz.games.janosch.bots.policies import Average, Poor, Smart
from kibitz.games.janosch.bots.rule_features import JanoschRuleFeatures
from kibitz.games.janosch.facts import ViewData, facts_of
from kibitz.games.janosch.options import (
    GROUPS,
    LATER_OPTIONS,
    OPTIONS,
    PRESETS,
    USUAL_OPTIONS,
    check_deal,
    lengths,
)
from kibitz.games.janosch.pack import pack_of
from kibitz.games.janosch.reading import read_cards
from kibitz.games.janosch.rules import ASAFS, CALLS, JanoschState
from kibitz.games.janosch.soundness import soundness
from kibitz.games.janosch.words import guide, layout, texts

if TYPE_CHECKING:
    from kibitz.core.position_entry import PositionEntry


class Janosch(Game):
    name = "janosch"
    title = _c("game", "Janosch")
    own_names = {"yaniv": _("Yaniv")}
    summary = _("Shed sets and runs, then call with the lowest hand.")
    sheet_legend = _("Each entry shows the round's points, then the total. The lowest total wins.")
    options = OPTIONS
    presets = PRESETS
    option_groups = GROUPS
    usual_options = USUAL_OPTIONS
    later_options = LATER_OPTIONS
    cards = CARDS
    moves = notation.MOVES
    showcase = ("AH", "JK", "3H")
    state_class = JanoschState
    facts_type = ViewData
    features = JanoschRuleFeatures
    horizon = 4
    learned_options = (
        "call_limit",
        "final_turns",
        "asaf_on_tie",
        "penalty",
        "hand_size",
        "decks",
        "face_values",
        "slap_down",
    )
    practice_values = {
        "players": [2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8, 10],
        "call_limit": [0, 3, 4, 5, 6, 7, 7, 9, 10, 11, 15, 25, 50],
        "penalty": [0, 10, 20, 25, 25, 30, 40, 50, 100],
        "score_limit": [25, 50, 50, 100, 101, 150, 200],
        "max_turns": [20, 60, 300, 300],
        "max_rounds": [1, 3, 5, 10],
    }
    measures = (Measure("calls", _("Calls"), CALLS), Measure("asafs", _("Asafs"), ASAFS, CALLS))
    short_values = {
        "call_limit": [0, 5, 15, 30],
        "score_limit": [30, 100],
        "max_turns": [7, 60],
        "max_rounds": [1, 3],
    }
    policies = {"poor": Poor, "average": Average, "smart": Smart, "baseline": Baseline}

    def __init__(self, rules: Mapping[str, object] | None = None) -> None:
        super().__init__(rules)
        self._pack = pack_of(self._rules)
        self.moves = self._pack.moves
        self.move_numbers = self._pack.move_numbers

    def complete(self, rules: Rules) -> None:
        check_deal(rules)

    def read_move(self, text: str) -> int | None:
        """Also reads a discard in another order, if its cards make only one."""
        number = super().read_move(text)
        if number is not None:
            return number
        cards = read_cards(text)
        if (spelled := " ".join(names_of(cards))) in self.move_numbers:
            return self.move_numbers[spelled]
        discards = self._pack.discards_of(cards)
        return discards[0] if len(discards) == 1 else None

    def odds(self, view: View) -> dict[int, list[float]]:
        return inference.odds(view)

    def alike_suits(self) -> Sequence[str]:
        return SUITS

    def slips(self) -> Slips:
        from kibitz.games.janosch.bots.slips import JanoschSlips

        return JanoschSlips()

    def coaching(self) -> Coaching:
        from kibitz.games.janosch.coach.coaching import JanoschCoaching

        return JanoschCoaching(self)

    def scorekeeping(self) -> Scorekeeping:
        from kibitz.games.janosch.measures import JanoschScorekeeping

        return JanoschScorekeeping(self)

    def score_pad(self) -> ScorePad:
        from kibitz.games.janosch.pad import JanoschPad

        return JanoschPad(self)

    def position_entry(self) -> "PositionEntry":
        from kibitz.games.janosch.coach.entry import JanoschEntry

        return JanoschEntry(self)

    def lengths(self) -> list[Length]:
        return lengths(self._rules)

    def observer(self) -> Observer:
        return encoding.JanoschObserver(self._rules)

    def soundness(self, view: View) -> dict[str, bool]:
        return soundness(self._rules, facts_of(view))

    def open_cards(self, view: View) -> list[str]:
        facts = facts_of(view)
        return [*facts["offer"], *facts["laid"], *facts["buried"]]

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(self._rules, event)

    def round_note(self, ending: Event) -> Text:
        return texts.round_note(self._rules, ending)

    def round_detail(self, ending: Event, seat: int) -> str:
        return texts.round_detail(self._rules, ending, seat)

    def table(self, view: View) -> TableLayout:
        return layout.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self.rules)

    def sheet_entry(self, line: Event, seat: int) -> str:
        points = line["points"][seat]
        return "-" if points is None else f"{points:+} {line['scores'][seat]:4}"
