"""The level that suits somebody at this computer, for the app and for plain lines."""

from typing import TYPE_CHECKING

from kibitz.core.game import Game
from kibitz.matches.outcome import player_key
from kibitz.seats.session import Session
from kibitz.table.commands import Configure, Start

if TYPE_CHECKING:
    from kibitz.coach.suitable_level import Suitable


def suitable_for(game: Game, name: str) -> "Suitable | None":
    from kibitz.store.files.progress_file import ProgressFile  # The coach is slow to import.

    return ProgressFile(game).progress.suitable_level(player_key(name))


def note_result(session: Session) -> "Suitable | None":
    """Keep the result of the match that has just ended. Gives another level to propose, if any."""
    if not (session.local and session.is_alone):
        return None
    from kibitz.coach.suitable_level import result_of
    from kibitz.store.files.progress_file import ProgressFile

    match = session.local.read(lambda table: table.match.copy())
    if (result := result_of(match)) is None:
        return None
    proposal = ProgressFile(match.game).change(lambda progress: progress.note_result(result))
    return None if session.series_goes_on else proposal


def play_again_at(session: Session, level: str) -> None:
    session.seat.send(Configure(seats=[seat.person or level for seat in session.seats]))
    session.seat.send(Start())
