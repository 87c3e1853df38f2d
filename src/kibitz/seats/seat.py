"""What a screen needs of a table, wherever that runs."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from kibitz.core.match import Match
from kibitz.table.commands import ScreenCommand
from kibitz.table.updates import Update


class Connection(NamedTuple):
    online: bool


SeatUpdate = Update | Connection


class Seat(Protocol):
    way_back: list[str]
    """The arguments of the command that returns to it."""

    def listen(self, hear: Callable[[SeatUpdate], object]) -> None:
        """Begin. `hear` is called in another thread, and a fatal refusal is the last it gets."""

    def send(self, command: ScreenCommand) -> None:
        """The answer comes as updates. With no connection the command is lost."""

    def shown(self, updates: int, pause: float) -> None:
        """The screen has shown so many updates, and wants this many seconds between moves.

        Bots on this computer wait for it. A server's do not.
        """

    def record(self, match: int) -> Match:
        """As much of the latest match as may be reviewed. It blocks. Raises KibitzError."""

    def close(self) -> None:
        """The seat is kept, and so is the match."""
