"""Lasting people and the devices that prove them. Of every secret only its hash is stored."""

import secrets
import time
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.store.sql.results import upsert
from kibitz.store.sql.schema import devices, profile_tables, profiles
from kibitz.table.state import hashed, new_secret, profile_key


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


def create_with_device(connection: sa.Connection, name: str, label: str) -> tuple[Profile, str]:
    profile = create(connection, name)
    return profile, add_device(connection, profile.id, label)


def create(connection: sa.Connection, name: str) -> Profile:
    profile_id = secrets.token_hex(8)
    connection.execute(profiles.insert().values(id=profile_id, name=name, created=time.time()))
    return Profile(profile_id, name, frozenset([profile_id]))


def add_device(connection: sa.Connection, profile_id: str, label: str) -> str:
    """Gives its secret."""
    secret = new_secret()
    row = {"id": secrets.token_hex(8), "profile_id": profile_id, "label": label}
    connection.execute(
        devices.insert().values(secret_hash=hashed(secret), added=time.time(), **row)
    )
    return secret


def proved_by(connection: sa.Connection, secret: str) -> Profile | None:
    owner = sa.select(devices.c.profile_id).where(devices.c.secret_hash == hashed(secret))
    profile_id = connection.scalar(owner)
    return None if profile_id is None else find(connection, profile_id)


def all_proved_by(connection: sa.Connection, given: list[str]) -> dict[str, Profile]:
    found = {secret: proved_by(connection, secret) for secret in given}
    return {secret: profile for secret, profile in found.items() if profile}


def find(connection: sa.Connection, profile_id: str) -> Profile | None:
    """For one that was merged, the one that it is part of now."""
    now = sa.func.coalesce(profiles.c.merged_into, profiles.c.id)
    kept = connection.scalar(sa.select(now).where(profiles.c.id == profile_id))
    parts = sa.select(profiles.c.id, profiles.c.name)
    parts = parts.where((profiles.c.id == kept) | (profiles.c.merged_into == kept))
    names = {row.id: row.name for row in connection.execute(parts)} if kept else {}
    return Profile(kept, names[kept], frozenset(names)) if kept in names else None


def note_table(connection: sa.Connection, profile_id: str, table_id: str) -> None:
    upsert(connection, profile_tables, [{"profile_id": profile_id, "table_id": table_id}])
