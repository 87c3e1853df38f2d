"""What there is to learn under a game's rules, how far the learner is, and what to do next."""

from collections import Counter
from typing import NamedTuple

from kibitz.base.text import Joined, Name, Text, Voice, _, _n
from kibitz.coach.drills import MISTAKES, PUZZLES, drill_title, drill_titles
from kibitz.coach.progress import Progress
from kibitz.coach.puzzle_rating import Scale
from kibitz.coach.reviewed_matches import SkillLoss, ThemeTrend, theme_trend
from kibitz.core.claims import decimal
from kibitz.core.game import Game
from kibitz.core.house_rules import rule_in_words
from kibitz.core.view import View
from kibitz.matches.levels import level_number, nearest_level

LESSON, DRILL, PRACTICE, OPPONENT = "lesson", "drill", "practice", "opponent"
"""A practice is a drill that ends after five minutes."""
LESSONS, DRILLS, THEMES, PROGRESS = _("Lessons"), _("Drills"), _("Themes"), _("Your progress")
LESSON_DONE = _("You have finished this lesson.")
SLIGHTEST_LOSS = 0.01
SOUND_LOSS = 0.15
"""A loss a move below this share of a mistake needs no drill."""
DRILLS_BEFORE_PLAYING = 10
RECENT_PUZZLES, PUZZLES_FOR_A_LEVEL = 30, 10


class Offer(NamedTuple):
    kind: str
    key: str
    title: Text
    remark: Text | None = None
    done: bool = False


def proposed(progress: Progress, now: float) -> Offer:
    if count := len(progress.due(now)):
        text = _n("Mend {n} mistake of your own.", "Mend {n} mistakes of your own.", count)
        return Offer(DRILL, MISTAKES, text)
    for lesson in lesson_offers(progress):
        if not lesson.done:
            return lesson._replace(title=_("Next lesson: {title}", title=lesson.title))
    answers = sum(tried for _solved, tried in progress.drills.values())
    if answers < DRILLS_BEFORE_PLAYING * len(progress.matches) and (offer := practice(progress)):
        return offer
    level = progress.next_level()
    text = _("Play a match at level {number}, and review it.", number=level_number(level))
    return Offer(OPPONENT, level, text)


def practice(progress: Progress) -> Offer | None:
    """On the theme that cost most lately, else on the one with most puzzles missed, or a skill."""
    missed = Counter(one.theme for one in progress.puzzles[-RECENT_PUZZLES:] if not one.solved)
    weakness = {
        theme: (trend.loss if (trend := theme_trend(progress.matches, theme)) else 0, missed[theme])
        for theme in progress.game.coaching().themes
    }
    key = max(weakness, key=weakness.__getitem__, default=None)
    if key is None or not any(weakness[key]):
        skill = max(progress.skill_losses(), key=lambda skill: skill.lately, default=None)
        if skill is None or skill.lately <= SOUND_LOSS:
            return None
        key = skill.skill if skill.skill in drill_titles(progress.game) else PUZZLES
    title = drill_title(progress.game, key)
    return Offer(PRACTICE, key, _("Practise for five minutes: {title}", title=title))


def lesson_offers(progress: Progress) -> list[Offer]:
    return [
        Offer(LESSON, lesson.key, lesson.title, done=lesson.key in progress.lessons)
        for lesson in progress.game.coaching().lessons()
    ]


def drill_offers(progress: Progress, now: float) -> list[Offer]:
    offers = []
    for key, title in drill_titles(progress.game).items():
        remark = _solved_in(progress, key)
        if key == MISTAKES and progress.mistakes:
            due = len(progress.due(now))
            remark = _("due: {due}, later: {later}", due=due, later=len(progress.mistakes) - due)
        offers.append(Offer(DRILL, key, title, remark))
    return offers


def theme_offers(progress: Progress) -> list[Offer]:
    """A drill for each theme, with its trend. One without a lesson is rare under these rules."""
    offers, lessons = [], {lesson.key for lesson in progress.game.coaching().lessons()}
    for key, title in progress.game.coaching().themes.items():
        trend = theme_trend(progress.matches, key)
        remarks = list(filter(None, [trend and _trend_in_words(trend), _solved_in(progress, key)]))
        if remarks or key in lessons:
            offers.append(Offer(DRILL, key, title, Joined(remarks, "; ") if remarks else None))
    return offers


def _solved_in(progress: Progress, key: str) -> Text | None:
    return solved_in_words(*progress.drills[key]) if key in progress.drills else None


def solved_in_words(solved: int, tried: int) -> Text:
    return _("solved: {solved} of {tried}", solved=solved, tried=tried)


def _trend_in_words(trend: ThemeTrend) -> Text:
    def whole(rate: float) -> str:
        return "<1" if 0 < rate < 1 else str(round(rate))

    if trend.before is None:
        return _("wrong in {lately}% of your moves", lately=whole(trend.lately))
    return _(
        "wrong in {lately}% of your moves lately, in {before}% before",
        lately=whole(trend.lately),
        before=whole(trend.before),
    )


def rating_in_words(progress: Progress) -> Text | None:
    rating = progress.puzzle_rating()
    if len(progress.puzzles) < PUZZLES_FOR_A_LEVEL:
        return _("Your puzzle rating: {rating}.", rating=rating) if progress.puzzles else None
    number = level_number(nearest_level(rating, Scale(progress.game).marks))
    return _("Your puzzle rating: {rating}, near level {number}.", rating=rating, number=number)


def progress_in_words(progress: Progress) -> list[Text]:
    said, skills = list(filter(None, [rating_in_words(progress)])), progress.skill_losses()
    if not skills:
        return [*said, _("Review a match of yours, and you see here where you lose most.")]
    head = _n("From {n} reviewed match:", "From {n} reviewed matches:", len(progress.matches))
    return [*said, head, *(Joined([one.title, _how_sound(one)], ": ") for one in skills)]


def _how_sound(skill: SkillLoss) -> Text:
    lately, trend = skill.lately, None
    if lately < SLIGHTEST_LOSS:
        return _("you lose next to nothing.")
    *earlier, last = skill.losses
    if earlier and last < min(earlier):
        trend = _("Your last match was your best.")
    if (every := round(1 / lately)) > 1:
        cost = _n(
            "you lose about one mistake's worth in {n} move.",
            "you lose about one mistake's worth in {n} moves.",
            every,
        )
    else:
        cost = _("a move costs you about {size} mistakes' worth.", size=decimal(lately))
    return Joined([cost, trend])


def rules_in_words(game: Game) -> Text:
    changed = game.house_rules()
    house_rules = [rule_in_words(game, one) for one in game.options if one.name in changed]
    return Joined([game.presets[game.rules["preset"]].title, *house_rules], " · ")


def practice_names(view: View, voice: Voice) -> list[str]:
    """Seats go by number, as on the analysis board: a drawn name could be one from a match."""
    return [voice(Name(seat)) for seat in range(view.game.players)]
