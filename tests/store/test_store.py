import asyncio
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from databases import sql

from kibitz import KibitzError
from kibitz.store.sql.changes import ChangedRows, MatchRow, MoveRow, TableRow
from kibitz.store.sql.database import open_database
from kibitz.store.sql.schema import metadata
from kibitz.store.sql.store import Store
from kibitz.table.change import ConflictError


def opening(table_id):
    return ChangedRows(
        table_id, 0, TableRow("{}", False, False), MatchRow(1, "g", False, None, "deal")
    )


def move(table_id, version, number):
    return ChangedRows(table_id, version, move=MoveRow(1, number, 0, "draw", None))


def test_the_migrations_lead_to_the_schema(database_url):
    with closing(Store(database_url)) as store, store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_kibitz_or_in_memory_is_refused(database_url):
    sql(database_url, "UPDATE alembic_version SET version_num = '999'")
    for refused, cause in (
        (database_url, "newer Kibitz"),
        ("sqlite://", "file"),
        ("what", "looks like"),
        ("postgresql://kibitz:secret/db", "looks like"),
    ):
        with pytest.raises(KibitzError, match=cause):
            open_database(refused)


def test_a_postgresql_database_must_be_able_to_hold_every_name(postgres):
    for name, encoding in (("western", "LATIN1"), ("plain", "SQL_ASCII")):
        plain = "TEMPLATE template0 LOCALE_PROVIDER libc LOCALE 'C'"
        postgres.run(f"CREATE DATABASE {name} ENCODING '{encoding}' {plain}")
    with pytest.raises(KibitzError, match="UTF8, not LATIN1"):
        open_database(postgres.url("western"))
    assert sql(postgres.url("plain"), "SELECT :name", name="Žofie") == [("Žofie",)]


def test_a_change_that_comes_too_late_fails_alone_and_whole(database_url):
    async def race(store):
        await asyncio.gather(*(store.write(opening(name)) for name in "abc"))
        await store.write(move("c", 1, 0))
        batch = [move("a", 1, 0), move("a", 1, 1), move("c", 2, 0), move("b", 1, 0)]
        outcomes = await asyncio.gather(*map(store.write, batch), return_exceptions=True)
        assert [isinstance(one, ConflictError) for one in outcomes] == [False, True, True, False]
        for name in "abc":
            stored = await store.table(name)
            assert (stored.version, len(stored.moves)) == (2, 1)

    with closing(Store(database_url)) as store:
        asyncio.run(race(store))


def test_an_idle_table_expires_but_its_finished_records_stay(database_url):
    async def age(store):
        await store.write(opening("a"))
        await store.write(ChangedRows("a", 1, match=MatchRow(1, "g", False, 1.0, "whole")))
        await store.write(ChangedRows("a", 2, match=MatchRow(2, "g", False, None, "deal")))
        assert await store.expire(3600) == []
        assert await store.expire(-1) == ["a"]
        assert await store.table("a") is None
        assert [await store.record("a", number) for number in (None, 2)] == ["whole", None]

    with closing(Store(database_url)) as store:
        asyncio.run(age(store))
