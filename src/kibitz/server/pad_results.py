"""Keeps the statistics in step with a score pad."""

import sqlalchemy as sa

from kibitz.pad.sheet import Sheet
from kibitz.stats.real_cards import Column, count, uncount
from kibitz.store.sql.pads import StoredPad


def columns_of(sheet: Sheet) -> list[Column]:
    """With no claims. A pad that is not finished has none."""
    return [
        Column(
            name,
            sheet.totals[seat],
            sheet.ranks[seat],
            None,
            sheet.scorer.measure(seat),
            {
                key: [(at, *share) for at, share in shares.items()]
                for key, shares in sheet.scorer.break_down(seat).items()
            },
        )
        for seat, name in enumerate(sheet.pad.names if sheet.finished else ())
    ]


def count_again(connection: sa.Connection, stored: StoredPad, columns: list[Column]) -> None:
    pad = stored.pad
    if not stored.finished or pad.ended is None:
        uncount(connection, stored.id)
        return
    claimed = [one._replace(profile_id=stored.claims.get(at)) for at, one in enumerate(columns)]
    count(connection, stored.id, pad.game, pad.ended, claimed, stored.keeper, pad.imported is True)
