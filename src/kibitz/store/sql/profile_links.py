"""The codes in people's links and in the owner's. A person's that expires also works only once."""

import time

import sqlalchemy as sa

from kibitz.base.text import _
from kibitz.store.sql import profiles
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.schema import links
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed, new_secret

_LASTING = links.c.expires.is_(None)


def make(connection: sa.Connection, profile: Profile | None, seconds: float | None) -> str:
    """With no profile the owner's, with no time a lasting one. It ends the earlier of its kind."""
    if profile:
        profiles.lock(connection, profile)
    whose, code, now = profile.id if profile else None, new_secret(), time.time()
    kind = _LASTING if seconds is None else ~_LASTING
    connection.execute(links.delete().where(links.c.profile_id == whose, kind))
    row = {"profile_id": whose, "made": now, "expires": seconds and now + seconds}
    connection.execute(links.insert().values(code_hash=hashed(code), **row))
    return code


def whose(connection: sa.Connection, code: str) -> Profile:
    """Raises Refusal unless it is a person's, and still works."""
    profile_id = connection.scalar(sa.select(links.c.profile_id).where(_works(code)))
    if profile := profile_id and profiles.find(connection, profile_id):
        return profile
    raise spent()


def use(connection: sa.Connection, profile: Profile, code: str) -> None:
    """Raises Refusal if it has ended meanwhile. Lock the profile first."""
    if whose(connection, code).id != profile.id:
        raise spent()
    connection.execute(links.delete().where(_works(code), ~_LASTING))


def is_owners(connection: sa.Connection, code: str) -> bool:
    found = sa.select(links.c.made).where(_works(code), links.c.profile_id.is_(None))
    return connection.scalar(found) is not None


def lasting_since(connection: sa.Connection, profile: Profile) -> float | None:
    made = sa.select(sa.func.max(links.c.made)).where(links.c.profile_id == profile.id, _LASTING)
    since: float | None = connection.scalar(made)
    return since


def end_all(connection: sa.Connection, profile: Profile) -> None:
    connection.execute(links.delete().where(links.c.profile_id == profile.id))


def spent() -> Refusal:
    reason = _("This link no longer works. Whoever runs this server can give you a new one.")
    return Refusal("bad_code", reason)


def _works(code: str) -> sa.ColumnElement[bool]:
    return (links.c.code_hash == hashed(code)) & (_LASTING | (links.c.expires > time.time()))
