"""What a Wizard seat knows, as the environments' numbers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, has
from kibitz.core.encoding import Block, Numbers, Observer
from kibitz.core.state import Rules, State
from kibitz.games.wizard.notation import (
    CARDS,
    DRAGON,
    MOST_TRICKS,
    MOVES,
    NO_COLOUR,
    ORDINARY_CARDS,
    PASSING,
    card_of,
    moves_with,
    special_cards_in,
)
from kibitz.games.wizard.position import CARD_BITS, SEAT_SHIFT, WizardPosition
from kibitz.games.wizard.special_cards import SpecialCardsState

ORDINARY: Final = DRAGON
"""The number of ordinary cards."""


def _blocks(rules: Rules) -> list[Block]:
    seats, cards = rules["players"], rules["players"] * ORDINARY
    best_score = sum(20 + 10 * tricks for tricks in rules["rounds"]) / 100
    return [
        Block("hand", ORDINARY, "The cards held. None while bidding in a blind round.", 4),
        Block("phase", PASSING, "A 1 for naming trump, bidding or playing."),
        Block("round", 1, "The round, from 0, over the number of rounds."),
        Block("hand_size", 1, "The cards dealt to each seat, in tens.", MOST_TRICKS / 10),
        Block("dealer", seats, "A 1 for the seat that dealt."),
        Block("leader", seats, "A 1 for the seat that bids first and leads the first trick."),
        Block("turned_up", ORDINARY, "The turned-up card, if any."),
        Block("trump", NO_COLOUR, "A 1 for trump, if any: R, Y, G, B."),
        Block("bid_known", seats, "By seat, 1 if its bid is made and shown."),
        Block("bids", seats, "By seat, the known bid.", MOST_TRICKS),
        Block("tricks", seats, "By seat, the tricks taken in this round.", MOST_TRICKS),
        Block("trick", cards, "By seat, its card in the open trick.", 4),
        Block("must_follow", NO_COLOUR, "A 1 for the colour to follow, if any: R, Y, G, B."),
        Block("winning", seats, "A 1 for the seat that is winning the open trick."),
        Block("played", cards, "By seat, its cards in this round's finished tricks.", 4),
        Block("voids", seats * NO_COLOUR, "By seat, a 1 for each colour it did not follow."),
        Block("open_hands", cards, "By seat, a rival's card in a blind round.", 4),
        Block("scores", seats, "By seat, the score in hundreds.", best_score, -best_score),
    ]


def _special_blocks(seats: int, cards: list[str], plays: list[str]) -> list[Block]:
    held, played = len(cards), seats * len(plays)
    blocks = [
        Block("special_hand", held, "The special cards held."),
        Block("special_phase", 2, "A 1 for passing or for changing a bid."),
        Block("special_turned_up", held, "The turned-up card, if it is special."),
        Block(
            "special_open_hands", seats * held, "By seat, a rival's special card in a blind round."
        ),
        Block("special_trick", played, "By seat, its special play in the open trick."),
        Block("special_played", played, "By seat, its special plays in finished tricks."),
        Block(
            "passed",
            (ORDINARY + held) * ("JU" in cards),
            "The card that this seat passed in this round.",
        ),
        Block("werewolf", seats * ("WE" in cards), "A 1 for the seat that was dealt the werewolf."),
    ]
    return [block for block in blocks if block.size and cards]


@final
class Listed:
    """Some of the cards or moves, each with its place in a block."""

    def __init__(self, every: list[str], some: list[str]) -> None:
        self.size: i64 = len(some)
        self.places = vec[i64]([some.index(name) if name in some else NONE for name in every])

    def write_one(self, card: i64, out: Numbers) -> None:
        out.one_of(NONE if card == NONE else self.places[card], self.size)

    def write_all(self, cards: list[int], out: Numbers) -> None:
        for card in cards:
            if self.places[card] != NONE:
                out.add(self.places[card], 1.0)
        out.skip(self.size)

    def write_plays(self, table: WizardPosition, first: i64, end: i64, out: Numbers) -> None:
        plays, places = table.played.items, self.places
        for index in range(first, end):
            place = places[plays[index] & CARD_BITS]
            if place != NONE:
                out.add(out.step_to(plays[index] >> SEAT_SHIFT) * self.size + place, 1.0)
        out.skip(table.players * self.size)


@final
class WizardObserver(Observer):
    def __init__(self, rules: Rules) -> None:
        cards = special_cards_in(rules["special_cards"])
        plays = [move for move in moves_with(rules["special_cards"]) if card_of(move) in cards]
        super().__init__(_blocks(rules) + _special_blocks(rules["players"], cards, plays))
        self.rounds: i64 = len(rules["rounds"])
        self.plays = Listed(MOVES, ORDINARY_CARDS)
        self.special_cards = Listed(CARDS, cards)
        self.special_plays = Listed(MOVES, plays)
        self.gifts = Listed(CARDS, ORDINARY_CARDS + cards if "JU" in cards else [])
        self.has_werewolf = "WE" in cards

    def write(self, state: State, seat: i64, out: Numbers) -> None:
        assert isinstance(state, WizardPosition)
        finished, is_blind = state.played.size - state.trick_size, state.is_blind_round()
        known_bids = state.bids_seen_by(seat)
        out.cards(0 if state.own_cards_hidden() else state.hands[seat], ORDINARY)
        out.one_of(state.phase, PASSING)
        out.number(state.round - 1 if state.over else state.round, self.rounds)
        out.number(state.hand_size, 10)
        out.seat(state.dealer())
        out.seat(state.leader)
        out.one_of(state.turned_up, ORDINARY)
        out.one_of(state.trump, NO_COLOUR)
        out.seats(known_bids)
        for step in range(state.players):
            bidder = out.seat_at(step)
            out.number(state.bids[bidder] if has(known_bids, bidder) else 0, 1)
        out.by_seat(state.tricks, 1)
        self.plays.write_plays(state, finished, state.played.size, out)
        out.one_of(state.to_follow, NO_COLOUR)
        out.seat(state.best_seat if state.trick_size else NONE)
        self.plays.write_plays(state, 0, finished, out)
        for step in range(state.players):
            out.cards(state.voids[out.seat_at(step)], NO_COLOUR)
        for step in range(state.players):
            out.cards(state.hands[out.seat_at(step)] if is_blind and step else 0, ORDINARY)
        out.by_seat(state.scores, 100)
        if self.special_cards.size:
            self.write_special(state, seat, out)

    def write_special(self, state: WizardPosition, seat: i64, out: Numbers) -> None:
        cards, finished = self.special_cards, state.played.size - state.trick_size
        passed: i64 = NONE
        werewolf_seat: i64 = NONE
        if isinstance(state, SpecialCardsState):
            passed, werewolf_seat = state.passed[seat], state.werewolf_seat
        cards.write_all(state.hand(seat), out)
        out.one_of(state.phase - PASSING, 2)
        cards.write_one(state.turned_up, out)
        for step in range(state.players):
            is_open = state.is_blind_round() and step > 0
            cards.write_all(state.cards_held(out.seat_at(step)) if is_open else [], out)
        self.special_plays.write_plays(state, finished, state.played.size, out)
        self.special_plays.write_plays(state, 0, finished, out)
        self.gifts.write_one(passed, out)
        if self.has_werewolf:
            out.seat(werewolf_seat)
