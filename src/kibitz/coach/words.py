"""The coach's findings in words that fit any game."""

from collections.abc import Sequence

from kibitz.base.text import Text, _
from kibitz.coach.trials import POINTS, loss_unit
from kibitz.core.claims import Forecast, MoveName, decimal
from kibitz.core.game import Game
from kibitz.core.view import View

FOR_THE_MATCH = _("fewer points, but no worse for winning the match")


def amount(game: Game, value: float, signed: bool = False) -> Text:
    """A loss or a gain in the game's unit."""
    sign = "+" if signed else ""
    if loss_unit(game) == POINTS:
        return _("{number} points", number=decimal(value, sign))
    return _("{number}% chance to win", number=decimal(100 * value, sign))


def move_name(view: View, move: str) -> Text:
    return MoveName(view.game.coaching().name(view, move))


def too_close(view: View, best: str, move: str) -> Text:
    return _(
        "The coach leans to {best}, but even after many trial games cannot tell if {move} is "
        "worse. So it is not counted as a mistake.",
        best=move_name(view, best),
        move=move_name(view, move),
    )


def reasons_for(view: View, better: Forecast, worse: Forecast) -> Sequence[Text]:
    return view.game.coaching().reasons(view, better, worse) or [
        _(
            "No simple count shows why, but playing it out favours {better} over {worse}.",
            better=move_name(view, better.move),
            worse=move_name(view, worse.move),
        )
    ]
