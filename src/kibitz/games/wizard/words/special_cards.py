"""The special cards in words: their names, faces, rules, events and refusals."""

from typing import NamedTuple

from kibitz.base.text import Joined, Name, Text, _, either
from kibitz.core.log import Event
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section
from kibitz.games.wizard.notation import (
    DECLARED_CARDS,
    FIRST_GIFT,
    MOVES,
    card_of,
    special_cards_in,
)


class Special(NamedTuple):
    name: Text
    corner: str
    symbol: str
    ink: str
    picture: str
    rule: Text


SPECIALS = {
    "DR": Special(
        _("dragon"), "DR", "▲", "brown", "dragon",
        _("The dragon DR beats every card but the fairy. It leads as a wizard does."),
    ),
    "FA": Special(
        _("fairy"), "FA", "▽", "purple", "fairy",
        _(
            "The fairy FA loses even to a jester, but takes a trick that holds the dragon. "
            "It leads as a jester does."
        ),
    ),
    "BO": Special(
        _("bomb"), "BO", "●", "black", "bomb",
        _(
            "The bomb BO counts as a jester, and nobody gets its trick. "
            "Whoever would have got it leads next."
        ),
    ),
    "SH": Special(
        _("shapeshifter"), "SH", "◐", "purple", "mask",
        ByScreen(
            _("The shapeshifter SH is played as a wizard (SH:Z) or as a jester (SH:N)."),
            _("The shapeshifter SH is played as a wizard or as a jester: you choose."),
        ),
    ),
    "JU": Special(
        _("juggler"), "7½", "∴", "black", "balls",
        _(
            "The juggler JU is a 7½ of any colour that you name, such as JU:R. After its trick, "
            "unless that is the last, all pass a card face down to the next player."
        ),
    ),
    "CL": Special(
        _("cloud"), "9¾", "≈", "black", "cloud",
        _(
            "The cloud CL is a 9¾ of any colour that you name, such as CL:R. "
            "Whoever gets its trick must then raise or lower their bid by one."
        ),
    ),
    "WE": Special(
        _("werewolf"), "WE", "▼", "brown", "wolf",
        _(
            "The werewolf WE is never played. Whoever is dealt it swaps it openly for the "
            "turned-up card, and names any trump or none."
        ),
    ),
}  # fmt: skip
WITHOUT_TRUMP = ("FA", "BO")


def guide(rules: Rules) -> list[Section]:
    cards = special_cards_in(rules["special_cards"])
    if not cards:
        return []
    without = [card for card in cards if card in WITHOUT_TRUMP]
    named = [card for card in cards if card not in WITHOUT_TRUMP]
    sentences = [
        _("These cards join the pack: {cards}.", cards=Joined(cards, ", ")),
        _("Like a wizard, a special card may be played whatever colour was led."),
        *(SPECIALS[card].rule for card in cards),
        _("The cloud acts after the juggler's passing.") if {"JU", "CL"} <= {*cards} else None,
        _("In a trick with the bomb, the cloud changes no bid.")
        if {"BO", "CL"} <= {*cards}
        else None,
        _("If {card} is turned up, there is no trump.", card=either(without)) if without else None,
        _("If {card} is turned up, the dealer names trump.", card=either(named)) if named else None,
    ]
    return [Section(_("Special cards"), sentences)]


def narrate(event: Event, card: object) -> Text | None:
    """`card` is the event's card in words."""
    name = Name(event["seat"])
    match event["type"]:
        case "swapped":
            return _("{name} swaps the werewolf for {card}.", name=name, card=card)
        case "passed" if event["card"] is None:
            return _("{name} has chosen a card to pass.", name=name)
        case "passed":
            return _("{name} passes {card} on, face down.", name=name, card=card)
        case "received" if event["card"] is not None:
            giver = Name(event["giver"])
            return _("{giver} passes you {card}.", giver=giver, card=card)
        case "bid_changed" if event["bid"] is None:
            return _("The cloud makes {name} change the bid.", name=name)
        case "bid_changed":
            return _("The cloud makes {name} change the bid to {bid}.", name=name, bid=event["bid"])
    return None


def refusal(phase: str, legal: list[str], move: str) -> Text | None:
    """For the moves that only a special card asks for."""
    if phase == "rebid":
        bids = [bid.removeprefix("bid:") for bid in legal]
        return ByScreen(
            _("The cloud changes your bid by one: {moves}.", moves=either(legal)),
            _("The cloud changes your bid by one: {moves}.", moves=either(bids)),
        )
    if phase == "pass" and move in MOVES[FIRST_GIFT:]:
        return _("You do not hold {card}.", card=move.removeprefix("give:"))
    if phase == "pass":
        return ByScreen(
            _("Pass a card first, as in {move}.", move=legal[0]), _("Pass a card first.")
        )
    if ways := [way for way in legal if way in DECLARED_CARDS and card_of(way) == move.upper()]:
        return _("Say what it counts as: {moves}.", moves=either(ways))
    return None
