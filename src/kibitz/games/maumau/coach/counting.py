"""What a Mau-Mau player can work out: the unseen cards, and what a move does at once."""

from collections import Counter

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import NONE, has, lowest, members
from kibitz.core.cards import CARDS, SUITS, names_of, numbers_of, of_suit
from kibitz.core.chance import Rng
from kibitz.core.reasons import gone_or_unseen
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.maumau.facts import MauMauFacts, facts_of
from kibitz.games.maumau.house.red_seven import next_in_line
from kibitz.games.maumau.notation import (
    DRAW,
    FACING_PENALTY,
    MOVES,
    PASS,
    WISHING,
    card_of,
    plays_card,
)
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import Names

DEALS = 300
LONGEST_RUN = 6
MOST_SEATS_RECALLED = 4


def _own(state: State) -> MauMauState:
    assert isinstance(state, MauMauState)
    return state


def known_state(view: View) -> MauMauState:
    """The table, with only those cards in the hands that the seat knows."""
    return _own(dealer_of(view).root)


def deals(view: View, number: int) -> list[MauMauState]:
    """The same ones for the same view, leaning as the coach's playouts do."""
    dealer, rng = dealer_of(view), Rng(0)
    dealer.lean(view.game.odds(view))
    return [_own(dealer.deal(rng)) for _deal in range(number)]


def after(state: MauMauState, seat: int, move: int) -> MauMauState:
    later = _own(state.copy())
    later.chance, later.pauses = Rng(0), True
    later.play(seat, move)
    return later


def unseen_in(view: View, state: MauMauState) -> list[int]:
    pack = Counter(members(state.pack) * state.packs)
    return sorted((pack - Counter(state.pile.to_list() + numbers_of(view.hand))).elements())


class Effect:
    """What a move does at once. `state` may be any deal that fits the view: none of it shows."""

    def __init__(self, state: MauMauState, seat: int, move: int) -> None:
        self.move, self.seat, self.state = move, seat, state
        self.later = later = after(state, seat, move)
        self.card = card_of(move) if plays_card(move) and state.phase != WISHING else NONE
        self.kept = state.hand(seat)
        """The cards that stay, without any that are drawn."""
        if self.card != NONE:
            self.kept.remove(self.card)
        self.size = later.hand_size(seat)
        self.drawn = self.size - len(self.kept)
        self.draws_on = state.draws_until_fit and move == DRAW and state.phase != FACING_PENALTY
        """Then `size` and `drawn` hold for this deal only."""
        self.mover = lowest(later.movers) if later.movers else NONE
        following = next_in_line(state, seat)
        self.brings_back = has(state.waiting, following) and later.hand_size(following) > 0
        self.victim = following if self.brings_back else state.next_seat(seat)
        self.suit = later.current_suit()
        self.penalty = 0
        """How many cards the victim has to draw, unless it may pass that on."""
        if self.card != NONE and (state.owed or self.plays(state.penalty_cards)):
            drew = later.hand_size(self.victim) - state.hand_size(self.victim)
            if self.victim != seat:
                self.penalty = later.owed if later.phase == FACING_PENALTY else drew

    def plays(self, cards: int) -> bool:
        return self.card != NONE and has(cards, self.card)

    def skips(self) -> bool:
        """Whether the card makes a rival face a skip now."""
        acts = not (self.later.promised or self.penalty) and self.victim != self.seat
        return acts and self.plays(self.state.skips)

    def kept_of(self, cards: int) -> list[str]:
        return names_of([card for card in self.kept if has(cards, card)])

    def followers(self) -> list[str]:
        """The kept cards of the suit that is to be followed, and the wild ones."""
        return self.kept_of(of_suit(self.suit) | self.state.wilds)

    def finish(self) -> list[str]:
        """The cards with which the seat goes out before anyone else can move, if it can."""
        if len(self.kept) >= LONGEST_RUN or self.drawn or self.move in (DRAW, PASS):
            return []
        played = [] if self.card == NONE else [CARDS[self.card]]
        if not self.size:
            return played
        if self.mover == self.seat:
            for move in self.later.legal(self.seat).to_list():
                if rest := Effect(self.later, self.seat, move).finish():
                    return played + rest
        return []

    def answered(self, samples: list[MauMauState]) -> float:
        """How often the next seat to move holds a card that it may play."""
        laters = [after(sample, self.seat, self.move) for sample in samples]
        return sum(
            bool(one.allowed_for(self.mover) & one.held(self.mover)) for one in laters
        ) / len(laters)

    def cover(self, tops: list[int]) -> int:
        """On how many of these cards a kept one would fit."""
        table = _own(type(self.state)(self.state.rules))
        fits = {}
        for top in set(tops):
            table.pile.refill([top])
            fits[top] = bool(self.kept_of(table.fitting()))
        return sum(fits[top] for top in tops)


def effect_of(view: View, move: str) -> Effect:
    assert view.seat is not None
    return Effect(deals(view, 1)[0], view.seat, MOVES.index(move))


def shown_short(facts: MauMauFacts, seat: int, suit: int) -> bool:
    """Whether the seat failed to follow the suit, and so holds few of it if any."""
    return facts["suit_room"][seat][suit] < facts["hand_sizes"][seat]


def recall(view: View) -> list[Section]:
    facts = facts_of(view)
    state, names = known_state(view), Names(view.game.rules)
    gone, unseen = sorted(state.pile.to_list()), unseen_in(view, state)
    lines: list[Text | None] = [
        gone_or_unseen(
            names.suit(suit),
            *([card for card in names_of(cards) if card[-1] == suit] for cards in (gone, unseen)),
        )
        for suit in SUITS
    ]
    powers = [
        Joined([names.rank(CARDS[lowest(cards)][:-1]), sum(has(cards, c) for c in unseen)], " × ")
        for cards in (state.penalty_rank, state.skips, state.wilds, state.round_cards)
        if cards
    ]
    if powers:
        lines.append(_("Still unseen: {cards}", cards=Joined(powers, ", ")))
    sections = [Section(_("Cards seen"), [line for line in lines if line])]
    short, seat = [], facts["turn"] if view.seat is None else view.seat
    for _rival in range(min(MOST_SEATS_RECALLED, state.seats_in_play())):
        seat = state.next_seat(seat)
        limits = [
            Joined([names.suit(name), facts["suit_room"][seat][suit]], " × ")
            for suit, name in enumerate(SUITS)
            if shown_short(facts, seat, suit)
        ]
        if limits and seat != view.seat:
            limit = Joined(limits, ", ")
            short.append(_("{name} probably holds at most: {cards}", name=Name(seat), cards=limit))
    return [*sections, Section(_("Suits not followed"), short)] if short else sections
