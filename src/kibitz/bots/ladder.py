"""The built-in bots by name."""

from typing import Protocol

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import _, quoted
from kibitz.bots.analysis import Searcher, seat_to_move
from kibitz.bots.budget import Budget
from kibitz.core.chance import Rng
from kibitz.core.policy import pick
from kibitz.core.seeds import seed_or_secret
from kibitz.core.stack import Stack
from kibitz.core.view import View, dealer_of

RULES_OF_THUMB = ("random", "poor", "average", "smart", "baseline")
NET = "net"
TOP_LEVEL = "level8"
"""Another name for `master`."""
SEARCHERS = {"search": Budget(playouts=1000), "master": Budget(playouts=4000)}
"""Each with its budget, unless its name gives one. With no clock, a seed repeats a game."""

LEVELS = {f"level{number}": _("Level {number}", number=number) for number in range(1, 9)}
"""The bots that menus offer, weakest first, in a player's words."""


class Bot(Protocol):
    """Any object that picks a legal move from a view."""

    def choose(self, view: View) -> str: ...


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


def read_name(name: object) -> tuple[str, Budget | None]:
    """A built-in bot's kind, and the budget after its @."""
    typed, at, budget = name.partition("@") if isinstance(name, str) else (name, "", "")
    known = [*RULES_OF_THUMB, NET, *SEARCHERS, *LEVELS]
    kind = find(typed, known)
    if kind is None:
        complaint = _("There is no bot {name}.", name=quoted(name))
        raise KibitzError(suggesting(complaint, typed, known))
    if at and kind == TOP_LEVEL:
        raise KibitzError(
            _("A level has one strength. For another, write for example {name}.", name="master@500")
        )
    if at and kind not in SEARCHERS:
        raise KibitzError(_("{name} does not search, so it takes no @.", name=kind))
    return kind, Budget.read(budget) if at else None


def proper_name(name: object) -> str:
    kind, budget = read_name(name)
    return f"{kind}@{budget}" if budget else kind


def bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot for any game. It never opens a file or module, so any string is safe."""
    kind, budget = read_name(name)
    if kind == NET:
        from kibitz.bots.net import Net

        return Net()
    if kind in ("master", TOP_LEVEL):
        from kibitz.bots.master import Master

        return Master(proper_name(name), budget or SEARCHERS["master"], seed_or_secret(seed))
    if kind in LEVELS:
        from kibitz.bots.levels import Level

        return Level(list(LEVELS).index(kind) + 1, seed_or_secret(seed))
    if kind in SEARCHERS:
        return Searcher(proper_name(name), budget or SEARCHERS[kind], seed_or_secret(seed))
    return RuleOfThumb(kind, seed_or_secret(seed))
