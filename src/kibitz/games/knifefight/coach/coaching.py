"""What the coach can say about Knife Fight."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Text, _
from kibitz.core.bits import NONE
from kibitz.core.claims import Forecast, MoveName, Reason
from kibitz.core.coaching import Coaching, Lesson
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.knifefight.coach import counting
from kibitz.games.knifefight.coach.blind_reasons import BlindChoice
from kibitz.games.knifefight.coach.feint_reasons import FeintChoice
from kibitz.games.knifefight.coach.lessons import rule_lessons
from kibitz.games.knifefight.coach.notes import note
from kibitz.games.knifefight.coach.open_reasons import OpenChoice
from kibitz.games.knifefight.coach.reasons import DAMAGE, HIGH_CARD, RIVALS_DAMAGE
from kibitz.games.knifefight.coach.tactics import tactics
from kibitz.games.knifefight.coach.themes import THEMES
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY
from kibitz.games.knifefight.position import KnifeFightPosition


def _plainer(duel: counting.Duel, better: Forecast, worse: Forecast) -> Forecast | None:
    """A good move that does without the best one's power or safety: that is not the cause."""
    one, other = duel.value(better.move), duel.value(worse.move)
    for peer in better.peers:
        value = duel.value(peer.move)
        if max(one, HIGH_CARD - 1) < value < other < PARRY:
            return peer
        if value not in (one, other) and (one == FEINT or max(value, other) < PARRY <= one):
            return peer
    return None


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
        return note(counting.Duel(view), forecast.move)

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Text]:
        duel = counting.Duel(view)
        if duel.shown != NONE:
            return OpenChoice(view, better, worse, duel).reasons()
        peer = _plainer(duel, better, worse)
        if peer and (found := self.reasons(view, peer, worse)):
            first, *rest = found
            also = _(
                "Compare it with {move}, which is good too.", move=MoveName(Joined([peer.move]))
            )
            return [Reason(Joined([also, first]), theme=getattr(first, "theme", None)), *rest]
        # A queen that cannot heal is a fault with or without a look.
        is_idle = duel.value(worse.move) == DRESSING and not duel.count("heals", worse.move).value
        blind = BlindChoice(view, better, worse, duel)
        if FEINT in (blind.one, blind.other) and not (is_idle and blind.idea()):
            return FeintChoice(view, better, worse, duel).reasons()
        return blind.reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return [*rule_lessons(self.game.rules), *tactics(self.game.rules)]
