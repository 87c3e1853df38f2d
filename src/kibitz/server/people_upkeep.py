"""Changes to a person that reach into all that is stored. A server and `kibitz people` share them.

Every call blocks.
"""

import json
from typing import Any

import sqlalchemy as sa

from kibitz.base.text import _, quoted
from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.matches.outcome import ANONYMOUS
from kibitz.matches.stamps import iso_time
from kibitz.page import own_items
from kibitz.server.limits import Limits
from kibitz.stats import people as counted
from kibitz.stats.imported_twice import drop_copies
from kibitz.store.sql import pads, profile_items, profile_links, profiles
from kibitz.store.sql.profile_items import Item
from kibitz.store.sql.profiles import Profile
from kibitz.table.refusals import Refusal

OWNERS_LINK_SECONDS = 86_400
"""For the owner's own link, and for those that the owner hands out."""


def checked_name(typed: str) -> str:
    if len(name := tidy(typed)) > LONGEST_NAME:
        reason = _(
            "The name {name} is longer than {limit} letters.", name=quoted(name), limit=LONGEST_NAME
        )
        raise Refusal("bad_request", reason)
    return name


def rename(engine: sa.Engine, profile: Profile, name: str) -> Profile:
    with engine.begin() as connection:
        profiles.lock(connection, profile)
        return profiles.rename(connection, profile, checked_name(name))


def merge(
    engine: sa.Engine, kept: Profile, gone: Profile, limits: Limits, code: str | None = None
) -> Profile:
    """`code` is that of the link which proves `kept`, and is used up."""
    if kept.id == gone.id:
        raise Refusal("bad_request", _("These two are one person already."))
    with engine.begin() as connection:
        profiles.lock(connection, kept, gone)
        if code is not None:
            profile_links.use(connection, kept, code)
        held, brought = (profile_items.of(connection, one) for one in (kept, gone))
        profile_items.clear(connection, gone)
        pads.merge(connection, kept, gone)
        both = profiles.merge(connection, kept, gone)
        share_a_file = drop_copies(connection, both) > 0
        texts = [{key: item.value for key, item in its.items()} for its in (held, brought)]
        for key, text in own_items.with_rules_named(
            texts[0], texts[1], gone.name or ANONYMOUS
        ).items():
            item = brought.get(key, Item())._replace(value=text)
            joined = _joined(key, held.get(key, Item()), item, limits.progress_bytes, share_a_file)
            profile_items.put(connection, both, key, joined)
    counted.merged(engine, both, gone)
    return both


def _joined(key: str, held: Item, brought: Item, room: int, share_a_file: bool) -> Item:
    """The answers in a file that both have imported must not be added up."""
    has_answers = key.startswith("progress.") and brought.value != own_items.NOTHING
    is_shared = has_answers and (share_a_file or own_items.share_a_past(held.value, brought.value))
    drills = json.loads(brought.value)["drills"] if is_shared else {}
    value = own_items.joined(key, held.value, brought.value, room, drills)
    return Item(max(held.version, brought.version) + 1, value)  # No device of either knows it.


def remove(engine: sa.Engine, profile: Profile) -> None:
    """The person goes last, so that after a failure it can be asked for again."""
    counted.forget(engine, profile)
    with engine.begin() as connection:
        pads.forget(connection, profile)
        profiles.remove(connection, profile)


def listing(engine: sa.Engine) -> list[dict[str, Any]]:
    with engine.begin() as connection:
        found = profiles.everybody(connection)
    return [one._asdict() | {"created": iso_time(one.created)} for one in found]


def person_link(engine: sa.Engine, server_url: str, profile: Profile, seconds: float | None) -> str:
    with engine.begin() as connection:
        return f"{server_url}/#me/{profile_links.make(connection, profile, seconds)}"


def owner_link(engine: sa.Engine, server_url: str) -> str:
    with engine.begin() as connection:
        return f"{server_url}/#owner/{profile_links.make(connection, None, OWNERS_LINK_SECONDS)}"
