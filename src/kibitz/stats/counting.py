"""Keeps the stored standings abreast of the results.

The counting holds no lock on the database, since a server's moves must not wait for it. It is
stored only if the ledger's version is still the one that it began with.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from kibitz.ratings.leaderboard import ALL, PUBLIC, Entry, Leaderboard
from kibitz.ratings.names import Names
from kibitz.ratings.standing import Standing
from kibitz.stats.queries import ENTRIES, read_names
from kibitz.stats.repeats import wrong_flags
from kibitz.store.sql.results import insert
from kibitz.store.sql.schema import ledger, results, standings

METHOD = 2
"""Raise it when the counting changes: standings of another method are counted again."""
MOST_KEYS = 500

Place = tuple[bool, str]
"""Whether only public results count, and the game."""

_one_at_a_time = threading.Lock()


def catch_up(engine: sa.Engine) -> None:
    with _one_at_a_time:
        while not _try_to_catch_up(engine):
            pass


def start_over(connection: sa.Connection) -> None:
    """Have everything counted again. It also holds other writers off until the commit."""
    connection.execute(ledger.update().values(version=ledger.c.version + 1, method=0))


def _try_to_catch_up(engine: sa.Engine) -> bool:
    with engine.begin() as connection:
        version, method = connection.execute(sa.select(*ledger.c["version", "method"])).one()
        fresh = _entries(connection, results.c.counted == sa.false())
        outdated = method != METHOD
        if not (fresh or outdated):
            return True
        wrong = wrong_flags(connection)
    if wrong:
        _turn_flags(engine, wrong, version)
        return False
    with engine.begin() as connection:
        names = read_names(connection)
        earlier = _entries(connection, results.c.counted == sa.true()) if outdated else []
        leaderboards = {}
        for place, entries in _by_place(sorted(fresh + earlier)).items():
            leaderboards[place] = (
                _empty(names, place) if outdated else _stored(connection, names, place, entries)
            )
            if leaderboards[place].standings and any(map(leaderboards[place].comes_late, entries)):
                counted = (results.c.game == place[1]) & (results.c.counted == sa.true())
                entries = sorted(entries + _by_place(_entries(connection, counted))[place])
                leaderboards[place] = _empty(names, place)
            for entry in entries:
                leaderboards[place].count(entry)
    with engine.begin() as connection:
        advance = ledger.update().where(ledger.c.version == version)
        if not connection.execute(advance.values(version=version + 1, method=METHOD)).rowcount:
            return False
        if outdated:
            connection.execute(standings.delete())
        _store(connection, leaderboards)
        if fresh:
            mark = results.update().where(results.c.id == sa.bindparam("fresh"))
            connection.execute(mark.values(counted=True), [{"fresh": one.id} for one in fresh])
    return True


def _turn_flags(engine: sa.Engine, wrong: Sequence[Any], version: int) -> None:
    with engine.begin() as connection:
        advance = ledger.update().where(ledger.c.version == version)
        if connection.execute(advance.values(version=version + 1)).rowcount:
            turn = results.update().where(results.c.id == sa.bindparam("key"))
            connection.execute(turn, [{"key": r.id, "repeated": not r.repeated} for r in wrong])
            if any(row.counted for row in wrong):
                start_over(connection)


def _entries(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Entry]:
    return [Entry(*row) for row in connection.execute(ENTRIES.where(condition))]


def _by_place(entries: Iterable[Entry]) -> dict[Place, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        if entry.repeated or entry.personal:
            continue
        found[False, entry.game].append(entry)
        if entry.public:
            found[True, entry.game].append(entry)
    return found


def _empty(names: Names, place: Place) -> Leaderboard:
    return Leaderboard(names, PUBLIC if place[0] else ALL)


def _stored(
    connection: sa.Connection, names: Names, place: Place, entries: list[Entry]
) -> Leaderboard:
    """With the standings of at least those who sat in these matches."""
    query = sa.select(*standings.c["player", "summary", "detail"])
    query = query.where(standings.c.public == place[0], standings.c.game == place[1])
    if len(entries) <= MOST_KEYS:
        keys = {key for entry in entries for key in names.people(entry.read())}
        query = query.where(standings.c.player.in_(sorted(keys)))
    leaderboard = _empty(names, place)
    for key, summary, detail in connection.execute(query):
        leaderboard.standings[key] = Standing.read(summary, detail)
    return leaderboard


def _store(connection: sa.Connection, leaderboards: dict[Place, Leaderboard]) -> None:
    rows = [
        {
            "public": public,
            "game": game,
            "player": key,
            "summary": msgspec.json.encode(standing.summary).decode(),
            "detail": msgspec.json.encode(standing.detail).decode(),
        }
        for (public, game), leaderboard in leaderboards.items()
        for key, standing in leaderboard.standings.items()
    ]
    if rows:
        same = [column == sa.bindparam(column.name) for column in standings.primary_key]
        connection.execute(standings.delete().where(*same), rows)
    insert(connection, standings, rows)
