"""The one frame in which every game is played and replayed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text as Styled
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from kibitz.base.text import Joined
from kibitz.core.log import Event
from kibitz.core.view import View
from kibitz.terminal.app.cards import LARGE, SMALL, Painter, clickable
from kibitz.terminal.app.hand import button_line, hand_lines, open_hand_lines
from kibitz.terminal.app.middle import middle_lines
from kibitz.terminal.app.panels import log_lines, player_lines, sheet_lines, wrapped
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.widgets import Lines

NARROWEST_LOG = 26
ROWS_FOR_LARGE_CARDS = 32
COLUMNS_FOR_SHEET = 120
MOST_FAR_ROWS = 14


class Scene(NamedTuple):
    painter: Painter
    view: View
    events: Sequence[Event]
    prompt: object
    picker: Picker | None = None
    open_hands: Mapping[int, Sequence[str]] = {}
    corner: object = ""
    is_warning: bool = False
    prompt_key: str = ""
    """The key that a click on the prompt presses."""
    is_coach_text: bool = False
    """Whether the prompt is the coach's, and may take rows from the far side."""
    marks: Mapping[str, str] = {}
    """A sign for some cards in the hand."""
    heading: object = None
    """In place of the table's own."""


class Board(Vertical):
    scene: Scene | None = None

    def compose(self) -> ComposeResult:
        yield Lines(id="title")
        with Horizontal(id="far"):
            yield from (Lines(id=name) for name in ("players", "log", "sheet"))
        yield from (Lines(id=name) for name in ("middle", "prompt", "buttons", "hand"))

    def on_resize(self) -> None:
        if self.scene:
            self.show(self.scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        painter, view, picker = scene.painter, scene.view, scene.picker
        table = picker.table if picker else view.game.table(view)
        width, height = self.app.size.width - 2, self.app.size.height - 1
        size = LARGE if height >= ROWS_FOR_LARGE_CARDS else SMALL
        near_rows = size.height + 2
        if scene.open_hands:
            near = open_hand_lines(painter, scene.open_hands, width)
            near_rows = max(near_rows, min(len(near), height - size.height - 10))
        else:
            near = hand_lines(painter, view.hand, picker, scene.marks, size, width)
        middle = middle_lines(painter, table, size, width)
        free_rows = height - 1 - len(middle) - near_rows
        if scene.is_coach_text:
            prompt, buttons = _speech_lines(scene, width, free_rows - len(table.players) - 1)
        else:
            prompt, buttons = _prompt_lines(scene, table.hand_note, width)
        far_rows = max(3, min(MOST_FAR_ROWS, free_rows - len(prompt) - len(buttons)))

        heading = scene.heading or table.heading
        title = Styled(painter.voice(Joined([view.game.title, heading], " · ")), "bold")
        corner = Styled(painter.voice(scene.corner))
        corner.truncate(max(1, width - title.cell_len - 1), overflow="ellipsis")
        corner.align("right", max(0, width - title.cell_len - 1))
        self._part("title").show([title + " " + corner])
        self._show_far(scene, player_lines(painter, view, table, far_rows, width // 2), far_rows)
        self._part("middle").show(middle, centred=True)
        self._show_prompt(scene, prompt, buttons)
        self._part("hand").styles.height = near_rows
        self._part("hand").show(near, centred=True)

    def _show_far(self, scene: Scene, players: list[Styled], rows: int) -> None:
        width = self.app.size.width
        players_width = max(line.cell_len for line in players) + 2
        players_width = min(max(players_width, width * 2 // 5), width - NARROWEST_LOG)
        header, *sheet = sheet_lines(scene.painter, scene.view)
        sheet_width = header.cell_len + 3
        if width < COLUMNS_FOR_SHEET or width - players_width - sheet_width < NARROWEST_LOG + 8:
            sheet_width = 0
        self.query_one("#far").styles.height = rows
        self._part("players").styles.width = players_width
        self._part("players").show(players)
        self._part("sheet").display = bool(sheet_width)
        self._part("sheet").styles.width = sheet_width
        self._part("sheet").show([header, *sheet[1 - rows :]])
        log_width = width - players_width - sheet_width - 3
        self._part("log").show(log_lines(scene.painter, scene.events, rows, log_width))

    def _show_prompt(self, scene: Scene, prompt: list[Styled], buttons: list[Styled]) -> None:
        is_asking = bool(scene.picker or scene.prompt_key or scene.is_coach_text)
        self._part("prompt").set_class(scene.is_warning, "warning")
        self._part("prompt").set_class(is_asking, "asking")
        self._part("prompt").show(prompt, centred=len(prompt) == 1)
        self._part("buttons").show(buttons, centred=True)

    def _part(self, name: str) -> Lines:
        return self.query_one(f"#{name}", Lines)


def _prompt_lines(scene: Scene, hand_note: object, width: int) -> tuple[list[Styled], list[Styled]]:
    """Two lines hold the prompt, the buttons and a note on the hand, as far as they fit."""
    painter, picker = scene.painter, scene.picker
    prompt = painter.sentence(scene.prompt)
    prompt.stylize(clickable(("key", scene.prompt_key) if scene.prompt_key else None))
    buttons = button_line(painter, picker, width) if picker else Styled()
    if picker and not buttons:
        hand_note = picker.hint() or hand_note
    if hand_note and not scene.is_warning:
        note = painter.sentence(hand_note)
        note.stylize_before("dim")
        if buttons or prompt.cell_len + 2 + note.cell_len <= width:
            prompt = Styled("  ").join([prompt, note])
        else:
            buttons = note
    if prompt.cell_len > width and (scene.is_warning or not buttons):
        prompt, buttons = wrapped(prompt, width)[:2]
    return [prompt], [buttons]


def _speech_lines(scene: Scene, width: int, rows: int) -> tuple[list[Styled], list[Styled]]:
    """The coach's words, cut where they would hide a player, and the buttons."""
    buttons = button_line(scene.painter, scene.picker, width) if scene.picker else None
    lines = wrapped(scene.painter.sentence(scene.prompt), width)
    if len(lines) > (room := max(2, rows) - bool(buttons)):
        lines = lines[:room]
        lines[-1].truncate(width - 2)
        lines[-1].append(" …")
    return lines, [buttons] if buttons else []
