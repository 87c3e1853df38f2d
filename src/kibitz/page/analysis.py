"""The analysis board, ready to draw. Its link is all its state, and comes with each call."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.json_text import parse_json
from kibitz.base.text import Joined, Name, _
from kibitz.coach.board import (
    Board,
    Position,
    Step,
    Typed,
    board_of_match,
    board_of_view,
    outlook,
)
from kibitz.coach.judge import assess
from kibitz.coach.position_link import board_in, link_to
from kibitz.core.match import notes_of
from kibitz.core.view import View
from kibitz.matches.names import shown_names
from kibitz.page.advice import finished, hint_of, verdict_of
from kibitz.page.learning import drawn
from kibitz.page.questions import Move, Reader
from kibitz.page.reviewing import PastMatch
from kibitz.page.screen import Json, Writer
from kibitz.page.statistics_questions import Word


class Start(Struct):
    """A position that was entered, or else a view as JSON."""

    entered: Typed | None = None
    view: str = "{}"


class OnBoard(Struct):
    link: str
    names: Annotated[list[Word], Meta(max_length=100)] = []
    """The link has none, but a device that came from the match knows them."""
    tokens: Annotated[list[Word], Meta(max_length=100)] = []
    """Those of the device's seats."""


class BoardStep(OnBoard):
    """With neither a step nor a move, it asks for the board as it is."""

    step: Step | None = None
    move: Move | None = None


class Question(NamedTuple):
    """What the coach is asked about: the view on show, and the move that led to it."""

    view: View
    last: tuple[View, str] | None
    names: list[str]


def link_to_match(past: PastMatch, move: int) -> Json:
    match = past.match()
    names = shown_names(notes_of(match).get("names"))
    return {"link": link_to(board_of_match(match, move)), "names": names}


def link_to_start(asked: Start) -> Json:
    if asked.entered:
        return {"link": link_to(Board(asked.entered))}
    return {"link": link_to(board_of_view(View.from_dict(parse_json(asked.view))))}


def shown(asked: BoardStep, reader: Reader) -> tuple[str, Json]:
    """The game's name, and the board after the step. It holds no advice."""
    position, names = _read(asked, reader)
    writer = Writer(position.match.game, reader.voice(names))
    if asked.move is not None:
        try:
            position = Position(position.after(asked.move))
        except IllegalMove as error:
            raise KibitzError(writer.words(error.reason) or "") from None
    elif asked.step and (board := position.steps().get(asked.step)):
        position = Position(board)
    start, hands = position.board.start, position.hands()
    table = drawn(position.view, names, reader)
    if position.heading:
        table["screen"]["heading"] = writer.words(position.heading)
    return position.match.game.name, {
        "link": link_to(position.board),
        "n": position.board.at + len(position.made),
        "position": table,
        "where": writer.words(position.where()),
        "caution": writer.words(position.caution()),
        "remarks": [writer.prose(remark) for remark in position.remarks()],
        "hands": [
            (writer.words(Name(seat)), writer.prose(Joined(hand))) for seat, hand in hands.items()
        ],
        "steps": list(position.steps()),
        "is_match": position.own is None,
        "entered": msgspec.structs.asdict(start) if isinstance(start, Typed) else None,
        "faces": writer.faces(),
    }


def question(asked: OnBoard, reader: Reader) -> Question:
    position, names = _read(asked, reader)
    return Question(position.view, position.last, names)


def advice(view: View, names: list[str], reader: Reader) -> bytes:
    writer, seen = Writer(view.game, reader.voice(names)), outlook(view)
    chance = writer.words(seen.in_words(view))
    return finished(writer, chance=chance, **hint_of(writer, view, seen.advice))


def verdict(view: View, move: str, names: list[str], reader: Reader) -> bytes:
    writer = Writer(view.game, reader.voice(names))
    judged = verdict_of(writer, view, assess(view, move))
    return finished(writer, verdict=judged, name=writer.words(Name(view.seat or 0)))


def _read(asked: OnBoard, reader: Reader) -> tuple[Position, list[str]]:
    position = Position(board_in(asked.link), shown_names(asked.names))
    voice, own = reader.voice([]), position.own or 0
    names = position.names(voice)
    if isinstance(position.board.start, Typed):
        names[own] = voice(_("{name} (you)", name=names[own]))
    return position, names
