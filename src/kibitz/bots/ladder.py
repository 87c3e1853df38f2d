"""The built-in bots by name."""

from typing import Protocol

from kibitz.core.chance import Rng
from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.policy import pick
from kibitz.core.seeds import seed_or_secret
from kibitz.core.spelling import find, suggesting
from kibitz.core.stack import Stack
from kibitz.core.text import _, quoted
from kibitz.core.view import View, dealer_of

RULES_OF_THUMB = ("random", "poor", "average", "smart", "baseline")


class Bot(Protocol):
    """Any object that picks a legal move from a view."""

    def choose(self, view: View) -> str: ...


def seat_to_move(view: View) -> int:
    if view.seat is None or not view.legal:
        raise IllegalMove(_("It is not your turn."))
    return view.seat


class RuleOfThumb:
    """Runs a game's policy on a state that was dealt from the view."""

    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self._rng = Rng(seed)

    def choose(self, view: View) -> str:
        seat, legal = seat_to_move(view), view.legal
        if len(legal) == 1:
            return legal[0]
        if self.name == "random":
            return legal[self._rng.below(len(legal))]
        # Any deal will do, as policies read no hidden card. Its chance stays apart from theirs.
        state = dealer_of(view).deal(Rng(0))
        return view.game.moves[pick(view.game.policy(self.name), state, seat, Stack(), self._rng)]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def proper_name(name: object) -> str:
    found = find(name, RULES_OF_THUMB)
    if found is None:
        complaint = _("There is no bot {name}.", name=quoted(name))
        raise KibitzError(suggesting(complaint, name, RULES_OF_THUMB))
    return found


def bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot for any game. It never opens a file or module, so any string is safe."""
    return RuleOfThumb(proper_name(name), seed_or_secret(seed))
