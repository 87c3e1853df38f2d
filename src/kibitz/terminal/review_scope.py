"""What a review is about: which moves, whose progress, and the way back into the match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.base.text import Name, Text, Voice, _
from kibitz.core.match import Match, notes_of, rounds_finished
from kibitz.core.rewinding import after_rounds
from kibitz.matches.helping import NOT_YET
from kibitz.matches.names import shown_names
from kibitz.matches.outcome import people_in
from kibitz.seats.sitting import Sitting


class ReviewScope(NamedTuple):
    match: Match
    seats: list[int]
    learner: int | None = None
    """The seat whose grades count for this user's progress."""
    play_on: Callable[[int], Sitting] | None = None
    """Gives the match as it was after so many moves. Raises KibitzError."""
    first_round: int = 0

    def names(self, voice: Voice) -> list[str]:
        numbered = [voice(Name(seat)) for seat in range(self.match.game.players)]
        return shown_names(notes_of(self.match).get("names")) or numbered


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
    play_on = partial(Sitting.branched, match) if len(humans) == 1 else None
    return ReviewScope(match, seats, learner, play_on)


def reviews_rounds(sitting: Sitting) -> bool:
    game = sitting.match.game
    return sitting.is_alone and game.rounds_are_deals and not game.is_one_deal()


def why_no_review(sitting: Sitting) -> Text | None:
    if sitting.match.over:
        return None
    if not reviews_rounds(sitting):
        return NOT_YET
    return None if rounds_finished(sitting.match) else _("No round is finished yet.")


def of_sitting(sitting: Sitting) -> ReviewScope:
    """The whole match if it is over, and else its last finished round."""
    match = sitting.match
    if match.over:
        play_on = partial(Sitting.branched, match, seats=sitting.seats)
        return of_record(match)._replace(play_on=play_on if sitting.is_alone else None)

    def go_back(moves: int) -> Sitting:
        sitting.go_back_to(moves)
        return sitting

    rounds = rounds_finished(match)
    finished = after_rounds(match, rounds)
    return of_record(finished)._replace(play_on=go_back, first_round=rounds - 1)
