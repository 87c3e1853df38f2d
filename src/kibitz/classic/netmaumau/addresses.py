"""Network interfaces, and the sockets on which the server listens."""

import errno
import os
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import ip_address

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted

LOOPBACK = ("127.0.0.1", "::1")

_NOT_ON_THIS_COMPUTER = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)


def interfaces() -> dict[str, list[str]]:
    """Each interface's addresses, by its name."""
    import ifaddr

    def spelled(address: str | tuple[str, int, int]) -> str:
        if isinstance(address, str):
            return address
        return f"{address[0]}%{address[2]}" if address[2] else address[0]

    return {
        adapter.nice_name: [spelled(ip.ip) for ip in adapter.ips]
        for adapter in ifaddr.get_adapters()
    }


def address_of(typed: str, family: str) -> str:
    """An IP address, or an interface's. With no `family`, "-4" or "-6", IPv6 comes first."""
    with suppress(ValueError):
        return str(ip_address(typed))
    addresses = [ip_address(address) for address in interfaces().get(typed, [])]
    fitting = [address for address in addresses if family in ("", f"-{address.version}")]
    if not fitting:
        reason = _(
            "There is no interface {name} with such an address. -I? lists them.", name=quoted(typed)
        )
        raise KibitzError(reason)
    return str(min(fitting, key=lambda address: (address.is_link_local, -address.version)))


def listen(hosts: Sequence[str], port: int) -> list[socket.socket]:
    """A socket for each address of the hosts that this computer has. Port 0 is any free one."""
    sockets: list[socket.socket] = []
    try:
        with ExitStack() as opened:
            for family, address in _resolved(hosts):
                try:
                    listener = socket.create_server(
                        (address[0], port, *address[2:]),
                        family=family,
                        dualstack_ipv6=address[0] == "::" and socket.has_dualstack_ipv6(),
                    )
                except OSError as error:
                    if error.errno not in _NOT_ON_THIS_COMPUTER:
                        raise OSError(error.errno, os.strerror(error.errno or 0)) from None
                else:
                    sockets.append(opened.enter_context(listener))
                    port = listener.getsockname()[1]
            if not sockets:
                raise OSError(errno.EADDRNOTAVAIL, os.strerror(errno.EADDRNOTAVAIL))
            opened.pop_all()
    except (OSError, UnicodeError) as error:
        reason = _(
            "Kibitz cannot listen on {host}, port {port}: {reason}",
            host=quoted(hosts[0]),
            port=port,
            reason=getattr(error, "strerror", error),
        )
        raise KibitzError(reason) from None
    return sockets


def _resolved(hosts: Sequence[str]) -> list[tuple[socket.AddressFamily, tuple[object, ...]]]:
    found = [each for host in hosts for each in socket.getaddrinfo(host, 0, 0, socket.SOCK_STREAM)]
    return list(dict.fromkeys((each[0], each[4]) for each in found))
