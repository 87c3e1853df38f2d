"""What follows a person from device to device, as JSON. Each change raises an item's version."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import upsert
from kibitz.store.sql.schema import profile_items


class Item(NamedTuple):
    version: int = 0
    value: str = "null"


def of(connection: sa.Connection, profile: Profile) -> dict[str, Item]:
    own = sa.select(profile_items).where(profile_items.c.profile_id == profile.id)
    return {row.key: Item(row.version, row.value) for row in connection.execute(own)}


def other_than(
    connection: sa.Connection, profile: Profile, known: Mapping[str, int]
) -> dict[str, Item]:
    """Those whose version is not the `known` one. One that a restored backup lacks is empty."""
    items = dict.fromkeys(known, Item()) | of(connection, profile)
    return {key: item for key, item in items.items() if item.version != known.get(key)}


def put(connection: sa.Connection, profile: Profile, key: str, item: Item) -> None:
    """Lock the profile before reading what this replaces."""
    upsert(connection, profile_items, [{"profile_id": profile.id, "key": key, **item._asdict()}])


def clear(connection: sa.Connection, profile: Profile) -> None:
    connection.execute(profile_items.delete().where(profile_items.c.profile_id == profile.id))
