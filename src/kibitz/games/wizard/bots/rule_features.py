"""What a network for all rules is told besides: the rules, the standings and each rival's plays."""

import math
from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, highest, lowest
from kibitz.core.features import ONE, Sheet
from kibitz.core.stack import fill, row
from kibitz.core.state import State
from kibitz.games.wizard.bots.features import MOST_SEATS, WizardFeatures
from kibitz.games.wizard.bots.policies import numbers_in
from kibitz.games.wizard.notation import (
    BOMB,
    CARD_OF,
    DRAGON,
    FIRST_BID,
    FIRST_GIFT,
    FIRST_SPECIAL_PLAY,
    FIRST_TRUMP,
    JESTER,
    NO_COLOUR,
    NO_TRUMP,
    PASSING,
    REBIDDING,
    SHAPESHIFTER,
    WIZARD,
    colour_of,
    of_colour,
)
from kibitz.games.wizard.position import CARD_BITS, SEAT_SHIFT, WizardPosition
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.special_cards import SpecialCardsState

SPECIALS: Final = 7
A_RIVAL: Final = 10
RIVALS_A_CARD: Final = 3
A_CARD: Final = 5 + 3 * RIVALS_A_CARD
A_SPECIAL_MOVE: Final = SPECIALS + 5
SHAPESHIFTER_PROMISE: Final = 800


