"""Keeps the statistics in step with a score pad."""

import sqlalchemy as sa

from kibitz.pad.sheet import Sheet
from kibitz.stats.real_cards import Column, count, uncount
from kibitz.store.sql.pads import StoredPad


def count_again(connection: sa.Connection, stored: StoredPad, sheet: Sheet) -> None:
    pad, scorer = stored.pad, sheet.scorer
    if not stored.finished or pad.ended is None:
        uncount(connection, stored.id)
        return
    columns = [
        Column(
            name,
            sheet.totals[seat],
            sheet.ranks[seat],
            stored.claims.get(seat),
            scorer.measure(seat),
            {
                key: [(at, *share) for at, share in shares.items()]
                for key, shares in scorer.break_down(seat).items()
            },
        )
        for seat, name in enumerate(pad.names)
    ]
    count(connection, stored.id, pad.game, pad.ended, columns, stored.keeper)
