"""The protocol's HTTP calls."""

import json
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, printable
from kibitz.seats.address import is_loopback
from kibitz.seats.messages import MOST_BYTES, GarbledError, read_object, read_refusal

ANSWER_SECONDS = 10


def call(server: str, path: str, language: str, body: object = None) -> dict[str, Any]:
    """A POST, or with no body a GET. Raises KibitzError."""
    # With these handlers alone, no redirect is followed, and an error's body can be read.
    opener = request.OpenerDirector()
    opener.add_handler(request.ProxyHandler({} if is_loopback(server) else None))
    opener.add_handler(request.HTTPSHandler() if "https:" in server else request.HTTPHandler())
    opener.add_handler(request.UnknownHandler())
    asked = request.Request(
        f"{server}/api{path}{'&' if '?' in path else '?'}language={language}",
        None if body is None else json.dumps(body).encode(),
        {"Content-Type": "application/json"},
    )
    try:
        response: HTTPResponse
        with opener.open(asked, timeout=ANSWER_SECONDS) as response:
            status, data = response.status, response.read(MOST_BYTES)
    except (OSError, UnicodeError) as error:
        raise KibitzError(unreachable(server, error)) from None
    except HTTPException:
        raise GarbledError from None
    if status == 200:
        return read_object(data)
    try:
        raise read_refusal(read_object(data))
    except GarbledError:
        raise KibitzError(unreachable(server, f"HTTP {status}")) from None


def unreachable(server: str, cause: object) -> Text:
    cause = getattr(cause, "reason", None) or cause
    reason = printable(str(getattr(cause, "strerror", None) or cause)[:200])
    return _("{server} cannot be reached: {reason}", server=server, reason=reason)
