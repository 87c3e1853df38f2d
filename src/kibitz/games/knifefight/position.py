"""Where the cards lie in a knife fight, and what each seat may know of that."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, cards_in, count, hand_of, has, with_card
from kibitz.core.cards import CARDS, NUMBER_OF, names_of, numbers_of
from kibitz.core.log import Log
from kibitz.core.stack import Stack, copy_row, listed, row
from kibitz.core.state import Facts, Rules, State
from kibitz.games.knifefight.notation import by_value, pack_of, value_of

SEATS: Final = 2

# Hidden places besides the hands. Add a seat's number to get its own.
DECK: Final = 2
FACE_DOWN: Final = 4

PLAYING: Final = 0
FEINTING: Final = 1
SWAPPING: Final = 2
PHASES: Final = ["play", "feint", "swap"]


def bleed_of(damage: i64, divisor: i64) -> i64:
    """How many cards this much damage costs in every round."""
    return (damage + divisor - 1) // divisor


def _name(card: i64) -> str | None:
    return None if card == NONE else CARDS[card]


@mypyc_attr(allow_interpreted_subclasses=True)
class KnifeFightPosition(State):
    """Each row has an entry for either seat. `scores` are the sizes of the decks."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.pack: i64 = pack_of(rules["suits"])
        self.unshuffled: Final = Stack()
        self.unshuffled.refill(cards_in(self.pack))
        self.bleed_divisor: i64 = rules["bleed_divisor"]
        self.phase: i64 = PLAYING
        self.first_deck: Final = Stack()
        self.second_deck: Final = Stack()
        self.hands: Final = row(SEATS)
        self.face_down: Final = row(SEATS, NONE)
        self.face_up: Final = row(SEATS, NONE)
        self.gone: Final = row(SEATS)
        """The cards of a seat's own pack that were revealed or bled, wherever they lie now."""
        self.wounds: Final = row(SEATS)
        """The different cards in a damage pile."""
        self.twin_wounds: Final = row(SEATS)
        """The cards that a damage pile holds twice, once from either pack."""
        self.damage: Final = row(SEATS)

    @final
    def deck(self, seat: i64) -> Stack:
        return self.second_deck if seat else self.first_deck

    def unseen(self, seat: i64) -> i64:
        """The cards that everyone knows to be in a seat's deck or hand, or face down."""
        return self.pack & ~self.gone[seat]

    @final
    def add_wound(self, seat: i64, card: i64) -> None:
        self.twin_wounds[seat] |= self.wounds[seat] & (1 << card)
        self.wounds[seat] |= 1 << card
        self.damage[seat] += value_of(card)

    def remove_wound(self, seat: i64, card: i64) -> None:
        if has(self.twin_wounds[seat], card):
            self.twin_wounds[seat] ^= 1 << card
        else:
            self.wounds[seat] ^= 1 << card
        self.damage[seat] -= value_of(card)

    def damage_pile(self, seat: i64) -> list[int]:
        return by_value(self.wounds[seat], self.twin_wounds[seat])

    def copy_from(self, other: State) -> None:
        assert isinstance(other, KnifeFightPosition)
        super().copy_from(other)
        self.phase = other.phase
        self.first_deck.copy_from(other.first_deck)
        self.second_deck.copy_from(other.second_deck)
        copy_row(self.hands, other.hands)
        copy_row(self.face_down, other.face_down)
        copy_row(self.face_up, other.face_up)
        copy_row(self.gone, other.gone)
        copy_row(self.wounds, other.wounds)
        copy_row(self.twin_wounds, other.twin_wounds)
        copy_row(self.damage, other.damage)

    # Views and samples

    def hand(self, seat: i64) -> list[int]:
        return by_value(self.hands[seat])

    def facts(self, seat: i64) -> Facts:
        return {
            "phase": PHASES[self.phase],
            "hand_sizes": [count(hand) for hand in self.hands],
            "face_down": [card != NONE for card in self.face_down],
            "own_face_down": None if seat == NONE else _name(self.face_down[seat]),
            "face_up": [_name(card) for card in self.face_up],
            "wounds": [names_of(self.damage_pile(owner)) for owner in range(SEATS)],
            "damage": listed(self.damage),
            "bleed": [bleed_of(damage, self.bleed_divisor) for damage in self.damage],
            "gone": [names_of(by_value(cards)) for cards in self.gone],
        }

    def restore(self, facts: Facts) -> None:
        self.phase = PHASES.index(facts["phase"])
        for seat in range(SEATS):
            face_up = facts["face_up"][seat]
            self.face_up[seat] = NONE if face_up is None else NUMBER_OF[face_up]
            self.gone[seat] = hand_of(numbers_of(facts["gone"][seat]))
            for card in numbers_of(facts["wounds"][seat]):
                self.add_wound(seat, card)

    def put(self, place: i64, card: i64) -> None:
        if place >= FACE_DOWN:
            self.face_down[place - FACE_DOWN] = card
        elif place >= DECK:
            self.deck(place - DECK).push(card)
        else:
            self.hands[place] = with_card(self.hands[place], card)

    def reopen_choices(self, seat: i64) -> None:
        rival = 1 - seat
        if self.face_down[rival] != NONE:
            self.hands[rival] = with_card(self.hands[rival], self.face_down[rival])
            self.face_down[rival] = NONE
            self.movers |= 1 << rival

    def brief(self, log: Log) -> None:
        log.forget_cards()
        for seat in range(SEATS):
            cards = self.deck(seat).to_list() + cards_in(self.hands[seat])
            if self.face_down[seat] != NONE:
                cards.append(self.face_down[seat])
            log.shuffled(DECK + seat, cards)
            for card in cards_in(self.hands[seat]):
                log.moved(DECK + seat, seat, card, 1 << seat)
            if self.face_down[seat] != NONE:
                log.moved(DECK + seat, FACE_DOWN + seat, self.face_down[seat], 1 << seat)
