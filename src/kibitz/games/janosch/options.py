"""Janosch's options and presets."""

from kibitz.base.text import _, _c, _n
from kibitz.core.options import Choice, Flag, Length, Number, Preset, players_option, settle
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.games.janosch.notation import HAND_SIZE, HIGHEST_POINTS

OPTIONS = (
    players_option(2, 2, 10),
    Number(
        "call_limit",
        5,
        0,
        HAND_SIZE * HIGHEST_POINTS,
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
        _("A total that rises to exactly 100 or 200 is halved."),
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
)

PRESETS = {
    "classic": Preset(_("Rules of the Janosch program")),
    "yaniv": Preset(
        _c("preset", "Yaniv, without slap-downs"),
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


def lengths(rules: Rules) -> list[Length]:
    full = settle(OPTIONS, PRESETS, {"preset": rules["preset"]})["score_limit"]
    return [
        Length(_n("to {n} point", "to {n} points", limit), {"score_limit": limit})
        for limit in (full // 4, full - full // 2, full)
    ]
