"""Requests that arrive without a header that a reverse proxy should have passed on."""

import logging

from starlette.requests import HTTPConnection

from kibitz.base.hosts import NO_UPGRADE
from kibitz.base.text import _, printable
from kibitz.server.limits import RateLimits
from kibitz.table.refusals import Refusal

log = logging.getLogger(__name__)
_logged = RateLimits(1, 60)
"""Anybody can send such requests, and must not be able to fill the log."""


def wrong_origin(request: HTTPConnection) -> Refusal:
    if not _logged.take("origin"):
        log.warning(
            "A page at %s was turned away, as its request names the host %s. If that page is "
            "Kibitz's own, the proxy must pass on the Host header, or --public-url must name it.",
            *(printable(request.headers.get(name, "")[:100]) for name in ("origin", "host")),
        )
    reason = _(
        "A page of another site cannot do this. If this is Kibitz's own page, the server's proxy "
        "must pass on the Host header."
    )
    return Refusal("bad_origin", reason)


def no_upgrade() -> Refusal:
    if not _logged.take("upgrade"):
        log.warning(
            "A table's socket was asked for in plain HTTP. A proxy must use HTTP/1.1, and pass on "
            "the Upgrade and Connection headers."
        )
    return Refusal("no_upgrade", NO_UPGRADE)
