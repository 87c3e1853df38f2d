"""The statistics' menu: everybody, each player, and past matches."""

import json
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text as Styled

from kibitz.core.errors import KibitzError
from kibitz.core.match import Match
from kibitz.core.record import from_record
from kibitz.core.text import _, _n
from kibitz.local.subject import of_record
from kibitz.matches.replay import Replay
from kibitz.stats.book import Book
from kibitz.stats.drawing import UNICODE
from kibitz.stats.figures import Data
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.telling import NOTHING_YET, Part, Teller, local_time
from kibitz.tui.menu import Entry, Menu
from kibitz.tui.pages import SCROLLING, WIDEST, Page
from kibitz.tui.panels import wrapped
from kibitz.tui.replay import ReplayScreen
from kibitz.tui.review import ReviewScreen
from kibitz.tui.words import REVIEW

if TYPE_CHECKING:
    from kibitz.tui.app import Kibitz

MOST_LISTED = 60
STANDINGS, PAST = _("Standings"), _("Past matches")


def entries(app: "Kibitz") -> list[Entry]:
    try:
        overview = _ask(Book.overview)
    except KibitzError as error:
        return [Entry(_("The statistics cannot be read."), None, error.reason)]
    played: dict[str, int] = {}
    for row in (row for board in overview["games"] for row in board["players"]):
        played[row["name"]] = played.get(row["name"], 0) + row["matches"]
    if not played:
        return [Entry(NOTHING_YET, None)]
    return [
        Entry(STANDINGS, partial(_show, app, STANDINGS, overview, Teller.overview)),
        Entry(PAST, partial(_guarded, app, partial(_list_matches, app, 0))),
        *(
            Entry(
                name,
                partial(_guarded, app, partial(_show_player, app, name)),
                _n("{n} match", "{n} matches", played[name]),
            )
            for name in sorted(played, key=lambda name: -played[name])[:MOST_LISTED]
        ),
    ]


def _ask(question: Callable[..., Any], *values: object, **named: object) -> Any:
    with closing(Book.open()) as book:
        return question(book, EVERYTHING, *values, **named)


def _guarded(app: "Kibitz", do: Callable[[], object]) -> None:
    try:
        do()
    except KibitzError as error:
        reason = Styled(app.voice(error.reason))
        app.push_screen(Page(_("Statistics"), partial(wrapped, reason)))


def _show(app: "Kibitz", title: object, data: Data, tell: Callable[[Teller], list[Part]]) -> None:
    def body(width: int) -> list[Styled]:
        lines: list[Styled] = []
        for heading, part in tell(Teller(data, app.voice, width, UNICODE)):
            lines += [Styled(), Styled(heading, "bold underline"), *map(Styled, part)]
        return lines[1:]

    app.push_screen(Page(title, body, SCROLLING))


def _show_player(app: "Kibitz", name: str) -> None:
    _show(app, name, _ask(Book.player, name), Teller.player)


def _list_matches(app: "Kibitz", offset: int) -> None:
    page = _ask(Book.matches, limit=MOST_LISTED, offset=offset)
    describe = Teller(page, app.voice, WIDEST, UNICODE).describe

    def stored(match_id: str) -> Match:
        return from_record(json.loads(_ask(Book.record, match_id)))

    def watch(match_id: str) -> None:
        app.push_screen(ReplayScreen(Replay(stored(match_id))))

    def review(match_id: str) -> None:
        app.push_screen(ReviewScreen(lambda: of_record(stored(match_id))))

    listed = [
        Entry(
            local_time(match["ended"]),
            partial(_guarded, app, partial(watch, match["id"])),
            describe(match),
            (REVIEW, partial(review, match["id"])),
        )
        for match in page["matches"]
    ]
    if page["more"]:
        older = partial(_list_matches, app, offset + MOST_LISTED)
        listed.append(Entry(_("Older matches"), partial(_guarded, app, older)))
    app.push_screen(Menu(PAST, lambda: listed))
