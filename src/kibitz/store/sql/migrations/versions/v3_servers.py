"""The servers that share the database, and who is at which table through them."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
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
