"""The menu and the forms that lead to a table on a server."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.matches.names import HUMAN, LONGEST_NAME
from kibitz.seats.address import EXAMPLE, read_link
from kibitz.seats.remote import RemoteSeat
from kibitz.seats.tokens import SeatTokens, open_table, take_seat
from kibitz.terminal.app.form import Fields, Form
from kibitz.terminal.app.menu import Entry, setup_entries
from kibitz.terminal.app.new_game import NewGame
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.setup import Setup

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz

HOST, JOIN = _("Host a table"), _("Join a table")


def entries(app: "Kibitz") -> list[Entry]:
    listed = [
        Entry(HOST, partial(app.open_menu, HOST, _games), _("The others join by link or QR code.")),
        Entry(JOIN, lambda: app.push_screen(JoinForm()), _("Paste the link that you were given.")),
    ]
    match app.settings.recall("last table"):
        case {"link": str(link), "hosted": bool(hosted)}:
            again = partial(_return_to, app, link, hosted)
            listed.append(Entry(_("Back to the last table"), again))
    return listed


def _games(app: "Kibitz") -> list[Entry]:
    def ask(last: Setup) -> None:
        game = last.game
        names = [_usual_name(app), *[""] * (game.players - 1)]
        app.push_screen(HostForm(Setup(game, [HUMAN] * game.players, names)))

    return setup_entries(app.settings, ask)


def _usual_name(app: "Kibitz") -> str:
    name = app.settings.recall("name")
    return name if isinstance(name, str) else ""


def _return_to(app: "Kibitz", link: str, hosted: bool) -> None:
    def get_tokens() -> SeatTokens:
        if hosted:
            app.hosting.server(app.voice.language)
        return take_seat(read_link(link), _usual_name(app), app.voice.language)

    def advise(text: object, is_warning: bool) -> None:
        app.notify(app.voice(text), severity="error" if is_warning else "information", markup=False)

    _sit_down(app, get_tokens, advise, _usual_name(app), hosted)


def _sit_down(
    app: "Kibitz",
    get_tokens: Callable[[], SeatTokens],
    advise: Callable[[object, bool], None],
    name: str,
    hosted: bool,
) -> None:
    """Wait for the seat in the background. Leaving the screen that asked gives up the wait."""

    async def wait() -> None:
        try:
            tokens = await asyncio.to_thread(get_tokens)
        except KibitzError as error:
            advise(error.reason, True)
            return
        app.settings.remember("name", name)
        app.settings.remember("last table", {"link": tokens.address.link, "hosted": hosted})
        app.play_at(RemoteSeat(tokens, app.voice.language))

    # A second Enter must not take a second seat.
    if not any(worker.node is app.screen and not worker.is_finished for worker in app.workers):
        advise(_("Connecting…"), False)
        app.screen.run_worker(wait())


class HostForm(NewGame):
    """People bring their own names, and the table keeps a tally in place of a series."""

    HEADING = HOST
    PEOPLE = {HUMAN: NewGame.PEOPLE[HUMAN]}

    def seat_rows(self) -> Iterator[Widget]:
        yield self.row(_("Your name"), self.name_field(0))
        for seat in range(len(self.shown.seats)):
            yield self.row(_("Seat {number}", number=seat + 1), self.seat_field(seat))

    def added_seat(self) -> str:
        return HUMAN

    def series_rows(self) -> Iterator[Widget]:
        yield from ()

    def begin(self, setup: Setup) -> None:
        app, name = self.kibitz, setup.names[0]

        def get_tokens() -> SeatTokens:
            server = app.hosting.server(app.voice.language)
            return open_table(server, setup.game, setup.seats, name, app.voice.language)

        _sit_down(app, get_tokens, self.advise, name, hosted=True)


class JoinForm(Form):
    AUTO_FOCUS = "#link"

    def compose(self) -> ComposeResult:
        name, any_name = _usual_name(self.kibitz), self.say(_("any name"))
        fields = {
            _("Link"): Input(placeholder=EXAMPLE, id="link", compact=True, max_length=400),
            _("Your name"): Input(name, any_name, id="name", compact=True, max_length=LONGEST_NAME),
        }
        yield Lines([self.plain(JOIN)], id="title")
        with Fields():
            for label, field in fields.items():
                yield Horizontal(Label(self.plain(label)), field, classes="row")
        yield Lines(id="advice")
        keys = [Key("Enter", _("Sit down"), "enter"), Key("Esc", _("Back"), "escape")]
        yield Lines(self.key_bar(keys), id="keys")

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.is_active:
            self.app.pop_screen()
        elif event.key in ("up", "down"):
            self.focus_next()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        link, name = (field.value for field in self.query(Input))
        try:
            address = read_link(link)
        except KibitzError as error:
            self.advise(error.reason, True)
            return
        if event.input.id == "link":
            self.advise("", False)
            self.focus_next()
        elif self.is_active:
            get_tokens = partial(take_seat, address, name, self.kibitz.voice.language)
            _sit_down(self.kibitz, get_tokens, self.advise, name, hosted=False)
