"""The one judgement behind hint, tutor, review and drill. Nothing but a view gets in here.

A move's grade depends only on the view and the move, whichever other moves are asked about.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from kibitz.base.errors import IllegalMove
from kibitz.base.text import Joined, Text, _, quoted
from kibitz.bots.chooser import best_move
from kibitz.coach.grades import (
    BEST,
    BLUNDER,
    FAULTS,
    GOOD,
    INACCURACY,
    MISTAKE,
    MISTAKE_IN_WIN_CHANCE,
    UNCLEAR,
    grade_of,
    mistake_size,
)
from kibitz.coach.trials import FIRST_DEALS, MOST_FORECAST_DEALS, Gap, Trials, more_than
from kibitz.coach.words import FOR_THE_MATCH, by_result, too_close
from kibitz.core.claims import Forecast, Reason, Sentence
from kibitz.core.view import View

USUAL_SEED = 0
"""The same view always gets the same advice."""
WORK_TO_CHOOSE, WORK_TO_TRY_ALL = 13_000, 3_000
ERRORS_TO_OVERRULE = 3.0
WORK_TO_GRADE_ALL, MOST_WORK_A_MOVE, LEAST_WORK_A_MOVE = 84_000, 40_000, 1_500
WORK_TO_FORECAST, FEWEST_FORECAST_DEALS = 5_000, 144
LEAST_PRIOR = -7.0
MOST_CANDIDATES, MOST_PEERS = 4, 2


class Grade(NamedTuple):
    name: str
    loss: float
    """In the game's `loss_unit`. 0 if it is within the noise."""
    remark: Text | None = None


class Verdict(NamedTuple):
    move: str
    best: str
    loss: float
    grade: str
    skill: str
    win_chance: float
    """The seat's chance to win the match after its move, as far as it could know."""
    reasons: Sequence[Text]

    @property
    def is_clear_mistake(self) -> bool:
        return self.grade in (MISTAKE, BLUNDER)

    @property
    def is_sound(self) -> bool:
        """Nothing is proved against the move."""
        return self.grade not in FAULTS

    @property
    def theme(self) -> str | None:
        return theme_of(self.reasons)


def theme_of(reasons: Sequence[Text]) -> str | None:
    return next((one.theme for one in reasons if isinstance(one, Reason) and one.theme), None)


def advised_move(trials: Trials, alike: Callable[[str, str], bool]) -> str:
    """Chosen as `master` chooses, but among more moves and within a budget of work."""
    deals = playouts = 0

    def play_wave(moves: list[str]) -> bool:
        nonlocal deals, playouts
        more = (more_than(deals) - deals) * len(moves)
        if playouts and trials.work * (1 + more / playouts) > WORK_TO_CHOOSE:
            return False
        deals, playouts = more_than(deals), playouts + more
        return True

    def gap(move: str, other: str) -> Gap:
        return trials.worth(move, other, deals)

    moves: list[str] = []
    for move, prior in trials.priors.items():
        if prior > LEAST_PRIOR and not any(alike(move, other) for other in moves):
            moves.append(move)
    if trials.has_network:  # A rule of thumb does not rank the other moves.
        moves = moves[:MOST_CANDIDATES]
    return best_move(moves, trials.priors, play_wave, gap, FIRST_DEALS)


def _unless_overlooked(trials: Trials, best: str, deals: int) -> str:
    """A network can be sure and wrong, most of all where only the standings call for a move."""
    for move in trials.priors:
        ahead = trials.worth(move, best, deals)
        if ahead.size > ERRORS_TO_OVERRULE * ahead.error + 1e-9:
            best = move
    return best


