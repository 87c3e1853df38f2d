"""Keeps results and standings in the database, and reads them. `ratings` does the counting."""
