"""Lessons, drills and progress, ready to draw. All that a learner has done comes with each call."""

import secrets
from typing import Any

import msgspec

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.text import _
from kibitz.coach import syllabus
from kibitz.coach.drills import (
    MISTAKES,
    drill_named,
    drill_titles,
    numbered_position,
    position_again,
)
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.coach.progress import Progress
from kibitz.core.game import Game
from kibitz.core.match import moves_of, rewound
from kibitz.core.record import from_record
from kibitz.core.registry import make_game
from kibitz.core.view import View
from kibitz.matches.names import HUMAN, LONGEST_NAME, seat_names, tidy
from kibitz.page.advice import finished, ranked, verdict_of
from kibitz.page.questions import Answer, Drill, Learner, LessonStep, Reader, Turn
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

    standings = [{"title": voice(one.title), "losses": one.losses} for one in progress.standings()]
    return msgspec.json.encode(
        {
            "proposal": said(syllabus.proposed(progress)),
            "lessons": list(map(said, syllabus.lesson_offers(progress))),
            "lessons_note": (note := syllabus.lessons_note(game)) and voice(note),
            "drills": list(map(said, syllabus.drill_offers(progress))),
            "summary": list(map(voice, syllabus.progress_in_words(progress))),
            "standings": standings,
        }
    )


def lesson(asked: LessonStep, reader: Reader) -> bytes:
    """The table after `done` steps, or else a view after each move that the answer leads to."""
    game = make_game(asked.game, {})
    progress, chosen = read_progress(game, asked.progress), lesson_named(game, asked.lesson)
    table = LessonTable(type(game), chosen, asked.done)
    names = _names(table.view(), asked.name)
    writer, feedback, views = Writer(table.match.game, reader.voice(names)), None, [table.view()]
    if asked.move is not None:
        before = len(moves_of(table.match))
        right, text = table.answer(asked.move)
        feedback = {"right": right, "text": writer.prose(text)}
        made = range(before + 1, len(moves_of(table.match)) + 1)
        views = [rewound(table.match, moves).view(chosen.seat) for moves in made]
    if table.step is None:
        progress.finish_lesson(chosen.key)
    following = syllabus.lesson_after(game, chosen)
    return finished(
        writer,
        title=writer.words(chosen.title),
        idea=writer.prose(chosen.idea),
        task=writer.prose(table.step.task) if table.step else None,
        done=table.done,
        steps=len(chosen.steps),
        next=following and following.key,
        feedback=feedback,
        positions=[drawn(view, names, reader) for view in views],
        progress=None if table.step else kept(progress, reader),
    )


def drill(asked: Drill, reader: Reader) -> bytes:
    game = make_game(asked.game, asked.rules)
    progress, key = read_progress(game, asked.progress), drill_named(game, asked.drill)
    view, source = _position(progress, key, asked.skipped)
    return msgspec.json.encode(
        {
            "title": reader.voice([])(drill_titles(game)[key]),
            "position": view and drawn(view, _names(view, asked.name), reader),
            "source": source,
            "progress": kept(progress, reader),
        }
    )


def _position(progress: Progress, key: str, skipped: int) -> tuple[View | None, Json]:
    if key != MISTAKES:
        seed = secrets.randbelow(SEEDS)
        number, view = numbered_position(progress.game, key, seed)
        return view, {"seed": seed, "move": number}
    for place in (skipped % max(1, len(progress.mistakes)), 0):
        if mistake := progress.next_mistake(place):
            return mistake[0], progress.mistakes[place].get("source", {})
    return None, {}


def unproven(asked: Answer, record: str | bytes | None) -> Turn | None:
    """None if the position is the one that its source names. `record` is the source's match.

    A mistake may be genuine though its match is gone. Anything else is refused.
    """
    view, source = View.from_dict(_parsed(asked.view)), asked.source
    if drill_named(make_game(asked.game, asked.rules), asked.drill) != MISTAKES:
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
    view = View.from_dict(_parsed(asked.view))
    writer = Writer(view.game, reader.voice(_names(view, asked.name)))
    try:
        answered = syllabus.answer_to(view, asked.move)
    except IllegalMove as error:
        refusal = DrawnRefusal(error, writer.voice, view.game)
        refusal.reason = writer.words(error.reason) or ""  # Only the page makes this call.
        raise refusal from None
    verdict, (ranking, reasons), earlier = syllabus.noted(progress, key, view, answered)
    return finished(
        writer,
        verdict=verdict_of(writer, view, verdict._replace(reasons=reasons)),
        earlier=writer.prose(earlier),
        ranking=[ranked(writer, view, one) for one in ranking],
        progress=kept(progress, reader),
    )


def drawn(view: View, names: list[str], reader: Reader) -> Json:
    screen = describe(view, names, reader.language, -1, reader.suits)
    return {"view": view.to_dict(), "screen": screen}


def read_progress(game: Game, text: str | None) -> Progress:
    try:
        return Progress(game, None if text is None else _parsed(text))
    except KibitzError as error:
        raise Refusal("bad_progress", error.reason) from None


def kept(progress: Progress, reader: Reader) -> Json:
    """The progress as data, less its oldest mistakes if it would be too large to send back."""
    try:
        while progress.mistakes and len(msgspec.json.encode(progress.as_data())) > reader.room:
            progress.mistakes.pop()
        return dict(msgspec.json.decode(msgspec.json.encode(progress.as_data())))
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_progress", _unreadable(error).reason) from None


def _parsed(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(error) from None


def _unreadable(error: Exception) -> KibitzError:
    return KibitzError(_("The server cannot read this: {detail}", detail=str(error)))


def _names(view: View, own: str) -> list[str]:
    kinds = [HUMAN if seat == view.seat else "" for seat in range(view.game.players)]
    return seat_names(kinds, [tidy(own)[:LONGEST_NAME]], 0)
