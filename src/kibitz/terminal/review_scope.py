"""What a review is about: which moves, whose progress, and the way back into the match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.base.text import Voice
from kibitz.core.match import Match, notes_of, rounds_finished
from kibitz.matches.names import names_in
from kibitz.matches.outcome import people_in
from kibitz.seats import local_games
from kibitz.seats.seat import Seat
from kibitz.seats.session import Session
from kibitz.table.commands import PlayOn, TakeBack


class ReviewScope(NamedTuple):
    match: Match
    seats: list[int]
    learner: int | None = None
    """The seat whose grades count for this user's progress."""
    play_on: Callable[[int], Seat | None] | None = None
    """Goes on after so many moves: at a new seat, or with None at the table under review."""
    first_round: int = 0

    def names(self, voice: Voice) -> list[str]:
        return names_in(self.match, voice)


def of_record(match: Match, seats: Sequence[int] = ()) -> ReviewScope:
    """Without `seats` it is about the people, or about everybody if there were none."""
    everybody, kinds = range(match.game.players), notes_of(match).get("seats")
    humans = people_in(match) if kinds else []
    seats = sorted(set(seats or humans or everybody))
    learner = None
    if len(seats) == 1 and (not kinds or seats[0] in humans):
        learner = seats[0]
    elif len(humans) == 1 and humans[0] in seats:
        learner = humans[0]
    play_on = partial(local_games.play_on, match) if len(humans) == 1 else None
    return ReviewScope(match, seats, learner, play_on)


def scope_at_table(session: Session) -> ReviewScope:
    """The whole match if it is over, and else its last finished round. Raises KibitzError."""
    table, send = session.table, session.seat.send
    assert table is not None
    match, own = session.seat.record(table.match), table.you.seat
    if session.local is None:
        return ReviewScope(match, [*range(match.game.players)] if own is None else [own], own)
    scope = of_record(match)._replace(play_on=None)
    if not match.over:
        last_round = rounds_finished(match) - 1
        return scope._replace(play_on=lambda kept: send(TakeBack(kept)), first_round=last_round)
    if session.is_alone:
        return scope._replace(play_on=lambda kept: send(PlayOn(table.match, kept)))
    return scope
