"""The analysis board: a start, and the moves that were tried from it. It is plain data."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.text import Name, Text, Voice, _
from kibitz.coach.hint import Hint, hint, hint_from
from kibitz.coach.judge import Judgement
from kibitz.coach.words import move_name
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, rewound, shuffles_of
from kibitz.core.position_entry import enter
from kibitz.core.record import FORMAT_VERSION, from_record, to_record
from kibitz.core.registry import make_game
from kibitz.core.view import View

MOST_TRIED = 2_000
ONLY_FINISHED = _("Only a finished match can be analysed, as the board shows every hand.")
OTHER_HANDS = _("The other hands")
LINK_USE = _(
    "Put this after the address of any Kibitz server, or give it in quotes to kibitz analyse."
)

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Step = Literal["back", "forward", "match", "deal", "seat"]
STEP_NAMES: dict[Step, Text] = {
    "back": _("One move back"),
    "forward": _("One move forward"),
    "match": _("Back to the match"),
    "deal": _("Deal again"),
    "seat": _("Next seat"),
}
_KEPT_OF_A_RECORD = ("game", "rules", "mods", "stop_after", "shuffles", "moves")


class Played(Struct, frozen=True, tag="match"):
    """A finished match, in which all cards are known. Its record names nobody."""

    record: dict[str, Any]


class Typed(Struct, frozen=True, tag="entered"):
    """A position that somebody entered. It is kept as their answers, which they can edit."""

    game: str
    rules: dict[str, Any]
    answers: dict[str, str]


class Seen(Struct, frozen=True, tag="view"):
    """One seat's view, such as a drill's."""

    view: dict[str, Any]


class Board(Struct, frozen=True, omit_defaults=True):
    start: Played | Typed | Seen
    at: Count = 0
    """How many of the match's own moves come before those that were tried."""
    tried: Annotated[tuple[tuple[Count, str], ...], Meta(max_length=MOST_TRIED)] = ()
    undone: Count = 0
    """How many of the tried moves were taken back, and can be stepped through again."""
    deal: Count = 0
    """The seed of the cards that nobody knows."""
    seat: Count | None = None
    """Whose view to show while several seats are to move."""


def board_of_match(match: Match, moves: int = 0) -> Board:
    """After so many of its moves. Raises KibitzError unless the match is over."""
    if not match.over:
        raise KibitzError(ONLY_FINISHED)
    record = to_record(match)
    return Board(Played({key: record[key] for key in _KEPT_OF_A_RECORD if key in record}), moves)


def board_of_answers(game: Game, answers: dict[str, str]) -> Board:
    return Board(Typed(game.name, game.written_rules, answers))


def board_of_view(view: View) -> Board:
    return Board(Seen(view.to_dict()))


