"""Who is at a table now, and the moves that nobody sends."""

from typing import NamedTuple


class Turn(NamedTuple):
    """One move of a bot or a stand-in: at once, or when the `clock` has run out."""

    match: int
    seat: int
    moves_made: int
    bot: str
    clock: float = 0
    seed: int | None = None


class Presence(NamedTuple):
    token_hashes: frozenset[str] = frozenset()
    host: bool = False
    spectators: int = 0
    uncovered: frozenset[str] = frozenset()
    """Whose hands are on show."""

    def joined(self, other: "Presence") -> "Presence":
        return Presence(
            self.token_hashes | other.token_hashes,
            self.host or other.host,
            self.spectators + other.spectators,
            self.uncovered | other.uncovered,
        )


NOBODY = Presence()
