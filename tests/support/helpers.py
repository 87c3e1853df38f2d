"""Short ways to set up and play positions in the players' notation."""

import random

import kibitz
from kibitz.checks import trial
from kibitz.checks.hiding import features_of as features_of
from kibitz.checks.trial import random_move as random_move
from kibitz.checks.trial import refusal as refusal
from kibitz.checks.trial import views as views
from kibitz.core.registry import game_class, make_game
from kibitz.core.rules_file import read_named_rules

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


def hands(match):
    return [match.view(seat).hand for seat in range(match.game.players)]


def finish(match, seed=0):
    rng = random.Random(seed)
    while not match.over:
        random_move(match, rng)
    return match


def random_game(name, rng, **choices):
    return trial.random_game(game_class(name), rng, **choices)


def game_in_file(path):
    named = read_named_rules(path)
    return make_game(named.game, named.rules)
