"""Plays one game move by move, and holds users' bots to the rules and to the clock."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from math import inf
from time import perf_counter
from typing import TypeVar

from kibitz.arena.entrant import Entrant
from kibitz.arena.faults import Seating
from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.text import _
from kibitz.bots import user
from kibitz.bots.ladder import Bot
from kibitz.core.chance import Rng, Shuffles, derive
from kibitz.core.policy import pick
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.workers import crash_log
from kibitz.workers.cluster import copies

SECONDS_TO_START = 60.0
SECONDS_FOR_FIRST_ANSWER = 5.0
"""At least. A program does not say when it has started."""

Answer = TypeVar("Answer")


@contextmanager
def isolating_bots() -> Iterator[None]:
    """Keep bots' prints out of the results, and give the caller's `random` back as it was."""
    before = random.getstate()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(before)


class Referee:
    """Plays on a bare state, which rules of thumb read, and on a match, which gives views."""

    def __init__(self, seating: Seating, state: State, move_time: float | None) -> None:
        self.seating = seating
        self.state = state
        self.move_time = move_time or inf
        self.match = seating.start()
        self.moves = [0] * state.players
        self.seconds = [0.0] * state.players

    def play(self, entrants: Sequence[Entrant], rngs: Sequence[Rng]) -> None:
        """`rngs` are the rules of thumb's. They draw from them just as compiled play does."""
        match, state, game, log = self.match, self.state, self.seating.game, crash_log.current
        if log:
            log.begin(self.seating.explain)
        if any(entrant.is_users for entrant in entrants):
            # Bots that use the module `random` are repeatable too.
            random.seed(derive(0, *self.seating.bot_seeds))
        policies = {s: game.policy(e.name) for s, e in enumerate(entrants) if e.is_rule_of_thumb}
        bots = {s: self._seated(s, e) for s, e in enumerate(entrants) if s not in policies}
        state.start(Shuffles(self.seating.seed, [], keep=False))
        buffer = Stack()
        while not match.over:
            seat = match.to_move[0]
            view = match.view(seat) if seat in bots else None
            began = perf_counter()
            if view is None:
                move = game.moves[pick(policies[seat], state, seat, buffer, rngs[seat])]
            elif entrants[seat].is_users:
                limit = self.move_time
                if entrants[seat].is_program and getattr(bots[seat], "is_starting", False):
                    limit = max(limit, SECONDS_FOR_FIRST_ANSWER)
                move = self._watched(seat, limit, partial(bots[seat].choose, view))
            else:
                move = bots[seat].choose(view)
            self.seconds[seat] += perf_counter() - began
            self.moves[seat] += 1
            number = self._make(seat, move)
            state.play(seat, number)
            if log:
                log.add(seat, number)

    def _seated(self, seat: int, entrant: Entrant) -> Bot:
        seed = self.seating.bot_seeds[seat]
        if not entrant.is_users:
            return entrant.maker()(seed)
        limit = max(SECONDS_TO_START, self.move_time)
        make = self._watched(seat, limit, entrant.maker, passing=KibitzError)
        bot = self._watched(seat, limit, partial(make, seed))
        if not callable(getattr(bot, "choose", None)):
            raise KibitzError(_("{name} is no bot: it has no method choose.", name=entrant.name))
        return bot

    def _watched(
        self,
        seat: int,
        limit: float,
        call: Callable[[], Answer],
        passing: type[BaseException] = KeyboardInterrupt,
    ) -> Answer:
        name, log = self.seating.bots[seat], crash_log.current
        if log:
            log.enter(seat, limit)
        began = perf_counter()
        try:
            answer = call()
        except BaseException as error:
            # No Ctrl-C reaches a worker, so there even KeyboardInterrupt is the bot's doing.
            interrupted = isinstance(error, KeyboardInterrupt)
            if not log if interrupted else isinstance(error, passing):
                raise
            reason = user.raises(name, error)
            raise self.seating.fault(self.match, seat, reason, _places(error)) from error
        finally:
            if log:
                log.leave()
        if perf_counter() - began > limit:
            raise self.seating.fault(self.match, seat, user.too_slow(name, limit))
        return answer

    def _make(self, seat: int, move: str) -> int:
        try:
            self.match.play(seat, move)
        except IllegalMove as error:
            reason = user.plays_illegally(self.seating.bots[seat], move)
            raise self.seating.fault(self.match, seat, reason, error.reason) from None
        game = self.seating.game
        number = game.move_numbers[move] if move in game.move_numbers else game.read_move(move)
        assert number is not None
        return number


def _places(error: BaseException) -> str:
    """Where in the bot's code the error arose."""
    from traceback import extract_tb

    if isinstance(error, user.ProgramError):
        return ""
    frames = [at for at in extract_tb(error.__traceback__)[1:] if at.filename != user.__file__][-8:]
    return "\n".join(f"{copies.original(at.filename)}:{at.lineno}: {at.line}" for at in frames)
