"""How often a bot blunders, and how: scripts/bench blunders [--game NAME] [--moves N] [--list]

The bot plays all seats, and the coach grades its choices. Under these rules the coach plays out
with a network, so a change to a rule of thumb does not change the judge.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from _arena import SEED

import kibitz
from kibitz.arena.stats import Sums, rate_interval
from kibitz.coach import judge
from kibitz.coach.grades import BLUNDER, grade_of
from kibitz.coach.review import Choice, choices_in
from kibitz.coach.trials import Gap, Trials
from kibitz.games.wizard.facts import facts_of

GAMES = ("wizard", "mau-mau", "janosch", "knife-fight")
STRIDE = 5
"""Only one choice in so many is graded, as neighbours tend to share a blunder."""
SCREENING_DEALS = (32, 64, 96, 144)
ERRORS_OF_DOUBT = 2.0


def choices(game: kibitz.Game, name: str, first_seed: int) -> Iterator[Choice]:
    for seed in count(first_seed):
        match, bot = game.start(seed), kibitz.bot(name, seed)
        while not match.over:
            seat = match.to_move[0]
            match.play(seat, bot.choose(match.view(seat)))
        yield from choices_in(match, range(game.players))[seed % STRIDE :: STRIDE]


def is_suspect(choice: Choice) -> bool:
    """Whether a few deals leave room for a blunder. Most moves need no more of the coach's time."""
    trials, move = Trials(choice.view, SEED), choice.move
    likely = [other for other, odds in trials.priors.items() if odds > judge.LEAST_PRIOR]
    others = [other for other in likely[: judge.MOST_CANDIDATES] if other != move]

    def may_be_far_better(other: str, deals: int) -> bool:
        gap = trials.loss(other, move, deals)
        at_worst = Gap(gap.size + ERRORS_OF_DOUBT * gap.error, 0.0, gap.deals)
        return grade_of(choice.view.game, at_worst) == BLUNDER

    for deals in SCREENING_DEALS:
        others = [other for other in others if may_be_far_better(other, deals)]
    return bool(others)


def kind(view: kibitz.View, move: str, best: str) -> str:
    """A blunder's group, by what was played and what the coach would play."""
    if view.game.name == "wizard":
        if move.startswith("bid:"):
            return "bids too " + ("high" if int(move[4:]) > int(best[4:]) else "low")
        if move.startswith("trump:"):
            return "names trump"
        facts = facts_of(view)
        after = view.game.players - 1 - len(facts["trick"])
        place = "leads" if not facts["trick"] else "follows" if after else "plays last"
        wanting = facts["tricks"][view.seat or 0] < (facts["bids"][view.seat or 0] or 0)
        return f"{place}, {'needing tricks' if wanting else 'needing none'}"
    return f"{sort_of(view, move)} instead of {sort_of(view, best)}"


def sort_of(view: kibitz.View, move: str) -> str:
    word = move.partition(":")[0]
    if word not in view.game.cards:
        return word if word.islower() else "discard"
    rank, rules = word.rstrip("CDHS"), view.game.rules
    if view.game.name == "mau-mau":
        roles = {rules[f"{role}_rank"]: f"{role} card" for role in ("draw", "skip", "wild")}
        return roles.get(rank, "plain card")
    return "discard" if view.game.name == "janosch" else rank


def grade(game: kibitz.Game, asked: argparse.Namespace) -> None:
    groups: Counter[str] = Counter()
    for choice in islice(choices(game, asked.bot, asked.seed), asked.moves):
        if not (asked.unscreened or is_suspect(choice)):
            continue
        view, verdict = choice.view, judge.assess(choice.view, choice.move)
        if verdict.grade == BLUNDER:
            group = kind(view, verdict.move, verdict.best)
            groups[group] += 1
            if asked.list:
                hand = " ".join(view.hand)
                print(f"  {group}: {verdict.move} of {hand}, not {verdict.best}", flush=True)
    found = groups.total()
    low, high = rate_interval(Sums.of([1] * found + [0] * (asked.moves - found), [1] * asked.moves))
    print(
        f"{game.name}: {found} blunders in {asked.moves} moves of {asked.bot}, "
        f"{found / asked.moves:.2%} ({low:.2%} to {high:.2%})"
    )
    for group, times in groups.most_common():
        print(f"{times:6}  {group}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--bot", default="smart")
    parser.add_argument("--moves", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=SEED, help="tune on another than the default")
    parser.add_argument("--list", action="store_true", help="print each blunder")
    parser.add_argument("--unscreened", action="store_true", help="grade every move in full")
    asked = parser.parse_args()
    for name in [asked.game] if asked.game else GAMES:
        grade(kibitz.game(name), asked)


if __name__ == "__main__":
    main()
