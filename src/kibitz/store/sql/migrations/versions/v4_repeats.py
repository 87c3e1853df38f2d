"""Matches that repeat another, and deleted ones. The statistics fill in each `line` when opened."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("results", sa.Column("line", sa.String(32)))
    for flag in ("copied", "repeated"):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("results", column)
    op.create_index("ix_results_line", "results", ["line"])
    op.create_index("ix_results_repeated", "results", ["repeated"])
    op.create_table(
        "deleted",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("table_id", sa.String(32)),
        sa.Column("match_number", sa.Integer),
    )
    # A match whose inbox file could not be written is only among the saved games.
    op.execute("UPDATE ledger SET shelf_read = false")
