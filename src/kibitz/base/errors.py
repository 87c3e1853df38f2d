"""The errors that Kibitz raises for bad input. Each says why, in any language."""

from kibitz.base.text import Text


class KibitzError(Exception):
    """Base of every error that Kibitz raises on purpose."""

    def __init__(self, reason: Text | str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        # It comes back whole from a worker, whatever arguments a subclass takes.
        return Exception.__new__, (type(self), *self.args), vars(self)


class RulesError(KibitzError):
    """A game, preset, option or stacked shuffle is unknown, out of range or impossible."""


class IllegalMove(KibitzError):  # noqa: N818
    """The rules refuse this move. The match is as it was."""


class ModError(KibitzError):
    """A mod's code failed. If it was making a move, the match is as it was."""


class RecordError(KibitzError):
    """A record cannot be read or saved."""
