"""Who may send which command, and when. The same checks refuse it and decide what is offered."""

from typing import NamedTuple

from kibitz.base.text import _
from kibitz.table import commands, refusals
from kibitz.table.commands import Command
from kibitz.table.presence import Presence
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, TableState, guest_key

_OFFERS: dict[str, Command] = {
    "chat": commands.Chat(""),
    "leave": commands.Leave(),
    "transfer": commands.OfferTransfer(""),
    "start": commands.Start(),
    "configure": commands.Configure(),
    "hold": commands.Hold(),
    "settings": commands.ChangeSettings(),
    "pause": commands.Pause(),
    "stop": commands.Stop(),
    "remove": commands.Remove(0),
    "add_guest": commands.AddGuest(),
    "make_host": commands.MakeHost(0),
    "new_invitation": commands.NewInvitation(),
}
_FROM_A_PERSON = commands.Chat | commands.Leave | commands.OfferTransfer | commands.AddGuest


class Permissions(NamedTuple):
    """Of one device at one moment."""

    state: TableState
    presence: Presence
    can_stop: bool
    person: Person | None
    is_host: bool

    def refusal(self, command: Command) -> Refusal | None:
        """None does not vouch for the command's values."""
        state = self.state
        match command:
            case _ if self.person is None and isinstance(command, _FROM_A_PERSON):
                return refusals.not_seated()
            case commands.Chat() if not state.settings.chat:
                return Refusal("chat_off", _("The chat is off at this table."))
            case commands.Configure():
                return self._in_play() or (None if state.sets_rules(self.person) else self._guest())
            case commands.Start():
                return self._guest() or self._in_play()
            case commands.Pause():
                return self._guest() or self._not_playing()
            case commands.Stop():
                return self._guest() or self._not_playing() or self._cannot_stop()
            case commands.StandIn():
                return self._no_stand_in(command.seat)
            case commands.GiveSeat():
                return self._guest() or self._cannot_give(command.seat)
            case commands.Remove() if not command.new_invitation and self._keeps(command.person):
                return None
        return self._guest() if isinstance(command, commands.HostCommand) else None

    def allowed(self) -> list[str]:
        return [name for name, command in _OFFERS.items() if not self.refusal(command)]

    def stand_in_seats(self) -> list[int]:
        return [seat for seat in range(len(self.state.seats)) if not self._no_stand_in(seat)]

    def seats_to_give(self) -> list[int]:
        seats = range(len(self.state.seats)) if self.is_host else ()
        return [seat for seat in seats if not self._cannot_give(seat)]

    def _cannot_give(self, seat: int) -> Refusal | None:
        person = self.state.person_at(seat)
        if person is None:
            return refusals.no_person()
        if person.shares or person.token_hash not in self.presence.token_hashes:
            return None
        return Refusal("present", _("{name} is here, and keeps the seat.", name=person.name))

    def _keeps(self, person_id: int) -> bool:
        """Whether that is a guest whom the sender has brought along."""
        guest = self.state.holder(guest_key(person_id))
        return bool(guest and self.person and guest.shares == self.person.id)

    def _no_stand_in(self, seat: int) -> Refusal | None:
        state, presence = self.state, self.presence
        absent = state.person_at(seat)
        if absent is None:
            return refusals.no_person()
        both_away = absent.token_hash not in presence.token_hashes and not presence.host
        deputises = both_away and state.seat_of(self.person) is not None
        return (None if deputises else self._guest()) or self._not_playing()

    def _guest(self) -> Refusal | None:
        return None if self.is_host else Refusal("not_host", _("Only the host can do this."))

    def _not_playing(self) -> Refusal | None:
        return None if self.state.phase == "playing" else refusals.not_playing()

    def _in_play(self) -> Refusal | None:
        if self.state.phase != "playing":
            return None
        return Refusal("in_play", _("This is possible only between matches."))

    def _cannot_stop(self) -> Refusal | None:
        if self.can_stop:
            return None
        return Refusal("cannot_stop", _("This game cannot stop after a round."))
