"""When two people become one, what both have imported is kept once."""

import json
from hashlib import sha256

import sqlalchemy as sa

from kibitz.matches.origin import as_original
from kibitz.pad.state import Pad
from kibitz.stats import deleting, real_cards
from kibitz.stats.intake import RECORDS, batches
from kibitz.stats.queries import SAT_IN
from kibitz.store.sql import pads
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import PERSONAL
from kibitz.store.sql.schema import results, reviews, sitters


def drop_copies(link: sa.Connection, merged: Profile) -> int:
    """How many went. What was played on this server always stays."""
    return _drop_matches(link, merged) + _drop_pads(link, merged)


def entries_of(pad: Pad) -> list[object]:
    return [entry for one in pad.rounds for entry in one.items()] + ["stop"] * pad.stopped


def _drop_matches(link: sa.Connection, merged: Profile) -> int:
    query = SAT_IN.add_columns(*results.c["source", "line"], sitters.c.seat)
    own = {row.id: row for row in link.execute(query.where(sitters.c.token_hash.in_(merged.keys)))}
    if all(row.source != PERSONAL for row in own.values()):
        return 0
    alike: dict[bytes, list[str]] = {}
    for batch in batches(sorted(own)):
        for row in link.execute(RECORDS.where(results.c.id.in_(batch))).all():
            if row.record:
                record = as_original(json.loads(row.record))
                identity = json.dumps([record.get("id") or row.id, record["game"], record["moves"]])
                alike.setdefault(sha256(identity.encode()).digest(), []).append(row.id)
    dropped = 0
    for ids in alike.values():
        kept, *others = sorted(map(own.__getitem__, ids), key=lambda row: row.source == PERSONAL)
        for copy in (row for row in others if row.source == PERSONAL):
            has_review = sa.select(reviews.c.seat).filter_by(result_id=kept.id, seat=kept.seat)
            if link.execute(has_review).first() is None:
                review = reviews.update().filter_by(result_id=copy.id, seat=kept.seat)
                link.execute(review.values(result_id=kept.id))
            deleting.remove(link, copy.id)
            # What was played on from the copy must still not count.
            link.execute(results.update().filter_by(line=copy.line).values(line=kept.line))
            dropped += 1
    return dropped


def _drop_pads(link: sa.Connection, merged: Profile) -> int:
    """A copy stays if it has entries of its own, or if somebody else has a column of it."""
    own = pads.of_profile(link, merged)
    own.sort(key=lambda one: (-len(entries_of(one.pad)), bool(one.pad.imported), one.id))
    fullest: dict[tuple[str, float], pads.StoredPad] = {}
    dropped = 0
    for one in own:
        kept = fullest.setdefault((one.pad.game, one.pad.started), one)
        entries = entries_of(one.pad)
        is_copy = one.pad.imported and entries_of(kept.pad)[: len(entries)] == entries
        if one is not kept and is_copy and {one.keeper, *one.claims.values()} <= merged.ids:
            pads.delete(link, [(one.id, one.version)])
            real_cards.uncount(link, one.id)
            dropped += 1
    return dropped
