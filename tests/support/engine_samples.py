"""Seeded work that is done both natively and in a browser. Each result fits JSON."""

import json
from functools import cache
from hashlib import sha256

import kibitz
from kibitz.bots.net import first_thought, shipped_network
from kibitz.bots.network import questions_for, rows_of
from kibitz.coach.hint import hint
from kibitz.core.chance import Rng
from kibitz.core.view import dealer_of


def positions(name, rules, bots, seed):
    """Each view of a match with the move made from it. The last bot takes all further seats."""
    match, players = kibitz.game(name, **rules).start(seed), [kibitz.bot(b, seed) for b in bots]
    while not match.over:
        seat = match.to_move[0]
        view = match.view(seat)
        move = players[min(seat, len(players) - 1)].choose(view)
        yield view, move
        match.play(seat, move)


def played(name, rules, bots, seed):
    """The moves, and a digest of all that the seats saw."""
    moves, seen = [], sha256()
    for view, move in positions(name, rules, bots, seed):
        moves.append(move)
        seen.update(json.dumps(view.to_dict()).encode())
    return [moves, seen.hexdigest()]


@cache
def choices(name, count, step, seed=1):
    """Every so many'th view with a choice, from matches of `smart`."""
    views = []
    while len(views) < count * step:
        found = positions(name, {}, ["smart"], seed + len(views))
        views += [view for view, _move in found if len(view.legal) > 1]
    return views[: count * step : step]


def thoughts(name, count):
    """For each position a digest of the network's inputs, and its scores."""
    found = []
    for view in choices(name, count, 1):
        questions, state = questions_for(view.game), dealer_of(view).deal(Rng(1))
        first_thought(shipped_network(view.game), questions, state, view.seat)
        inputs = rows_of(questions.views).tobytes() + rows_of(questions.options).tobytes()
        found.append([sha256(inputs).hexdigest(), list(questions.scores)])
    return found


def advised(name, number):
    """A hint's move. Only the first call for a game takes time to find the positions."""
    return hint(choices(name, 30, 5)[number % 30]).ranking[0].move
