"""What a move does at once, and what it leaves, as facts that the view proves."""

from collections.abc import Iterator
from functools import cached_property

from kibitz.base.text import Text, _n
from kibitz.core.bits import NONE, has, lowest, mask_of, members
from kibitz.core.cards import CARDS, SUITS, names_of, of_rank, of_suit, rank_of, suit_of
from kibitz.core.chance import Rng
from kibitz.core.claims import Fact
from kibitz.games.maumau.house.red_seven import next_in_line
from kibitz.games.maumau.notation import (
    DRAW,
    FACING_PENALTY,
    MAU,
    MOVES,
    WISHING,
    card_of,
    plays_card,
)
from kibitz.games.maumau.rules import MauMauState

MOST_MOVES_TRIED = 120
LONGEST_ROW = 4


def in_cards(count: Fact) -> Text:
    return _n("{n} card", "{n} cards", number(count), claim=count)


def number(count: Fact) -> int:
    assert isinstance(count.value, int)
    return count.value


def held(state: MauMauState, seat: int) -> Fact:
    return Fact("held", int(state.hand_size(seat)), (seat,))


def matching(card: int) -> int:
    return of_suit(suit_of(card)) | of_rank(rank_of(card))


def _longest_row(cards: int, fitting: int, most: int, links: int) -> list[int]:
    """Only one of the `links` may have a card after it."""
    row: list[int] = []
    for card in members(cards & fitting):
        if len(row) < most:
            following = matching(card) if has(links, card) else 0
            rest = _longest_row(cards & ~(1 << card), following, most - 1, links)
            row = max(row, [card, *rest], key=len)
    return row


class Effect:
    """`state` may be any deal that fits the view: none of it shows."""

    def __init__(self, state: MauMauState, seat: int, move: int) -> None:
        self.move, self.seat, self.state, self.name = move, seat, state, MOVES[move]
        later = state.copy()
        assert isinstance(later, MauMauState)
        later.chance, later.pauses = Rng(0), True
        later.play(seat, move)
        self.later = later
        self.card = card_of(move) if plays_card(move) and state.phase != WISHING else NONE
        self.kept = state.hand(seat)
        """The cards that stay, without any that are drawn."""
        if self.card != NONE:
            self.kept.remove(self.card)
        self.size = int(later.hand_size(seat))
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
        if self.card != NONE and self.victim != seat:
            drew = later.hand_size(self.victim) - state.hand_size(self.victim)
            self.penalty = int(later.owed if later.phase == FACING_PENALTY else drew)

    def fact(self, kind: str, value: object, *about: object) -> Fact:
        return Fact(kind, value, (self.name, *about))

    def plays(self, cards: int) -> bool:
        return self.card != NONE and has(cards, self.card)

    def wins(self) -> bool:
        """Over several rounds that can depend on the points in hidden hands."""
        is_decided = self.later.over and not self.state.points_limit
        return is_decided and not self.size and self.later.winners() == [self.seat]

    def moves_again(self) -> bool:
        return self.card != NONE and self.mover == self.seat

    def allows_next(self, other: "Effect") -> bool:
        return self.moves_again() and other.plays(self.later.allowed_for(self.seat))

    def skips(self) -> bool:
        """Whether the card makes a rival face a skip now."""
        acts = not (self.later.promised or self.penalty) and self.mover != NONE
        return acts and self.victim != self.seat and self.plays(self.state.skips)

    def kept_of(self, cards: int) -> list[str]:
        return names_of([card for card in self.kept if has(cards, card)])

    def keeps(self, cards: int) -> Fact:
        """Which of these cards stay in the hand."""
        among = tuple(names_of(members(cards)))
        return self.fact("keeps", sorted(set(self.kept_of(cards))), among)

    def followers(self) -> Fact:
        """How many kept cards have the suit that is to be followed. Wild ones do not count."""
        cards = self.kept_of(of_suit(self.suit) & ~self.state.wilds)
        return self.fact("followers", len(cards), SUITS[self.suit])

    @cached_property
    def row(self) -> list[str]:
        """The most kept cards that could follow one on another, without any wild card."""
        cards = mask_of(self.kept) & ~self.state.wilds
        fitting = of_suit(self.suit) | of_rank(rank_of(self.later.pile.top()))
        return names_of(_longest_row(cards, fitting, LONGEST_ROW, cards))

    def row_through(self, links: int) -> list[str]:
        """Such a row that begins in the wanted suit, and has only `links` before its last card."""
        cards = mask_of(self.kept) & ~self.state.wilds & ~self.state.banned_last
        return names_of(_longest_row(cards, of_suit(self.suit), LONGEST_ROW, links))

    def pair(self, firsts: int) -> tuple[int, int] | None:
        """One of these cards that is kept, and another kept one that fits on it and is not wild."""
        cards = mask_of(self.kept) & ~self.state.wilds
        for first in members(cards & firsts):
            if partners := cards & matching(first) & ~(1 << first):
                return first, lowest(partners)
        return None

    def linked_suits(self) -> int:
        """All cards of the other suits in which a kept card has the played one's rank."""
        links = mask_of(self.kept) & of_rank(rank_of(self.card)) & ~of_suit(suit_of(self.card))
        return sum(of_suit(suit_of(link)) for link in members(links))

    def fitting(self, unseen: list[int]) -> Fact:
        fits = self.later.fitting()
        return self.fact("fitting", sum(has(fits, card) for card in unseen))

    def cover(self, unseen: list[int]) -> Fact:
        """How many unseen cards share the suit or the rank of a kept card that is not wild."""
        matched = 0
        for card in members(mask_of(self.kept) & ~self.state.wilds):
            matched |= matching(card)
        return self.fact("cover", sum(has(matched, card) for card in unseen))

    def points(self) -> Fact:
        """Of the hand that is left. Only for a move that draws nothing."""
        return self.fact("points", int(self.later.hand_points(self.seat)))

    @cached_property
    def run(self) -> list["Effect"]:
        """This move and those that can follow before a rival moves, shedding the most cards."""
        return self._run(iter(range(MOST_MOVES_TRIED)))

    def _run(self, budget: Iterator[int]) -> list["Effect"]:
        if self.drawn or (self.card == NONE and self.move != MAU):
            return []
        rest: list[Effect] = []
        moves = self.later.legal(self.seat).to_list() if self.mover == self.seat else []
        for move, _tried in zip(moves, budget, strict=False):
            run = Effect(self.later, self.seat, move)._run(budget)
            if not run or run[-1].card == NONE:
                continue
            # A wild card is not spent only to make the run longer.
            must_follow = self.later.promised or self.move == MAU
            if run[-1].size and run[-1].plays(self.state.wilds) and not must_follow:
                continue
            if not rest or run[-1].size < rest[-1].size:
                rest = run
        return [self, *rest]

    def shed(self) -> list[str]:
        return [CARDS[effect.card] for effect in self.run if effect.card != NONE]

    def run_fact(self) -> Fact:
        """The cards of the run, and how many stay."""
        moves = tuple(effect.name for effect in self.run)
        return Fact("run", (self.shed(), self.run[-1].size), (moves,))

    def finishes(self) -> bool:
        return bool(self.run) and not self.run[-1].size
