"""One step of a replay, ready to draw."""

import msgspec

from kibitz.base.text import _
from kibitz.core.match import moves_of
from kibitz.core.record import from_record
from kibitz.page.screen import Json, describe_replay
from kibitz.table.refusals import Refusal


def replay_step(text: str, move: int, seat: int | None, language: str, suits: str) -> Json:
    """Of a record in JSON. It blocks while the match is played again."""
    played = from_record(msgspec.json.decode(text))
    if seat is not None and not 0 <= seat < played.game.players:
        raise Refusal("bad_request", _("This game has {count} seats.", count=played.game.players))
    return describe_replay(played, min(move, len(moves_of(played))), seat, language, suits)
