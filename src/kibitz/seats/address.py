"""Where a table is, as its link says."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from kibitz.base.errors import KibitzError
from kibitz.base.hosts import is_local
from kibitz.base.text import _, quoted

EXAMPLE = "http://192.168.1.20:8000/t/abc123"

_LINK = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<site>(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?)"
    r"(?P<prefix>(?:/[\w.~-]+)*)/t/(?P<table>[\w-]{1,100})/?(?:\?[^#]*)?(?:#(?P<code>[\w-]*))?",
    re.ASCII | re.IGNORECASE,
)


class Address(NamedTuple):
    server: str
    """With a proxy's prefix, and no slash at its end."""
    table: str
    code: str = ""
    """From a link that moves a seat to this device."""

    @property
    def link(self) -> str:
        return f"{self.server}/t/{self.table}"

    @property
    def socket(self) -> str:
        return f"ws{self.server.removeprefix('http')}/api/tables/{self.table}/socket"


def read_link(typed: str) -> Address:
    if found := _LINK.fullmatch(typed.strip()):
        server = f"{found['scheme'] or 'http'}://{found['site']}".lower() + found["prefix"]
        try:
            if urlsplit(server).port != 0:
                return Address(server, found["table"], found["code"] or "")
        except ValueError:
            pass  # The port or the brackets are wrong.
    raise KibitzError(
        _(
            "{link} is not a table's link. A link looks like {example}",
            link=quoted(typed),
            example=EXAMPLE,
        )
    )


def is_loopback(url: str) -> bool:
    return is_local(urlsplit(url).hostname or "")
