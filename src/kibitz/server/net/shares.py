"""Each client address's share of the server's time, and of its room for connections."""

import asyncio
import time
from collections.abc import Callable

from kibitz.server.limits import Limits

MOST_DEBT_SECONDS = 10

Drop = Callable[[], None]


class ConnectionLimit:
    """Connections by address. When it is full, the address that has most makes room for others."""

    def __init__(self, most: int) -> None:
        self.size = 0
        self._most = most
        self._drops: dict[str, dict[Drop, None]] = {}

    def __contains__(self, address: str) -> bool:
        return address in self._drops

    def admit(self, address: str, drop: Drop) -> bool:
        """A connection is known by the call that drops it."""
        if self.size >= self._most:
            largest = max(self._drops, key=lambda other: len(self._drops[other]))
            if len(self._drops[largest]) <= len(self._drops.get(address, ())) + 1:
                return False
            newest = next(reversed(self._drops[largest]))
            self.release(largest, newest)
            newest()
        self._drops.setdefault(address, {})[drop] = None
        self.size += 1
        return True

    def release(self, address: str, drop: Drop) -> None:
        if drop in (drops := self._drops.get(address, {})):
            del drops[drop]
            self.size -= 1
            if not drops:
                del self._drops[address]

    def has_others_than(self, address: str) -> bool:
        return len(self._drops) > (address in self._drops)


class Share:
    """Work is counted in socket messages. What goes beyond the share waits, in order.

    An address is not held to it while no other has a socket open, as nobody would gain.
    """

    def __init__(self, address: str, per_second: int, sockets: ConnectionLimit) -> None:
        self._address = address
        self._per_second = per_second
        self._sockets = sockets
        self._paid_at = float("-inf")
        self._waiting: dict[asyncio.Future[None], float] = {}
        self._timer: asyncio.TimerHandle | None = None

    @property
    def unused(self) -> bool:
        return not self._waiting and self._paid_at < time.monotonic() - 1

    def charge(self, cost: float) -> None:
        """For work that cannot wait. A second's worth can be saved up."""
        if self._sockets.has_others_than(self._address):
            now = time.monotonic()
            paid_at = max(self._paid_at, now - 1) + cost / self._per_second
            self._paid_at = min(paid_at, now + MOST_DEBT_SECONDS)

    def turn(self, cost: float) -> "asyncio.Future[None] | None":
        """None if the work may begin at once. Whoever stops waiting ends the future."""
        if not self._waiting and self._delay() <= 0:
            self.charge(cost)
            return None
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = cost
        turn.add_done_callback(lambda done: self._waiting.pop(done, None))
        if not self._timer:
            self._serve()
        return turn

    def _delay(self) -> float:
        held = self._sockets.has_others_than(self._address)
        return self._paid_at - time.monotonic() if held else 0

    def _serve(self) -> None:
        self._timer = None
        while self._waiting and self._delay() <= 0:
            cost = self._waiting.pop(turn := next(iter(self._waiting)))
            if not turn.done():
                self.charge(cost)
                turn.set_result(None)
        if self._waiting:
            self._timer = asyncio.get_running_loop().call_later(self._delay(), self._serve)


class Shares:
    def __init__(self, limits: Limits) -> None:
        self.sockets = ConnectionLimit(limits.sockets)
        self.unwatched = Share("no address", limits.address_per_second, self.sockets)
        """For the bots of all tables to which nobody is connected."""
        self._per_second = limits.address_per_second
        self._shares: dict[str, Share] = {}

    def of(self, address: str) -> Share:
        if address not in self._shares:
            self._shares[address] = Share(address, self._per_second, self.sockets)
        return self._shares[address]

    def tidy(self) -> None:
        self._shares = {
            address: share
            for address, share in self._shares.items()
            if address in self.sockets or not share.unused
        }
