"""What the statistics know beyond the records. An export writes it into one file beside them."""

import os
import time
from collections.abc import Collection
from typing import Annotated, Any, cast

import msgspec
import sqlalchemy as sa
from msgspec import Meta, Struct

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, naming_errors, read_text, too_deep, write_text
from kibitz.base.text import _
from kibitz.matches.names import tidy
from kibitz.matches.outcome import PERSON, Outcome, kind_of, name_of, who_is, who_key
from kibitz.stats.counting import start_over
from kibitz.stats.inbox_files import (
    LARGEST_NUMBER,
    Amount,
    Count,
    Held,
    Id,
    StoredOutcome,
    Time,
    Who,
)
from kibitz.stats.intake import REAL_CARDS, batches, row_of, with_outcome
from kibitz.stats.queries import SAT_IN, read_names, read_people
from kibitz.store.sql.database import begin_writing
from kibitz.store.sql.results import PERSONAL, ResultRow, insert, upsert
from kibitz.store.sql.schema import deleted, merges, profiles, results, reviews, sitters
from kibitz.table.state import profile_key, profile_of

FORMAT_VERSION = 1
FILE = "statistics.kibitz"
"""Not .json, so that no program takes it for a record."""
MOST_KIB = 1024 * 1024

Word = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,64}\Z")]
Player = Annotated[Who, Meta(min_length=1)]
Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,64}\Z")]


class Review(Struct):
    seat: Count
    unit: Word
    moves: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
    loss: Amount


class About(Struct, omit_defaults=True):
    """One match. Its table's id is left out, as that is an invitation."""

    ended: Time
    source: Word
    public: bool = False
    sitters: dict[Word, Count | None] = {}
    """The hashes of the tokens and the keys of the people that may see it, with their seats."""
    who: dict[Count, Who] = {}
    held: dict[Count, Held] = {}
    reviews: list[Review] = []
    outcome: dict[str, Any] | None = None
    """In place of a record, for a match with real cards."""

    def __post_init__(self) -> None:
        if self.outcome is not None:
            msgspec.convert(self.outcome, StoredOutcome)

    def applied_to(self, row: ResultRow) -> ResultRow:
        outcome: Outcome = msgspec.json.decode(row.outcome)
        people = {at: seat for at, seat in enumerate(outcome["seats"]) if "bot" not in seat}
        for at, seat in people.items():
            if at in self.who:
                seat["who"] = self.who[at]
            if at in self.held:
                seat["held"] = self.held[at]
        row = with_outcome(row, outcome)._replace(source=self.source, public=self.public)
        seen = {key: at if at in people else None for key, at in self.sitters.items()}
        return row.seen_by(seen) if seen else row


class Extras(Struct):
    kibitz: int
    merges: dict[Player, Player] = {}
    deleted: list[Id] = []
    matches: dict[Id, About] = {}
    people: dict[Id, Name] = {}

    def without_records(self) -> list[ResultRow]:
        rows = []
        for key, about in self.matches.items():
            if about.outcome:
                outcome = cast(Outcome, about.outcome | {"id": key, "real_cards": True})
                row = about.applied_to(row_of(outcome, about.ended, ""))
                rows.append(row if row.source == PERSONAL else row._replace(source=REAL_CARDS))
        return rows


def stored(connection: sa.Connection) -> Extras:
    """People who were merged go by the id of the one that was kept."""
    people, named = read_people(connection, sa.true()), dict[str, str]()

    def today(profile_id: str) -> str:
        if person := people.get(profile_id):
            named[person.id] = person.name
        return person.id if person else profile_id

    def who_today(who: str) -> str:
        return who_is(PERSON, today(name_of(who))) if kind_of(who) == PERSON else who

    matches = {}
    query = sa.select(*results.c["id", "outcome", "ended", "source", "public"])
    for key, text, *rest in connection.execute(query.order_by(results.c.id)):
        about, outcome = About(*rest), msgspec.json.decode(text)
        for at, seat in enumerate(outcome["seats"]):
            if "who" in seat:
                about.who[at] = seat["who"] = who_today(seat["who"])
            if "held" in seat:
                about.held[at] = seat["held"]
        about.outcome = outcome if "real_cards" in outcome else None
        matches[key] = about
    sat = SAT_IN.add_columns(*sitters.c["token_hash", "seat"]).order_by(sitters.c.token_hash)
    for key, holder, seat in connection.execute(sat):
        if key in matches:
            profile_id = profile_of(holder)
            matches[key].sitters[profile_key(today(profile_id)) if profile_id else holder] = seat
    for key, *rest in connection.execute(reviews.select().order_by(reviews.c.seat)):
        if key in matches:
            matches[key].reviews.append(Review(*rest))
    gone = sorted(connection.scalars(sa.select(deleted.c.id)))
    merged = {who_today(a): who_today(b) for a, b in read_names(connection).merged.items()}
    return Extras(FORMAT_VERSION, merged, gone, matches, named)


