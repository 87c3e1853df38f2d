"""Orders of events that are too rare to wait for, brought about in servers' own parts."""

import asyncio
import time
from contextlib import ExitStack, closing

import msgspec
import pytest
from databases import only_on, sql

from kibitz.core import game
from kibitz.server.limits import Limits
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.services import Services
from kibitz.server.tables.client import Client
from kibitz.server.tables.peers import Peers
from kibitz.store.sql import access
from kibitz.store.sql.changes import OutageError
from kibitz.store.sql.store import Store
from kibitz.table.commands import ANYBODY, Actor, BotMove, Move, Pause, Start
from kibitz.table.presence import NOBODY
from kibitz.table.protocol import Hello, NewTable
from kibitz.table.refusals import Refusal


@pytest.fixture
def with_servers(database_url, monkeypatch):
    """Runs a story with two servers whose loops never start, so neither hears of the other.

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
                await story(
                    *(Services(store, PublicAddress(), limits, 60, False) for store in stores)
                )

    return lambda story: asyncio.run(tell(story))


async def full_table(server):
    """Its id, and a client with the first seat's token."""
    wanted = NewTable(game="wizard", rules={"rounds": [1]}, seats=["human", "smart", "smart"])
    table_id, _host = await server.tables.create(wanted, "")
    served = await server.tables.get(table_id)
    token = (await served.join("", False))["token"]
    return table_id, Client(Hello(token), "en", "", "", 500)


def host_of(served):
    return Actor(host_hash=served.table.state.host_hash)


async def make_a_move(served):
    table = served.table
    move, person = table.match.legal(table.match.to_move[0])[0], table.state.people[0]
    if turns := table.due(NOBODY):
        await served.apply(ANYBODY, BotMove(turns[0], move))
    else:
        await served.apply(Actor(person.token_hash), Move(table.n_of(person), move))


async def all_told(client):
    told = []

    async def note(text):
        told.append(msgspec.json.decode(text))

    client.end()
    await client.deliver(note)
    return told


@only_on("postgresql")
@pytest.mark.parametrize("way", ["a read", "a conflict"])
def test_the_end_of_a_match_is_shown_though_the_next_has_begun_elsewhere(with_servers, way):
    async def story(ours, theirs):
        table_id, client = await full_table(ours)
        here, there = await ours.tables.get(table_id), await theirs.tables.get(table_id)
        await here.attach(client)
        while there.table.state.phase == "playing":
            await make_a_move(there)
        scores = there.table.match.scores
        await there.apply(host_of(there), Start())
        await (here.catch_up() if way == "a read" else make_a_move(here))
        told = await all_told(client)
        ends = [(one["match"], one["n"], one["view"]["scores"]) for one in told if one["over"]]
        assert ends == [(1, 2, scores)]
        assert told[-1]["match"] == 2

    with_servers(story)


def test_a_change_that_clashes_with_a_stray_row_is_refused_and_not_tried_for_ever(
    with_servers, database_url
):
    async def story(server, _other=None):
        table_id, client = await full_table(server)
        stray = {"hash": client.token_hashes[0], "id": table_id}
        sql(database_url, "INSERT INTO sitters VALUES (:hash, :id, 1, 0)", **stray)
        served = await server.tables.get(table_id)
        for _move in range(5):
            await make_a_move(served)
        with pytest.raises(Refusal) as refused:
            await make_a_move(served)
        assert refused.value.code == "unavailable"

    with_servers(story)


@only_on("postgresql")
def test_a_dead_servers_tables_are_found_again_if_taking_them_over_fails(with_servers):
    async def story(dying, heir):
        ids = {(await full_table(dying))[0] for _table in range(2)}
        for table_id in ids:
            await make_a_move(await dying.tables.get(table_id))  # Now a bot is to move.
        await dying.store.servers.report()
        await dying.store.servers.retire()

        async def fail(_table_id):
            raise OutageError

        with pytest.raises(OutageError):
            await Peers(heir.store, heir.limits, {}, fail)._take_over(None)
        await Peers(heir.store, heir.limits, {}, heir.tables.get)._take_over(None)
        assert await heir.store.servers.dead(None) == {}
        await heir.store.servers.retire()
        assert set((await dying.store.servers.dead(None))[heir.store.servers.own_id]) == ids

    with_servers(story)


@only_on("postgresql")
def test_a_table_is_not_forgotten_while_somebody_enters_and_leaves_no_ghost(with_servers):
    async def story(server, other):
        table_id, client = await full_table(server)
        served = await server.tables.get(table_id)
        await served.apply(host_of(served), Pause())
        entering = asyncio.create_task(served.attach(client))
        while not entering.done():
            await asyncio.sleep(0)
            server.tables._check(served)
        assert await server.tables.get(table_id) is served
        served.stale = True  # As during an outage.
        await served.detach(client)
        server.tables._check(served)
        await server.store.servers.report()
        assert (await other.store.table(table_id)).visits == ""

    with_servers(story)


@only_on("sqlite")
def test_a_long_queue_for_the_database_is_no_outage(with_servers, monkeypatch):
    async def story(server, _other=None):
        # By the loop's clock, these answers together take twice the patience.
        answers, step = [], 2 * access.PATIENCE_SECONDS / 400
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda: time.monotonic() + step * len(answers))
        await asyncio.gather(*(server.store.access.run(answers.append) for _each in range(400)))
        assert not server.store.access.failing

    with_servers(story)
