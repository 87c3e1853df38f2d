"""The figures that the coach takes from a playout of a Janosch round."""

from kibitz.core.bits import NONE, members, next_member
from kibitz.games.janosch.rules import JanoschState

WON, ASAF, HOLDS, BEATS_CALL = "won", "asaf", "holds", "beats call"
RIVAL_CALLS, NEXT_WINS, CALLS_NEXT = "rival calls", "next player wins", "calls next turn"
ENDS_SOON = "ends soon"
"""After this turn the seat discards once more at most, and it is not the caller."""
CALLS_SOON = "calls within three turns"
REBATE, RIVAL_REBATE = "rebate", "rival's rebate"
OWN_POINTS, RIVALS_POINTS, NEXT_POINTS = "points", "rivals' points", "next player's points"


def outcomes_of(start: JanoschState, end: JanoschState, seat: int) -> dict[str, float]:
    if end.playing != start.playing:
        # The round is judged among all who played it, also those whom it put out.
        twin = end.copy()
        assert isinstance(twin, JanoschState)
        end, twin.playing = twin, start.playing
    winner, caller, seats = end.round_winner(), end.caller, members(start.playing)
    following = next_member(start.playing, seat)
    points = {one: int(end.round_points(one, winner != caller)) for one in seats}
    rebated = {one for one in seats if end.scores[one] != start.scores[one] + points[one]}
    more_turns = (end.turns - start.turns - 1) // len(seats)
    return {
        WON: winner == seat,
        ASAF: caller == seat != winner,
        HOLDS: caller == seat == winner,
        BEATS_CALL: caller not in (seat, NONE) and seat == winner,
        RIVAL_CALLS: caller not in (seat, NONE),
        NEXT_WINS: winner == following,
        CALLS_NEXT: caller == seat and more_turns == 1,
        CALLS_SOON: caller == seat and more_turns <= 3,
        ENDS_SOON: caller != seat and more_turns <= 1,
        REBATE: seat in rebated,
        RIVAL_REBATE: bool(rebated - {seat}),
        OWN_POINTS: points[seat],
        RIVALS_POINTS: (sum(points.values()) - points[seat]) / (len(seats) - 1),
        NEXT_POINTS: points[following],
    }
