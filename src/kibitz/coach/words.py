"""The coach's findings in words that fit any game."""

from kibitz.base.text import Text, _, _c
from kibitz.coach.trials import POINTS, Gap, loss_unit
from kibitz.core.coaching import Forecast, percent
from kibitz.core.game import Game
from kibitz.core.reasons import decimal
from kibitz.core.view import View

# Smaller gaps would be rounded away.
LEAST_POINTS, LEAST_CHANCE = 0.1, 0.01
LEAST_FOR_A_PLACE = 0.3

GRADE_NAMES = {
    "best": _c("grade", "best"),
    "good": _c("grade", "good"),
    "inaccuracy": _c("grade", "inaccuracy"),
    "mistake": _c("grade", "mistake"),
    "blunder": _c("grade", "blunder"),
}


def amount(game: Game, value: float, signed: bool = False) -> Text:
    """A loss or a gain in the game's unit."""
    sign = "+" if signed else ""
    if loss_unit(game) == POINTS:
        return _("{number} points", number=decimal(value, sign))
    return _("{number}% chance to win", number=decimal(100 * value, sign))


def move_name(view: View, move: str) -> Text:
    return view.game.coaching().name(view, move)


def reasons_for(view: View, better: Forecast, worse: Forecast, gap: Gap) -> list[Text]:
    facts = view.game.coaching().reasons(view, better, worse)
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    in_points = loss_unit(view.game) == POINTS
    if not in_points and better.win_chance == 0 and better.lead - worse.lead > LEAST_FOR_A_PLACE:
        return [*facts, _("Neither move wins, but {better} ends better than {worse}.", **names)]
    if gap.size <= 2 * gap.error or gap.size < (LEAST_POINTS if in_points else LEAST_CHANCE):
        return [*facts, _("On the whole, {better} and {worse} do about equally well.", **names)]
    facts = facts or [_("No simple count shows why, but playing it out favours {better}.", **names)]
    if in_points:
        worth = _(
            "On average, {better} does {points} points better than {worse}.",
            points=decimal(gap.size),
            **names,
        )
        return [*facts, worth]
    high = min(1.0, worse.win_chance + gap.size)
    chances = {"high": percent(high), "low": percent(high - gap.size)}
    return [
        *facts,
        _("You win {high} of the time with {better}, and {low} with {worse}.", **chances, **names),
    ]
