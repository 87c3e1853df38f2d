"""Alembic runs this, inside the transaction that `database.migrate` began."""

from alembic import context

if __name__ != "kibitz.store.sql.migrations.env":  # Only Alembic has a context to give.
    context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
    context.run_migrations()
