"""Which matches a reader may see."""

from typing import NamedTuple

import sqlalchemy as sa

from kibitz.store.sql.results import PERSONAL
from kibitz.store.sql.schema import results, sitters


class Scope(NamedTuple):
    """The matches of public tables, and those at which one of these tokens or profiles sat."""

    token_hashes: frozenset[str] = frozenset()
    everything: bool = False
    """All the others too, except those that somebody else has imported."""

    def visible(self) -> sa.ColumnElement[bool]:
        """As a condition on `results`."""
        shared = results.c.source != PERSONAL if self.everything else results.c.public == sa.true()
        return shared | self.sat_at()

    def sat_at(self) -> sa.ColumnElement[bool]:
        own = results.alias()
        at_table = (own.c.table_id == sitters.c.table_id) & (
            own.c.match_number == sitters.c.match_number
        )
        ids = sa.select(own.c.id).join_from(sitters, own, at_table)
        return results.c.id.in_(ids.where(sitters.c.token_hash.in_(sorted(self.token_hashes))))


EVERYTHING = Scope(everything=True)
