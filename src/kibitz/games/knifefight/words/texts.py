"""Knife Fight in words: what happens, and why a move is refused."""

from kibitz.base.text import Joined, Name, Text, _, _n, either
from kibitz.core.cards import NUMBER_OF
from kibitz.core.faces import CardName
from kibitz.core.log import Event
from kibitz.core.prose import ByScreen
from kibitz.core.view import View
from kibitz.games.knifefight.facts import facts_of
from kibitz.games.knifefight.notation import DRESSING, MOVES, value_of

_OUTCOMES = ("tied", "parried", "wounded", "reflected")


def narrate(event: Event) -> Text | None:
    match event["type"]:
        case "revealed":
            return _(
                "{first} shows {first_card}, and {second} shows {second_card}.",
                first=Name(0),
                first_card=CardName(event["cards"][0]),
                second=Name(1),
                second_card=CardName(event["cards"][1]),
            )
        case "tied":
            return _("The cards are equal, so nobody is hurt.")
        case "round_over":
            return _(
                "Cards left in the decks: {first} has {first_deck}, {second} has {second_deck}.",
                first=Name(0),
                first_deck=event["scores"][0],
                second=Name(1),
                second_deck=event["scores"][1],
            )
        case "drew" | "bled":
            return _deck_event(event, Name(event["seat"]))
    return _clash_event(event, Name(event["seat"])) if "seat" in event else None


def _clash_event(event: Event, name: Name) -> Text | None:
    card = CardName(event["card"]) if "card" in event else None
    match event["type"]:
        case "played" if card:
            return _("{name} plays {card} face down.", name=name, card=card)
        case "played":
            return _("{name} plays a card face down.", name=name)
        case "parried":
            return _("{name} parries, so nobody is hurt.", name=name)
        case "feinted":
            return _("{name} feints and must play another card.", name=name)
        case "swapped":
            return _(
                "{name} uses the queen to swap the wound {card} for the rival's card.",
                name=name,
                card=card,
            )
        case "wounded":
            return _(
                "{name} takes {card} as a wound and now has {damage} damage.",
                name=name,
                card=card,
                damage=event["damage"],
            )
        case "reflected":
            return _(
                "The joker reflects {card}: {name} takes it and now has {damage} damage.",
                name=name,
                card=card,
                damage=event["damage"],
            )
    return None


def _deck_event(event: Event, name: Name) -> Text:
    cards = [CardName(card) for card in event.get("cards", ())]
    if event["type"] == "bled":
        return _n(
            "{name} bleeds {n} card: {cards}.",
            "{name} bleeds {n} cards: {cards}.",
            len(cards),
            name=name,
            cards=cards,
        )
    if cards:
        return _("{name} draws {cards}.", name=name, cards=cards)
    return _n("{name} draws {n} card.", "{name} draws {n} cards.", event["count"], name=name)


def outcome(events: list[Event]) -> Text | None:
    """What the cards of one finished round did."""
    latest = {event["type"]: event for event in events}
    feinters = sorted({event["seat"] for event in events if event["type"] == "feinted"})
    feint = _("Both feint.") if len(feinters) == 2 else None
    if len(feinters) == 1:
        feint = _("{name} feints.", name=Name(feinters[0]))
    last = next((event for event in reversed(events) if event["type"] in _OUTCOMES), None)
    if last is None:
        return None
    said = narrate(last)
    if last["type"] == "wounded":
        blanks = {"name": Name(last["seat"]), "card": CardName(last["card"])}
        if "swapped" in latest:
            said = _(
                "{name} swaps the wound {old} for {card} and now has {damage} damage.",
                old=CardName(latest["swapped"]["card"]),
                damage=last["damage"],
                **blanks,
            )
        elif value_of(NUMBER_OF[latest["round_over"]["cards"][last["seat"]]]) == DRESSING:
            said = _("{name} has no wound to swap, and so takes {card}.", **blanks)
    return Joined([feint, said])


def round_note(line: Event) -> Text | None:
    """Why the fight is over, if it is."""
    beaten = [seat for seat, deck in enumerate(line["scores"]) if deck == 0]
    if len(beaten) != 1:
        return _("Both decks are empty: the fight is a draw.") if beaten else None
    name, damage = Name(beaten[0]), line["damage"][beaten[0]]
    if not damage:
        return _("{name} is unhurt, but has drawn the last card of the deck.", name=name)
    return _(
        "{name} bleeds out: with {damage} damage, the deck is empty.", name=name, damage=damage
    )


def refusal(view: View, move: str) -> Text | None:
    if move not in MOVES:
        return None
    facts = facts_of(view)
    card = CardName(move.removeprefix("swap:"))
    if facts["phase"] != "swap":
        if move in NUMBER_OF:
            return _("You do not hold {card}.", card=card)
        return _("You can swap a wound only when your queen meets a number card.")
    if move in NUMBER_OF:
        wounds = [CardName(swap.removeprefix("swap:")) for swap in view.legal]
        return ByScreen(
            _("Your queen must swap a wound first. Try {moves}.", moves=either(view.legal)),
            _("Your queen must swap a wound first: {cards}.", cards=either(wounds)),
        )
    return _("Your damage pile does not hold {card}.", card=card)
