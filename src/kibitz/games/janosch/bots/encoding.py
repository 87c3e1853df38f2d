"""What a Janosch seat knows, as the environments' numbers."""

from typing import Final, final

from mypy_extensions import i64

from kibitz.core.bits import NONE
from kibitz.core.encoding import Block, Numbers, Observer
from kibitz.core.state import Rules, State
from kibitz.games.janosch.cards import Cards, jokers_in, size_of
from kibitz.games.janosch.pack import pack_of
from kibitz.games.janosch.position import JanoschPosition

DIFFERENT_CARDS: Final = 53


def _blocks(rules: Rules) -> list[Block]:
    pack, seats, turns = pack_of(rules), rules["players"], rules["max_turns"]
    cards, copies = DIFFERENT_CARDS, int(jokers_in(pack.cards[0]))
    worst_score = rules["score_limit"] + pack.hand_size * pack.highest_points + rules["penalty"]
    most_turns = turns + seats  # A late call still gives the final turns.
    return [
        Block("hand", cards, "The cards held.", copies),
        Block("offer", cards, "The previous discard, or the turned-up card.", copies),
        Block("takeable", cards, "The cards of the offer that may be taken.", copies),
        Block("laid", cards, "The discard just made, while its seat has yet to pick up.", copies),
        Block("buried", cards, "The earlier discards since the last shuffle.", copies),
        Block(
            "shown", seats * cards, "By seat, the cards taken in the open and still held.", copies
        ),
        Block("hand_sizes", seats, "By seat, the cards held. 0 once out.", int(pack.hand_size)),
        Block("stock_size", 1, "The cards in the stock, in tens.", int(size_of(pack.cards)) / 10),
        Block("caller", seats, "A 1 for the seat that has called, if any."),
        Block("starter", seats, "A 1 for the seat that began this round."),
        Block("turns", 1, "The turns of this round, over `max_turns`.", most_turns / turns),
        Block("round", 1, "The finished rounds, over `max_rounds`."),
        Block("scores", seats, "By seat, the penalty points in hundreds.", worst_score / 100),
    ]


def _write_cards(cards: Cards, out: Numbers) -> None:
    out.add_cards(cards[1])
    out.cards(cards[0], DIFFERENT_CARDS)


@final
class JanoschObserver(Observer):
    def __init__(self, rules: Rules) -> None:
        super().__init__(_blocks(rules))
        self.max_turns: i64 = rules["max_turns"]
        self.max_rounds: i64 = rules["max_rounds"]

    def write(self, state: State, seat: i64, out: Numbers) -> None:
        assert isinstance(state, JanoschPosition)
        _write_cards(state.hands[seat], out)
        _write_cards(state.pack.cards_of[state.offer], out)
        out.cards(state.takeable(state.offer), DIFFERENT_CARDS)
        if state.laid == NONE:
            out.skip(DIFFERENT_CARDS)
        else:
            _write_cards(state.pack.cards_of[state.laid], out)
        _write_cards(state.buried, out)
        for step in range(state.players):
            _write_cards(state.shown[out.seat_at(step)], out)
        for step in range(state.players):
            out.number(size_of(state.hands[out.seat_at(step)]), 1)
        out.number(state.stock.size, 10)
        out.seat(state.caller)
        out.seat(state.starter)
        out.number(state.turns, self.max_turns)
        out.number(state.round, self.max_rounds)
        out.by_seat(state.scores, 100)
