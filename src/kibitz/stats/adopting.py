"""Makes the matches of a device's seat tokens its person's, and ends those tokens."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from kibitz.matches.outcome import (
    GUEST,
    PERSON,
    Outcome,
    Who,
    kind_of,
    name_of,
    player_key,
    who_in,
    who_is,
    who_key,
)
from kibitz.stats import intake
from kibitz.stats.counting import start_over
from kibitz.stats.queries import SAT_IN, read_names
from kibitz.stats.statistics import database_errors
from kibitz.store.sql.database import begin_writing
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import hand_over, rewrite, upsert
from kibitz.store.sql.schema import merges, results, seats, sitters, tables
from kibitz.table.state import TableState, profile_of


@database_errors()
def adopt(
    engine: sa.Engine,
    profile: Profile,
    token_hashes: Collection[str],
    typed_name: str,
    shared: Collection[str] = (),
) -> int:
    """How many seats became theirs. They may see a match even if their seat cannot be told.

    `shared` has the hashes of the device's further tokens, whose seats may be other people's.
    """
    intake.amend_earlier_results(engine)
    tokens = sorted(token for token in {*token_hashes, *shared} if not profile_of(token))
    held = sitters.c.token_hash.in_(tokens)
    with engine.begin() as connection:
        if not connection.scalar(sa.select(sa.exists().where(held))):
            return 0
    with begin_writing(engine) as connection:
        # It holds other claimants off, so what is read from here on stays true.
        start_over(connection)
        found = _unclaimed(connection, profile, [one for one in tokens if one not in shared])
        # Only 0.1.0 noted no seat for a token.
        released = set(connection.scalars(SAT_IN.where(held, sitters.c.seat.is_(None))))
        claimed = {key: _claim(connection, profile, typed_name, key, found[key]) for key in found}
        for who in set(filter(None, claimed.values())):
            _take_over_merges(connection, who, profile)
        for who in set(filter(None, map(claimed.get, released))):
            _keep_one_player(connection, name_of(who), profile)
        for token in set(connection.scalars(sa.select(sitters.c.token_hash).where(held))):
            hand_over(connection, token, profile.key, with_seats=False)
        connection.execute(sitters.delete().where(held))
    return sum(who is not None for who in claimed.values())


def _unclaimed(
    connection: sa.Connection, profile: Profile, tokens: Sequence[str]
) -> dict[str, set[str]]:
    """By match that is not yet the person's, the tokens that sat in it."""
    theirs = set(connection.scalars(SAT_IN.where(sitters.c.token_hash.in_(profile.keys))))
    query = SAT_IN.add_columns(sitters.c.token_hash)
    found = defaultdict[str, set[str]](set)
    for key, token in connection.execute(query.where(sitters.c.token_hash.in_(tokens))):
        if key not in theirs:
            found[key].add(token)
    return found


def _claim(
    connection: sa.Connection,
    profile: Profile,
    typed_name: str,
    match_id: str,
    tokens: set[str],
) -> Who | None:
    """Gives who had the seat until now, if one was claimed."""
    query = intake.RECORDS.add_columns(*results.c["outcome", "table_id", "match_number"])
    row = connection.execute(query.where(results.c.id == match_id)).one()
    outcome: Outcome = msgspec.json.decode(row.outcome)
    place = {"table_id": row.table_id, "match_number": row.match_number}
    people = [at for at, seat in enumerate(outcome["seats"]) if "bot" not in seat]
    typed = player_key(typed_name)
    named = {at for at in people if player_key(outcome["seats"][at]["name"]) == typed}
    known, moved = _seats_at_table(connection, row, people)
    stored = sa.select(*sitters.c["token_hash", "seat"]).filter_by(**place)
    known |= {token: at for token, at in connection.execute(stored) if at is not None}
    own = {known[token] for token in tokens if token in known}
    if not own:
        # A name is no proof against another's token, unless the seat has moved on to that one.
        taken = set() if moved & tokens else set(known.values())
        own = set(people) if len(people) == 1 else named - taken
    if len(own) > 1:  # Several people played on this device.
        own &= named
    seat = own.pop() if len(own) == 1 else None
    if seat is None or kind_of(before := who_in(outcome["seats"][seat])) == PERSON:
        return None
    upsert(connection, sitters, [{"token_hash": profile.key, **place, "seat": seat}])
    outcome["seats"][seat]["who"] = who_is(PERSON, profile.id)
    rewrite(connection, [intake.row_of(outcome, row.ended, "")])
    return before


def _seats_at_table(
    connection: sa.Connection, row: sa.Row[Any], people: list[int]
) -> tuple[dict[str, int], set[str]]:
    """If the table still exists: its tokens' seats in this match, and the tokens that moved."""
    text = connection.scalar(sa.select(tables.c.state).filter_by(id=row.table_id))
    if text is None:
        return {}, set()
    state, names = msgspec.json.decode(text, type=TableState), json.loads(row.record)["names"]
    by_name = {names[at]: at for at in people}  # People change seats, but keep their names.
    known = {one.token_hash: by_name[one.name] for one in state.people if one.name in by_name}
    return known, {token for token, why in state.ended_tokens.items() if why == "moved"}


def _take_over_merges(connection: sa.Connection, guest: Who, profile: Profile) -> None:
    """The terminal's names that the owner merged into a guest follow the guest's last match."""
    if connection.scalar(sa.select(sa.exists().where(seats.c.player == who_key(guest)))):
        return
    for name, kept in connection.execute(merges.select()).all():
        if who_key(kept) == who_key(guest) and kind_of(name) != GUEST:
            change = merges.update().filter_by(name=name)
            connection.execute(change.values(kept=who_is(PERSON, profile.id)))


def _keep_one_player(connection: sa.Connection, name: str, profile: Profile) -> None:
    """In 0.1.0 a name was one player, at tables and in the terminal."""
    names, key, person = read_names(connection), who_key(name), who_is(PERSON, profile.id)
    has_played = connection.scalar(sa.select(sa.exists().where(seats.c.player == key)))
    if has_played and names.key(name) == key != names.key(person):
        upsert(connection, merges, [{"name": name, "kept": person}])
