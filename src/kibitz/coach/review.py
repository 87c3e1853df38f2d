"""A match's choices with their grades, and what they add up to for each seat."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kibitz.base.text import Joined, Name, Text, Voice, _, _n
from kibitz.coach.grades import GRADE_NAMES, UNCLEAR
from kibitz.coach.judge import Verdict
from kibitz.coach.trials import POINTS, loss_unit
from kibitz.coach.words import amount
from kibitz.core.claims import decimal
from kibitz.core.match import Match, leads_of, moves_of, notes_of, rewound, rounds_finished
from kibitz.core.rewinding import after_rounds
from kibitz.core.view import View
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import id_of, people_in

if TYPE_CHECKING:
    from kibitz.views import GradedMove, ReviewData, SeatSummary


class Choice(NamedTuple):
    """A move that had an alternative. `number` is its index among the record's moves."""

    number: int
    round: int
    view: View
    move: str

    @property
    def seat(self) -> int:
        assert self.view.seat is not None
        return self.view.seat


class Graded(NamedTuple):
    choice: Choice
    verdict: Verdict


class Summary(NamedTuple):
    """In the unit of loss, `result` = `luck` + `rivals_loss` - `loss`."""

    seat: int
    grades: Counter[str]
    loss: float
    by_skill: dict[str, tuple[int, float]]
    """For each skill, its moves and their loss."""
    result: float | None
    """How far the seat ends above an even share. None while that is open."""
    rivals_loss: float | None
    """What the rivals' losses gave this seat. None unless all were reviewed."""

    @property
    def luck(self) -> float | None:
        return None if self.result is None else self.result + self.loss - (self.rivals_loss or 0)

    def beyond_skill(self) -> list[tuple[Text, float]]:
        """What else made the result, each part with its label."""
        if self.rivals_loss is None:
            parts = [(_("Luck and the others' play"), self.luck)]
        else:
            parts = [(_("The others' mistakes"), self.rivals_loss), (_("Luck"), self.luck)]
        return [(label, value) for label, value in parts if value is not None]


def choices_in(match: Match, seats: Collection[int], first_round: int = 0) -> list[Choice]:
    replay, found = rewound(match, 0), []
    for number, (seat, move) in enumerate(moves_of(match)):
        wanted = seat in seats and rounds_finished(replay) >= first_round
        if wanted and len(replay.legal(seat)) > 1:
            found.append(Choice(number, rounds_finished(replay), replay.view(seat), move))
        replay.play(seat, move)
    return found


