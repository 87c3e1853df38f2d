"""Makes each call wait until its address's share allows it."""

from collections.abc import Callable
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.net.shares import Share

# In socket messages, as a share counts. A call is known by the last part of its path.
USUAL_COST = 4
COSTS = {"socket": 12, "tables": 12, "seats": 12, "games": 12, "rules": 12, "metrics": 12}
COSTS |= {"replay": 60, "qr": 60, "qr.svg": 60, "link": 60}
COSTS |= {"new": 12, "sync": 12, "pads": 12, "claim": 12, "release": 12}


class ShareMiddleware:
    def __init__(self, app: ASGIApp, share_of: Callable[[HTTPConnection], Share]) -> None:
        self._app = app
        self._share_of = share_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = Connection.of(scope)
        with connection.serving(self._share_of(HTTPConnection(scope))), suppress(HungUpError):
            await connection.wait_turn(COSTS.get(scope["path"].split("/")[-1], USUAL_COST))
            await self._app(scope, receive, send)
