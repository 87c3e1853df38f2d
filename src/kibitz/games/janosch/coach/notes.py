"""The few words beside each Janosch move in a ranking."""

from kibitz.base.text import Text, _
from kibitz.core.bits import NONE, members
from kibitz.core.cards import CARDS
from kibitz.core.claims import Certain, Fact, Forecast
from kibitz.core.view import View
from kibitz.games.janosch.cards import minus
from kibitz.games.janosch.coach import counting
from kibitz.games.janosch.coach.choice import left_by, points
from kibitz.games.janosch.coach.outcomes import ASAF, HOLDS
from kibitz.games.janosch.notation import CALL, DRAW, TAKE, is_discard


def note_on(view: View, forecast: Forecast) -> Text | None:
    assert view.seat is not None
    state, move = counting.known_state(view), view.game.move_numbers[forecast.move]
    pack, hand = state.pack, state.hands[view.seat]
    if move == CALL:
        if counting.call_must_hold(view):
            return _("wins the round {often}", often=Certain("call", HOLDS))
        return _("Asaf {often}", often=forecast.chance(ASAF, in_percent=True))
    if move == DRAW:
        added = counting.points_by_drawing(state, state.laid, hand, counting.drawable(view))
        if not added:
            return None
        mean = Fact("drawing leaves", pack.points_of(hand) + round(sum(added) / len(added)))
        return _("leaves about {points}", points=points(mean))
    moves, left = [forecast.move], points(left_by(view, forecast.move))
    if is_discard(move):
        offered = members(state.takeable(state.offer))
        card, group = counting.best_take(pack, minus(hand, pack.cards_of[move]), offered)
        moves.append(f"take:{CARDS[card]}")
    else:
        group = counting.group_with(pack, hand, move - TAKE)
        group = counting.beside_group(pack, hand, move - TAKE, group)
    if group == NONE or state.caller != NONE:
        return _("leaves {points}", points=left)
    cards = Fact("group", pack.moves[group], (pack.moves[group], *moves))
    if is_discard(move):
        return _("leaves {points}, can make {group}", points=left, group=cards)
    return _("leaves {points}, makes {group}", points=left, group=cards)
