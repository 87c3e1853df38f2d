"""Checks every claim in the coach's words: certain ones against samples, estimates against
fresh playouts."""

import random
import re
from collections import Counter
from statistics import pvariance

from helpers import random_game, random_move

import kibitz
from kibitz.base.text import LANGUAGES, Voice
from kibitz.coach.trials import Trials
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.claims import Certain, Chance, Claim, Fact, Mean, Reason, blanks_in
from kibitz.core.coaching import WINS
from kibitz.core.standing import win_chance
from kibitz.core.view import dealer_of

SAMPLES, RANDOM_PLAYOUTS, DEALS = 3, 12, 32
STANDARD_ERRORS = 5
LONGEST_PLAYOUT = 3000


class Position:
    """`reckon` has a function for each kind of Fact: (a sampled match, the seat, *about) -> value.

    It reads the sample's open hands and plays its moves, and shares no code with the coach.
    """

    def __init__(self, view, reckon, seed):
        self.view, self.reckon, self.seed = view, reckon, seed
        self.fresh = Trials(view, seed + 1)
        self.checked = Counter()

    def check(self, text):
        blanks = list(blanks_in(text))
        claims = [blank for blank in blanks if isinstance(blank, Claim)]
        proved = [claim.value for claim in claims if isinstance(claim, Fact | Certain)]
        for blank in blanks:
            if isinstance(blank, int | float) or re.fullmatch(r"[-+\d.%]+", str(blank)):
                assert isinstance(blank, Claim) or blank in proved, f"{blank} is no claim: {text}"
        if isinstance(text, Reason):
            assert claims, f"it claims nothing: {text}"
            assert text.theme in (None, *self.view.game.coaching().themes)
        for claim in claims:
            assert self.holds(claim), f"{claim!r} in {text!r}, seat {self.view.to_dict()}"
            self.checked[claim.kind if isinstance(claim, Fact) else type(claim).__name__] += 1
        for language in LANGUAGES:
            said = Voice(language)(text)
            assert said.strip()
            assert not re.search(r"[{]|None|nan%|\w:\w", said), said

    def holds(self, claim):
        if isinstance(claim, Fact):
            reckon, view = self.reckon[claim.kind], self.view
            samples = (view.sample(self.seed + number) for number in range(SAMPLES))
            return all(reckon(match, view.seat, *claim.about) == claim.value for match in samples)
        if isinstance(claim, Certain):
            return all(
                outcomes.get(claim.outcome, 0) == claim.value
                for outcomes in self.random_playouts(claim.move)
            )
        assert isinstance(claim, Mean)
        found = self.fresh.values(claim.move, claim.outcome, DEALS)
        mean = sum(found) / DEALS
        pooled = (mean * DEALS + claim.value * claim.deals + 1) / (DEALS + claim.deals + 2)
        if isinstance(claim, Chance):
            assert all(0 <= value <= 1 for value in found)
            variance = pooled * (1 - pooled)
        else:  # A small sample can miss a rare, large value.
            variance = pvariance(found) + (max(1, *map(abs, found)) ** 2 + 1) / DEALS
        error = (variance * (1 / DEALS + 1 / claim.deals)) ** 0.5
        return abs(mean - claim.value) <= STANDARD_ERRORS * error

    def random_playouts(self, move):
        game, seat, dealer = self.view.game, self.view.seat, dealer_of(self.view)
        rng = Rng(self.seed)
        for _playout in range(RANDOM_PLAYOUTS):
            state = dealer.deal(rng)
            state.chance, state.pauses = rng, game.rounds_are_deals
            state.reopen_choices(seat)
            state.play(seat, game.move_numbers[move])
            for _move in range(LONGEST_PLAYOUT):
                if not state.movers:
                    outcomes = game.coaching().outcomes(dealer.root, state, seat)
                    yield outcomes | {WINS: win_chance(state, seat)}
                    break
                legal = state.legal(lowest(state.movers)).to_list()
                state.play(lowest(state.movers), legal[rng.below(len(legal))])


def random_positions(name, seed, **choices):
    """Choices from matches under ever new random rules, with a random move now and then."""
    rng = random.Random(seed)
    while True:
        game = random_game(name, rng, **choices)
        match, bot = game.start(rng.randrange(10**9)), kibitz.bot("average", seed)
        for _move in range(60):
            if match.over:
                break
            view = match.view(match.to_move[0])
            if len(view.legal) > 1 and rng.random() < 0.3:
                yield view
            if rng.random() < 0.3:
                random_move(match, rng)
            else:
                match.play(view.seat, bot.choose(view))


def check_claims(views, reckon, seed):
    """Of two moves in each view: their notes, and the reasons. It counts the claims by kind."""
    rng, checked = random.Random(seed), Counter()
    for view in views:
        number, coaching = rng.randrange(10**9), view.game.coaching()
        trials, position = Trials(view, number), Position(view, reckon, number)
        favourite, *others = trials.priors
        pair = [trials.forecast(move, DEALS) for move in (favourite, rng.choice(others))]
        texts = [coaching.note(view, forecast) for forecast in pair]
        if trials.loss(pair[0].move, pair[1].move, DEALS).size < 0:
            pair.reverse()
        reasons = coaching.reasons(view, *pair)
        assert all(isinstance(reason, Reason) for reason in reasons)
        for text in filter(None, [*texts, *reasons]):
            position.check(text)
        checked += position.checked
    return checked
