"""The web application: its routes, the gate before them, and how errors are answered."""

import asyncio
from contextlib import suppress

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _
from kibitz.server import incoming
from kibitz.server.net import proxy_faults
from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.routes import catalog, coach, scoreboard, site, sockets, tables
from kibitz.server.routes.requests import FRESH, address_of, json_response, language_asked
from kibitz.server.tables.open_tables import Hall
from kibitz.store.sql.changes import StoreError
from kibitz.table import refusals
from kibitz.table.refusals import Refusal

# In socket messages, as a share counts. A call is known by the last part of its path.
COST_OF_CALL = 4
DEARER_CALLS = {"socket": 12, "tables": 12, "seats": 12, "games": 12, "rules": 12, "metrics": 12}
DEARER_CALLS |= {"replay": 60, "qr": 60, "qr.svg": 60}


def make_app(hall: Hall) -> FastAPI:
    app = FastAPI(
        title="Kibitz",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages would fetch their scripts from elsewhere.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lambda _app: hall.open(),
    )
    app.state.hall = hall
    app.add_route("/metrics", _metrics, include_in_schema=False)
    for part in (sockets, tables, catalog, coach, scoreboard, site):
        app.include_router(part.router)
    for kind in (KibitzError, StoreError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Gate, hall)
    return app


class Gate:
    """Holds each address to its share, and turns away other sites' posts and oversized bodies."""

    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app = app
        self._hall = hall
        self._prefix = hall.outside.prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        line = Connection.of(scope)
        line.begin_request(self._hall.shares.of(address_of(HTTPConnection(scope))))
        try:
            with suppress(HungUpError):
                await line.wait_turn(DEARER_CALLS.get(scope["path"].split("/")[-1], COST_OF_CALL))
                await self._pass_on(scope, receive, send)
        finally:
            line.end_request()

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Without a proxy's prefix."""
        path = scope["path"]
        if self._prefix and path.startswith(self._prefix + "/"):
            scope["path"] = path.removeprefix(self._prefix)
        app = self._app
        if scope["type"] == "http" and path == self._prefix:
            app = RedirectResponse(self._prefix + "/")  # The page's links are relative.
        elif scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            request = Request(scope, receive)
            try:
                receive = await self._checked_body(request)
            except Refusal as refusal:
                app = await _answer_error(request, refusal)
        await app(scope, receive, send)

    async def _checked_body(self, request: Request) -> Receive:
        if not self._hall.outside.welcomes(request):
            raise proxy_faults.wrong_origin(request)
        limits, body, more = self._hall.limits, b"", True
        larger = {coach.PREFIX: limits.coach_bytes, scoreboard.PREFIX: limits.scoreboard_bytes}
        most = larger.get(request.scope["path"].rpartition("/")[0], limits.message_bytes)
        deadline = asyncio.get_running_loop().time() + limits.silence_seconds
        while more:
            try:
                async with asyncio.timeout_at(deadline):
                    event = await request.receive()
            except TimeoutError:
                Connection.of(request.scope).drop()
                event = await request.receive()
            if event["type"] == "http.disconnect":
                raise HungUpError
            body, more = body + event.get("body", b""), event.get("more_body", False)
            if len(body) > most:
                raise Refusal("too_large", _("A message has at most {size} bytes.", size=most))
        # Every body is JSON, whatever a tool such as curl calls it.
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        return receive


async def _metrics(_request: Request) -> Response:
    return Response(generate_latest(), headers=FRESH, media_type=CONTENT_TYPE_LATEST)


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, KibitzError):
        refusal = error
    elif isinstance(error, RequestValidationError):
        refusal = incoming.malformed("bad_request", error.errors())
    elif isinstance(error, HTTPException) and error.status_code in (404, 405):
        refusal = Refusal("not_found", _("There is nothing at this address."))
    elif isinstance(error, HTTPException):
        refusal = incoming.malformed("bad_request", [{"loc": (), "msg": error.detail}])
    else:
        refusal = refusals.unavailable()
    status = error.status_code if isinstance(error, HTTPException) else refusals.status_of(refusal)
    message = refusals.error_message(refusal, Voice(language_asked(request)))
    return json_response(message, status)
