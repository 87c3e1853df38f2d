"""Wizard for a network. Colours are ordered by trump and length, and seats from the mover."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, card_at, count, has, highest, lowest
from kibitz.core.cards import SUITED
from kibitz.core.features import ONE, Features, Sheet
from kibitz.core.stack import row
from kibitz.core.state import State
from kibitz.games.wizard.bots.policies import height, numbers_in, wizards_unseen
from kibitz.games.wizard.notation import (
    DRAGON,
    FIRST_BID,
    FIRST_GIFT,
    FIRST_SPECIAL_PLAY,
    FIRST_TRUMP,
    JESTER,
    JESTERS,
    NO_COLOUR,
    NO_TRUMP,
    PLAYING,
    WIZARD,
    WIZARDS,
    colour_of,
    of_colour,
)
from kibitz.games.wizard.position import WizardPosition, beats
from kibitz.games.wizard.special_cards import STAND_IN

MOST_SEATS: Final = 6
A_SEAT: Final = 17
A_CARD: Final = 27
A_BID: Final = 11
A_TRUMP: Final = 3

# The weights of the estimates below. Networks have learned them, so they never change.
WIZARD_THREAT: Final = 64
HIGHER_THREAT: Final = 304
HIGHER_TRUMP_THREAT: Final = 147
TRUMP_THREAT: Final = 221
TRUMP_FADING: Final = 86
HIGHER_GROWTH: Final = 379
PLAIN_THREAT: Final = 102
WIZARD_USE: Final = 149
EAGER_TRIES: Final = 1005
IDLE_TRIES: Final = 30


class WizardFeatures(Features):
    def __init__(self) -> None:
        super().__init__(1, 273, A_CARD + A_BID + A_TRUMP)
        self.promise = row(JESTER + 1)
        """By card in hand: its chance to take a trick sooner or later."""
        self.order = row(NO_COLOUR)
        self.place = row(NO_COLOUR + 1, NONE)
        """Where each colour stands in `order`."""
        self.hand: i64 = 0
        self.unseen: i64 = 0
        self.expected: i64 = 0
        self.needed: i64 = 0
        self.unclaimed: i64 = 0
        """The tricks to come, less those that known bids still need."""
        self.chance: i64 = 0
        """That the card last described takes this trick."""

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        table = cast(WizardPosition, state)
        blind = table.own_cards_hidden()
        self.hand = 0 if blind else table.hands[seat]
        self.unseen = SUITED & ~(table.gone | self.hand)
        self.expected = 0 if blind else self.tricks_expected(table, seat)
        self.needed = table.bids[seat] - table.tricks[seat] if table.phase >= PLAYING else 0
        self.order_colours(table.trump)
        self.describe_seats(table, seat, out)
        self.describe_round(table, seat, out)
        self.describe_trick(table, out)
        self.describe_cards(table, out)

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        hand = state.hands[seat]
        unseen = SUITED & ~(state.gone | hand)
        total = ONE * count(hand & WIZARDS)
        self.promise[WIZARD] = ONE
        # In a long hand rivals must follow suit, so trumps matter less and higher cards more.
        held = count(hand) - 1
        trumps = TRUMP_THREAT * count(unseen & of_colour(state.trump))
        trumps = trumps * ONE // (ONE + TRUMP_FADING * held)
        each_higher = HIGHER_THREAT + HIGHER_GROWTH * held // 10
        threats = wizards_unseen(state, hand) * WIZARD_THREAT
        pool = 100 * (count(unseen) + 8)
        cards = hand & SUITED
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            colour = colour_of(card)
            higher = count((unseen & of_colour(colour)) >> card)
            if colour == state.trump:
                against = threats + HIGHER_TRUMP_THREAT * higher
            else:
                against = threats + each_higher * higher + trumps + PLAIN_THREAT
            chance = survival(against * ONE // pool, state.players - 1)
            self.promise[card] = chance
            total += chance
        return total

    def order_colours(self, trump: i64) -> None:
        for colour in range(NO_COLOUR):
            own = numbers_in(self.hand, colour)
            rating = count(own) << 17 | own << 4 | count(self.unseen & of_colour(colour))
            self.order[colour] = (1 << 30 if colour == trump else rating) << 2 | colour
        for colour in range(NO_COLOUR):
            before: i64 = 0
            for other in range(NO_COLOUR):
                if self.order[other] > self.order[colour]:
                    before += 1
            self.place[colour] = before
        for colour in range(NO_COLOUR):
            self.order[self.place[colour]] = colour

    def describe_seats(self, table: WizardPosition, seat: i64, out: Sheet) -> None:
        self.unclaimed = table.held(seat)
        par: i64 = 40
        for earlier in range(table.round):
            par += 20 + 10 * table.hand_sizes[earlier] // table.players
        rivals_scores: i64 = 0
        for step in range(table.players):
            other = (seat + step) % table.players
            bid_known = has(table.have_bid, other) and (step == 0 or table.bids_shown())
            out.flag(bid_known)
            if bid_known:
                needed = table.bids[other] - table.tricks[other]
                self.unclaimed -= max(needed, 0)
                out.share(table.bids[other], 5)
                out.share(needed, 4)
                out.one_of(max(needed + 1, 0), 4)
            else:
                out.skip(6)
            out.flag(step + table.trick_size >= table.players)
            out.flag(table.trick_size > 0 and table.best_seat == other)
            for place in range(NO_COLOUR):
                out.flag(has(table.voids[other], self.order[place]))
            out.flag(table.to_follow != NONE and has(table.voids[other], table.to_follow))
            # The score so far tells how well a rival plays.
            out.share(table.scores[other], par)
            rivals_scores += table.scores[other] if step else 0
            if step and table.is_blind_round() and table.hands[other]:
                card = card_at(lowest(table.hands[other]))
                out.share(1 + height(card, table.trump), 28)
                out.flag(colour_of(card) == self.colour_seen_led(table, seat))
            else:
                out.skip(2)
        out.skip(A_SEAT * (MOST_SEATS - table.players))
        out.share(rivals_scores, par * (table.players - 1))
        out.share(par, par + 150)

    def colour_seen_led(self, table: WizardPosition, seat: i64) -> i64:
        """In a blind round: the colour that the leader will lead, if this seat sees it."""
        cards = table.hands[table.leader] & SUITED if seat != table.leader else 0
        return colour_of(lowest(cards)) if cards else NONE

    def describe_round(self, table: WizardPosition, seat: i64, out: Sheet) -> None:
        held = table.held(seat)
        out.one_of(table.phase, 3)
        out.one_of(table.players - 3, 4)
        out.one_of((seat - table.leader) % table.players if table.phase != PLAYING else NONE, 6)
        out.share(table.hand_size, 10)
        out.share(held, 10)
        out.one_of(held - 1, 6)
        out.flag(table.trump == NO_COLOUR)
        out.flag(table.own_cards_hidden())
        hidden = held * (table.players - 1) - table.trick_size
        out.share(hidden, table.cards_out() - held)
        out.put(self.expected // 4)
        out.put((self.expected - self.needed * ONE) // 2 if table.phase >= PLAYING else 0)
        out.share(self.needed, held)
        out.share(self.unclaimed, 4)
        out.one_of(max(self.unclaimed + 2, 0), 5)

    def describe_trick(self, table: WizardPosition, out: Sheet) -> None:
        out.one_of(table.players - 1 - table.trick_size if table.trick_size else NONE, 5)
        out.flag(table.phase == PLAYING and table.trick_size == 0)
        out.one_of(NONE if table.to_follow == NONE else self.place[table.to_follow], 4)
        if table.trick_size == 0:
            out.skip(6)
            return
        best = table.best_card
        out.flag(best == WIZARD)
        out.flag(best == JESTER)
        out.flag(best < WIZARD and colour_of(best) == table.trump)
        out.share(height(best, table.trump), 27)
        out.share(count((self.unseen & of_colour(colour_of(best))) >> best), 6)
        needs = table.bids[table.best_seat] - table.tricks[table.best_seat]
        out.one_of(0 if table.bids_shown() and needs > 0 else NONE, 1)

    def describe_cards(self, table: WizardPosition, out: Sheet) -> None:
        hand = self.hand
        for place in range(NO_COLOUR):
            own = numbers_in(hand, self.order[place])
            unseen = numbers_in(self.unseen, self.order[place])
            out.bits(own, 13)
            out.bits(unseen >> 6, 7)
            out.share(count(own), 4)
            out.flag(own == 0)
            out.share(count(unseen), 10)
            if own:
                out.share(count(own >> (highest(unseen) + 1)), 2)
                out.share(count(unseen >> highest(own)), 6)
                out.share(count(unseen) - count(unseen >> lowest(own)), 6)
            else:
                out.skip(3)
            out.flag(count(own) == 1)
        self.describe_specials(WIZARDS, table.gone, out)
        self.describe_specials(JESTERS, table.gone, out)

    def describe_specials(self, kind: i64, gone: i64, out: Sheet) -> None:
        held = count(self.hand & kind)
        out.share(held, 2)
        out.one_of(held - 1, 3)
        out.share(4 - held - count(gone & kind), 3)
        out.flag(held + count(gone & kind) == 4)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        table = cast(WizardPosition, state)
        if move < FIRST_TRUMP:
            self.describe_card(table, seat, move, out)
            out.skip(A_BID + A_TRUMP)
        elif move >= FIRST_SPECIAL_PLAY:
            self.describe_special_move(table, seat, move, out)
        elif move >= FIRST_BID:
            out.skip(A_CARD)
            self.describe_bid(table, move - FIRST_BID, out)
            out.skip(A_TRUMP)
        else:
            own = numbers_in(self.hand, move - FIRST_TRUMP)
            out.skip(A_CARD + A_BID)
            out.share(count(own), 3)
            out.share(count(own >> 8), 2)
            out.share(highest(own) + 1, 13)

    def describe_special_move(
        self, table: WizardPosition, seat: i64, move: i64, out: Sheet
    ) -> None:
        """Only roughly: as the nearest ordinary card, if there is one."""
        if move == NO_TRUMP or move >= FIRST_GIFT + DRAGON:
            out.skip(A_CARD)
        else:
            card = STAND_IN[move] if move < NO_TRUMP else move - FIRST_GIFT
            if card < WIZARD and not has(self.hand, card):
                self.promise[card] = 0
            self.describe_card(table, seat, card, out)
        out.skip(A_BID + A_TRUMP)

    def describe_card(self, table: WizardPosition, seat: i64, card: i64, out: Sheet) -> None:
        colour = colour_of(card)
        self.chance = chance = chance_now(table, seat, card)
        promise = self.promise[card]
        surplus = self.expected - promise + chance - self.needed * ONE
        leads = table.trick_size == 0 or beats(card, table.best_card, table.trump)
        out.flag(card == WIZARD)
        out.flag(card == JESTER)
        out.flag(leads)
        out.share(height(card, table.trump), 27)
        out.put(chance)
        out.put(chance if self.needed > 0 else -chance)
        out.put(promise)
        out.put(promise if self.needed > 0 else -promise)
        out.put(surplus // 2)
        out.put(max(surplus, -surplus) // 2)
        out.flag(leads and table.trick_size == table.players - 1)
        if colour == NO_COLOUR:
            out.skip(16)
            return
        own, unseen = self.hand & of_colour(colour), self.unseen & of_colour(colour)
        above, own_above = count(unseen >> card), count(own >> card) - 1
        out.flag(colour == table.trump)
        out.flag(colour == table.to_follow)
        out.one_of(self.place[colour], 4)
        out.share(card % 13, 12)
        out.share(above, 6)
        out.flag(above == 0)
        out.share(count(unseen) - above, 6)
        out.flag(count(unseen) == above)
        out.share(own_above, 2)
        out.share(count(own) - 1 - own_above, 2)
        out.flag(count(own) == 1)
        rest = own & ~(1 << card)
        out.share(count(unseen) - count(unseen >> lowest(rest)) if rest else 0, 6)
        voids: i64 = 0
        for step in range(1, table.players - table.trick_size):
            voids += table.voids[(seat + step) % table.players] >> colour & 1
        out.share(voids, 2)

    def describe_bid(self, table: WizardPosition, bid: i64, out: Sheet) -> None:
        excess = bid * ONE - self.expected
        out.share(bid, 5)
        out.one_of(bid, 5)
        out.share(bid, table.hand_size)
        out.put(excess // 2)
        out.put(max(excess, -excess) // 2)
        out.share(self.unclaimed - bid, 4)
        out.flag(self.unclaimed == bid)


def survival(risk: i64, times: i64) -> i64:
    chance: i64 = ONE
    for _time in range(times):
        chance = chance * max(ONE - risk, 0) // ONE
    return chance


def chance_now(state: WizardPosition, seat: i64, card: i64) -> i64:
    """The chance that the card takes this trick."""
    if card == JESTER or (state.trick_size and not beats(card, state.best_card, state.trump)):
        return 0
    if card == WIZARD:
        return ONE
    hand = state.hands[seat]
    unseen = SUITED & ~(state.gone | hand)
    colour = colour_of(card)
    led = colour if state.to_follow == NONE else state.to_follow
    higher = count((unseen & of_colour(colour)) >> card)
    trumps = 0 if colour == state.trump else count(unseen & of_colour(state.trump))
    held = count(hand)
    pool = count(unseen) + 8
    lacking = survival(ONE * count(unseen & of_colour(led)) // pool, held)
    chance: i64 = ONE
    for step in range(1, state.players - state.trick_size):
        rival = (seat + step) % state.players
        void = ONE if has(state.voids[rival], led) else lacking
        if has(state.voids[rival], state.trump):
            ruffs: i64 = 0
        else:
            ruffs = void * (trumps if colour == led else higher)
        overtakes = (ONE - void) * higher if colour == led else 0
        eager = not state.bids_shown() or state.tricks[rival] < state.bids[rival]
        wizards = wizards_unseen(state, hand) * WIZARD_USE
        tries = ONE + (held - 1) * (EAGER_TRIES if eager else IDLE_TRIES)
        danger = (ruffs + overtakes + wizards) // pool * tries // ONE
        chance = chance * ONE // (ONE + danger + danger * danger // ONE)
    return chance
