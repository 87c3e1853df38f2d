"""What a rival's draws suggest about its hand: it seldom holds a suit that it failed to follow."""

from kibitz.core.view import View
from kibitz.games.maumau.facts import facts_of

DRAWS_BY_CHOICE = 0.05
RANKS_A_SUIT = 13


def odds(view: View) -> dict[int, list[float]]:
    facts = facts_of(view)
    return {
        seat: [
            min(1.0, DRAWS_BY_CHOICE + room / held) for room in rooms for _ in range(RANKS_A_SUIT)
        ]
        for seat, (rooms, held) in enumerate(
            zip(facts["suit_room"], facts["hand_sizes"], strict=True)
        )
        if seat != view.seat and min(rooms) < held
    }
