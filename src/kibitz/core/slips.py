"""What a game tells the weaker levels, so that they err as people do."""

from kibitz.core.chance import Rng
from kibitz.core.state import State


class Slips:
    """This serves any game: nothing is forgotten, and no move is absurd."""

    temperatures: tuple[float, ...] = (30.0, 6.0, 3.0, 2.0, 1.5, 1.1, 0.8)
    """For levels 1 to 7. The higher, the more often a lesser move is taken."""

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        """Make so many of the cards that no longer lie open count as unseen, in a spare state."""

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        """Whether not even a child would make this move instead of the best. It must not peek."""
        return False


def remembered(cards: int, percent: int, rng: Rng) -> int:
    """What is left of a mask of cards when each is forgotten with that chance."""
    kept = cards
    while cards:
        card = cards & -cards
        cards ^= card
        if rng.below(100) < percent:
            kept ^= card
    return kept
