"""Lessons, drills and progress, ready to draw. All that a learner has done comes with each call."""

import secrets
import time
from typing import Any

import msgspec

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.text import Joined, _
from kibitz.coach import drills, syllabus
from kibitz.coach.drills import MISTAKES, Own, Task, drill_named, theme_drilled
from kibitz.coach.lessons import LessonTable, lesson_after, lesson_named
from kibitz.coach.progress import Progress
from kibitz.coach.puzzles import position_again
from kibitz.coach.reviewed_matches import theme_trend
from kibitz.coach.telling import objection
from kibitz.core.game import Game
from kibitz.core.match import moves_of, rewound
from kibitz.core.record import from_record
from kibitz.core.registry import make_game
from kibitz.core.view import View
from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.page.advice import finished, ranked, verdict_of
from kibitz.page.packed_progress import fitted, unpacked
from kibitz.page.questions import Answer, Drill, Learner, LessonStep, Reader, Source, Turn
from kibitz.page.refusals import DrawnRefusal
from kibitz.page.screen import Json, Writer, describe
from kibitz.table.refusals import Refusal

SEEDS = 10**9


def overview(asked: Learner, reader: Reader) -> bytes:
    game = make_game(asked.game, asked.rules)
    progress, voice = read_progress(game, asked.progress), reader.voice([])

    def said(offer: syllabus.Offer) -> Json:
        remark = offer.remark and voice(offer.remark)
        return offer._asdict() | {"title": voice(offer.title), "remark": remark}

    def with_trend(offer: syllabus.Offer) -> Json:
        trend = theme_trend(progress.matches, offer.key)
        return said(offer) | {"trend": trend.by_match if trend else []}

    now, practice = time.time(), syllabus.practice(progress)
    standings = [
        {"title": voice(one.title), "losses": one.losses} for one in progress.skill_losses()
    ]
    return msgspec.json.encode(
        {
            "rules": voice(syllabus.rules_in_words(game)),
            "presets": [(key, voice(preset.title)) for key, preset in game.presets.items()],
            "proposal": said(syllabus.proposed(progress, now)),
            "practice": practice and said(practice),
            "lessons": list(map(said, syllabus.lesson_offers(progress))),
            "drills": list(map(said, syllabus.drill_offers(progress, now))),
            "themes": list(map(with_trend, syllabus.theme_offers(progress))),
            "summary": list(map(voice, syllabus.progress_in_words(progress))),
            "standings": standings,
        }
    )


def lesson(asked: LessonStep, reader: Reader) -> bytes:
    """The table after `done` steps, or else a view after each move that the answer leads to."""
    game = make_game(asked.game, asked.rules)
    progress, chosen = read_progress(game, asked.progress), lesson_named(game, asked.lesson)
    table = LessonTable(type(game), chosen, asked.done)
    names = _names(table.view(), asked.name, reader)
    writer, feedback, views = Writer(table.match.game, reader.voice(names)), None, [table.view()]
    if asked.move is not None:
        before = len(moves_of(table.match))
        right, text = table.answer(asked.move)
        feedback = {"right": right, "text": writer.prose(text)}
        made = range(before + 1, len(moves_of(table.match)) + 1)
        views = [rewound(table.match, moves).view(chosen.seat) for moves in made]
    if table.step is None:
        progress.finish_lesson(chosen.key)
    following = lesson_after(game, chosen)
    return finished(
        writer,
        title=writer.words(chosen.title),
        idea=writer.prose(chosen.idea),
        task=writer.prose(table.step.task) if table.step else None,
        done=table.done,
        steps=len(chosen.steps),
        next=following and following.key,
        has_drill=chosen.key in game.coaching().themes,
        feedback=feedback,
        positions=[drawn(view, names, reader) for view in views],
        progress=None if table.step else kept(progress, reader),
    )


def drill(asked: Drill, reader: Reader) -> bytes:
    game = make_game(asked.game, asked.rules)
    progress, key = read_progress(game, asked.progress), drill_named(game, asked.drill)
    now, voice = time.time(), reader.voice([])
    task = drills.next_task(progress, key, secrets.randbelow(SEEDS), now, asked.skipped)
    found: Json = {
        "position": None,
        "note": None if task else voice(drills.none_due(progress, now)),
    }
    if task:
        view, own, source, note = task
        found = {
            "position": drawn(view, _names(view, asked.name, reader), reader),
            "note": note and voice(note),
            "source": source,
            **({"original": own.view.to_dict(), "deal": own.deal} if own and own.deal else {}),
        }
    title = voice(drills.drill_title(game, key))
    return msgspec.json.encode({"title": title, **found, "progress": kept(progress, reader)})


