"""The statistics in lines."""

from collections.abc import Sequence

from kibitz.base import charts
from kibitz.base.text import Joined, _, printable
from kibitz.ratings.figures import Data
from kibitz.stats.report import NOTHING_YET, SHORT_ID, Report, local_time
from kibitz.terminal.plain.console import Console, writes_unicode
from kibitz.terminal.plain.pasting import to_paste


def show_standings(console: Console, data: Data, db_flags: Sequence[str] = ()) -> None:
    """An overview, or a player."""
    report, is_player = _report(console, data), "name" in data
    parts = report.player() if is_player else report.overview()
    for title, lines in parts:
        console.heading(printable(title))
        print(*lines, sep="\n")
    if not parts:
        console.say(NOTHING_YET)
    elif not is_player:
        print()
        one_player = to_paste("stats", "--player", "NAME", *db_flags)
        console.advise(_("Charts and rivals: {command}", command=one_player))
        listing = to_paste("stats", "matches", *db_flags)
        console.advise(_("Past matches: {command}", command=listing))


def show_matches(console: Console, page: Data, db_flags: Sequence[str] = ()) -> None:
    if not page["matches"]:
        console.say(NOTHING_YET)
        return
    describe = _report(console, page).describe
    rows = [(m["id"][:SHORT_ID], local_time(m["ended"]), describe(m)) for m in page["matches"]]
    console.grid(rows, indent="")
    print()
    if page["more"]:
        console.say(_("There are older ones. Raise --limit to see them."))
    if recorded := [match["id"][:SHORT_ID] for match in page["matches"] if not match["real_cards"]]:
        replay, review = (to_paste(one, recorded[0], *db_flags) for one in ("replay", "review"))
        console.advise(_("Open one with {replay} or {review}", replay=replay, review=review))


def show_deleted(console: Console, match: Data) -> None:
    words = _report(console, {"matches": [match]}).describe(match)
    when = Joined([match["id"][:SHORT_ID], local_time(match["ended"]), words])
    console.say(_("Deleted: {match}", match=when))


def _report(console: Console, data: Data) -> Report:
    glyphs = charts.UNICODE if writes_unicode() else charts.ASCII
    return Report(data, console.voice, console.width, glyphs)
