"""The analysis board: try moves for any seat, and see what the coach makes of them."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text as Styled
from textual.app import App

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, _
from kibitz.coach.board import (
    LINK_USE,
    OTHER_HANDS,
    STEP_NAMES,
    Board,
    Outlook,
    Position,
    Step,
    Typed,
    board_of_answers,
    board_of_match,
    outlook,
)
from kibitz.coach.judge import Verdict, assess
from kibitz.coach.position_link import link_to
from kibitz.coach.telling import advised, explained
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.position_entry import Entered
from kibitz.core.view import View
from kibitz.terminal.app.advice import advice_lines, paragraph, spaced
from kibitz.terminal.app.hand import ADVISED
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.playing import THINKING
from kibitz.terminal.app.position_form import PositionForm
from kibitz.terminal.app.study import StudyScreen
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import RANKING, SHOW_KNOWN
from kibitz.terminal.together import Together

ANALYSE = Key("B", _("Try moves"), "b")
COACH, LINK, EDIT = (
    Key("C", _("Coach's move"), "c"),
    Key("L", _("Link"), "l"),
    Key("E", _("Edit"), "e"),
)
STEP_KEYS: dict[str, Step] = {
    **dict.fromkeys(("comma", "backspace", "pageup"), "back"),
    **dict.fromkeys(("full_stop", "pagedown"), "forward"),
    "m": "match",
    "d": "deal",
    "v": "seat",
}
PAUSE_SECONDS = 0.2
"""Whoever steps on at once does not wait for the coach."""


class BoardScreen(StudyScreen):
    OWN_KEYS = (
        Key(", .", _("One move back or forward")),
        Key("C", _("Let the coach play its move")),
        Key("H", _("Read the whole reason, and see all moves ranked")),
        Key("M", STEP_NAMES["match"]),
        Key("D", STEP_NAMES["deal"]),
        Key("V", _("The next seat, while several are to move")),
        Key("E", _("Edit a position that was entered")),
        Key("L", _("Share this position")),
        SHOW_KNOWN,
    )

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.position = position
        self.verdict: Verdict | None = None
        self.outlook: Outlook | None = None
        self.is_thinking = False

    def on_mount(self) -> None:
        self.show(self.position)

    def view(self) -> View:
        return self.position.view

    def names(self) -> Sequence[str]:
        return self.position.names(self.kibitz.voice)

    def show(self, position: Position) -> None:
        view, self.position = position.view, position
        self.picker = Picker(view.game.table(view), view.hand) if view.legal else None
        self.verdict = self.outlook = self.warning = None
        self.draw()
        self.set_timer(PAUSE_SECONDS, partial(self.think, position))

    def go_to(self, board: Callable[[], Board]) -> None:
        try:
            self.show(self.position.changed_to(board()))
        except KibitzError as error:
            self.warning = error.reason
            self.draw()

    def think(self, position: Position) -> None:
        """One thing at a time, and only about what is still on show. All keys work meanwhile."""

        def done(found: object) -> None:
            self.is_thinking = False
            if position is self.position:
                match found:
                    case Verdict():
                        self.verdict = found
                    case Outlook():
                        self.outlook = found
                    case KibitzError():
                        self.warning = found.reason
                        self.draw()
                        return
                self.draw()
                if isinstance(page := self.app.screen, Page) and page.body == self.all_lines:
                    page.on_resize()
            self.think(self.position)

        if self.is_thinking or position is not self.position:
            return
        work: Callable[[], object]
        if position.last and not self.verdict:
            work = partial(assess, *position.last)
        elif position.view.legal and not self.outlook:
            work = partial(outlook, position.view)
        else:
            return
        self.is_thinking = True
        self.in_background(work, done, done)

    def verdict_said(self) -> object:
        if not (self.position.last and self.verdict):
            return None
        view = self.position.last[0]
        return Joined([Name(view.seat or 0), explained(view, self.verdict)], " – ")

    def draw(self) -> None:
        position, view, seen = self.position, self.view(), self.outlook
        said: list[object] = [position.caution(), self.verdict_said()]
        marks = {}
        if seen:
            said += [seen.in_words(view), Joined([advised(view, seen.advice), "."], "")]
            actions, best = view.game.table(view).actions, seen.advice.ranking[0].move
            marks = {card: ADVISED for one in actions if one.move == best for card in one.cards}
        else:
            said.append(THINKING if view.legal else self.prompt(view))
        keys = [Key(",.", _("Move"), "full_stop"), COACH, RANKING, LINK]
        corner = [Name(position.seat), position.where()]
        text = Joined([*said, *position.remarks()])
        self.draw_position(view, text, keys, corner, marks, position.heading)

    def make_move(self, move: str) -> None:
        together = self.picker.together if self.picker else Together()
        self.go_to(partial(self.position.after, move))
        while not self.warning and (following := together.go_on(self.view())):
            self.go_to(partial(self.position.after, following))
        if together.cards and self.picker:
            self.picker.pick(together.cards)
            self.draw()

    def own_key(self, key: str) -> bool:
        start = self.position.board.start
        if key in STEP_KEYS and not (key == "backspace" and self.picker and self.picker.typed):
            if board := self.position.steps().get(STEP_KEYS[key]):
                self.go_to(lambda: board)
        elif key == COACH.name:
            if self.outlook:
                self.go_to(partial(self.position.after, self.outlook.advice.ranking[0].move))
        elif key == RANKING.name:
            self.app.push_screen(Page(self.position.where(), self.all_lines, SCROLLING))
        elif key == LINK.name:
            self.share()
        elif key == EDIT.name and isinstance(start, Typed):
            self.edit(self.view().game, start.answers)
        else:
            return False
        return True

    def all_lines(self, width: int) -> list[Styled]:
        position, view, seen = self.position, self.view(), self.outlook
        painter = self.painter(view)
        said = [position.caution(), self.verdict_said(), *position.remarks()]
        said.append(seen.in_words(view) if seen else THINKING if view.legal else None)
        hands = [Joined([Name(s), Joined(hand)], ": ") for s, hand in position.hands().items()]
        return spaced(
            *(paragraph(painter, text, width) for text in said if text),
            advice_lines(painter, view, seen.advice, width) if seen else [],
            [Styled(self.say(OTHER_HANDS), "bold underline")] * bool(hands)
            + [line for hand in hands for line in paragraph(painter, hand, width)],
        )

    def share(self) -> None:
        try:
            link = link_to(self.position.board)
        except KibitzError as error:
            self.warning = error.reason
            self.draw()
            return
        self.app.copy_to_clipboard(link)
        said = Joined([LINK_USE, _("It is in the clipboard, if your terminal allows that.")])

        def body(width: int) -> list[Styled]:
            pieces = [Styled(link[at : at + width]) for at in range(0, len(link), width)]
            return spaced(paragraph(self.painter(self.view()), said, width), pieces)

        self.app.push_screen(Page(_("Share this position"), body, SCROLLING))

    def edit(self, game: Game, answers: dict[str, str]) -> None:
        def done(entered: Entered) -> None:
            self.app.pop_screen()
            self.go_to(partial(board_of_answers, game, entered.answers))

        self.app.push_screen(PositionForm(game, answers, done))


def entry_screen(app: App[None], game: Game, answers: dict[str, str]) -> PositionForm:
    """Asks for a position, and then opens the board over the answers."""

    def done(entered: Entered) -> None:
        app.push_screen(BoardScreen(Position(board_of_answers(game, entered.answers))))

    return PositionForm(game, answers, done)


def board_screen(match: Match, moves: int, names: Sequence[str]) -> BoardScreen:
    """For a finished match, after so many of its moves."""
    return BoardScreen(Position(board_of_match(match, moves), names))
