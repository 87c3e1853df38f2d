"""Explanations with their positions, to be labelled: scripts/bench explanations GAME [--seed N]

They come from matches of `level3`. Every other one is a hint's, and the rest are about a fault of
that bot. Half have the default rules, and half any preset or house rules, at up to five seats.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice

from _arena import SEED

import kibitz
from kibitz.base.text import Voice
from kibitz.coach.grades import FAULTS
from kibitz.coach.hint import hint_from
from kibitz.coach.judge import Judgement
from kibitz.coach.review import Choice, choices_in
from kibitz.coach.telling import argued
from kibitz.core.view import facts_of
from kibitz.terminal.plain.coach import show_known, show_ranking
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.table import show_table, tell
from kibitz.train.rule_sets import practice_game

MOST_MOVES, MOST_SEATS, EVENTS_SHOWN = 500, 5, 6


def choices(name: str, usual_rules: bool, rng: random.Random) -> Iterator[Choice]:
    """Three from each match."""
    while True:
        game = kibitz.game(name) if usual_rules else practice_game([kibitz.game(name)], rng)
        if game.players > MOST_SEATS:
            continue
        match, bot = game.start(rng.getrandbits(40)), kibitz.bot("level3", rng.getrandbits(40))
        for _move in range(MOST_MOVES):
            if not match.over:
                match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
        found = choices_in(match, range(game.players))
        yield from rng.sample(found, min(3, len(found)))


def show_next(console: Console, found: Iterator[Choice], as_hint: bool) -> None:
    for _number, _round, view, move in found:
        judgement = Judgement(view)
        if not as_hint and judgement.grade(move).name not in FAULTS:
            continue
        advice = hint_from(judgement, None if as_hint else move)
        if advice.against and judgement.grade(advice.against).name in FAULTS:
            console.say(f"{view.game} {view.game.spelled_house_rules()}")
            tell(console, view.game, facts_of(view)["events"][-EVENTS_SHOWN:])
            show_table(console, view, {})
            show_known(console, view, even_if_nothing=False)
            show_ranking(console, view, advice)
            for paragraph in islice(argued(view, advice), 2):
                console.say(paragraph, "COACH: ")
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--language", default="en")
    asked = parser.parse_args()
    console, rng = Console(Voice(asked.language)), random.Random(asked.seed)
    sources = [choices(asked.game, usual_rules, rng) for usual_rules in (True, False)]
    for number in range(asked.count):
        print(f"\n######## {number + 1}")
        show_next(console, sources[number // 2 % 2], as_hint=number % 2 == 0)


if __name__ == "__main__":
    main()
