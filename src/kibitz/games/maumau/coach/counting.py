"""What a Mau-Mau player can work out: the unseen cards, and the suits that rivals lack."""

from collections import Counter

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import has, lowest, members
from kibitz.core.cards import CARDS, SUITS, names_of, numbers_of
from kibitz.core.chance import Rng
from kibitz.core.reasons import gone_or_unseen
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.core.view import facts_of as common_facts_of
from kibitz.games.maumau.facts import MauMauFacts, facts_of
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import Names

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


def unseen_in(view: View, state: MauMauState) -> list[int]:
    pack = Counter(members(state.pack) * state.packs)
    return sorted((pack - Counter(state.pile.to_list() + numbers_of(view.hand))).elements())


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
        for suit, letter in enumerate(SUITS):
            if seat != view.seat and shown_short(facts, seat, suit):
                short.append(_limit(seat, names.suit(letter), facts["suit_room"][seat][suit]))
    return [*sections, Section(_("Suits not followed"), short)] if short else sections


def _limit(seat: int, suit: Text, most: int) -> Text:
    if most:
        return _("{name}, {suit}: probably {count} at most", name=Name(seat), suit=suit, count=most)
    return _("{name}, {suit}: probably none", name=Name(seat), suit=suit)


def last_change(view: View, seat: int) -> tuple[str, str] | None:
    """From and to which suit the seat last changed, unless it has since drawn on the new one."""
    wanted, change = None, None
    for event in common_facts_of(view)["events"]:
        is_own = event.get("seat") == seat
        if event["type"] in ("dealt", "played", "wished"):
            before, wanted = wanted, event.get("wish") or event["card"][-1]
            if event["type"] == "dealt":
                change = None
            elif is_own and before and before != wanted:
                change = before, wanted
        elif is_own and event["type"] == "drew" and change and change[1] == wanted:
            change = None
    return change
