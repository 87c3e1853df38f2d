"""Wizard's cards, events and refusals in words."""

from kibitz.base.text import Joined, Name, Text, Voice, _, _c, _n, either
from kibitz.core.faces import Spelled
from kibitz.core.log import Event
from kibitz.core.prose import ByScreen
from kibitz.core.table_layout import Face
from kibitz.core.view import View
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import CARDS, DECLARED_CARDS, card_of, colour_letter
from kibitz.games.wizard.words import special_cards
from kibitz.games.wizard.words.special_cards import SPECIALS, WITHOUT_TRUMP

COLOUR_NAMES = {"R": _("red"), "Y": _("yellow"), "G": _("green"), "B": _("blue")}
_LOOKS = {
    "R": ("R", "red", "flame", ""),
    "Y": ("Y", "yellow", "sun", ""),
    "G": ("G", "green", "clover", ""),
    "B": ("B", "blue", "moon", ""),
    "Z": ("★", "purple", "star", "wizard"),
    "N": ("○", "black", "ring", "jester"),
}


def declared_name(declared: str) -> Text:
    """What follows the colon of `JU:R` or `SH:Z`."""
    return COLOUR_NAMES.get(declared) or card_name(declared)


def card_name(card: str) -> Text:
    if card in DECLARED_CARDS:
        return Joined([card_name(card[:2]), declared_name(card[3:])], ", ")
    if card in SPECIALS:
        return SPECIALS[card].name
    if card in ("Z", "N"):
        return _("wizard") if card == "Z" else _("jester")
    return _c("Wizard card", "{colour} {number}", colour=COLOUR_NAMES[card[0]], number=card[1:])


def face(card: str, voice: Voice) -> Face:
    if special := SPECIALS.get(card_of(card)):
        name, declared = voice(card_name(card)), card[3:]
        plain = special.symbol, special.ink, special.picture, ""
        symbol, ink, emblem, _figure = _LOOKS.get(declared, plain)
        corner = declared if declared in ("Z", "N") else special.corner
        return Face(corner, symbol, ink, name, emblem, special.picture)
    symbol, ink, emblem, figure = _LOOKS[card[0]]
    return Face(card[1:] or card, symbol, ink, voice(card_name(card)), emblem, figure)


def _spoken(card: str) -> object:
    return card if colour_letter(card) else Spelled(card_name(card), card)


def narrate(event: Event) -> Text | None:
    name = Name(event.get("seat", 0))
    match event["type"]:
        case "dealt" if "werewolf" in event:
            holder, card = Name(event["werewolf"]), _spoken(event["turned_up"])
            shown = _("{card} is turned up, but {name} has the werewolf.", card=card, name=holder)
            return Joined([_dealt(event), shown])
        case "dealt":
            return Joined([_dealt(event), _turned_up(event["turned_up"])])
        case "trump_named":
            return _trump_named(name, event["trump"])
        case "swapped":
            swap = special_cards.narrate(event, _spoken(event["card"]))
            return Joined([swap, _trump_named(name, event["trump"])])
        case "passed" | "received" | "bid_changed":
            return special_cards.narrate(event, event.get("card") and _spoken(event["card"]))
        case "bid" if event["bid"] is None:
            return _("{name} has bid.", name=name)
        case "bid":
            return _("{name} bids {bid}.", name=name, bid=event["bid"])
        case "bids_shown":
            bids = [Joined([Name(seat), bid]) for seat, bid in enumerate(event["bids"])]
            return _("The bids: {bids}.", bids=Joined(bids, ", "))
        case "played":
            return _("{name} plays {card}.", name=name, card=_spoken(event["card"]))
        case "trick_won" if event.get("bombed"):
            return _("The bomb goes off: nobody gets the trick, not even {name}.", name=name)
        case "trick_won":
            return _("{name} takes the trick with {card}.", name=name, card=_spoken(event["card"]))
        case "round_over":
            results = [_result(event, seat) for seat in range(len(event["bids"]))]
            return Joined([_("The points:"), *results], "\n")
    return None


