"""The screen for a table on a server, from its lobby through all its matches."""

from rich.text import Text as Styled
from textual.app import ComposeResult
from textual.message import Message

from kibitz.base.text import Joined, Text, _
from kibitz.core.view import View
from kibitz.matches.helping import NOT_YET
from kibitz.seats.messages import News, Refused
from kibitz.seats.session import Visit
from kibitz.seats.tokens import SeatTokens
from kibitz.terminal.app.board import Board
from kibitz.terminal.app.coached import COACH_KEYS, CoachedScreen
from kibitz.terminal.app.lobby import lobby_lines
from kibitz.terminal.app.pages import CLOSE, Page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.playing import PLAY_AGAIN
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.app.words import MENU
from kibitz.terminal.review_scope import ReviewScope

START = Key("Enter", _("Start with bots in the open seats"), "enter")
PAUSE = Key("P", _("Pause"), "p")
GO_ON = Key("P", _("Go on"), "p")
COACH = Key("C", _("Coach"), "c")
STAND_IN = Key("B", _("Let a bot play"), "b")


class Heard(Message):
    def __init__(self, news: News) -> None:
        super().__init__()
        self.news = news


class RemoteTable(CoachedScreen):
    OWN_KEYS = (
        *COACH_KEYS,
        Key("P", _("Pause the game, if you are the host")),
        Key("C", _("Allow somebody the coach, if you are the host")),
        Key("B", _("Let a bot play for whoever is away")),
    )

    def __init__(self, ticket: SeatTokens) -> None:
        super().__init__()
        self.ticket = ticket
        self.picking_for: object = None

    def compose(self) -> ComposeResult:
        yield Lines(id="lobby-title")
        yield Lines(id="lobby")
        yield from super().compose()

    def on_mount(self) -> None:
        language = self.kibitz.voice.language
        self.visit = Visit(self.ticket, language, lambda news: self.post_message(Heard(news)))
        self.set_interval(1, self.tick)
        self.draw()

    def on_unmount(self) -> None:
        self.visit.close()

    def on_resize(self) -> None:
        self.draw()

    def tick(self) -> None:
        if self.visit.seconds_left() is not None:
            self.draw()

    def on_heard(self, heard: Heard) -> None:
        if self not in self.app.screen_stack:
            return
        visit, was_over = self.visit, self.visit.over
        is_first_view = visit.view is None
        visit.take(heard.news)
        self.warning = heard.news.reason if isinstance(heard.news, Refused) else None
        if visit.ended or visit.over != was_over:
            self.close_pages()
        if visit.ended:
            reason = self.plain(visit.ended.reason)
            self.app.switch_screen(Page(_("Table"), lambda width: wrapped(reason, width)))
            return
        news = visit.story.news()
        if visit.view and self.app.screen is self and not was_over:
            standing = visit.tally()
            if not visit.is_host:
                standing = Joined([standing, _("The host starts the next match.")], "\n")
            if visit.over or not is_first_view:
                again = PLAY_AGAIN if visit.is_host else None
                self.show_ending(visit.view, news, standing, again, visit.over)
        self.offer_moves()

    def close_pages(self) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()

    def offer_moves(self) -> None:
        """Cards that are picked stay so while a rival moves, or somebody comes or goes."""
        view = self.visit.view
        if view is None or not self.visit.may_move:
            self.picker = None
        elif self.picker and self.picking_for == (self.visit.n, view.legal):
            self.picker.table = view.game.table(view)
        else:
            self.picker = Picker(view.game.table(view), view.hand)
            self.picking_for = (self.visit.n, view.legal)
        self.draw()

    def view(self) -> View | None:
        return self.visit.view

    def names(self) -> list[str]:
        return self.visit.names

    def helping(self) -> Visit:
        return self.visit

    def why_no_review(self) -> Text | None:
        return None if self.visit.over else NOT_YET

    def subject(self) -> ReviewScope:
        return self.visit.subject()

    def make_move(self, move: str) -> None:
        self.visit.play(move)
        self.offer_moves()

    def offered_keys(self) -> list[Key]:
        visit = self.visit
        if visit.table is None or not visit.online:
            return []
        if visit.table.phase != "playing":
            return [START if visit.table.phase == "lobby" else PLAY_AGAIN] if visit.is_host else []
        keys = [GO_ON if visit.paused else PAUSE] if visit.is_host else []
        # A guest may ask too: the server agrees if it is the host who is away.
        return [*keys, STAND_IN] if visit.missing() else keys

    def own_key(self, key: str) -> bool:
        visit = self.visit
        if key == COACH.name and self.may_allow_coach():
            self.ask_whom_to_coach()
            return True
        if key not in (offered.name for offered in self.offered_keys()):
            return False
        if key == PAUSE.name:
            visit.ask_for("pause", paused=not visit.paused)
        elif key == STAND_IN.name:
            for seat in visit.missing():
                visit.ask_for("stand_in", seat=seat)
        else:
            visit.ask_for("start")
        return True

    def may_allow_coach(self) -> bool:
        return self.visit.is_host and len(self.visit.people()) > 1

    def ask_whom_to_coach(self) -> None:
        visit = self.visit
        seats = {str(number): seat for number, seat in enumerate(visit.people()[:9], 1)}
        lines = [
            Styled.assemble((key, "bold"), f"  [{'x' if visit.may_coach(seat) else ' '}] ")
            + visit.names[seat]
            for key, seat in seats.items()
        ]

        def switch(key: str) -> None:
            if key in seats:
                visit.ask_for("coach", seat=seats[key], allowed=not visit.may_coach(seats[key]))

        keys = [*(Key(key, Joined([]), key) for key in seats), CLOSE]
        title = _("Who may have hints and the tutor? Everybody sees it.")
        self.app.push_screen(Page(title, lambda _width: lines, keys, switch))

    def draw(self) -> None:
        visit = self.visit
        self.query_one(Board).display = visit.view is not None
        for part in self.query("#lobby-title, #lobby"):
            part.display = visit.view is None
        if visit.view is None:
            self.draw_lobby()
            return
        notice = visit.hold_up() or (_("Sending your move…") if visit.pending else None)
        keys = [*self.coach_keys(visit.over), *self.offered_keys()]
        self.draw_table(visit.view, visit.story.events, keys, self.corner(), notice)

    def corner(self) -> Text:
        visit, seconds = self.visit, self.visit.seconds_left()
        watching = _("Waiting for a seat") if visit.view and visit.view.seat is None else None
        clock = None if seconds is None else f"{seconds // 60}:{seconds % 60:02}"
        return Joined([clock, visit.absences(), watching, *self.coach_notes()], " · ")

    def draw_lobby(self) -> None:
        table, (width, height) = self.visit.table, self.app.size
        notice = self.warning or self.visit.hold_up()
        lines = [self.plain(notice)]
        if table and table.phase == "lobby":
            if self.visit.online and not self.warning:
                notice = _("The game starts by itself when every seat is taken.")
                if table.match:
                    notice = _("The host starts the next match.")
            lines = lobby_lines(table, self.kibitz.voice, notice, width - 2, height - 3)
        self.query_one("#lobby-title", Lines).show([self.plain(table.title if table else "Kibitz")])
        self.query_one("#lobby", Lines).show(lines)
        self.show_keys([*self.offered_keys(), *[COACH] * self.may_allow_coach(), MENU])
