"""What the statistics know beyond the records. An export writes it into one file beside them."""

import os
from collections import defaultdict
from collections.abc import Collection
from typing import Annotated

import msgspec
import sqlalchemy as sa
from msgspec import Meta, Struct

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, read_text, too_deep, write_text
from kibitz.base.text import _
from kibitz.matches.outcome import player_key
from kibitz.stats.counting import start_over
from kibitz.stats.inbox_files import LARGEST_NUMBER, Amount, Count, Id, Time
from kibitz.stats.intake import batches
from kibitz.stats.queries import read_names
from kibitz.store.sql.results import ResultRow, insert, upsert
from kibitz.store.sql.schema import deleted, merges, results, reviews, sitters

FORMAT_VERSION = 1
FILE = "statistics.kibitz"
"""Not .json, so that no program takes it for a record."""
MOST_KIB = 1024 * 1024

Word = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,64}\Z")]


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
    sitters: list[Word] = []
    """The hashes of the tokens that sat in the match, and so may see it."""
    reviews: list[Review] = []

    def applied_to(self, row: ResultRow) -> ResultRow:
        row = row._replace(source=self.source, public=self.public)
        if not self.sitters:
            return row
        # Tokens are stored by table, so the match gets one of its own.
        return row._replace(table_id=row.id, match_number=0, token_hashes=sorted({*self.sitters}))


class Extras(Struct):
    kibitz: int
    merges: dict[Word, Word] = {}
    deleted: list[Id] = []
    matches: dict[Id, About] = {}


def stored(connection: sa.Connection) -> Extras:
    query = sa.select(*results.c["id", "ended", "source", "public"]).order_by(results.c.id)
    matches = {key: About(*rest) for key, *rest in connection.execute(query)}
    at_table = (results.c.table_id == sitters.c.table_id) & (
        results.c.match_number == sitters.c.match_number
    )
    sat = sa.select(results.c.id, sitters.c.token_hash).join_from(results, sitters, at_table)
    tokens, reviewed = defaultdict(list), defaultdict(list)
    for key, token_hash in connection.execute(sat.order_by(sitters.c.token_hash)):
        tokens[key].append(token_hash)
    for key, *rest in connection.execute(reviews.select().order_by(reviews.c.seat)):
        reviewed[key].append(Review(*rest))
    for key, about in matches.items():
        about.sitters, about.reviews = tokens[key], reviewed[key]
    gone = sorted(connection.scalars(sa.select(deleted.c.id)))
    return Extras(FORMAT_VERSION, read_names(connection).merged, gone, matches)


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
    try:
        write_text(path, msgspec.json.encode(extras).decode() + "\n")
    except KibitzError as error:
        raise KibitzError(in_file(path, error.reason)) from None


def add_reviews(engine: sa.Engine, extras: Extras, ids: Collection[str]) -> None:
    """Of these matches. A seat that has a review here keeps it."""
    reviewed = (key for key in ids if key in extras.matches and extras.matches[key].reviews)
    for batch in batches(reviewed):
        known = sa.select(*reviews.primary_key).where(reviews.c.result_id.in_(batch))
        with engine.execution_options(exclusive=True).begin() as connection:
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
        with engine.execution_options(exclusive=True).begin() as connection:
            new = set(batch)
            for column in (results.c.id, deleted.c.id):
                new -= set(connection.scalars(sa.select(column).where(column.in_(batch))))
            insert(connection, deleted, [{"id": key} for key in sorted(new)])


def add_merges(engine: sa.Engine, extras: Extras) -> tuple[list[str], list[str]]:
    """The names that were merged just now, and those that count for somebody else here."""
    added, clashing = [], []
    for name, kept in extras.merges.items():
        with engine.execution_options(exclusive=True).begin() as connection:
            names = read_names(connection)
            if names.key(name) == names.key(kept):
                continue
            if names.key(name) != player_key(name):
                clashing.append(name)
                continue
            start_over(connection)
            insert(connection, merges, [{"name": name, "kept": kept}])
            added.append(name)
    return added, clashing
