"""What a learner has done in one game, as plain data, and what to do next."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from math import isfinite
from typing import Any, NamedTuple

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, _n
from kibitz.bots.ladder import LEVELS
from kibitz.coach.drills import MISTAKES, PUZZLES, drill_titles
from kibitz.coach.grades import mistake_size
from kibitz.coach.review import Choice, Graded, Review
from kibitz.coach.suitable_level import Result, Suitable, change_to_propose, suitable_level
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of
from kibitz.core.view import View
from kibitz.matches.levels import (
    USUAL_LEVEL,
    level_marks,
    level_number,
    levels_alike,
    nearest_level,
)
from kibitz.matches.outcome import id_of

FORMAT = 1
MATCHES_KEPT, MISTAKES_KEPT, SETTLED_KEPT, RESULTS_KEPT = 30, 200, 1000, 100
RECENT_MATCHES = 5
DRILLS_BEFORE_PLAYING = 10
SOUND_LOSS = 0.15
"""A loss a move below this share of a mistake needs no drill."""


class Proposal(NamedTuple):
    kind: str
    """lesson, drill or opponent."""
    key: str
    text: Text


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


class Progress:
    """`data` is JSON data from `as_data`. Raises KibitzError if it is anything else."""

    def __init__(self, game: Game, data: Mapping[str, Any] | None = None) -> None:
        self.game = game
        try:
            data = {"kibitz": FORMAT} if data is None else data
            if data["kibitz"] != FORMAT:
                raise ValueError
            self.lessons = [str(key) for key in data.get("lessons", [])]
            drills = data.get("drills", {}).items()
            self.drills = {str(key): [int(solved), int(tried)] for key, (solved, tried) in drills}
            self.matches = [_read_match(match) for match in data.get("matches", [])]
            self.mistakes = [_read_mistake(mistake) for mistake in data.get("mistakes", [])]
            # The keys of the mistakes that no review may bring back.
            self.settled = [str(key) for key in data.get("settled", [])]
            self.results = msgspec.convert(data.get("results", []), list[Result])[-RESULTS_KEPT:]
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise KibitzError(
                _("The saved progress is damaged, or from a later version.")
            ) from None

    def as_data(self) -> dict[str, Any]:
        names = ("lessons", "drills", "matches", "mistakes", *["settled"] * bool(self.settled))
        results = {"results": msgspec.to_builtins(self.results)} if self.results else {}
        return {"kibitz": FORMAT, **{name: getattr(self, name) for name in names}, **results}

    def finish_lesson(self, key: str) -> None:
        if key not in self.lessons:
            self.lessons.append(key)

    def note_answer(self, drill: str, solved: bool, place: int = 0) -> None:
        """For MISTAKES this is about the one at `place`, which comes again later unless solved."""
        before = self.drills.get(drill, [0, 0])
        self.drills[drill] = [before[0] + solved, before[1] + 1]
        if drill == MISTAKES and self.mistakes:
            mistake = self.mistakes.pop(place)
            if not solved:
                self.mistakes.append(mistake)
            elif "key" in mistake:
                self._settle(mistake["key"])

    def next_mistake(self, place: int = 0) -> tuple[View, str] | None:
        """A position, and the move that was made there."""
        while place < len(self.mistakes):
            with suppress(KibitzError):
                mistake = self.mistakes[place]
                view = View.from_dict(mistake["view"])
                if mistake["move"] in view.legal:
                    return view, mistake["move"]
            del self.mistakes[place]
        return None

    def place_of(self, view: View) -> int | None:
        """Where this position stands among the mistakes."""
        for place, mistake in enumerate(self.mistakes):
            with suppress(KibitzError):
                if (
                    mistake["view"].get("hand") == view.hand
                    and View.from_dict(mistake["view"]) == view
                ):
                    return place
        return None

    def note_review(
        self, review: Review, seat: int, source: Mapping[str, Any] | None = None
    ) -> None:
        """Each move counts once, however often and in whatever parts its match is reviewed.

        `source` says where a server keeps the match.
        """
        self._note_mistakes(review, seat, source)
        self._note_skills(review, seat)

    def _note_mistakes(self, review: Review, seat: int, source: Mapping[str, Any] | None) -> None:
        match, fresh = review.match, []
        for choice, verdict in review.dearest():
            if choice.seat != seat or not verdict.is_clear_mistake:
                continue
            key, made = _key_of(match, choice), {"view": choice.view.to_dict(), "move": choice.move}
            found = {"source": {**source, "move": choice.number}} if source else {}
            same = (one for one in self.mistakes if one.get("key") == key or one | made == one)
            if waiting := next(same, None):
                waiting.update(found)
                if waiting.setdefault("key", key) != key:
                    self._settle(key)
            elif key not in self.settled and choice.number > self._noted_to(review, choice):
                fresh.append({**made, "key": key, **found})
        self.mistakes = (fresh + self.mistakes)[:MISTAKES_KEPT]

    def _noted_to(self, review: Review, choice: Choice) -> int:
        """Kibitz once kept only this mark. The mistakes up to it may have been mended."""
        is_copied = choice.number < review.copied_moves
        known = self._match(_origin_of(review.match) if is_copied else _name_of(review.match))
        return int(known["noted_to"]) if known else -1

    def _note_skills(self, review: Review, seat: int) -> None:
        match, moves = review.match, review.new_moves(seat)
        if review.copied_moves:
            self._note_copied(review, seat)
            if not moves:
                return
        entry = self._entry(_name_of(match))
        if review.first_round == 0 and (match.over or "rounds" not in entry):
            entry.update(skills={}, rounds=[])
        if review.copied_moves:
            entry["origin"] = _origin_of(match)
        self._count(entry, moves)

    def _note_copied(self, review: Review, seat: int) -> None:
        """They count for the match that they were made in, which may never have ended."""
        origin = _origin_of(review.match)
        others = [one for one in self.matches if one["id"] != _name_of(review.match)]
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
            self._count(self._entry(origin), copied)

    def _count(self, entry: dict[str, Any], moves: list[Graded]) -> None:
        if "rounds" not in entry:  # Any of them may have been counted.
            return
        for choice, verdict in moves:
            if choice.round not in entry["rounds"]:
                count, loss = entry["skills"].get(verdict.skill, (0, 0.0))
                loss += verdict.loss / mistake_size(self.game)
                entry["skills"][verdict.skill] = [count + 1, round(loss, 3)]
        entry["rounds"] = sorted({*entry["rounds"], *(one.choice.round for one in moves)})

    def _entry(self, name: str) -> dict[str, Any]:
        if known := self._match(name):
            return known
        entry = {"id": name, "skills": {}, "noted_to": -1, "rounds": []}
        self.matches = [*self.matches, entry][-MATCHES_KEPT:]
        return entry

    def _match(self, name: str) -> dict[str, Any] | None:
        return next((one for one in self.matches if one["id"] == name), None)

    def _settle(self, key: str) -> None:
        if key not in self.settled:
            self.settled = [*self.settled, key][-SETTLED_KEPT:]

    def standings(self) -> list[SkillLoss]:
        found = []
        for skill, title in self.game.coaching().skills.items():
            noted = [one["skills"][skill] for one in self.matches if skill in one["skills"]]
            if noted:
                losses = [loss / moves for moves, loss in noted]
                found.append(SkillLoss(skill, title, losses, sum(moves for moves, _loss in noted)))
        return found

    def proposal(self) -> Proposal:
        for lesson in self.game.coaching().lessons():
            if lesson.key not in self.lessons:
                text = _("Next lesson: {title}", title=lesson.title)
                return Proposal("lesson", lesson.key, text)
        if self.mistakes:
            count = len(self.mistakes)
            text = _n("Mend {n} mistake of your own.", "Mend {n} mistakes of your own.", count)
            return Proposal("drill", MISTAKES, text)
        weakest = max(self.standings(), key=lambda skill: skill.lately, default=None)
        answers = sum(tried for _solved, tried in self.drills.values())
        due = answers < DRILLS_BEFORE_PLAYING * len(self.matches)
        if weakest and weakest.lately > SOUND_LOSS and due:
            titles = drill_titles(self.game)
            drill = weakest.skill if weakest.skill in titles else PUZZLES
            text = _(
                "Where you lose most a move: {skill}. Drill: {title}",
                skill=weakest.title,
                title=titles[drill],
            )
            return Proposal("drill", drill, text)
        level = self._next_level()
        text = _("Play a match at level {number}, and review it.", number=level_number(level))
        return Proposal("opponent", level, text)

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

    def _next_level(self) -> str:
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
            return USUAL_LEVEL
        return levels[min(max(map(levels.index, beaten)) + 1, len(levels) - 1)]


def _name_of(match: Match) -> str:
    return str(notes_of(match).get("id") or id_of(match))


def _origin_of(match: Match) -> str:
    return str(notes_of(match).get("origin") or _name_of(match))


def _key_of(match: Match, choice: Choice) -> str:
    """The same in every match that has copied this move, and another after a move taken back."""
    history = [_origin_of(match), moves_of(match)[: choice.number + 1], sorted(choice.view.hand)]
    return sha256(json.dumps(history).encode()).hexdigest()[:10]


def _read_mistake(data: Mapping[str, Any]) -> dict[str, Any]:
    mistake = {"view": dict(data["view"]), "move": str(data["move"])}
    optional = {"key": str, "source": dict}
    return mistake | {name: kind(data[name]) for name, kind in optional.items() if name in data}


def _read_match(data: Mapping[str, Any]) -> dict[str, Any]:
    skills = {str(key): [int(moves), float(loss)] for key, (moves, loss) in data["skills"].items()}
    if not all(0 < moves < 10**9 and isfinite(loss) for moves, loss in skills.values()):
        raise ValueError
    noted_to = int(data["noted_to"])
    return {
        "id": str(data["id"]),
        "skills": skills,
        **({"beaten": str(data["beaten"])} if "beaten" in data else {}),
        "noted_to": noted_to,
        **({"rounds": [int(number) for number in data["rounds"]]} if "rounds" in data else {}),
        **({"origin": str(data["origin"])} if "origin" in data else {}),
    }
