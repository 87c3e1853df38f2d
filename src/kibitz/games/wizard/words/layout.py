"""A Wizard view as a table for screens."""

from collections.abc import Sequence
from functools import lru_cache

from kibitz.base.text import Joined, Name, Text, _, _c, _n
from kibitz.core.game import Game
from kibitz.core.table_layout import Action, Counter, Player, TableLayout, Zone
from kibitz.core.view import View
from kibitz.games.wizard.facts import ViewData, WizardFacts, facts_of
from kibitz.games.wizard.notation import DECLARED_CARDS, colour_letter
from kibitz.games.wizard.words.special_cards import SPECIALS
from kibitz.games.wizard.words.texts import COLOUR_NAMES, card_name, declared_name

_BEFORE_PLAY = ("trump", "bid")

# A table's seats are drawn one after the other, and mostly alike. Screens write equal parts once.
_once_a_table = lru_cache(maxsize=32)


def table(view: View) -> TableLayout:
    facts = facts_of(view)
    bids = [bid for bid in facts["bids"] if bid is not None]
    total = sum(bids) if bids and len(bids) == len(facts["have_bid"]) else None
    return TableLayout(
        heading=_heading(view.game, facts["round"]),
        counters=_counters(facts["trump"], facts["phase"], total, facts["hand_size"]),
        zones=_zones(view, facts),
        players=[_player(facts, seat) for seat in range(view.game.players)],
        prompt=_prompt(view, facts),
        actions=[_action(move) for move in view.legal],
        hand_note=_hand_note(view, facts),
    )


@_once_a_table
def _heading(game: Game, finished: int) -> Text:
    return _("Round {round} of {rounds}", round=finished + 1, rounds=len(game.rules["rounds"]))


def _hand_note(view: View, facts: WizardFacts) -> Text | None:
    notes = []
    if view.seat is not None and not view.hand and facts["phase"] in _BEFORE_PLAY:
        notes.append(_("You see your card only after the bids."))
    if facts["phase"] == "pass" and facts["passed"]:
        notes.append(_("You pass {card}.", card=facts["passed"]))
    if view.legal and facts["phase"] == "bid":
        size = facts["hand_size"]
        notes += [
            _("Not {bid}: the bids may not add up to {size}.", bid=bid, size=size)
            for bid in range(size + 1)
            if f"bid:{bid}" not in view.legal and bid + sum(filter(None, facts["bids"])) == size
        ]
    return Joined(notes) if notes else None


@_once_a_table
def _counters(colour: str | None, phase: str, bid: int | None, tricks: int) -> Sequence[Counter]:
    trump: object = _c("trump", "none")
    if colour or phase == "trump":
        trump = COLOUR_NAMES.get(colour or "", "?")
    counter = Counter("trump", _("Trump"), trump, like=_card_of(colour))
    if bid is None:
        return [counter]
    share = _("{part} of {whole}", part=bid, whole=tricks)
    return [counter, Counter("bids", _("Tricks bid"), share)]


def _card_of(colour: str | None) -> str:
    return f"{colour}1" if colour else ""


def _zones(view: View, facts: WizardFacts) -> list[Zone]:
    zones = []
    if facts["turned_up"]:
        zones.append(Zone("turned_up", _("Turned up"), [facts["turned_up"]]))
    seats = [seat for seat, _card in facts["trick"]]
    best = None if facts["winning"] is None else seats.index(facts["winning"])
    zones.append(Zone("trick", _("Trick"), [card for _seat, card in facts["trick"]], seats, best))
    return zones + _last_trick(view)


def _last_trick(view: View) -> list[Zone]:
    # From the events, as those still hold it when the next round is already dealt.
    events = facts_of(view)["events"]
    for index in reversed(range(len(events))):
        if events[index]["type"] == "trick_won":
            played = events[max(0, index - view.game.players) : index]
            seats = [event["seat"] for event in played]
            cards = [event["card"] for event in played]
            best = None if events[index].get("bombed") else seats.index(events[index]["seat"])
            return [Zone("last_trick", _("Last trick"), cards, seats, best, past=True)]
    return []


def _player(facts: ViewData, seat: int) -> Player:
    bid, points = facts["bids"][seat], facts["points_now"][seat]
    return _player_with(
        facts["hand_sizes"][seat],
        bid if bid is not None else "?" if seat in facts["have_bid"] else "-",
        facts["tricks"][seat],
        None if facts["phase"] in _BEFORE_PLAY else points,
        facts["scores"][seat],
        seat == facts["dealer"],
        *facts["open_hands"][seat] or (),
    )


@_once_a_table
def _player_with(
    cards: int,
    bid: int | str,
    tricks: int,
    points: int | None,
    score: int,
    deals: bool,
    *shown: str,
) -> Player:
    counters = [
        Counter("cards", _("Cards"), cards),
        Counter("bid", _("Bid"), bid),
        Counter("tricks", _("Tricks"), tricks),
        Counter("points_now", _("So far"), "-" if points is None else f"{points:+}"),
        Counter("score", _("Score"), score),
    ]
    zones = [Zone("open_hand", _("Holds"), list(shown))] if shown else []
    return Player(counters, zones, _("dealer") if deals else None)


def _prompt(view: View, facts: WizardFacts) -> Text:
    if facts["phase"] == "trump" and facts.get("werewolf") is not None:
        return _("You swap the werewolf for {card}. Name the trump.", card=facts["turned_up"])
    if facts["phase"] == "trump":
        return _("Name the trump.")
    if facts["phase"] == "pass":
        receiver = Name(((view.seat or 0) + 1) % view.game.players)
        return _("The juggler: choose a card for {name}.", name=receiver)
    if facts["phase"] == "rebid":
        return _("You got the cloud: change your bid by one.")
    if facts["phase"] == "bid":
        return _("How many tricks will you take?")
    colour = facts["must_follow"]
    if colour and colour in map(colour_letter, view.hand):
        if any(card in SPECIALS for card in view.hand):
            return _("Follow {colour}, or play a card with no colour.", colour=COLOUR_NAMES[colour])
        if all(map(colour_letter, view.hand)):
            return _("Follow {colour}.", colour=COLOUR_NAMES[colour])
        return _("Follow {colour}, or play a wizard or a jester.", colour=COLOUR_NAMES[colour])
    return _("Play any card.") if facts["trick"] else _("Lead a card.")


def _action(move: str) -> Action:
    kind, _colon, what = move.partition(":")
    if kind == "bid":
        return Action(move, _n("{n} trick", "{n} tricks", int(what)), number=int(what))
    if kind == "give":
        return Action(move, _("Pass {card}", card=what), [what])
    if move in DECLARED_CARDS:
        like = _card_of(what) if what in COLOUR_NAMES else what
        return Action(move, card_name(move), [kind], like=like, detail=declared_name(what))
    if move == "trump:none":
        return Action(move, _("no trump"))
    if kind == "trump":
        return Action(move, COLOUR_NAMES[what], like=_card_of(what))
    return Action(move, card_name(move), [move])
