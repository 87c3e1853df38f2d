"""A Mau-Mau view as a table for screens."""

from kibitz.base.text import Joined, Name, Text, _, _c, _n
from kibitz.core.state import Rules
from kibitz.core.table_layout import (
    FACE_DOWN,
    Action,
    Counter,
    Player,
    TableLayout,
    Zone,
    stock_zone,
)
from kibitz.core.view import View
from kibitz.games.maumau.facts import MauMauFacts, facts_of
from kibitz.games.maumau.notation import red_seven_in
from kibitz.games.maumau.words.texts import Names, demand, last_card_ban


def table(view: View) -> TableLayout:
    facts = facts_of(view)
    rules = view.game.rules
    moves = [move for move in view.legal if move != "mau"]
    if _next_card_ends_round(view, rules, facts):
        # Screens send the first wish, and the card's own suit reads best in a record.
        moves.sort(key=lambda move: move[-1] != view.hand[0][-1])
    actions = [_action(view, rules, facts, move) for move in moves]
    if facts.get("promised"):
        actions = [action._replace(follows=True) for action in actions]
    if rules["mau_penalty"] and view.seat is not None:
        actions.append(
            Action(
                "mau",
                _("Mau!"),
                standing=True,
                hint=_("Call it before you play your last card but one."),
            )
        )
    drawn = facts["drawn"]
    return TableLayout(
        heading=_heading(view, rules),
        counters=_counters(rules, facts),
        zones=[
            stock_zone(facts["stock_size"]),
            Zone("pile", _("Pile"), facts["pile"][-1:]),
        ],
        players=[_player(view, rules, facts, seat) for seat in range(view.game.players)],
        prompt=_prompt(view, rules, facts),
        actions=actions,
        hand_note=_("Just drawn: {card}.", card=Names(rules).card(drawn)) if drawn else None,
    )


def _next_card_ends_round(view: View, rules: Rules, facts: MauMauFacts) -> bool:
    last_to_go = not rules["play_to_end"] or rules["players"] - len(facts["out"]) == 2
    is_last = len(view.hand) == 1 and facts["phase"] != "wishing"
    return is_last and last_to_go and not red_seven_in(rules)


def _heading(view: View, rules: Rules) -> Text:
    if not rules["points_limit"]:
        return view.game.presets[rules["preset"]].title
    data = facts_of(view)
    number = len(data["sheet"]) + (0 if data["over"] else 1)
    return _("Round {round}, to {limit} points", round=number, limit=rules["points_limit"])


def _counters(rules: Rules, facts: MauMauFacts) -> list[Counter]:
    counters = []
    if facts["wish"]:
        wish = Names(rules).suit(facts["wish"])
        counters.append(Counter("wish", _("Wish"), wish, like="A" + facts["wish"]))
    if facts["owed"]:
        counters.append(Counter("owed", _("Cards to draw"), facts["owed"]))
    if rules["direction_change"] and rules["players"] > 2:
        way = _("clockwise") if facts["direction"] == 1 else _("anticlockwise")
        counters.append(Counter("direction", _("Direction"), way))
    if facts["ace_round_opener"] is not None:
        counters.append(Counter("ace_round", _("Ace round"), Name(facts["ace_round_opener"])))
    return counters


def _player(view: View, rules: Rules, facts: MauMauFacts, seat: int) -> Player:
    data = facts_of(view)
    counters = [Counter("cards", _("Cards"), facts["hand_sizes"][seat])]
    if rules["points_limit"] or data["over"]:
        counters.append(Counter("score", _("Penalty points"), data["scores"][seat]))
    zones = []
    if data["over"] and facts["hand_sizes"][seat]:
        endings = [event for event in data["events"] if event["type"] == "round_over"]
        zones = [Zone("open_hand", _("Holds"), ending["hands"][seat]) for ending in endings[-1:]]
    note = None
    if seat in facts.get("waiting", []):
        note = _("not safe yet")
    elif seat in facts["out"]:
        note = _("out, place {place}", place=facts["out"].index(seat) + 1)
    elif facts["called_mau"] and seat == facts["turn"]:
        note = _("Mau!")
    return Player(counters, zones, note)


def _prompt(view: View, rules: Rules, facts: MauMauFacts) -> Text:
    if facts["phase"] == "wishing":
        return _("Wish a suit for the turned-up card.")
    if facts["called_mau"] and not facts.get("promised"):
        return _("Now play a card.")
    if facts["phase"] == "just_drew":
        return _("Play the card that you drew if it fits, or pass.")
    if ban := last_card_ban(view):
        return Joined([demand(rules, facts), ban])
    if facts["phase"] not in ("facing_penalty", "facing_skip") and view.legal in (
        ["draw"],
        ["pass"],
    ):
        return Joined([demand(rules, facts), _("No card of yours fits.")])
    return demand(rules, facts)


def _action(view: View, rules: Rules, facts: MauMauFacts, move: str) -> Action:
    if move == "draw" and rules["draw_until_fit"] and not facts["owed"]:
        return Action(move, _("Draw until a card fits"), target=FACE_DOWN)
    if move == "draw":
        return Action(
            move, _n("Draw {n} card", "Draw {n} cards", facts["owed"] or 1), target=FACE_DOWN
        )
    if move == "pass":
        return Action(
            move, _("Miss a turn") if facts["phase"] == "facing_skip" else _c("move", "Pass")
        )
    names = Names(rules)
    card, _colon, addition = move.partition(":")
    if facts["phase"] == "wishing":
        return Action(move, _("Wish {suit}", suit=names.suit(addition)), like="A" + addition)
    label = named = names.bare_card(card)
    if addition == "more":
        return _promise(view, move, card, named)
    leads_round = facts["ace_round_opener"] == view.seat
    if addition == "round" and leads_round:
        label = _("{card}, continuing the ace round", card=named)
    elif addition == "round":
        label = _("{card}, opening an ace round", card=named)
    elif addition and not _next_card_ends_round(view, rules, facts):
        suit = names.suit(addition)
        label = _("{card}, wishing {suit}", card=named, suit=suit)
        return Action(move, label, [card], like="A" + addition, detail=suit)
    elif leads_round:
        label = _("{card}, closing the ace round", card=named)
    return Action(move, label, [card])


def _promise(view: View, move: str, card: str, named: Text) -> Action:
    partners = [held for held in view.hand if held[:-1] == card[:-1]]
    partners.remove(card)
    label = _("{card}, and another of its rank", card=named)
    hint = _("To play several cards at once, type them in order. The last one goes on top.")
    return Action(move, label, [card], hint=hint, partners=partners)
