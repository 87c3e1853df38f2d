"""A match: the state wrapped with notation, events and what its record needs."""

from os import PathLike
from typing import TYPE_CHECKING, Any

from kibitz.base.errors import IllegalMove, ModError, RecordError, RulesError
from kibitz.base.spelling import whole_number
from kibitz.base.text import Text, _, _n, either, quoted
from kibitz.core.bits import NONE
from kibitz.core.chance import MissingCardError, Shuffles
from kibitz.core.data_types import Notes
from kibitz.core.log import Event, Log, copy_json
from kibitz.core.prose import ByScreen
from kibitz.core.standing import lead
from kibitz.core.state import State
from kibitz.core.turns import Turns, legal_names, play_if_legal
from kibitz.core.view import View

if TYPE_CHECKING:
    from kibitz.core.game import Game

Origin = tuple[View, int]
"""The view and seed that a sample came from."""


class Match(Turns):
    """One match, from the first deal to its winners. `game.start` makes one."""

    def __init__(
        self,
        game: "Game",
        state: State,
        log: Log | None,
        shuffles: Shuffles,
        origin: Origin | None,
    ) -> None:
        state.chance, state.log = shuffles, log
        Turns.__init__(self, state, game.moves, game.move_numbers)
        self.game = game
        self._shuffles = shuffles
        self._origin = origin
        self._notes: Notes = {}

    @classmethod
    def begin(cls, game: "Game", shuffles: Shuffles, logged: bool = False) -> "Match":
        """Unless `logged`, events wait until they are asked for: see `_log`."""
        # A mod's hooks may print, count or fail, so they run once, and at their move.
        logged = logged or not type(game).__module__.startswith("kibitz.games.")
        match = cls(game, game.new_state(), Log(game.players) if logged else None, shuffles, None)
        try:
            match._state.start(shuffles)
        except MissingCardError as error:
            raise RulesError(missing_card(game, *error.args)) from None
        return match

    @property
    def scores(self) -> list[int]:
        """By seat, in the game's own points, as of the last finished round."""
        return list(self._state.scores)

    @property
    def winners(self) -> list[int]:
        """The seats that won: none until the match is over, all on a draw."""
        return self._state.winners()

    def legal(self, seat: int) -> list[str]:
        """The seat's legal moves: none unless it is to move."""
        moves = legal_names(self, seat)
        return self.legal(self._seat(seat)) if moves is None else moves

    def play(self, seat: int, move: str) -> None:
        """Make a move, or raise IllegalMove, which says why, and change nothing."""
        try:
            if not play_if_legal(self, seat, move):
                self._read_and_play(self._seat(seat), move)
        except (MissingCardError, ModError) as error:
            # The move stopped halfway: at a stacked shuffle that cannot be, or in a mod.
            self._replay()
            if isinstance(error, ModError):
                raise
            raise RulesError(missing_card(self.game, *error.args)) from None

    def view(self, seat: int | None) -> View:
        """A snapshot of all that the seat may know. None gives a spectator's."""
        log = self._log()
        state, game = self._state, self.game
        seat = None if seat is None else self._seat(seat)
        onlooker = game.players if seat is None else seat
        data = {
            "seat": seat,
            "hand": [] if seat is None else [game.cards[card] for card in state.hand(seat)],
            "legal": [] if seat is None else self.legal(seat),
            "to_move": self.to_move,
            "over": state.over,
            "scores": self.scores,
            "winners": state.winners(),
            **state.facts(NONE if seat is None else seat),
            "sheet": log.sheet.copy(),
            "events": log.events(onlooker),
        }
        if state.stop_after:
            data["stop_after"] = state.stop_after
        if state.extras:
            data["extras"] = copy_json(state.extras)
        memory = log.memory(onlooker)
        return View(game, data, sorted(memory.known), memory.readings)

    def copy(self) -> "Match":
        """An independent match that will be dealt the same cards."""
        log = self._log().copy()
        twin = Match(self.game, self._state.copy(), log, self._shuffles.copy(), self._origin)
        twin._moves = self._moves.copy()
        twin._notes = copy_json(self._notes)
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record. Raises RecordError if that fails, and leaves an earlier file whole."""
        from kibitz.core.record import save

        if self._origin is not None:
            raise RecordError(_("A sample has no real past, so it cannot be saved."))
        save(self, path)

    def __copy__(self) -> "Match":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # A compiled state cannot be pickled, but it can be reached again.
        return _replayed, self._recipe()

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}, scores {self.scores}, to move {self.to_move}>"

    def _recipe(self) -> tuple[Any, ...]:
        shuffles = self._shuffles
        return self.game, self._origin, shuffles.seed, shuffles.stacked, self._moves, self._notes

    def _replay(self) -> None:
        twin = _replayed(*self._recipe())
        self._state, self._shuffles = twin._state, twin._shuffles

    def _log(self) -> Log:
        """Events cost more than the rules, so a match makes none until it is first looked at.

        It is then played again with a log, which replaces its state and its shuffles.
        """
        if self._state.log is None:
            self._replay()
        assert self._state.log is not None
        return self._state.log

    def _read_and_play(self, seat: int, move: object) -> None:
        if not isinstance(move, str):
            raise IllegalMove(_("A move must be text, not {value}.", value=quoted(move)))
        number = self.game.move_numbers.get(move)
        if number is None:
            number = self.game.read_move(move)
        if number is None or not play_if_legal(self, seat, self.game.moves[number]):
            raise IllegalMove(self._refusal(seat, move, number))

    def _seat(self, seat: object) -> int:
        if type(seat) is int and 0 <= seat < self.game.players:
            return seat
        number = whole_number(seat)
        if number is None or not 0 <= number < self.game.players:
            last = self.game.players - 1
            reason = _(
                "There is no seat {seat}: seats run from 0 to {last}.", seat=quoted(seat), last=last
            )
            raise IllegalMove(reason)
        return number

    def _refusal(self, seat: int, typed: str, number: int | None) -> Text:
        if self.over:
            return _("The match is over.")
        view = self.view(seat)
        if not view.legal:
            return _("It is not your turn.")
        move = typed if number is None else self.game.moves[number]
        if reason := self.game.refusal(view, move):
            return reason
        some = view.legal if len(view.legal) <= 8 else [*view.legal[:7], "..."]
        if number is None:
            advice = _("{move} is not a move. Try {moves}.", move=quoted(move), moves=either(some))
        else:
            advice = _("{move} is not possible now. Try {moves}.", move=move, moves=either(some))
        return ByScreen(advice, _("That is not possible now."))


def _replayed(
    game: "Game",
    origin: Origin | None,
    seed: int,
    stacked: list[list[int]],
    moves: list[tuple[int, int]],
    notes: Notes,
) -> Match:
    if origin:
        match = origin[0].sample(origin[1])
    else:
        match = Match.begin(game, Shuffles(seed, stacked), logged=True)
    if notes.get("stop_after"):
        match._state.stop_after = notes["stop_after"]
    for seat, move in moves:
        match._state.play(seat, move)
    match._moves = moves.copy()
    match._notes = copy_json(notes)
    return match


def missing_card(game: "Game", shuffle: int, card: int, copies: int) -> Text:
    name = game.cards[card]
    if copies == 0:
        return _(
            "Shuffle {number}: {card} is not among the cards shuffled.",
            number=shuffle + 1,
            card=name,
        )
    return _n(
        "Shuffle {number}: {card} is dealt too often. There is only {n} of it.",
        "Shuffle {number}: {card} is dealt too often. There are only {n} of it.",
        copies,
        number=shuffle + 1,
        card=name,
    )


# For Kibitz's own code. These are functions so that a match offers only its public names.


def moves_of(match: Match) -> list[tuple[int, str]]:
    return [(seat, match.game.moves[move]) for seat, move in match._moves]


def notes_of(match: Match) -> Notes:
    """The record's keys that the rules do not need, such as `names`. Changes are saved."""
    return match._notes


