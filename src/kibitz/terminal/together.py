"""Cards that are picked together but played as one move each, of which each promises the next."""

from collections import Counter
from collections.abc import Sequence

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.table_layout import Action, TableLayout
from kibitz.core.view import View


def promising(table: TableLayout, card: str) -> Action | None:
    """The action that plays this card and promises another."""
    return next((a for a in table.actions if a.partners and a.cards[0] == card), None)


class Together:
    """The cards that are still to be played. Each is sent once the table shows the one before."""

    def __init__(self, last_move: str = "") -> None:
        self.cards: list[str] = []
        self.last_move = last_move
        """How to play the last one, if the player has said so."""

    def begin(self, table: TableLayout, cards: Sequence[str]) -> str | None:
        """The first move, or None if the player has to say how the card is played."""
        first, *rest = cards
        if rest and (promise := promising(table, first)):
            self.cards = rest
            return promise.move
        ways = [a for a in table.offers() if [*a.cards] == [first] and not a.partners]
        ways = [way for way in ways if way.move == self.last_move] or ways
        self.cards = [] if len(ways) == 1 else [first]
        return ways[0].move if len(ways) == 1 else None

    def go_on(self, view: View) -> str | None:
        """The next move. With None, the player has to decide about `cards`, if there are any."""
        if not self.cards:
            return None
        table = view.game.table(view)
        if not any(a.follows and self.cards[0] in a.cards for a in table.actions):
            self.cards = []  # A clock or a stand-in has moved instead.
            return None
        if any(action.standing and action.move in view.legal for action in table.actions):
            return None
        return self.begin(table, self.cards)


def typed_together(view: View, typed: str) -> tuple[str, Together]:
    """The first move of a line such as "JH JS:D", and the rest. Any other line is one move.

    Raises KibitzError if its first card has partners, but a later one is none of them.
    """
    game = view.game
    numbers = [game.read_move(word) for word in typed.replace(",", " ").split()]
    moves = [game.moves[number] for number in numbers if number is not None]
    if len(moves) < max(2, len(numbers)):
        return typed, Together()
    table, cards = game.table(view), [move.partition(":")[0] for move in moves]
    if not any(action.partners for action in table.actions):
        return typed, Together()
    promise = promising(table, cards[0])
    if promise is None:
        raise KibitzError(_("You cannot begin several cards with {card}.", card=cards[0]))
    for card in Counter(cards[1:]) - Counter(promise.partners):
        raise KibitzError(
            _("You cannot play {card} together with {first}.", card=card, first=cards[0])
        )
    together = Together(moves[-1])
    together.cards = cards[1:]
    return promise.move, together
