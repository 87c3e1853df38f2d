"""No client address takes the server's time, connections or memory from the others."""

import asyncio
import json
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from clients import PATIENCE, Party
from systems import ON_WINDOWS
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from kibitz.server.limits import Limits
from kibitz.server.net.process import CONNECTIONS_BESIDE_SOCKETS, allow_open_files
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.net.shares import ConnectionLimit, Shares
from kibitz.server.services import Services
from kibitz.server.tables.client import Client
from kibitz.store.sql.store import Store
from kibitz.table.protocol import Hello, NewTable

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="macOS lacks 127.0.0.2.")


@pytest.fixture(scope="module")
def small(new_server):
    with new_server("sqlite", sockets=4, sockets_per_table=3, silence_seconds=1.5) as running:
        yield running


@pytest.fixture
def kept():
    with ExitStack() as stack:
        yield stack.enter_context


def watch(server, table, address):
    """As if through a proxy. Returns once the server has answered."""
    headers = {"X-Forwarded-For": address}
    with ExitStack() as opening:
        url = server.socket_url(table.id)
        watcher = opening.enter_context(connect(url, proxy=None, additional_headers=headers))
        watcher.send('{"type": "hello", "extras": true}')
        watcher.first = json.loads(watcher.recv(PATIENCE))
        opening.pop_all()
    return watcher


def raw(server, source="127.0.0.1"):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.settimeout(PATIENCE)
    line.bind((source, 0))
    line.connect(("127.0.0.1", server.port))
    return line


def await_release(server, *lines):
    """Until the server has closed its end of each."""
    ports, deadline = {line.getsockname()[1] for line in lines}, time.monotonic() + PATIENCE
    process = psutil.Process(server.process.pid)
    while any(one.raddr and one.raddr.port in ports for one in process.net_connections()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_at_the_limit_room_is_made_at_the_cost_of_the_address_that_has_most():
    limit, dropped = ConnectionLimit(4), []

    def admit(name):
        return limit.admit(name[0], lambda: dropped.append(name))

    asking = ["a1", "a2", "a3", "a4", "a5", "b1", "b2", "b3", "c1", "d1", "e1"]
    admitted = list(filter(admit, asking))
    assert admitted == ["a1", "a2", "a3", "a4", "b1", "b2", "c1", "d1"]
    assert (dropped, limit.size) == (["a4", "a3", "a2", "b2"], 4)


def test_an_address_waits_only_beyond_its_share_and_while_another_has_a_socket():
    async def take_turns():
        shares = Shares(Limits(address_per_second=1))
        shares.sockets.admit("flooder", print)
        assert not any(shares.of("flooder").turn(100) for _each in range(9))
        shares.sockets.admit("other", print)
        assert not shares.of("flooder").turn(100)
        turn = shares.of("flooder").turn(1)
        assert not turn.done()
        assert not shares.of("other").turn(1)
        shares.tidy()
        assert shares.of("flooder").turn(1)

    asyncio.run(take_turns())


def test_bots_that_nobody_watches_wait_for_their_share_until_somebody_comes(tmp_path):
    async def play(store):
        services = Services(store, PublicAddress(), Limits(address_per_second=1), 0, False)
        services.shares.sockets.admit("somebody at another table", print)
        services.shares.unwatched.charge(100)
        wanted = NewTable("knife-fight", seats=["smart", "smart"])
        served = await services.tables.get((await services.tables.create(wanted, ""))[0])
        await asyncio.sleep(0.2)
        assert served.table.moves_made == [0, 0]
        await served.attach(Client(Hello(), "en", "", "", 500))
        async with asyncio.timeout(5):  # The share would hold them for twice as long.
            while not all(served.table.moves_made):
                await asyncio.sleep(0.01)
        served.close()

    with closing(Store(f"sqlite:///{tmp_path / 'kibitz.db'}")) as store:
        asyncio.run(play(store))


@pytest.mark.parametrize("tables", [1, 2], ids=["a table's", "the server's"])
def test_one_address_cannot_keep_others_from_the_sockets(small, kept, tables):
    parties = [Party(small) for _each in range(tables)]
    hoard = [kept(watch(small, parties[at % tables], "10.0.0.1")) for at in range(2 + tables)]
    with watch(small, parties[0], "10.0.0.1") as refused:
        assert refused.first["code"] == "server_full"
    assert kept(watch(small, parties[0], "10.0.0.2")).first["type"] == "table"
    with pytest.raises(ConnectionClosed):
        [hoard[-1].recv(PATIENCE) for _message in range(9)]


@many_addresses
def test_mute_connections_neither_use_up_the_servers_files_nor_stay(small, kept):
    count = CONNECTIONS_BESIDE_SOCKETS + 400
    if allow_open_files(count + 500) < count + 500:
        pytest.skip("The system allows too few open files.")
    mute = [kept(raw(small, "127.0.0.2")) for _each in range(count)]
    mute[0].sendall(b"GET / HT")
    mute[1].sendall(b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")
    assert small.get("/api/health")
    if ON_WINDOWS:  # It has no limit on open files, and Wine takes minutes to list so many sockets.
        for line in mute:
            with suppress(ConnectionError):
                while line.recv(1024):
                    pass
    else:
        assert psutil.Process(small.process.pid).num_fds() < CONNECTIONS_BESIDE_SOCKETS + 100
        await_release(small, *mute)


@many_addresses
def test_a_client_that_never_reads_cannot_fill_the_servers_memory(small, kept):
    pinger, pipeliner = kept(raw(small)), kept(raw(small))
    pinger.sendall(
        f"GET {Party(small).path}/socket HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert b" 101 " in pinger.recv(1024)
    pinger.sendall(Frame(Opcode.TEXT, b'{"type": "hello"}').serialize(mask=True))
    ping = Frame(Opcode.PING, b"x" * 125).serialize(mask=True)
    post = b"POST /api/qr HTTP/1.1\r\nHost: a\r\nContent-Length: 900\r\n\r\n" + b" " * 900
    for line, data in (pinger, ping), (pipeliner, post):
        with pytest.raises(ConnectionError):
            line.sendall(data * (40_000_000 // len(data)))


def test_broken_protocol_leaves_no_line_in_the_log(small):
    with closing(Party(small)) as table, raw(small) as babbler, raw(small) as upgrader:
        babbler.sendall(b"\0\r\n\r\n")
        upgrader.sendall(b"GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: x\r\n\r\n")
        assert (babbler.recv(12), upgrader.recv(12)) == (b"HTTP/1.1 400", b"HTTP/1.1 200")
        watcher = table.connect().sync()
        watcher.raw.send(b"\xff", text=True)
        with suppress(ConnectionClosed):
            watcher.receive()
    last, deadline = Party(small), time.monotonic() + PATIENCE
    while last.id[:5] not in small.log:
        assert time.monotonic() < deadline
    assert "WARNING" not in small.log
    assert "ERROR" not in small.log
