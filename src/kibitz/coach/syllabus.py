"""What there is to learn in a game, how far the learner is, and what an answer counts for."""

from typing import NamedTuple

from kibitz.base.text import Joined, Text, _, _n
from kibitz.coach.drills import MISTAKES, drill_titles, fresh_position
from kibitz.coach.hint import Hint, hint_from
from kibitz.coach.judge import Judgement, Verdict
from kibitz.coach.progress import Progress, SkillLoss
from kibitz.coach.typed import proper_move
from kibitz.coach.words import move_name
from kibitz.core.coaching import Lesson
from kibitz.core.game import Game
from kibitz.core.house_rules import is_usual
from kibitz.core.view import View
from kibitz.matches.names import HUMAN, seat_names

LESSON, DRILL = "lesson", "drill"
LESSONS, DRILLS, PROGRESS = _("Lessons"), _("Drills"), _("Your progress")
LESSON_DONE = _("You have finished this lesson.")
SLIGHTEST_LOSS = 0.01


class Offer(NamedTuple):
    """`kind` and `key` are as in a proposal."""

    kind: str
    key: str
    title: Text
    remark: Text | None = None
    done: bool = False


def proposed(progress: Progress) -> Offer:
    return Offer(*progress.proposal())


def lesson_offers(progress: Progress) -> list[Offer]:
    return [
        Offer(LESSON, lesson.key, lesson.title, done=lesson.key in progress.lessons)
        for lesson in progress.game.coaching().lessons()
    ]


def lessons_note(game: Game) -> Text | None:
    """For a learner whose own rules the lessons may contradict."""
    if is_usual(game):
        return None
    usual = next(iter(game.presets.values())).title
    return _("The lessons do not use your rules, but these: {rules}.", rules=usual)


def drill_offers(progress: Progress) -> list[Offer]:
    offers = []
    for key, title in drill_titles(progress.game).items():
        solved, tried = progress.drills.get(key, [0, 0])
        remark = solved_in_words(solved, tried) if tried else None
        if key == MISTAKES and progress.mistakes:
            remark = _("to mend: {count}", count=len(progress.mistakes))
        offers.append(Offer(DRILL, key, title, remark))
    return offers


def progress_in_words(progress: Progress) -> list[Text]:
    skills = progress.standings()
    if not skills:
        return [_("Review a match of yours, and you see here where you lose most.")]
    count = len(progress.matches)
    head = _n("From {n} reviewed match:", "From {n} reviewed matches:", count)
    return [head, *(Joined([one.title, _how_sound(one)], ": ") for one in skills)]


def _how_sound(skill: SkillLoss) -> Text:
    lately, trend = skill.lately, None
    if lately < SLIGHTEST_LOSS:
        return _("you lose next to nothing.")
    *earlier, last = skill.losses
    if earlier and last < min(earlier):
        trend = _("Your last match was your best.")
    every = max(1, round(1 / lately))
    cost = _n(
        "you lose about one mistake's worth with each move, or more.",
        "you lose about one mistake's worth in {n} moves.",
        every,
    )
    return Joined([cost, trend])


def solved_in_words(solved: int, tried: int) -> Text:
    return _("solved: {solved} of {tried}", solved=solved, tried=tried)


def lesson_after(game: Game, lesson: Lesson) -> Lesson | None:
    lessons = game.coaching().lessons()
    following = lessons[[one.key for one in lessons].index(lesson.key) + 1 :]
    return following[0] if following else None


def practice_names(game: Game) -> list[str]:
    return seat_names([HUMAN] * game.players, [], 0)


class Answer(NamedTuple):
    verdict: Verdict
    advice: Hint
    earlier: Text | None = None
    """For a mistake of one's own, what was chosen in the match."""


def position_for(progress: Progress, drill: str, seed: int) -> View | None:
    """None if no mistake waits to be mended."""
    if drill != MISTAKES:
        return fresh_position(progress.game, drill, seed)
    mistake = progress.next_mistake()
    return mistake[0] if mistake else None


def answer_to(view: View, typed: str) -> Answer:
    """Raises IllegalMove, which says why."""
    move, judgement = proper_move(view, typed), Judgement(view)
    return Answer(judgement.verdict(move), hint_from(judgement, move))


def noted(progress: Progress, drill: str, view: View, answer: Answer) -> Answer:
    """Count the answer, unless another window has dealt with this mistake meanwhile."""
    if drill == MISTAKES:
        # A review in another window may have put new mistakes in front of it.
        place = progress.place_of(view)
        if place is None or (mistake := progress.next_mistake(place)) is None:
            return answer
        earlier = _("In the match you chose {move}.", move=move_name(view, mistake[1]))
        progress.note_answer(drill, answer.verdict.is_sound, place)
        return answer._replace(earlier=earlier)
    progress.note_answer(drill, answer.verdict.is_sound)
    return answer
