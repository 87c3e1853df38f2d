"""What a review is about: which moves, whose progress, and the way back into the match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.core.match import Match, notes_of, rewound, rounds_finished
from kibitz.local.names import HUMAN, shown_names
from kibitz.local.replay import Replay
from kibitz.local.sitting import Sitting


class Subject(NamedTuple):
    match: Match
    seats: list[int]
    learner: int | None = None
    """The seat whose grades count for this user's progress."""
    play_on: Callable[[int], Sitting] | None = None
    """Gives the match as it was after so many moves. Raises KibitzError."""
    first_round: int = 0

    @property
    def names(self) -> list[str]:
        return shown_names(notes_of(self.match).get("names") or [""] * self.match.game.players)


def of_record(match: Match, seats: Sequence[int] = ()) -> Subject:
    """Without `seats` it is about the people, or about everybody if there were none."""
    everybody, kinds = range(match.game.players), notes_of(match).get("seats")
    humans = [seat for seat in everybody if kinds and kinds[seat] == HUMAN]
    seats = sorted(set(seats or humans or everybody))
    learner = None
    if len(seats) == 1 and (not kinds or seats[0] in humans):
        learner = seats[0]
    elif len(humans) == 1 and humans[0] in seats:
        learner = humans[0]
    play_on = partial(Sitting.branched, match) if len(humans) == 1 else None
    return Subject(match, seats, learner, play_on)


def can_review(sitting: Sitting) -> bool:
    match = sitting.match
    return match.over or (
        sitting.is_alone and match.game.rounds_are_deals and rounds_finished(match) > 0
    )


def of_sitting(sitting: Sitting) -> Subject:
    """The whole match if it is over, and else its last finished round."""
    match = sitting.match
    if match.over:
        play_on = partial(Sitting.branched, match, seats=sitting.seats)
        return of_record(match)._replace(play_on=play_on if sitting.is_alone else None)

    def go_back(moves: int) -> Sitting:
        sitting.go_back_to(moves)
        return sitting

    rounds = rounds_finished(match)
    finished = rewound(match, Replay(match).round_starts[rounds])
    return of_record(finished)._replace(play_on=go_back, first_round=rounds - 1)
