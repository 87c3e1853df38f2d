"""Takes a person out of the statistics, and leaves the others their matches and ratings."""

import json
import secrets
from collections import defaultdict
from typing import Any

import msgspec
import sqlalchemy as sa

from kibitz.matches.outcome import ANONYMOUS, PERSON, Outcome, Who, who_in, who_is
from kibitz.ratings.leaderboard import ALL, PUBLIC, Entry, Leaderboard
from kibitz.ratings.model import Rating
from kibitz.stats import counting, deleting, intake
from kibitz.stats.queries import ENTRIES, SAT_IN, read_names
from kibitz.stats.statistics import database_errors
from kibitz.store.sql.database import begin_writing
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import PERSONAL, rewrite
from kibitz.store.sql.schema import matches, merges, records, results, reviews, sitters

Held = dict[str, dict[str, Rating]]
"""By match and by standings, a player's rating as the match began."""


@database_errors()
def forget(engine: sa.Engine, profile: Profile) -> None:
    """Call it while the profile still exists."""
    theirs = {who_is(PERSON, one) for one in profile.ids}
    sat_in = results.c.id.in_(SAT_IN.where(sitters.c.token_hash.in_(profile.keys)))
    in_merges = merges.c.name.in_(theirs) | merges.c.kept.in_(theirs)
    counting.catch_up(engine)
    with engine.begin() as connection:
        games = set(connection.scalars(sa.select(results.c.game).where(sat_in)))
        if not (games or connection.scalar(sa.select(sa.exists().where(in_merges)))):
            return
        held = _ratings_before(connection, who_is(PERSON, profile.id), games)
    stranger = who_is(PERSON, secrets.token_hex(8))
    query = intake.RECORDS.add_columns(*results.c["outcome", "table_id", "match_number", "source"])
    with begin_writing(engine) as connection:
        counting.start_over(connection)
        for row in connection.execute(query.where(sat_in)).all():
            outcome: Outcome = msgspec.json.decode(row.outcome)
            own = [at for at, seat in enumerate(outcome["seats"]) if who_in(seat) in theirs]
            for at in own:
                outcome["seats"][at].update(
                    {"name": ANONYMOUS, "who": stranger, "held": {**held[row.id]}}
                )
            rewrite(connection, [intake.row_of(outcome, row.ended, "")])
            _remove_traces(connection, row, own, profile)
            if not _has_others(connection, row, outcome):
                (deleting.bar if row.record else deleting.remove)(connection, row.id)
        connection.execute(merges.delete().where(in_merges))
    deleting.drop_records(engine)
    counting.catch_up(engine)


def _ratings_before(connection: sa.Connection, who: Who, games: set[str]) -> Held:
    """Their rivals were rated against these, which also came from matches that now go."""
    names, held = read_names(connection), defaultdict[str, dict[str, Rating]](dict)
    key, boards = names.key(who), dict[tuple[str, str], Leaderboard]()
    query = ENTRIES.where(results.c.game.in_(games), results.c.repeated == sa.false())
    for entry in sorted(Entry(*row) for row in connection.execute(query)):
        for among in (ALL, PUBLIC) if entry.public else (ALL,):
            board = boards.setdefault((among, entry.game), Leaderboard(names, among))
            if key in names.people(entry.read()):
                held[entry.id][among] = board.rating_of(key)
            board.count(entry)
    return held


def _remove_traces(
    connection: sa.Connection, row: sa.Row[Any], own: list[int], profile: Profile
) -> None:
    theirs = sitters.c.token_hash.in_(profile.keys) | sitters.c.seat.in_(own)
    place = {"table_id": row.table_id, "match_number": row.match_number}
    connection.execute(sitters.delete().filter_by(**place).where(theirs))
    connection.execute(reviews.delete().filter_by(result_id=row.id).where(reviews.c.seat.in_(own)))
    record = json.loads(row.record or "{}")
    if not (own and record.get("names")):
        return
    gone = [record["names"][at] for at in own]
    drawn = [name for name in record.get("random_names") or () if name not in gone]
    record["names"] = [ANONYMOUS if at in own else name for at, name in enumerate(record["names"])]
    record["random_names"] = [*dict.fromkeys([*drawn, ANONYMOUS])]
    text = json.dumps(record, separators=(",", ":"))
    at_table = matches.update().filter_by(table_id=row.table_id, number=row.match_number)
    for change in (at_table, records.update().filter_by(result_id=row.id)):
        connection.execute(change.values(record=text))


def _has_others(connection: sa.Connection, row: sa.Row[Any], outcome: Outcome) -> bool:
    if "real_cards" in outcome or row.source == PERSONAL:
        return bool(connection.scalar(SAT_IN.where(results.c.id == row.id).limit(1)))
    return any("bot" not in seat and "held" not in seat for seat in outcome["seats"])
