"""The rules of Knife Fight."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import DIFFERENT, NONE, count, lowest, with_card, without_card
from kibitz.core.cards import CARDS, names_of
from kibitz.core.chance import Chance
from kibitz.core.log import Log
from kibitz.core.stack import Stack, listed
from kibitz.games.knifefight.notation import (
    DRESSING,
    FEINT,
    HAND_SIZE,
    PARRY,
    REFLECT,
    SWAP,
    value_of,
)
from kibitz.games.knifefight.position import (
    DECK,
    FACE_DOWN,
    FEINTING,
    PLAYING,
    SEATS,
    SWAPPING,
    KnifeFightPosition,
    bleed_of,
)

UNHURT: Final = 0
TAKES_RIVALS_CARD: Final = 1
TAKES_OWN_CARD: Final = 2
SWAPS: Final = 3
FEINTS: Final = 4


def fate(own: i64, rivals: i64, can_feint: bool) -> i64:
    """What happens to the player of a card of value `own` that meets one of value `rivals`."""
    if own == PARRY or rivals == PARRY:
        return UNHURT
    if own == FEINT and can_feint:
        return FEINTS
    if rivals == FEINT or rivals == own:  # noqa: SIM109 - compiled, a tuple would be slower
        return UNHURT
    if rivals == REFLECT:
        return TAKES_OWN_CARD
    if own == DRESSING:
        return SWAPS
    return TAKES_RIVALS_CARD if own > rivals else UNHURT


# What is tallied for each seat.
WOUNDS_TAKEN: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class KnifeFightState(KnifeFightPosition):
    def start(self, chance: Chance) -> None:
        super().start(chance)
        for seat in range(SEATS):
            self.set_up(seat)
        log = self.log
        if log is not None:
            self.brief(log)

    def set_up(self, seat: i64) -> None:
        deck = self.deck(seat)
        deck.copy_from(self.unshuffled)
        self.chance.shuffle(deck)
        hand: i64 = 0
        for _drawn in range(HAND_SIZE):
            hand = with_card(hand, deck.pop())
        self.hands[seat] = hand
        self.scores[seat] = deck.size
        self.face_down[seat] = self.face_up[seat] = NONE
        self.gone[seat] = self.wounds[seat] = self.twin_wounds[seat] = self.damage[seat] = 0

    def deal(self) -> None:
        self.phase = PLAYING
        self.movers = self.everyone

    def add_legal(self, seat: i64, moves: Stack) -> None:
        swapping = self.phase == SWAPPING
        cards = self.wounds[seat] if swapping else self.hands[seat] & DIFFERENT
        first_move: i64 = SWAP if swapping else 0
        while cards:
            moves.push(first_move + lowest(cards))
            cards &= cards - 1

    def play(self, seat: i64, move: i64) -> None:
        if move >= SWAP:
            self.swap(seat, move - SWAP)
            return
        self.lay_face_down(seat, move)
        if not self.movers:
            self.reveal()
            self.resolve()

    # The clash

    @final
    def lay_face_down(self, seat: i64, card: i64) -> None:
        self.hands[seat] = without_card(self.hands[seat], card)
        self.face_down[seat] = card
        self.movers ^= 1 << seat
        log = self.log
        if log is not None:
            log.moved(seat, FACE_DOWN + seat, card, 1 << seat)
            log.whisper({"type": "played", "seat": seat}, seat, {"card": CARDS[card]})

    @final
    def reveal(self) -> None:
        log = self.log
        for seat in range(SEATS):
            card = self.face_down[seat]
            if card != NONE:
                self.face_down[seat] = NONE
                self.face_up[seat] = card
                self.gone[seat] = with_card(self.gone[seat], card)
                if log is not None:
                    log.left(FACE_DOWN + seat, card)
        if log is not None:
            log.tell({"type": "revealed", "cards": names_of(listed(self.face_up))})

    @final
    def fate_of(self, seat: i64) -> i64:
        own, rivals = value_of(self.face_up[seat]), value_of(self.face_up[1 - seat])
        return fate(own, rivals, self.hands[seat] != 0)

    @final
    def resolve(self) -> None:
        first, second = self.fate_of(0), self.fate_of(1)
        if first == UNHURT and second == UNHURT:
            self.tell_of_miss()
        self.suffer(0, first)
        self.suffer(1, second)
        if not self.movers:
            self.end_round()

    def tell_of_miss(self) -> None:
        log = self.log
        if log is not None:
            jacks = [seat for seat in range(SEATS) if value_of(self.face_up[seat]) == PARRY]
            log.tell({"type": "parried", "seat": jacks[0]} if len(jacks) == 1 else {"type": "tied"})

    @final
    def suffer(self, seat: i64, outcome: i64) -> None:
        if outcome == FEINTS:
            self.feint(seat)
        elif outcome == SWAPS and self.wounds[seat]:
            self.phase = SWAPPING
            self.movers = 1 << seat
        elif outcome == TAKES_OWN_CARD:
            self.take(seat, seat)
        elif outcome != UNHURT:
            self.take(seat, 1 - seat)

    def feint(self, seat: i64) -> None:
        self.phase = FEINTING
        self.face_up[seat] = NONE
        self.movers |= 1 << seat
        log = self.log
        if log is not None:
            log.tell({"type": "feinted", "seat": seat})

    def swap(self, seat: i64, wound: i64) -> None:
        self.remove_wound(seat, wound)
        log = self.log
        if log is not None:
            log.tell({"type": "swapped", "seat": seat, "card": CARDS[wound]})
        self.take(seat, 1 - seat)
        self.end_round()

    @final
    def take(self, seat: i64, owner: i64) -> None:
        """The seat puts the card that `owner` played on its damage pile."""
        card = self.face_up[owner]
        self.add_wound(seat, card)
        self.count_up(seat, WOUNDS_TAKEN)
        log = self.log
        if log is not None:
            kind = "reflected" if owner == seat else "wounded"
            log.tell({"type": kind, "seat": seat, "card": CARDS[card], "damage": self.damage[seat]})

    # The end of a round

    def end_round(self) -> None:
        for seat in range(SEATS):
            self.draw(seat)
        for seat in range(SEATS):
            self.bleed(seat)
        log = self.log
        if log is not None:
            self.write_line(log)
        for seat in range(SEATS):
            self.scores[seat] = self.deck(seat).size
            self.face_up[seat] = NONE
        self.finish_round(self.scores[0] == 0 or self.scores[1] == 0)

    @final
    def draw(self, seat: i64) -> None:
        deck = self.deck(seat)
        number = min(HAND_SIZE - count(self.hands[seat]), deck.size)
        log = self.log
        if log is not None:
            cards = deck.to_list()[::-1][:number]
            for card in cards:
                log.moved(DECK + seat, seat, card, 1 << seat)
            event = {"type": "drew", "seat": seat, "count": number}
            log.whisper(event, seat, {"cards": names_of(cards)})
        for _drawn in range(number):
            self.hands[seat] = with_card(self.hands[seat], deck.pop())

    @final
    def bleed(self, seat: i64) -> None:
        deck = self.deck(seat)
        number = min(bleed_of(self.damage[seat], self.bleed_divisor), deck.size)
        log = self.log
        if log is not None and number:
            cards = deck.to_list()[::-1][:number]
            for card in cards:
                log.left(DECK + seat, card)
            log.tell({"type": "bled", "seat": seat, "cards": names_of(cards)})
        gone = self.gone[seat]
        for _bled in range(number):
            gone = with_card(gone, deck.pop())
        self.gone[seat] = gone

    def write_line(self, log: Log) -> None:
        left = [self.deck(seat).size for seat in range(SEATS)]
        line = {
            "points": [left[seat] - self.scores[seat] for seat in range(SEATS)],
            "scores": left,
            "damage": listed(self.damage),
            "cards": names_of(listed(self.face_up)),
        }
        log.close_round(line, {})
