"""Short ways to ask what the coach says."""

import random
import re

from helpers import random_game, random_move

from kibitz.base.text import LANGUAGES, Voice
from kibitz.coach.trials import LEAD, Trials
from kibitz.coach.words import by_result
from kibitz.core.claims import Forecast
from kibitz.core.coaching import WINS

VOICE = Voice("en", ["Ann", "Ben", "Cy", "Di"])


def mover(match):
    return match.view(match.to_move[0])


def forecast(move, outcomes=None, lead=0.0):
    return Forecast(move, 0.5, lead, outcomes or {}, 400)


def reasons(match, better, worse):
    """A move may be given bare, where no playout matters."""
    both = [forecast(one) if isinstance(one, str) else one for one in (better, worse)]
    assert {one.move for one in both} <= set(mover(match).legal)
    return [VOICE(fact) for fact in match.game.coaching().reasons(mover(match), *both)]


def notes(match, *moves):
    both = [forecast(one) if isinstance(one, str) else one for one in moves]
    return [VOICE(match.game.coaching().note(mover(match), one)) for one in both]


def names(match, *moves):
    return [VOICE(match.game.coaching().name(mover(match), move)) for move in moves]


def recalled(match, seat):
    sections = match.game.coaching().recall(match.view(seat))
    return {VOICE(title): [VOICE(line) for line in lines] for title, lines in sections}


def played_out(match, move):
    outcomes = Trials(mover(match), 0).forecast(move, 64).outcomes
    return {name: value for name, value in outcomes.items() if name not in (WINS, LEAD)}


def check_random_positions(name, seed, **choices):
    """Under random options, all that the coach says can be said in every language."""
    rng = random.Random(seed)
    game = random_game(name, rng, **choices)
    match, coaching, texts = game.start(seed), game.coaching(), []
    for _move in range(40):
        for seat in (rng.randrange(game.players), None):
            for title, lines in coaching.recall(match.view(seat)):
                assert lines
                texts += [title, *lines]
        if match.over:
            break
        view = mover(match)
        if len(view.legal) > 1 and rng.random() < 0.4:
            moves, trials = rng.sample(view.legal, 2), Trials(view, seed)
            better, worse = (trials.forecast(move, 32) for move in moves)
            facts = coaching.reasons(view, better, worse) or [by_result(view, better, worse)]
            assert len(facts) <= 4
            texts += [*facts, coaching.note(view, better), coaching.name(view, better.move)]
        random_move(match, rng)
    for language in LANGUAGES:
        for said in map(Voice(language), texts):
            assert said.strip()
            assert not re.search(r"[{]|None|nan%|\w:\w", said), said
