"""The web application: its routes, the checks before them, and how errors are answered."""

import asyncio
from functools import cache

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _
from kibitz.server import errors
from kibitz.server.net import proxy_faults
from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.net.share_middleware import ShareMiddleware
from kibitz.server.routes import (
    analysis,
    catalog,
    coach,
    coach_calls,
    course,
    own_data,
    owner,
    pads,
    people,
    scoreboard,
    site,
    sockets,
    tables,
    welcome,
)
from kibitz.server.routes.requests import address_of, language_asked
from kibitz.server.routes.routing import FRESH, Router, json_response, openapi
from kibitz.server.services import Services
from kibitz.table import refusals
from kibitz.table.change import StoreError
from kibitz.table.refusals import Refusal

router = Router()


def make_app(services: Services) -> Starlette:
    parts = (
        tables,
        catalog,
        coach,
        course,
        analysis,
        people,
        own_data,
        owner,
        pads,
        scoreboard,
        sockets,
        site,
        welcome,
    )
    calls = [call for part in (router, *(part.router for part in parts)) for call in part.calls]
    app = Starlette(
        routes=[sockets.route, *(call.route() for call in calls)],
        exception_handlers=dict.fromkeys([KibitzError, StoreError, HTTPException], _answer_error),
        lifespan=lambda _app: services.running(),
    )
    app.router.redirect_slashes = False
    app.state.services = services
    app.add_middleware(RequestChecks, services)
    # The last one added runs first.
    app.add_middleware(ShareMiddleware, lambda request: services.shares.of(address_of(request)))
    return app


@cache
def described() -> dict[str, object]:
    """The calls that programs may rely on. The page's own may change."""
    return openapi("Kibitz", __version__, [*tables.router.calls, *catalog.router.calls])


@router.get("/api/openapi.json")
async def _description(request: Request) -> object:
    return described()


class RequestChecks:
    """Removes a proxy's prefix, and refuses other sites' posts and oversized bodies."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services
        self._prefix = services.address.prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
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
        if not self._services.address.welcomes(request):
            raise proxy_faults.wrong_origin(request)
        if request.scope["path"] == own_data.IMPORT_PATH:
            return request.receive  # It reads so large a body only once it has let the asker in.
        limits, body, more = self._services.limits, b"", True
        larger = {
            coach_calls.PREFIX: limits.coach_bytes,
            people.PREFIX: limits.coach_bytes,  # It carries the same progress.
            scoreboard.PREFIX: limits.scoreboard_bytes,
            "/api/rules": limits.coach_bytes,  # A rule file, in Base64.
        }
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
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        return receive


@router.get("/metrics")
async def _metrics(request: Request) -> Response:
    return Response(generate_latest(), headers=FRESH, media_type=CONTENT_TYPE_LATEST)


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, KibitzError):
        refusal = error
    elif isinstance(error, HTTPException):
        refusal = Refusal("not_found", _("There is nothing at this address."))
    else:
        refusal = refusals.unavailable()
    status = error.status_code if isinstance(error, HTTPException) else errors.status_of(refusal)
    message = errors.error_message(refusal, Voice(language_asked(request)))
    return json_response(message, status)
