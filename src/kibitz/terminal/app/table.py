"""The screen on which a sitting is played."""

import threading
from time import monotonic, sleep

from textual.message import Message

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.view import View
from kibitz.matches.series import Series
from kibitz.seats.sitting import Sitting
from kibitz.store.files.settings import PAUSE_SECONDS
from kibitz.terminal import review_scope
from kibitz.terminal.app.coached import COACH_KEYS, CoachedScreen
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.playing import PLAY_AGAIN
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import PACES
from kibitz.terminal.review_scope import ReviewScope

TAKE_BACK = Key("U", _("Take back"), "u")
NEXT_MATCH = Key("N", _("Next match"), "n")


class Thought(Message):
    """A bot has chosen, or failed. `turn` tells whether the table has changed since."""

    def __init__(self, turn: int, seat: int, outcome: str | KibitzError) -> None:
        super().__init__()
        self.turn, self.seat, self.outcome = turn, seat, outcome


class TableScreen(CoachedScreen):
    OWN_KEYS = (
        *COACH_KEYS,
        Key("U", _("Take back your last move, against bots alone")),
        Key("P", _("Change the bots' pace")),
    )

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.uncovered = sitting.humans[0] if len(sitting.humans) == 1 else None
        """The seat whose secrets the screen may show."""
        self.awaited: int | None = None
        """The human to whom the keyboard is being passed."""
        self.turn = 0
        self.thinking = False
        """A bot is asked once for a move, and never while it is still busy with another."""
        self.held: Thought | None = None
        """An answer that came while a page lay over the table."""
        self.following: Sitting | None = None

    def on_screen_resume(self) -> None:
        if held := self.held:
            self.held = None
            self.on_thought(held)
        elif self.picker is None and not self.thinking:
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
        elif bot is not None and self.is_active and not self.thinking:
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

        self.thinking = True
        # A daemon, so that leaving never waits for a bot.
        threading.Thread(target=think, daemon=True).start()

    def on_thought(self, thought: Thought) -> None:
        if not self.is_active:
            self.held = thought
            return
        self.thinking = False
        if thought.turn != self.turn:
            if self.picker is None:
                self.advance()
        elif isinstance(thought.outcome, str):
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
        if sitting.uncounted:
            self.warning = Joined([sitting.uncounted, self.warning])
        if sitting.match.over or sitting.humans:
            self.show_news()
        self.advance()

    def show_news(self) -> None:
        sitting, standing = self.sitting, None
        if sitting.match.over and (series := Series.of(sitting.match)):
            standing = Joined([series.standing(), series.verdict()], "\n")
            if not series.decided:
                self.following = self.following or sitting.rematch()
        news = sitting.stories[None].news()
        self.show_ending(
            sitting.match.view(None), news, standing, self.again(), not self.why_no_review()
        )

    def again(self) -> Key:
        return NEXT_MATCH if self.following else PLAY_AGAIN

    # What this kind of table says for itself

    def view(self) -> View:
        return self.sitting.match.view(self.uncovered)

    def names(self) -> list[str]:
        return self.sitting.names

    def helping(self) -> Sitting:
        return self.sitting

    def why_no_review(self) -> Text | None:
        return review_scope.why_no_review(self.sitting)

    def subject(self) -> ReviewScope:
        return review_scope.of_sitting(self.sitting)

    def draw(self) -> None:
        sitting, series = self.sitting, Series.of(self.sitting.match)
        keys = [TAKE_BACK] if sitting.can_take_back() else []
        keys = [self.again()] if sitting.match.over else keys
        notice = None
        if self.awaited is not None:
            notice = _("Pass the keyboard to {name}, then press Enter", name=Name(self.awaited))
        self.draw_table(
            self.view(),
            sitting.stories[self.uncovered].events,
            [*self.coach_keys(sitting.match.over), *keys],
            Joined([*self.coach_notes(), series.standing() if series else None], " · "),
            notice,
            "enter" if notice else "",
        )

    def make_move(self, move: str) -> None:
        if self.uncovered is not None:
            self.play(self.uncovered, move)

    def own_key(self, key: str) -> bool:
        sitting = self.sitting
        if key == "p":
            self.kibitz.settings.cycle("pace")
            self.remark(PACES[self.kibitz.settings["pace"]])
        elif key == "u" and sitting.can_take_back():
            sitting.take_back()
            self.warning = None
            self.advance()
        elif key == "n" and sitting.match.over:
            self.app.switch_screen(TableScreen(self.following or sitting.rematch()))
        elif self.awaited is not None and key in ("enter", "space"):
            self.uncovered = self.awaited
            self.advance()
        else:
            return False
        return True
