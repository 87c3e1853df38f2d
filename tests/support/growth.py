"""Jobs that come in any size, and what they cost, for a test and for benchmarks/scale.py."""

import gc
import io
import json
import sys
import tracemalloc
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import NamedTuple

import kibitz
from kibitz.base.text import Voice
from kibitz.core.match import moves_of, rewound, rounds_finished, stop_after_round
from kibitz.matches.replay import Replay
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.replay import replay_in_lines

# Knife Fight cannot last 100 rounds: its decks run out.
LONG_GAMES = ["mau-mau", "wizard", "janosch"]

# A square law would give 10. The rest is room for a busy machine, and for caches that fill.
MOST_GROWTH = 1.5


class Job(NamedTuple):
    run: Callable[[], object]
    work: int
    """In moves, bytes or games."""


def played(name, rounds):
    rules = {
        "mau-mau": {"points_limit": 10_000},
        "wizard": {"rounds": [3] * rounds},
        "janosch": {"score_limit": 10_000},
    }
    match, bot = kibitz.game(name, **rules[name]).start(1), kibitz.bot("smart", 1)
    stop_after_round(match, rounds)
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, bot.choose(match.view(seat)))
    assert rounds_finished(match) == rounds
    return match


def match_jobs(name, rounds, folder):
    match, path = played(name, rounds), folder / f"{name}-{rounds}.json"
    match.save(path)

    def views():
        again = rewound(match, 0)
        for seat, move in moves_of(match):
            yield again.view(seat)
            again.play(seat, move)

    def send():
        return sum(len(json.dumps(view.to_dict())) for view in views())

    def replay():
        with redirect_stdout(_Unread()):
            replay_in_lines(Console(Voice()), Replay(match))

    def rewind():
        stepper = Replay(match)
        for position in reversed(range(len(stepper.moves) + 1)):
            stepper.go_to(position)

    jobs = {
        "play": partial(played, name, rounds),
        "view": lambda: deque(views(), 0),
        "save": partial(match.save, path),
        "load": partial(kibitz.load, path),
        "replay": replay,
        "rewind": rewind,
    }
    by_move = {step: Job(run, len(moves_of(match))) for step, run in jobs.items()}
    # Every view holds the whole score sheet, so here the work is the bytes.
    return by_move | {"send": Job(send, send())}


def arena_job(games):
    game = kibitz.game("knife-fight", suits=1)
    return Job(partial(kibitz.compare, game, ["random", "random"], games, seed=1), games)


class _Unread(io.StringIO):
    def write(self, text):
        return len(text)


def calls(run):
    """Calls of Python's functions and of built-in ones: a clock that never varies."""
    count = 0

    def note(_frame, event, _argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        run()
    finally:
        sys.setprofile(None)
    return count


def peak_bytes(run):
    gc.freeze()  # Or the collection would search the whole heap.
    gc.collect()  # It empties the free lists, whose reuse is not traced.
    gc.unfreeze()
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def growth(meter, usual, larger):
    """How the cost of a unit of work grows: 1 is in step with the work."""
    usual.run()  # The first run pays for imports and caches.
    return meter(larger.run) / larger.work / (meter(usual.run) / usual.work)
