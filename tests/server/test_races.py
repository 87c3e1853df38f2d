"""Orders of events that are too rare to wait for, brought about in servers' own parts."""

import asyncio
import time
from contextlib import ExitStack, closing

import msgspec
import pytest
from databases import only_on, sql

from kibitz.core import game
from kibitz.server.incoming import Hello, NewTable
from kibitz.server.limits import Limits
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.tables.client import Client
from kibitz.server.tables.open_tables import Hall
from kibitz.server.tables.peers import Peers
from kibitz.store.sql import access
from kibitz.store.sql.changes import OutageError
from kibitz.store.sql.store import Store
from kibitz.table import seating
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table


@pytest.fixture
def with_halls(database_url, monkeypatch):
    """Runs a story with two halls whose chores never start, so neither hears of the other.

    A SQLite file takes only one.
    """
    # The stories count moves, and a dealer who has to choose trumps would add one.
    monkeypatch.setattr(game, "seed_or_secret", lambda seed: 1 if seed is None else seed)

    async def tell(story):
        with ExitStack() as running:
            count = 1 if database_url.startswith("sqlite") else 2
            stores = [running.enter_context(closing(Store(database_url))) for _ in range(count)]
            limits = Limits(cache_seconds=1e-9)
            async with asyncio.timeout(30):
                await story(*(Hall(store, PublicAddress(), limits, 60, False) for store in stores))

    return lambda story: asyncio.run(tell(story))


async def full_table(hall):
    """Its id, and a client with the first seat's token."""
    wanted = NewTable(game="wizard", rules={"rounds": [1]}, seats=["human", "smart", "smart"])
    table_id, _host = await hall.new_table(wanted, "")
    room = await hall.room(table_id)
    _seat, token = await room.change(lambda table: seating.admit(table.state, "", False, Limits()))
    await room.change(Table.start)
    return table_id, Client(Hello(type="hello", token=token), "en", "", "", 500)


def make_a_move(table):
    seat = table.match.to_move[0]
    table.play(seat, table.match.legal(seat)[0])


async def all_told(client):
    told = []

    async def note(text):
        told.append(msgspec.json.decode(text))

    client.end()
    await client.deliver(note)
    return told


@only_on("postgresql")
@pytest.mark.parametrize("way", ["a read", "a conflict"])
def test_the_end_of_a_match_is_shown_though_the_next_has_begun_elsewhere(with_halls, way):
    async def story(ours, theirs):
        table_id, client = await full_table(ours)
        here, there = await ours.room(table_id), await theirs.room(table_id)
        await here.enter(client)
        while there.table.state.phase == "playing":
            await there.change(make_a_move)
        scores = there.table.match.scores
        await there.change(Table.start)
        await (here.replica.catch_up() if way == "a read" else here.change_at_once(make_a_move))
        told = await all_told(client)
        ends = [(one["match"], one["n"], one["view"]["scores"]) for one in told if one["over"]]
        assert ends == [(1, 2, scores)]
        assert told[-1]["match"] == 2

    with_halls(story)


def test_a_change_that_clashes_with_a_stray_row_is_refused_and_not_tried_for_ever(
    with_halls, database_url
):
    async def story(hall, _other=None):
        table_id, client = await full_table(hall)
        stray = {"hash": client.token_hash, "id": table_id}
        sql(database_url, "INSERT INTO sitters VALUES (:hash, :id, 1)", **stray)
        room = await hall.room(table_id)
        for _move in range(5):
            await room.change(make_a_move)
        with pytest.raises(Refusal) as refused:
            await room.change(make_a_move)
        assert refused.value.code == "unavailable"

    with_halls(story)


@only_on("postgresql")
def test_a_dead_servers_tables_are_found_again_if_taking_them_over_fails(with_halls):
    async def story(dying, heir):
        ids = {(await full_table(dying))[0] for _table in range(2)}
        for table_id in ids:
            await (await dying.room(table_id)).change(make_a_move)  # Now a bot is to move.
        await dying.store.fleet.report()
        await dying.store.fleet.retire()

        async def fail(_table_id):
            raise OutageError

        with pytest.raises(OutageError):
            await Peers(heir.store, heir.limits, {}, fail)._take_over(None)
        await Peers(heir.store, heir.limits, {}, heir.room)._take_over(None)
        assert await heir.store.fleet.dead(None) == {}
        await heir.store.fleet.retire()
        assert set((await dying.store.fleet.dead(None))[heir.store.fleet.own_id]) == ids

    with_halls(story)


@only_on("postgresql")
def test_a_room_is_not_forgotten_while_somebody_enters_and_leaves_no_ghost(with_halls):
    async def story(hall, other):
        table_id, client = await full_table(hall)
        room = await hall.room(table_id)
        await room.change(lambda table: setattr(table.state, "paused", True))
        entering = asyncio.create_task(room.enter(client))
        while not entering.done():
            await asyncio.sleep(0)
            hall._check(room)
        assert await hall.room(table_id) is room
        room.replica.stale = True  # As during an outage.
        await room.leave(client)
        hall._check(room)
        await hall.store.fleet.report()
        assert (await other.store.table(table_id)).visits == ""

    with_halls(story)


@only_on("sqlite")
def test_a_long_queue_for_the_database_is_no_outage(with_halls, monkeypatch):
    async def story(hall, _other=None):
        # By the loop's clock, these answers together take twice the patience.
        answers, step = [], 2 * access.PATIENCE_SECONDS / 400
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda: time.monotonic() + step * len(answers))
        await asyncio.gather(*(hall.store.access.run(answers.append) for _each in range(400)))
        assert not hall.store.access.failing

    with_halls(story)
