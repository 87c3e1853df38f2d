"""What a learner has done in one game, as plain data, and what to do next."""

from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from kibitz.bots.ladder import LEVELS
from kibitz.coach.drills import MISTAKES, PUZZLES, drill_titles
from kibitz.coach.judge import mistake_size
from kibitz.coach.review import Review
from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.match import notes_of
from kibitz.core.text import Text, _, _n
from kibitz.core.view import View
from kibitz.matches.result import victors

FORMAT = 1
MATCHES_KEPT, MISTAKES_KEPT, MISTAKES_A_MATCH = 30, 20, 5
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
            self.mistakes: list[dict[str, Any]] = [
                {"view": dict(one["view"]), "move": str(one["move"])}
                for one in data.get("mistakes", [])
            ]
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise KibitzError(
                _("The saved progress is damaged, or from a later version.")
            ) from None

    def as_data(self) -> dict[str, Any]:
        names = ("lessons", "drills", "matches", "mistakes")
        return {"kibitz": FORMAT, **{name: getattr(self, name) for name in names}}

    def finish_lesson(self, key: str) -> None:
        if key not in self.lessons:
            self.lessons.append(key)

    def note_answer(self, drill: str, solved: bool) -> None:
        """For MISTAKES this is about `next_mistake`, which comes again later unless solved."""
        before = self.drills.get(drill, [0, 0])
        self.drills[drill] = [before[0] + solved, before[1] + 1]
        if drill == MISTAKES and self.mistakes:
            self.mistakes = self.mistakes[1:] + ([] if solved else self.mistakes[:1])

    def next_mistake(self) -> tuple[View, str] | None:
        """A position, and the move that was made there."""
        while self.mistakes:
            with suppress(KibitzError):
                view, move = View.from_dict(self.mistakes[0]["view"]), self.mistakes[0]["move"]
                if move in view.legal:
                    return view, move
            del self.mistakes[0]
        return None

    def note_review(self, review: Review, seat: int) -> None:
        """A second review of a match replaces the first, and brings no solved mistake back."""
        notes, size = notes_of(review.match), mistake_size(review.game)
        known = next((one for one in self.matches if one["id"] == notes.get("id", "") != ""), None)
        if review.first_round == 0 or known is None:
            skills = review.summary(seat).by_skill.items()
            rivals = [kind for other, kind in enumerate(notes.get("seats") or []) if other != seat]
            levels = [level for level in LEVELS if level in rivals]
            winners = victors(review.match.winners, review.game.players)
            won = seat in winners and seat not in (notes.get("assisted") or [])
            entry = {
                "id": notes.get("id", ""),
                "skills": {
                    skill: [moves, round(loss / size, 3)] for skill, (moves, loss) in skills
                },
                "beaten": levels[-1] if won and levels else "",
                "noted_to": known["noted_to"] if known else -1,
            }
            self.matches = [*(one for one in self.matches if one is not known), entry]
            self.matches, known = self.matches[-MATCHES_KEPT:], entry
        fresh = [
            {"view": choice.view.to_dict(), "move": choice.move}
            for choice, verdict in review.dearest()
            if choice.seat == seat
            and verdict.is_clear_mistake
            and choice.number > known["noted_to"]
        ]
        known["noted_to"] = max([known["noted_to"], *(one.choice.number for one in review.moves)])
        fresh = [one for one in fresh[:MISTAKES_A_MATCH] if one not in self.mistakes]
        self.mistakes = (fresh + self.mistakes)[:MISTAKES_KEPT]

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
        levels = list(LEVELS)
        beaten = [levels.index(one["beaten"]) for one in self.matches if one["beaten"] in levels]
        level = levels[min(max(beaten, default=-1) + 1, len(levels) - 1)]
        text = _("Play a match against {level} bots, and review it.", level=LEVELS[level])
        return Proposal("opponent", level, text)


def _read_match(data: Mapping[str, Any]) -> dict[str, Any]:
    skills = {str(key): [int(moves), float(loss)] for key, (moves, loss) in data["skills"].items()}
    if not all(0 < moves < 10**9 and isfinite(loss) for moves, loss in skills.values()):
        raise ValueError
    noted_to = int(data["noted_to"])
    return {
        "id": str(data["id"]),
        "skills": skills,
        "beaten": str(data["beaten"]),
        "noted_to": noted_to,
    }
