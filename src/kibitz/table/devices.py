"""Which device plays whose seat. Each function raises before it changes anything."""

from kibitz.base.text import _
from kibitz.table import seating
from kibitz.table.commands import AcceptTransfer, Adopt
from kibitz.table.news import announce
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, TableState, guest_key, profile_of


def accept_transfer(state: TableState, given: AcceptTransfer, key: str, now: float) -> str:
    """Gives the key that has lost the seat."""
    for person in state.people:
        offer, old = person.transfer, person.token_hash
        if offer and offer.code_hash == given.code_hash and now < offer.expires:
            if old != key and (profile_of(old) or profile_of(key)):
                _unrate(state, person)
            _move(state, person, key)
            if offer.with_host:
                state.host_hash = given.host_hash
            return old
    raise Refusal("bad_code", _("This code is wrong, used or too old. Ask for a new one."))


def adopt(state: TableState, tokens: Adopt, key: str) -> None:
    if person := state.holder(tokens.token_hash):
        _move(state, person, key)
    if tokens.host_hash:
        _move_role(state, tokens.host_hash, key)


def give_seat(state: TableState, absent: Person, to: Person) -> None:
    """Somebody with no seat takes it over. On a device that has one, it is a guest's."""
    keeper, name = state.keeper_of(to), absent.name
    if state.seat_of(keeper) is None:
        _move(state, absent, keeper.token_hash)
        if keeper.called.casefold() == name.casefold():
            absent.called = keeper.called
        elif keeper.called:
            seating.rename(state, absent, keeper.called)
        announce(state, "given", name, absent.name)
    elif profile_of(keeper.token_hash):
        absent.shares, absent.transfer, absent.stand_in = keeper.id, None, False
        _unrate(state, keeper)  # They can look at a rival's hand now.
        announce(state, "shared", name, keeper.name)
    else:
        reason = _("The device of {name} cannot take a second seat.", name=keeper.name)
        raise Refusal("bad_seats", reason)
    _unrate(state, absent)
    if state.phase == "playing":
        state.given = sorted({*state.given, state.seat_of(absent) or 0})


def _move(state: TableState, person: Person, key: str) -> None:
    """To the device with this key, with the guests who came along."""
    holder, old, person.transfer = state.holder(key), person.token_hash, None
    if holder is person:
        return
    seating.end_token(state, person, "moved")
    _move_role(state, old, key)
    person.token_hash, person.shares, person.stand_in = key, None, False
    if holder is None:
        return
    holder.shares = None
    if state.seat_of(holder) is not None:
        person.token_hash, person.shares = guest_key(person.id), holder.id
        return
    state.people.remove(holder)
    person.earlier_moves = max(person.earlier_moves, holder.earlier_moves)
    for guest in state.people:
        if guest.shares == holder.id:
            guest.shares = person.id


def _move_role(state: TableState, old: str, new: str) -> None:
    if state.host_hash == old:
        state.host_hash = new
    if state.away_host == old:
        state.away_host = new


def _unrate(state: TableState, person: Person) -> None:
    if state.phase == "playing" and (seat := state.seat_of(person)) is not None:
        state.stood_in = sorted({*state.stood_in, seat})
