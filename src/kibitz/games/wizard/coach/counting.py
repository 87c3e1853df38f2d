"""What a Wizard player can work out from the cards seen so far."""

from kibitz.base.text import Joined, Name, Text, _, either
from kibitz.core.bits import cards_in, hand_of, has, mask_of, members
from kibitz.core.reasons import gone_or_unseen
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import (
    BOMB,
    CARD_OF,
    CARDS,
    DECK_SIZE,
    DRAGON,
    FAIRY,
    JESTER,
    MOVE_NUMBER_OF,
    NUMBER_OF,
    colour_letter,
    colour_of,
)
from kibitz.games.wizard.position import beats
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.special_cards import SpecialCardsState
from kibitz.games.wizard.words.texts import COLOUR_NAMES


def known_state(view: View) -> WizardState:
    """The table, with only those cards in the hands that the seat sees."""
    state = dealer_of(view).root
    assert isinstance(state, WizardState)
    return state


def _gone(state: WizardState) -> list[int]:
    """In a position entered by hand, cards remembered as gone lie with the undealt ones."""
    remembered = [card for card in state.undealt.to_list() if card < DRAGON]
    return sorted(cards_in(state.gone) + remembered)


def unseen_in(state: WizardState) -> list[int]:
    held = [card for seat in range(state.players) for card in cards_in(state.hands[seat])]
    return cards_in((1 << DECK_SIZE) - 1 & ~hand_of(_gone(state) + held))


def beaten_by(state: WizardState, card: str) -> list[int]:
    """The unseen cards that would take the trick from this one."""
    return [other for other in unseen_in(state) if beats(other, NUMBER_OF[card], state.trump)]


def unseen_above(state: WizardState, card: str) -> int:
    """How many higher cards of its colour are unseen."""
    unseen = (CARDS[other] for other in unseen_in(state))
    return sum(colour_letter(one) == card[0] and int(one[1:]) > int(card[1:]) for one in unseen)


def are_touching(view: View, card: str, other: str) -> bool:
    """Whether no card of their colour that is unseen or in the open trick lies between them."""
    facts = facts_of(view)
    if view.game.rules["special_cards"] or facts["phase"] != "play":
        return False
    if colour_letter(card) is None or colour_letter(card) != colour_letter(other):
        return False
    low, high = sorted((NUMBER_OF[card], NUMBER_OF[other]))
    in_play = [*unseen_in(known_state(view)), *(NUMBER_OF[one] for _seat, one in facts["trick"])]
    return not any(low < one < high for one in in_play)


def takes_trick(state: WizardState, seat: int, move: str) -> bool | None:
    """Whether the card takes the open trick. None unless the cards seen prove it."""
    if isinstance(state, SpecialCardsState):
        return _gets_special_trick(state, MOVE_NUMBER_OF[move])
    card = NUMBER_OF[move]
    if state.trick_size and not beats(card, state.best_card, state.trump):
        return False
    later = [(seat + step) % state.players for step in range(1, state.players - state.trick_size)]
    if card == JESTER:
        return None if unseen_in(state).count(JESTER) >= len(later) else False
    threats = {colour_of(other) for other in beaten_by(state, move)}
    safe = all(has(state.voids[rival], colour) for rival in later for colour in threats)
    return True if safe else None


def _gets_special_trick(state: SpecialCardsState, play: int) -> bool | None:
    if CARD_OF[play] == BOMB or state.trick_holds(BOMB):
        return False
    if state.trick_size == state.players - 1:
        return state.takes_lead(play)
    # A fairy that is behind now still wins if the dragon follows.
    return None if state.takes_lead(play) or CARD_OF[play] == FAIRY else False


def _special_lines(view: View, state: SpecialCardsState) -> list[Text | None]:
    seen = state.specials_gone | mask_of(state.undealt.to_list())
    for seat in range(state.players):
        seen |= state.specials[seat]
    unseen = [CARDS[card] for card in members(state.in_pack & ~seen)]
    lines: list[Text | None] = []
    if unseen:
        lines.append(
            _("{kind}, still unseen: {cards}", kind=_("Special cards"), cards=Joined(unseen))
        )
    for seat in range(state.players):
        if seat != view.seat and (held := [CARDS[card] for card in state.cards_held(seat)]):
            lines.append(_("{name} holds {cards}.", name=Name(seat), cards=held))
    return lines


def recall(view: View) -> list[Section]:
    facts = facts_of(view)
    state = known_state(view)
    gone, unseen = ([CARDS[n] for n in cards] for cards in (_gone(state), unseen_in(state)))
    lines: list[Text | None] = [
        gone_or_unseen(
            name, *([c for c in cards if colour_letter(c) == colour] for cards in (gone, unseen))
        )
        for colour, name in COLOUR_NAMES.items()
    ]
    wizards, jesters = unseen.count("Z"), unseen.count("N")
    lines.append(
        _("Unseen wizards: {wizards}, jesters: {jesters}", wizards=wizards, jesters=jesters)
    )
    if isinstance(state, SpecialCardsState):
        lines += _special_lines(view, state)
    voids = [
        _(
            "{name} has no {colours}.",
            name=Name(seat),
            colours=either([COLOUR_NAMES[c] for c in void]),
        )
        for seat, void in enumerate(facts["voids"])
        if void and seat != view.seat and facts["hand_sizes"][seat]
    ]
    cards = Section(_("Cards seen"), [line for line in lines if line])
    return [cards, Section(_("Colours not followed"), voids)] if voids else [cards]
