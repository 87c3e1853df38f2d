"""Runs a search on a view within a budget, and says what it found about each move."""

from time import perf_counter
from typing import NamedTuple

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.text import _, quoted
from kibitz.bots.budget import Budget
from kibitz.bots.race import Race
from kibitz.bots.search import Search
from kibitz.core.chance import Rng
from kibitz.core.dealer import Dealer
from kibitz.core.policy import Policy, pick
from kibitz.core.stack import Stack
from kibitz.core.view import View, dealer_of

PLAYOUT_POLICY = "smart"
DEALS_BETWEEN_DROPS = 4
# Standard errors by which a move must trail to be dropped: strict at first, lenient at the end.
FIRST_MARGIN, LAST_MARGIN = 2.8, 1.4
# The rule of thumb is seldom far off, so within this many standard errors its move stands.
BENEFIT_OF_DOUBT = 0.6


class Appraisal(NamedTuple):
    """`loss` is how far its chance to win trails the best move's, with one standard error."""

    move: str
    loss: float
    loss_error: float
    playouts: int


def seat_to_move(view: View) -> int:
    if not isinstance(view, View):
        raise KibitzError(
            _("A bot chooses from match.view(seat), not {value}.", value=quoted(view))
        )
    if view.seat is None or not view.legal:
        raise IllegalMove(_("It is not your turn."))
    return view.seat


def search_of(view: View, dealer: Dealer, moves: list[str], policy: Policy, rng: Rng) -> Search:
    """From here on the view's dealer leans towards what the rivals' play suggests."""
    game = view.game
    dealer.lean(game.odds(view))
    numbers = [game.move_numbers[move] for move in moves]
    return Search(dealer, seat_to_move(view), numbers, policy, game.rounds_are_deals, rng)


def appraise(view: View, budget: Budget, rng: Rng) -> list[Appraisal]:
    """Every legal move: the one to play, then the others from best to worst."""
    game, legal, began = view.game, view.legal, perf_counter()
    seat, dealer, policy = seat_to_move(view), dealer_of(view), game.policy(PLAYOUT_POLICY)
    favourite = legal.index(game.moves[pick(policy, dealer.deal(rng), seat, Stack(), rng)])
    search = search_of(view, dealer, legal, policy, rng)
    search.rivals = game.policy(game.rival_model(view) or PLAYOUT_POLICY)
    race = search.race
    # One deal at a time: between them Python lets other threads run, and notices Ctrl-C.
    used = 0.0
    while race.racing.size > 1 or not race.deals:
        search.try_deal()
        before = used
        if budget.playouts:
            used = race.playouts / budget.playouts
        else:
            used = (perf_counter() - began) / budget.seconds
        if used >= 1 or used + (used - before) > 1 + 1e-9:
            break
        if race.deals % DEALS_BETWEEN_DROPS == 0:
            race.drop_laggards(FIRST_MARGIN + (LAST_MARGIN - FIRST_MARGIN) * used, favourite)
    return _ranked(race, legal, favourite)


def _ranked(race: Race, legal: list[str], favourite: int) -> list[Appraisal]:
    best = race.leader()
    appraisals = [
        Appraisal(move, *race.behind(best, index), race.tries[index])
        for index, move in enumerate(legal)
    ]
    usual = appraisals[favourite]
    chosen = usual if usual.loss <= BENEFIT_OF_DOUBT * usual.loss_error else appraisals[best]
    return sorted(appraisals, key=lambda appraisal: (appraisal is not chosen, appraisal.loss))


class Searcher:
    def __init__(self, name: str, budget: Budget, seed: int) -> None:
        self.name = name
        self._budget = budget
        self._rng = Rng(seed)

    def choose(self, view: View) -> str:
        seat_to_move(view)
        if len(view.legal) == 1:
            return view.legal[0]
        return appraise(view, self._budget, self._rng)[0].move

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"
