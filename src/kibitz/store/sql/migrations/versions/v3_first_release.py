"""The schema of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("touched", sa.Double, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False, index=True),
        sa.Column("finished", sa.Boolean, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("ended", sa.Double),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "moves",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("match_number", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("shuffles", sa.Text),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ended", sa.Double, nullable=False, index=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("counted", sa.Boolean, nullable=False, index=True),
        sa.Column("table_id", sa.String(32)),
        sa.Column("match_number", sa.Integer),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Index("ix_results_game", "game", "ended", "public"),
        sa.Index("ix_results_table", "table_id", "match_number"),
    )
    op.create_table(
        "records",
        sa.Column("result_id", sa.String(32), primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("result_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        sa.Index("ix_seats_player", "player", "ended", "result_id"),
    )
    op.create_table(
        "sitters",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("match_number", sa.Integer, primary_key=True),
    )
    op.create_table(
        "reviews",
        sa.Column("result_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("unit", sa.Text, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
    )
    op.create_table(
        "merges",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("kept", sa.Text, nullable=False),
    )
    op.create_table(
        "standings",
        sa.Column("public", sa.Boolean, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
    )
    ledger = op.create_table(
        "ledger",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("method", sa.Integer, nullable=False),
        sa.Column("tables_read", sa.Boolean, nullable=False),
        sa.Column("shelf_read", sa.Boolean, nullable=False),
    )
    first = {"id": 1, "version": 0, "method": 0, "tables_read": False, "shelf_read": False}
    op.bulk_insert(ledger, [first])
    op.create_table(
        "servers",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("ballast", sa.Text, nullable=False),
    )
    op.create_table(
        "visits",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("server_id", sa.String(32), primary_key=True),
        sa.Column("presence", sa.Text, nullable=False),
    )
