"""The commands by which people come, go, change devices and become the host."""

import secrets

from msgspec import structs

from kibitz.matches.outcome import ANONYMOUS
from kibitz.table import commands, devices, evening, host_role, refusals, seating
from kibitz.table.change import Change
from kibitz.table.commands import Actor
from kibitz.table.news import announce
from kibitz.table.options import TableLimits
from kibitz.table.presence import Presence
from kibitz.table.state import VACANT, Person, TableState, TransferOffer, guest_key, profile_of


class Company:
    """For one command, which `Permissions` have let through."""

    def __init__(
        self, state: TableState, by: Actor, presence: Presence, limits: TableLimits, change: Change
    ) -> None:
        self._state = state
        self._by = by
        self._presence = presence
        self._limits = limits
        self._change = change
        self._own = state.holder(by.token_hash) or state.holder_among(by.keys)

    def carry_out(self, command: commands.CompanyCommand, now: float) -> None:
        state = self._state
        match command:
            case commands.Join():
                self._join(command)
            case commands.AddGuest():
                keeper, key = state.keeper_of(self._sender()), guest_key(state.people_ever + 1)
                guest = seating.admit(state, commands.Join(command.name, True, key), self._limits)
                guest.shares = keeper.id
            case commands.ComeBack():
                self._come_back(command.name)
            case commands.Leave():
                self._leave(self._sender())
            case commands.Forget():
                self._forget()
            case commands.OfferTransfer():
                expires, is_host = now + self._limits.transfer_seconds, self._is_host()
                self._sender().transfer = TransferOffer(command.code_hash, expires, is_host)
            case commands.AcceptTransfer():
                key = self._key_or(command.token_hash)
                old = devices.accept_transfer(state, command, key, now)
                if not profile_of(old):  # A person's key would bring all their matches along.
                    self._change.new_tokens = [(old, key)]
            case commands.Adopt():
                devices.adopt(state, command, self._key_or(command.key))
            case commands.PassHost():
                if command.host_hash == state.host_hash:
                    host_role.pass_on(state, self._presence)
            case _:
                ousted = state.away_host if self._is_host() else None
                self._carry_out_for_host(command)
                # Whoever was removed or replaced must not return as the host.
                if state.away_host == ousted:
                    state.away_host = VACANT

    def _carry_out_for_host(self, command: commands.PowerOverPeople) -> None:
        state = self._state
        match command:
            case commands.Remove():
                person = self._person(command.person)
                if person is self._own or person.token_hash == state.host_hash:
                    self._leave(person)
                else:
                    seating.dismiss(state, person)
                if command.new_invitation:
                    self._replace_invitation()
            case commands.NewInvitation():
                self._replace_invitation()
            case commands.MakeHost():
                host_role.hand_over(state, self._person(command.person))
            case commands.GiveSeat():
                absent = self._person(state.seats[command.seat].person)
                to = self._person(command.person)
                if (
                    to is absent
                    or state.keeper_of(to).token_hash not in self._presence.token_hashes
                ):
                    raise refusals.no_person()
                devices.give_seat(state, absent, to)

    def _join(self, newcomer: commands.Join) -> None:
        state = self._state
        person = state.holder_among(self._by.keys) or seating.admit(state, newcomer, self._limits)
        if newcomer.returning is not None:
            person.namesake = not newcomer.returning
        state.held &= self._presence.host

    def _come_back(self, name: str) -> None:
        state, person = self._state, self._own
        state.held &= self._presence.host
        if person:
            person.shares = None
            for one in state.on_device({person.token_hash}):
                one.stand_in = False
            if name and name != (person.called or person.name):
                old = person.name
                seating.rename(state, person, name)
                evening.replace_name(state, old, person.name)
        host_role.take_back(state, self._by, person)

    def _leave(self, person: Person) -> None:
        was_host = self._is_host()
        seating.dismiss(self._state, person)
        if self._by.shows(self._state.away_host):
            self._state.away_host = VACANT
        if was_host:
            host_role.vacate(self._state, self._presence)

    def _forget(self) -> None:
        state = self._state
        while person := state.holder_among(self._by.keys):
            seating.name_anew(state, person)
            seating.dismiss(state, person)
        if self._by.shows(state.away_host):
            state.away_host = VACANT
        if self._is_host():
            host_role.vacate(state, self._presence)
        names = {name for name, key in state.former_names.items() if key in self._by.keys}
        state.former_names = {n: key for n, key in state.former_names.items() if n not in names}
        for gone in names - {*map(state.name_at, state.seats), *(p.name for p in state.people)}:
            state.tally = [line for line in state.tally if line.name != gone]
            state.chat = [
                structs.replace(line, text="…") if line.name == gone else line
                for line in state.chat
            ]
            evening.replace_name(state, gone, ANONYMOUS)

    def _replace_invitation(self) -> None:
        state = self._state
        state.invitation = self._change.invitation = secrets.token_urlsafe(9)
        # The public list would show the new one to all.
        state.settings = structs.replace(state.settings, public=False)
        announce(state, "invitation")

    def _is_host(self) -> bool:
        return self._by.shows(self._state.host_hash)

    def _key_or(self, otherwise: str) -> str:
        """A person may sit here under the key of one who was merged into them."""
        return self._own.token_hash if self._own else otherwise

    def _sender(self) -> Person:
        if self._own is None:
            raise refusals.not_seated()
        return self._own

    def _person(self, person_id: int | None) -> Person:
        if person := self._state.person(person_id):
            return person
        raise refusals.no_person()
