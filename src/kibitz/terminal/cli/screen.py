"""The way from a command into the app, which is imported only if it opens."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kibitz.terminal.cli import messages
from kibitz.terminal.plain.console import has_full_screen

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz, Opening
    from kibitz.terminal.app.menu import Menu


def wants_screen(plain: bool) -> bool:
    return not plain and has_full_screen()


def open_app(
    opening: "Opening | None" = None,
    menu: "Callable[[Kibitz], Menu] | None" = None,
    tutor: bool = False,
) -> None:
    from kibitz.terminal.app.app import Kibitz
    from kibitz.terminal.app.home import main_menu

    Kibitz(messages.chosen_language, opening, menu or main_menu, tutor).run()
