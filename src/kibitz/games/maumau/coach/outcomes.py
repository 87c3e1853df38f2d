"""What the coach counts in a playout of Mau-Mau, and the last reasons, which rest on that alone."""

from kibitz.base.text import Joined, _
from kibitz.core.claims import Reason
from kibitz.core.coaching import WINS
from kibitz.core.reasons import Blanks, Contrast
from kibitz.games.maumau.rules import MauMauState

OUT_FIRST, OWN_POINTS, RIVALS_POINTS = "out first", "own points", "rivals' points"


def outcomes_of(start: MauMauState, end: MauMauState, seat: int) -> dict[str, float]:
    points = [int(end.scores[one] - start.scores[one]) for one in range(start.players)]
    first = end.out.items[0] if end.out.size else None
    return {
        OUT_FIRST: first == seat,
        OWN_POINTS: points[seat],
        RIVALS_POINTS: sum(points) - points[seat],
    }


def _differs(moves: Contrast, points: str, sign: int) -> Blanks | None:
    """A few long rounds sway a mean of points, so only a large share of it counts."""
    return moves.higher(points, sign * max(0.3, max(moves.figures(points)) / 4))


def played_out(moves: Contrast, state: MauMauState) -> Reason:
    """What differs by the end of the round, where nothing on the table shows why."""
    words = _("In them you won {a} with {better}.", a=moves.better.chance(WINS), **moves.names)
    if blanks := moves.likelier(OUT_FIRST):
        words = _("In them you went out first {a} with {better}, and {b} with {worse}.", **blanks)
    elif state.points_limit and (blanks := _differs(moves, OWN_POINTS, -1)):
        words = _(
            "On average you are left with {a} penalty points after {better}, "
            "and {b} after {worse}.",
            **blanks,
        )
    elif state.points_limit and (blanks := _differs(moves, RIVALS_POINTS, 1)):
        words = _(
            "On average your rivals take {a} penalty points after {better}, and {b} after {worse}.",
            **blanks,
        )
    doubt = _(
        "The coach finds no cause in the cards. Only its trial games favour {better} over {worse}.",
        **moves.names,
    )
    return Reason(Joined([doubt, words]))
