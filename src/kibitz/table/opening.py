"""The ways to come by a table: a new one in its lobby, or one around a match that has begun."""

from collections.abc import Sequence

from kibitz.core.match import Match, notes_of
from kibitz.matches.names import HUMAN, random_names, shown_names
from kibitz.table import evening, seating
from kibitz.table.commands import SomeSettings
from kibitz.table.options import ON_THIS_DEVICE, TableOptions
from kibitz.table.protocol import NewTable
from kibitz.table.record_notes import note_network
from kibitz.table.state import Person, SeatState, TableState
from kibitz.table.table import Table

THIS_DEVICE = "this device"
"""Stands for the id and the host's hash of a table that no other device can reach."""


def new_table(table_id: str, wanted: NewTable, host_hash: str, options: TableOptions) -> Table:
    count = None if wanted.seats is None else len(wanted.seats)
    game = seating.game_for(wanted.game, wanted.rules or {}, count)
    state = TableState(game.name, game.rules, host_hash)
    seating.arrange(state, game, wanted.seats or [HUMAN] * game.players, options.limits)
    evening.change_settings(state, wanted.settings or SomeSettings())
    return Table(table_id, state, None, options)


def table_around(match: Match, kinds: Sequence[str], names: Sequence[str]) -> Table:
    """On this device. The record's notes say who may have help, and who has had it."""
    notes, game = notes_of(match), match.game
    notes["names"], notes["seats"] = list(names), list(kinds)
    note_network(match)
    state = TableState(game.name, game.rules, THIS_DEVICE, match=1)
    state.phase = "finished" if match.over else "playing"
    state.assisted, state.stop_after = notes.get("assisted") or [], notes.get("stop_after")
    coached = noted if isinstance(noted := notes.get("coached"), list) else []
    drawn = random_names(match)
    for seat, (kind, name) in enumerate(zip(kinds, shown_names(names), strict=True)):
        if kind != HUMAN:
            state.seats.append(SeatState(kind, bot_name=name))
            continue
        state.people_ever += 1
        person = Person(state.people_ever, name, f"person {state.people_ever}")
        person.coached, person.nameless = seat in coached, name in drawn
        state.people.append(person)
        state.seats.append(SeatState(person=person.id))
    state.opener = state.seats[0].person
    return Table(THIS_DEVICE, state, match, ON_THIS_DEVICE, version=1)
