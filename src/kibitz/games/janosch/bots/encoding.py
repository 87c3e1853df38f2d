"""A Janosch view as numbers."""

from mypy_extensions import i64

from kibitz.core.cards import CARDS
from kibitz.core.encoding import Block, Blocks, Numbers
from kibitz.core.state import Facts, Rules
from kibitz.games.janosch.cards import jokers_in, size_of
from kibitz.games.janosch.pack import pack_of


def blocks(rules: Rules) -> list[Block]:
    pack = pack_of(rules)
    make = Blocks(rules["players"], CARDS, copies=jokers_in(pack.cards[0]))
    turns, rounds = rules["max_turns"], rules["max_rounds"]
    worst_score = rules["score_limit"] + pack.hand_size * pack.highest_points + rules["penalty"]
    most_turns = turns + rules["players"]  # A late call still gives the final turns.

    def rounds_finished(out: Numbers, at: i64, facts: Facts) -> None:
        out.put(at, len(facts["sheet"]) / rounds)

    return [
        make.cards("hand", "The cards held."),
        make.cards("offer", "The previous discard, or the turned-up card."),
        make.cards("takeable", "The cards of the offer that may be taken."),
        make.cards("laid", "The discard just made, while its seat has yet to pick up."),
        make.cards("buried", "The earlier discards since the last shuffle."),
        make.cards_by_seat("shown", "By seat, the cards taken in the open and still held."),
        make.number_by_seat("hand_sizes", "By seat, the cards held. 0 once out.", pack.hand_size),
        make.number("stock_size", "The cards in the stock, in tens.", size_of(pack.cards), 10),
        make.seat("caller", "A 1 for the seat that has called, if any."),
        make.seat("starter", "A 1 for the seat that began this round."),
        make.number("turns", "The turns of this round, over `max_turns`.", most_turns, turns),
        Block("round", 1, "The finished rounds, over `max_rounds`.", rounds_finished),
        make.number_by_seat("scores", "By seat, the penalty points in hundreds.", worst_score, 100),
    ]
