"""Greets each connection, then answers its query or brings it to the table."""

import asyncio
import socket
from collections import Counter
from collections.abc import Sequence

from kibitz.classic.netmaumau import wire
from kibitz.classic.netmaumau.link import MOST_IGNORED, Limits, Link
from kibitz.classic.netmaumau.lobby import NmmLobby
from kibitz.classic.netmaumau.player import Player
from kibitz.classic.netmaumau.scores import Scoreboard
from kibitz.classic.netmaumau.settings import PACK, USUAL_HAND, Settings
from kibitz.classic.netmaumau.wire import NO_PICTURE, ClientError

LAST_WORDS_SECONDS = 0.5


class Server:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._settings = settings
        self._limits = limits
        self.scoreboard = Scoreboard(limits.store)
        self._table = NmmLobby(settings, limits, self.scoreboard)
        self._links: list[Link] = []
        self._visits: set[asyncio.Task[None]] = set()

    async def serve(self, sockets: Sequence[socket.socket], stop: asyncio.Event) -> None:
        listeners = [await asyncio.start_server(self._accept, sock=each) for each in sockets]
        try:
            await stop.wait()
        finally:
            for listener in listeners:
                listener.close()
            self._table.empty("ERROR", wire.SHUT_DOWN)
            if self._visits:
                await asyncio.wait(self._visits, timeout=LAST_WORDS_SECONDS)
            for link in self._links:
                link.cut()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        link = Link(reader, writer, self._limits)
        self._links.append(link)
        visit = asyncio.create_task(self._visit(link))
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)
        if len(self._links) > self._limits.connections:
            # Turning the newest away would let idle connections lock everybody out.
            standing = [each for each in self._links if not each.is_seated]
            counts = Counter(each.address for each in standing)
            oldest_of_busiest = max(standing, key=lambda each: counts[each.address])
            self._links.remove(oldest_of_busiest)
            oldest_of_busiest.cut()

    async def _visit(self, link: Link) -> None:
        try:
            if player := await self._welcome(link):
                try:
                    await player.listen()
                except ClientError as error:
                    self._table.drop(player, error)
        finally:
            await link.close()
            if link in self._links:
                self._links.remove(link)

    async def _welcome(self, link: Link) -> Player | None:
        link.send(wire.GREETING)
        try:
            async with asyncio.timeout(self._limits.handshake) as clock:
                match wire.read_request(await link.read()):
                    case wire.Join(version):
                        return await self._join(link, version, clock)
                    case wire.Capabilities():
                        link.finish(wire.framed(*self._capabilities(), "CAPEND"))
                    case wire.PlayerList(with_pictures=False):
                        link.finish(wire.framed(*self._table.names, "PLAYERLISTEND"))
                    case wire.PlayerList():
                        self._allow_for_pictures(clock)
                        await self._list_with_pictures(link)
                    case wire.Scores() as query:
                        clock.reschedule(None)  # The scoreboard has a limit of its own.
                        link.finish(wire.framed(*await self.scoreboard.lines(query), "SCORESEND"))
        except (ClientError, TimeoutError):
            link.finish(b"NO")
        return None

    async def _join(
        self, link: Link, version: tuple[int, int], clock: asyncio.Timeout
    ) -> Player | None:
        link.send(b"NAME" if version < wire.SPOKEN_VERSION else b"NAMP")
        said, picture = await link.read(), NO_PICTURE
        if said.startswith(b"+"):
            while (upload := wire.read_upload(said)) is None:
                said += await link.read()
            self._allow_for_pictures(clock)
            said, picture = upload.name, await _receive_picture(link, upload)
        name = wire.read_name(said)
        if version > wire.NEWEST_CLIENT:
            refusal: bytes | None = b"VM"
        else:
            refusal = b"NO" if version < self._settings.oldest_client else self._table.refusal(name)
        if refusal:
            link.finish(refusal)
            return None
        link.send(b"OK")
        player = Player(name, picture, link)
        self._table.seat(player)
        return player

    def _allow_for_pictures(self, clock: asyncio.Timeout) -> None:
        clock.reschedule(asyncio.get_running_loop().time() + self._limits.picture)

    async def _list_with_pictures(self, link: Link) -> None:
        pictures = {player.name: player.picture for player in self._table.players}
        for name in self._table.names:
            link.send(wire.framed(name, pictures.get(name, NO_PICTURE)))
            await link.drain()
        link.finish(wire.framed("PLAYERLISTEND", NO_PICTURE))

    def _capabilities(self) -> list[str]:
        settings = self._settings
        keys: dict[str, object] = {
            "ACEROUND": settings.ace_round or False,
            "AI_OPPONENT": bool(settings.computers),
            "CUR_PLAYERS": len(self._table.names),
            "DIRCHANGE": settings.direction_change,
            "HAVE_SCORES": True,
            "MAX_PLAYERS": settings.seats,
            "MIN_VERSION": "{}.{}".format(*settings.oldest_client),
            "SERVER_VERSION": "{}.{}".format(*wire.NEWEST_CLIENT),
            "SERVER_VERSION_REL": wire.RELEASE,
            "ULTIMATE": settings.ultimate,
        }
        if settings.computers:
            keys["AI_NAME"] = next(iter(settings.computers))
        if settings.hand_size != USUAL_HAND:
            keys["INITIAL_CARDS"] = settings.hand_size
        if settings.decks > 1:
            keys["TALON"] = PACK * settings.decks
        return [
            f"{key}={str(value).lower() if isinstance(value, bool) else value}"
            for key, value in sorted(keys.items())
        ]


async def _receive_picture(link: Link, upload: wire.Upload) -> bytes:
    """The picture as the others will get it. One that is refused costs nobody the seat."""
    if upload.length > wire.LARGEST_PICTURE:
        link.send(wire.receipt(0))
        await _skip_picture(link, upload)
        return NO_PICTURE
    received = bytearray(upload.received)
    while len(received) < upload.length:
        received += await link.read()
    picture = bytes(received)
    is_good = len(picture) == upload.length and wire.is_picture(picture)
    link.send(wire.receipt(upload.length if is_good else 0))
    return picture if wire.read_consent(await link.read()) and is_good else NO_PICTURE


async def _skip_picture(link: Link, upload: wire.Upload) -> None:
    """Clients send all of it before they read the refusal, and then their own two bytes."""
    last = upload.received
    skipped = len(last)
    while skipped < upload.length + 2 and last not in (b"NO", b"OK"):
        last = await link.read()
        skipped += len(last)
        if skipped > MOST_IGNORED:
            raise ClientError("The picture is too large.")
