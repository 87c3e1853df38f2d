"""What the coach counts in a playout of Mau-Mau, and the last reasons, which rest on that alone."""

from kibitz.base.text import _
from kibitz.core.claims import Reason
from kibitz.core.reasons import Blanks, Contrast
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.stock import CARDS_DRAWN

OUT_FIRST, OWN_POINTS, RIVALS_POINTS = "out first", "own points", "rivals' points"
OWN_DRAWS, RIVALS_DRAWS = "own draws", "rivals' draws"
NOTABLE = 0.2


def outcomes_of(start: MauMauState, end: MauMauState, seat: int) -> dict[str, float]:
    seats = range(start.players)
    points = [int(end.scores[one] - start.scores[one]) for one in seats]
    draws = [int(end.tally(one, CARDS_DRAWN) - start.tally(one, CARDS_DRAWN)) for one in seats]
    first = end.out.items[0] if end.out.size else None
    return {
        OUT_FIRST: first == seat,
        OWN_POINTS: points[seat],
        RIVALS_POINTS: sum(points) - points[seat],
        OWN_DRAWS: draws[seat],
        RIVALS_DRAWS: (sum(draws) - draws[seat]) / (len(seats) - 1),
    }


def _differs(moves: Contrast, points: str, sign: int) -> Blanks | None:
    """A few long rounds sway a mean of points, so only a large share of it counts."""
    return moves.higher(points, sign * max(0.3, max(moves.figures(points)) / 4))


def played_out(moves: Contrast, state: MauMauState) -> Reason | None:
    """What differs by the end of the round, where nothing on the table shows why."""
    spared, forced = -moves.gain(OWN_DRAWS), moves.gain(RIVALS_DRAWS)
    # A longer round has everybody draw more, so only the balance tells.
    if spared + forced >= NOTABLE:
        if spared >= forced and (blanks := moves.higher(OWN_DRAWS, -NOTABLE)):
            words = _(
                "Your cards are harder to get rid of after {worse}: in the rest of the round you "
                "draw {b} cards on average, and only {a} after {better}.",
                **blanks,
            )
            return Reason(words, theme=themes.LONG_SUIT)
        if blanks := moves.higher(RIVALS_DRAWS, NOTABLE):
            words = _(
                "A rival has a harder time after {better}, and draws {a} cards on average in the "
                "rest of the round. After {worse} it is only {b}.",
                **blanks,
            )
            return Reason(words, theme=themes.BLOCKING)
    if state.points_limit and (blanks := _differs(moves, OWN_POINTS, -1)):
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
    else:
        return None
    return Reason(words)
