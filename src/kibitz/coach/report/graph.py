"""The course of a match as SVG. Places are in per cent, so that no label shrinks on a phone."""

from collections.abc import Sequence
from math import ceil

from kibitz.coach.report.markup import Html, tag
from kibitz.coach.review import Graded, Review
from kibitz.core.claims import percent
from kibitz.core.match import moves_of

SEAT_LOOKS = 6
MOST_ROUND_LABELS = 14


def seat_look(seat: int) -> str:
    return f"seat-{seat % SEAT_LOOKS}"


def anchor(one: Graded) -> str:
    return f"move-{one.choice.number}"


def line_sample(seat: int) -> Html:
    line = tag("path", d="M0 6h28", class_=f"course {seat_look(seat)}")
    return tag("svg", line, width=28, height=12, aria_hidden="true")


class Graph:
    """Needs a review with at least one move."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._first = review.moves[0].choice.number
        self._span = len(moves_of(review.match)) - self._first
        starts: dict[int, int] = {}
        for choice, _verdict in review.moves:
            starts.setdefault(choice.round, choice.number)
        self.rounds = starts if len(starts) > 1 else {}
        """The rounds that the axis shows, each with the number of its first choice."""

    def draw(self, title: str, marked: Sequence[tuple[Graded, str]], numbered: int) -> Html:
        """`marked` has mistakes with their titles, the dearest first. So many show their place."""
        marks = [
            self._mark(one, label, place if place <= numbered else None)
            for place, (one, label) in enumerate(marked, 1)
        ]
        lines = map(self._line, self._review.seats)
        return tag(
            "svg",
            *map(_level, (0, 0.25, 0.5, 0.75, 1)),
            *self._ticks(),
            tag("svg", *lines, viewBox="0 0 100 100", preserveAspectRatio="none"),
            *reversed(marks),  # The dearest lies on top.
            class_="graph",
            role="group",
            aria_label=title,
        )

    def _x(self, number: int) -> str:
        return f"{100 * (number - self._first) / self._span:.2f}"

    def _line(self, seat: int) -> Html:
        points = [f"{self._x(number)},{_y(chance)}" for number, chance in self._review.course(seat)]
        return tag("polyline", points=" ".join(points), class_=f"course {seat_look(seat)}")

    def _ticks(self) -> list[Html]:
        ticks, free_from = [], 0
        for round_, number in self.rounds.items():
            x = self._x(number) + "%"
            ticks.append(tag("line", x1=x, x2=x, y1=0, y2="100%"))
            if number >= free_from:
                ticks.append(tag("text", str(round_ + 1), x=x, y="100%", dy=24))
                free_from = number + ceil(self._span / MOST_ROUND_LABELS)
        return ticks

    def _mark(self, one: Graded, label: str, place: int | None) -> Html:
        x, y = self._x(one.choice.number) + "%", _y(one.verdict.win_chance) + "%"
        return tag(
            "a",
            tag("title", label),
            tag("circle", cx=x, cy=y, r=5 if place is None else 11),
            None if place is None else tag("text", str(place), x=x, y=y, dy=4),
            href=f"#{anchor(one)}",
            class_=seat_look(one.choice.seat),
        )


def _y(chance: float) -> str:
    return f"{100 * (1 - chance):.1f}"


def _level(chance: float) -> Html:
    y = _y(chance) + "%"
    label = tag("text", percent(chance), x=-13, y=y, dy=4, class_="level")
    return tag("g", tag("line", x1=0, x2="100%", y1=y, y2=y), label)
