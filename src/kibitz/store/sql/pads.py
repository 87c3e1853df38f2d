"""Score pads, and who has claimed their columns."""

import time
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from kibitz.pad.state import Pad, pad_text, read_pad
from kibitz.store.sql.expiry import MOST_AT_ONCE, Version
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import insert
from kibitz.store.sql.schema import pad_claims, pads, profiles

NO_KEEPER = ""


class StoredPad(NamedTuple):
    id: str
    version: int
    keeper: str
    finished: bool
    pad: Pad
    claims: dict[int, str]
    """Each claimed seat's profile, by its id."""

    def seat_of(self, profile: Profile) -> int | None:
        return next((seat for seat, whose in self.claims.items() if whose in profile.ids), None)


def add(connection: sa.Connection, stored: StoredPad) -> None:
    connection.execute(pads.insert().values(id=stored.id, **_row(stored)))
    _add_claims(connection, stored)


def save(connection: sa.Connection, stored: StoredPad) -> bool:
    """False, and nothing is written, unless its version is the next one."""
    unchanged = pads.update().where(pads.c.id == stored.id, pads.c.version == stored.version - 1)
    if not connection.execute(unchanged.values(_row(stored))).rowcount:
        return False
    connection.execute(pad_claims.delete().where(pad_claims.c.pad_id == stored.id))
    _add_claims(connection, stored)
    return True


def version_of(connection: sa.Connection, pad_id: str) -> int | None:
    version: int | None = connection.scalar(sa.select(pads.c.version).where(pads.c.id == pad_id))
    return version


def load(connection: sa.Connection, pad_id: str) -> StoredPad | None:
    found = _load(connection, sa.select(pads).where(pads.c.id == pad_id))
    return found[0] if found else None


def of_profile(
    connection: sa.Connection, profile: Profile, most: int | None = None
) -> list[StoredPad]:
    """Those that they keep or have a column of, the unfinished and the latest first."""
    theirs = sa.select(pads).where(_is_of(profile))
    return _load(connection, theirs.order_by(pads.c.finished, pads.c.touched.desc()).limit(most))


def claimants(connection: sa.Connection, pad_id: str) -> dict[int, str]:
    """By seat, what they call themselves."""
    names = sa.select(pad_claims.c.seat, profiles.c.name).where(
        pad_claims.c.pad_id == pad_id, pad_claims.c.profile_id == profiles.c.id
    )
    return {row.seat: row.name for row in connection.execute(names)}


def unfinished(connection: sa.Connection) -> dict[Version, float]:
    """With when each was last changed."""
    rows = sa.select(*pads.c["id", "version", "touched"]).where(pads.c.finished == sa.false())
    return {(row.id, row.version): row.touched for row in connection.execute(rows)}


def delete(connection: sa.Connection, versions: list[Version]) -> list[str]:
    """The ids of those that went. One that has changed meanwhile stays."""
    unchanged = sa.tuple_(pads.c.id, pads.c.version).in_(versions[:MOST_AT_ONCE])
    gone = list(connection.scalars(pads.delete().where(unchanged).returning(pads.c.id)))
    connection.execute(pad_claims.delete().where(pad_claims.c.pad_id.in_(gone)))
    return gone


def merge(connection: sa.Connection, kept: Profile, gone: Profile) -> None:
    """Where both have a column, that of `kept` stays theirs."""
    _outdate(connection, gone)
    connection.execute(pads.update().where(pads.c.keeper.in_(gone.ids)).values(keeper=kept.id))
    theirs = pad_claims.c.profile_id.in_(gone.ids)
    both = sa.select(pad_claims.c.pad_id).where(pad_claims.c.profile_id.in_(kept.ids))
    connection.execute(
        pad_claims.delete().where(theirs, pad_claims.c.pad_id.in_(both.correlate(None)))
    )
    connection.execute(pad_claims.update().where(theirs).values(profile_id=kept.id))


def forget(connection: sa.Connection, profile: Profile) -> None:
    """Their columns lose their name. A pad of theirs stays only if finished and somebody's too."""
    _outdate(connection, profile)
    for stored in of_profile(connection, profile):
        claims = {seat: whose for seat, whose in stored.claims.items() if whose not in profile.ids}
        keeper = NO_KEEPER if stored.keeper in profile.ids else stored.keeper
        if keeper == NO_KEEPER and not (stored.finished and claims):
            delete(connection, [(stored.id, stored.version)])
            continue
        names = [
            "" if stored.claims.get(seat) in profile.ids else name
            for seat, name in enumerate(stored.pad.names)
        ]
        pad = msgspec.structs.replace(stored.pad, names=names)
        save(
            connection,
            StoredPad(stored.id, stored.version + 1, keeper, stored.finished, pad, claims),
        )


def _outdate(connection: sa.Connection, profile: Profile) -> None:
    """So that a change which is under way starts again, and followers look again."""
    connection.execute(pads.update().where(_is_of(profile)).values(version=pads.c.version + 1))


def _is_of(profile: Profile) -> sa.ColumnElement[bool]:
    claimed = sa.select(pad_claims.c.pad_id).where(pad_claims.c.profile_id.in_(profile.ids))
    return pads.c.keeper.in_(profile.ids) | pads.c.id.in_(claimed)


def _load(connection: sa.Connection, query: sa.Select[Any]) -> list[StoredPad]:
    def claims(pad_id: str) -> dict[int, str]:
        rows = connection.execute(pad_claims.select().where(pad_claims.c.pad_id == pad_id))
        return {row.seat: row.profile_id for row in rows}

    return [
        StoredPad(
            row.id, row.version, row.keeper, row.finished, read_pad(row.state), claims(row.id)
        )
        for row in connection.execute(query).all()
    ]


def _row(stored: StoredPad) -> dict[str, object]:
    return {
        "version": stored.version,
        "touched": time.time(),
        "keeper": stored.keeper,
        "finished": stored.finished,
        "state": pad_text(stored.pad),
    }


def _add_claims(connection: sa.Connection, stored: StoredPad) -> None:
    rows = [{"pad_id": stored.id, "seat": s, "profile_id": p} for s, p in stored.claims.items()]
    insert(connection, pad_claims, rows)
