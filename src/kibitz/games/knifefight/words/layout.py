"""Knife Fight's table, as any screen draws it."""

from collections.abc import Sequence

from kibitz.base.text import Name, Text, _
from kibitz.core.bits import count
from kibitz.core.cards import NUMBER_OF
from kibitz.core.faces import CardName
from kibitz.core.log import Event
from kibitz.core.table_layout import FACE_DOWN, Action, Counter, Player, TableLayout, Zone
from kibitz.core.view import View
from kibitz.games.knifefight.facts import KnifeFightFacts, ViewData, facts_of
from kibitz.games.knifefight.notation import (
    DRESSING,
    FEINT,
    HAND_SIZE,
    PARRY,
    REFLECT,
    pack_of,
    value_of,
)
from kibitz.games.knifefight.words.texts import outcome

_POWERS = {
    REFLECT: _("The joker turns your rival's card against them."),
    PARRY: _("A jack parries any card."),
    DRESSING: _("A queen swaps one of your wounds for your rival's number card."),
    FEINT: _("A king lets you see your rival's card and then play another."),
}
_NUMBERS = _("A number card wounds your rival if it is the lower one.")
_LAST_KING = _("As your last card, a king cannot feint and counts 13.")


def table(view: View) -> TableLayout:
    facts = facts_of(view)
    full_deck = count(pack_of(view.game.rules["suits"])) - HAND_SIZE
    finished = len(facts["sheet"])
    return TableLayout(
        heading=_("Round {number}", number=finished + 1 if facts["to_move"] else finished),
        counters=[],
        zones=_zones(facts, view.seat),
        players=[_player(facts, seat, full_deck) for seat in (0, 1)],
        prompt=_prompt(view, facts),
        actions=[_action(view, move) for move in view.legal],
    )


def _zones(facts: ViewData, viewer: int | None) -> list[Zone]:
    rounds: list[list[Event]] = [[]]
    for event in facts["events"]:
        rounds[-1].append(event)
        if event["type"] == "round_over":
            rounds.append([])
    played = list(facts["face_up"])
    for seat in (0, 1):
        if facts["face_down"][seat]:
            own = facts["own_face_down"] if seat == viewer else None
            played[seat] = own or FACE_DOWN
    zones = [Zone("clash", _("On the table"), *_with_feints(played, rounds[-1]))]
    if facts["sheet"]:
        events = rounds[-2] if len(rounds) > 1 else []
        cards, seats = _with_feints(facts["sheet"][-1]["cards"], events)
        zones.append(Zone("last", _("Last round"), cards, seats, past=True, note=outcome(events)))
    return zones


def _with_feints(played: Sequence[str | None], events: list[Event]) -> tuple[list[str], list[int]]:
    """A round's cards and their seats. The kings that feinted are only in its events."""
    laid = [
        (event["seat"], shown["cards"][event["seat"]])
        for at, shown in enumerate(events)
        if shown["type"] == "revealed"
        for event in events[at + 1 : at + 3]
        if event["type"] == "feinted"
    ]
    laid += [(seat, card) for seat, card in enumerate(played) if card]
    laid.sort(key=lambda one: one[0])
    return [card for _seat, card in laid], [seat for seat, _card in laid]


def _player(facts: KnifeFightFacts, seat: int, full_deck: int) -> Player:
    deck, bleed = facts["scores"][seat], facts["bleed"][seat]
    counters = [
        Counter("deck", _("Deck"), deck, full_deck),
        Counter("damage", _("Damage"), facts["damage"][seat]),
        Counter("bleed", _("Bleed"), bleed),
    ]
    note = None
    if deck == 0:
        note = _("Out of cards")
    elif facts["to_move"] and deck <= bleed + 1:
        note = _("About to bleed out") if bleed else _("About to run out")
    return Player(counters, [Zone("wounds", _("Wounds"), facts["wounds"][seat])], note)


def _prompt(view: View, facts: KnifeFightFacts) -> Text:
    if len(facts["winners"]) == 2:
        return _("Both decks are empty: the fight is a draw.")
    if facts["winners"]:
        return _("{name} wins the fight.", name=Name(facts["winners"][0]))
    if view.seat is None or not view.legal:
        return _("Waiting for {names}.", names=[Name(seat) for seat in facts["to_move"]])
    if facts["phase"] == "play":
        return _("Play a card face down.")
    rivals_card = facts["face_up"][1 - view.seat]
    if rivals_card is None:
        return _("You both feint. Play another card face down.")
    if facts["phase"] == "feint":
        return _("You feint. Play another card against {card}.", card=CardName(rivals_card))
    return _("Choose the wound to swap for {card}.", card=CardName(rivals_card))


def _action(view: View, move: str) -> Action:
    if move in NUMBER_OF:
        return Action(move, _("Play {card}", card=CardName(move)), [move], hint=_power(view, move))
    wound = move.removeprefix("swap:")
    return Action(move, _("Swap {card}", card=wound), target=wound)


def _power(view: View, card: str) -> Text:
    value = value_of(NUMBER_OF[card])
    return _LAST_KING if value == FEINT and len(view.hand) == 1 else _POWERS.get(value, _NUMBERS)
