"""Who is a table's host, and who is next."""

from kibitz.table.commands import Actor
from kibitz.table.news import announce
from kibitz.table.presence import Presence
from kibitz.table.state import VACANT, Person, TableState, profile_of


def heir(state: TableState, presence: Presence) -> Person | None:
    """Who takes over from an absent host. Else a stranger could wait for a table's hands."""
    candidates = state.seated() or state.people
    here = [one for one in candidates if not one.shares and one.token_hash in presence.token_hashes]
    # Behind a bare token there may be a bot, which would never start a match.
    return min(here, key=lambda one: not profile_of(one.token_hash), default=None)


def pass_on(state: TableState, presence: Presence) -> None:
    if (state.host_hash == VACANT or not presence.host) and (person := heir(state, presence)):
        state.away_host = state.away_host or state.host_hash
        _appoint(state, person.token_hash, person.name)


def hand_over(state: TableState, person: Person) -> None:
    state.away_host, keeper = VACANT, state.keeper_of(person)
    if keeper.token_hash != state.host_hash:
        _appoint(state, keeper.token_hash, keeper.name)


def take_back(state: TableState, by: Actor, sender: Person | None) -> None:
    """The role returns with the host who lost it by being away."""
    if by.shows(state.away_host):
        key, state.away_host = state.away_host, VACANT
        if key != state.host_hash:
            _appoint(state, key, sender.name if sender else "")


def vacate(state: TableState, presence: Presence) -> None:
    """The host has left. A host's token of its own outlasts the seat."""
    if state.host_hash not in state.ended_tokens and not profile_of(state.host_hash):
        state.away_host = state.host_hash
    state.host_hash = VACANT
    pass_on(state, presence)


def _appoint(state: TableState, key: str, name: str) -> None:
    state.host_hash, state.held = key, False
    for person in state.people:
        if person.transfer:
            person.transfer.with_host = False
    announce(state, "host", name)
