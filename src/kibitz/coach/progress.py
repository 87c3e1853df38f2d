"""What a learner has done in one game, as plain data."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Literal

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.bots.ladder import LEVELS
from kibitz.coach import reviewed_matches
from kibitz.coach.own_mistakes import Count, Mistake, key_of, seconds_to_wait, view_of
from kibitz.coach.puzzle_rating import FIRST_LEVEL, Attempt, Scale
from kibitz.coach.review import Choice, Review
from kibitz.coach.reviewed_matches import Entry, SkillLoss, origin_of
from kibitz.coach.suitable_level import Result, Suitable, change_to_propose, suitable_level
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of
from kibitz.core.view import View
from kibitz.matches.levels import USUAL_LEVEL, level_marks, levels_alike, nearest_level

FORMAT = 2
MISTAKES_KEPT, SETTLED_KEPT, RESULTS_KEPT, ATTEMPTS_KEPT = 200, 1000, 100, 200


class _Stored(msgspec.Struct):
    """Format 2 only adds fields, and gives their absence a meaning, so it reads format 1 too."""

    kibitz: Literal[1, 2]
    lessons: list[str] = []
    drills: dict[str, tuple[Count, Count]] = {}
    matches: list[Entry] = []
    mistakes: list[Mistake] = []
    settled: list[str] = []
    results: list[Result] = []
    puzzles: list[Attempt] = []


class Progress:
    """`data` is JSON data from `as_data`. Raises KibitzError if it is anything else."""

    def __init__(self, game: Game, data: Mapping[str, Any] | None = None) -> None:
        try:
            stored = _Stored(2) if data is None else msgspec.convert(data, _Stored)
        except (ValueError, RecursionError):
            raise KibitzError(
                _("The saved progress is damaged, or from a later version.")
            ) from None
        self.game = game
        self.lessons = stored.lessons
        self.drills = stored.drills
        """For each, how many positions were solved, and how many tried."""
        self.matches = stored.matches
        self.mistakes = stored.mistakes
        self.settled = stored.settled
        """The keys of the mistakes that no review may bring back."""
        self.results = stored.results[-RESULTS_KEPT:]
        self.puzzles = stored.puzzles[-ATTEMPTS_KEPT:]

    def as_data(self) -> dict[str, Any]:
        if_any = [name for name in ("settled", "results", "puzzles") if getattr(self, name)]
        names = ("lessons", "drills", "matches", "mistakes", *if_any)
        parts = {name: getattr(self, name) for name in names}
        return {"kibitz": FORMAT, **msgspec.to_builtins(parts)}

    def finish_lesson(self, key: str) -> None:
        if key not in self.lessons:
            self.lessons.append(key)

    def note_answer(self, drill: str, solved: bool) -> None:
        before = self.drills.get(drill, (0, 0))
        self.drills[drill] = before[0] + solved, before[1] + 1

    def note_puzzle(self, attempt: Attempt) -> None:
        self.puzzles = [*self.puzzles, attempt][-ATTEMPTS_KEPT:]

    def puzzle_rating(self) -> int:
        return Scale(self.game).rating(self.puzzles)

    def due(self, now: float, theme: str | None = None) -> list[Mistake]:
        """Those that were never answered come first, then those answered longest ago."""
        mistakes = [one for one in self.mistakes if theme in (None, one.get("theme"))]
        due = [one for one in mistakes if not seconds_to_wait(one, now)]
        return sorted(due, key=lambda one: one.get("seen", 0))

    def mistake_at(self, view: View, now: float) -> Mistake | None:
        """Of several, as after a move that was taken back, the one that a drill sets first."""
        in_order = [*self.due(now), *self.mistakes]
        alike = (one for one in in_order if one["view"].get("hand") == view.hand)
        return next((one for one in alike if view_of(one) == view), None)

    def retire(self, mistake: Mistake) -> None:
        self.mistakes.remove(mistake)
        self._settle(key_of(mistake))

    def _settle(self, key: str) -> None:
        if key not in self.settled:
            self.settled = [*self.settled, key][-SETTLED_KEPT:]

    def note_review(
        self, review: Review, seat: int, source: Mapping[str, Any] | None = None
    ) -> None:
        """Each move counts once, however often and in whatever parts its match is reviewed.

        `source` says where a server keeps the match.
        """
        self._note_mistakes(review, seat, source)
        reviewed_matches.count_review(self.matches, review, seat)

    def _note_mistakes(self, review: Review, seat: int, source: Mapping[str, Any] | None) -> None:
        fresh = []
        for choice, verdict in review.dearest():
            if choice.seat != seat or not verdict.is_clear_mistake:
                continue
            key = _key_of(review.match, choice)
            made: Mistake = {"view": choice.view.to_dict(), "move": choice.move}
            same = (one for one in self.mistakes if one.get("key") == key or one | made == one)
            if (mistake := next(same, None)) is None:
                is_old = reviewed_matches.is_noted_by_first_release(self.matches, review, choice)
                if is_old or key in self.settled:
                    continue
                fresh.append(mistake := made)
            if mistake.setdefault("key", key) != key:
                self._settle(key)
            if source:
                mistake["source"] = {**source, "move": choice.number}
            if verdict.theme:
                mistake["theme"] = verdict.theme
        self.mistakes = (fresh + self.mistakes)[:MISTAKES_KEPT]

    def skill_losses(self) -> list[SkillLoss]:
        return reviewed_matches.skill_losses(self.matches, self.game)

    def note_result(self, result: Result) -> Suitable | None:
        """Each match counts once. Gives another level, if it is time to propose one."""
        if all(one.id != result.id for one in self.results):
            self.results = [*self.results, result][-RESULTS_KEPT:]
        own = self._results_of(result.player)
        return change_to_propose(own, self.game) if own and own[-1].id == result.id else None

    def suitable_level(self, player: str) -> Suitable | None:
        return suitable_level(self._results_of(player), self.game)

    def _results_of(self, player: str) -> list[Result]:
        preset = self.game.rules["preset"]
        return [one for one in self.results if (one.player, one.preset) == (player, preset)]

    def next_level(self) -> str:
        """The coach's own matches ask for no name, so it goes by whoever played last."""
        own = self._results_of(self.results[-1].player) if self.results else []
        if suitable := suitable_level(own, self.game):
            return suitable.level
        if own:
            return nearest_level(own[-1].mark, level_marks(self.game))
        # Kibitz once kept only the strongest bot that was beaten in a reviewed match.
        alike, levels = levels_alike(self.game), list(LEVELS)
        beaten = [alike[one["beaten"]] for one in self.matches if one.get("beaten") in alike]
        if not beaten:
            return USUAL_LEVEL if self.matches else FIRST_LEVEL
        return levels[min(max(map(levels.index, beaten)) + 1, len(levels) - 1)]


def _key_of(match: Match, choice: Choice) -> str:
    """The same in every match that has copied this move, and another after a move taken back."""
    history = [origin_of(match), moves_of(match)[: choice.number + 1], sorted(choice.view.hand)]
    return sha256(json.dumps(history).encode()).hexdigest()[:10]
