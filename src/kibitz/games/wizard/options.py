"""Wizard's options and presets."""

from kibitz.base.errors import RulesError
from kibitz.base.text import _, _c, _n
from kibitz.core.options import (
    Choice,
    Flag,
    Group,
    Length,
    Number,
    Numbers,
    Preset,
    Subset,
    players_option,
)
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.games.wizard.notation import DECK_SIZE, MOST_TRICKS, SPECIAL_CARDS

OPTIONS = (
    players_option(4, 2, 6),
    Numbers(
        "rounds",
        100,
        1,
        MOST_TRICKS,
        _("Rounds"),
        _("The hand size of each round. Usually 1, 2, 3 and so on, until all cards are dealt."),
    ),
    Flag(
        "dealer_leads",
        False,
        _("Dealer leads"),
        _("The dealer bids and leads first. Otherwise the next seat does."),
    ),
    Flag(
        "tricks_always_score",
        False,
        _("Tricks always score"),
        _("Each trick scores 10 points even when the bid is missed."),
    ),
    Choice(
        "jester_lead",
        "next",
        {"next": _("follow the next colour"), "free": _("nobody must follow")},
        _("After a jester lead"),
        ByScreen(
            _("After a led jester the next colour must be followed (next), or none (free)."),
            _("Whether the next colour must be followed after a led jester."),
        ),
    ),
    Choice(
        "even_bids",
        "allowed",
        {
            "allowed": _c("even bids", "allowed"),
            "forbidden": _c("even bids", "forbidden"),
            "canadian": _c("even bids", "Canadian rule"),
        },
        _("Bids that add up"),
        ByScreen(
            _(
                "Whether the last bidder may make the bids add up to the hand size. "
                "canadian bars only a sole leader in points, who may still bid 0."
            ),
            _(
                "Whether the last bidder may make the bids add up to the hand size. "
                "The Canadian rule bars only a sole leader in points, who may still bid 0."
            ),
        ),
    ),
    Choice(
        "bidding",
        "open",
        {
            "open": _c("bidding", "open"),
            "hidden": _c("bidding", "hidden"),
            "secret": _c("bidding", "secret"),
        },
        _("Bidding"),
        ByScreen(
            _(
                "Bids are made in turn (open), or all at once and shown before play (hidden) "
                "or after it (secret)."
            ),
            _(
                "Open bids are made in turn, the others all at once. "
                "Hidden ones are shown before play, and secret ones after it."
            ),
        ),
    ),
    Flag(
        "blind_one_card",
        False,
        _("Blind one-card rounds"),
        _("In a round of one card you bid seeing the others' cards, but not your own."),
    ),
    Number(
        "even_bids_from",
        1,
        1,
        MOST_TRICKS,
        _("Bids may not add up from hand size"),
        _("Where bids may not add up, that holds only in rounds with at least so many cards."),
    ),
    Subset(
        "special_cards",
        {
            "dragon": _("dragon"),
            "fairy": _("fairy"),
            "bomb": _("bomb"),
            "shapeshifter": _("shapeshifter"),
            "juggler": _("juggler"),
            "cloud": _("cloud"),
            "werewolf": _("werewolf"),
        },
        _("Special cards"),
        _("One of each joins the pack. Each has a power of its own, and need not follow colour."),
    ),
)

GROUPS = (
    Group(_("Cards and rounds"), ("special_cards", "rounds")),
    Group(_("Bidding"), ("even_bids", "even_bids_from", "bidding", "blind_one_card")),
    Group(_("Playing a trick"), ("dealer_leads", "jester_lead")),
    Group(_("Scoring"), ("tricks_always_score",)),
)

PRESETS = {
    "official": Preset(_("Official rules")),
    "learning-wizard": Preset(
        _("House rules of the Learning Wizard program"),
        dealer_leads=True,
        tricks_always_score=True,
        jester_lead="free",
    ),
    "anniversary": Preset(_("With all seven special cards"), special_cards=list(SPECIAL_CARDS)),
}


def _largest_hand(rules: Rules) -> int:
    players: int = rules["players"]
    return min(DECK_SIZE // players, MOST_TRICKS)


def complete(rules: Rules) -> None:
    most = _largest_hand(rules)
    if rules["rounds"] is None:
        rules["rounds"] = list(range(1, most + 1))
    if max(rules["rounds"]) > most:
        raise RulesError(
            _(
                "rounds has a hand size of {size}, but with players = {players} "
                "the deck allows at most {most}.",
                size=max(rules["rounds"]),
                players=rules["players"],
                most=most,
            )
        )
    if rules["even_bids"] != "allowed" and rules["bidding"] != "open":
        raise RulesError(
            ByScreen(
                _(
                    "even_bids = {even_bids} needs bidding = open, not {bidding}.",
                    even_bids=rules["even_bids"],
                    bidding=rules["bidding"],
                ),
                _("Only open bids can be kept from adding up."),
            )
        )
    if rules["blind_one_card"] and "werewolf" in rules["special_cards"]:
        raise RulesError(
            ByScreen(
                _("blind_one_card cannot go with the werewolf, whose holder must see it."),
                _("Blind rounds cannot go with the werewolf, whose holder must see it."),
            )
        )


def lengths(rules: Rules) -> list[Length]:
    most = _largest_hand(rules)
    sizes = [range(1, most // 3 + 1), range(2 - most % 2, most + 1, 2), range(1, most + 1)]
    return [
        Length(_n("{n} round", "{n} rounds", len(rounds)), {"rounds": list(rounds)})
        for rounds in sizes
    ]
