"""How a table differs with where it stands, and what it allows."""

from dataclasses import dataclass
from typing import NamedTuple

BOT_DELAY = 0.9
"""The seconds that a bot's move takes at least in the page, so that people can follow it."""


@dataclass(frozen=True)
class TableLimits:
    waiting_per_table: int = 30
    chat_letters: int = 300
    bot_playouts: int = 20_000
    bot_seconds: float = 5.0
    transfer_seconds: float = 600.0
    host_seconds: float = 30.0


class TableOptions(NamedTuple):
    """The defaults are a server's."""

    seeded: bool = False
    """Rematches and bots take their seeds from the match's, so that a seed repeats an evening."""
    takes_back: bool = False
    """A move may be taken back, which shows the same deals again."""
    one_at_a_time: bool = False
    """Where several seats must move, people go first and then one bot after the other."""
    limits: TableLimits = TableLimits()


ON_THIS_DEVICE = TableOptions(seeded=True, takes_back=True, one_at_a_time=True)
