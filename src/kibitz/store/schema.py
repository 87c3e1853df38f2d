"""The database's tables, as the latest migration leaves them."""

import sqlalchemy as sa

metadata = sa.MetaData()

# Every change to a card table raises its `version` by one, and holds only if nobody else did first.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("touched", sa.Double, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False, index=True),
    sa.Column("finished", sa.Boolean, nullable=False, index=True),
    sa.Column("state", sa.Text, nullable=False),
)

# Until a match has `ended`, its `record` stops at the first deal. Ended ones outlive their table.
matches = sa.Table(
    "matches",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("ended", sa.Double),
    sa.Column("record", sa.Text, nullable=False),
)

# A move keeps the shuffles that it caused, since a seed may deal differently in a later release.
moves = sa.Table(
    "moves",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("match_number", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("shuffles", sa.Text),
)
