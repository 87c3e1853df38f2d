"""Which position a drill sets next, and what an answer counts for. The caller passes the time."""

from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import Text, _, _n, quoted
from kibitz.coach import own_mistakes
from kibitz.coach.grades import UNCLEAR
from kibitz.coach.hint import Hint, hint_from
from kibitz.coach.judge import Judgement, Verdict, assess
from kibitz.coach.lessons import has_lesson
from kibitz.coach.other_suits import dealt_afresh, exchanges
from kibitz.coach.own_mistakes import DAY, HOUR, MINUTE, Mistake, seconds_to_wait
from kibitz.coach.progress import Progress
from kibitz.coach.puzzle_rating import Attempt, Scale
from kibitz.coach.puzzles import find_choice, find_of_theme, find_puzzle, right_moves, tempting_move
from kibitz.coach.typed import proper_move
from kibitz.coach.words import move_name
from kibitz.core.game import Game
from kibitz.core.view import View

MISTAKES, PUZZLES = "mistakes", "puzzles"
PRACTICE_SECONDS = 5 * MINUTE
PRACTICE_OVER = _("Your five minutes are over.")


def drill_titles(game: Game) -> dict[str, Text]:
    """Besides these, each theme is a drill."""
    usual = {MISTAKES: _("Your own mistakes"), PUZZLES: _("Find the best move")}
    return {**usual, **game.coaching().drills}


def drill_title(game: Game, key: str) -> Text:
    return drill_titles(game).get(key) or game.coaching().themes[key]


def drill_named(game: Game, typed: str) -> str:
    keys = [*drill_titles(game), *game.coaching().themes]
    found = find(typed, keys)
    if found is None:
        complaint = _("There is no drill {name}.", name=quoted(typed))
        raise KibitzError(suggesting(complaint, typed, keys))
    return found


def theme_drilled(game: Game, key: str) -> str | None:
    return None if key in drill_titles(game) else key


class Own(NamedTuple):
    """A mistake as it was made, and the deal in which it is set."""

    view: View
    move: str
    deal: int

    def dealt(self) -> tuple[View, str]:
        return dealt_afresh(*self)


class Task(NamedTuple):
    view: View
    own: Own | None = None
    source: Mapping[str, Any] = {}
    """Where a server finds the position again."""
    note: Text | None = None


def next_task(progress: Progress, key: str, seed: int, now: float, skipped: int = 0) -> Task | None:
    """None if the drill is of own mistakes, and none is due. It passes over `skipped` of them.

    No mistake is judged here: a server has yet to check that it is not from a match in play.
    """
    game, theme = progress.game, theme_drilled(progress.game, key)
    if key == MISTAKES or theme:
        due = progress.due(now, theme)
        for mistake in due[skipped:] + ([] if theme else due[:skipped]):
            if task := _task_of(mistake):
                return task
            progress.mistakes.remove(mistake)
        if not theme:
            return None
    wanted, note = Scale(game).difficulty_for(progress.puzzle_rating()), None
    if key in game.coaching().drills:
        puzzle = find_choice(game, seed, key)
    elif theme and (of_theme := find_of_theme(game, seed, wanted, theme)):
        puzzle = of_theme
    else:
        puzzle = find_puzzle(game, seed, wanted)
        if theme and puzzle.theme != theme:
            note = _("No position of this theme turned up, so here is another.")
    return Task(puzzle.view, None, {"seed": seed, "move": puzzle.number}, note)


def _task_of(mistake: Mistake) -> Task | None:
    if (view := own_mistakes.view_of(mistake)) is None:
        return None
    own = Own(view, mistake["move"], mistake.get("deal", 0))
    shown, _move = own.dealt()
    note = (
        _("From a match of yours.")
        if shown is view
        else _("From a match of yours, with the suits exchanged.")
    )
    return Task(shown, own, mistake.get("source", {}), note)


def none_due(progress: Progress, now: float) -> Text:
    if not progress.mistakes:
        return _("No mistake waits to be mended. Reviews of your matches bring more.")
    wait = min(seconds_to_wait(one, now) for one in progress.mistakes)
    return _("No mistake is due now. The next comes back {when}.", when=_in_time(wait))


def _in_time(seconds: float) -> Text:
    if seconds < HOUR:
        return _n("in {n} minute", "in {n} minutes", ceil(seconds / MINUTE))
    if seconds < DAY / 2:
        return _n("in {n} hour", "in {n} hours", ceil(seconds / HOUR))
    return _n("in about {n} day", "in about {n} days", ceil(seconds / DAY))