class Review:
    """`moves` are all the choices of `seats` from `first_round` on."""

    def __init__(
        self, match: Match, seats: Collection[int], moves: Sequence[Graded], first_round: int = 0
    ) -> None:
        self.match = match
        self.game = match.game
        self.unit = loss_unit(match.game)
        self.seats = sorted(seats)
        self.moves = list(moves)
        self.first_round = first_round

    @property
    def copied_moves(self) -> int:
        """How many of the first moves were made in another match, from which this plays on."""
        count = notes_of(self.match).get("copied_moves")
        return count if isinstance(count, int) else 0

    def new_moves(self, seat: int) -> list[Graded]:
        return [one for one in self._of(seat) if one.choice.number >= self.copied_moves]

    def dearest(self) -> list[Graded]:
        """The inaccuracies, mistakes and blunders, the dearest first."""
        faulty = [one for one in self.moves if not one.verdict.is_sound]
        return sorted(faulty, key=lambda one: -one.verdict.loss)

    def themes(self, seat: int | None) -> list[tuple[str, int]]:
        """The themes of the seat's faults or of everybody's, with how many, the dearest first."""
        losses: dict[str, list[float]] = {}
        for choice, verdict in self.dearest():
            if verdict.theme and seat in (None, choice.seat):
                losses.setdefault(verdict.theme, []).append(verdict.loss)
        dearest = sorted(losses, key=lambda theme: -sum(losses[theme]))
        return [(theme, len(losses[theme])) for theme in dearest]

    def course(self, seat: int) -> list[tuple[int, float]]:
        """By move number, the seat's chance to win as it could have judged it."""
        points = [(one.choice.number, one.verdict.win_chance) for one in self._of(seat)]
        if self.match.over:
            points.append((len(moves_of(self.match)), self._share(seat)))
        return points

    def summary(self, seat: int) -> Summary:
        verdicts, by_skill = [one.verdict for one in self._of(seat)], {}
        for skill in self.game.coaching().skills:
            if losses := [verdict.loss for verdict in verdicts if verdict.skill == skill]:
                by_skill[skill] = len(losses), sum(losses)
        rivals_loss = None
        if len(self.seats) == self.game.players:
            others = sum(one.verdict.loss for one in self.moves if one.choice.seat != seat)
            rivals_loss = others / (self.game.players - 1)
        grades = Counter(verdict.grade for verdict in verdicts)
        loss = sum(verdict.loss for verdict in verdicts)
        return Summary(seat, grades, loss, by_skill, self._result(seat), rivals_loss)

    def losses(self) -> list[Loss]:
        """For the statistics, which take only whole matches, and each move once."""
        if self.first_round or not self.match.over:
            return []
        return [
            Loss(id_of(self.match), seat, self.unit, len(losses), sum(losses))
            for seat in people_in(self.match)
            if (losses := [one.verdict.loss for one in self.new_moves(seat)])
        ]

    def _of(self, seat: int) -> list[Graded]:
        return [one for one in self.moves if one.choice.seat == seat]

    def _share(self, seat: int) -> float:
        return (seat in self.match.winners) / len(self.match.winners)

    def _result(self, seat: int) -> float | None:
        if self.unit != POINTS:
            return self._share(seat) - 1 / self.game.players if self.match.over else None
        if rounds_finished(self.match) <= self.first_round:
            return None
        start = after_rounds(self.match, self.first_round)
        return leads_of(self.match)[seat] - leads_of(start)[seat]

    def total(self, value: float, signed: bool = False) -> Text:
        """A sum of chances is no chance, and can pass 100%. So it is told in wins."""
        if self.unit == POINTS:
            return amount(self.game, round(value, 1) or 0.0, signed)
        return _("{number} wins", number=decimal(round(value, 2) or 0.0, "+" * signed, 2))

    def legend(self) -> Text:
        """How to read the summaries."""
        unit = _("In wins: a move that gives away a 10% chance to win costs 0.10.")
        doubt = _("The coach could not judge an unclear move, so no loss is counted for it.")
        return Joined(
            [
                _("In points.") if self.unit == POINTS else unit,
                _("Skill counts what better moves would have brought."),
                doubt if any(one.verdict.grade == UNCLEAR for one in self.moves) else None,
            ]
        )

    def in_words(self, seat: int) -> list[Text]:
        """The seat's summary: its grades, its skill and its luck."""
        summary, game = self.summary(seat), self.game
        counts = [
            Joined([name, summary.grades[grade]], ": ")
            for grade, name in GRADE_NAMES.items()
            if summary.grades[grade]
        ]
        made = sum(summary.grades.values())
        head = _n("{name}: {n} choice", "{name}: {n} choices", made, name=Name(seat))
        lines: list[Text] = [Joined([head, *counts], ", ")]
        cost = self.total(summary.loss)
        lines.append(_("Skill: {amount} lost against the best moves.", amount=cost))
        if len(summary.by_skill) > 1:
            skills = game.coaching().skills
            lines += [
                Joined([skills[skill], self.total(-loss)], ": ")
                for skill, (_moves, loss) in summary.by_skill.items()
            ]
        return lines + [
            Joined([label, self.total(value, signed=True)], ": ")
            for label, value in summary.beyond_skill()
        ]

    def as_data(self, voice: Voice) -> "ReviewData":
        moves: list[GradedMove] = [
            {
                "index": choice.number,
                "seat": choice.seat,
                "round": choice.round,
                "move": verdict.move,
                "best": verdict.best,
                "loss": round(verdict.loss, 4),
                "grade": verdict.grade,
                "skill": verdict.skill,
                "theme": verdict.theme,
                "win_chance": round(verdict.win_chance, 4),
                "reason": voice(Joined(verdict.reasons)),
            }
            for choice, verdict in self.moves
        ]
        seats: list[SeatSummary] = [
            {
                "seat": summary.seat,
                "grades": {grade: summary.grades[grade] for grade in GRADE_NAMES},
                "loss": round(summary.loss, 4),
                "rivals_loss": summary.rivals_loss and round(summary.rivals_loss, 4),
                "luck": summary.luck and round(summary.luck, 4),
                "result": summary.result and round(summary.result, 4),
            }
            for summary in map(self.summary, self.seats)
        ]
        return {"game": self.game.name, "loss_unit": self.unit, "moves": moves, "seats": seats}
