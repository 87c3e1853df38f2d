"""What the coach can say about Knife Fight."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Text, _
from kibitz.core.bits import NONE
from kibitz.core.coaching import Coaching, Forecast, Lesson
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.knifefight.coach import counting
from kibitz.games.knifefight.coach.lessons import LESSONS
from kibitz.games.knifefight.coach.reasons import DAMAGE, RIVALS_DAMAGE, Choice, effect
from kibitz.games.knifefight.coach.themes import THEMES
from kibitz.games.knifefight.position import KnifeFightPosition


class KnifeFightCoaching(Coaching):
    themes = THEMES

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(end, KnifeFightPosition)
        return {DAMAGE: int(end.damage[seat]), RIVALS_DAMAGE: int(end.damage[1 - seat])}

    def name(self, view: View, move: str) -> Text:
        if move.startswith("swap:"):
            return _("swapping {card}", card=move.removeprefix("swap:"))
        return Joined([move])

    def note(self, view: View, forecast: Forecast) -> Text:
        duel = counting.Duel(view)
        clashes = duel.clashes(view.game.move_numbers[forecast.move])
        if duel.shown != NONE:
            return effect(clashes[0])
        return _(
            "of {total} cards: beats {hits}, loses to {wounds}",
            total=len(clashes),
            hits=sum(clash.dealt > 0 for clash in clashes),
            wounds=sum(clash.taken > 0 for clash in clashes),
        )

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Text]:
        return Choice(view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS
