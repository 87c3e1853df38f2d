"""Hands finished matches to the statistics, and derives NetMauMau's scores from their records."""

import asyncio
import json
import logging
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

from kibitz.base.text import Voice
from kibitz.classic.netmaumau.wire import Scores, is_fit_name
from kibitz.core.match import Match
from kibitz.matches.names import tidy
from kibitz.store.files import inbox

SOURCE = "nmm-server"

log = logging.getLogger(__name__)


class Scoreboard:
    """Only a thread of its own touches the database, so a locked one holds up no game."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._clerk = ThreadPoolExecutor(1)
        self._counting: Future[None] | None = None
        self._totals: Counter[str] = Counter()
        self._names_by_match: dict[str, list[str]] = {}

    def add(self, match: Match) -> None:
        if trouble := inbox.post(match, SOURCE):
            log.warning("%s", Voice()(trouble))
        self.count_again()

    async def lines(self, query: Scores) -> list[str]:
        """If the database fails or keeps us waiting, the totals that it gave last."""
        with suppress(TimeoutError):
            counted = asyncio.shield(asyncio.wrap_future(self.count_again()))
            await asyncio.wait_for(counted, self._patience)
        best_first = sorted(self._totals.items(), key=lambda entry: (-entry[1], entry[0]))
        floor = best_first[-1][1] if best_first and query.from_zero else 0
        return [f"{name}={total - floor}" for name, total in best_first[: query.most or None]]

    def count_again(self) -> Future[None]:
        """All who ask before a count has begun share it, so queries cannot pile up."""
        if self._counting is None or self._counting.running() or self._counting.done():
            self._counting = self._clerk.submit(self._count)
        return self._counting

    def _count(self) -> None:
        try:
            self._totals = self._read_totals()
        except Exception as error:
            log.warning("The statistics cannot be used: %s", error)

    def _read_totals(self) -> Counter[str]:
        from kibitz.stats.scope import EVERYTHING
        from kibitz.stats.statistics import Statistics

        totals: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        with closing(Statistics.open(None)) as statistics:
            # Anybody may ask for scores, so other tables' results stay out of them.
            for result in statistics.matches(EVERYTHING, source=SOURCE, limit=None)["matches"]:
                key, seats = result["id"], result["seats"]
                if key not in self._names_by_match:
                    self._names_by_match[key] = json.loads(statistics.record(EVERYTHING, key))[
                        "names"
                    ]
                gains = _gains([seat["score"] for seat in seats], [seat["rank"] for seat in seats])
                for seat, given, gain in zip(seats, self._names_by_match[key], gains, strict=True):
                    # The statistics merge people's names, and call a computer by its level.
                    name = tidy(given) if seat["bot"] else seat["name"]
                    if is_fit_name(name):
                        totals[spellings.setdefault(name.casefold(), name)] += gain
        return totals


def _gains(points: list[int], ranks: list[int]) -> list[int]:
    """Where one seat is left with cards, its points go from it to the first winner."""
    gains = [-held for held in points]
    if sum(map(bool, points)) != 1:
        return [0] * len(points)
    gains[ranks.index(0)] = sum(points)
    return gains
