"""The folder where Kibitz keeps a user's data."""

import os
from pathlib import Path


def database_path() -> Path:
    return home() / "kibitz.db"


def home() -> Path:
    if chosen := os.environ.get("KIBITZ_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()
    from platformdirs import user_data_path

    return user_data_path("kibitz", appauthor=False)
