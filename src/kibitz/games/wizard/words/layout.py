"""A Wizard view as a table for screens."""

from kibitz.base.text import Joined, Name, Text, _, _c, _n
from kibitz.core.table_layout import Action, Counter, Player, TableLayout, Zone
from kibitz.core.view import View
from kibitz.games.wizard.facts import WizardFacts, facts_of
from kibitz.games.wizard.notation import DECLARED_CARDS, colour_letter
from kibitz.games.wizard.words.special_cards import SPECIALS
from kibitz.games.wizard.words.texts import COLOUR_NAMES, card_name, declared_name

# Screens write a part only once if it is equal for several seats, which takes the same labels.
_CARDS, _BID, _TRICKS = _("Cards"), _("Bid"), _("Tricks")
_SO_FAR, _SCORE, _DEALER = _("So far"), _("Score"), _("dealer")
_TRUMP, _TURNED_UP, _TRICK, _LAST_TRICK = _("Trump"), _("Turned up"), _("Trick"), _("Last trick")
_BEFORE_PLAY = ("trump", "bid")


def table(view: View) -> TableLayout:
    facts = facts_of(view)
    rounds = len(view.game.rules["rounds"])
    return TableLayout(
        heading=_("Round {round} of {rounds}", round=facts["round"] + 1, rounds=rounds),
        counters=_counters(facts),
        zones=_zones(view, facts),
        players=[_player(view, facts, seat) for seat in range(view.game.players)],
        prompt=_prompt(view, facts),
        actions=[_action(move) for move in view.legal],
        hand_note=_hand_note(view, facts),
    )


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


def _counters(facts: WizardFacts) -> list[Counter]:
    trump: object = _c("trump", "none")
    if facts["trump"] or facts["phase"] == "trump":
        trump = COLOUR_NAMES.get(facts["trump"] or "", "?")
    counters = [Counter("trump", _TRUMP, trump, like=_card_of(facts["trump"]))]
    shown = [bid for bid in facts["bids"] if bid is not None]
    if shown and len(shown) == len(facts["have_bid"]):
        share = _("{part} of {whole}", part=sum(shown), whole=facts["hand_size"])
        counters.append(Counter("bids", _("Tricks bid"), share))
    return counters


def _card_of(colour: str | None) -> str:
    return f"{colour}1" if colour else ""


def _zones(view: View, facts: WizardFacts) -> list[Zone]:
    zones = []
    if facts["turned_up"]:
        zones.append(Zone("turned_up", _TURNED_UP, [facts["turned_up"]]))
    seats = [seat for seat, _card in facts["trick"]]
    best = None if facts["winning"] is None else seats.index(facts["winning"])
    zones.append(Zone("trick", _TRICK, [card for _seat, card in facts["trick"]], seats, best))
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
            return [Zone("last_trick", _LAST_TRICK, cards, seats, best, past=True)]
    return []


def _player(view: View, facts: WizardFacts, seat: int) -> Player:
    bid, points = facts["bids"][seat], facts["points_now"][seat]
    unshown = "?" if seat in facts["have_bid"] else "-"
    scoring = points is not None and facts["phase"] not in _BEFORE_PLAY
    counters = [
        Counter("cards", _CARDS, facts["hand_sizes"][seat]),
        Counter("bid", _BID, unshown if bid is None else bid),
        Counter("tricks", _TRICKS, facts["tricks"][seat]),
        Counter("points_now", _SO_FAR, f"{points:+}" if scoring else "-"),
        Counter("score", _SCORE, facts_of(view)["scores"][seat]),
    ]
    shown = facts["open_hands"][seat]
    zones = [Zone("open_hand", _("Holds"), shown)] if shown else []
    return Player(counters, zones, _DEALER if seat == facts["dealer"] else None)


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
