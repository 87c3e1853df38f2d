"""Lasting people and the devices that prove them. Of every secret only its hash is stored."""

import secrets
import time
from collections import defaultdict
from importlib import import_module
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.base.text import _
from kibitz.store.sql.results import upsert
from kibitz.store.sql.schema import devices, links, profile_items, profile_tables, profiles, tables
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed, new_secret, profile_key

_ENDED = ""
"""In place of a device's profile. Its row stays, to tell it from one that was never known."""
_ASKED_AT_ONCE = 500

_OWNER, _PART = profiles.alias(), profiles.alias()
_KEPT = sa.func.coalesce(_OWNER.c.merged_into, _OWNER.c.id)
_PROVED = (
    sa.select(devices.c.secret_hash, _KEPT, _PART.c.id, _PART.c.name)
    .join_from(devices, _OWNER, _OWNER.c.id == devices.c.profile_id)
    .join(_PART, (_PART.c.id == _KEPT) | (_PART.c.merged_into == _KEPT))
    .where(devices.c.secret_hash.in_(sa.bindparam("hashes", expanding=True)))
)


class Profile(NamedTuple):
    id: str
    name: str
    ids: frozenset[str]
    """Its own, and those of the profiles that were merged into it."""

    @property
    def key(self) -> str:
        return profile_key(self.id)

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(map(profile_key, self.ids))


class Listed(NamedTuple):
    id: str
    name: str
    created: float
    devices: int


class Device(NamedTuple):
    id: str
    label: str
    added: float
    secret_hash: str


def create_with_device(
    connection: sa.Connection, name: str, label: str, secret: str | None = None
) -> tuple[Profile, str]:
    """A `secret` that is known already gives its person again, so a call can be repeated."""
    profile_id, secret = secrets.token_hex(8), secret or new_secret()
    if add_device(connection, profile_id, label, secret):
        return create(connection, name, profile_id), secret
    return asker(connection, secret), secret


def create(connection: sa.Connection, name: str, profile_id: str | None = None) -> Profile:
    profile_id = profile_id or secrets.token_hex(8)
    connection.execute(profiles.insert().values(id=profile_id, name=name, created=time.time()))
    return Profile(profile_id, name, frozenset([profile_id]))


def add_device(connection: sa.Connection, profile_id: str, label: str, secret: str) -> bool:
    """False if a device has this secret already."""
    adding = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(devices)
    row = Device(secrets.token_hex(8), label, time.time(), hashed(secret))._asdict()
    adding = adding.values(profile_id=profile_id, **row).on_conflict_do_nothing()
    return connection.scalar(adding.returning(devices.c.id)) is not None


def devices_of(connection: sa.Connection, profile: Profile) -> list[Device]:
    own = sa.select(*devices.c[Device._fields]).where(devices.c.profile_id == profile.id)
    return [Device(*row) for row in connection.execute(own.order_by(devices.c.added))]


def end_device(connection: sa.Connection, profile: Profile, device_id: str) -> None:
    own = devices.c.profile_id == profile.id
    _end_devices(connection, own & (devices.c.id == device_id))


def sign_out(connection: sa.Connection, secret: str) -> None:
    _end_devices(connection, devices.c.secret_hash == hashed(secret))


