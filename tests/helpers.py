"""Short ways to set up and play positions in the players' notation."""

import random

import pytest

import kibitz
from kibitz.bots.network import questions_for, rows_of
from kibitz.core.options import Choice, Flag, Number
from kibitz.core.registry import game_class

GAMES = ["mau-mau", "wizard", "janosch", "knife-fight"]
LADDER = ["random", "poor", "average", "smart", "baseline"]


def stacked(name, *shuffles, **rules):
    """A match whose shuffles begin with these cards, such as "7H 8S  9C 10D  KH"."""
    return kibitz.game(name, **rules).start(0, [cards.split() for cards in shuffles])


def sure_trick():
    """Two rounds of Wizard. Seat 0 leads a wizard in the first, so its bid is beyond doubt."""
    return stacked("wizard", "Z N N  G7", players=3, rounds=[1, 1])


def play(match, moves):
    """Make moves, each for the first seat to move. Commas part moves that hold spaces."""
    for move in moves.split("," if "," in moves else None):
        match.play(match.to_move[0], move.strip())
    return match


def refusal(match, seat, move):
    with pytest.raises(kibitz.IllegalMove) as caught:
        match.play(seat, move)
    return str(caught.value)


def hands(match):
    return [match.view(seat).hand for seat in range(match.game.players)]


def views(match):
    return [match.view(seat).to_dict() for seat in [*range(match.game.players), None]]


def features_of(match, seat):
    """What a network would be told, read from the real state."""
    questions, state = questions_for(match.game), match._state
    questions.ask(state, seat, state.legal(seat))
    for sheet in (questions.views, questions.options):
        assert sheet.at == sheet.rows * sheet.width, "a row is not as wide as declared"
    return rows_of(questions.views).tolist(), rows_of(questions.options).tolist()


def random_move(match, rng):
    seat = rng.choice(match.to_move)
    move = rng.choice(match.legal(seat))
    match.play(seat, move)
    return seat, move


def finish(match, seed=0):
    rng = random.Random(seed)
    while not match.over:
        random_move(match, rng)
    return match


def random_game(name, rng, **choices):
    """A game under random options. `choices` lists values to pick from, where a range is wide."""
    game = game_class(name)
    while True:
        rules = {"preset": rng.choice(list(game.presets))}
        for option in game.options:
            if option.name in choices:
                rules[option.name] = rng.choice(choices[option.name])
            elif rng.random() < 0.5:
                continue
            elif isinstance(option, Flag):
                rules[option.name] = rng.random() < 0.5
            elif isinstance(option, Choice):
                rules[option.name] = rng.choice(list(option.values))
            elif isinstance(option, Number):
                rules[option.name] = rng.randint(option.low, min(option.high, option.low + 9))
        try:
            return game(rules)
        except kibitz.RulesError:
            continue
