"""Hints and the tutor's word, ready to draw. They are made from one view and nothing else."""

import msgspec

from kibitz.base.text import Joined
from kibitz.coach.grades import GRADE_NAMES
from kibitz.coach.hint import Hint, Ranked, hint
from kibitz.coach.judge import Verdict
from kibitz.coach.telling import cost_of, objection, theme_line
from kibitz.coach.tutor import warning_for
from kibitz.coach.words import move_name
from kibitz.core.view import View
from kibitz.page.questions import Reader
from kibitz.page.screen import Json, Writer


def advise(view: View, move: str | None, names: list[str], reader: Reader) -> bytes:
    """A hint. For a move it is the tutor's verdict instead, which is null unless it warns."""
    writer = Writer(view.game, reader.voice(names))
    if move is not None:
        warning = warning_for(view, move)
        return finished(writer, verdict=warning and verdict_of(writer, view, warning.verdict))
    return finished(
        writer,
        **hint_of(writer, view, hint(view) if view.legal else Hint([], [])),
        recall=[
            [writer.words(title), [writer.prose(one) for one in sentences if one is not None]]
            for title, sentences in view.game.coaching().recall(view)
            if any(sentences)
        ],
    )


def finished(writer: Writer, **answer: object) -> bytes:
    """The answer as JSON, with the faces of the cards that it names."""
    return msgspec.json.encode(answer | {"faces": writer.faces()})


def hint_of(writer: Writer, view: View, advice: Hint) -> Json:
    return {
        "ranking": [ranked(writer, view, one) for one in advice.ranking],
        "against": advice.against,
        "objection": writer.prose(objection(view, advice)),
        "reasons": writer.prose(Joined(advice.reasons)),
        "theme_line": writer.prose(theme_line(view.game, advice.theme)),
    }


def ranked(writer: Writer, view: View, one: Ranked) -> Json:
    return _judged(writer, view, one) | {"note": writer.prose(one.note)}


def verdict_of(writer: Writer, view: View, verdict: Verdict) -> Json:
    return _judged(writer, view, verdict) | {
        "best": verdict.best,
        "best_name": writer.prose(move_name(view, verdict.best)),
        "sound": verdict.is_sound,
        "clear_mistake": verdict.is_clear_mistake,
        "reasons": writer.prose(Joined(verdict.reasons)),
        "theme": verdict.theme,
        "theme_line": writer.prose(theme_line(view.game, verdict.theme)),
    }


def _judged(writer: Writer, view: View, one: Ranked | Verdict) -> Json:
    cost = cost_of(view.game, one.loss)
    return {
        "move": one.move,
        "name": writer.prose(move_name(view, one.move)),
        "grade": one.grade,
        "grade_name": writer.words(GRADE_NAMES[one.grade]),
        "cost": cost and writer.words(cost),
    }
