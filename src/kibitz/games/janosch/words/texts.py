"""Janosch's events and refusals in words."""

from kibitz.base.text import Joined, Name, Text, _, _n, either
from kibitz.core.cards import NUMBER_OF, names_of
from kibitz.core.log import Event
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.core.view import View
from kibitz.games.janosch.facts import JanoschFacts, facts_of
from kibitz.games.janosch.pack import Pack, pack_of
from kibitz.games.janosch.reading import read_cards
from kibitz.games.janosch.rules import FIXED_REBATE


def narrate(rules: Rules, event: Event) -> Text | None:
    name = Name(event.get("seat", 0))
    match event["type"]:
        case "dealt":
            return _(
                "Round {round}: {card} is turned up, and {name} starts.",
                round=event["round"] + 1,
                card=event["card"],
                name=name,
            )
        case "discarded":
            return _("{name} discards {cards}.", name=name, cards=Joined(event["cards"]))
        case "drew" if "card" in event:
            return _("{name} draws {card} from the stock.", name=name, card=event["card"])
        case "drew":
            return _("{name} draws from the stock.", name=name)
        case "slapped":
            return _("{name} draws {card} and slaps it down.", name=name, card=event["card"])
        case "took":
            return _("{name} takes {card} from the discards.", name=name, card=event["card"])
        case "called":
            return _("{name} calls.", name=name)
        case "reshuffled" if event["card"] is None:
            return _("The buried cards are shuffled into a new stock.")
        case "reshuffled":
            return _(
                "The discards are shuffled into a new stock, and {card} is turned up.",
                card=event["card"],
            )
        case "round_over":
            return Joined(_round_over(rules, event), "\n")
    return None


def round_note(rules: Rules, line: Event) -> Text:
    rebates = [_rebate(rules, Name(seat), line["scores"][seat]) for seat in line["halved"]]
    return Joined([_verdict(line), _callers_points(rules, line), *rebates, *_out(line)])


def _rebate(rules: Rules, name: Name, left: int) -> Text:
    if rules["rebate"] == "fifty":
        return _(
            "The total of {name} drops from {full} to {left}.",
            name=name,
            full=left + FIXED_REBATE,
            left=left,
        )
    return _(
        "The total of {name} is halved from {full} to {half}.", name=name, full=2 * left, half=left
    )


def _callers_points(rules: Rules, line: Event) -> Text | None:
    caller = line["caller"]
    if caller is None:
        return None
    if not line["asaf"]:
        return _("The caller's hand does not count.")
    held = pack_of(rules).points_in(line["hands"][caller])
    return _(
        "{name} gets {held} for the hand and {penalty} as a penalty.",
        name=Name(caller),
        held=held,
        penalty=line["points"][caller] - held,
    )


def round_detail(rules: Rules, line: Event, seat: int) -> str:
    """The hand's sum, and what became of it if the points differ."""
    points, held = line["points"][seat], pack_of(rules).points_in(line["hands"][seat])
    if points is None:
        return ""
    if points == held:
        return str(held)
    return f"{held} + {points - held}" if points > held else f"{held} → {points}"


def _out(line: Event) -> list[Text]:
    return [_("{name} reaches the score limit.", name=Name(seat)) for seat in line["out"]]


def _round_over(rules: Rules, line: Event) -> list[Text]:
    seats = [seat for seat, points in enumerate(line["points"]) if points is not None]
    return [outcome(rules, line), *(_result(line, seat) for seat in seats)]


def outcome(rules: Rules, line: Event) -> Text:
    rebates = [
        _("The total of {name} drops by 50.", name=Name(seat))
        if rules["rebate"] == "fifty"
        else _("The total of {name} is halved.", name=Name(seat))
        for seat in line["halved"]
    ]
    return Joined([_verdict(line), *rebates, *_out(line)])


def _verdict(line: Event) -> Text:
    if line["caller"] is None:
        return _("The round runs out of turns: everyone scores their hand.")
    if line["asaf"]:
        return _(
            "Asaf! {name} beats the call of {caller}.",
            name=Name(line["winner"]),
            caller=Name(line["caller"]),
        )
    return _("The call holds: {name} wins the round.", name=Name(line["caller"]))


def _result(line: Event, seat: int) -> Text:
    return _n(
        "{name} shows {cards} and gets {n} point, total {total}",
        "{name} shows {cards} and gets {n} points, total {total}",
        line["points"][seat],
        name=Name(seat),
        cards=Joined(line["hands"][seat]),
        total=line["scores"][seat],
    )


def refusal(view: View, move: str) -> Text | None:
    facts = facts_of(view)
    if facts["laid"]:
        return _pick_up_refusal(facts, move, view.legal)
    if move == "call":
        return _call_refusal(view, facts)
    if move == "draw" or move.startswith("take:"):
        return _("Discard first, then pick up a card.")
    cards = read_cards(move)
    return _discard_refusal(pack_of(view.game.rules), cards, view.hand) if cards else None


def _pick_up_refusal(facts: JanoschFacts, move: str, legal: list[str]) -> Text:
    card = move.removeprefix("take:")
    if move == "call":
        return _("You may call only at the start of a turn.")
    if card == move or card not in NUMBER_OF:
        return ByScreen(
            _("Pick up a card now: {moves}.", moves=either(legal)),
            _(
                "You have discarded. Now draw from the stock, or take {cards}.",
                cards=either(facts["takeable"]),
            ),
        )
    if card in facts["offer"]:
        return _(
            "You may take only the first or last card of {cards}.", cards=Joined(facts["offer"])
        )
    if card in facts["laid"]:
        return _("You may not take from the discard that you have just made.")
    return _(
        "{card} is not on offer. You may take {cards}.", card=card, cards=either(facts["takeable"])
    )


def _call_refusal(view: View, facts: JanoschFacts) -> Text:
    if facts["caller"] is not None:
        return _("{name} has already called: this is your final turn.", name=Name(facts["caller"]))
    return _n(
        "Your hand has {n} point. You may call with {limit} at most.",
        "Your hand has {n} points. You may call with {limit} at most.",
        pack_of(view.game.rules).points_in(view.hand),
        limit=view.game.rules["call_limit"],
    )


def _discard_refusal(pack: Pack, cards: list[int], hand: list[str]) -> Text | None:
    names = names_of(cards)
    for name in names:
        if name not in hand:
            return _("You do not hold {card}.", card=name)
        if names.count(name) > hand.count(name):
            return _("You name {card} more often than you hold it.", card=name)
    spellings = [pack.moves[move] for move in pack.discards_of(cards)]
    if len(spellings) > 1:
        return _("These cards make more than one run. Choose {runs}.", runs=either(spellings))
    if spellings:
        return None
    return _(
        "{cards} is neither a set of one rank nor a run of three or more in one suit.",
        cards=Joined(names),
    )
