"""What tables, lessons and drills share: keys, result pages and drawing."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.log import Event
from kibitz.core.view import View, facts_of
from kibitz.matches.result import result_in_words
from kibitz.terminal.app.board import Board, Scene
from kibitz.terminal.app.cards import Painter
from kibitz.terminal.app.pages import Page, keys_page, round_lines, rules_page
from kibitz.terminal.app.panels import explained_sheet, wrapped
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines, Result
from kibitz.terminal.app.words import KNOWN, MENU, REVIEW, RULES, SCORES, SHOW_KEYS, TUTOR

PLAY_AGAIN = Key("N", _("Play again"), "n")
THINKING = _("The coach thinks…")
SPARE_KEYS = (RULES, KNOWN, TUTOR, SCORES)
"""These leave the key bar, in this order, if it is too narrow."""
PICKING_KEYS = (
    Key("1 2 3 …", _("Play the card or press the button with that number")),
    Key("← → ↑ ↓", _("Point at a card or a button")),
    Key("Enter", _("Play what you point at, or the cards that you picked")),
    Key("Space", _("Pick a card, where several can be played together")),
    Key("Esc", _("Put picked cards back")),
)


class PlayingScreen(KibitzScreen):
    PICKING_KEYS: Sequence[Key] = PICKING_KEYS
    OWN_KEYS: Sequence[Key] = ()
    LEAVE = Key("Q", _("Back to the menu. The game is kept"))

    def __init__(self) -> None:
        super().__init__()
        self.picker: Picker | None = None
        self.warning: object = None
        self.busy: Text | None = None
        """What the coach is doing. Meanwhile no key works but Q."""

    def compose(self) -> ComposeResult:
        yield Board()
        yield Lines(id="keys")

    # What each kind of table says for itself

    def view(self) -> View | None:
        """What the screen may show. None before a match begins."""
        raise NotImplementedError

    def names(self) -> Sequence[str]:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def make_move(self, move: str) -> None:
        raise NotImplementedError

    def own_key(self, key: str) -> bool:
        """Act on a key that only this kind of table has, and say whether it was one."""
        raise NotImplementedError

    def commit(self, move: str) -> None:
        """The player has settled on a move."""
        self.make_move(move)

    def consult(
        self, work: Callable[[], Result], done: Callable[[Result], object], note: Text = THINKING
    ) -> None:
        """Let the coach work in the background. `done` is not told once the turn has passed."""
        picker = self.picker

        def finish(result: Result) -> None:
            self.busy = None
            self.draw()
            if self.picker is picker:
                done(result)

        def fail(error: KibitzError) -> None:
            self.busy, self.warning = None, error.reason
            self.draw()

        self.busy, self.warning = note, None
        self.draw()
        self.in_background(work, finish, fail)

    # Results

    def show_ending(
        self,
        view: View,
        ending: Event | None,
        standing: Text | None,
        onward: Sequence[Key],
        can_review: bool,
    ) -> None:
        """Open the result of the match, or of the round that this event ends."""
        over, painter = facts_of(view)["over"], self.painter(view)

        def body(width: int) -> list[Styled]:
            lines = round_lines(painter, view, ending, width) if ending else []
            lines = lines or explained_sheet(painter, view, width)
            if over and standing:
                lines += [Styled(), *wrapped(painter.sentence(standing), width)]
            return lines

        review = [REVIEW] if can_review else []
        if over:
            look = Key("Enter", _("Look at the table"), "enter")
            keys = [*onward, *review, MENU, look]
            self.app.push_screen(
                Page(painter.voice(result_in_words(view)), body, keys, self.after_page)
            )
        elif ending and view.game.rounds_are_deals:
            keys = [Key("Enter", _("Next round"), "enter"), *review]
            self.app.push_screen(Page(_("The round is over."), body, keys, self.after_page))

    def after_page(self, key: str) -> None:
        if key != "enter":
            self.press(key)

    # Drawing

    def painter(self, view: View) -> Painter:
        return Painter(view.game, self.kibitz.voice.with_names(self.names()))

    def draw_table(
        self,
        view: View,
        story: Sequence[Event],
        keys: Sequence[Key],
        corner: object = None,
        notice: Text | None = None,
        notice_key: str = "",
    ) -> None:
        """A notice takes the place of the prompt, and a warning that of both."""
        self.query_one(Board).show(
            Scene(
                self.painter(view),
                view,
                story,
                self.warning or self.busy or notice or self.prompt(view),
                self.picker,
                corner=corner or "",
                is_warning=bool(self.warning),
                prompt_key=notice_key,
            )
        )
        self.show_keys([SHOW_KEYS, SCORES, RULES, MENU, *keys])

    def show_keys(self, keys: Sequence[Key]) -> None:
        for spare in SPARE_KEYS:
            if self.key_bar(keys)[0].cell_len > self.app.size.width - 2:
                keys = [key for key in keys if key != spare]
        self.query_one("#keys", Lines).show(self.key_bar(keys))

    def prompt(self, view: View) -> Text:
        if facts_of(view)["over"]:
            return result_in_words(view)
        if self.picker is None:
            names = [Name(seat) for seat in facts_of(view)["to_move"]]
            return _("Waiting for {names}.", names=names)
        if self.picker.typed:
            return _("Type the rest of the number, or press Enter.")
        if self.picker.in_chooser:
            return _("How do you play it? Esc puts the card back.")
        if self.picker.gathers and len(self.picker.picked) == 1:
            return _("Add cards of the same rank, or press Enter.")
        if self.picker.gathers:
            cards = Joined([self.picker.hand[place] for place in self.picker.picked])
            return _("Enter plays {cards}. The last one goes on top.", cards=cards)
        if self.picker.picked:
            return _("Enter plays the picked cards.")
        return self.picker.table.prompt

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        if self.is_active:
            self.press(event.key.lower())

    def press(self, key: str) -> None:
        view = self.view()
        if key == "q":
            self.app.pop_screen()
        elif self.busy:
            return
        elif key == "question_mark":
            keys = [*self.PICKING_KEYS, *self.OWN_KEYS, SCORES, RULES, self.LEAVE]
            self.app.push_screen(keys_page(keys, self.kibitz.voice))
        elif key == "r" and view:
            self.app.push_screen(rules_page(view.game, self.kibitz.voice))
        elif key == "s" and view:
            sheet = partial(explained_sheet, self.painter(view), view)
            self.app.push_screen(Page(SCORES.meaning, sheet))
        elif not self.own_key(key) and self.picker is not None:
            self.settle(self.picker.press(key))

    def on_lines_clicked(self, click: Lines.Clicked) -> None:
        if self.picker is not None and not self.busy:
            self.settle(self.picker.click(click.kind, str(click.value)))

    def settle(self, move: str | None) -> None:
        self.warning = None
        if move is None:
            self.draw()
        else:
            self.commit(move)
