"""Runs the application on the messages of `web/transport.js`, in place of uvicorn and a network."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, AsyncExitStack, nullcontext
from urllib.parse import unquote, urlsplit

import msgspec
from starlette.types import Message, Scope

from kibitz.server.app import make_app
from kibitz.server.limits import Limits
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.services import Services
from kibitz.store.sql.store import Store
from kibitz.table.options import BOT_DELAY
from kibitz.workers.worker import Arguments, Result

# Nobody else waits for this device, and a match that was left on it stays.
LIMITS = Limits(
    coach_processes=1,
    imports_per_hour=10**6,
    coach_per_minute=10**6,
    silence_seconds=10**6,
    keep_days=10**6,
)

log = logging.getLogger(__name__)


class Sent(msgspec.Struct):
    """A `call` or a `socket` begins an exchange, `text` goes on with one, and `end` ends it."""

    id: int
    type: str
    url: str = ""
    method: str = "GET"
    headers: dict[str, str] = {}
    text: str = ""


class Host:
    """`tell` takes a message for the page. `told` returns once all those have reached it."""

    def __init__(
        self,
        root: str,
        database: str,
        tell: Callable[[str], object],
        told: Callable[[], Awaitable[object]],
    ) -> None:
        self._tell, jobs = tell, _JobsHere(told)
        store, address = Store(f"sqlite:///{database}"), PublicAddress(root.rstrip("/"))
        self._services = Services(
            store, address, LIMITS, BOT_DELAY, True, lambda *_how: jobs, on_device=True
        )
        self._app = make_app(self._services)
        self._running = AsyncExitStack()
        self._exchanges: dict[int, tuple[asyncio.Task[None], _Exchange]] = {}

    async def start(self) -> None:
        await self._running.enter_async_context(self._services.running())

    async def stop(self) -> None:
        """Nothing more is told, and the file is no longer used."""
        self._tell = lambda _text: None
        tasks = [task for task, _exchange in self._exchanges.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._running.aclose()

    def hear(self, text: str) -> None:
        sent = msgspec.json.decode(text, type=Sent)
        if sent.type in ("call", "socket"):
            exchange = _Exchange(sent, lambda told: self._tell(told))
            self._exchanges[sent.id] = asyncio.create_task(self._serve(exchange)), exchange
        elif sent.id in self._exchanges:
            self._exchanges[sent.id][1].hear(sent)

    async def _serve(self, exchange: "_Exchange") -> None:
        try:
            await self._app(exchange.scope(), exchange.unread.get, exchange.send)
        except Exception:
            if not exchange.is_given_up:
                log.exception("A call has failed.")
        finally:
            del self._exchanges[exchange.first.id]
            exchange.tell("end")


class _Exchange:
    """One call or one socket, as ASGI has it. To the application it is the `Connection` too."""

    def __init__(self, first: Sent, tell: Callable[[str], object]) -> None:
        self.first, self._tell = first, tell
        self._kind = "http" if first.type == "call" else "websocket"
        self.is_given_up = False
        self.unread: asyncio.Queue[Message] = asyncio.Queue()
        begun = "http.request" if first.type == "call" else "websocket.connect"
        self.unread.put_nowait({"type": begun, "body": first.text.encode(errors="replace")})

    def scope(self) -> Scope:
        url, headers = urlsplit(self.first.url), self.first.headers.items()
        return {
            "type": self._kind,
            "asgi": {"spec_version": "2.4"},
            "method": self.first.method,
            "scheme": url.scheme,
            "path": unquote(url.path),
            "query_string": url.query.encode(),
            "headers": [(name.lower().encode(), value.encode()) for name, value in headers],
            "server": (url.hostname, url.port or 0),
            "state": {"connection": self},
        }

    def hear(self, sent: Sent) -> None:
        if sent.type == "text":
            self.unread.put_nowait({"type": "websocket.receive", "text": sent.text})
        else:
            self.drop()

    def tell(self, kind: str, **more: object) -> None:
        self._tell(msgspec.json.encode({"id": self.first.id, "type": kind, **more}).decode())

    async def send(self, message: Message) -> None:
        match message["type"]:
            case "http.response.body" if self.is_given_up:
                raise OSError("The page no longer waits.")  # That stops a review.
            case "http.response.start":
                headers = {name.decode(): value.decode() for name, value in message["headers"]}
                self.tell("begin", status=message["status"], headers=headers)
            case "http.response.body":
                self.tell("text", text=bytes(message.get("body", b"")).decode())
            case "websocket.accept":
                self.tell("begin")
            case "websocket.send":
                self.tell("text", text=message["text"])

    def drop(self) -> None:
        self.is_given_up = True
        self.unread.put_nowait({"type": f"{self._kind}.disconnect", "code": 1000})

    def serving(self, share: object) -> AbstractContextManager[None]:
        return nullcontext()

    async def wait_turn(self, cost: float) -> None:
        pass


class _JobsHere:
    """A job holds up the only thread, so the page first gets all that it is to show."""

    def __init__(self, told: Callable[[], Awaitable[object]]) -> None:
        self._told = told

    async def run(self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result:
        await asyncio.sleep(0.01)  # Other tasks say what they have to, and the page is heard.
        await self._told()
        return job(*arguments)

    def close(self) -> None:
        pass
