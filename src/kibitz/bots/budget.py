"""How much a searching bot may think about one move: what follows the @ in its name."""

from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted

MOST_PLAYOUTS = 10_000_000
MOST_SECONDS = 3600


class Budget(NamedTuple):
    """One of the two is 0."""

    playouts: int = 0
    seconds: float = 0.0

    @classmethod
    def read(cls, typed: str) -> "Budget":
        text = typed.strip().lower()
        try:
            if text.endswith("s") and 0.001 <= float(text[:-1]) <= MOST_SECONDS:
                return cls(seconds=float(text[:-1]))
            if len(text) < 12 and 1 <= int(text) <= MOST_PLAYOUTS:
                return cls(playouts=int(text))
        except ValueError:
            pass
        raise KibitzError(
            _(
                "After @ come 1 to {playouts} playouts, as in search@2000, or 0.001 to {seconds} "
                "seconds, as in search@0.5s. {value} is neither.",
                playouts=MOST_PLAYOUTS,
                seconds=MOST_SECONDS,
                value=quoted(typed),
            )
        )

    def __str__(self) -> str:
        return f"{self.seconds:g}s" if self.seconds else str(self.playouts)