def _is_mistake(game: Game, key: str, source: Source) -> bool:
    return key == MISTAKES or (theme_drilled(game, key) is not None and source.seed is None)


def unproven(asked: Answer, record: str | bytes | None) -> Turn | None:
    """None if the position is the one that its source names. `record` is the source's match.

    A mistake may be genuine though its match is gone. Anything else is refused.
    """
    view, source = View.from_dict(_parsed(asked.view)), asked.source
    game = make_game(asked.game, asked.rules)
    if not _is_mistake(game, drill_named(game, asked.drill), source):
        if source.seed is None or position_again(view.game, source.seed, source.move) != view:
            raise Refusal("bad_request", _("The coach has not set this position. Take the next."))
        return None
    if record is not None:
        match = from_record(msgspec.json.decode(record))
        for seat, _move in moves_of(match)[source.move : source.move + 1]:
            if rewound(match, source.move).view(seat) == view:
                return None
    return Turn.of(view)


def answer(asked: Answer, reader: Reader) -> bytes:
    game = make_game(asked.game, asked.rules)
    progress, key = read_progress(game, asked.progress), drill_named(game, asked.drill)
    task = _task_answered(asked, progress, key)
    view = task.view
    writer = Writer(view.game, reader.voice(_names(view, asked.name, reader)))
    try:
        answered = drills.answer_to(task, asked.move)
    except IllegalMove as error:
        refusal = DrawnRefusal(error, writer.voice, view.game)
        refusal.reason = writer.words(error.reason) or ""  # Only the page makes this call.
        raise refusal from None
    solved, remarks = drills.noted(progress, key, task, answered, time.time())
    verdict, advice, _again = answered
    if answered.solved:  # Then there is more to learn from the move that tempts.
        verdict = verdict._replace(reasons=[Joined([objection(view, advice)]), *advice.reasons])
    return finished(
        writer,
        verdict=verdict_of(writer, view, verdict),
        solved=solved,
        remarks=writer.prose(Joined(remarks)),
        lesson=answered.lesson(game),
        rating=writer.words(syllabus.rating_in_words(progress)),
        against=advice.against,
        ranking=[ranked(writer, view, one) for one in advice.ranking],
        progress=kept(progress, reader),
    )


def _task_answered(asked: Answer, progress: Progress, key: str) -> Task:
    """A fresh deal is made here from the view that `unproven` saw, so no other gets an answer."""
    view = View.from_dict(_parsed(asked.view))
    if not (view.legal and _is_mistake(progress.game, key, asked.source)):
        return Task(view)
    # Another tab may have retired it, and then none is noted.
    mistake = progress.mistake_at(view, time.time())
    own = Own(view, mistake["move"] if mistake else view.legal[0], asked.deal)
    return Task(own.dealt()[0], own)


def drawn(view: View, names: list[str], reader: Reader) -> Json:
    screen = describe(view, names, reader.language, -1, reader.suits)
    return {"view": view.to_dict(), "screen": screen}


def read_progress(game: Game, text: str | None) -> Progress:
    try:
        return Progress(game, None if text is None else unpacked(text))
    except KibitzError as error:
        raise Refusal("bad_progress", error.reason) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_progress", _unreadable(error).reason) from None


def kept(progress: Progress, reader: Reader) -> Json:
    """The progress as data, small enough to be sent back."""
    try:
        return fitted(msgspec.json.decode(msgspec.json.encode(progress.as_data())), reader.room)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_progress", _unreadable(error).reason) from None


def _parsed(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(error) from None


def _unreadable(error: Exception) -> KibitzError:
    return KibitzError(_("Kibitz cannot read this: {detail}", detail=str(error)))


def _names(view: View, own: str, reader: Reader) -> list[str]:
    own, seat = tidy(own)[:LONGEST_NAME], view.seat or 0
    names = syllabus.practice_names(view, reader.voice([]))
    names[seat] = own or reader.voice([])(_("{name} (you)", name=names[seat]))
    return names
