"""What each message on a socket does to its table, and who may send it."""

from typing import Any

from kibitz.base.text import _
from kibitz.core.registry import game_class
from kibitz.matches.names import HUMAN, tidy
from kibitz.server import incoming
from kibitz.server.tables.client import Client
from kibitz.server.tables.served_table import Room
from kibitz.table import refusals, seating
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, Remark, Settings
from kibitz.table.table import Table

REMARKS_KEPT = 30


def apply_settings(settings: Settings, wanted: incoming.SomeSettings) -> None:
    for name in incoming.SomeSettings.model_fields:
        if (value := getattr(wanted, name)) is not None:
            setattr(settings, name, int(value) if name == "clock" and value % 1 == 0 else value)


class Command:
    """One message from one client, within `Room.change`."""

    def __init__(self, room: Room, table: Table, client: Client) -> None:
        self.room = room
        self.table = table
        self.state = table.state
        self.client = client
        self.sender = table.state.holder(client.token_hash)

    def run(self, message: incoming.Message) -> dict[str, Any] | None:
        """Returns the answer for the sender alone, if there is one."""
        match message:
            case incoming.Move():
                self._move(message)
            case incoming.Chat():
                self._chat(tidy(message.text))
            case incoming.Signal(type="transfer"):
                host = self.room.is_host(self.client)
                code = seating.offer_transfer(self._person(), host, self.room.limits)
                return {"type": "transfer", "code": code}
            case incoming.Signal(type="leave"):
                seating.dismiss(self.state, self._person())
            case incoming.Signal(type="assisted"):
                self.table.note_help(self.sender)
            case incoming.PlayOn():
                if self.room.play_on_allowance.take():
                    raise refusals.too_fast()
                self.table.play_on(self._person(), message.match, message.move)
            case incoming.StandIn():
                self._stand_in(message.seat)
            case incoming.Configure():
                self._configure(message)
            case incoming.Hello():
                raise _hello_comes_first()
            case _:
                self._require_host()
                self._run_for_host(message)
        return None

    def _run_for_host(self, message: incoming.Message) -> None:
        match message:
            case incoming.Signal(type="start"):
                self.table.start()
            case incoming.ChangeSettings():
                apply_settings(self.state.settings, message)
            case incoming.Pause():
                self.table.require_play()
                self.state.paused = message.paused
            case incoming.Stop():
                self.table.stop_after_round(message.stopping)
            case incoming.Coach():
                self._person_at(message.seat).coached = message.allowed
            case incoming.Remove():
                person = self.state.person(message.person)
                if person is None:
                    raise seating.no_such_person()
                seating.dismiss(self.state, person)

    def _move(self, message: incoming.Move) -> None:
        person, seat = self._person(), self.state.seat_of(self.sender)
        if seat is None:
            raise refusals.not_seated()
        if self.state.phase == "lobby":
            self.table.require_play()
        expected = self.table.n_of(person)
        if message.n > expected:
            raise Refusal("out_of_step", _("This move is ahead of the table. Connect again."))
        if message.n < expected:
            self.room.send_view(self.client)
        else:
            self.table.play(seat, message.move)
        person.stand_in = False

    def _chat(self, text: str) -> None:
        person, limits, chat = self._person(), self.room.limits, self.state.chat
        if not self.state.settings.chat:
            raise Refusal("chat_off", _("The chat is off at this table."))
        if not 0 < len(text) <= limits.chat_letters:
            reason = _("A chat message has 1 to {limit} letters.", limit=limits.chat_letters)
            raise Refusal("bad_chat", reason)
        self.room.chat_allowances.tidy()
        if self.room.chat_allowances.take(person.id):
            raise refusals.too_fast()
        chat.append(Remark(chat[-1].id + 1 if chat else 1, person.name, text))
        del chat[:-REMARKS_KEPT]

    def _stand_in(self, seat: int) -> None:
        presence, person = self.room.presence, self._person_at(seat)
        both_away = person.token_hash not in presence.token_hashes and not presence.host
        if not (both_away and self.state.seat_of(self.sender) is not None):
            self._require_host()
        self.table.require_play()
        person.stand_in = True

    def _configure(self, wanted: incoming.Configure) -> None:
        state = self.state
        self.table.require_break()
        if not state.sets_rules(self.sender):
            self._require_host()
        seats = wanted.seats
        if seats is None:
            seats = [seat.person or (HUMAN if seat.filler else seat.kind) for seat in state.seats]
        name = game_class(wanted.game or state.game).name
        if wanted.rules is None and name == state.game:
            game = self.table.game.resized(len(seats))
        else:
            game = seating.game_for(name, wanted.rules or {}, len(seats))
        seating.arrange(state, game, seats, self.room.limits)
        state.phase = "lobby"
        self.table.start_if_full()

    def _person(self) -> Person:
        if self.sender is None:
            raise refusals.not_seated()
        return self.sender

    def _person_at(self, seat: int) -> Person:
        state = self.state
        person = state.person(state.seats[seat].person) if 0 <= seat < len(state.seats) else None
        if person is None:
            raise seating.no_such_person()
        return person

    def _require_host(self) -> None:
        if not self.room.is_host(self.client):
            raise Refusal("not_host", _("Only the host can do this."))


def read_hello(data: str | bytes) -> incoming.Hello:
    message = incoming.read_message(data)
    if not isinstance(message, incoming.Hello):
        raise _hello_comes_first()
    return message


def _hello_comes_first() -> Refusal:
    return Refusal("bad_message", _("A socket says hello first, and only once."))
