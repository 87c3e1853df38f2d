"""What a Janosch player can work out from the cards seen so far."""

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import DIFFERENT, NONE, members
from kibitz.core.cards import CARDS, JOKER, SUITED, SUITS, rank_of, suit_of
from kibitz.core.faces import SuitName
from kibitz.core.reasons import gone_or_unseen
from kibitz.core.stack import Stack
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.janosch.cards import (
    Cards,
    gathered,
    jokers_in,
    minus,
    numbers_in,
    size_of,
    with_one,
)
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.pack import Pack
from kibitz.games.janosch.rules import JanoschState


def known_state(view: View) -> JanoschState:
    """The table, with only those cards in the hands that the seat knows."""
    state = dealer_of(view).root
    assert isinstance(state, JanoschState)
    return state


def gone_in(state: JanoschState) -> list[int]:
    discards = [state.pack.cards_of[move] for move in (state.offer, state.laid) if move != NONE]
    return sorted(card for cards in (state.buried, *discards) for card in numbers_in(cards))


def unseen_in(state: JanoschState) -> list[int]:
    held = [card for seat in range(state.players) for card in numbers_in(state.hands[seat])]
    return numbers_in(minus(state.pack.cards, gathered(gone_in(state) + held)))


def slapped_among(state: JanoschState, discard: int, kept: Cards, cards: list[int]) -> list[int]:
    """Those that would be slapped down if they were drawn after the discard."""
    rank = state.slap_rank(discard, kept)
    return [card for card in cards if card != JOKER and rank_of(card) == rank]


def drawable(view: View) -> list[int]:
    """The unseen cards. None after a reshuffle, as they then say little about the stock."""
    for event in reversed(facts_of(view)["events"]):
        if event["type"] == "reshuffled":
            return []
        if event["type"] == "dealt":
            break
    return unseen_in(known_state(view))


def points_by_drawing(
    state: JanoschState, discard: int, kept: Cards, cards: list[int]
) -> list[int]:
    """What each of these cards would add to the hand if it were drawn after the discard."""
    slapped = slapped_among(state, discard, kept, cards)
    return [0 if card in slapped else state.weight(card) for card in cards]


def mean_of(points: list[int]) -> float:
    return round(sum(points) / len(points), 1)


def call_must_hold(view: View) -> bool:
    """Whether no rival can beat a call, even with the lightest of the unseen cards."""
    assert view.seat is not None
    state, sizes = known_state(view), facts_of(view)["hand_sizes"]
    lightest = sorted(state.weight(card) for card in unseen_in(state))
    least = min(
        state.hand_points(seat) + sum(lightest[: sizes[seat] - size_of(state.hands[seat])])
        for seat in members(state.playing)
        if seat != view.seat
    )
    return state.hand_points(view.seat) + state.asaf_on_tie <= (0 if state.final_turns else least)


def best_group(pack: Pack, hand: Cards, having: int = DIFFERENT) -> int:
    """The dearest set or run with a card of the mask `having`, as a move, or NONE.

    A joker pairs with anything, so a set counts only by its real cards.
    """
    moves = Stack()
    pack.add_sets(hand[0] & SUITED, hand[1], 0, moves)
    pack.add_runs(hand[0] & SUITED, jokers_in(hand[0]), moves)
    # With a card added to a full hand, a group may be too large to be a move.
    groups = [move for move in moves.to_list() if move != NONE]
    return max(
        (move for move in groups if pack.cards_of[move][0] & having & SUITED),
        key=lambda move: (pack.points_of(pack.cards_of[move]), -size_of(pack.cards_of[move])),
        default=NONE,
    )


def group_with(pack: Pack, hand: Cards, card: int) -> int:
    return NONE if card == JOKER else best_group(pack, with_one(hand, card), 1 << card)


def beside_group(pack: Pack, hand: Cards, card: int, group: int) -> int:
    """If `group` would split the hand's best set or run, one that the card makes beside it."""
    held = best_group(pack, hand)
    if NONE in (held, group) or not size_of(minus(pack.cards_of[held], pack.cards_of[group])):
        return group
    beside = group_with(pack, minus(hand, pack.cards_of[held]), card)
    return group if beside == NONE else beside


def best_take(pack: Pack, hand: Cards, offered: list[int]) -> tuple[int, int]:
    """The card that makes the heaviest set or run with the hand, and that group or NONE."""
    plans = [(card, group_with(pack, hand, card)) for card in offered]
    return max(plans, key=lambda plan: 0 if plan[1] == NONE else pack.points_shed[plan[1]])


def partners(pack: Pack, hand: Cards, cards: list[int]) -> int:
    """How many of these cards would make a set or a run with the hand."""
    return sum(group_with(pack, hand, card) != NONE for card in cards)


def recall(view: View) -> list[Section]:
    state = known_state(view)
    gone, unseen = numbers_in(state.buried), unseen_in(state)
    lines: list[Text | None] = [
        gone_or_unseen(
            SuitName(name),
            *([CARDS[card] for card in cards if suit_of(card) == suit] for cards in (gone, unseen)),
        )
        for suit, name in enumerate(SUITS)
    ]
    lines.append(_("Unseen jokers: {count}", count=unseen.count(JOKER)))
    held = [
        _("{name} holds {cards}.", name=Name(seat), cards=Joined(cards))
        for seat, cards in enumerate(facts_of(view)["shown"])
        if cards and seat != view.seat
    ]
    cards = Section(_("Cards seen"), [line for line in lines if line])
    return [Section(_("Picked up in the open"), held), cards] if held else [cards]
