"""What a learner lost in each reviewed match, by skill and by theme. Each move counts once."""

from typing import Annotated, NamedTuple, NotRequired, TypedDict

from msgspec import Meta

from kibitz.base.text import Text
from kibitz.coach.grades import mistake_size
from kibitz.coach.review import Choice, Graded, Review
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of
from kibitz.matches.outcome import id_of

MATCHES_KEPT, RECENT_MATCHES = 30, 5

Tally = tuple[Annotated[int, Meta(gt=0, lt=10**9)], Annotated[float, Meta(ge=-1e12, le=1e12)]]
"""So many moves, and their loss counted in mistakes."""


class Entry(TypedDict):
    id: str
    skills: dict[str, Tally]
    themes: NotRequired[dict[str, Tally]]
    """Of the faulty moves. A match has none if it was counted before there were themes."""
    rounds: NotRequired[list[int]]
    """Those that are counted."""
    origin: NotRequired[str]
    noted_to: int
    beaten: NotRequired[str]


class SkillLoss(NamedTuple):
    """A skill's loss a move, as a share of a mistake, in each reviewed match, oldest first."""

    skill: str
    title: Text
    losses: list[float]
    moves: int

    @property
    def lately(self) -> float:
        recent = self.losses[-RECENT_MATCHES:]
        return sum(recent) / len(recent)


class ThemeTrend(NamedTuple):
    """A theme's faulty moves in 100 choices."""

    by_match: list[float]
    """Oldest first."""
    lately: float
    before: float | None
    loss: float
    """What they cost lately, counted in mistakes."""


def name_of(match: Match) -> str:
    return str(notes_of(match).get("id") or id_of(match))


def origin_of(match: Match) -> str:
    return str(notes_of(match).get("origin") or name_of(match))


def moves_counted(entry: Entry) -> int:
    return sum(moves for moves, _loss in entry["skills"].values())


def skill_losses(entries: list[Entry], game: Game) -> list[SkillLoss]:
    found = []
    for skill, title in game.coaching().skills.items():
        if noted := [one["skills"][skill] for one in entries if skill in one["skills"]]:
            losses = [loss / moves for moves, loss in noted]
            found.append(SkillLoss(skill, title, losses, sum(moves for moves, _loss in noted)))
    return found


def theme_trend(entries: list[Entry], theme: str) -> ThemeTrend | None:
    """None if no move of that theme was faulty. Lately is the later half, at most five matches."""
    known = [one for one in entries if "themes" in one and one["skills"]]
    if not any(theme in one["themes"] for one in known):
        return None

    def tallies(part: list[Entry]) -> list[Tally]:
        return [one["themes"].get(theme, (0, 0.0)) for one in part]

    def rate(part: list[Entry]) -> float:
        return 100 * sum(faults for faults, _loss in tallies(part)) / sum(map(moves_counted, part))

    split = max(len(known) // 2, len(known) - RECENT_MATCHES)
    earlier, recent = known[:split], known[split:]
    loss = sum(loss for _faults, loss in tallies(recent))
    before = rate(earlier) if earlier else None
    return ThemeTrend([rate([one]) for one in known], rate(recent), before, loss)


def is_noted_by_first_release(entries: list[Entry], review: Review, choice: Choice) -> bool:
    """Kibitz once kept only a mark in each match. The mistakes up to it may have been mended."""
    name = origin_of if choice.number < review.copied_moves else name_of
    known = _named(entries, name(review.match))
    return known is not None and choice.number <= known["noted_to"]


def count_review(entries: list[Entry], review: Review, seat: int) -> None:
    match, moves = review.match, review.new_moves(seat)
    if review.copied_moves:
        _count_copied(entries, review, seat)
        if not moves:
            return
    entry = _entry(entries, name_of(match))
    if review.first_round == 0 and (match.over or "rounds" not in entry):
        entry["skills"], entry["themes"], entry["rounds"] = {}, {}, []
    if review.copied_moves:
        entry["origin"] = origin_of(match)
    _count(entry, moves, review.game)


def _count_copied(entries: list[Entry], review: Review, seat: int) -> None:
    """They count for the match that they were made in, which may never have ended."""
    origin = origin_of(review.match)
    others = [one for one in entries if one["id"] != name_of(review.match)]
    line = [one for one in others if one.get("origin") == origin]
    counted = {number for one in line for number in one.get("rounds", [])}
    copied = [
        one
        for one in review.moves
        if one.choice.seat == seat
        and one.choice.number < review.copied_moves
        and one.choice.round not in counted
    ]
    if copied:
        _count(_entry(entries, origin), copied, review.game)


def _count(entry: Entry, moves: list[Graded], game: Game) -> None:
    def add(tallies: dict[str, Tally], key: str, loss: float) -> None:
        count, before = tallies.get(key, (0, 0.0))
        tallies[key] = count + 1, round(before + loss / mistake_size(game), 3)

    if "rounds" not in entry:  # Any of them may have been counted.
        return
    for choice, verdict in moves:
        if choice.round not in entry["rounds"]:
            add(entry["skills"], verdict.skill, verdict.loss)
            if verdict.theme and "themes" in entry:
                add(entry["themes"], verdict.theme, verdict.loss)
    entry["rounds"] = sorted({*entry["rounds"], *(one.choice.round for one in moves)})


def _entry(entries: list[Entry], name: str) -> Entry:
    if known := _named(entries, name):
        return known
    entries.append({"id": name, "skills": {}, "themes": {}, "noted_to": -1, "rounds": []})
    del entries[:-MATCHES_KEPT]
    return entries[-1]


def _named(entries: list[Entry], name: str) -> Entry | None:
    return next((one for one in entries if one["id"] == name), None)
