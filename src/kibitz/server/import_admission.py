"""How many imports a server takes. Each holds a large file in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from kibitz.server import errors
from kibitz.server.limits import Limits, RateLimits


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._most = limits.imports_at_once
        self._rates = RateLimits(limits.imports_per_hour, 3600)
        self._running: set[str] = set()

    @contextmanager
    def of(self, address: str) -> Iterator[None]:
        """Raises Refusal."""
        if len(self._running) >= self._most:
            raise errors.server_full()
        if address in self._running or self._rates.take(address):
            raise errors.too_fast()
        self._running.add(address)
        try:
            yield
        finally:
            self._running.remove(address)

    def tidy(self) -> None:
        self._rates.tidy()
