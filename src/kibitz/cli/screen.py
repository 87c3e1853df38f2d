"""The way from a command into the app, which is imported only if it opens."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kibitz.cli import speech
from kibitz.lines.console import has_full_screen

if TYPE_CHECKING:
    from kibitz.tui.app import Kibitz, Opening
    from kibitz.tui.menu import Menu


def wants_screen(plain: bool) -> bool:
    return not plain and has_full_screen()


def open_app(
    opening: "Opening | None" = None,
    menu: "Callable[[Kibitz], Menu] | None" = None,
    tutor: bool = False,
) -> None:
    from kibitz.tui.app import Kibitz
    from kibitz.tui.home import main_menu

    Kibitz(speech.chosen_language, opening, menu or main_menu, tutor).run()
