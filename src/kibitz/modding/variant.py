"""A built-in game with a rule changed. Each game's `hooks.py` adds the hooks that suit it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from typing import Any

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.chance import Rng
from kibitz.core.coaching import Coaching
from kibitz.core.game import Game
from kibitz.core.log import Event, copy_json
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.core.table_layout import Section, TableLayout
from kibitz.core.view import View, dealer_of
from kibitz.modding.declaring import AddedPreset, worded
from kibitz.modding.mod import SAID, Mod, own_section, said

BANS_LAPSED = "bans_lapsed"


class Variant(Mod, own=True):
    open_names = (*Mod.open_names, "forbids")
    points_due: Iterator[int] | None = None

    def forbids(self, seat: int, move: str) -> str | None:
        """Hook: the reason why the seat may not make a move that is otherwise legal."""
        return None

    @classmethod
    def declaration(cls) -> dict[str, Any]:
        presets = cls.game_base.presets.items()
        built_in = {name: one for name, one in presets if not isinstance(one, AddedPreset)}
        return super().declaration() | {"presets": built_in}

    @property
    def has_bans(self) -> bool:
        return type(self).forbids is not Variant.forbids

    def add_legal(self, seat: int, moves: Stack) -> None:
        super().add_legal(seat, moves)
        if self.has_bans:
            usual = moves.to_list()
            # A seat that is to move always has a move.
            moves.refill(self.allowed(seat, usual) or usual)

    def allowed(self, seat: int, usual: list[int]) -> list[int]:
        names = self.game_class.moves
        return self.mended([move for move in usual if not self.forbids(seat, names[move])], usual)

    def bans_lapse(self, seat: int) -> bool:
        """Whether they would leave the seat, which is to move, no move at all."""
        usual = Stack()
        super().add_legal(seat, usual)
        return not self.allowed(seat, usual.to_list())

    def play(self, seat: int, move: int) -> None:
        # While a rival is still choosing, the news would give this seat's secret choice away.
        is_told = self.has_bans and self.movers == 1 << seat
        if self.log is not None and is_told and self.bans_lapse(seat):
            self.log.tell({"type": BANS_LAPSED, "seat": seat})
        super().play(seat, move)

    def mended(self, allowed: list[int], usual: list[int]) -> list[int]:
        """The allowed moves, with whatever else the game's rules make of the bans."""
        return allowed

    def score_with(self, points: Iterable[int], score: Callable[[], None]) -> None:
        """Score a round with the hook's `points` for each seat that plays, all asked beforehand.

        The rules go through those seats twice, for the scores and then for the sheet.
        """
        self.points_due = cycle(list(points))
        try:
            score()
        finally:
            del self.points_due

    def points_from(self, hook: Callable[[], int]) -> int:
        """Unless a round is being scored, a view or a bot is asking, which may change nothing."""
        if self.points_due is not None:
            return next(self.points_due)
        log, extras = self.log, self.extras
        self.log, self.extras = None, copy_json(extras)
        try:
            return hook()
        finally:
            self.log, self.extras = log, extras


class LegalOnlyPolicy(Policy):
    """A rule of thumb that knows nothing of the bans, held to them."""

    def __init__(self, usual: Policy) -> None:
        self.usual = usual

    def choose(self, state: State, seat: int, moves: Stack, rng: Rng) -> int:
        move = self.usual.choose(state, seat, moves, rng)
        return move if moves.holds(move) else super().choose(state, seat, moves, rng)


class VariantGame(Game):
    """Goes before the built-in game among a variant's bases."""

    def policy(self, name: str) -> Policy:
        return LegalOnlyPolicy(super().policy(name))

    def coaching(self) -> Coaching:
        # The game's own reasons and lessons may be false under the new rule.
        return Coaching(self)

    def score_pad(self) -> None:
        # A hook may score by cards or moves that nobody writes down.
        return None

    def narrate(self, event: Event) -> Text | None:
        if event["type"] == BANS_LAPSED:
            name = Name(event["seat"])
            return _("{name} has only banned moves, so the ban lapses for this move.", name=name)
        return said(event) if event["type"] == SAID else super().narrate(event)

    def table(self, view: View) -> TableLayout:
        table = super().table(view)
        if view.seat is None or not view.legal:
            return table
        state = dealer_of(view).deal(Rng(0))
        assert isinstance(state, Variant)
        if not state.bans_lapse(view.seat):
            return table
        lapse = _("You have only banned moves, so the ban lapses for this move.")
        return table._replace(prompt=Joined([lapse, table.prompt]))

    def refusal(self, view: View, move: str) -> Text | None:
        if view.seat is not None and move in self.move_numbers:
            state, usual = dealer_of(view).deal(Rng(0)), Stack()
            assert isinstance(state, Variant)
            super(Variant, state).add_legal(view.seat, usual)
            if usual.holds(self.move_numbers[move]) and (why := state.forbids(view.seat, move)):
                return worded(str(why))
        return super().refusal(view, move)

    def guide(self) -> list[Section]:
        return [own_section(self), *super().guide()]


def variant_of(game: type[Game]) -> type[Game]:
    return type(game.__name__, (VariantGame, game), {})
