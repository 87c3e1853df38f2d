"""Random matches under random options, for a test and for benchmarks/matches.py.

A batch is a few matches under one set of rules, and follows from its number alone. Run as a
program, this file prints the digests of some batches, for the other engine to compare.
"""

import faulthandler
import json
import os
import random
import subprocess
import sys
from functools import cache
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from helpers import GAMES

from kibitz import _native
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.checks.trial import MOST_MOVES, hold, random_game, views
from kibitz.core.bits import NONE, lowest
from kibitz.core.chance import Rng
from kibitz.core.log import _ENTERED, Log
from kibitz.core.match import moves_of, shuffles_of, state_of
from kibitz.core.options import Number, Numbers
from kibitz.core.policy import pick
from kibitz.core.record import from_record, to_record
from kibitz.core.registry import game_class
from kibitz.core.stack import Stack
from kibitz.core.view import View

MATCHES_A_BATCH = 10
WIDE_EVERY = 10
REPLAYED_EVERY = 29
SECONDS_A_BATCH = 300
# At their highest, these would let one match of random moves take minutes.
HIGHEST = {"points_limit": 100, "move_limit": 2000, "score_limit": 300, "max_turns": 300}


class Batch(NamedTuple):
    rules: str
    moves: int
    counts: int
    """How often all cards were counted."""
    digest: str
    fault: str


def game_of(number, rng):
    """Most rules make short matches. The others draw from the options' whole ranges."""
    turn, which = divmod(number, len(GAMES))
    kind = game_class(GAMES[which])
    if turn % WIDE_EVERY:
        return random_game(kind, rng, **kind.short_values)
    wide = {}
    for option in kind.options:
        if isinstance(option, Number):
            high = HIGHEST.get(option.name, option.high)
            between = [option.low + int((high - option.low) ** rng.random()) for _ in range(5)]
            wide[option.name] = [option.low, option.default, high, *between]
        elif isinstance(option, Numbers):
            highs = range(option.low, option.high + 1)
            wide[option.name] = [
                [rng.randint(option.low, high) for _ in range(rng.randint(1, high))]
                for high in highs
            ]
    return random_game(kind, rng, **wide)


def play_batch(number, most_moves=MOST_MOVES):
    rng = random.Random(number)
    game = game_of(number, rng)
    # Rules of thumb reach positions that chance alone seldom does, such as a call.
    kinds = ["random" if rng.random() < 0.5 else rng.choice(RULES_OF_THUMB) for _ in range(32)]
    policies = [game.policy(kind) for kind in kinds[: game.players]]
    rules, digest, moves, counts = f"{game.name} {game.rules}", sha256(), 0, 0
    for seed in range(number * MATCHES_A_BATCH, (number + 1) * MATCHES_A_BATCH):
        try:
            match = game.start(seed)
            counts += play_out(match, policies, Rng(seed), most_moves)
            hold(match.over and match.winners, "The match stops without a winner.")
            made = moves_of(match)
            digest.update(repr([made, match.scores, match.winners]).encode())
            moves += len(made)
            if seed % REPLAYED_EVERY == 0:
                seen = views(match)
                hold(views(from_record(to_record(match))) == seen, "The record replays otherwise.")
                digest.update(json.dumps(seen).encode())
        except Exception as error:
            return Batch(
                rules, moves, counts, "", f"Batch {number}, seed {seed}: {error!r} {rules}"
            )
    return Batch(rules, moves, counts, digest.hexdigest(), "")


def play_out(match, policies, rng, most_moves):
    """Counts the cards whenever a deal is played out, since the next would bring lost ones back."""
    game, state, shuffles, buffer = match.game, state_of(match), shuffles_of(match), Stack()
    pack = sorted(chain.from_iterable(shuffles.made))
    state.pauses, names, play, deals = game.rounds_are_deals, game.moves, match.play, 0
    limit, nearest, left = game.rules.get("points_limit", 0), 0, most_moves
    while (left := left - 1) >= 0:
        if not state.movers:
            deals += 1
            hold(cards_in_play(game, state) == pack, "A card is lost or doubled.")
            if state.over:
                return deals
            # A large table may need a hundred long rounds to reach its limit. Each step towards
            # it renews the allowance, and there are only so many steps.
            if nearest < max(match.scores) < limit:
                nearest, left = max(match.scores), most_moves
            state.deal()
        seat = state.movers
        seat = rng.member(seat) if seat & (seat - 1) else lowest(seat)
        play(seat, names[pick(policies[seat], state, seat, buffer, rng)])
    return hold(False, f"The match has no end within {most_moves} moves.")


def cards_in_play(game, state):
    """As the contract's `all_cards`, but far quicker, since it builds no seat's memory."""
    log, facts = Log(game.players), state.facts(NONE)
    state.brief(log)
    cards = [card for kind, _place, card, _to, _seen in log.clues if kind == _ENTERED]
    cards += chain.from_iterable(log.shuffled_cards)
    cards += map(card_numbers(type(game)).get, game.open_cards(View(game, facts, [], [])))
    # Janosch no longer speaks for a seat that this round has put out.
    for seat, rounds in enumerate(facts.get("out_after", ())):
        cards += state.hand(seat) if rounds == state.round else []
    return sorted(cards)


@cache
def card_numbers(kind):
    return {card: number for number, card in enumerate(kind.cards)}


def watched(numbers):
    """Plays batches, and ends the process if one hangs, even inside compiled code."""
    for number in numbers:
        faulthandler.dump_traceback_later(SECONDS_A_BATCH, exit=True)
        yield play_batch(number)
    faulthandler.cancel_dump_traceback_later()


def differences(digests, first):
    """Plays the batches from `first` on uncompiled, and names those with another digest."""
    done = subprocess.run(
        [sys.executable, __file__, str(first), str(first + len(digests))],
        env={**os.environ, "KIBITZ_PURE": "1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        return [f"The uncompiled engine failed: {done.stderr}"]
    pairs = enumerate(zip(digests, done.stdout.splitlines(), strict=True), first)
    return [f"Batch {number} differs uncompiled: {b}" for number, (a, b) in pairs if a != b]


if __name__ == "__main__":
    assert not _native.COMPILED
    for batch in watched(range(int(sys.argv[1]), int(sys.argv[2]))):
        print(batch.digest or batch.fault)
