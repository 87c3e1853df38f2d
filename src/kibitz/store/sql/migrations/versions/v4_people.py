"""Lasting people, repeated and deleted matches. The statistics fill in each `line` when opened."""

import sqlalchemy as sa
from alembic import op

from kibitz.matches.outcome import GUEST, TERMINAL, player_key, who_is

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
    op.add_column("sitters", sa.Column("seat", sa.Integer))
    op.create_index("ix_sitters_match", "sitters", ["table_id", "match_number"])
    op.create_table(
        "invitations",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("code", sa.String(32), nullable=False),
    )
    _part_merges()
    _add_profiles()
    _add_pads()
    # A match whose inbox file could not be written is only among the saved games.
    op.execute("UPDATE ledger SET shelf_read = false")


def _part_merges() -> None:
    """A name was one player in the terminal and at tables. Its merge holds for each of them."""
    run = op.get_bind().execute
    merges = sa.table("merges", sa.column("name"), sa.column("kept"))
    played = "SELECT DISTINCT player, source FROM seats JOIN results ON id = result_id"
    kinds: dict[str, set[str]] = {}
    for key, source in run(sa.text(played)):
        kinds.setdefault(key, set()).add(GUEST if source == "table" else TERMINAL)
    for name, kept in run(merges.delete().returning(*merges.c)).all():
        own, theirs = (kinds.get(player_key(one), {TERMINAL}) for one in (name, kept))
        for kind in own:
            into = kind if kind in theirs else TERMINAL if TERMINAL in theirs else GUEST
            run(merges.insert().values(name=who_is(kind, name), kept=who_is(into, kept)))


def _add_profiles() -> None:
    op.create_table(
        "profiles",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("merged_into", sa.String(32), index=True),
    )
    op.create_table(
        "devices",
        sa.Column("secret_hash", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("profile_id", sa.String(32), nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("code_hash", sa.String(64), primary_key=True),
        sa.Column("profile_id", sa.String(32), index=True),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("expires", sa.Double),
    )
    op.create_table(
        "profile_items",
        sa.Column("profile_id", sa.String(32), primary_key=True),
        sa.Column("key", sa.String(120), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "profile_tables",
        sa.Column("profile_id", sa.String(32), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True),
    )


def _add_pads() -> None:
    op.create_table(
        "pads",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("touched", sa.Double, nullable=False),
        sa.Column("keeper", sa.String(32), nullable=False, index=True),
        sa.Column("finished", sa.Boolean, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "pad_claims",
        sa.Column("pad_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("profile_id", sa.String(32), nullable=False, index=True),
    )
