"""Writes a person's file."""

import json
from collections import defaultdict
from collections.abc import Iterator

import msgspec
import sqlalchemy as sa
from msgspec import UNSET, Raw
from msgspec.structs import replace

from kibitz.matches.origin import as_original
from kibitz.matches.outcome import PERSON, Outcome, who_in, who_is
from kibitz.matches.stamps import iso_time
from kibitz.page import own_items
from kibitz.server.own_data.file import FORMAT_VERSION, OwnData, OwnMatch, OwnPad
from kibitz.stats.extras import Review
from kibitz.stats.intake import RECORDS, batches
from kibitz.stats.scope import Scope
from kibitz.store.sql import pads, profile_items, profiles
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.schema import results, reviews


def export(
    engine: sa.Engine, profile: Profile, on_device: bool, unfinished: list[OwnMatch]
) -> bytes:
    with engine.begin() as connection:
        devices = profiles.devices_of(connection, profile)
        items = profile_items.of(connection, profile)
        own_pads = pads.of_profile(connection, profile)

    def by_game(prefix: str) -> dict[str, Raw]:
        return {
            key.removeprefix(prefix): Raw(item.value)
            for key, item in items.items()
            if key.startswith(prefix) and item.value != own_items.NOTHING
        }

    data = OwnData(
        kibitz_person=FORMAT_VERSION,
        name=profile.name,
        devices=raw([{"label": one.label, "added": iso_time(one.added)} for one in devices]),
        rules=by_game("rules."),
        named_rules=by_game("named."),
        progress=by_game("progress."),
        matches=list(_matches(engine, profile, on_device)),
        unfinished=unfinished,
        pads=[
            OwnPad(raw(replace(one.pad, last_change="", imported=UNSET)), one.seat_of(profile))
            for one in reversed(own_pads)
        ],
    )
    return msgspec.json.encode(data)


def raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def _matches(engine: sa.Engine, profile: Profile, on_device: bool) -> Iterator[OwnMatch]:
    """From a server only those that they sat in, and only their own seats' reviews."""
    wanted = sa.true() if on_device else Scope(profile.keys).sat_at()
    in_order = results.c["ended", "id"]
    with engine.begin() as connection:
        ids = connection.scalars(sa.select(results.c.id).where(wanted).order_by(*in_order)).all()
    for batch in batches(ids):
        query = RECORDS.add_columns(results.c.outcome).where(results.c.id.in_(batch))
        losses = reviews.select().where(reviews.c.result_id.in_(batch)).order_by(reviews.c.seat)
        reviewed = defaultdict(list)
        with engine.begin() as connection:
            rows = connection.execute(query.order_by(*in_order)).all()
            for key, *review in connection.execute(losses):
                reviewed[key].append(Review(*review))
        for row in rows:
            if row.record:  # A score pad's result follows from the pad.
                seat = _own_seat(msgspec.json.decode(row.outcome), profile)
                shown = [one for one in reviewed[row.id] if on_device or one.seat == seat]
                record = json.dumps(as_original(json.loads(row.record)), separators=(",", ":"))
                yield OwnMatch(Raw(record), seat, shown)


def _own_seat(outcome: Outcome, profile: Profile) -> int | None:
    """Of two, as after a merge, the better one."""
    theirs = {who_is(PERSON, one) for one in profile.ids}
    own = [at for at, seat in enumerate(outcome["seats"]) if who_in(seat) in theirs]
    return min(own, key=lambda at: outcome["seats"][at]["rank"], default=None)
