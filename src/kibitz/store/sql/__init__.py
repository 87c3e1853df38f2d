"""Keeps tables, moves and records in a SQL database. It knows no game."""
