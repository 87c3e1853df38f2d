"""Tells this computer's own names from those that other devices can use."""

from ipaddress import ip_address

from kibitz.base.text import _

NO_UPGRADE = _(
    "The server answers, but the table's WebSocket does not get through. A proxy on the way "
    "must pass on the Upgrade and Connection headers."
)


def is_local(host: str) -> bool:
    """Whether this name leads every device to itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
