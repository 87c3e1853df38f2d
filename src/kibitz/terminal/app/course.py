"""A game's page of lessons, drills and progress."""

import time
from itertools import zip_longest

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult

from kibitz.base.text import Joined, _
from kibitz.coach import syllabus
from kibitz.coach.syllabus import Offer
from kibitz.core.game import Game
from kibitz.seats import local_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.app.advice import hanging
from kibitz.terminal.app.analysis import entry_screen
from kibitz.terminal.app.cards import clickable
from kibitz.terminal.app.pages import rules_page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.practice import practice_screen
from kibitz.terminal.app.table import TableScreen
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK, LEARN, RULES

KEYS = (Key("↑ ↓ ← →", _("Choose")), Key("Enter", _("Start"), "enter"), RULES, BACK)
ENTER_A_POSITION = Offer("analysis", "", _("Analyse a position"))
WIDEST = 100
GAP = 3


class CourseScreen(KibitzScreen):
    """`first` is the kind and key of what starts at once."""

    def __init__(
        self, game: Game, seed: int | None = None, first: tuple[str, str] | None = None
    ) -> None:
        super().__init__()
        self.game, self.seed, self.first = game, seed, first
        self.progress_file = ProgressFile(game)
        self.cursor = 0
        self.offers: list[Offer] = []
        """As the cursor counts them: the proposal, the lessons, then the other column."""

    def compose(self) -> ComposeResult:
        title = Joined([LEARN, self.game.title, syllabus.rules_in_words(self.game)], " · ")
        yield Lines([self.plain(title)], id="title")
        yield Lines(id="course")
        yield Lines(self.key_bar(KEYS), id="keys")

    def on_mount(self) -> None:
        if self.first:
            self.start(*self.first)

    def on_screen_resume(self) -> None:
        if self.progress_file.trouble is None:
            self.progress_file.read()
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def first_drill(self) -> int:
        return 1 + sum(offer.kind == syllabus.LESSON for offer in self.offers[1:])

    def draw(self) -> None:
        progress, now = self.progress_file.progress, time.time()
        width = min(WIDEST, self.app.size.width - 2)
        half = (width - GAP) // 2
        self.offers = [syllabus.proposed(progress, now)]
        top = [Styled(), *self.entry(0, self.offers[0], "▶", width), Styled()]
        if self.progress_file.trouble:
            top += [
                *wrapped(Styled(self.say(self.progress_file.trouble), "bold red"), width),
                Styled(),
            ]
        room = self.app.size.height - 2 - len(top)

        def add(column: list[Styled], title: object, offers: list[Offer], shown: int) -> int:
            """Gives how far the column must scroll to keep the offer of that number in view."""
            hidden = 0
            if title and offers:
                column += [*[Styled()] * bool(column), self.header(title)]
            for number, offer in enumerate(offers, len(self.offers)):
                is_lesson = offer.kind == syllabus.LESSON
                sign = f"{'✓' if offer.done else ' '} {number:2}" if is_lesson else "·"
                column += self.entry(number, offer, sign, half)
                if offer.remark:
                    column += hanging(Styled("   "), Styled(self.say(offer.remark), "dim"), half)
                if number == shown:
                    hidden = max(0, len(column) - room)
            self.offers += offers
            return hidden

        left: list[Styled] = []
        right = [self.header(syllabus.PROGRESS)]
        for sentence in syllabus.progress_in_words(progress):
            right += wrapped(self.plain(sentence), half)
        entering = [ENTER_A_POSITION] if self.game.position_entry() else []
        lessons, cursor = syllabus.lesson_offers(progress), self.cursor
        upcoming = next((at for at, one in enumerate(lessons, 1) if not one.done), len(lessons))
        shown = cursor if 0 < cursor <= len(lessons) else upcoming
        above_left = add(left, syllabus.LESSONS, lessons, shown)
        above_right = (
            add(right, None, list(filter(None, [syllabus.practice(progress)])), cursor)
            + add(right, syllabus.DRILLS, syllabus.drill_offers(progress, now) + entering, cursor)
            + add(right, syllabus.THEMES, syllabus.theme_offers(progress), cursor)
        )
        left, right = left[above_left:], right[above_right:]
        rows = [
            Styled.assemble(one, " " * (half + GAP - one.cell_len) * bool(left), other)
            for one, other in zip_longest(left, right, fillvalue=Styled())
        ]
        self.query_one("#course", Lines).show([*top, *rows[:room]])

    def header(self, title: object) -> Styled:
        return Styled(self.say(title), "bold underline")

    def entry(self, number: int, offer: Offer, sign: str, width: int) -> list[Styled]:
        start = Styled.assemble((f" {sign} ", "bold #2e9e57" if offer.done else "bold"))
        lines = hanging(start, self.plain(offer.title), width)
        for line in lines:
            line.truncate(width, pad=True)
            line.stylize("bold reverse" if number == self.cursor else "")
            line.stylize(clickable(("offer", number)))
        return lines

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:
            return
        key, offers, split = event.key.lower(), self.offers, self.first_drill()
        if key in ("up", "down"):
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(offers)
        elif key in ("left", "right", "tab"):
            self.cursor = 1 if self.cursor >= split or key == "left" else split
        elif key in ("enter", "space"):
            self.pick(self.cursor)
        elif key in list("123456789")[: split - 1]:
            self.pick(int(key))
        elif key == RULES.name:
            self.app.push_screen(rules_page(self.game, self.kibitz.voice))
        elif key in ("q", "escape"):
            self.app.pop_screen()
            return
        self.draw()

    def on_lines_clicked(self, click: Lines.Clicked) -> None:
        if self.is_active and isinstance(click.value, int):
            self.pick(click.value)

    def pick(self, number: int) -> None:
        offer, self.cursor = self.offers[number], 0
        if offer is ENTER_A_POSITION:
            self.app.push_screen(entry_screen(self.kibitz, self.game, {}))
        else:
            self.start(offer.kind, offer.key)

    def start(self, kind: str, key: str) -> None:
        if kind == syllabus.OPPONENT:
            self.app.push_screen(TableScreen(local_games.against(self.game, key, self.seed)))
        else:
            screen = practice_screen(self.game, kind, key, self.seed, self.progress_file)
            self.app.push_screen(screen)
