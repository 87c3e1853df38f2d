"""Adds what was checked. None of it replaces anything, so an import can be repeated."""

import secrets

import sqlalchemy as sa
from msgspec.structs import replace

from kibitz.pad.state import Pad
from kibitz.page import own_items
from kibitz.server import errors, pad_results
from kibitz.server.own_data.checking import CheckedMatch, CheckedPad
from kibitz.stats.imported_twice import entries_of
from kibitz.stats.queries import SAT_IN
from kibitz.store.sql import pads, profile_items
from kibitz.store.sql.pads import StoredPad
from kibitz.store.sql.profile_items import Item
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import add_results, upsert
from kibitz.store.sql.schema import deleted, results, reviews, sitters


def add_items(link: sa.Connection, profile: Profile, brought: dict[str, str], room: int) -> int:
    """How many of the person's have changed."""
    own, changed = profile_items.of(link, profile), 0
    for key, text in brought.items():
        held = own.get(key, Item())
        if (value := own_items.with_imported(key, held.value, text, room)) != held.value:
            profile_items.put(link, profile, key, Item(held.version + 1, value))
            changed += 1
    return changed


def mistakes_left_out(link: sa.Connection, profile: Profile, brought: dict[str, str]) -> int:
    own = profile_items.of(link, profile)
    return sum(
        own_items.mistakes_left_out(key, own.get(key, Item()).value, text)
        for key, text in brought.items()
    )


def add_matches(link: sa.Connection, profile: Profile, brought: list[CheckedMatch]) -> int:
    """How many were new. Of a server's own matches it asks only those that the person sat in."""
    sat_in = SAT_IN.where(sitters.c.token_hash.in_(profile.keys))
    others = [key for one in brought for key in one.other_ids]
    played_here = set(link.scalars(sat_in.where(results.c.id.in_(others))))
    wanted = {one.row.id: one for one in brought if played_here.isdisjoint(one.other_ids)}
    for key in link.scalars(sa.select(deleted.c.id).where(deleted.c.id.in_(wanted))).all():
        del wanted[key]
    known = set(link.scalars(sa.select(results.c.id).where(results.c.id.in_(wanted))))
    add_results(link, [one.row for key, one in wanted.items() if key not in known])
    losses = {(loss.result_id, loss.seat): loss for one in wanted.values() for loss in one.losses}
    for row in link.execute(reviews.select().where(reviews.c.result_id.in_(wanted))).all():
        losses.pop((row.result_id, row.seat), None)
    if losses:
        upsert(link, reviews, [loss._asdict() for loss in losses.values()])
    return len(wanted) - len(known)


def require_room(
    link: sa.Connection, _profile: Profile, brought: list[CheckedPad], most_unfinished: int
) -> None:
    """Imports leave half of a server's room to the pads that are begun on it."""
    unfinished = sum(not one.columns for one in brought)
    if unfinished and len(pads.unfinished(link)) + unfinished > most_unfinished // 2:
        raise errors.server_full()


def add_pads(link: sa.Connection, profile: Profile, brought: list[CheckedPad]) -> int:
    """How many were new, or have gone on since they were last here. A pad is known by its start."""
    own = {(one.pad.game, one.pad.started): one for one in pads.of_profile(link, profile)}
    added = 0
    for pad, seat, columns in brought:
        if (old := own.get((pad.game, pad.started))) is None:
            claims = {} if seat is None else {seat: profile.id}
            new = StoredPad(secrets.token_urlsafe(12), 1, profile.id, bool(columns), pad, claims)
            pads.add(link, new)
        elif _is_only_theirs(old, profile) and not old.finished and _goes_on(old.pad, pad):
            pad = replace(pad, changes=max(pad.changes, old.pad.changes + 1))
            new = old._replace(version=old.version + 1, finished=bool(columns), pad=pad)
            if not pads.save(link, new):
                continue
        else:
            continue
        pad_results.count_again(link, new, columns)
        own[pad.game, pad.started] = new
        added += 1
    return added


def _is_only_theirs(stored: StoredPad, profile: Profile) -> bool:
    return {stored.keeper, *stored.claims.values()} <= profile.ids


def _goes_on(old: Pad, new: Pad) -> bool:
    """A pad that was begun on a server never takes entries from a file."""
    before, after = entries_of(old), entries_of(new)
    is_alike = (old.rules, old.imported) == (new.rules, new.imported)
    return is_alike and len(after) > len(before) and after[: len(before)] == before
