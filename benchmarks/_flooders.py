"""One client that overloads a trial's own server, in several ways. It has an address to itself."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from _household import PERSON_FILE
from websockets.frames import Frame, Opcode

SERVER = "127.0.0.1"
WIDTH = 20
HOARD = 300
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: a2liaXR6IGZsb29kcy4uLg==\r\n"
)

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Target(NamedTuple):
    """Other people play at the `watched` table.

    The flooder is the person of `device`. It hosts its `own` table, and keeps a `pad`.
    """

    port: int
    watched: str
    finished: str
    own: str
    device: str
    pad: str
    board: str
    """A link to a position."""


def request(path: str, body: object = None, headers: str = "") -> bytes:
    data = b"" if body is None else msgspec.json.encode(body)
    headers += f"Content-Length: {len(data)}\r\n" if data else ""
    head = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: {SERVER}\r\n{headers}\r\n"
    return head.encode() + data


def frame(**message: object) -> bytes:
    return Frame(Opcode.TEXT, msgspec.json.encode(message)).serialize(mask=True)


class Flooder:
    """It speaks in bytes made beforehand, so it is far quicker than the server."""

    def __init__(self, target: Target, address: str) -> None:
        self.target = target
        self.address = address
        self.answers = 0
        self.connections = 0
        self.writers: set[asyncio.StreamWriter] = set()

    async def messages(self) -> None:
        some = frame(type="ping") + frame(type="move", n=0, move="?") + frame(type="start")
        await self._send_forever(await self._sit(), some + frame(type="?"), b'{"type"')

    async def never_reads(self) -> None:
        await self._send_forever(await self._sit(), frame(type="move", n=-1, move=""))

    async def ping_frames(self) -> None:
        """The library answers these before Kibitz hears of them."""
        await self._send_forever(
            await self._sit(), Frame(Opcode.PING, b"x" * 100).serialize(mask=True)
        )

    async def connections_in_turn(self) -> None:
        reader, writer = await self._open_socket(self.target.watched, screen=True)
        self.answers += bool(await reader.read(1))
        self._hang_up(writer)

    async def hoarded_sockets(self) -> None:
        """At other people's table, and as many connections that stay mute."""
        for _each in range(HOARD // WIDTH):
            await self._connect()
            await self._open_socket(self.target.watched, screen=True)
        await asyncio.Event().wait()

    async def http(self) -> None:
        table = f"/api/tables/{self.target.finished}"
        paths = ["/api/health", "/api/tables", "/metrics", "/api/games", table, table + "/record"]
        paths += [table + "/replay?move=9", table + "/qr.svg", "/api/tables/" + "x" * 16]
        posts = request(table + "/seats", {}) + request("/api/scoreboard/overview", {})
        await self._send_forever(
            await self._connect(), b"".join(map(request, paths)) + posts, b"HTTP/1.1 "
        )

    async def host_powers(self) -> None:
        some = frame(type="add_guest") + frame(type="new_invitation") + frame(type="transfer")
        some += frame(type="pause") + frame(type="pause", paused=False)
        await self._send_forever(await self._sit(), some, b'"type":"error"')

    async def people_and_pads(self) -> None:
        pad, names = f"pads/{self.target.pad}", ["Ann", "Ben", "Cy"]
        calls: dict[str, object] = {f"people/{call}": {} for call in ("new", "link", "sync")}
        calls |= {f"{pad}/{call}": {"seat": 0} for call in ("claim", "release")}
        calls |= dict.fromkeys(["people/tables", "pads", pad, f"{pad}/csv", f"{pad}/qr.svg"])
        await self._call_forever(calls | {"pads?": {"game": "wizard", "names": names}})

    async def person_files(self) -> None:
        sent = msgspec.json.decode(PERSON_FILE.read_bytes())
        await self._call_forever({"people/import": sent, "people/data": None})

    async def course_and_board(self) -> None:
        learner, board = {"game": "wizard", "drill": "puzzles"}, {"link": self.target.board}
        calls: dict[str, object] = {"coach/board": board, "coach/board_advice": board}
        await self._call_forever(calls | {"coach/overview": learner, "coach/drill": learner})

    async def tables_of_bots(self) -> None:
        wanted = request("/api/tables", {"game": "wizard", "seats": ["smart"] * 4})
        await self._send_forever(await self._connect(), wanted, b"HTTP/1.1 ")

    async def _call_forever(self, calls: dict[str, object]) -> None:
        proof = f"Kibitz-Device: {self.target.device}\r\n"
        data = b"".join(request(f"/api/{path}", body, proof) for path, body in calls.items())
        await self._send_forever(await self._connect(), data, b"HTTP/1.1 ")

    async def _connect(self) -> Streams:
        streams = await asyncio.open_connection(
            SERVER, self.target.port, local_addr=(self.address, 0), family=socket.AF_INET
        )
        self.connections += 1
        self.writers.add(streams[1])
        return streams

    async def _open_socket(self, table_id: str, **hello: object) -> Streams:
        reader, writer = await self._connect()
        writer.write(request(f"/api/tables/{table_id}/socket", headers=UPGRADE))
        await reader.readuntil(b"\r\n\r\n")
        writer.write(frame(type="hello", **hello))
        return reader, writer

    async def _sit(self) -> Streams:
        return await self._open_socket(self.target.own, device=self.target.device, screen=True)

    async def _send_forever(
        self, streams: Streams, data: bytes, answer: bytes | None = None
    ) -> None:
        """Without an `answer` to count, it never reads."""
        reader, writer = streams

        async def count(answer: bytes) -> None:
            with suppress(OSError):
                while heard := await reader.read(2**16):
                    self.answers += heard.count(answer)

        counting = asyncio.create_task(count(answer) if answer else asyncio.sleep(0))
        try:
            while True:
                writer.write(data * 50)
                await writer.drain()
                await asyncio.sleep(0)
        finally:
            counting.cancel()
            self._hang_up(writer)

    def _hang_up(self, writer: asyncio.StreamWriter) -> None:
        self.writers.discard(writer)
        writer.transport.abort()


# The bots play on afterwards, so they come last.
FLOODS: dict[str, Callable[[Flooder], Awaitable[None]]] = {
    "messages": Flooder.messages,
    "never reads": Flooder.never_reads,
    "ping frames": Flooder.ping_frames,
    "connections": Flooder.connections_in_turn,
    "hoarded sockets": Flooder.hoarded_sockets,
    "HTTP": Flooder.http,
    "host's powers": Flooder.host_powers,
    "people and pads": Flooder.people_and_pads,
    "person files": Flooder.person_files,
    "course and board": Flooder.course_and_board,
    "tables of bots": Flooder.tables_of_bots,
}


def flood(name: str, target: Target, seconds: float) -> tuple[int, int]:
    """How many connections it made, and how many answers it read."""
    # Each has its own address, or it would sit out the debt of the flood before it.
    flooder = Flooder(target, f"127.0.0.{2 + [*FLOODS].index(name)}")

    async def again_and_again() -> None:
        while True:
            with suppress(OSError, EOFError):
                await FLOODS[name](flooder)
            await asyncio.sleep(0)

    async def for_a_while() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds + 10) as limit, asyncio.TaskGroup() as group:
                for _each in range(WIDTH):
                    group.create_task(again_and_again())
                # Its time runs from the first connection, or a short flood may be over before that.
                while not flooder.connections:
                    await asyncio.sleep(0.005)
                limit.reschedule(asyncio.get_running_loop().time() + seconds)
        for writer in flooder.writers:
            writer.transport.abort()

    asyncio.run(for_a_while())
    return flooder.connections, flooder.answers
