"""Sets a lesson up under the learner's rules."""

from collections.abc import Sequence
from typing import Any

from kibitz.base.text import Text
from kibitz.core.coaching import Lesson
from kibitz.core.game import Game
from kibitz.games.wizard.rules import WizardState


class Table:
    """A shuffle lists each seat's hand, then the turned-up card, parted by two spaces.

    That gives the players and the hand sizes. Bids in a lesson must not add up to the hand size,
    since some rules bar that.
    """

    def __init__(self, game: Game) -> None:
        state = game.new_state()
        assert isinstance(state, WizardState)
        self.rules, self.points = game.rules, state.points
        self.has_open_bids = self.rules["bidding"] == "open"

    def bars_even_bids(self, hand_size: int) -> bool:
        smallest: int = self.rules["even_bids_from"]
        return self.rules["even_bids"] != "allowed" and hand_size >= smallest

    def lesson(
        self, key: str, title: Text, idea: Text, deals: Sequence[str], **rest: Any
    ) -> Lesson:
        hands = [deal.split("  ")[:-1] for deal in deals]
        shape = {"players": len(hands[0]), "rounds": [len(one[0].split()) for one in hands]}
        return Lesson(key, title, idea, {**self.rules, **shape}, deals, **rest)

    def tactic(
        self, key: str, title: Text, idea: Text, deals: Sequence[str], **rest: Any
    ) -> Lesson:
        """More rounds follow, since in a match's last round only the standings count."""
        lesson = self.lesson(key, title, idea, deals, **rest)
        rounds = [len(deal.split("  ")[0].split()) for deal in deals]
        return lesson._replace(rules={**lesson.rules, "rounds": [*rounds, 5, 5]})
