"""A Janosch view as a table for screens."""

from kibitz.base.text import Joined, Name, Text, _, _c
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
from kibitz.games.janosch.facts import JanoschFacts, facts_of
from kibitz.games.janosch.pack import pack_of


def table(view: View) -> TableLayout:
    facts = facts_of(view)
    rounds = len(facts_of(view)["sheet"]) + (0 if facts_of(view)["over"] else 1)
    held = pack_of(view.game.rules).points_in(view.hand)
    return TableLayout(
        heading=_("Round {round}", round=rounds),
        counters=[
            *([Counter("hand", _("Hand points"), held)] if view.hand else []),
            Counter("call_limit", _("Call limit"), view.game.rules["call_limit"]),
            Counter("score_limit", _("Score limit"), view.game.rules["score_limit"]),
        ],
        zones=_zones(facts),
        players=[_player(view, facts, seat) for seat in range(view.game.players)],
        prompt=_prompt(view, facts),
        actions=[_action(move) for move in view.legal],
        combines=True,
    )


def _zones(facts: JanoschFacts) -> list[Zone]:
    zones = [
        stock_zone(facts["stock_size"]),
        Zone("offer", _("Previous discard"), facts["offer"]),
    ]
    if len(facts["takeable"]) < len(set(facts["offer"])):
        zones.append(Zone("takeable", _("May be taken"), facts["takeable"]))
    if facts["laid"]:
        zones.append(Zone("laid", _("Just discarded"), facts["laid"]))
    return zones


def _player(view: View, facts: JanoschFacts, seat: int) -> Player:
    score = facts_of(view)["scores"][seat]
    counters = [
        Counter("cards", _("Cards"), facts["hand_sizes"][seat]),
        Counter("score", _("Score"), score),
    ]
    shown = facts["shown"][seat]
    zones = [Zone("shown", _("Known to hold"), shown)] if shown and seat != view.seat else []
    if score >= view.game.rules["score_limit"]:
        return Player(counters, zones, _c("Janosch player", "out"))
    return Player(counters, zones, _("caller") if seat == facts["caller"] else None)


def _prompt(view: View, facts: JanoschFacts) -> Text:
    if facts["laid"]:
        return _("Draw from the stock, or take from the previous discard.")
    if facts["caller"] is not None:
        return _("{name} has called. Make your final discard.", name=Name(facts["caller"]))
    if "call" in view.legal:
        return _("Call, or discard a card, a set or a run.")
    return _("Discard a card, a set or a run.")


def _action(move: str) -> Action:
    if move == "draw":
        return Action(move, _("Draw"), target=FACE_DOWN)
    if move == "call":
        return Action(move, _c("Janosch move", "Call"))
    if move.startswith("take:"):
        card = move.removeprefix("take:")
        return Action(move, _("Take {card}", card=card), target=card)
    return Action(move, _("Discard {cards}", cards=Joined(move.split())), move.split())