class Position:
    """What a board shows. Raises KibitzError, with the reason, if that is impossible."""

    def __init__(self, board: Board, names: Sequence[object] = ()) -> None:
        self.board = board
        self._names = names
        self.made = board.tried[: max(0, len(board.tried) - board.undone)]
        self.line: list[tuple[int, str]] = []
        """The match's own moves, if the start is a match."""
        self.own: int | None = None
        """The seat whose cards alone are known, if it is not."""
        self.assumed: Sequence[Text] = ()
        self.heading: Text | None = None
        """In place of the table's own."""
        self.last: tuple[View, str] | None = None
        """The latest tried move, with the view in which it was made."""
        self.match = match = self._started()
        shuffles = len(shuffles_of(match).made)
        for number, (seat, move) in enumerate(self.made, 1):
            before = match.view(seat) if number == len(self.made) else None
            match.play(seat, move)
            self.last = (before, moves_of(match)[-1][1]) if before else None
        self._is_shuffled = len(shuffles_of(match).made) > shuffles
        self.seat = self._shown_seat()
        self.view = match.view(self.seat)

    def _started(self) -> Match:
        board, start = self.board, self.board.start
        if isinstance(start, Played):
            whole = from_record(start.record | {"kibitz": FORMAT_VERSION})
            if not whole.over:
                raise KibitzError(ONLY_FINISHED)
            self.line = moves_of(whole)
            if board.at > len(self.line):
                raise KibitzError(_("The match ends after move {count}.", count=len(self.line)))
            match = rewound(whole, board.at)
            # Other moves leave other cards to be shuffled, so the record's order may not fit.
            shuffles = shuffles_of(match)
            shuffles.stacked = shuffles.stacked[: len(shuffles.made)]
            return match
        if isinstance(start, Typed):
            entered = enter(make_game(start.game, start.rules), start.answers)
            view, self.assumed, self._names = entered.view, entered.assumed, entered.names
            self.heading = entered.heading
        else:
            view = View.from_dict(start.view)
        self.own = view.seat or 0
        return view.sample(board.deal)

    def _shown_seat(self) -> int:
        movers, played = self.match.to_move, self.played
        wanted = [self.board.seat, played and played[0], self.own, *movers]
        latest = moves_of(self.match)[-1:] or [(0, "")]
        return next((s for s in wanted if s is not None and s in movers), self.own or latest[0][0])

    def names(self, voice: Voice) -> list[str]:
        """A board holds none, so they are those that were given, or else the seats' numbers."""
        names = self._names or map(Name, range(self.match.game.players))
        return list(map(voice.with_names([]), names))

    def changed_to(self, board: Board) -> "Position":
        return Position(board, self._names)

    @property
    def played(self) -> tuple[int, str] | None:
        """The move that the match went on with, unless another was tried."""
        at = self.board.at
        return self.line[at] if at < len(self.line) and not self.made else None

    def where(self) -> Text:
        if self.made:
            return _(
                "Tried: {number} of {count}", number=len(self.made), count=len(self.board.tried)
            )
        if self.own is not None:
            return _("The position as given")
        if self.played is None:
            return _("After the last move")
        return _("Before move {number} of {count}", number=self.board.at + 1, count=len(self.line))

    def caution(self) -> Text | None:
        """Says which of the cards are not real."""
        if self.own is not None and (self.made or self.seat != self.own):
            return _("Cards that {name} had not seen are made up.", name=Name(self.own))
        return _("The new shuffle is made up.") if self._is_shuffled else None

    def remarks(self) -> Sequence[Text]:
        if self.played and self.played[0] == self.seat:
            return [_("In the match: {move}.", move=move_name(self.view, self.played[1]))]
        return () if self.made else self.assumed

    def hands(self) -> dict[int, list[str]]:
        """Those of the other seats, if they are real."""
        seats = range(self.match.game.players) if self.own is None else ()
        return {seat: self.match.view(seat).hand for seat in seats if seat != self.seat}

    def steps(self) -> dict[Step, Board]:
        """Where one can go from here, other than by a move."""
        board, movers = replace(self.board, seat=None), self.match.to_move
        untried, steps = replace(board, tried=(), undone=0), dict[Step, Board]()
        if self.made:
            steps["back"] = replace(board, undone=len(board.tried) - len(self.made) + 1)
        elif self.line and board.at:
            steps["back"] = replace(untried, at=board.at - 1)
        if undone := len(board.tried) - len(self.made):
            steps["forward"] = replace(board, undone=undone - 1)
        elif self.played:
            steps["forward"] = replace(board, at=board.at + 1)
        if self.line and board.tried:
            steps["match"] = untried
        if self.own is not None and self.caution():
            # Only the first move is sure to be possible, and to mean the same, with other cards.
            kept = tuple(one for one in self.made[:1] if one[0] == self.own)
            steps["deal"] = replace(untried, tried=kept, deal=(board.deal + 1) % 2**31)
        if len(movers) > 1:
            steps["seat"] = replace(board, seat=movers[(movers.index(self.seat) + 1) % len(movers)])
        return steps

    def after(self, move: str) -> Board:
        """With a move of the seat on show, in any spelling. Raises IllegalMove, which says why."""
        if len(self.made) >= MOST_TRIED:
            raise IllegalMove(_("A board holds at most {count} tried moves.", count=MOST_TRIED))
        match = self.match.copy()
        match.play(self.seat, move)
        return replace(self.board, tried=(*self.made, moves_of(match)[-1]), undone=0, seat=None)


class Outlook(NamedTuple):
    advice: Hint
    win_chance: float
    """After the advised move."""

    def in_words(self, view: View) -> Text:
        return _(
            "To move: {name}, with about {number}% chance to win.",
            name=Name(view.seat or 0),
            number=round(100 * self.win_chance),
        )


def outlook(view: View) -> Outlook:
    """The seat's hint, and its chance to win. Nothing but its view gets in here."""
    judgement = Judgement(view)
    advice = hint_from(judgement) if len(view.legal) > 1 else hint(view)
    return Outlook(advice, judgement.forecast(judgement.best).win_chance)
