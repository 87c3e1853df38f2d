"""A review's first screen: the moves as they are graded, then its graph, summary and mistakes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.terminal.app.advice import GRADE_STYLES, hanging, spaced
from kibitz.terminal.app.cards import Painter, clickable
from kibitz.terminal.app.pages import SCROLL
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.playing import THINKING
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK, REVIEW
from kibitz.terminal.review_scope import ReviewScope

if TYPE_CHECKING:
    from kibitz.coach.review import Graded, Review

TO_MISTAKES = Key("Enter", _("See the mistakes on the table"), "enter")
TO_MOVES = Key("Enter", _("See the moves on the table"), "enter")
DRILL = Key("D", _("Drill them"), "d")
WIDEST = 110
BAR_WIDTH = 40
LATEST_SHOWN = 4
DRAW_SECONDS = 0.2


class ReviewScreen(KibitzScreen):
    """`find_scope` runs in the background, as does `keep`, which gets the finished review."""

    def __init__(
        self,
        find_scope: Callable[[], ReviewScope],
        jobs: int | None = None,
        keep: Callable[["Review"], object] = lambda _review: None,
    ) -> None:
        super().__init__()
        self.find_scope, self.jobs, self.keep = find_scope, jobs, keep
        self.so_far: tuple[ReviewScope, Review, int] | None = None
        """The moves that are graded, and how many there will be."""
        self.found: tuple[ReviewScope, Review, int] | None = None
        """The same as it is on show, so that a key means what the reader sees."""
        self.trouble: object = None
        self.is_done = self.is_left = self.offers_drill = False

    def compose(self) -> ComposeResult:
        yield Lines([self.plain(REVIEW.meaning)], id="title")
        with VerticalScroll(id="review"):
            yield Lines(id="review-body")
        yield Lines(self.key_bar([BACK]), id="keys")

    def on_mount(self) -> None:
        self.set_interval(DRAW_SECONDS, self.draw_news)
        self.in_background(self.make, self.finish, lambda error: self.finish(error.reason))

    def on_unmount(self) -> None:
        self.is_left = True

    def on_screen_resume(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def make(self) -> object:
        """Gives what went wrong on the side, if anything did."""
        from kibitz.coach.review import Review
        from kibitz.terminal.reviewing import note_progress, review_of

        def watch(moves: Sequence["Graded"], total: int) -> None:
            if self.is_left:
                raise KibitzError(BACK.meaning)  # This ends the workers, and nobody hears of it.
            self.so_far = scope, Review(scope.match, scope.seats, moves, scope.first_round), total

        scope = self.find_scope()
        review = review_of(scope, watch, self.jobs)
        trouble = note_progress(scope, review)
        self.keep(review)
        return trouble

    def finish(self, trouble: object) -> None:
        self.trouble, self.is_done = trouble, True
        self.draw()

    def draw_news(self) -> None:
        if self.found is not self.so_far:
            self.draw()

    def draw(self) -> None:
        width, body = min(WIDEST, self.app.size.width - 3), self.query_one("#review-body", Lines)
        trouble = wrapped(Styled(self.say(self.trouble), "bold red"), width) if self.trouble else []
        self.found = self.so_far
        if self.found is None:
            body.show(trouble or [self.plain(THINKING)])
            return
        from kibitz.coach.telling import review_title
        from kibitz.terminal.reviewing import brings_drill

        scope, review, total = self.found
        painter = Painter(review.game, self.kibitz.voice.with_names(scope.names(self.kibitz.voice)))
        onward = [TO_MISTAKES if review.dearest() else TO_MOVES, SCROLL] if review.moves else []
        if self.is_done and len(review.moves) == total:
            self.query_one("#title", Lines).show([self.plain(review_title(review, " · "))])
            body.show(spaced(trouble, review_lines(painter, review, width)))
            self.offers_drill = brings_drill(scope, review)
            onward[1:1] = [DRILL] * self.offers_drill
        else:
            body.show(spaced(trouble, working_lines(painter, review, total, width)))
        self.query_one("#keys", Lines).show(self.key_bar([*onward, BACK]))

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if self.is_active and key in ("q", "escape"):
            self.app.pop_screen()
        elif key in ("enter", "space", "right"):
            self.open_mistake(0)
        elif key == DRILL.name:
            self.open_drill()
        elif key in list("123456789"):
            self.open_mistake(int(key) - 1)

    def on_lines_clicked(self, click: Lines.Clicked) -> None:
        if isinstance(click.value, int):
            self.open_mistake(click.value)

    def open_drill(self) -> None:
        if self.found is None or not (self.is_active and self.offers_drill):
            return
        from kibitz.coach.drills import MISTAKES
        from kibitz.terminal.app.practice import practice_screen

        self.app.push_screen(practice_screen(self.found[1].game, "drill", MISTAKES))

    def open_mistake(self, index: int) -> None:
        if self.found is None or not self.is_active:
            return
        from kibitz.terminal.app.positions import PositionScreen

        scope, review, _total = self.found
        if chosen := (review.dearest() or review.moves)[index : index + 1]:
            self.app.push_screen(PositionScreen(scope, review, chosen[0]))


def working_lines(painter: Painter, review: "Review", total: int, width: int) -> list[Styled]:
    from kibitz.coach import telling

    done = len(review.moves)
    filled = BAR_WIDTH * done // max(1, total)
    bar = Styled.assemble(
        ("━" * filled, "#2e9e57"), ("─" * (BAR_WIDTH - filled) + f" {done}/{total}", "dim")
    )
    latest = [
        Styled.assemble(_dot(one), painter.sentence(telling.graded_line(one)))
        for one in review.moves[-LATEST_SHOWN:]
    ]
    faults = _mistake_lines(painter, review, width)
    title = Styled(painter.voice(telling.SO_FAR), "bold underline")
    return spaced([painter.sentence(telling.AT_WORK), bar, *latest], faults and [title, *faults])


def review_lines(painter: Painter, review: "Review", width: int) -> list[Styled]:
    from kibitz.coach import telling

    if not review.moves:
        return [painter.sentence(telling.NO_CHOICES)]
    seats = []
    for seat in review.seats:
        head, *rest = review.in_words(seat)
        graph = [Styled(line) for line in telling.graph(review, seat, width)]
        for line in graph:
            line.stylize("dim", 0, 6)
            line.stylize(GRADE_STYLES["blunder"] if "^" in line.plain else "#4a8fd9", 6)
        words = [line for text in rest for line in wrapped(painter.sentence(text), width)]
        seats.append([*wrapped(painter.sentence(head), width), *graph, *words])
    faults = _mistake_lines(painter, review, width)
    title = telling.DEAREST if faults else telling.FAULTLESS
    mistakes = [Styled(painter.voice(title), "bold underline" if faults else "bold"), *faults]
    legend = wrapped(Styled(painter.voice(review.legend()), "dim"), width)
    return [Styled(painter.voice(telling.COURSE), "dim"), *spaced(*seats, legend, mistakes)]


def _mistake_lines(painter: Painter, review: "Review", width: int) -> list[Styled]:
    from kibitz.coach import telling

    lines = []
    for index, one in enumerate(review.dearest()):
        told = Joined(
            [telling.graded_line(one), telling.theme_line(review.game, one.verdict.theme)]
        )
        for line in hanging(_dot(one, f"{index + 1:2} "), painter.sentence(told), width):
            line.stylize(clickable(("mistake", index)))
            lines.append(line)
    return lines


def _dot(one: "Graded", before: str = "") -> Styled:
    return Styled.assemble((f"{before}● ", GRADE_STYLES[one.verdict.grade]))
