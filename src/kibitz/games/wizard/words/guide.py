"""How to play Wizard under the rules in force."""

from kibitz.base.text import Joined, Text, _, _n
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section
from kibitz.games.wizard.words import special_cards


def guide(rules: Rules) -> list[Section]:
    return [
        Section(_("The aim"), _aim(rules)),
        Section(_("Deal and trump"), _deal(rules)),
        Section(_("Bidding"), _bidding(rules)),
        Section(_("Playing a trick"), _following(rules)),
        Section(_("Who takes the trick"), _taking()),
        *special_cards.guide(rules),
        Section(_("Scoring"), _scoring(rules)),
    ]


def _aim(rules: Rules) -> list[Text | None]:
    return [
        _("In each round, say how many tricks you will take, then take exactly that many."),
        _("A trick is one card from every player, and the best card takes it."),
        ByScreen(
            _(
                "The 60 cards are 1 to 13 in red (R), yellow (Y), green (G) and blue (B), "
                "four wizards (Z) and four jesters (N)."
            ),
            _(
                "The 60 cards are 1 to 13 in red R1, yellow Y1, green G1 and blue B1, "
                "four wizards Z and four jesters N."
            ),
        ),
        _n(
            "The match has {n} round, with this hand size: {sizes}.",
            "The match has {n} rounds, with these hand sizes: {sizes}.",
            len(rules["rounds"]),
            sizes=Joined(rules["rounds"], ", "),
        ),
    ]


def _deal(rules: Rules) -> list[Text | None]:
    return [
        _("After the deal one card is turned up. Its colour is trump, which beats the others."),
        _("If it is a jester, or no card is left, there is no trump."),
        ByScreen(
            _("If it is a wizard, the dealer names the trump (trump:R)."),
            _("If it is a wizard, the dealer names the trump."),
        ),
        _("The dealer is first to bid and to play.")
        if rules["dealer_leads"]
        else _("The player after the dealer is first to bid and to play."),
        _("The deal moves on by one seat each round."),
    ]


def _bidding(rules: Rules) -> list[Text | None]:
    manner = {
        "open": _("Players bid in turn, for all to hear."),
        "hidden": _("All bid at once, and the bids are shown when the last is in."),
        "secret": _("All bid at once, and the bids stay secret until the round is scored."),
    }
    evening = {
        "forbidden": _("The last bidder may not make the bids add up to the hand size."),
        "canadian": _(
            "A last bidder who has more points than everyone else may not make the bids add up "
            "to the hand size, except by bidding 0."
        ),
    }
    return [
        ByScreen(
            _("Bid any number of tricks from 0 to your hand size (bid:2)."),
            _("Bid any number of tricks from 0 to your hand size."),
        ),
        _("Wizards, high trumps and 13s are likely tricks."),
        manner[rules["bidding"]],
        evening.get(rules["even_bids"]),
        _("That holds only from a hand size of {size} on.", size=rules["even_bids_from"])
        if rules["even_bids"] in evening and rules["even_bids_from"] > 1
        else None,
        _("In a round of one card you bid seeing the others' cards, but not your own.")
        if rules["blind_one_card"]
        else None,
    ]


def _following(rules: Rules) -> list[Text | None]:
    return [
        _("The first player leads any card, and the others play one each in turn."),
        _("If you hold the colour that was led, you must play it, or else a wizard or a jester."),
        _("If you do not hold it, play anything: nobody has to trump or to win."),
        _("After a led wizard no colour must be followed."),
        _(
            "After a led jester no colour must be followed, but the first number card still "
            "sets the trick's colour."
        )
        if rules["jester_lead"] == "free"
        else _("After a led jester, the first card that is no jester counts as the lead."),
    ]


def _taking() -> list[Text | None]:
    return [
        _(
            "The first wizard takes the trick. With no wizard the highest trump does, and with "
            "no trump the highest card of the colour that was led."
        ),
        _("A jester loses, unless all cards are jesters: then the first one wins."),
        _("Whoever takes a trick leads the next."),
    ]


def _scoring(rules: Rules) -> list[Text | None]:
    return [
        _("Taking exactly your bid scores 20 points, and 10 for each trick: a bid of 2 scores 40."),
        _(
            "Otherwise each trick still scores 10, but you lose 10 for each trick over or under: "
            "bidding 1 and taking 3 scores 10."
        )
        if rules["tricks_always_score"]
        else _(
            "Otherwise you lose 10 points for each trick over or under: "
            "bidding 1 and taking 3 costs 20."
        ),
        _(
            '"So far" is what a player would score if the round ended now. '
            "On the score sheet, 1/2 is one trick for a bid of two."
        ),
        _("The highest total after the last round wins. Players who tie share the win."),
    ]
