"""The app: its settings, and the way from screen to screen."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from kibitz.base.errors import KibitzError
from kibitz.base.language import locale_language
from kibitz.base.text import Voice
from kibitz.matches.replay import Replay
from kibitz.seats import local_games
from kibitz.seats.hosting import Hosting
from kibitz.seats.seat import Seat
from kibitz.store.files.settings import Settings
from kibitz.terminal.app.home import main_menu
from kibitz.terminal.app.menu import Entry, Menu
from kibitz.terminal.app.replay import ReplayScreen
from kibitz.terminal.app.table import TableScreen
from kibitz.terminal.uncompiled import slowness_notice

Opening = Seat | Replay | Callable[["Kibitz"], Screen[None]]

# Textual's own empty screen, and our first menu.
_SCREENS_AT_HOME = 2
_NOTICE_SECONDS = 15


class Kibitz(App[None]):
    TITLE = "Kibitz"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(
        self,
        language: str | None = None,
        opening: "Opening | None" = None,
        menu: Callable[["Kibitz"], Menu] = main_menu,
        tutor: bool = False,
    ) -> None:
        super().__init__()
        self.settings = Settings()
        self.language = language
        self.tutor = tutor or self.settings["tutor"] == "on"
        self.opening = opening
        self.first_menu = menu
        self.hosting = Hosting()
        self.apply_settings()

    def on_mount(self) -> None:
        self.push_screen(self.first_menu(self))
        if isinstance(self.opening, Replay):
            self.push_screen(ReplayScreen(self.opening))
        elif callable(self.opening):
            self.push_screen(self.opening(self))
        elif self.opening is not None:
            self.push_screen(TableScreen(self.opening))
        if notice := slowness_notice():
            text = self.voice(notice)
            self.notify(text, severity="warning", timeout=_NOTICE_SECONDS, markup=False)

    def on_unmount(self) -> None:
        self.hosting.stop()

    def apply_settings(self) -> None:
        language = self.language or self.settings["language"] or locale_language()
        self.voice = Voice(language, suits=self.settings["suits"])
        self.theme = f"textual-{self.settings['theme']}"

    def change_setting(self, key: str) -> None:
        if key == "tutor":  # A flag may have switched it on, against the setting.
            self.tutor = not self.tutor
            self.settings.remember(key, "on" if self.tutor else "off")
            return
        self.settings.cycle(key)
        if key == "language":
            self.language = None
        self.apply_settings()

    def open_menu(self, title: object, entries: Callable[["Kibitz"], Sequence[Entry]]) -> None:
        self.push_screen(Menu(title, partial(entries, self)))

    def show_over_menu(self, screen: Screen[None]) -> None:
        """Show a screen from which the way back leads straight to the first menu."""
        while len(self.screen_stack) > _SCREENS_AT_HOME:
            self.pop_screen()
        self.push_screen(screen)

    def play_at(self, seat: Seat | None) -> None:
        """With None, return to the table that lies below the screens on top."""
        if seat is not None:
            self.show_over_menu(TableScreen(seat))
        while not isinstance(self.screen, TableScreen):
            self.pop_screen()

    def go_back(self) -> None:
        if len(self.screen_stack) > _SCREENS_AT_HOME:
            self.pop_screen()
        else:
            self.exit()

    def resume(self, path: Path) -> None:
        try:
            self.show_over_menu(TableScreen(local_games.resume(path)))
        except KibitzError as error:
            self.notify(self.voice(error.reason), severity="error", markup=False)
