"""What one command did to a table, and why a store may not take it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class StoreError(Exception):
    """The store did not answer or did not take a change. It may have been stored even so."""


class ConflictError(Exception):
    """The table is no longer at the version that a change builds on. Nothing was stored."""


class Played(NamedTuple):
    number: int
    seat: int
    move: str
    shuffles: list[list[str]]
    """Those that it caused, since a seed may deal differently in a later release."""


@dataclass(slots=True)
class Change:
    """Stored whole or not at all. It holds secrets, so it is never sent to a player."""

    version: int
    """The one that it builds on, which is 0 for a new table."""
    state: bytes | None = None
    started: bool = False
    move: Played | None = None
    rewound: bool = False
    ended: float | None = None
    new_tokens: Sequence[tuple[str, str]] = ()
    """For each seat that moved to another device, the hashes of its old and its new token."""
    invitation: str | None = None