def _trump_named(name: Name, trump: str | None) -> Text:
    if trump is None:
        return _("{name} chooses to play without trump.", name=name)
    return _("{name} names {colour} as trump.", name=name, colour=COLOUR_NAMES[trump])


def _dealt(event: Event) -> Text:
    return _n(
        "Round {round}: {name} deals {n} card each.",
        "Round {round}: {name} deals {n} cards each.",
        event["hand_size"],
        round=event["round"] + 1,
        name=Name(event["dealer"]),
    )


def _turned_up(card: str | None) -> Text:
    if card is None:
        return _("No card is left to turn up: there is no trump.")
    if card == "N":
        return _("A jester is turned up: there is no trump.")
    if card == "Z":
        return _("A wizard is turned up: the dealer names trump.")
    if card in WITHOUT_TRUMP:
        return _("{card} is turned up: there is no trump.", card=_spoken(card))
    if card in SPECIALS:
        return _("{card} is turned up: the dealer names trump.", card=_spoken(card))
    return _("{card} is turned up: {colour} is trump.", card=card, colour=COLOUR_NAMES[card[0]])


def _result(line: Event, seat: int) -> Text:
    return _n(
        "{name}: {n} trick for a bid of {bid}, {points} points, total {total}",
        "{name}: {n} tricks for a bid of {bid}, {points} points, total {total}",
        line["tricks"][seat],
        name=Name(seat),
        bid=line["bids"][seat],
        points=f"{line['points'][seat]:+}",
        total=line["scores"][seat],
    )


def tricks_of_bid(line: Event, seat: int) -> str:
    return f"{line['tricks'][seat]}/{line['bids'][seat]}"


def round_detail(line: Event, seat: int) -> str:
    """The tricks and the bid, and the sum that gives the points, unless a mod scores otherwise."""
    tricks, missed = line["tricks"][seat], abs(line["tricks"][seat] - line["bids"][seat])
    if missed:
        sums = {
            10 * (tricks - missed): f"{tricks} × 10 - {missed} × 10",
            -10 * missed: f"-{missed} × 10",
        }
    else:
        sums = {20 + 10 * tricks: f"20 + {tricks} × 10" if tricks else "20"}
    parts = [tricks_of_bid(line, seat), sums.get(line["points"][seat])]
    return ": ".join(filter(None, parts))


def refusal(view: View, move: str) -> Text | None:
    facts = facts_of(view)
    if reason := special_cards.refusal(facts["phase"], view.legal, move):
        return reason
    if "trump:none" in view.legal:
        return ByScreen(
            _("Swap the werewolf first, by naming the trump: {moves}.", moves=either(view.legal)),
            _("Name the trump first."),
        )
    if facts["phase"] == "trump":
        return ByScreen(
            _("Name the trump first: trump:R, trump:Y, trump:G or trump:B."),
            _("Name the trump first."),
        )
    if facts["phase"] == "bid":
        return _bid_refusal(move, facts["hand_size"])
    if move not in view.game.card_names:
        is_bidding = ":" in move and card_of(move).upper() not in (*SPECIALS, "GIVE")
        return _("Play a card: the bidding is over.") if is_bidding else None
    if card_of(move) not in view.hand:
        return _("You do not hold {card}.", card=card_of(move))
    if colour := facts["must_follow"]:
        held = [card for card in view.hand if colour_letter(card) == colour]
        return _(
            "You must follow {colour}: you hold {cards}.", colour=COLOUR_NAMES[colour], cards=held
        )
    return None


def _bid_refusal(move: str, hand_size: int) -> Text:
    if move in [f"bid:{bid}" for bid in range(hand_size + 1)]:
        return _(
            "You may not bid {bid}: the bids would add up to the hand size, {size}.",
            bid=move.removeprefix("bid:"),
            size=hand_size,
        )
    return ByScreen(
        _("You must bid from 0 to {size} tricks, as in bid:0.", size=hand_size),
        _("Bid first. Cards are played once everybody has bid.")
        if move in CARDS
        else _("You must bid from 0 to {size} tricks.", size=hand_size),
    )
