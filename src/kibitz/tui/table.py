"""The screen on which a sitting is played."""

import threading
from time import monotonic, sleep

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult
from textual.message import Message

from kibitz.core.errors import KibitzError
from kibitz.core.log import Event
from kibitz.core.text import Joined, Name, Text, _
from kibitz.local.result import verdict
from kibitz.local.series import Series
from kibitz.local.settings import PAUSE_SECONDS
from kibitz.local.sitting import Sitting
from kibitz.tui.board import Board, Scene
from kibitz.tui.cards import Painter
from kibitz.tui.pages import Page, keys_page, round_lines, rules_page
from kibitz.tui.panels import sheet_lines, wrapped
from kibitz.tui.picker import Picker
from kibitz.tui.widgets import Key, KibitzScreen, Lines
from kibitz.tui.words import MENU, PACES, RULES, SCORES, SHOW_KEYS

TAKE_BACK = Key("U", _("Take back"), "u")
ALL_KEYS = (
    Key("1 2 3 …", _("Play the card or press the button with that number")),
    Key("← → ↑ ↓", _("Point at a card or a button")),
    Key("Enter", _("Play what you point at, or the cards that you picked")),
    Key("Space", _("Pick a card, where several can be played together")),
    Key("Esc", _("Put picked cards back")),
    Key("U", _("Take back your last move, against bots alone")),
    Key("P", _("Change the bots' pace")),
    SCORES,
    RULES,
    Key("Q", _("Back to the menu. The game is kept")),
)


class Thought(Message):
    """A bot has chosen, or failed. `turn` tells whether the table has changed since."""

    def __init__(self, turn: int, seat: int, outcome: str | KibitzError) -> None:
        super().__init__()
        self.turn, self.seat, self.outcome = turn, seat, outcome


