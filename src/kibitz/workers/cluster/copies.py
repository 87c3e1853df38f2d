"""On a cluster, copies stand in for the user's files. Anywhere else these tables are empty."""

replacements: dict[str, str] = {}
"""What to use in place of a bot's name, or of the folder for records."""
originals: dict[str, str] = {}
"""For each copy, the path that the user knows."""


def of(name: str) -> str:
    return replacements.get(name, name)


def original(path: str) -> str:
    return originals.get(path, path)
