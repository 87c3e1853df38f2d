"""One table as rows of the database."""

import time
from collections.abc import Callable

import msgspec

from kibitz.core.record import from_record, to_record
from kibitz.server import monitoring
from kibitz.stats.intake import table_result
from kibitz.store.sql.changes import ChangedRows, MatchRow, MoveRow, TableRow
from kibitz.store.sql.store import Store, StoredTable
from kibitz.table.change import Change, ConflictError, Played
from kibitz.table.options import TableOptions
from kibitz.table.state import TableState
from kibitz.table.status import Progress
from kibitz.table.table import Table

_STATES = msgspec.json.Decoder(TableState)


class TableRows:
    """The `TableStore` of a server's table."""

    def __init__(self, store: Store, table_id: str, options: TableOptions) -> None:
        self.visits = ""
        """What the other servers said of who is there, when the table was last read."""
        self.leads = True
        """Whether this server made the latest change, and so is the first to move for the bots."""
        self._store = store
        self._id = table_id
        self._options = options

    async def load(self) -> Table | None:
        stored = await self._store.table(self._id)
        if stored is None:
            return None
        state, match = _STATES.decode(stored.state), None
        if stored.record is not None and state.phase != "lobby":
            record = msgspec.json.decode(stored.record)
            for row in stored.moves:
                record["moves"].append([row.seat, row.move])
                record["shuffles"] += msgspec.json.decode(row.shuffles or "[]")
            if state.stop_after:
                record["stop_after"] = state.stop_after
            match = from_record(record)
        self.visits, self.leads = stored.visits, not stored.visits
        return Table(self._id, state, match, self._options, stored.version)

    async def save(self, table: Table, change: Change) -> None:
        rows = _rows_of(table, change)
        try:
            with monitoring.WRITE_SECONDS.time():
                await self._store.write(rows)
        except ConflictError:
            monitoring.CONFLICTS.inc()
            raise
        monitoring.note(rows)
        self.leads = True

    async def news(self, table: Table) -> StoredTable | None:
        """The table's row, and the moves that this copy lacks."""
        return await self._store.news(self._id, table.progress.playing, sum(table.moves_made))

    async def at_end_of(self, before: Progress) -> Table | None:
        """The table as it stood when the match that was in play `before` came to its end."""
        record = await self._store.record(self._id, before.playing)
        if record is None:
            return None
        match = from_record(msgspec.json.decode(record))
        table = Table(self._id, _STATES.decode(before.state), match, self._options)
        table.finish(time.time())
        return table


def follow(table: Table, news: StoredTable, after_move: Callable[[], None]) -> bool:
    """Take in other servers' changes. If that is False, the table must be read afresh."""
    old, is_same = table.state, news.state.encode() == table.progress.state
    new = old if is_same else _STATES.decode(news.state)
    if (new.match, new.stop_after, _company(new)) != (old.match, old.stop_after, _company(old)):
        return False
    for row in news.moves:
        # Another release may shuffle differently.
        if _move_row(table, table.repeat(row.seat, row.move)) != row or table.match.over:
            return False
        after_move()
    if new.phase != old.phase:
        return False
    table.take_state(new, news.version)
    return True


def _rows_of(table: Table, change: Change) -> ChangedRows:
    state, public = table.state, table.state.settings.public
    rows = ChangedRows(table.id, change.version, new_tokens=change.new_tokens)
    rows.invitation = change.invitation
    if change.state:
        rows.table = TableRow(change.state.decode(), public, state.phase == "finished")
    if change.move:
        rows.move = _move_row(table, change.move)
    if change.started or change.ended:
        record = _json(to_record(table.match))
        rows.match = MatchRow(state.match, state.game, public, change.ended, record)
    if change.ended:
        rows.result = table_result(table.match, table.id, state.match, public, state.sitters())
    return rows


def _move_row(table: Table, played: Played) -> MoveRow:
    shuffles = _json(played.shuffles) if played.shuffles else None
    return MoveRow(table.state.match, played.number, played.seat, played.move, shuffles)


def _company(state: TableState) -> object:
    return state.invitation, [(p.id, p.name, p.token_hash, p.shares) for p in state.people]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
