"""A position from a game with real cards: what a game asks about it, and the view that results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import suggesting
from kibitz.base.text import Joined, Name, Text, _, quoted
from kibitz.core.chance import Rng, Shuffles
from kibitz.core.log import Log
from kibitz.core.match import Match, shuffles_of
from kibitz.core.position_form import Form, Question
from kibitz.core.state import Facts, State
from kibitz.core.view import View, dealer_of

if TYPE_CHECKING:
    from kibitz.core.game import Game


class Entered(NamedTuple):
    view: View
    """The mover's. Its score sheet and events are not those of the real match."""
    assumed: list[Text]
    answers: dict[str, str]
    names: list[Text]
    """By the view's seats, what the questions called the players."""
    heading: Text | None
    """In place of the table's own, which would name a round that nobody has given."""


class PositionEntry:
    """Serves for one position. `ask` comes first, and `view` only if no question is open."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.rules = game.rules
        self.players = game.players
        self.assumed: list[Text] = []
        self.first_seat = 0
        """The view's seat of the questions' player 1."""
        self.knows_round = False

    def ask(self, form: Form) -> None:
        """Ask all that the answers so far call for, and keep the answers. Any may be empty."""
        raise NotImplementedError

    def view(self) -> View:
        """Raises KibitzError if the answers cannot all be true."""
        raise NotImplementedError

    def situation(self, view: View) -> tuple[object, ...]:
        """What all at the table see of the mover's choice, and no entry of it can leave out.

        It names no suit, since a position stays the same when its suits are exchanged.
        """
        return ()

    # For `ask`

    def whole_pack(self) -> Counter[str]:
        """What the first shuffle holds."""
        first = shuffles_of(self.game.start(0)).made[0]
        return Counter(self.game.cards[card] for card in sorted(first))

    def ask_move(self, form: Form, moves: Mapping[str, Text], implied: Mapping[str, str]) -> str:
        """Which kind of move it is goes without saying once a key of `implied` has an answer."""
        default = next((move for key, move in implied.items() if key in form.given), None)
        return form.choice("move", _("What do you have to decide?"), moves, default=default)

    def ask_scores(self, form: Form, own: int, span: range) -> list[int]:
        if "scores" not in form.given:
            self.assumed.append(_("The scores are taken to be level."))
        return form.numbers("scores", _("Scores"), self.everybody(own), span, default=0)

    def everybody(self, own: int = 0) -> list[Text]:
        return [_("You") if seat == own else Name(seat) for seat in range(self.players)]

    # For `view`

    def restored(self, facts: Facts, seat: int, scores: Sequence[int], finished: int = 0) -> State:
        """With the seat to move after so many rounds, and every hidden place empty."""
        state = self.game.new_state()
        state.movers, state.round = 1 << seat, finished
        for other, score in enumerate(scores):
            state.scores[other] = score
        state.restore(facts)
        return state

    def put(self, state: State, place: int, cards: Iterable[str]) -> None:
        for card in cards:
            state.put(place, self.game.cards.index(card))

    def fill(self, state: State, unseen: Counter[str], sizes: Mapping[int, int], rest: int) -> None:
        """Give places so many unseen cards, and the place `rest` the others. No view shows them."""
        cards = list(unseen.elements())
        if sum(sizes.values()) > len(cards):
            raise KibitzError(_("The pack does not have the cards for all these hands."))
        for place, size in sizes.items():
            self.put(state, place, [cards.pop() for _card in range(size)])
        self.put(state, rest, cards)

    def briefed(self, state: State) -> Log:
        log = Log(self.players)
        state.brief(log)
        return log

    def seen_by(self, seat: int, state: State, log: Log) -> View:
        view = Match(self.game, state, log, Shuffles(0, []), None).view(seat)
        try:
            dealer_of(view).deal(Rng(0))
        except ValueError:
            reason = _("The unseen cards cannot be dealt so that all of this is true.")
            raise KibitzError(reason) from None
        return view


def form_for(game: "Game", answers: object) -> Form:
    """The questions that these answers lead to. Answers to no question are passed over."""
    return _asked(game, answers)[1]


def enter(game: "Game", answers: object) -> Entered:
    """Raises KibitzError, which says why, unless the answers make a possible position."""
    entry, form = _asked(game, answers)
    keys = [question.key for question in form.questions]
    question = form.first_open()
    if question is not None:
        raise KibitzError(complaint(question))
    for key in form.given:
        if key not in keys:
            unasked = _("This position has no question {name}.", name=quoted(key))
            raise KibitzError(suggesting(unasked, key, keys))
    view = entry.view()
    names: list[Text] = [Name((s - entry.first_seat) % game.players) for s in range(game.players)]
    heading = None if entry.knows_round else _("Entered position")
    return Entered(view, entry.assumed, form.answers, names, heading)


def complaint(question: Question) -> Text:
    """Why an open question is so."""
    name = Joined([question.label, " (", question.key, "):"], "")
    return Joined([name, question.fault or _("This needs an answer.")])


def _asked(game: "Game", answers: object) -> tuple[PositionEntry, Form]:
    entry = game.position_entry()
    if entry is None:
        raise KibitzError(_("Positions of {game} cannot be entered.", game=game.title))
    form = Form(game, answers)
    entry.ask(form)
    return entry, form
