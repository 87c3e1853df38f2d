"""What the coach can say about Janosch."""

from collections.abc import Sequence
from statistics import fmean

from kibitz.base.text import Text, _, _c
from kibitz.core.bits import NONE, members
from kibitz.core.claims import decimal, percent
from kibitz.core.coaching import Coaching, Forecast, Lesson
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.janosch.coach import counting
from kibitz.games.janosch.coach.discard_reasons import DiscardChoice
from kibitz.games.janosch.coach.lessons import LESSONS
from kibitz.games.janosch.coach.reasons import (
    ASAF,
    HALVED,
    OWN_POINTS,
    RIVAL_CALLS,
    RIVALS_POINTS,
    WON,
    CallChoice,
    PickUpChoice,
    points,
)
from kibitz.games.janosch.coach.themes import THEMES
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.pack import pack_of
from kibitz.games.janosch.rules import JanoschState


class JanoschCoaching(Coaching):
    themes = THEMES

    def mistake_points(self) -> float:
        return 1.5

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(start, JanoschState)
        assert isinstance(end, JanoschState)
        if end.playing != start.playing:
            # The round is judged among all who played it, also those whom it put out.
            end = end.copy()
            assert isinstance(end, JanoschState)
            end.playing = start.playing
        winner, caller = end.round_winner(), end.caller
        asaf, seats = winner != caller, members(start.playing)
        own = int(end.round_points(seat, asaf))
        everyone = sum(int(end.round_points(other, asaf)) for other in seats)
        return {
            WON: winner == seat,
            ASAF: asaf and caller == seat,
            RIVAL_CALLS: caller not in (seat, NONE),
            HALVED: end.scores[seat] != start.scores[seat] + own,
            OWN_POINTS: own,
            RIVALS_POINTS: (everyone - own) / (len(seats) - 1),
        }

    def name(self, view: View, move: str) -> Text:
        if move == "draw":
            return _c("move", "drawing")
        if move == "call":
            return _c("move", "calling")
        if move.startswith("take:"):
            return _("taking {card}", card=move.removeprefix("take:"))
        return _("discarding {cards}", cards=move)

    def note(self, view: View, forecast: Forecast) -> Text:
        points_in = pack_of(view.game.rules).points_in
        move, held = forecast.move, points_in(view.hand)
        if move == "call":
            return _("Asaf {percent} of the time", percent=percent(forecast.outcomes[ASAF]))
        if move == "draw":
            assert view.seat is not None
            mean = held + fmean(counting.points_by_drawing(counting.known_state(view), view.seat))
            return _("leaves about {points} points", points=decimal(mean))
        if move.startswith("take:"):
            return _(
                "leaves {points}", points=points(held + points_in([move.removeprefix("take:")]))
            )
        return _("leaves {points}", points=points(held - points_in(move.split())))

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Text]:
        if "call" in (better.move, worse.move):
            return CallChoice(view, better, worse).reasons()
        choice = PickUpChoice if facts_of(view)["laid"] else DiscardChoice
        return choice(view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS
