"""One random match under random options, and the means to examine it."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from kibitz.base.errors import IllegalMove, RulesError
from kibitz.core.game import Game
from kibitz.core.log import Log
from kibitz.core.match import Match, state_of
from kibitz.core.memory import cards_of
from kibitz.core.options import Choice, Flag, Number, Subset

MOST_MOVES = 200_000


class BrokenError(Exception):
    """A promise does not hold."""


def hold(condition: object, detail: object = "") -> None:
    if not condition:
        raise BrokenError(detail)


def random_game(kind: type[Game], rng: random.Random, **choices: Sequence[object]) -> Game:
    """A game under random options. `choices` lists values to pick from, where a range is wide."""
    while True:
        rules: dict[str, object] = {"preset": rng.choice(list(kind.presets))}
        for option in kind.options:
            if option.name in choices:
                rules[option.name] = rng.choice(choices[option.name])
            elif rng.random() < 0.5:
                continue
            elif isinstance(option, Flag):
                rules[option.name] = rng.random() < 0.5
            elif isinstance(option, Choice):
                rules[option.name] = rng.choice(list(option.values))
            elif isinstance(option, Subset):
                rules[option.name] = [name for name in option.values if rng.random() < 0.5]
            elif isinstance(option, Number):
                rules[option.name] = rng.randint(option.low, min(option.high, option.low + 9))
        try:
            return kind(rules)
        except RulesError:
            continue


def random_move(match: Match, rng: random.Random) -> tuple[int, str]:
    seat = rng.choice(match.to_move)
    move = rng.choice(match.legal(seat))
    match.play(seat, move)
    return seat, move


def views(match: Match) -> list[dict[str, Any]]:
    return [match.view(seat).to_dict() for seat in [*range(match.game.players), None]]


def played_on(match: Match, seed: float, moves: int = 60) -> list[dict[str, Any]]:
    rng = random.Random(seed)
    while moves and not match.over:
        random_move(match, rng)
        moves -= 1
    return views(match)


def refusal(match: Match, seat: int, move: str) -> str:
    try:
        match.play(seat, move)
    except IllegalMove as error:
        return str(error)
    raise BrokenError(move)


def all_cards(match: Match) -> Counter[int]:
    """The open cards, and those in hidden places as the state itself reports them."""
    game, log = match.game, Log(match.game.players)
    state_of(match).brief(log)
    memory = log.memory(game.players)
    unseen = [card for layers, _claims in memory.readings[0] for card in cards_of(layers)]
    shown = map(game.cards.index, game.open_cards(match.view(None)))
    return Counter([*unseen, *(card for _place, card in memory.known), *shown])


class Trial:
    def __init__(self, kind: type[Game], seed: int) -> None:
        self.seed = seed
        self.rng = random.Random(seed)
        self.game = random_game(kind, self.rng, **kind.short_values)
        self.moves_made = 0

    def positions(self, stops: int = 8) -> Iterator[Match]:
        """The match at its start, its end and some moments between."""
        rehearsal, moves = self.game.start(self.seed), []
        while not rehearsal.over:
            moves.append(random_move(rehearsal, self.rng))
            self.moves_made = len(moves)
            hold(len(moves) < MOST_MOVES)
        chosen = {0, *self.rng.sample(range(len(moves)), min(stops, len(moves)))}
        match = self.game.start(self.seed)
        for index, move in enumerate(moves):
            self.moves_made = index
            if index in chosen:
                yield match
            match.play(*move)
        self.moves_made = len(moves)
        yield match

    def onlookers(self, match: Match) -> list[int | None]:
        return [*dict.fromkeys([*match.to_move[:1], self.rng.randrange(self.game.players)]), None]
