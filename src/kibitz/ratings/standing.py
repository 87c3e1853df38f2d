"""What one player's matches of one game add up to."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from kibitz.matches.outcome import SeatOutcome
from kibitz.ratings.model import Rating

MOST_POINTS = 128


@dataclass(slots=True)
class Summary:
    name: str = ""
    first: float = 0.0
    """The time of the earliest match."""
    last: tuple[float, str] = (0.0, "")
    """The time and id of the latest match: its place in the order of counting."""
    matches: int = 0
    wins: int = 0
    draws: int = 0
    streak: int = 0
    best_streak: int = 0
    rated: int = 0
    mu: float = Rating().mu
    sigma: float = Rating().sigma
    measures: dict[str, list[Any]] = field(default_factory=dict)
    """The count, what it is out of, and whether that makes it a share."""

    @classmethod
    def read(cls, text: str) -> "Summary":
        summary = cls(**msgspec.json.decode(text))
        summary.last = summary.last[0], summary.last[1]
        return summary

    @property
    def rating(self) -> Rating:
        return Rating(self.mu, self.sigma)


@dataclass(slots=True)
class Detail:
    people: dict[str, list[int]] = field(default_factory=dict)
    """For each rival: the matches together, and how often ahead, level and behind."""
    bots: dict[str, list[int]] = field(default_factory=dict)
    breakdowns: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    history: list[tuple[int, float, int]] = field(default_factory=list)
    """The number, time and rating of every `stride`-th rated match, and of the latest."""
    stride: int = 1


@dataclass(slots=True)
class Standing:
    summary: Summary = field(default_factory=Summary)
    detail: Detail = field(default_factory=Detail)

    @classmethod
    def read(cls, summary: str, detail: str) -> "Standing":
        return cls(Summary.read(summary), Detail(**msgspec.json.decode(detail)))

    def note_result(self, seat: SeatOutcome, drawn: bool) -> None:
        summary, won = self.summary, seat["rank"] == 0 and not drawn
        summary.matches += 1
        summary.wins += won
        summary.draws += drawn
        summary.streak = summary.streak + 1 if won else 0
        summary.best_streak = max(summary.best_streak, summary.streak)
        for key, (count, out_of) in seat["measures"].items():
            total = summary.measures.setdefault(key, [0, 0, out_of is not None])
            total[0] += count
            total[1] += 1 if out_of is None else out_of
        for key, bars in seat.get("breakdowns", {}).items():
            totals = self.detail.breakdowns.setdefault(key, {})
            for at, count, whole in bars:
                bar = totals.setdefault(str(at), [0, 0])
                bar[0] += count
                bar[1] += whole

    def note_rivals(self, rank: int, people: dict[str, int], bots: dict[str, list[int]]) -> None:
        """Rivals come with their ranks. One bot may have several seats."""
        for key, theirs in people.items():
            _note_meeting(self.detail.people, key, rank, [theirs])
        for kind, ranks in bots.items():
            _note_meeting(self.detail.bots, kind, rank, ranks)

    def note_rating(self, rating: Rating, ended: float) -> None:
        summary, detail = self.summary, self.detail
        if (summary.rated - 1) % detail.stride and detail.history:
            detail.history.pop()
        summary.rated += 1
        summary.mu, summary.sigma = rating
        if len(detail.history) > MOST_POINTS:
            detail.history, detail.stride = detail.history[::2], detail.stride * 2
        detail.history.append((summary.rated, ended, round(rating.mu)))


def _note_meeting(rivals: dict[str, list[int]], key: str, rank: int, theirs: list[int]) -> None:
    line = rivals.setdefault(key, [0, 0, 0, 0])
    line[0] += 1
    for other in theirs:
        line[1 if rank < other else 2 if rank == other else 3] += 1
