"""The statistics in words, tables and charts, as the command line and the app show them."""

import textwrap
from datetime import datetime
from typing import NamedTuple

from kibitz.base import charts
from kibitz.base.text import Joined, Text, Voice, _, _n
from kibitz.bots.ladder import LEVELS
from kibitz.core.claims import decimal, percent
from kibitz.matches.outcome import GUEST, PERSON, TERMINAL
from kibitz.matches.result import victory_of
from kibitz.ratings.figures import Data
from kibitz.ratings.labels import labels
from kibitz.stats import drawing

NOTHING_YET = _("No match is finished yet. Play one, and it will be counted here.")
MOST_PLAYERS = 100
MOST_RIVALS = 15
SHORT_ID = 10

_NO_NAMES = _("Those who give no name are not ranked. Their matches are listed.")
_KINDS = {PERSON: _("own device"), GUEST: _("name only"), TERMINAL: _("terminal")}


class Part(NamedTuple):
    title: str
    lines: list[str]


class Report:
    """For one piece of data: an overview, a player, or a page of matches."""

    def __init__(self, data: Data, voice: Voice, width: int, glyphs: charts.Glyphs) -> None:
        self._data, self._voice, self._width, self._glyphs = data, voice, width, glyphs
        self._labels = labels(data, voice)

    def overview(self) -> list[Part]:
        return [
            Part(self._title(leaderboard), self._standings(leaderboard, leaderboard["players"]))
            for leaderboard in self._data["games"]
        ]

    def player(self) -> list[Part]:
        parts = []
        for leaderboard in self._data["games"]:
            lines = self._standings(leaderboard, [leaderboard]) + self._history(
                leaderboard["history"]
            )
            for breakdown in leaderboard["breakdowns"]:
                label = self._labels["measures"][leaderboard["game"]][breakdown["key"]]
                lines += ["", label, *self._bars(breakdown["bars"])]
            parts.append(
                Part(self._title(leaderboard), lines + self._rivals(leaderboard["rivals"]))
            )
        if parts and (others := self._data["namesakes"]):
            parts[-1].lines.extend(
                ["", *self._wrapped(_("Of the same name: {names}", names=others))]
            )
        return parts

    def describe(self, match: Data) -> Text:
        seats = sorted(match["seats"], key=lambda seat: seat["rank"])
        names = [Joined([self._name(seat), seat["score"]]) for seat in seats]
        winners = [self._name(seat) for seat in seats if seat["won"]]
        title = Joined([self._labels["games"][match["game"]], victory_of(winners)], ": ")
        return Joined([title, Joined(names, ", "), _reservation(match)])

    def _title(self, leaderboard: Data) -> str:
        count = _n("{n} match", "{n} matches", leaderboard["matches"])
        return self._voice(Joined([self._labels["games"][leaderboard["game"]], count], ": "))

    def _standings(self, leaderboard: Data, players: list[Data]) -> list[str]:
        if not players:
            return self._wrapped(_NO_NAMES)
        mixed = len({player["kind"] for player in players}) > 1 or bool(self._data.get("namesakes"))
        rows = [self._cells(leaderboard["game"], one, mixed) for one in players[:MOST_PLAYERS]]
        heads = list(dict.fromkeys(head for row in rows for head in row))
        table = [heads, *([row.get(head, "-") for head in heads] for row in rows)]
        lines = drawing.table(table, self._width)
        if others := len(players[MOST_PLAYERS:]):
            more = _n("And {n} more player.", "And {n} more players.", others)
            lines.append("  " + self._voice(more))
        if ratings := {one["bot"]: one["rating"] for one in leaderboard["bots"]}:
            marks = ", ".join(str(ratings[level]) for level in LEVELS)
            lines += ["", *self._wrapped(_("Levels 1 to 8 are rated {marks}.", marks=marks))]
        return lines

    def _wrapped(self, text: Text) -> list[str]:
        return ["  " + line for line in textwrap.wrap(self._voice(text), self._width - 2)]

    def _cells(self, game: str, row: Data, with_kind: bool) -> dict[str, str]:
        rating = f"{row['rating']} {self._glyphs.plus_minus}{row['rating_sigma']}"
        cells: list[tuple[object, object]] = [
            (_("Player"), row["name"]),
            *([(_("Known by"), _KINDS[row["kind"]])] if with_kind else []),
            (_("Rating"), rating if row["rated"] else "-"),
            (_("Matches"), row["matches"]),
            (_("Wins"), f"{row['wins']} ({percent(row['win_rate'])})"),
            (_("Streak (best)"), f"{row['streak']} ({row['best_streak']})"),
        ]
        for one in row["measures"]:
            label, value = self._labels["measures"][game][one["key"]], one["value"]
            if not one["share"]:
                cells.append((_("{measure} a match", measure=label), decimal(value, places=1)))
            elif value is None:
                cells.append((label, "-"))
            else:
                cells.append((label, f"{one['count']}/{one['of']} ({percent(value)})"))
        for one in row["coach"]:
            if one["unit"] == "points":
                cells.append((_("Points lost a move"), decimal(one["loss"], places=2)))
            else:
                cells.append((_("Wins lost a move"), decimal(one["loss"], places=3)))
        return {self._voice(head): self._voice(cell) for head, cell in cells}

    def _history(self, points: list[Data]) -> list[str]:
        if len(points) < 2:
            return []
        first, last = (local_time(points[at]["time"])[:10] for at in (0, -1))
        chart = drawing.curve([p["rating"] for p in points], first, last, self._width, self._glyphs)
        return ["", self._voice(_("Rating, match by match")), *chart]

    def _bars(self, bars: list[Data]) -> list[str]:
        rows = [
            (str(bar["at"]), share, f"{percent(share):>4} ({bar['count']}/{bar['of']})")
            for bar in bars
            if (share := bar["value"]) is not None
        ]
        return drawing.bars(rows, self._width, self._glyphs) if rows else []

    def _rivals(self, rivals: list[Data]) -> list[str]:
        heads = {
            "matches": _("Matches"),
            "ahead": _("Ahead"),
            "level": _("Tied"),
            "behind": _("Behind"),
        }
        rows = [[self._voice(head) for head in (_("Against"), *heads.values())]]
        for rival in rivals[:MOST_RIVALS]:
            rows.append([self._voice(self._name(rival)), *(str(rival[key]) for key in heads)])
        lines = ["", self._voice(_("Head to head")), *drawing.table(rows, self._width)]
        if others := len(rivals[MOST_RIVALS:]):
            lines.append(
                "  " + self._voice(_n("and {n} more rival", "and {n} more rivals", others))
            )
        return lines if rivals else []

    def _name(self, seat: Data) -> object:
        name = seat["name"]
        return _("{name} (bot)", name=LEVELS.get(name, name)) if seat["bot"] else name


def _reservation(match: Data) -> Text | None:
    if match["real_cards"]:
        return _("(with real cards, not rated)")
    if not match["counted"]:
        return _("(played on from another match, not counted)")
    if not match["rated"]:
        return _("(not rated)")
    left_out = [seat["name"] for seat in match["seats"] if not (seat["bot"] or seat["rated"])]
    return _("(not rated: {names})", names=left_out) if left_out else None


def local_time(iso: str) -> str:
    return f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}"
