"""The statistics as CSV."""

import csv
import re
from typing import TextIO

from kibitz.ratings.figures import Data

_STANDING = (
    "game name matches wins draws win_rate streak best_streak rated rating rating_sigma last_played"
    " kind"
)
_MATCH = "id game ended source rated assisted seat name bot score rank won counted real_cards kind"
# Where semicolons part the columns, as in German and Czech, a cell begins after each of those too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


def write_standings(data: Data, file: TextIO) -> None:
    """An overview or a player: a row for each player and game."""
    columns, rows = _STANDING.split(), []
    for leaderboard in data["games"]:
        for player in leaderboard.get("players", [leaderboard]):
            row = {column: (leaderboard | player)[column] for column in columns}
            for one in player["measures"]:
                row |= {one["key"]: one["value"], f"{one['key']}_count": one["count"]}
            rows.append(row | {f"loss_{one['unit']}": one["loss"] for one in player["coach"]})
    write_rows(columns, rows, file)


def write_matches(page: Data, file: TextIO) -> None:
    """A row for each seat of each match."""
    columns = _MATCH.split()
    rows = [
        {column: (match | seat | {"seat": number})[column] for column in columns}
        for match in page["matches"]
        for number, seat in enumerate(match["seats"])
    ]
    write_rows(columns, rows, file)


def write_rows(columns: list[str], rows: list[Data], file: TextIO) -> None:
    columns = [*dict.fromkeys([*columns, *(column for row in rows for column in row)])]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
