"""The ways to a seat on this computer: a new game, a saved one, or one played on from a record."""

import time
from collections.abc import Sequence
from pathlib import Path

from kibitz.base.errors import KibitzError, RecordError
from kibitz.base.files import in_file
from kibitz.base.text import Joined, _
from kibitz.bots.user import check_fit, is_users
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of, shuffles_of
from kibitz.core.record import load
from kibitz.matches.names import HUMAN, name_seats, random_names
from kibitz.matches.origin import played_on
from kibitz.matches.series import Series
from kibitz.matches.stamps import stamp_start
from kibitz.seats.local import LocalSeat
from kibitz.store.files import saved_games
from kibitz.store.files.game_file import GameFile
from kibitz.table.commands import Actor, Coach
from kibitz.table.opening import table_around
from kibitz.table.seating import read_seat, usual_seats
from kibitz.workers.programs import load_for_table


def read_typed_seat(typed: str) -> str:
    """Like `read_seat`, but a user's bot is loaded. Only the command line may come here."""
    if not is_users(typed):
        return read_seat(typed)
    load_for_table(typed)
    return typed


def seat_at(match: Match, kinds: Sequence[str], names: Sequence[str], path: Path) -> LocalSeat:
    for kind in kinds:
        check_fit(kind, match.game)
    return LocalSeat(table_around(match, kinds, names), GameFile(path))


def new_game(
    game: Game,
    kinds: Sequence[str],
    names: Sequence[str] = (),
    seed: int | None = None,
    best_of: int = 1,
) -> LocalSeat:
    match = stamp_start(game.start(seed), time.time())
    if best_of > 1:
        Series(best_of, 0, [0] * game.players).note_in(match)
    return seat_at(match, kinds, _named(match, kinds, names), saved_games.new_path(game.name))


def against(game: Game, level: str, seed: int | None) -> LocalSeat:
    """One person against bots of this level."""
    seat = new_game(game, [HUMAN] + [level] * (game.players - 1), seed=seed)
    seat.file.write(seat.table.match)
    return seat


def resume(path: Path, kinds: Sequence[str] = (), names: Sequence[str] = ()) -> LocalSeat:
    """Go on with a record. Its seats and names hold, unless others are given."""
    match = load(path)
    notes, players = notes_of(match), match.game.players
    if kinds and len(kinds) != players:
        raise RecordError(in_file(path, _("This game has {count} seats.", count=players)))
    try:
        kinds = kinds or [*map(read_seat, notes.get("seats") or usual_seats(players))]
    except KibitzError as error:
        advice = _("Say who plays with --players.")
        raise RecordError(in_file(path, Joined([error.reason, advice]))) from None
    if names or not notes.get("names"):
        notes["names"] = _named(match, kinds, names)
    return seat_at(match, kinds, notes["names"], path)


def play_on(whole: Match, moves: int) -> LocalSeat:
    """A new match that begins as one person's did. Its later shuffles are fresh."""
    match, notes = stamp_start(played_on(whole, moves), time.time()), notes_of(whole)
    kinds = [*map(read_seat, notes["seats"])]
    if names := notes.get("names"):
        notes_of(match)["random_names"] = [name for name in names if name in random_names(whole)]
    notes_of(match)["assisted"] = [kinds.index(HUMAN)]
    names = names or name_seats(match, kinds, [], 0)
    seat = seat_at(match, kinds, names, saved_games.new_path(match.game.name))
    seat.file.write(match)
    return seat


def allow_coach(seat: LocalSeat, coached: Sequence[int]) -> None:
    """Before play begins. One person against bots has the coach anyway."""
    table = seat.table
    for number in coached if len(table.state.people) > 1 else ():
        table.apply(Actor(host_hash=table.state.host_hash), Coach(number), time.time())


def _named(match: Match, kinds: Sequence[str], names: Sequence[str]) -> list[str]:
    return name_seats(match, kinds, names, derive(shuffles_of(match).seed, "names"))
