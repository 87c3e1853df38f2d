"""The main menu, and the menus below it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text as Styled

from kibitz.base.text import LANGUAGES, Joined, Text, _
from kibitz.core.match import Match, notes_of
from kibitz.core.registry import game_class, game_names
from kibitz.matches.helping import TUTOR_IS
from kibitz.matches.names import shown_names
from kibitz.matches.replay import Replay
from kibitz.matches.result import result_in_words
from kibitz.store.files import saved_games
from kibitz.terminal.app.cards import LARGE, Painter, Shown
from kibitz.terminal.app.menu import Entry, Menu, setup_entries
from kibitz.terminal.app.new_game import NewGame
from kibitz.terminal.app.pages import rules_page
from kibitz.terminal.app.replay import ReplayScreen
from kibitz.terminal.app.review import ReviewScreen
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import LEARN, PACES, REVIEW
from kibitz.terminal.review_scope import of_record
from kibitz.terminal.setup import Setup

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz

MOST_LISTED = 60
NETWORK = _("Play over the network")
QUIT = Key("Q", _("Quit"), "q")

_SUITS = {
    "": _("Suits: as usual in the language"),
    "french": _("Suits: French"),
    "german": _("Suits: German"),
}
_THEMES = {"dark": _("Colours: dark"), "light": _("Colours: light")}


def main_menu(app: "Kibitz") -> Menu:
    def entries() -> list[Entry]:
        saved = list(islice(saved_games.matches_in(saved_games.UNFINISHED), 2))
        go_on: Callable[[], object] | None = partial(app.open_menu, _("Continue"), saved_entries)
        if len(saved) < 2:
            go_on = partial(app.resume, saved[0][0]) if saved else None
        return [
            Entry(_("Continue"), go_on, _described(app, saved[0][1]) if saved else ""),
            Entry(_("New game"), partial(app.open_menu, _("New game"), new_games)),
            Entry(LEARN, lambda: app.push_screen(learn_menu(app))),
            Entry(_("Replays"), partial(app.open_menu, _("Replays"), replays)),
            Entry(_("Rules"), partial(app.open_menu, _("Rules"), rules)),
            Entry(_("Settings"), partial(app.open_menu, _("Settings"), settings)),
            Entry(NETWORK, partial(app.open_menu, NETWORK, network)),
            Entry(_("Statistics"), partial(app.open_menu, _("Statistics"), statistics)),
            Entry(QUIT.meaning, app.exit),
        ]

    return Menu("K I B I T Z", entries, partial(banner, app, game_names()), QUIT)


def banner(app: "Kibitz", names: list[str]) -> list[Styled]:
    """Four cards, from each of these games in turn."""
    columns = []
    for index in range(4):
        game = game_class(names[index % len(names)])()
        shown = Shown((game.showcase or game.cards)[index % 3], raised=index % 2 == 1)
        columns.append(Painter(game, app.voice).row([shown], LARGE, LARGE.width, lift=True))
    return [Styled(" ").join(parts) for parts in zip(*columns, strict=True)]


def saved_entries(app: "Kibitz") -> list[Entry]:
    return [
        Entry(_dated(path), partial(app.resume, path), _described(app, match))
        for path, match in islice(saved_games.matches_in(saved_games.UNFINISHED), MOST_LISTED)
    ] or [Entry(_("There is no unfinished game to go on with."), None)]


def new_games(app: "Kibitz") -> list[Entry]:
    return setup_entries(app.settings, lambda setup: app.push_screen(NewGame(setup)))


def learn_menu(app: "Kibitz") -> Menu:
    def enter(setup: Setup) -> None:
        from kibitz.terminal.app.course import CourseScreen

        app.push_screen(CourseScreen(setup.game))

    return Menu(LEARN, partial(setup_entries, app.settings, enter))


def network(app: "Kibitz") -> list[Entry]:
    from kibitz.terminal.app.network import entries

    return entries(app)


def statistics(app: "Kibitz") -> list[Entry]:
    from kibitz.terminal.app.statistics import entries

    return entries(app)


def rules(app: "Kibitz") -> list[Entry]:
    return setup_entries(
        app.settings, lambda setup: app.push_screen(rules_page(setup.game, app.voice))
    )


def replays(app: "Kibitz") -> list[Entry]:
    def watch(match: Match) -> None:
        app.push_screen(ReplayScreen(Replay(match)))

    def review(match: Match) -> None:
        app.push_screen(ReviewScreen(partial(of_record, match)))

    return [
        Entry(
            _dated(path),
            partial(watch, match),
            _described(app, match),
            (REVIEW, partial(review, match)),
        )
        for path, match in islice(saved_games.matches_in(saved_games.FINISHED), MOST_LISTED)
    ] or [Entry(_("Finished games will be listed here."), None)]


def settings(app: "Kibitz") -> list[Entry]:
    language = LANGUAGES.get(app.settings["language"]) or _("as the system")
    labels = {
        "language": _("Language: {language}", language=language),
        "pace": PACES[app.settings["pace"]],
        "suits": _SUITS[app.settings["suits"]],
        "theme": _THEMES[app.settings["theme"]],
        "tutor": TUTOR_IS[app.tutor],
    }
    return [Entry(label, partial(app.change_setting, key)) for key, label in labels.items()]


def _dated(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


def _described(app: "Kibitz", match: Match) -> Text:
    names, view = shown_names(notes_of(match).get("names")), match.view(None)
    state = result_in_words(view) if match.over else match.game.table(view).heading
    said = app.voice.with_names(names)(state)
    return Joined([match.game.title, said, ", ".join(names) or None], " · ")
