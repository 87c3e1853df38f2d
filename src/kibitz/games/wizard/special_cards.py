"""The rules of the seven special cards."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import (
    DIFFERENT,
    NONE,
    card_at,
    count,
    has,
    mask_of,
    members,
    with_card,
    without_card,
)
from kibitz.core.chance import Rng
from kibitz.core.log import Event, Log
from kibitz.core.stack import Stack, copy_row, fill, row
from kibitz.core.state import Facts, Rules, State
from kibitz.games.wizard.notation import (
    BOMB,
    CARD_OF,
    CARDS,
    CLOUD,
    COLOURS,
    DECK_SIZE,
    DRAGON,
    FAIRY,
    FIRST_BID,
    FIRST_GIFT,
    FIRST_SPECIAL_PLAY,
    FIRST_TRUMP,
    JESTER,
    JUGGLER,
    MOVE_NUMBER_OF,
    MOVES,
    NO_COLOUR,
    NO_TRUMP,
    NUMBER_OF,
    PASSING,
    PLAYING,
    REBIDDING,
    SPECIAL_CARDS,
    TRUMPING,
    WEREWOLF,
    WIZARD,
    colour_of,
)
from kibitz.games.wizard.position import beats, note_colour, record_play
from kibitz.games.wizard.rules import WizardState

NO_TRUMP_IF_TURNED_UP: Final = 1 << JESTER | 1 << FAIRY | 1 << BOMB


def _stand_in(move: str) -> int:
    card, _colon, declared = move.partition(":")
    plain = {"DR": "Z", "FA": "N", "BO": "N", "SH": declared}
    plain |= {"JU": declared + "7", "CL": declared + "9"}
    return NUMBER_OF.get(plain.get(card, card), NONE)


STAND_IN: Final = vec[i64]([_stand_in(move) for move in MOVES[:NO_TRUMP]])
"""By the move that plays a card: the ordinary card that leads alike and loses to the same ones."""


def outranks(play: i64, best: i64, trump: i64) -> bool:
    """Whether one played card beats another, where no third one matters."""
    card, other = CARD_OF[play], CARD_OF[best]
    if card == FAIRY or other == DRAGON:
        return card == FAIRY and other == DRAGON
    if card == DRAGON or other == FAIRY:
        return other != FAIRY or card != DRAGON
    if card in (JUGGLER, CLOUD) and STAND_IN[play] == best:
        return True  # By the half or three quarters that its stand-in lacks.
    return beats(STAND_IN[play], STAND_IN[best], trump)


def changed_bids(bid: int, hand_size: int) -> list[int]:
    """What the cloud lets a bid become."""
    return [new for new in (bid - 1, bid + 1) if 0 <= new <= hand_size]


@mypyc_attr(allow_interpreted_subclasses=True)
class SpecialCardsState(WizardState):
    """A hand's mask has no room for these cards, so they have masks of their own.

    `played` and `best_play` hold moves, which say what a card was played as. `best_card` is the
    best play's stand-in, so that what knows only ordinary cards can still judge those.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.in_pack: i64 = mask_of([SPECIAL_CARDS[name] for name in rules["special_cards"]])
        self.pack = vec[i64](
            [int(card_at(bit)) for bit in range(DECK_SIZE)] + members(self.in_pack)
        )
        self.specials = row(self.players)
        """By seat, the special cards in its hand."""
        self.specials_gone: i64 = 0
        self.in_trick: i64 = 0
        """The special cards in the open trick, or between tricks in the last."""
        self.best_play: i64 = NONE
        self.fairy_seat: i64 = NONE
        self.werewolf_seat: i64 = NONE
        self.have_passed: i64 = 0
        self.passed = row(self.players, NONE)
        """By seat, its card for the next seat. It stays in the hand until all have chosen."""

    # Hands

    def cards_held(self, seat: i64) -> list[int]:
        return super().cards_held(seat) + members(self.specials[seat])

    def held(self, seat: i64) -> i64:
        return count(self.hands[seat]) + count(self.specials[seat])

    def cards_out(self) -> i64:
        return super().cards_out() + count(self.in_pack & ~self.specials_gone)

    def put(self, place: i64, card: i64) -> None:
        if card < DRAGON or place == self.players:
            super().put(place, card)
        elif card == WEREWOLF and self.phase != TRUMPING:
            raise ValueError("memory")  # Only a view from outside can say so.
        else:
            self.specials[place] |= 1 << card

    def take_out(self, seat: i64, card: i64) -> None:
        if card < DRAGON:
            self.hands[seat] = without_card(self.hands[seat], card)
        else:
            self.specials[seat] &= ~(1 << card)

    def mark_gone(self, card: i64) -> None:
        if card < DRAGON:
            self.gone = with_card(self.gone, card)
        else:
            self.specials_gone |= 1 << card

    # The deal, and the werewolf

    def deal_cards(self) -> None:
        deck = self.undealt
        deck.load(self.pack, len(self.pack))
        self.chance.shuffle(deck)
        self.phase = TRUMPING
        self.werewolf_seat = NONE
        self.have_passed = 0
        fill(self.passed, NONE)
        for seat in range(self.players):
            self.hands[seat] = 0
            self.specials[seat] = 0
            for _card in range(self.hand_size):
                self.put(seat, deck.pop())
            if has(self.specials[seat], WEREWOLF):
                self.werewolf_seat = seat
        self.turn_up(deck.pop())
        self.trump = NO_COLOUR if self.werewolf_seat != NONE else colour_of(self.turned_up)

    def turn_up(self, card: i64) -> None:
        self.turned_up = card
        self.gone = 0
        self.specials_gone = 0
        self.mark_gone(card)

    def trump_namer(self) -> i64:
        if self.werewolf_seat != NONE:
            return self.werewolf_seat
        is_settled = self.turned_up < WIZARD or has(NO_TRUMP_IF_TURNED_UP, self.turned_up)
        return NONE if is_settled else self.dealer()

    def swap_werewolf(self, seat: i64, colour: i64) -> None:
        card = self.turned_up
        self.take_out(seat, WEREWOLF)
        self.put(seat, card)
        self.turn_up(WEREWOLF)
        self.trump = colour
        self.open_bidding()
        if self.log is not None:
            self.log.left(seat, WEREWOLF)
            self.log.entered(seat, card)
            trump = None if colour == NO_COLOUR else COLOURS[colour]
            self.log.tell({"type": "swapped", "seat": seat, "card": CARDS[card], "trump": trump})

    # Moves

    def add_legal(self, seat: i64, moves: Stack) -> None:
        if self.phase == PASSING:
            for card in members(self.hands[seat] & DIFFERENT | self.specials[seat]):
                moves.push(FIRST_GIFT + card)
        elif self.phase == REBIDDING:
            for bid in changed_bids(self.bids[seat], self.hand_size):
                moves.push(FIRST_BID + bid)
        else:
            super().add_legal(seat, moves)
            if self.phase == TRUMPING and self.werewolf_seat != NONE:
                moves.push(NO_TRUMP)
            if self.phase == PLAYING and self.specials[seat]:
                for play in range(FIRST_SPECIAL_PLAY, NO_TRUMP):
                    if has(self.specials[seat], CARD_OF[play]):
                        moves.push(play)

    def play(self, seat: i64, move: i64) -> None:
        if self.phase == PLAYING:
            self.play_card(seat, move)
        elif self.phase == PASSING:
            self.choose_gift(seat, move - FIRST_GIFT)
        elif self.phase == REBIDDING:
            self.change_bid(seat, move - FIRST_BID)
        elif self.phase == TRUMPING and self.werewolf_seat != NONE:
            self.swap_werewolf(seat, NO_COLOUR if move == NO_TRUMP else move - FIRST_TRUMP)
        else:
            super().play(seat, move)

    # Tricks: the dragon, the fairy and the bomb

    def play_card(self, seat: i64, card: i64) -> None:
        self.take_out(seat, CARD_OF[card])
        self.add_to_trick(seat, card)
        if self.log is not None:
            self.tell_card(self.log, seat, card)
        if self.trick_size < self.players:
            self.pass_turn(seat)
            return
        if not has(self.in_trick, BOMB):
            self.tricks[self.best_seat] += 1
        self.clear_trick()
        if has(self.in_trick, JUGGLER) and self.held(seat):
            self.phase = PASSING
            self.movers = self.everyone
        else:
            self.settle_cloud()

    def trick_holds(self, card: i64) -> bool:
        return self.trick_size > 0 and has(self.in_trick, card)

    def takes_lead(self, play: i64) -> bool:
        """Whether this would be the best card of the open trick."""
        if self.trick_holds(FAIRY) and (CARD_OF[play] == DRAGON or self.trick_holds(DRAGON)):
            return False
        return self.trick_size == 0 or outranks(play, self.best_play, self.trump)

    def add_to_trick(self, seat: i64, card: i64) -> None:
        played = CARD_OF[card]
        if self.trick_size == 0:
            self.in_trick = 0
        # Any colour may be named, so a special card proves no void.
        if played < DRAGON or self.to_follow == NONE:
            note_colour(self, seat, STAND_IN[card])
        if self.takes_lead(card):
            self.best_play, self.best_card, self.best_seat = card, STAND_IN[card], seat
        if played == FAIRY:
            self.fairy_seat = seat
        if played >= DRAGON:
            self.in_trick |= 1 << played
        if has(self.in_trick, FAIRY) and has(self.in_trick, DRAGON):
            self.best_play = MOVE_NUMBER_OF["FA"]
            self.best_card, self.best_seat = WIZARD, self.fairy_seat
        self.mark_gone(played)
        record_play(self, seat, card)

    def trick_result(self) -> Event:
        result: Event = {"type": "trick_won", "seat": self.best_seat, "card": MOVES[self.best_play]}
        if has(self.in_trick, BOMB):
            result["bombed"] = True
        return result

    def next_trick(self) -> None:
        self.phase = PLAYING
        self.movers = 1 << self.best_seat
        if self.held(self.best_seat) == 0:
            self.score_round()

    # The juggler

    def choose_gift(self, seat: i64, card: i64) -> None:
        self.passed[seat] = card
        self.have_passed |= 1 << seat
        self.movers = self.everyone & ~self.have_passed
        if self.log is not None:
            event: Event = {"type": "passed", "seat": seat, "card": None}
            self.log.whisper(event, seat, {"card": CARDS[card]})
        if self.movers == 0:
            self.hand_over_gifts()
            self.settle_cloud()

    def hand_over_gifts(self) -> None:
        players = self.players
        for giver in range(players):
            self.take_out(giver, self.passed[giver])
        # A seat still lacks a colour only if its giver lacked that too.
        givers_voids = self.voids[players - 1]
        for seat in range(players):
            self.put(seat, self.passed[(seat - 1) % players])
            own_voids = self.voids[seat]
            self.voids[seat] = own_voids & givers_voids
            givers_voids = own_voids
        if self.log is not None:
            self.tell_gifts(self.log)

    def tell_gifts(self, log: Log) -> None:
        gifts: list[tuple[int, int, int]] = []
        for giver in range(self.players):
            gifts.append((giver, (giver + 1) % self.players, self.passed[giver]))
        log.passed(gifts)
        for source, target, card in gifts:
            event: Event = {"type": "received", "seat": target, "giver": source, "card": None}
            log.whisper(event, target, {"card": CARDS[card]})

    # The cloud

    def settle_cloud(self) -> None:
        if has(self.in_trick, CLOUD) and not has(self.in_trick, BOMB):
            self.phase = REBIDDING
            self.movers = 1 << self.best_seat
        else:
            self.next_trick()

    def change_bid(self, seat: i64, bid: i64) -> None:
        self.bids[seat] = bid
        if self.log is not None:
            event: Event = {"type": "bid_changed", "seat": seat, "bid": None}
            if not self.secret_bids:
                event["bid"] = bid
            self.log.whisper(event, seat, {"bid": bid})
        self.next_trick()

    # Copies, views and samples

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        assert isinstance(other, SpecialCardsState)
        copy_row(self.specials, other.specials)
        self.specials_gone = other.specials_gone
        self.in_trick = other.in_trick
        self.best_play = other.best_play
        self.fairy_seat = other.fairy_seat
        self.werewolf_seat = other.werewolf_seat
        self.have_passed = other.have_passed
        copy_row(self.passed, other.passed)

    def facts(self, seat: i64) -> Facts:
        facts = super().facts(seat)
        if has(self.in_pack, WEREWOLF):
            facts["werewolf"] = None if self.werewolf_seat == NONE else self.werewolf_seat
        if has(self.in_pack, JUGGLER):
            card = NONE if seat == NONE else self.passed[seat]
            facts["have_passed"] = members(self.have_passed)
            facts["passed"] = None if card == NONE else CARDS[card]
        return facts

    def restore(self, facts: Facts) -> None:
        super().restore(facts)
        if facts.get("werewolf") is not None:
            self.werewolf_seat = facts["werewolf"]
        if facts.get("passed") is not None:
            self.passed[facts["seat"]] = NUMBER_OF[facts["passed"]]
        self.have_passed = mask_of(facts.get("have_passed", []))
        # The cards played do not tell which voids the juggler has undone.
        if self.have_passed == self.everyone:
            for seat in range(self.players):
                self.voids[seat] = mask_of([COLOURS.index(c) for c in facts["voids"][seat]])

    def guess(self, rng: Rng) -> None:
        super().guess(rng)
        if self.phase == PASSING:
            for seat in range(self.players):
                if has(self.have_passed, seat) and self.passed[seat] == NONE:
                    cards = self.cards_held(seat)
                    self.passed[seat] = cards[rng.below(len(cards))]

    def reopen_choices(self, seat: i64) -> None:
        super().reopen_choices(seat)
        if self.phase == PASSING:
            self.have_passed = 0
            self.movers = self.everyone

    def brief(self, log: Log) -> None:
        super().brief(log)
        if has(self.in_pack & ~self.specials_gone, WEREWOLF):
            # Whoever is dealt the werewolf shows it at once.
            if self.werewolf_seat != NONE:
                log.shown(self.werewolf_seat, WEREWOLF)
            for seat in range(self.players):
                log.holds_none_of(seat, 1 << WEREWOLF)

    def deal_event(self) -> Event:
        event = super().deal_event()
        if self.werewolf_seat != NONE:
            event["werewolf"] = self.werewolf_seat
        return event
