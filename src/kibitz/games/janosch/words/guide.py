"""How to play Janosch under the rules in force."""

from kibitz.base.text import Text, _, _n, either
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section
from kibitz.games.janosch.rules import HIGHEST_REBATED_TOTAL


def guide(rules: Rules) -> list[Section]:
    return [
        Section(_("The aim"), _aim(rules)),
        Section(_("Discarding"), _discarding(rules)),
        Section(_("Picking up"), _picking_up(rules)),
        Section(_("Calling"), _calling(rules)),
        Section(_("The match"), _match(rules)),
    ]


def _aim(rules: Rules) -> list[Text | None]:
    return [
        _("Points are bad: make your hand light, and call when you think it is the lightest."),
        _("A joker counts 0, an ace 1, 2 to 10 their number, and jack, queen and king 10.")
        if rules["face_values"] == "ten"
        else _("A joker counts 0, an ace 1, 2 to 10 their number, jack 11, queen 12 and king 13."),
        _("The pack has 52 cards and two jokers.")
        if rules["decks"] == 1
        else _("Two packs are shuffled together: 104 cards and four jokers."),
        _n(
            "Everyone gets {n} card, and one more is turned up.",
            "Everyone gets {n} cards, and one more is turned up.",
            rules["hand_size"],
        ),
        _("In your turn you either call, or discard and then pick up one card."),
    ]


def _discarding(rules: Rules) -> list[Text | None]:
    return [
        _("Discard a single card, a set or a run."),
        _("A set is two or more cards of one rank, such as 7S 7H. Jokers may join it."),
        _("A set may hold the same card twice: 7H 7H.") if rules["decks"] > 1 else None,
        _("A run is three or more cards of one suit in sequence, such as 5H 6H 7H. Aces are low."),
        _("In a run with at least two real cards, jokers stand for missing ones: 5H JK 7H."),
        _("You always pick up just one card, so only sets and runs make your hand smaller.")
        if not rules["slap_down"]
        else None,
    ]


def _picking_up(rules: Rules) -> list[Text | None]:
    return [
        _("Draw the top card of the stock, or take a card of the discard made before yours."),
        _("At the start of a round, the turned-up card counts as that discard."),
        _("Of a set you may take any card, of a run only the first or last.")
        if rules["take_from_set"] == "any"
        else _("Of a set or run you may take only the first or last card."),
        _("A set lies in the order clubs, spades, hearts, diamonds, jokers.")
        if rules["take_from_set"] == "ends"
        else None,
        _("Everyone sees what you take. The rest of that discard is buried."),
        *(_slapping() if rules["slap_down"] else []),
        _("When the stock runs out, all discards are shuffled and a new card is turned up.")
        if rules["reshuffle"] == "all"
        else _("When the stock runs out, the buried cards are shuffled. The last discard stays."),
    ]


def _slapping() -> list[Text]:
    return [
        _(
            "If you draw a card of the rank of the single card or set that you have just "
            "discarded, it is slapped down: it joins that discard by itself, in the open."
        ),
        _("A joker is never slapped down, nor is a card that would be your only one."),
    ]


def _calling(rules: Rules) -> list[Text | None]:
    return [
        _n(
            "You may call at the start of your turn if your hand has at most {n} point.",
            "You may call at the start of your turn if your hand has at most {n} points.",
            rules["call_limit"],
        ),
        _("Everyone else then discards and picks up once more, and all hands are shown.")
        if rules["final_turns"]
        else _("All hands are then shown at once."),
        _("If another hand is lower than yours or equal to it, you are beaten: that is Asaf.")
        if rules["asaf_on_tie"]
        else _("If another hand is lower than yours, you are beaten: that is Asaf."),
        _(
            "A beaten caller scores the hand plus {penalty}. An unbeaten caller scores nothing.",
            penalty=rules["penalty"],
        ),
        _("Everyone else scores their hand, even a player who beats the caller."),
        _n(
            "If nobody calls within {n} turn, the round ends and everyone scores their hand.",
            "If nobody calls within {n} turns, the round ends and everyone scores their hand.",
            rules["max_turns"],
        ),
    ]


def _rebate(rules: Rules) -> Text:
    step = rules["rebate_every"]
    totals = either(list(range(step, HIGHEST_REBATED_TOTAL + 1, step)))
    if rules["rebate"] == "fifty":
        return _("A total that rises to exactly {totals} drops by 50.", totals=totals)
    return _("A total that rises to exactly {totals} is halved.", totals=totals)


def _match(rules: Rules) -> list[Text | None]:
    return [
        _("The caller starts the next round, or after Asaf the lowest other hand.")
        if rules["starter"] == "winner"
        else _("The player after the caller starts the next round."),
        _rebate(rules) if rules["halving"] else None,
        _("With a total of {limit} or more you are out.", limit=rules["score_limit"]),
        _("The others play on until fewer than two are left.")
        if rules["elimination"]
        else _("The match ends as soon as anyone is out."),
        _n(
            "The match lasts {n} round at most.",
            "The match lasts {n} rounds at most.",
            rules["max_rounds"],
        ),
        _("Of those who play the last round, the lowest total wins."),
    ]