def read(folder: str) -> Extras | None:
    """None if the folder has none. Raises KibitzError."""
    if not os.path.lexists(path := os.path.join(folder, FILE)):
        return None
    try:
        text = read_text(path, MOST_KIB)
        if msgspec.json.decode(text, type=_Head).kibitz > FORMAT_VERSION:
            raise KibitzError(_("A newer Kibitz wrote this file. Install that one."))
        return msgspec.json.decode(text, type=Extras)
    except msgspec.DecodeError as error:
        reason = _("The file is damaged: {reason}", reason=str(error))
        raise KibitzError(in_file(path, reason)) from None
    except RecursionError:
        raise KibitzError(in_file(path, too_deep())) from None
    except KibitzError as error:
        raise KibitzError(in_file(path, error.reason)) from None


class _Head(Struct):
    kibitz: int


def write(folder: str, extras: Extras) -> None:
    path = os.path.join(folder, FILE)
    with naming_errors(path):
        write_text(path, msgspec.json.encode(extras).decode() + "\n")


def add_reviews(engine: sa.Engine, extras: Extras, ids: Collection[str]) -> None:
    """Of these matches. A seat that has a review here keeps it."""
    reviewed = (key for key in ids if key in extras.matches and extras.matches[key].reviews)
    for batch in batches(reviewed):
        known = sa.select(*reviews.primary_key).where(reviews.c.result_id.in_(batch))
        with begin_writing(engine) as connection:
            taken = {tuple(row) for row in connection.execute(known)}
            kept = connection.scalars(sa.select(results.c.id).where(results.c.id.in_(batch)))
            rows = {
                (key, one.seat): {"result_id": key, **msgspec.structs.asdict(one)}
                for key in kept
                for one in extras.matches[key].reviews
                if (key, one.seat) not in taken
            }
            if rows:
                upsert(connection, reviews, list(rows.values()))


def add_deletions(engine: sa.Engine, extras: Extras) -> None:
    """An import deletes nothing: a match that is counted here stays."""
    for batch in batches(extras.deleted):
        with begin_writing(engine) as connection:
            new = set(batch)
            for column in (results.c.id, deleted.c.id):
                new -= set(connection.scalars(sa.select(column).where(column.in_(batch))))
            insert(connection, deleted, [{"id": key} for key in sorted(new)])


def add_people(engine: sa.Engine, extras: Extras) -> None:
    """With no device. Only those who have a match here: nobody who was forgotten comes back."""
    for batch in batches(extras.people):
        known = sa.select(profiles.c.id).where(profiles.c.id.in_(batch))
        sat = sa.select(sitters.c.token_hash).distinct()
        sat = sat.where(sitters.c.token_hash.in_(map(profile_key, batch)))
        with begin_writing(engine) as connection:
            here, seated = set(connection.scalars(known)), set(connection.scalars(sat))
            new = [key for key in batch if profile_key(key) in seated and key not in here]
            rows = [{"id": key, "name": tidy(extras.people[key])} for key in new]
            insert(connection, profiles, [row | {"created": time.time()} for row in rows])


def add_merges(engine: sa.Engine, extras: Extras) -> tuple[list[tuple[str, str]], list[str]]:
    """The names that were merged just now, and those that count for somebody else here."""
    added, clashing = [], []
    for gone, kept in extras.merges.items():
        with begin_writing(engine) as connection:
            names = read_names(connection)
            if names.key(gone) == names.key(kept) or any(map(names.is_forgotten, (gone, kept))):
                continue
            if names.key(gone) != who_key(gone):
                clashing.append(names.own_name(gone))
                continue
            start_over(connection)
            insert(connection, merges, [{"name": gone, "kept": kept}])
            added.append((names.own_name(gone), names.own_name(kept)))
    return added, clashing
