"""A game's page of lessons, drills and progress."""

from itertools import zip_longest

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult

from kibitz.base.text import Joined, _
from kibitz.coach import syllabus
from kibitz.coach.lessons import lesson_named
from kibitz.coach.syllabus import Offer
from kibitz.core.game import Game
from kibitz.seats import local_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.app.advice import hanging, spaced
from kibitz.terminal.app.cards import clickable
from kibitz.terminal.app.drill import DrillScreen
from kibitz.terminal.app.lesson import LessonScreen
from kibitz.terminal.app.pages import rules_page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.table import TableScreen
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK, LEARN, RULES
from kibitz.terminal.drilling import Drill

KEYS = (Key("↑ ↓ ← →", _("Choose")), Key("Enter", _("Start"), "enter"), RULES, BACK)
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

    def compose(self) -> ComposeResult:
        yield Lines([self.plain(Joined([LEARN, self.game.title], " · "))], id="title")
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

    def offers(self) -> list[Offer]:
        """The proposal, the lessons and the drills, as the cursor counts them."""
        progress = self.progress_file.progress
        proposal = syllabus.proposed(progress)
        return [proposal, *syllabus.lesson_offers(progress), *syllabus.drill_offers(progress)]

    def first_drill(self) -> int:
        return 1 + len(self.game.coaching().lessons())

    def draw(self) -> None:
        offers, progress, split = self.offers(), self.progress_file.progress, self.first_drill()
        width = min(WIDEST, self.app.size.width - 2)
        half = (width - GAP) // 2
        top = [Styled(), *self.entry(0, offers[0], "▶", width), Styled()]
        if self.progress_file.trouble:
            top += [
                *wrapped(Styled(self.say(self.progress_file.trouble), "bold red"), width),
                Styled(),
            ]
        if split > 1 and (note := syllabus.lessons_note(self.game)):
            top += [*wrapped(Styled(self.say(note), "dim"), width), Styled()]
        lessons = [
            self.entry(number, offer, f"{'✓' if offer.done else ' '} {number:2}", half)
            for number, offer in enumerate(offers[1:split], 1)
        ]
        # On a low screen the list keeps the cursor in view.
        room = self.app.size.height - 3 - len(top)
        above = sum(map(len, lessons[: self.cursor])) if self.cursor < split else 0
        listed = [line for lesson in lessons for line in lesson][max(0, above - room) :]
        drills = [self.header(syllabus.DRILLS)]
        for number, offer in enumerate(offers[split:], split):
            drills += self.entry(number, offer, "·", half)
            drills += [Styled(f"   {self.say(offer.remark)}", "dim")] if offer.remark else []
        standings = [self.header(syllabus.PROGRESS)]
        for sentence in syllabus.progress_in_words(progress):
            standings += wrapped(self.plain(sentence), half)
        left, right = [self.header(syllabus.LESSONS), *listed], spaced(drills, standings)
        if not listed:
            left, right = drills, standings
        rows = [
            Styled.assemble(one, " " * (half + GAP - one.cell_len), other)
            for one, other in zip_longest(left, right, fillvalue=Styled())
        ]
        self.query_one("#course", Lines).show([*top, *rows])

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
        key, offers, split = event.key.lower(), self.offers(), self.first_drill()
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
        offer, self.cursor = self.offers()[number], 0
        self.start(offer.kind, offer.key)

    def start(self, kind: str, key: str) -> None:
        if kind == syllabus.LESSON:
            self.app.push_screen(LessonScreen(self.progress_file, lesson_named(self.game, key)))
        elif kind == syllabus.DRILL:
            self.app.push_screen(DrillScreen(Drill(self.progress_file, key, self.seed)))
        else:
            self.app.push_screen(TableScreen(local_games.against(self.game, key, self.seed)))
