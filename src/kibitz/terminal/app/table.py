"""The screen for a table, on this computer or on a server, from its lobby through its matches."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.message import Message

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.log import Event
from kibitz.core.view import View
from kibitz.seats.seat import Seat
from kibitz.store.files.settings import PAUSE_SECONDS
from kibitz.table import commands
from kibitz.table.refusals import Refusal
from kibitz.table.updates import ViewInfo
from kibitz.terminal.app.board import Board
from kibitz.terminal.app.coached import COACH_KEYS, CoachedScreen
from kibitz.terminal.app.lobby import coach_page, lobby_lines, paragraphs
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.playing import PLAY_AGAIN
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.app.words import MENU, PACES
from kibitz.terminal.levels import note_result, play_again_at
from kibitz.terminal.setup import remember_level
from kibitz.terminal.together import Together

if TYPE_CHECKING:
    from kibitz.coach.suitable_level import Suitable

TAKE_BACK = Key("U", _("Take back"), "u")
NEXT_MATCH = Key("N", _("Next match"), "n")
START = Key("Enter", _("Start with bots in the open seats"), "enter")
PAUSE = Key("P", _("Pause"), "p")
GO_ON = Key("P", _("Go on"), "p")
COACH = Key("C", _("Coach"), "c")
STAND_IN = Key("B", _("Let a bot play"), "b")
KEYS_HERE = (
    Key("U", _("Take back your last move, against bots alone")),
    Key("P", _("Change the bots' pace")),
)
KEYS_AT_A_SERVER = (
    Key("P", _("Pause the game, if you are the host")),
    Key("C", _("Allow somebody the coach, if you are the host")),
    Key("B", _("Let a bot play for whoever is away")),
)


class Heard(Message):
    """The session has updates."""


class TableScreen(CoachedScreen):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.picking_for: object = None
        self.together = Together()
        self.result_shown = False
        self.proposal: Suitable | None = None
        self.briefed: list[str] = []
        self.ending: Event | None = None
        """The end of the round whose result is open. Until it is closed, no new deal shows."""

    def compose(self) -> ComposeResult:
        yield Lines(id="lobby-title")
        yield Lines(id="lobby")
        yield from super().compose()

    def on_mount(self) -> None:
        self.open_session(lambda: self.post_message(Heard()))
        self.OWN_KEYS = (*COACH_KEYS, *(KEYS_HERE if self.session.local else KEYS_AT_A_SERVER))
        self.set_interval(1, self.tick)
        self.on_heard()

    def on_unmount(self) -> None:
        self.session.close()

    def on_resize(self) -> None:
        self.draw()

    def on_screen_resume(self) -> None:
        self.ending = None
        self.on_heard()

    def on_screen_suspend(self) -> None:
        self.session.hold_bots()

    def tick(self) -> None:
        if self.session.seconds_left() is not None:
            self.draw()
        if self.ending and self.session.must_hurry():
            self.close_pages()
        self.show_clock_on_page()

    def show_clock_on_page(self) -> None:
        if isinstance(page := self.app.screen, Page) and page.is_mounted:
            page.show_corner(self.clock() if self.session.may_move else None)

    # The flow of the match

    def on_heard(self) -> None:
        session = self.session
        if self not in self.app.screen_stack:
            return
        while update := session.take():
            if isinstance(update, Refusal):
                self.warning = update.reason
            elif isinstance(update, ViewInfo) or not session.local:
                self.warning = self.saving_fault()
            if self.result_shown and not session.over:  # Somebody has begun the next match.
                self.result_shown = False
                self.close_pages()
            elif session.over and not (self.result_shown or session.local):
                self.close_pages()  # A server does not wait until they are read.
        if session.ended:
            self.close_pages()
            reason = self.plain(session.ended.reason)
            self.app.switch_screen(Page(_("Table"), partial(wrapped, reason)))
            return
        if self.app.screen is self:
            self.show_result_if_due()
        if self.app.screen is self:
            self.brief_if_due()
        if self.app.screen is self:  # Bots on this computer wait while a page lies over the table.
            session.all_shown(PAUSE_SECONDS[self.kibitz.settings["pace"]])
        self.offer_moves()

    def saving_fault(self) -> Text | None:
        file = self.session.local.file if self.session.local else None
        return (
            Joined([file.uncounted, file.error])
            if file and (file.uncounted or file.error)
            else None
        )

    def show_result_if_due(self) -> None:
        session, ending = self.session, self.session.new_ending()
        if session.view is None or self.result_shown:
            return
        if session.over or (ending and (session.people() or not session.local)):
            self.result_shown, standing = session.over, session.standing()
            if not session.is_host:
                standing = Joined([standing, _("The host starts the next match.")], "\n")
            self.proposal = note_result(session) if session.over else None
            if self.proposal:
                standing = Joined([standing, self.proposal.text], "\n")
            onward = self.onward_keys() if session.is_host else []
            self.ending = None if session.over or not session.closing else ending
            self.show_ending(session.view, ending, standing, onward, not session.why_no_review())

    def brief_if_due(self) -> None:
        """Whoever takes the last seat, or comes in mid-match, never sees the lobby."""
        session = self.session
        if session.view is None or session.over or session.is_host:
            return
        before, self.briefed = self.briefed, [self.say(line) for line in session.briefing()]
        if self.briefed != before:
            lines = self.briefed or [self.say(_("The usual rules hold."))]
            self.app.push_screen(
                Page(_("Rules at this table"), partial(paragraphs, lines), SCROLLING)
            )

    def close_pages(self) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()

    def offer_moves(self) -> None:
        """Cards that are picked stay so while a rival moves, or somebody comes or goes."""
        latest = self.session.latest
        if latest is None or self.ending or not self.session.may_move:
            self.picker = None
        else:
            view = latest.view
            position = latest.match, view.seat, latest.n, view.legal
            if self.picker and self.picking_for == position:
                self.picker.table = view.game.table(view)
            else:
                self.picker, self.picking_for = Picker(view.game.table(view), view.hand), position
                self.play_on_together(self.picker, view)
        self.draw()

    def play_on_together(self, picker: Picker, view: View) -> None:
        """Play the next of the cards that were picked together, or let the player decide."""
        together, self.together = self.together, Together()
        if move := together.go_on(view):
            self.together, self.picker = together, None
            self.session.play(move)
        elif together.cards:
            picker.pick(together.cards)

    def make_move(self, move: str) -> None:
        if self.picker:
            self.together = self.picker.together
        self.session.play(move)
        self.on_heard()

    def send(self, command: commands.ScreenCommand) -> None:
        self.session.seat.send(command)
        self.on_heard()

    # Keys

    def onward_keys(self) -> list[Key]:
        again = NEXT_MATCH if self.session.series_goes_on else PLAY_AGAIN
        return [again, Key("L", self.proposal.offer, "l")] if self.proposal else [again]

    def offered_keys(self) -> list[Key]:
        session, table = self.session, self.session.table
        if table is None or not session.online:
            return []
        if table.phase != "playing":
            onward = [START] if table.phase == "lobby" else self.onward_keys()
            return onward if session.is_host else []
        keys = [TAKE_BACK] if session.latest and session.latest.can_take_back else []
        if session.is_host and not session.local:
            keys.append(GO_ON if session.paused else PAUSE)
        # A guest may ask too: the server agrees if it is the host who is away.
        return [*keys, STAND_IN] if session.missing() else keys

    def may_allow_coach(self) -> bool:
        return self.session.is_host and not self.session.local and len(self.session.people()) > 1

    def own_key(self, key: str) -> bool:
        session = self.session
        if key == "p" and session.local:
            self.kibitz.settings.cycle("pace")
            self.remark(PACES[self.kibitz.settings["pace"]])
        elif key in ("enter", "space") and session.pass_to is not None:
            self.send(commands.Uncover(session.pass_to))
        elif key == COACH.name and self.may_allow_coach():
            self.app.push_screen(coach_page(session))
        elif key not in (offered.name for offered in self.offered_keys()):
            return False
        elif key == TAKE_BACK.name:
            self.send(commands.TakeBack())
        elif key == PAUSE.name:
            self.send(commands.Pause(not session.paused))
        elif key == STAND_IN.name:
            for seat in session.missing():
                self.send(commands.StandIn(seat))
        elif key == "l" and self.proposal and session.view:
            remember_level(self.kibitz.settings, session.view.game, self.proposal.level)
            play_again_at(session, self.proposal.level)
            self.on_heard()
        else:
            self.send(commands.Start())
        return True

    # Drawing

    def draw(self) -> None:
        session, view = self.session, self.session.view
        self.query_one(Board).display = view is not None
        for part in self.query("#lobby-title, #lobby"):
            part.display = view is None
        if view is None:
            self.draw_lobby()
            return
        if self.ending and session.closing:
            story = [event for event in session.story.events if event["n"] <= self.ending["n"]]
            self.draw_table(session.closing, story, [], self.corner(), _("The round is over."))
            return
        notice = session.hold_up() or (_("Sending your move…") if session.pending else None)
        if session.pass_to is not None:
            notice = _("Pass the keyboard to {name}, then press Enter", name=Name(session.pass_to))
        keys = [*self.coach_keys(), *self.offered_keys()]
        notice_key = "" if session.pass_to is None else "enter"
        self.draw_table(view, session.story.events, keys, self.corner(), notice, notice_key)

    def clock(self) -> str | None:
        seconds = self.session.seconds_left()
        return None if seconds is None else f"{seconds // 60}:{seconds % 60:02}"

    def corner(self) -> Text:
        session = self.session
        is_waiting = not session.local and session.view and session.view.seat is None
        notes = [
            self.clock(),
            session.absences(),
            _("Waiting for a seat") if is_waiting else None,
            *self.coach_notes(),
            session.series.standing() if session.series else None,
        ]
        return Joined(notes, " · ")

    def draw_lobby(self) -> None:
        table, (width, height) = self.session.table, self.app.size
        notice = self.warning or self.session.hold_up()
        lines = [self.plain(notice)]
        if table and table.phase == "lobby":
            if self.session.online and not self.warning:
                notice = _("The game starts by itself when every seat is taken.")
                if table.match:
                    notice = _("The host starts the next match.")
            lines = lobby_lines(table, self.kibitz.voice, notice, width - 2, height - 3)
            if told := [self.say(line) for line in self.session.briefing()]:
                lines += [self.plain(""), *paragraphs(told, width - 2)]
        self.query_one("#lobby-title", Lines).show([self.plain(table.title if table else "Kibitz")])
        self.query_one("#lobby", Lines).show(lines)
        self.show_keys([*self.offered_keys(), *[COACH] * self.may_allow_coach(), MENU])
