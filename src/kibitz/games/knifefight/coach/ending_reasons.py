"""Why one card is better to play face down in a round that can end the fight."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.counting import GOES_ON, WON
from kibitz.games.knifefight.coach.reasons import Choice, cards
from kibitz.games.knifefight.coach.themes import LAST_ROUND
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT


def last_round(choice: Choice) -> list[Text]:
    (wins, other_wins), (dies, other_dies) = choice.counts("wins"), choice.counts("dies")
    more_wins, fewer_deaths = wins - other_wins, other_dies - dies
    own, rivals = (choice.duel.rounds_left(seat).value for seat in (choice.seat, choice.rival))
    if 1 < own < rivals - 1:
        # So far behind, lasting this round wins nothing.
        fewer_deaths = 0
    if choice.is_few(2 * (more_wins + fewer_deaths)):
        return []
    if more_wins >= fewer_deaths:
        words = _(
            "{better} wins at once against {a} of your rival's {total} unseen cards, "
            "and {worse} against {b}.",
            **choice.blanks("wins"),
        )
    else:
        words = _(
            "{worse} loses at once against {b} of your rival's {total} unseen cards, "
            "and {better} against {a}.",
            **choice.blanks("dies"),
        )
    feints = choice.duel.count("feinted", choice.good if choice.other == PARRY else choice.bad)
    caveat = _("What follows your rival's feint is not counted.")
    return told(
        how_it_ends(choice), Reason(Joined([words, caveat]) if feints.value else words, feints)
    )


def how_it_ends(choice: Choice) -> Reason:
    duel, seat, rival = choice.duel, choice.seat, choice.rival
    own, rivals = duel.deck(seat), duel.deck(rival)
    wound = duel.worst_wound(choice.bad)
    own_bleeds = [duel.bleed(seat, more) for more in (0, wound.value)]
    bleeds = [duel.bleed(rival, more) for more in (0, choice.one, choice.other)]
    # One card is drawn before the bleeding.
    is_doomed, is_exposed = (own.value <= 1 + bleed.value for bleed in own_bleeds)
    is_out, kills, other_kills = (rivals.value <= 1 + bleed.value for bleed in bleeds)
    is_number, other_is_number = (REFLECT < value < PARRY for value in (choice.one, choice.other))
    kills, other_kills = kills and is_number and not is_out, other_kills and other_is_number
    (hits, other_hits), (dies, other_dies) = choice.counts("beats"), choice.counts("dies")
    other_kills = other_kills and other_hits > 0 and choice.other < PARRY - 1
    lasts = [duel.count("rival lasts", move) for move in (choice.good, choice.bad)]
    ends = {clash.end for card in choice.view.hand for clash in duel.clashes(card)}
    can_last = bool(ends & {GOES_ON, WON})
    parts = []
    if is_doomed and can_last and choice.one == DRESSING and choice.counts("heals")[0]:
        parts.append(_("Your deck runs out in this round unless the queen heals you."))
    elif is_doomed and not can_last:
        parts.append(_("Your deck runs out in this round, so play for a draw."))
    elif is_out and not is_doomed and any(count.value for count in lasts):
        parts.append(_("Your rival runs out in this round unless a queen heals."))
    elif is_out and not is_doomed:
        parts.append(_("Your rival runs out in this round anyway, so you only have to survive it."))
    if kills and other_kills and hits > other_hits:
        words = _(
            "Either card empties your rival's deck if it hits a number card, so play the one "
            "that hits more often."
        )
        parts.append(words)
    elif kills and hits and not other_kills:
        words = _(
            "Count the round through: your rival's deck holds {deck}, one is drawn, and if "
            "{better} hits a number card, the bleeding takes the rest.",
            deck=cards(rivals),
            **choice.names,
        )
        parts.append(words)
    elif is_exposed and not is_doomed and choice.other != FEINT and (is_out or other_dies > dies):
        words = _(
            "Watch your own deck: it holds {deck}, one is drawn, and if {worse} loses, "
            "the bleeding can take the rest.",
            deck=cards(own),
            **choice.names,
        )
        parts.append(words)
    given = own, rivals, wound, *own_bleeds, *bleeds, *lasts, choice.hand
    return Reason(Joined(parts or [_("This round can end the fight.")]), *given, theme=LAST_ROUND)
