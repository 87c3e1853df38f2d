"""Who is at a table now. Each server knows its own sockets, and tells the others."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from kibitz.server.tables.client import Client
from kibitz.server.turns import Turn


class Presence(NamedTuple):
    token_hashes: frozenset[str]
    host: bool
    spectators: int
    deadlines: dict[Turn, float]
    """When each turn clock runs out, in seconds since 1970."""

    @classmethod
    def of(
        cls, clients: Collection[Client], host_hash: str, deadlines: dict[Turn, float]
    ) -> "Presence":
        hashes = [client.token_hash for client in clients if client.token_hash]
        host = any(client.host_hash == host_hash for client in clients)
        return cls(frozenset(hashes), host, len(clients) - len(hashes), deadlines)

    @classmethod
    def from_visits(cls, visits: str) -> "Presence":
        together = NOBODY
        for hashes, host, spectators, clocks in msgspec.json.decode(f"[{visits}]"):
            deadlines = {Turn(*turn): deadline for *turn, deadline in clocks}
            together = together.joined(cls(frozenset(hashes), host, spectators, deadlines))
        return together

    def as_visit(self) -> str:
        clocks = [[*turn, deadline] for turn, deadline in self.deadlines.items()]
        return msgspec.json.encode(
            [sorted(self.token_hashes), self.host, self.spectators, clocks]
        ).decode()

    def joined(self, other: "Presence") -> "Presence":
        return Presence(
            self.token_hashes | other.token_hashes,
            self.host or other.host,
            self.spectators + other.spectators,
            self.deadlines | other.deadlines,
        )

    def has_people_of(self, other: "Presence") -> bool:
        return self._replace(deadlines=other.deadlines) == other


NOBODY = Presence(frozenset(), False, 0, {})
