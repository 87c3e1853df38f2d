"""The invitations that hosts have replaced. A table's records stay behind them after it is gone."""

import sqlalchemy as sa

from kibitz.store.sql.results import upsert
from kibitz.store.sql.schema import invitations


def keep(connection: sa.Connection, table_id: str, code: str) -> None:
    upsert(connection, invitations, [{"table_id": table_id, "code": code}])


def code_of(connection: sa.Connection, table_id: str) -> str:
    query = sa.select(invitations.c.code).where(invitations.c.table_id == table_id)
    return connection.scalar(query) or ""
