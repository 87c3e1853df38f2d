"""The rules that act on a table, a module each. `rules.py` says when each one does."""
