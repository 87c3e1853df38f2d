"""The server's address as other people must write it: on the LAN, or behind a proxy."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from kibitz.base.errors import KibitzError
from kibitz.base.hosts import is_local
from kibitz.base.text import _, quoted

_HOST = r"(?:[A-Za-z0-9_.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(?::\d{1,5})?"
_PREFIX = r"(?:/[A-Za-z0-9_.~-]{1,60}){0,8}"
_ADDRESS = re.compile(rf"(https?)://({_HOST})({_PREFIX})/?")
# Containers, virtual machines and tunnels have addresses too, but no phone is on them.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]br|incusbr|br-|bridge1\d\d|f?eth\d{3}|veth|virbr|vmnet|vnic|vbox"
    r"|u?tun|tap|wg|zt|tailscale)|virtual",
    re.I,
)


@dataclass(frozen=True)
class PublicAddress:
    public_url: str | None = None
    lan_url: str | None = None

    @property
    def prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    def url(self, request: HTTPConnection) -> str:
        """With no slash at its end. Forwarding headers are believed, as only their sender sees."""
        if self.public_url:
            return self.public_url
        asked = asked_url(request)
        return self.lan_url if self.lan_url and is_local(_host_of(asked)) else asked

    def welcomes(self, request: HTTPConnection) -> bool:
        """False for a request that another site's page made. Programs send no origin."""
        origin = request.headers.get("origin")
        if origin is None:
            return True
        ours = [self.public_url, asked_url(request), f"http://{request.headers.get('host')}"]
        return _site(origin) is not None and _site(origin) in map(_site, filter(None, ours))


def read_public_url(typed: str) -> str:
    if not _ADDRESS.fullmatch(typed):
        raise KibitzError(
            _(
                "--public-url needs an address such as {example}, not {value}.",
                example="https://example.org/cards",
                value=quoted(typed),
            )
        )
    return typed.rstrip("/")


def asked_url(request: HTTPConnection) -> str:
    def forwarded(name: str) -> str:
        return request.headers.get(f"x-forwarded-{name}", "").partition(",")[0].strip()

    secure = (forwarded("proto") or request.scope["scheme"]) in ("https", "wss")
    host = forwarded("host") or request.headers.get("host", "")
    url = f"{'https' if secure else 'http'}://{host}{forwarded('prefix')}"
    return url.rstrip("/") if _ADDRESS.fullmatch(url) else http_url(*request.scope["server"])


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str | None:
    import ifaddr  # A browser has none.

    return likeliest_address(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of these interface names and IPv4 addresses, the one that a home network would reach."""
    ranked = [
        (bool(_VIRTUAL.search(name)), not text.startswith("192.168."), not address.is_private, text)
        for name, text in interfaces
        if not is_local(text) and not (address := IPv4Address(text)).is_link_local
    ]
    return min(ranked)[-1] if ranked else None


def _host_of(url: str) -> str:
    return re.sub(r":\d+$", "", _site(url) or "").strip("[]")


def _site(url: str) -> str | None:
    found = _ADDRESS.fullmatch(url)
    return re.sub(r":(80|443)$", "", found[2].lower()) if found else None


def invitation(server_url: str, table_id: str) -> str:
    return f"{server_url}/t/{table_id}"
