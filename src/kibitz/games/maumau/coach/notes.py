"""A few words on what a move does, to show beside it in a ranking."""

from kibitz.base.text import Name, Text, _, _n
from kibitz.core.bits import NONE
from kibitz.core.cards import SUITS
from kibitz.core.claims import Fact
from kibitz.games.maumau.coach.effect import Effect, number
from kibitz.games.maumau.notation import DRAW, FACING_SKIP, MAU, PASS
from kibitz.games.maumau.words.texts import Names


def note_on(effect: Effect) -> Text:
    victim = Name(effect.victim)
    if effect.brings_back:
        return _(
            "{name} is back in play",
            name=victim,
            claim=effect.fact("brings back", True, effect.victim),
        )
    if effect.finishes():
        if effect.run[-1].wins():
            return _("you win at once", claim=Fact("wins", True, effect.run_fact().about))
        if effect.later.red_seven:
            return _("you empty your hand", claim=effect.run_fact())
        return _("you go out", claim=effect.run_fact())
    if effect.mover == NONE:
        return _("the round ends", claim=effect.fact("mover", NONE))
    if effect.draws_on:
        return _("you draw until a card fits")
    if effect.drawn:
        drawn = effect.fact("drawn", effect.drawn)
        return _n("you draw {n} card", "you draw {n} cards", effect.drawn, claim=drawn)
    if effect.move == MAU:
        return _("a card follows")
    if effect.later.promised:
        return _("another card follows")
    if effect.move in (DRAW, PASS):
        size = effect.fact("size", effect.size)
        return _n("you keep {n} card", "you keep {n} cards", effect.size, claim=size)
    if effect.penalty:
        penalty = effect.fact("penalty", effect.penalty, effect.victim)
        return _n(
            "{name} faces {n} card",
            "{name} faces {n} cards",
            effect.penalty,
            name=victim,
            claim=penalty,
        )
    if effect.moves_again():
        return _("you move again", claim=effect.fact("mover", effect.seat))
    if effect.skips() or effect.later.phase == FACING_SKIP:
        return _("{name} faces a skip", name=victim)
    followers, wilds = effect.followers(), effect.keeps(effect.state.wilds)
    left = _n(
        "{n} card left to follow {suit}",
        "{n} cards left to follow {suit}",
        number(followers),
        suit=Names(effect.state.rules).suit(SUITS[effect.suit]),
        claim=followers,
    )
    return _("{note}, plus {cards}", note=left, cards=wilds) if wilds.value else left
