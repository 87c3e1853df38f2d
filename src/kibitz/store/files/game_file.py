"""Keeps a table on this computer: each match is a record, written after every move."""

from pathlib import Path

from kibitz.base.errors import RecordError
from kibitz.base.text import Text
from kibitz.core.match import Match
from kibitz.store.files import inbox, saved_games
from kibitz.table.change import Change
from kibitz.table.table import Table


class GameFile:
    """A `TableStore` that never fails: play goes on, and the next move tries again."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.error: Text | str | None = None
        """Why the last change could not be saved."""
        self.uncounted: Text | None = None
        """Why the finished match could not be handed to the statistics."""
        self._table: Table | None = None
        self._next_in_series: Path | None = None

    async def load(self) -> Table | None:
        """Nobody else changes this table, so the one in memory is the latest."""
        return self._table

    async def save(self, table: Table, change: Change) -> None:
        self._table = table
        if table.state.phase == "lobby":  # The seats change between two matches.
            return
        match = table.match
        if change.started:
            self.uncounted, self.path = None, self._path_for(table)
        if change.ended:
            self.uncounted = inbox.post(match, ended=change.ended)
        self.write(match)
        if change.ended:
            self._prepare_next_in_series(table, change.ended)

    def write(self, match: Match) -> None:
        try:
            self.path, self.error = saved_games.keep(match, self.path), None
        except RecordError as error:
            self.error = error.reason

    def _path_for(self, table: Table) -> Path:
        """Of a match that has begun. A series in a file of the user's goes on beside that."""
        series, path = table.series, None
        if series and series.played:
            path = self._next_in_series or saved_games.next_path(self.path, series.played + 1)
        self._next_in_series = None
        return path or saved_games.new_path(table.state.game)

    def _prepare_next_in_series(self, table: Table, now: float) -> None:
        """So that whoever stops now finds the series among the unfinished games."""
        if table.series and not table.series.decided:
            following = GameFile(self._path_for(table))
            following.write(table.rematch(now))
            self._next_in_series = following.path
