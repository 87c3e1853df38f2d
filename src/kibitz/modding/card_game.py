"""The base of a new game: turns, rounds and the hooks that hold its rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from kibitz.base.errors import ModError, RulesError
from kibitz.base.spelling import squeezed
from kibitz.base.text import _, quoted
from kibitz.core.bits import lowest
from kibitz.core.chance import CARD_NUMBERS
from kibitz.core.options import Preset, players_option
from kibitz.core.stack import Stack
from kibitz.core.state import Rules, State
from kibitz.modding.card_table import CardTable
from kibitz.modding.declaring import require
from kibitz.modding.features import CardFeatures
from kibitz.modding.mod import failure, whole
from kibitz.modding.random_play import estimated
from kibitz.modding.secrecy import Secrecy

MOST_SEATS = 32
MOST_MOVES = 10_000
"""In one round. Without a limit, a mistake in the rules would hang every bot."""
MOST_ROUNDS = 1000


class CardGame(Secrecy, own=True):
    """A new game."""

    seats: ClassVar[Sequence[int]] = range(2, 5)
    pack: ClassVar[Sequence[str]] = ()
    moves: ClassVar[Sequence[str]] = ()
    """Every move besides playing a card."""
    lowest_wins: ClassVar[bool] = False

    open_names = (
        *Secrecy.open_names,
        *("seats", "pack", "piles", "moves", "lowest_wins"),
        *("set_up", "moves_of", "make_move", "rule_of_thumb", "prompt", "counters"),
    )
    game_base = CardTable

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.moves_made = 0
        self.ending: tuple[list[int], bool] | None = None
        self.usual_spread = 0.0

    # Hooks

    def set_up(self) -> None:
        """Begin a round. The whole pack lies shuffled in the stock."""
        raise NotImplementedError

    def moves_of(self, seat: int) -> Iterable[str]:
        """The legal moves of the seat whose turn it is: at least one."""
        raise NotImplementedError

    def make_move(self, seat: int, move: str) -> None:
        raise self.missing("make_move")

    def rule_of_thumb(self, seat: int, moves: list[str]) -> str | None:
        """A sensible move, for `smart` and for playouts. None leaves it to chance."""
        return None

    def prompt(self, seat: int) -> str | None:
        return None

    def counters(self, seat: int | None) -> Mapping[str, object]:
        """Labelled values to show beside a seat, or with None on the table."""
        return {}

    # What a mod may read and do

    @property
    def turn(self) -> int:
        return lowest(self.movers) if self.movers else 0

    @turn.setter
    def turn(self, seat: int) -> None:
        self.movers, self.choices = 1 << seat % self.players, {}

    def end_round(self, points: Sequence[int], last: bool = True) -> None:
        """Once this move is made, add the points, and deal again unless the round was the last."""
        if len(points) != self.players:
            raise RulesError(_("This game has {count} seats.", count=self.players))
        self.ending = [int(whole("end_round", each)) for each in points], bool(last)

    # For Kibitz

    @classmethod
    def usual_options(cls) -> Sequence[Any]:
        low, high = min(cls.seats), max(cls.seats)
        if low < 2 or high > MOST_SEATS or sorted(cls.seats) != list(range(low, high + 1)):
            raise ModError(_("seats must be a range within 2 to {most}.", most=MOST_SEATS))
        return [players_option(low, low, high)]

    @classmethod
    def declaration(cls) -> dict[str, Any]:
        require(cls, ["pack", "seats"])
        only_at_once = cls.make_moves is not CardGame.make_moves
        for hook in ["set_up", "moves_of"] + ["make_move"] * (not only_at_once):
            if getattr(cls, hook) is getattr(CardGame, hook):
                raise ModError(_("{name} needs {what}.", name=cls.__name__, what=hook))
        cards = list(dict.fromkeys(cls.pack))
        moves = list(dict.fromkeys([*cards, *cls.moves]))
        if len(cards) > CARD_NUMBERS:
            raise ModError(_("A pack has at most {most} different cards.", most=CARD_NUMBERS))
        _check_notation(cards, moves)
        cls.card_numbers = {card: number for number, card in enumerate(cards)}
        cls.most_seats = max(cls.seats)
        return super().declaration() | {
            "features": partial(CardFeatures, cls),
            "learned_options": [option.name for option in cls.options],
            "cards": cards,
            "moves": moves,
            "showcase": [cards[third * len(cards) // 3] for third in range(3)],
            "presets": {"standard": Preset(_("Standard rules"))},
        }

    def deal(self) -> None:
        if self.round >= MOST_ROUNDS:
            raise failure("end_round", _("The match does not end."))
        self.clear_places()
        if not self.round:
            self.clear_secrets()
        self.moves_made, self.turn = 0, self.round
        if self.log is not None:
            self.log.forget_cards()
            self.log.tell({"type": "dealt", "round": self.round})
        self.shuffle_into_stock(self.pack)
        self.set_up()

    def add_legal(self, seat: int, moves: Stack) -> None:
        numbers = self.game_class.move_numbers
        try:
            legal = sorted({numbers[move] for move in self.moves_of(seat)})
        except (KeyError, TypeError) as error:
            reason = _("{move} is in neither pack nor moves.", move=quoted(error.args[0]))
            raise failure("moves_of", reason) from None
        if not legal:
            raise failure("moves_of", _("The seat whose turn it is has no move."))
        moves.refill(legal)

    def play(self, seat: int, move: int) -> None:
        name = self.game_class.moves[move]
        if self.choices:
            self.note_choice(seat, name)
        else:
            if self.log is not None and name not in self.card_numbers:
                self.log.tell({"type": "moved", "seat": seat, "move": name})
            self.make_move(seat, name)
        self.moves_made += 1
        if self.ending is not None:
            (points, last), self.ending = self.ending, None
            self.score_round(points, last)
        elif self.moves_made > MOST_MOVES:
            raise failure("make_move", _("The match does not end."))

    def score_round(self, points: list[int], last: bool) -> None:
        self.choices = {}
        for seat, gained in enumerate(points):
            self.scores[seat] += gained
        if self.log is not None:
            self.log.close_round({"points": points, "scores": list(self.scores)}, {})
        self.finish_round(last)

    def merit(self, seat: int) -> int:
        return -self.scores[seat] if self.lowest_wins else self.scores[seat]

    def spread(self) -> float:
        self.usual_spread = self.usual_spread or estimated(self.game_class(self.rules)).spread
        return self.usual_spread

    def reward_unit(self) -> float:
        return 2 * self.spread()

    def copy_from(self, other: State) -> None:
        assert isinstance(other, CardGame)
        super().copy_from(other)
        self.moves_made = other.moves_made


def _check_notation(cards: list[str], moves: list[str]) -> None:
    typed: set[str] = set()
    for move in moves:
        is_text = isinstance(move, str) and move.isprintable() and not set(move) & set('"\\,')
        is_short = is_text and (move not in cards or (move.isalnum() and len(move) <= 3))
        if not is_short or squeezed(move) in typed or not squeezed(move):
            raise ModError(_("{name} cannot be the name of a card or a move.", name=quoted(move)))
        typed.add(squeezed(move))
