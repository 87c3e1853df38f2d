"""What a Mau-Mau seat knows, as the environments' numbers."""

from typing import Final, final

from mypy_extensions import i64

from kibitz.core.bits import NONE
from kibitz.core.encoding import Block, Numbers, Observer
from kibitz.core.state import Rules, State
from kibitz.games.maumau.notation import PHASES, POINTS, packs_in_play, red_seven_in
from kibitz.games.maumau.position import MauMauPosition

DIFFERENT_CARDS: Final = 52


def _blocks(rules: Rules) -> list[Block]:
    seats, packs, limit = rules["players"], packs_in_play(rules), rules["move_limit"]
    cards = packs * rules["deck_size"]
    worst_score = rules["points_limit"] + 2 * max(POINTS) * cards
    most_owed = max(rules["penalty_cards"], rules["king_penalty"]) * (limit + 1)
    blocks = [
        Block("hand", DIFFERENT_CARDS, "The cards held.", packs),
        Block("top", DIFFERENT_CARDS, "The top card of the pile."),
        Block(
            "pile",
            DIFFERENT_CARDS,
            "The cards played since the last shuffle, the top one too.",
            packs,
        ),
        Block("wish", 4, "A 1 for the wished suit, if any: C, S, H, D."),
        Block("phase", len(PHASES), f"A 1 for the phase: {', '.join(PHASES)}."),
        Block("turn", seats, "A 1 for the seat to move."),
        Block("direction", 2, "A 1 for play going up the seats, or down."),
        Block("owed", 1, "The cards of a pending penalty, in tens.", most_owed / 10),
        Block("drawn", DIFFERENT_CARDS, "The card just drawn that may still be played, if any."),
        Block("called_mau", 1, "1 if the seat to move has called mau."),
        Block("ace_round_opener", seats, "A 1 for the seat whose ace round is open, if any."),
        Block("hand_sizes", seats, "By seat, the cards held, in tens.", cards / 10),
        Block("stock_size", 1, "The cards in the stock, in tens.", cards / 10),
        Block("lacks", 4 * seats, "By seat and suit, 1 where `suit_room` is 0."),
        Block("moves_made", 1, "The moves of this round, over `move_limit`.", (limit + 1) / limit),
        Block("scores", seats, "By seat, the penalty points in hundreds.", worst_score / 100),
    ]
    if rules["several_cards"]:
        blocks.append(Block("promised", 1, "1 if another card of the top rank must follow."))
    if red_seven_in(rules):
        blocks += [
            Block("waiting", seats, "By seat, 1 if the red seven can still bring it back."),
            Block("waiting_on_wild", seats, "By seat, 1 if it waits after a wild card."),
            Block("red_seven_played", 1, "1 if the red seven was played in this turn."),
        ]
    return blocks


@final
class MauMauObserver(Observer):
    def __init__(self, rules: Rules) -> None:
        super().__init__(_blocks(rules))
        self.move_limit: i64 = rules["move_limit"]
        self.several_cards: bool = rules["several_cards"]
        self.has_red_seven = red_seven_in(rules) is not None

    def write(self, state: State, seat: i64, out: Numbers) -> None:
        assert isinstance(state, MauMauPosition)
        for layer in range(seat * state.packs, (seat + 1) * state.packs):
            out.add_cards(state.layers[layer])
        out.skip(DIFFERENT_CARDS)
        out.one_of(state.pile.top(), DIFFERENT_CARDS)
        for index in range(state.pile.size):
            out.add(state.pile.items[index], 1.0)
        out.skip(DIFFERENT_CARDS)
        out.one_of(state.wish, 4)
        out.one_of(state.phase, len(PHASES))
        out.seat(state.turn)
        out.one_of(0 if state.direction > 0 else 1, 2)
        out.number(state.owed, 10)
        out.one_of(state.drawn if seat == state.turn else NONE, DIFFERENT_CARDS)
        out.flag(state.called_mau)
        out.seat(state.opener)
        out.by_seat(state.sizes, 10)
        out.number(state.stock.size, 10)
        for step in range(state.players):
            for suit in range(4):
                out.flag(state.suit_room[4 * out.seat_at(step) + suit] == 0)
        out.number(state.moves_made, self.move_limit)
        out.by_seat(state.scores, 100)
        if self.several_cards:
            out.flag(state.promised)
        if self.has_red_seven:
            out.seats(state.waiting)
            out.seats(state.waiting_on_wild)
            out.flag(state.red_seven_played)
