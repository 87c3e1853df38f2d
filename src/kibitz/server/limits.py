"""What a server allows. `--limit NAME=VALUE` changes any of it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import _, quoted
from kibitz.table.options import TableLimits

_LARGEST = 1_000_000_000


@dataclass(frozen=True)
class Limits(TableLimits):
    message_bytes: int = 16_384
    messages_per_second: int = 1_000
    address_per_second: int = 500
    tables: int = 20_000
    new_tables_per_hour: int = 3_000
    sockets: int = 10_000
    sockets_per_table: int = 200
    unsent_messages: int = 500
    chats_per_minute: int = 30
    bot_processes: int = 8
    coach_processes: int = 2
    coach_queue: int = 60
    coach_queue_share: int = 12
    coach_per_minute: int = 300
    coach_seconds: float = 30.0
    coach_bytes: int = 262_144
    coach_cache: int = 2_000
    review_choices: int = 3_000
    play_ons_per_minute: int = 20
    scoreboard_per_minute: int = 1_200
    scoreboard_queue: int = 60
    scoreboard_bytes: int = 81_920
    new_people_per_hour: int = 3_000
    new_pads_per_hour: int = 300
    imports_per_hour: int = 20
    imports_at_once: int = 2
    heartbeat_seconds: float = 15.0
    silence_seconds: float = 60.0
    peer_seconds: float = 10.0
    cache_seconds: float = 120.0
    keep_days: float = 30.0

    @property
    def progress_bytes(self) -> int:
        """The rest of a question needs room too, and quotes within a JSON text are escaped."""
        return self.coach_bytes // 2

    @classmethod
    def read(cls, settings: Iterable[str]) -> "Limits":
        """From texts such as "tables=500". Raises KibitzError."""
        kinds: dict[str, Any] = {field.name: type(field.default) for field in fields(cls)}
        values: dict[str, Any] = {}
        for setting in settings:
            typed, _equals, value = setting.partition("=")
            name = find(typed, kinds)
            if name is None:
                complaint = _("There is no limit {name}.", name=quoted(typed))
                raise KibitzError(suggesting(complaint, typed, kinds))
            try:
                values[name] = kinds[name](value)
            except ValueError:
                values[name] = 0
            if not 0 < values[name] <= _LARGEST:
                raise KibitzError(
                    _(
                        "The limit {name} needs a number such as {usual}, not {value}.",
                        name=name,
                        usual=getattr(cls, name),
                        value=quoted(value),
                    )
                )
        return cls(**values)


class RateLimit:
    """So many uses in so many seconds, which may all come at once."""

    __slots__ = ("_counted", "_left", "_most", "_rate")

    def __init__(self, uses: int, seconds: float) -> None:
        self._most = self._left = float(uses)
        self._rate = uses / seconds
        self._counted = time.monotonic()

    def take(self) -> float:
        """Use it once and return 0, or else return the seconds until that is possible."""
        self._refill()
        if self._left < 1:
            return (1 - self._left) / self._rate
        self._left -= 1
        return 0.0

    @property
    def unused(self) -> bool:
        self._refill()
        return self._left >= self._most

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted) * self._rate)
        self._counted = now


class RateLimits:
    """One for each asker, such as an address."""

    def __init__(self, uses: int, seconds: float) -> None:
        self._size = uses, seconds
        self._by_asker: dict[object, RateLimit] = {}

    def take(self, asker: object) -> float:
        return self._by_asker.setdefault(asker, RateLimit(*self._size)).take()

    def tidy(self) -> None:
        self._by_asker = {asker: left for asker, left in self._by_asker.items() if not left.unused}