class Again(NamedTuple):
    """What the coach now makes of a mistake. It may have been noted by an earlier Kibitz."""

    is_fault: bool
    theme: str | None
    next_deal: int


class Answer(NamedTuple):
    verdict: Verdict
    advice: Hint
    again: Again | None = None

    @property
    def solved(self) -> bool | None:
        """None where the coach cannot tell."""
        return None if self.verdict.grade == UNCLEAR else self.verdict.is_sound

    def lesson(self, game: Game) -> str | None:
        """The key of the lesson that a miss leads to."""
        theme = self.advice.theme
        return theme if self.solved is False and has_lesson(game, theme) else None


def answer_to(task: Task, typed: str) -> Answer:
    """This does the thinking. Raises IllegalMove, which says why."""
    move, judgement = proper_move(task.view, typed), Judgement(task.view)
    verdict, own = judgement.verdict(move), task.own
    # After a right answer, the reasons are against the move for which the position was set.
    wrong = own.dealt()[1] if own else tempting_move(task.view, judgement.trials)
    advice = hint_from(judgement, wrong if verdict.is_sound else move)
    if verdict.grade == UNCLEAR:
        advice = advice._replace(reasons=verdict.reasons, against=move)
    return Answer(verdict, advice, own and _judged_again(own, judgement))


def _judged_again(own: Own, judgement: Judgement) -> Again:
    """The next deal has other suits only if the move is still a fault there, of the same theme."""
    verdict, deals = judgement.verdict(own.dealt()[1]), len(exchanges(own.view.game))
    deal = (own.deal + 1) % deals
    if deal:
        there = assess(*dealt_afresh(own.view, own.move, deal))
        deal = deal if not there.is_sound and there.theme == verdict.theme else 0
    return Again(not verdict.is_sound, verdict.theme, deal)


class Counted(NamedTuple):
    solved: bool | None
    """None if the answer counts neither way."""
    remarks: list[Text]
    """What there is to say besides the coach's reasons."""


def noted(progress: Progress, key: str, task: Task, answer: Answer, now: float) -> Counted:
    view, solved, theme, said = task.view, answer.solved, answer.advice.theme, []
    if solved is None:
        said.append(_("This answer counts neither for you nor against you."))
    if task.own and answer.again:
        mistake = progress.mistake_at(task.own.view, now)
        if mistake is None or seconds_to_wait(mistake, now):  # Another window came first.
            return Counted(None, said)
        said.append(_made(task.own))
        if "seen" not in mistake and solved is not None:
            solved = None
            said.append(_("The review gave this one away, so your first answer does not count."))
        said.append(_rescheduled(progress, mistake, answer.again, solved, now))
    elif solved is not None and (key == PUZZLES or theme_drilled(progress.game, key)):
        difficulty = Scale(view.game).difficulty(view, right_moves(answer.advice))
        said.append(_rated(progress, Attempt(int(now), theme or "", difficulty, solved)))
    if solved is not None:
        progress.note_answer(key, solved)
    return Counted(solved, said)


def _made(own: Own) -> Text:
    view, move = own.dealt()
    if view is own.view:
        return _("In the match you chose {move}.", move=move_name(view, move))
    return _(
        "With these cards, your move in the match would be {move}.", move=move_name(view, move)
    )


def _rescheduled(
    progress: Progress, mistake: Mistake, again: Again, solved: bool | None, now: float
) -> Text:
    if not again.is_fault:
        progress.retire(mistake)
        return _("The coach can no longer prove that a mistake, so this position will not return.")
    if not own_mistakes.reschedule(mistake, solved, now):
        progress.retire(mistake)
        return _("You have solved it four times running, so it will not return.")
    mistake["deal"] = again.next_deal
    if again.theme:
        mistake["theme"] = again.theme
    return _("This position comes back {when}.", when=_in_time(seconds_to_wait(mistake, int(now))))


def _rated(progress: Progress, attempt: Attempt) -> Text:
    before = progress.puzzle_rating()
    progress.note_puzzle(attempt)
    rating = progress.puzzle_rating()
    return _(
        "Difficulty: {difficulty}. Your puzzle rating: {rating} ({change}).",
        difficulty=attempt.difficulty,
        rating=rating,
        change=f"{rating - before:+}",
    )
