"""Janosch's options and presets."""

from kibitz.base.errors import RulesError
from kibitz.base.text import _, _n
from kibitz.core.options import Choice, Flag, Group, Length, Number, Preset, players_option, settle
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.games.janosch.notation import LARGEST_HAND, USUAL_HAND

CARDS_A_PACK = 54

OPTIONS = (
    players_option(2, 2, 10),
    Number(
        "call_limit",
        5,
        0,
        50,
        _("Call limit"),
        _("The most points with which a hand may call."),
    ),
    Flag(
        "final_turns",
        True,
        _("Final turns"),
        _("After a call everyone else has one more turn."),
    ),
    Flag(
        "asaf_on_tie",
        False,
        _("Asaf on a tie"),
        _("A hand with as many points as the caller's beats it too."),
    ),
    Number("penalty", 30, 0, 1000, _("Asaf penalty"), _("The extra points for a beaten caller.")),
    Choice(
        "take_from_set",
        "ends",
        {"ends": _("the first or last card"), "any": _("any card")},
        _("Taking from a set"),
        ByScreen(
            _("Of a discarded set you may take the first or last card (ends), or any."),
            _("Which cards of a discarded set you may take."),
        ),
    ),
    Choice(
        "reshuffle",
        "all",
        {"all": _("all discards"), "keep_last": _("all but the last discard")},
        _("Reshuffle"),
        ByScreen(
            _("An empty stock is refilled with all discards, or the last one stays (keep_last)."),
            _("Which discards refill an empty stock."),
        ),
    ),
    Choice(
        "starter",
        "after_caller",
        {"after_caller": _("the seat after the caller"), "winner": _("the round's winner")},
        _("Next round's starter"),
        ByScreen(
            _(
                "The seat after the caller starts the next round (after_caller), "
                "or the winner does."
            ),
            _("Who starts the next round."),
        ),
    ),
    Number(
        "score_limit",
        100,
        1,
        10_000,
        _("Score limit"),
        _("A player whose total reaches this is out."),
    ),
    Flag(
        "elimination",
        False,
        _("Elimination"),
        _("The match goes on without those who are out, until one player is left."),
    ),
    Flag(
        "halving",
        False,
        _("Halving"),
        _("A total that rises to exactly 100 or 200 earns a rebate. Usually it is halved."),
    ),
    Number(
        "max_turns",
        300,
        1,
        10_000,
        _("Most turns in a round"),
        _("A round with no call ends after so many turns, counting all players."),
    ),
    Number(
        "max_rounds",
        200,
        1,
        1000,
        _("Most rounds"),
        _("The match ends after so many rounds at the latest."),
    ),
    Number(
        "hand_size",
        USUAL_HAND,
        3,
        LARGEST_HAND,
        _("Cards dealt"),
        _("How many cards each player gets in every round."),
    ),
    Number("decks", 1, 1, 2, _("Packs"), _("One or two packs of 52 cards and two jokers each.")),
    Choice(
        "face_values",
        "ten",
        {"ten": _("10 each"), "rising": _("11, 12 and 13")},
        _("Jack, queen and king"),
        ByScreen(
            _("Jack, queen and king count 10 each (ten), or 11, 12 and 13 (rising)."),
            _("How many points these cards count in a hand."),
        ),
    ),
    Choice(
        "rebate",
        "half",
        {"half": _("half the total"), "fifty": _("50 points")},
        _("Rebate"),
        ByScreen(
            _("With halving on, the rebate is half the total (half) or 50 points (fifty)."),
            _("With halving on: what is taken off a total that lands on a round number."),
        ),
    ),
    Choice(
        "rebate_every",
        100,
        {100: _("100 and 200"), 50: _("50, 100, 150 and 200")},
        _("Totals with a rebate"),
        ByScreen(
            _("With halving on, 100 and 200 earn the rebate (100), or 50 and 150 too (50)."),
            _("With halving on: the totals that earn the rebate when they are hit exactly."),
        ),
    ),
    Flag(
        "slap_down",
        False,
        _("Slap-down"),
        _("A drawn card of the rank that you have just discarded joins that discard at once."),
    ),
)

LATER_OPTIONS = ("hand_size", "decks", "face_values", "rebate", "rebate_every", "slap_down")
USUAL_OPTIONS = ("call_limit", "slap_down", "decks", "halving")
GROUPS = (
    Group(_("The cards"), ("decks", "hand_size", "face_values")),
    Group(_("Picking up"), ("slap_down", "take_from_set", "reshuffle")),
    Group(_("Calling"), ("call_limit", "final_turns", "asaf_on_tie", "penalty")),
    Group(_("Rebates"), ("halving", "rebate", "rebate_every")),
    Group(_("The match"), ("score_limit", "elimination", "starter", "max_turns", "max_rounds")),
)

PRESETS = {
    "classic": Preset(_("Classic")),
    "yaniv": Preset(
        _("Yaniv"),
        call_limit=7,
        final_turns=False,
        asaf_on_tie=True,
        take_from_set="any",
        reshuffle="keep_last",
        starter="winner",
        score_limit=201,
        elimination=True,
        halving=True,
    ),
}


def check_deal(rules: Rules) -> None:
    # One card is turned up, and the stock needs another.
    if rules["players"] * rules["hand_size"] + 2 > CARDS_A_PACK * rules["decks"]:
        raise RulesError(
            _(
                "One pack is too small for {players} players with {cards} cards each. "
                "Raise decks to 2, or lower hand_size.",
                players=rules["players"],
                cards=rules["hand_size"],
            )
        )


def lengths(rules: Rules) -> list[Length]:
    full = settle(OPTIONS, PRESETS, {"preset": rules["preset"]})["score_limit"]
    return [
        Length(_n("to {n} point", "to {n} points", limit), {"score_limit": limit})
        for limit in (full // 4, full - full // 2, full)
    ]
