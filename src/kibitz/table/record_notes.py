"""What a match's record says of its table: who sits there, and who had help."""

from kibitz.core.match import Match, notes_of
from kibitz.table.state import TableState


def note_seats(match: Match, state: TableState) -> None:
    notes = notes_of(match)
    notes["names"] = [state.name_at(seat) or "" for seat in state.seats]
    notes["seats"] = [seat.kind for seat in state.seats]
    notes["random_names"] = [person.name for person in state.seated() if person.nameless]
    note_network(match)


def note_changed_seats(match: Match, state: TableState) -> None:
    """A record is stored as its match begins and ends. Between, the state says what has changed."""
    notes, departed = notes_of(match), state.departed if state.phase == "playing" else {}
    for number in {*departed, *state.renamed}:
        notes["names"][number] = state.name_at(state.seats[number]) or ""
    for number in departed:
        notes["seats"][number] = state.seats[number].kind
    if departed:
        note_network(match)


def note_network(match: Match) -> None:
    """The ratings must tell today's `master` from that of 0.1.0, which often had no network."""
    if any(kind.startswith("master") for kind in notes_of(match)["seats"]):
        notes_of(match)["all_rules_network"] = True


def note_help(match: Match, state: TableState) -> None:
    notes = notes_of(match)
    notes.pop("coached", None)
    if state.assisted:
        notes["assisted"] = sorted(state.assisted)
    if state.stood_in:
        notes["stand_ins"] = sorted(state.stood_in)
    if allowed := [state.seat_of(person) or 0 for person in state.seated() if person.coached]:
        notes["coached"] = sorted(allowed)
