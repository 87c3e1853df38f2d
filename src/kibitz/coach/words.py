"""The coach's findings in words that fit any game."""

from kibitz.base.text import Text, _
from kibitz.coach.trials import LEAD, POINTS, loss_unit
from kibitz.core.claims import Forecast, MoveName, Reason, decimal
from kibitz.core.coaching import WINS
from kibitz.core.game import Game
from kibitz.core.reasons import Contrast, side_by_side
from kibitz.core.view import View

FOR_THE_MATCH = _("fewer points, but no worse for winning the match")


def amount(game: Game, value: float, signed: bool = False) -> Text:
    """A loss or a gain in the game's unit."""
    sign = "+" if signed else ""
    if loss_unit(game) == POINTS:
        return _("{number} points", number=decimal(value, sign))
    return _("{number}% chance to win", number=decimal(100 * value, sign))


def cost(game: Game, loss: float) -> Text:
    """With no minus for points, of which some games want few."""
    if loss_unit(game) == POINTS:
        return _("costs {number} points", number=decimal(loss))
    return amount(game, -loss)


def move_name(view: View, move: str) -> Text:
    return MoveName(view.game.coaching().name(view, move))


def too_close(view: View, best: str, move: str) -> Text:
    return _(
        "The coach leans to {best}, but even after many trial games cannot tell if {move} is "
        "worse. Neither counts as a mistake.",
        best=move_name(view, best),
        move=move_name(view, move),
    )


def by_result(view: View, better: Forecast, worse: Forecast) -> Reason:
    """For a fault of which the game's own coach says nothing."""
    names = Contrast(view, better, worse).names
    if loss_unit(view.game) == POINTS:
        words = _(
            "Against your rivals' mean, this round gains you {a} points on average after "
            "{better}, and {b} after {worse}.",
            **names | {"a": better.mean(LEAD), "b": worse.mean(LEAD)},
        )
    else:
        words = _(
            "In trial games you win {a} after {better}, and {b} after {worse}.",
            **names | side_by_side(better.chance(WINS), worse.chance(WINS)),
        )
    return Reason(words)