class Judgement:
    """It thinks as far as it is asked. Raises IllegalMove unless the view's seat is to move."""

    def __init__(self, view: View, seed: int = USUAL_SEED) -> None:
        self.view = view
        self._alike = cache(partial(view.game.coaching().alike, view))
        self._gaps: dict[str, Gap] = {}
        self._deals_in_reasons: dict[str, int] = {}
        choosing = Trials(view, seed, with_outcomes=False)
        self.best = advised_move(choosing, self._alike)
        # The deals that chose the best move flatter it.
        self.trials = choosing.on_other_deals()
        self.trials.run(self.best, FIRST_DEALS)
        self._work_a_deal = self.trials.work / FIRST_DEALS
        if deals := self._deals_within(WORK_TO_TRY_ALL / len(view.legal), 0):
            self.best = _unless_overlooked(choosing, self.best, deals)

    def _deals_within(self, work: float, fewest: int) -> int:
        deals = fewest
        while more_than(deals) * self._work_a_deal <= work:
            deals = more_than(deals)
        return deals

    def _tried_for(self, move: str) -> str:
        """Of moves that come to the same only one is tried, or noise would tell them apart."""
        return next(one for one in (self.best, *self.trials.priors) if self._alike(one, move))

    def gap(self, move: str) -> Gap:
        """How far the move trails the best. The closer it is to a line, the more deals it gets."""
        move = self._tried_for(move)
        if move not in self._gaps:
            self._gaps[move] = self._measure(move)
        return self._gaps[move]

    def _measure(self, move: str) -> Gap:
        trials, size, deals = self.trials, mistake_size(self.view.game), FIRST_DEALS
        budget = min(MOST_WORK_A_MOVE, WORK_TO_GRADE_ALL / len(self.view.legal))
        while deals < self._deals_within(budget, FIRST_DEALS):
            if deals * self._work_a_deal >= LEAST_WORK_A_MOVE or deals >= MOST_FORECAST_DEALS:
                gap = trials.loss(self.best, move, deals)
                is_exact = gap.error < max(size / 10, gap.size / 4)
                if is_exact or gap.size + 2 * gap.error < FAULTS[INACCURACY] * size:
                    break
            deals = more_than(deals)
        return trials.loss(self.best, move, deals)

    def grade(self, move: str) -> Grade:
        move = self._tried_for(move)
        if move == self.best:
            return Grade(BEST, 0.0)
        gap = self.gap(move)
        name, worth = grade_of(self.view.game, gap), self.trials.worth(self.best, move, gap.deals)
        if worth.size <= 0 < gap.size - 2 * gap.error and name != GOOD:
            # Near the end of a match it can be right to give up points.
            is_safe = worth.size + 2 * worth.error < MISTAKE_IN_WIN_CHANCE
            return Grade(GOOD, 0.0, FOR_THE_MATCH) if is_safe else Grade(UNCLEAR, 0.0)
        if name == GOOD and gap.size <= 0 and worth.size < -3 * worth.error:
            return Grade(BEST, 0.0)  # The network has overlooked it.
        return Grade(name, gap.size if name != UNCLEAR and gap.size > gap.error else 0.0)

    @cached_property
    def _forecast_deals(self) -> int:
        fewest = FEWEST_FORECAST_DEALS if self.trials.has_network else FIRST_DEALS
        return self._deals_within(WORK_TO_FORECAST, fewest)

    def forecast(self, move: str) -> Forecast:
        """With the figures that the reasons gave. Moves that come to the same share theirs."""
        tried = self._tried_for(move)
        deals = self._deals_in_reasons.get(tried, self._forecast_deals)
        return self.trials.forecast(tried, deals)._replace(move=move)

    def _peers(self, fault: str) -> list[str]:
        """Good moves that a reason must not argue against: the likeliest, and those that share
        a card with the fault. To grade all would slow a review.
        """
        likely = [move for move in self.trials.priors if move not in (self.best, fault)]
        akin = [move for move in likely[MOST_PEERS:] if set(move.split()) & set(fault.split())]
        moves = likely[:MOST_PEERS] + akin[:MOST_PEERS]
        return [move for move in moves if self.grade(move).name in (BEST, GOOD)]

    def reasons(self, move: str, grade: Grade) -> Sequence[Text]:
        """Why a move of this grade is worse than the best. Nothing where it is not."""
        if grade.name == UNCLEAR:
            return [too_close(self.view, self.best, move)]
        if grade.name not in FAULTS:
            return [Sentence(Joined([grade.remark, "."], ""))] if grade.remark else []
        peers = [self.trials.forecast(other, self._forecast_deals) for other in self._peers(move)]
        # What a few deals hide may show in those that proved the loss.
        for deals in sorted(
            {self._forecast_deals, max(self._forecast_deals, self.gap(move).deals)}
        ):
            self._deals_in_reasons = {self.best: deals, self._tried_for(move): deals}
            best, worse = self.forecast(self.best), self.forecast(move)
            if found := self.view.game.coaching().reasons(
                self.view, best._replace(peers=peers), worse
            ):
                return found
        return [by_result(self.view, best, worse)]

    def verdict(self, move: str) -> Verdict:
        """Raises IllegalMove unless `move` is one of the view's legal moves, in their notation."""
        view = self.view
        if move not in view.legal:
            raise IllegalMove(_("{move} is not possible now.", move=quoted(move)))
        grade, tried = self.grade(move), self._tried_for(move)
        deals = min(MOST_FORECAST_DEALS, self._deals_within(LEAST_WORK_A_MOVE, FIRST_DEALS))
        rows = self.trials.run(tried, deals if tried == self.best else self.gap(move).deals)
        best, skill = move if grade.name == BEST else self.best, view.game.coaching().skill(view)
        chance = float(rows[:, 0].mean())
        return Verdict(move, best, grade.loss, grade.name, skill, chance, self.reasons(move, grade))


def assess(view: View, move: str, seed: int = USUAL_SEED) -> Verdict:
    return Judgement(view, seed).verdict(move)