class WizardRuleFeatures(WizardFeatures):
    def __init__(self) -> None:
        super().__init__()
        self.append_version(
            10 + 3 * SPECIALS + 3 + A_RIVAL * (MOST_SEATS - 1) + 7 * NO_COLOUR + 2,
            A_CARD + A_SPECIAL_MOVE,
        )
        self.laid = row(MOST_SEATS)
        """By seat: the number cards that it has played in this round."""
        self.wizards = row(MOST_SEATS)
        self.jesters = row(MOST_SEATS)
        self.danger = row(JESTER + 1)
        """By card in hand: how hard it is to lose a trick with it."""
        self.all_danger: i64 = 0

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        tricks = super().tricks_expected(state, seat)
        if isinstance(state, SpecialCardsState):
            tricks += ONE if has(state.specials[seat], DRAGON) else 0
            tricks += SHAPESHIFTER_PROMISE if has(state.specials[seat], SHAPESHIFTER) else 0
        return tricks

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        super().of_view(state, seat, out)
        table = cast(WizardState, state)
        self.describe_rules(table, out)
        self.describe_special_cards(table, seat, out)
        self.describe_rivals(table, seat, out)
        self.describe_low_cards(table, out)

    def describe_rules(self, table: WizardState, out: Sheet) -> None:
        bars = not table.even_bids_allowed and table.hand_size >= table.even_bids_from
        out.flag(table.players == 2)
        out.flag(table.tricks_always_score)
        out.flag(table.jester_frees)
        out.flag(not table.open_bids)
        out.flag(table.secret_bids)
        out.flag(bars and not table.canadian)
        out.flag(bars and table.canadian)
        out.flag(table.is_blind_round())
        out.flag(table.phase == PASSING)
        out.flag(table.phase == REBIDDING)

    def describe_special_cards(self, table: WizardState, seat: i64, out: Sheet) -> None:
        if not isinstance(table, SpecialCardsState):
            out.skip(3 * SPECIALS)
            return
        own = 0 if table.own_cards_hidden() else table.specials[seat]
        is_open = table.trick_size > 0 or table.phase == PASSING
        out.bits(own >> DRAGON, SPECIALS)
        out.bits((table.in_pack & ~(table.specials_gone | own)) >> DRAGON, SPECIALS)
        out.bits(table.in_trick >> DRAGON if is_open else 0, SPECIALS)

    def describe_rivals(self, table: WizardState, seat: i64, out: Sheet) -> None:
        self.sort_plays(table)
        spread, best, total = table.spread(), table.scores[(seat + 1) % table.players], 0.0
        for other in range(table.players):
            best = best if other == seat else max(best, table.scores[other])
        for other in range(table.players):
            total += 0.0 if other == seat else math.exp(float(table.scores[other] - best) / spread)
        out.share(table.scores[seat] - best, 2 * i64(spread))
        out.share(30, i64(spread))
        out.flag(table.round + 1 == len(table.hand_sizes))
        for step in range(1, table.players):
            rival = (seat + step) % table.players
            # Its share of the rivals' chance to win the match, less an even share.
            threat = i64(1000.0 * math.exp(float(table.scores[rival] - best) / spread) / total)
            threat = 2 * (threat - ONE // (table.players - 1))
            needed = table.bids[rival] - table.tricks[rival]
            known = has(table.have_bid, rival) and table.bids_shown()
            out.put(threat)
            out.put(threat if known and needed > 0 else 0)
            out.put(threat if known and needed == 0 else 0)
            out.share(self.wizards[rival], 1)
            out.share(self.jesters[rival], 1)
            out.share(table.tricks[rival], 3)
            for place in range(NO_COLOUR):
                out.share(highest(numbers_in(self.laid[rival], self.order[place])) + 1, 13)
        out.skip(A_RIVAL * (MOST_SEATS - table.players))

    def sort_plays(self, table: WizardState) -> None:
        fill(self.laid, 0)
        fill(self.wizards, 0)
        fill(self.jesters, 0)
        for index in range(table.played.size):
            play = table.played.items[index]
            seat, card = play >> SEAT_SHIFT, play & CARD_BITS
            if card < WIZARD:
                self.laid[seat] |= 1 << card
            elif card == WIZARD:
                self.wizards[seat] += 1
            elif card == JESTER:
                self.jesters[seat] += 1

    def describe_low_cards(self, table: WizardState, out: Sheet) -> None:
        self.all_danger = 0
        for place in range(NO_COLOUR):
            colour = self.order[place]
            own, unseen = self.hand & of_colour(colour), self.unseen & of_colour(colour)
            danger: i64 = 0
            guards: i64 = 0
            while own:
                card = lowest(own)
                own &= own - 1
                # Each lower card in hand can be played first, and draws a lower one out.
                below = max(0, count(unseen) - count(unseen >> card) - guards)
                risk = ONE * (below + 1) // (count(unseen) + 1)
                self.danger[card] = risk * risk // (ONE if colour == table.trump else 2 * ONE)
                danger += self.danger[card]
                guards += 1
            self.all_danger += danger
            out.bits(numbers_in(self.unseen, colour), 6)
            out.put(danger)
        out.put(self.all_danger // 2)
        out.put((self.all_danger - self.needed * ONE) // 2)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        super().of_move(state, seat, move, out)
        table = cast(WizardState, state)
        if move < WIZARD:
            self.describe_answers(table, seat, move, out)
        else:
            out.skip(A_CARD)
        if isinstance(table, SpecialCardsState):
            self.describe_special_play(table, seat, move, out)
        else:
            out.skip(A_SPECIAL_MOVE)

    def describe_answers(self, table: WizardState, seat: i64, card: i64, out: Sheet) -> None:
        """What the card leaves in hand, and what the seats after it showed of its colour."""
        colour = colour_of(card)
        led = colour if table.to_follow == NONE else table.to_follow
        chance, kept = self.chance, self.all_danger - self.danger[card]
        out.put(self.danger[card] if self.needed <= 0 else 0)
        out.put(self.danger[card] if self.needed > 0 else 0)
        out.put(max(0, kept + chance - self.needed * ONE) // 2)
        out.put(chance if self.needed == 1 else 0)
        out.share(count(self.unseen & of_colour(colour)), 8)
        for step in range(1, RIVALS_A_CARD + 1):
            if step >= table.players:
                out.skip(3)
                continue
            rival = (seat + step) % table.players
            follows = step + table.trick_size < table.players
            wants = table.bids_shown() and table.tricks[rival] < table.bids[rival]
            out.put((ONE if wants else -ONE) if has(table.voids[rival], colour) else 0)
            out.share(highest(numbers_in(self.laid[rival], colour)) + 1, 13)
            out.put((chance if wants else -chance) if follows and led != NO_COLOUR else 0)

    def describe_special_play(
        self, table: SpecialCardsState, seat: i64, move: i64, out: Sheet
    ) -> None:
        is_play = move < FIRST_TRUMP or FIRST_SPECIAL_PLAY <= move < NO_TRUMP
        card = move - FIRST_GIFT if move >= FIRST_GIFT else CARD_OF[move]
        leads = is_play and table.takes_lead(move)
        gets = leads and card != BOMB and not table.trick_holds(BOMB)
        out.one_of(card - DRAGON, SPECIALS)
        out.put((ONE if self.needed > 0 else -ONE) if gets else 0)
        out.flag(leads)
        out.flag(move >= FIRST_GIFT)
        out.flag(move == NO_TRUMP)
        excess = (move - FIRST_BID - table.tricks[seat]) * ONE - self.expected
        out.put(max(excess, -excess) // 2 if table.phase == REBIDDING else 0)
