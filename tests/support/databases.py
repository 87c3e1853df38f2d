"""For tests that reach into a database of either kind."""

import pytest
import sqlalchemy as sa

from kibitz.store.sql.database import open_database


def only_on(kind):
    """For a test that is about one kind of database, or that never touches its server's."""
    return pytest.mark.parametrize("database_kind", [kind])


def sql(url, statement, **values):
    """Commits the statement, and gives its rows."""
    engine = open_database(url)
    try:
        with engine.begin() as connection:
            result = connection.execute(sa.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []
    finally:
        engine.dispose()
