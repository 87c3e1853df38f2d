"""The `knife-fight` command: the app, opened at that game's own menu."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from kibitz.base.text import _
from kibitz.games.knifefight.game import KnifeFight
from kibitz.terminal.cli.main import main as kibitz_main
from kibitz.terminal.plain.console import has_full_screen

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz
    from kibitz.terminal.app.menu import Menu


def main() -> None:
    if sys.argv[1:] or not has_full_screen():
        kibitz_main(["play", KnifeFight.name, *sys.argv[1:]], mods=False)
    from kibitz.terminal.app.app import Kibitz

    Kibitz(menu=own_menu).run()


def own_menu(app: "Kibitz") -> "Menu":
    from kibitz.terminal.app.home import QUIT, banner
    from kibitz.terminal.app.menu import Entry, Menu
    from kibitz.terminal.app.pages import rules_page
    from kibitz.terminal.app.table import TableScreen
    from kibitz.terminal.setup import last_setup

    def choose_size(values: dict[str, object]) -> None:
        setup = last_setup(app.settings, KnifeFight)
        setup._replace(game=KnifeFight(setup.game.rules | values)).remember(app.settings)
        app.go_back()

    def sizes(_app: "Kibitz") -> list[Entry]:
        return [Entry(s.title, partial(choose_size, s.values)) for s in KnifeFight().lengths()]

    def entries() -> list[Entry]:
        setup = last_setup(app.settings, KnifeFight)
        size = setup.game.lengths()[setup.game.length() or 0].title
        return [
            Entry(_("New game"), lambda: app.push_screen(TableScreen(setup.start(app.settings)))),
            Entry(_("Deck size"), partial(app.open_menu, _("Deck size"), sizes), size),
            Entry(_("Rules"), lambda: app.push_screen(rules_page(setup.game, app.voice))),
            Entry(QUIT.meaning, app.exit),
        ]

    return Menu(KnifeFight.title, entries, partial(banner, app, [KnifeFight.name]), QUIT)
