"""What one move does, in a few words."""

from kibitz.base.text import Text, _
from kibitz.core.bits import NONE
from kibitz.core.claims import Certain
from kibitz.core.coaching import WINS
from kibitz.games.knifefight.coach.counting import DRAWN, LOST, WON, Count, Duel
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY


def note(duel: Duel, move: str) -> Text:
    if duel.shown != NONE:
        return effect(duel, move)
    value, wins, total = duel.value(move), duel.count("wins", move), duel.total
    needs_no_second_move = value not in (DRESSING, FEINT)
    if duel.is_won() or (wins.value == total.value and needs_no_second_move):
        return _("wins the fight {surely}", surely=Certain(move, WINS))
    wounds = duel.count("loses to", move)
    # A rare win would make a risky card look good.
    is_likely = wins.value > 0 and wins.value >= wounds.value
    if is_likely and duel.count("feinted", move).value:
        return _("wins the fight against at least {a} of {total} cards", a=wins, total=total)
    if is_likely:
        return _("wins the fight against {a} of {total} cards", a=wins, total=total)
    if duel.count("dies", move).value == total.value:
        return _("loses the fight against all {total} cards", total=total)
    if value == PARRY:
        return _("stops every card")
    blanks = {"total": total, "wounds": wounds}
    if value == DRESSING:
        return _(
            "of {total} cards: heals against {heals}, loses to {wounds}",
            heals=duel.count("heals", move),
            **blanks,
        )
    blanks["hits"] = duel.count("beats", move)
    if value == FEINT:
        return _("of {total} cards: your answer beats {hits}, loses to {wounds}", **blanks)
    return _("of {total} cards: beats {hits}, loses to {wounds}", **blanks)


def effect(duel: Duel, move: str) -> Text:
    """Against a known card, to follow the move's name."""
    end, taken, dealt = duel.clashes(move)[0]
    if end in (WON, LOST):
        return _("wins the fight") if end == WON else _("loses the fight")
    if end == DRAWN:
        return _("ends the fight in a draw")
    damage = Count("damage changed", abs(dealt or taken), (move,))
    if dealt > 0:
        return _("deals {damage} damage", damage=damage)
    if dealt < 0:
        return _("lets your rival heal {damage} damage", damage=damage)
    if taken > 0:
        return _("costs you {damage} damage", damage=damage)
    if taken < 0:
        return _("heals {damage} damage", damage=damage)
    return _("changes nobody's damage")
