"""The tutor's rule: which moves it checks, and what it says of a clear mistake."""

from typing import TYPE_CHECKING, NamedTuple

from kibitz.base.text import Text, _
from kibitz.core.view import View

if TYPE_CHECKING:
    from kibitz.coach.judge import Verdict


class TutorWarning(NamedTuple):
    verdict: "Verdict"
    text: Text
    """It keeps the better move to itself."""
    explanation: Text


def checks(view: View, move: str) -> bool:
    """Only a real choice is checked, and only that counts as help."""
    return move in view.legal and len(view.legal) > 1


def warning_for(view: View, move: str) -> TutorWarning | None:
    """It thinks for a while. Raises IllegalMove."""
    # Every table imports this module, and should start without NumPy.
    from kibitz.coach.judge import assess
    from kibitz.coach.telling import explained
    from kibitz.coach.words import amount, move_name

    verdict = assess(view, move)
    if not verdict.is_clear_mistake:
        return None
    name, cost = move_name(view, move), amount(view.game, verdict.loss)
    text = _("Careful: {move} gives away about {amount}.", move=name, amount=cost)
    return TutorWarning(verdict, text, explained(view, verdict))
