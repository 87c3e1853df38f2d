"""The statistics' menu: everybody, each player, and past matches."""

import json
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text as Styled

from kibitz.base.charts import UNICODE
from kibitz.base.errors import KibitzError
from kibitz.base.text import _, _n
from kibitz.core.match import Match
from kibitz.core.record import from_record
from kibitz.matches.replay import Replay
from kibitz.ratings.figures import Data
from kibitz.stats.report import NOTHING_YET, Part, Report, local_time
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.terminal.app.menu import Entry, Menu
from kibitz.terminal.app.pages import SCROLLING, WIDEST, Page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.replay import ReplayScreen
from kibitz.terminal.app.review import ReviewScreen
from kibitz.terminal.app.words import REVIEW
from kibitz.terminal.review_scope import of_record

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz

MOST_LISTED = 60
STANDINGS, PAST = _("Standings"), _("Past matches")


def entries(app: "Kibitz") -> list[Entry]:
    try:
        overview = _ask(Statistics.overview)
    except KibitzError as error:
        return [Entry(_("The statistics cannot be read."), None, error.reason)]
    played: dict[str, int] = {}
    for row in (row for board in overview["games"] for row in board["players"]):
        played[row["name"]] = played.get(row["name"], 0) + row["matches"]
    if not overview["games"]:
        return [Entry(NOTHING_YET, None)]
    return [
        Entry(STANDINGS, partial(_show, app, STANDINGS, overview, Report.overview)),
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
    with closing(Statistics.open()) as statistics:
        return question(statistics, EVERYTHING, *values, **named)


def _guarded(app: "Kibitz", do: Callable[[], object]) -> None:
    try:
        do()
    except KibitzError as error:
        reason = Styled(app.voice(error.reason))
        app.push_screen(Page(_("Statistics"), partial(wrapped, reason)))


def _show(app: "Kibitz", title: object, data: Data, tell: Callable[[Report], list[Part]]) -> None:
    def body(width: int) -> list[Styled]:
        lines: list[Styled] = []
        for heading, part in tell(Report(data, app.voice, width, UNICODE)):
            lines += [Styled(), Styled(heading, "bold underline"), *map(Styled, part)]
        return lines[1:]

    app.push_screen(Page(title, body, SCROLLING))


def _show_player(app: "Kibitz", name: str) -> None:
    _show(app, name, _ask(Statistics.player, name), Report.player)


def _list_matches(app: "Kibitz", offset: int) -> None:
    page = _ask(Statistics.matches, limit=MOST_LISTED, offset=offset)
    describe = Report(page, app.voice, WIDEST, UNICODE).describe

    def stored(match_id: str) -> Match:
        return from_record(json.loads(_ask(Statistics.record, match_id)))

    def watch(match_id: str) -> None:
        app.push_screen(ReplayScreen(Replay(stored(match_id))))

    def review(match_id: str) -> None:
        app.push_screen(ReviewScreen(lambda: of_record(stored(match_id))))

    listed = [
        Entry(
            local_time(match["ended"]),
            partial(_guarded, app, partial(watch, match["id"])),
            describe(match),
            None if match["real_cards"] else (REVIEW, partial(review, match["id"])),
        )
        for match in page["matches"]
    ]
    if page["more"]:
        older = partial(_list_matches, app, offset + MOST_LISTED)
        listed.append(Entry(_("Older matches"), partial(_guarded, app, older)))
    app.push_screen(Menu(PAST, lambda: listed))
