"""What the coach can say about Mau-Mau."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Name, Text, _, _c, _n
from kibitz.core.bits import NONE
from kibitz.core.cards import SUITS
from kibitz.core.coaching import Coaching, Forecast, Lesson
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.maumau.coach import counting
from kibitz.games.maumau.coach.lessons import LESSONS
from kibitz.games.maumau.coach.reasons import CARDS_LEFT, OUT_FIRST, Choice
from kibitz.games.maumau.coach.themes import THEMES
from kibitz.games.maumau.facts import facts_of
from kibitz.games.maumau.notation import FACING_SKIP, MAU, PASS
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import Names


class MauMauCoaching(Coaching):
    themes = THEMES

    def mistake_points(self) -> float:
        return 3.0 if self.game.rules["card_points"] else 0.5

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(end, MauMauState)
        first = end.out.size > 0 and end.out.items[0] == seat
        return {OUT_FIRST: first, CARDS_LEFT: int(end.hand_size(seat))}

    def name(self, view: View, move: str) -> Text:
        facts = facts_of(view)
        if move == "draw":
            return _c("move", "taking the penalty") if facts["owed"] else _c("move", "drawing")
        if move == "pass":
            skipped = facts["phase"] == "facing_skip"
            return _c("move", "missing the turn") if skipped else _c("move", "passing")
        if move == "mau":
            return _c("move", "calling mau")
        card, _colon, addition = move.partition(":")
        if addition in SUITS:
            suit = Names(view.game.rules).suit(addition)
            if facts["phase"] == "wishing":
                return _("wishing {suit}", suit=suit)
            return _("{card} wishing {suit}", card=card, suit=suit)
        if addition == "more":
            return _("{card} with another of its rank", card=card)
        if addition:
            return _("{card} with an ace round", card=card)
        if facts["ace_round_opener"] == view.seat:
            return _("{card} closing the ace round", card=card)
        return Joined([card])

    def note(self, view: View, forecast: Forecast) -> Text:
        effect = counting.effect_of(view, forecast.move)
        victim = Name(effect.victim)
        if effect.brings_back:
            return _("{name} is back in play", name=victim)
        if effect.finish():
            return _("you empty your hand") if effect.later.red_seven else _("you go out")
        if effect.draws_on:
            return _("you draw until a card fits")
        if effect.later.promised and effect.card != NONE:
            return _("another card follows")
        if effect.drawn:
            return _n("you draw {n} card", "you draw {n} cards", effect.drawn)
        if effect.move in (MAU, PASS) or (effect.card == NONE and effect.mover != effect.seat):
            size = effect.size - (effect.move == MAU)
            return _n("you keep {n} card", "you keep {n} cards", size)
        if effect.penalty:
            return _n(
                "{name} faces {n} card", "{name} faces {n} cards", effect.penalty, name=victim
            )
        if effect.card != NONE and effect.mover == effect.seat:
            return _("you move again")
        if effect.mover == NONE and effect.state.waiting:
            return _("the round ends")
        if effect.skips() or effect.later.phase == FACING_SKIP:
            return _("{name} faces a skip", name=victim)
        suit = Names(view.game.rules).suit(SUITS[effect.suit])
        return _n(
            "{n} card left to follow {suit}",
            "{n} cards left to follow {suit}",
            len(effect.followers()),
            suit=suit,
        )

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Text]:
        return Choice(view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS
