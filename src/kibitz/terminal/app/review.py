"""A review's first screen: the wait for it, its graph, its summary and its list of mistakes."""

from collections.abc import Callable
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
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK, REVIEW
from kibitz.terminal.review_scope import ReviewScope

if TYPE_CHECKING:
    from kibitz.coach.review import Review

TO_MISTAKES = Key("Enter", _("See the mistakes on the table"), "enter")
TO_MOVES = Key("Enter", _("See the moves on the table"), "enter")
DRILL = Key("D", _("Drill them"), "d")
WIDEST = 110
BAR_WIDTH = 40


class ReviewScreen(KibitzScreen):
    """`find_scope` runs in the background. Without a `review`, one is made there too."""

    def __init__(
        self, find_scope: Callable[[], ReviewScope], review: "Review | None" = None
    ) -> None:
        super().__init__()
        self.find_scope = find_scope
        self.found = (find_scope(), review) if review else None
        self.progress = 0, 0
        self.trouble: object = None
        self.is_left = self.offers_drill = False

    def compose(self) -> ComposeResult:
        yield Lines([self.plain(REVIEW.meaning)], id="title")
        with VerticalScroll(id="review"):
            yield Lines(id="review-body")
        yield Lines(self.key_bar([BACK]), id="keys")

    def on_mount(self) -> None:
        if self.found is None:
            self.in_background(self.make, lambda _nothing: self.draw(), self.fail)

    def on_unmount(self) -> None:
        self.is_left = True

    def on_screen_resume(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def make(self) -> None:
        from kibitz.terminal.reviewing import note_progress, review_of

        scope = self.find_scope()
        review = review_of(scope, self.watch_work)
        self.trouble = note_progress(scope, review)
        self.found = scope, review

    def watch_work(self, done: int, total: int) -> None:
        if self.is_left:
            raise KibitzError(BACK.meaning)  # This ends the workers, and nobody hears of it.
        self.progress = done, total
        self.call_later(self.draw)

    def fail(self, error: KibitzError) -> None:
        self.trouble = error.reason
        self.draw()

    def draw(self) -> None:
        width, body = min(WIDEST, self.app.size.width - 3), self.query_one("#review-body", Lines)
        trouble = wrapped(Styled(self.say(self.trouble), "bold red"), width) if self.trouble else []
        if self.found is None:
            gap = [Styled()] * (self.app.size.height // 3)
            body.show([*gap, *(trouble or self.waiting_lines())], centred=True)
            return
        from kibitz.coach.telling import review_title
        from kibitz.terminal.reviewing import brings_drill

        scope, review = self.found
        painter = Painter(review.game, self.kibitz.voice.with_names(scope.names(self.kibitz.voice)))
        self.query_one("#title", Lines).show([self.plain(review_title(review, " · "))])
        body.show(spaced(trouble, review_lines(painter, review, width)))
        onward = [TO_MISTAKES if review.dearest() else TO_MOVES, SCROLL] if review.moves else []
        self.offers_drill = brings_drill(scope, review)
        onward[1:1] = [DRILL] * self.offers_drill
        self.query_one("#keys", Lines).show(self.key_bar([*onward, BACK]))

    def waiting_lines(self) -> list[Styled]:
        done, total = self.progress
        filled = BAR_WIDTH * done // max(1, total)
        bar = Styled.assemble(("━" * filled, "#2e9e57"), ("─" * (BAR_WIDTH - filled), "dim"))
        count = Styled(f"{done}/{total}" if total else "", "dim")
        return [self.plain(_("The coach goes through the moves…")), Styled(), bar, count]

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
        from kibitz.store.files.progress_file import ProgressFile
        from kibitz.terminal.app.drill import DrillScreen
        from kibitz.terminal.drilling import Drill

        progress_file = ProgressFile(self.found[0].match.game)
        self.app.push_screen(DrillScreen(Drill(progress_file, MISTAKES, None)))

    def open_mistake(self, index: int) -> None:
        if self.found is None or not self.is_active:
            return
        from kibitz.terminal.app.positions import PositionScreen

        scope, review = self.found
        if chosen := (review.dearest() or review.moves)[index : index + 1]:
            self.app.push_screen(PositionScreen(scope, review, chosen[0]))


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
    dearest = review.dearest()
    title = telling.DEAREST if dearest else telling.FAULTLESS
    mistakes = [Styled(painter.voice(title), "bold underline" if dearest else "bold")]
    for index, one in enumerate(dearest):
        told = [telling.place_of(one), telling.graded_move(one.choice.view, one.verdict)]
        start = Styled.assemble((f"{index + 1:2} ● ", GRADE_STYLES[one.verdict.grade]))
        for line in hanging(start, painter.sentence(Joined(told, " · ")), width):
            line.stylize(clickable(("mistake", index)))
            mistakes.append(line)
    legend = Styled(painter.voice(telling.COURSE), "dim")
    return [legend, *spaced(*seats, mistakes)]
