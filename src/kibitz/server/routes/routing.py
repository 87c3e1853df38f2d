"""Starlette routes whose queries and bodies msgspec checks. OpenAPI derives from the same types."""

import inspect
import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, get_type_hints

import msgspec
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kibitz.table.protocol import checked

FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

Handler = Callable[..., Awaitable[Any]]
"""Takes the request, the path's parameters, and `query` or `body` if it declares their types.
What is not a Response is answered as JSON."""


class Call(NamedTuple):
    method: str
    path: str
    handler: Handler
    query: Any
    body: Any
    compressed: bool

    def route(self) -> Route:
        middleware = [Middleware(GZipMiddleware, compresslevel=6)] * self.compressed
        return Route(self.path, self._answer, methods=[self.method], middleware=middleware)

    async def _answer(self, request: Request) -> Response:
        given: dict[str, object] = {**request.path_params}
        if self.query:
            query = dict(request.query_params)
            given["query"] = _checked(lambda: msgspec.convert(query, self.query, strict=False))
        if self.body:
            body = await request.body()
            given["body"] = _checked(lambda: msgspec.json.decode(_text(body), type=self.body))
        answer = await self.handler(request, **given)
        return answer if isinstance(answer, Response) else json_response(answer)


class Router:
    def __init__(self, prefix: str = "", compressed: bool = False) -> None:
        """Compress only answers that hold no secret, as their size would give one away."""
        self.prefix = prefix
        self.compressed = compressed
        self.calls: list[Call] = []

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("POST", path)

    def _adder(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            types = get_type_hints(handler)
            shapes = types.get("query"), types.get("body")
            self.calls.append(Call(method, self.prefix + path, handler, *shapes, self.compressed))
            return handler

        return add


def json_response(data: object, status: int = 200) -> Response:
    return fresh_response(msgspec.json.encode(data), "application/json", status)


def fresh_response(body: str | bytes, kind: str, status: int = 200) -> Response:
    return Response(body, status, FRESH, kind)


def openapi(title: str, version: str, calls: Iterable[Call]) -> dict[str, object]:
    paths: dict[str, dict[str, object]] = {}
    schemas: dict[str, Any] = {}
    for call in calls:
        places = [("path", name, {"type": "string"}) for name in call.route().param_convertors]
        if call.query:
            fields = msgspec.json.schema(call.query)["$defs"][call.query.__name__]["properties"]
            places += [("query", name, schema) for name, schema in fields.items()]
        described: dict[str, object] = {
            "operationId": call.handler.__name__,
            "description": inspect.getdoc(call.handler) or "",
            "parameters": [
                {"in": place, "name": name, "required": place == "path", "schema": schema}
                for place, name, schema in places
            ],
            "responses": {"200": {"description": "The answer"}},
        }
        if call.body:
            where = "#/components/schemas/{name}"
            (body,), parts = msgspec.json.schema_components([call.body], ref_template=where)
            content = {"application/json": {"schema": body}}
            described["requestBody"] = {"required": True, "content": content}
            schemas |= parts
        paths.setdefault(call.path, {})[call.method.lower()] = described
    info = {"title": title, "version": version}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": schemas}}


def _checked(read: Callable[[], object]) -> object:
    return checked("bad_request", read)


def _text(body: bytes) -> str:
    return body.decode(json.detect_encoding(body))
