"""What the rounds so far suggest about the rival's hand: good cards are played, bad ones stay."""

from kibitz.core.cards import CARDS
from kibitz.core.view import View
from kibitz.games.knifefight.facts import facts_of
from kibitz.games.knifefight.notation import value_of

CLOGGING_A_ROUND = 0.8
MOST_ROUNDS = 5
HIGH_NUMBERS = range(7, 11)


def odds(view: View) -> dict[int, list[float]]:
    clogging = 1 + CLOGGING_A_ROUND * min(MOST_ROUNDS, len(facts_of(view)["sheet"]))
    weights = [clogging if value_of(card) in HIGH_NUMBERS else 1.0 for card in range(len(CARDS))]
    return {seat: weights for seat in range(2) if seat != view.seat}
