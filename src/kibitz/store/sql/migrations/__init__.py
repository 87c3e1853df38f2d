"""Alembic migrations. Each later change to `schema.py` needs one in `versions`."""