def _end_devices(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    connection.execute(devices.update().where(which).values(profile_id=_ENDED, label="", added=0))


def asker(connection: sa.Connection, secret: str) -> Profile:
    """Raises Refusal for a secret that is unknown or has ended."""
    if profile := proved_by(connection, secret):
        return profile
    raise refusal_of(connection, secret)


def refusal_of(connection: sa.Connection, secret: str) -> Refusal:
    """Of a secret that proves nobody. Only a device that was ended is to drop what it has."""
    if connection.scalar(sa.select(devices.c.id).filter_by(secret_hash=hashed(secret))):
        return Refusal("bad_device", _("This device has been signed out."), fatal=True)
    return unknown_device()


def unknown_device() -> Refusal:
    return Refusal("no_device", _("This server does not know this device any more."), fatal=True)


def proved_by(connection: sa.Connection, secret: str) -> Profile | None:
    return all_proved_by(connection, [secret]).get(secret)


def all_proved_by(connection: sa.Connection, given: list[str]) -> dict[str, Profile]:
    """One query serves hundreds, as a server regularly asks this of all its sockets."""
    by_hash = {hashed(secret): secret for secret in given}
    hashes, names = list(by_hash), defaultdict[tuple[str, str], dict[str, str]](dict)
    for start in range(0, len(hashes), _ASKED_AT_ONCE):
        some = {"hashes": hashes[start : start + _ASKED_AT_ONCE]}
        for secret_hash, kept_id, part_id, name in connection.execute(_PROVED, some).all():
            names[by_hash[secret_hash], kept_id][part_id] = name
    return {
        secret: Profile(kept_id, parts[kept_id], frozenset(parts))
        for (secret, kept_id), parts in names.items()
        if kept_id in parts
    }


def find(connection: sa.Connection, profile_id: str) -> Profile | None:
    """For one that was merged, the one that it is part of now."""
    now = sa.func.coalesce(profiles.c.merged_into, profiles.c.id)
    kept = connection.scalar(sa.select(now).where(profiles.c.id == profile_id))
    parts = sa.select(profiles.c.id, profiles.c.name)
    parts = parts.where((profiles.c.id == kept) | (profiles.c.merged_into == kept))
    names = {row.id: row.name for row in connection.execute(parts)} if kept else {}
    return Profile(kept, names[kept], frozenset(names)) if kept in names else None


def existing(profile: Profile | None) -> Profile:
    if profile is None:
        raise Refusal("not_found", _("There is no such person."))
    return profile


def lock(connection: sa.Connection, *held: Profile) -> None:
    """Holds off other changes to these people. Raises Refusal if one was merged or removed.

    It must come first in its transaction: SQLite lets none that has read wait for its turn.
    """
    for profile in sorted(held):
        row = profiles.update().where(profiles.c.id == profile.id, profiles.c.merged_into.is_(None))
        found = connection.execute(row.values(name=profiles.c.name)).rowcount
        existing(profile if found else None)


def everybody(connection: sa.Connection) -> list[Listed]:
    """By name, and the oldest first."""
    count = sa.select(sa.func.count()).where(devices.c.profile_id == profiles.c.id)
    rows = sa.select(profiles.c.id, profiles.c.name, profiles.c.created, count.scalar_subquery())
    rows = rows.where(profiles.c.merged_into.is_(None))
    found = [Listed(*row) for row in connection.execute(rows)]
    return sorted(found, key=lambda one: (not one.name, one.name.casefold(), one.created))


def rename(connection: sa.Connection, profile: Profile, name: str) -> Profile:
    connection.execute(profiles.update().where(profiles.c.id == profile.id).values(name=name))
    return profile._replace(name=name)


def merge(connection: sa.Connection, kept: Profile, gone: Profile) -> Profile:
    """Their devices and links become `kept`'s. Lock both first."""
    parts = (profiles.c.id == gone.id) | (profiles.c.merged_into == gone.id)
    connection.execute(profiles.update().where(parts).values(merged_into=kept.id, name=""))
    for table in (devices, links):
        theirs = table.update().where(table.c.profile_id == gone.id)
        connection.execute(theirs.values(profile_id=kept.id))
    return rename(connection, kept._replace(ids=kept.ids | gone.ids), kept.name or gone.name)


def remove(connection: sa.Connection, profile: Profile) -> None:
    """The notes of their tables stay, until a server has taken them from those."""
    connection.execute(profiles.delete().where(profiles.c.id.in_(profile.ids)))
    _end_devices(connection, devices.c.profile_id.in_(profile.ids))
    for table in (links, profile_items):
        connection.execute(table.delete().where(table.c.profile_id.in_(profile.ids)))


def note_table(connection: sa.Connection, profile_id: str, table_id: str) -> None:
    upsert(connection, profile_tables, [{"profile_id": profile_id, "table_id": table_id}])


def table_ids(connection: sa.Connection, profile: Profile, most: int | None = None) -> list[str]:
    """Where they have sat or hosted, the latest in use first. Beyond `most`, only unfinished."""
    noted = sa.select(profile_tables.c.table_id).where(profile_tables.c.profile_id.in_(profile.ids))
    found = sa.select(tables.c.id, tables.c.finished).where(tables.c.id.in_(noted))
    rows = enumerate(connection.execute(found.order_by(tables.c.touched.desc())))
    return [row.id for at, row in rows if most is None or at < most or not row.finished]


def removed_with_tables(connection: sa.Connection) -> list[Profile]:
    is_there = sa.exists().where(profiles.c.id == profile_tables.c.profile_id)
    gone = connection.scalars(sa.select(profile_tables.c.profile_id).where(~is_there).distinct())
    return [Profile(profile_id, "", frozenset([profile_id])) for profile_id in gone]


def drop_tables(connection: sa.Connection, profile: Profile) -> None:
    connection.execute(profile_tables.delete().where(profile_tables.c.profile_id.in_(profile.ids)))


def drop_expired_tables(connection: sa.Connection) -> None:
    is_there = sa.exists().where(tables.c.id == profile_tables.c.table_id)
    connection.execute(profile_tables.delete().where(~is_there))
