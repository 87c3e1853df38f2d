"""Why one card is better to play face down in a round that can end the fight."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.counting import GOES_ON, WON
from kibitz.games.knifefight.coach.reasons import Choice, cards
from kibitz.games.knifefight.coach.themes import LAST_ROUND
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY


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
    feints = int(choice.other == FEINT)
    own, rivals = duel.after_draw(seat, feints), duel.after_draw(rival)
    bearable, danger, needed = duel.fatal(seat), duel.fatal(seat, feints), duel.fatal(rival)
    wound = duel.worst_wound(choice.bad)
    is_doomed, is_out = not bearable.value, not needed.value
    kills, other_kills = (0 < needed.value <= one < PARRY for one in (choice.one, choice.other))
    (hits, other_hits), (dies, other_dies) = choice.counts("beats"), choice.counts("dies")
    other_kills = other_kills and other_hits > 0 and choice.other < PARRY - 1
    is_exposed = 0 < danger.value <= wound.value and (is_out or other_dies > dies)
    wins, other_wins = choice.counts("wins")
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
    elif (kills and hits and not other_kills) or (wins > other_wins and not (is_out or is_exposed)):
        words = _(
            "Count the round through: the draw leaves {deck} in your rival's deck, and {damage} "
            "more damage bleeds it empty.",
            deck=cards(rivals),
            damage=needed,
        )
        parts.append(words)
    elif is_exposed:
        words = _(
            "Watch your own deck: the draw after {worse} can leave {deck} in it, and then "
            "{damage} more damage bleeds it empty.",
            deck=cards(own),
            damage=danger,
            **choice.names,
        )
        parts.append(words)
    given = own, rivals, wound, bearable, needed, *lasts, choice.hand
    return Reason(Joined(parts or [_("This round can end the fight.")]), *given, theme=LAST_ROUND)