def state_of(match: Match) -> State:
    """With every hidden card. For observers, and for the checks that none gets out."""
    match._log()  # Or a later view would replace it.
    return match._state


def shuffles_of(match: Match) -> Shuffles:
    match._log()  # Or a later view would replace them.
    return match._shuffles


def ranks_of(match: Match) -> list[int]:
    """For each seat, how many stand ahead of it."""
    return [match._state.rank(seat) for seat in range(match.game.players)]


def leads_of(match: Match) -> list[float]:
    """For each seat, its points less its rivals' mean. Higher is better in every game."""
    return [lead(match._state, seat) for seat in range(match.game.players)]


def tally_of(match: Match, seat: int, index: int) -> int:
    return match._state.tally(seat, index)


def sheet_of(match: Match) -> list[Event]:
    """The score sheet: a line for each finished round."""
    return match._log().sheet


def stop_after_round(match: Match, rounds: int) -> None:
    """End the match, with the scores standing, after so many rounds."""
    match._notes["stop_after"] = state_of(match).stop_after = rounds


def rounds_finished(match: Match) -> int:
    return match._state.round


def rewound(match: Match, moves: int) -> Match:
    """The match as it was after its first so many moves."""
    game, origin, seed, stacked, played, notes = match._recipe()
    return _replayed(game, origin, seed, stacked, played[:moves], notes)
