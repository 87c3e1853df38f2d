"""The database's tables, as the latest migration leaves them."""

import sqlalchemy as sa

REVISION = "4"
NEVER_RELEASED = ("1", "2")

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

# What follows a table's id in its invitation, once the host has replaced that. It outlives it.
invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("code", sa.String(32), nullable=False),
)

# A finished match of people. Its record is in `matches` if a table played it, else in `records`.
# One that was played with real cards has none.
# `counted` says whether `standings` hold it: a flag, as numbers need not commit in their order.
# Of the results of one `line` all but one are `repeated`, and count for nothing. A `copied` one was
# played on from another. A result with no line is an earlier release's, and has yet to be amended.
results = sa.Table(
    "results",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("ended", sa.Double, nullable=False, index=True),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("counted", sa.Boolean, nullable=False, index=True),
    sa.Column("table_id", sa.String(32)),
    sa.Column("match_number", sa.Integer),
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("line", sa.String(32), index=True),
    sa.Column("copied", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("repeated", sa.Boolean, nullable=False, server_default=sa.false(), index=True),
    sa.Index("ix_results_game", "game", "ended", "public"),
    sa.Index("ix_results_table", "table_id", "match_number"),
)

# The results that the owner removed. `table_id` is set while `matches` still holds the record.
deleted = sa.Table(
    "deleted",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("table_id", sa.String(32)),
    sa.Column("match_number", sa.Integer),
)

records = sa.Table(
    "records",
    metadata,
    sa.Column("result_id", sa.String(32), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
)

# The people of each result, by the keys of who they are before any merge.
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("result_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("ended", sa.Double, nullable=False),
    sa.Index("ix_seats_player", "player", "ended", "result_id"),
)

# The tokens and profiles that may see a match even if it is private. They outlive the table.
# `seat` is null for a pad's keeper, and where an earlier release did not store it.
sitters = sa.Table(
    "sitters",
    metadata,
    sa.Column("token_hash", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("match_number", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer),
    sa.Index("ix_sitters_match", "table_id", "match_number"),
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("result_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("unit", sa.Text, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False),
    sa.Column("loss", sa.Double, nullable=False),
)

merges = sa.Table(
    "merges",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("kept", sa.Text, nullable=False),
)

# What the counted results add up to: once for all of them, and once for the `public` ones.
standings = sa.Table(
    "standings",
    metadata,
    sa.Column("public", sa.Boolean, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
)

# One row. `version` guards the standings as it does a table; `method` is how they were counted.
# `shelf_read` says that the finished saved games were taken in. `tables_read` is not used.
ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("method", sa.Integer, nullable=False),
    sa.Column("tables_read", sa.Boolean, nullable=False),
    sa.Column("shelf_read", sa.Boolean, nullable=False),
)

# The running servers. `seen` is by the database's clock. `ballast` tests for room on the disk.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
    sa.Column("ballast", sa.Text, nullable=False),
)

# Who is at a table through each server. A row with nobody in it says that its bots are moving.
visits = sa.Table(
    "visits",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("server_id", sa.String(32), primary_key=True),
    sa.Column("presence", sa.Text, nullable=False),
)

# A lasting person. One that was merged stays, so that the tables and results that name it hold.
profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("merged_into", sa.String(32), index=True),
)

# One that was ended keeps only its secret's hash, and has an empty `profile_id`.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("secret_hash", sa.String(64), primary_key=True),
    sa.Column("id", sa.String(32), nullable=False),
    sa.Column("profile_id", sa.String(32), nullable=False, index=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
)

# Codes that add a device to a profile. The one with no profile is the server's owner's.
links = sa.Table(
    "links",
    metadata,
    sa.Column("code_hash", sa.String(64), primary_key=True),
    sa.Column("profile_id", sa.String(32), index=True),
    sa.Column("made", sa.Double, nullable=False),
    sa.Column("expires", sa.Double),
)

# What follows a person from device to device, as JSON: `rules.GAME` and `progress.GAME`.
profile_items = sa.Table(
    "profile_items",
    metadata,
    sa.Column("profile_id", sa.String(32), primary_key=True),
    sa.Column("key", sa.String(120), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
)

# Where a person has sat or hosted. Whether they still do, the table's own state says.
profile_tables = sa.Table(
    "profile_tables",
    metadata,
    sa.Column("profile_id", sa.String(32), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True),
)

# A score pad for real cards. `version` guards its `state` as it does a table's.
pads = sa.Table(
    "pads",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("touched", sa.Double, nullable=False),
    sa.Column("keeper", sa.String(32), nullable=False, index=True),
    sa.Column("finished", sa.Boolean, nullable=False, index=True),
    sa.Column("state", sa.Text, nullable=False),
)

# Who has claimed which column of a pad.
pad_claims = sa.Table(
    "pad_claims",
    metadata,
    sa.Column("pad_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("profile_id", sa.String(32), nullable=False, index=True),
)

FLEETING = (servers, visits)
"""These describe running processes, so a copy leaves them out."""
