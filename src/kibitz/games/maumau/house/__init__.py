"""The rules that take more than a line, a module each. `rules.py` says when each one acts."""
