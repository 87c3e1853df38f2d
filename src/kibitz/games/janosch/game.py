"""Janosch, as the rest of Kibitz sees it."""

from kibitz.base.text import Text, _, _c
from kibitz.core.cards import CARDS
from kibitz.core.coaching import Coaching
from kibitz.core.encoding import Block
from kibitz.core.game import Game, Measure
from kibitz.core.log import Event
from kibitz.core.options import Length
from kibitz.core.score_pad import ScorePad
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.table_layout import Section, TableLayout
from kibitz.core.view import View
from kibitz.games.janosch import notation
from kibitz.games.janosch.bots import encoding, inference
from kibitz.games.janosch.bots.baseline import Baseline
from kibitz.games.janosch.bots.features import JanoschFeatures
from kibitz.games.janosch.bots.policies import Average, Poor, Smart
from kibitz.games.janosch.facts import ViewData, facts_of
from kibitz.games.janosch.options import OPTIONS, PRESETS, lengths
from kibitz.games.janosch.reading import read_cards
from kibitz.games.janosch.rules import ASAFS, CALLS, JanoschState
from kibitz.games.janosch.soundness import soundness
from kibitz.games.janosch.words import guide, layout, texts


class Janosch(Game):
    name = "janosch"
    title = _c("game", "Janosch")
    own_names = {"yaniv": _("Yaniv")}
    summary = _("Shed sets and runs, then call with the lowest hand.")
    options = OPTIONS
    presets = PRESETS
    cards = CARDS
    moves = notation.MOVES
    showcase = ("AH", "JK", "3H")
    state_class = JanoschState
    facts_type = ViewData
    features = JanoschFeatures
    horizon = 4
    learned_options = ("call_limit", "final_turns", "asaf_on_tie", "penalty")
    measures = (Measure("calls", _("Calls"), CALLS), Measure("asafs", _("Asafs"), ASAFS, CALLS))
    short_values = {
        "call_limit": [0, 5, 15, 30],
        "score_limit": [30, 100],
        "max_turns": [7, 60],
        "max_rounds": [1, 3],
    }
    policies = {"poor": Poor, "average": Average, "smart": Smart, "baseline": Baseline}

    def read_move(self, text: str) -> int | None:
        """Also reads a discard in another order, if its cards make only one."""
        number = super().read_move(text)
        if number is not None:
            return number
        discards = notation.discards_of(read_cards(text))
        return discards[0] if len(discards) == 1 else None

    def odds(self, view: View) -> dict[int, list[float]]:
        return inference.odds(view)

    def coaching(self) -> Coaching:
        from kibitz.games.janosch.coach.coaching import JanoschCoaching

        return JanoschCoaching(self)

    def scorekeeping(self) -> Scorekeeping:
        from kibitz.games.janosch.measures import JanoschScorekeeping

        return JanoschScorekeeping(self)

    def score_pad(self) -> ScorePad:
        from kibitz.games.janosch.pad import JanoschPad

        return JanoschPad(self)

    def lengths(self) -> list[Length]:
        return lengths(self._rules)

    def blocks(self) -> list[Block]:
        return encoding.blocks(self._rules)

    def soundness(self, view: View) -> dict[str, bool]:
        return soundness(self._rules, facts_of(view))

    def open_cards(self, view: View) -> list[str]:
        facts = facts_of(view)
        return [*facts["offer"], *facts["laid"], *facts["buried"]]

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(event)

    def round_note(self, ending: Event) -> Text:
        return texts.round_note(ending)

    def round_detail(self, ending: Event, seat: int) -> str:
        return texts.round_detail(ending, seat)

    def table(self, view: View) -> TableLayout:
        return layout.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self.rules)

    def sheet_entry(self, line: Event, seat: int) -> str:
        points = line["points"][seat]
        return "-" if points is None else f"{points:+} {line['scores'][seat]:4}"