class TableScreen(KibitzScreen):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.uncovered = sitting.humans[0] if len(sitting.humans) == 1 else None
        """The seat whose secrets the screen may show."""
        self.picker: Picker | None = None
        self.awaited: int | None = None
        """The human to whom the keyboard is being passed."""
        self.warning: object = None
        self.turn = 0
        self.following: Sitting | None = None

    def compose(self) -> ComposeResult:
        yield Board()
        yield Lines(id="keys")

    def on_screen_suspend(self) -> None:
        self.turn += 1

    def on_screen_resume(self) -> None:
        if self.picker is None:
            self.advance()

    # The flow of the match

    def advance(self) -> None:
        """Give the turn to whoever has it. Humans go first, so that a reveal stays in view."""
        sitting = self.sitting
        self.turn += 1
        self.picker = self.awaited = None
        human, bot = sitting.human_to_move(self.uncovered), sitting.bot_to_move()
        if len(sitting.humans) > 1 and human != self.uncovered:
            self.uncovered = None
        if human is not None and human == self.uncovered:
            view = sitting.match.view(human)
            self.picker = Picker(view.game.table(view), view.hand)
        elif human is not None:
            self.awaited = human
        elif bot is not None and self.is_active:
            self.let_think(bot)
        self.draw()

    def let_think(self, seat: int) -> None:
        turn, bot, view = self.turn, self.sitting.bot_at(seat), self.sitting.match.view(seat)
        due = monotonic() + PAUSE_SECONDS[self.kibitz.settings["pace"]]

        def think() -> None:
            outcome: str | KibitzError
            try:
                outcome = bot.choose(view)
            except KibitzError as error:
                outcome = error
            sleep(max(0.0, due - monotonic()))
            self.post_message(Thought(turn, seat, outcome))

        # A daemon, so that leaving never waits for a bot.
        threading.Thread(target=think, daemon=True).start()

    def on_thought(self, thought: Thought) -> None:
        if thought.turn != self.turn or not self.is_active:
            return
        if isinstance(thought.outcome, str):
            self.play(thought.seat, thought.outcome)
        else:
            self.warning = thought.outcome.reason
            self.draw()

    def play(self, seat: int, move: str) -> None:
        sitting = self.sitting
        sitting.stories[None].news()
        try:
            sitting.play(seat, move)
        except KibitzError as error:
            self.warning = error.reason
            self.draw()
            return
        self.warning = sitting.save_error and sitting.save_error.reason
        endings = [e for e in sitting.stories[None].news() if e["type"] == "round_over"]
        if sitting.match.over:
            self.show_result(endings[-1:])
        elif endings and sitting.match.game.rounds_are_deals and sitting.humans:
            self.show_round(endings[-1])
        self.advance()

    def show_round(self, ending: Event) -> None:
        view = self.sitting.match.view(None)
        self.app.push_screen(
            Page(
                _("The round is over."),
                lambda width: round_lines(self.painter(), view, ending, width),
                [Key("Enter", _("Next round"), "enter")],
                self.leave_on_q,
            )
        )

    def show_result(self, endings: list[Event]) -> None:
        view, painter = self.sitting.match.view(None), self.painter()
        series = Series.of(self.sitting.match)
        going_on = series is not None and not series.decided
        if going_on:
            self.following = self.following or self.sitting.rematch()

        def body(width: int) -> list[Styled]:
            lines = [line for end in endings for line in round_lines(painter, view, end, width)]
            if series:
                standing = Joined([series.standing(), series.verdict()], "\n")
                lines += [Styled(), *wrapped(painter.sentence(standing), width)]
            return lines or sheet_lines(painter, view)

        keys = [Key("N", _("Next match") if going_on else _("Play again"), "n"), MENU]
        keys.append(Key("Enter", _("Look at the table"), "enter"))
        self.app.push_screen(Page(painter.voice(verdict(view)), body, keys, self.after_result))

    def after_result(self, key: str) -> None:
        if key == "n":
            self.app.switch_screen(TableScreen(self.following or self.sitting.rematch()))
        self.leave_on_q(key)

    def leave_on_q(self, key: str) -> None:
        if key == "q":
            self.app.pop_screen()

    # Drawing

    def painter(self) -> Painter:
        return Painter(self.sitting.match.game, self.kibitz.voice.with_names(self.sitting.names))

    def draw(self) -> None:
        sitting, series = self.sitting, Series.of(self.sitting.match)
        self.query_one(Board).show(
            Scene(
                self.painter(),
                sitting.match.view(self.uncovered),
                sitting.stories[self.uncovered].events,
                self.warning or self.prompt(),
                self.picker,
                corner=series.standing() if series else "",
                is_warning=bool(self.warning),
                prompt_key="" if self.awaited is None else "enter",
            )
        )
        keys = [SHOW_KEYS, SCORES, RULES, MENU]
        if sitting.match.over:
            keys.append(Key("N", _("Next match") if self.following else _("Play again"), "n"))
        elif sitting.can_take_back():
            keys.append(TAKE_BACK)
        self.query_one("#keys", Lines).show(self.key_bar(keys))

    def prompt(self) -> Text:
        match = self.sitting.match
        if match.over:
            return verdict(match.view(None))
        if self.awaited is not None:
            return _("Pass the keyboard to {name}, then press Enter", name=Name(self.awaited))
        if self.picker is None:
            return _("Waiting for {names}.", names=[Name(seat) for seat in match.to_move])
        if self.picker.typed:
            return _("Type the rest of the number, or press Enter.")
        if self.picker.in_chooser:
            return _("How do you play it? Esc puts the card back.")
        if self.picker.picked:
            return _("Enter plays the picked cards.")
        return self.picker.table.prompt

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        key, sitting = event.key.lower(), self.sitting
        if not self.is_active:
            return
        if key == "q":
            self.app.pop_screen()
        elif key == "question_mark":
            self.app.push_screen(keys_page(ALL_KEYS, self.kibitz.voice))
        elif key == "r":
            self.app.push_screen(rules_page(sitting.match.game, self.kibitz.voice))
        elif key == "s":
            lines = sheet_lines(self.painter(), sitting.match.view(None))
            self.app.push_screen(Page(SCORES.meaning, lambda _width: lines))
        elif key == "p":
            self.kibitz.settings.cycle("pace")
            self.notify(self.say(PACES[self.kibitz.settings["pace"]]), timeout=1.5, markup=False)
        elif key == "u" and sitting.can_take_back():
            sitting.take_back()
            self.warning = None
            self.advance()
        elif sitting.match.over:
            self.after_result(key)
        elif self.awaited is not None and key in ("enter", "space"):
            self.uncovered = self.awaited
            self.advance()
        elif self.picker is not None:
            self.settle(self.picker.press(key))

    def on_lines_clicked(self, click: Lines.Clicked) -> None:
        if self.picker is not None:
            self.settle(self.picker.click(click.kind, str(click.value)))

    def settle(self, move: str | None) -> None:
        self.warning = None
        if move is None or self.uncovered is None:
            self.draw()
        else:
            self.play(self.uncovered, move)
