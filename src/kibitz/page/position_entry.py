"""The questions about a position from real cards, as the page draws them."""

from itertools import groupby
from typing import Annotated, Any

from msgspec import Meta, Struct

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.core.position_entry import enter, form_for
from kibitz.core.position_form import Question
from kibitz.core.registry import make_game
from kibitz.page.screen import Json, Writer


class Answered(Struct):
    game: str
    rules: Annotated[dict[str, Any], Meta(max_length=100)] = {}
    answers: dict[str, str] = {}


def questions(asked: Answered, voice: Voice) -> Json:
    """With the answers that still have a question, and whether those make a position."""
    game = make_game(asked.game, asked.rules)
    form, writer = form_for(game, asked.answers), Writer(game, voice)
    refusal, assumed = None, []
    if form.first_open() is None:
        try:
            assumed = enter(game, form.answers).assumed
        except KibitzError as error:
            refusal = error.reason
    return {
        "questions": [_question(question, writer) for question in form.questions],
        "answers": form.answers,
        "ready": form.first_open() is None and refusal is None,
        "refusal": writer.prose(refusal),
        "assumed": [writer.prose(sentence) for sentence in assumed],
        "faces": writer.faces(),
    }


def _question(question: Question, writer: Writer) -> Json:
    drawn: Json = {
        "key": question.key,
        "kind": question.kind,
        "label": writer.words(question.label),
        "help": writer.words(question.help),
        "usual": question.default,
        "open": question.is_open,
        "fault": writer.prose(question.fault),
        "low": question.low,
        "high": question.high,
    }
    if question.kind == "numbers":
        return drawn | {"labels": [writer.voice(label) for label in question.labels]}
    if question.kind == "choice":
        return drawn | {
            "choices": [
                [value, writer.voice(label), writer.sign(question.like.get(value, ""))]
                for value, label in question.options.items()
            ]
        }
    return drawn | _cards(question, writer)


def _cards(question: Question, writer: Writer) -> Json:
    """A row for each suit, and one for the other cards. `left` is what this answer may use."""
    options, faces = question.options, writer.all_faces
    writer.shown.update(options)
    left = question.pack.copy()
    if question.answer and not question.fault:
        left.update(str(options[card]) for card in question.answer.split())
    rows, others = [], []
    for _suit, run in groupby(options, lambda card: faces[card]["emblem"]):
        cards = list(run)
        if len(cards) > 2:
            rows.append(cards)
        else:
            others += cards
    return {"rows": [*rows, others] if others else rows, "plain": options, "left": left}
