"""What a Janosch player can work out from the cards seen so far. Cards are masks here."""

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import DIFFERENT, NONE, cards_in, count, hand_of
from kibitz.core.cards import CARDS, SUITED, SUITS, names_of, of_suit
from kibitz.core.faces import SuitName
from kibitz.core.reasons import gone_or_unseen
from kibitz.core.stack import Stack
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.notation import CARDS_OF, JOKERS, PACK, POINTS, POINTS_OF, jokers_in
from kibitz.games.janosch.position import names_in
from kibitz.games.janosch.rules import JanoschState, add_runs, add_sets


def known_state(view: View) -> JanoschState:
    """The table, with only those cards in the hands that the seat knows."""
    state = dealer_of(view).root
    assert isinstance(state, JanoschState)
    return state


def gone_in(state: JanoschState) -> list[int]:
    discards = [CARDS_OF[move] for move in (state.offer, state.laid) if move != NONE]
    return sorted(card for cards in (state.buried, *discards) for card in cards_in(cards))


def unseen_in(state: JanoschState) -> list[int]:
    held = [card for seat in range(state.players) for card in cards_in(state.hands[seat])]
    return cards_in(PACK & ~hand_of(gone_in(state) + held))


def mean_points(cards: list[int]) -> float:
    return sum(int(POINTS[card]) for card in cards) / len(cards)


def best_group(hand: int, having: int = DIFFERENT) -> int:
    """The dearest set or run with one of `having`, as a move, or NONE.

    A joker pairs with anything, so a set counts only by its real cards.
    """
    moves = Stack()
    add_sets(hand & SUITED, 0, moves)
    add_runs(hand & SUITED, jokers_in(hand), moves)
    groups = [move for move in moves.to_list() if CARDS_OF[move] & having & SUITED]
    return max(groups, key=lambda move: (POINTS_OF[move], -count(CARDS_OF[move])), default=NONE)


def group_with(hand: int, card: int) -> int:
    return NONE if 1 << card & JOKERS else best_group(hand | 1 << card, 1 << card)


def partners(hand: int, cards: list[int]) -> int:
    """How many of these cards would make a set or a run with the hand."""
    return sum(group_with(hand, card) != NONE for card in cards)


def recall(view: View) -> list[Section]:
    state = known_state(view)
    gone, unseen = gone_in(state), unseen_in(state)
    lines: list[Text | None] = [
        gone_or_unseen(
            SuitName(name),
            *(names_in(hand_of(cards) & of_suit(suit)) for cards in (gone, unseen)),
        )
        for suit, name in enumerate(SUITS)
    ]
    lines.append(_("Unseen jokers: {count}", count=names_of(unseen).count(CARDS[-1])))
    held = [
        _("{name} holds {cards}.", name=Name(seat), cards=Joined(cards))
        for seat, cards in enumerate(facts_of(view)["shown"])
        if cards and seat != view.seat
    ]
    cards = Section(_("Cards seen"), [line for line in lines if line])
    return [Section(_("Picked up in the open"), held), cards] if held else [cards]
