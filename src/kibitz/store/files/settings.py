"""What the terminal app remembers between runs."""

import json
from contextlib import suppress
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.files import read_text, write_text
from kibitz.base.json_text import parse_json
from kibitz.base.text import LANGUAGES
from kibitz.store.files.home import home

MOST_KIB = 256
PAUSE_SECONDS = {"normal": 0.8, "quick": 0.35, "instant": 0.0, "slow": 1.5}

# The first of each is the default. An empty one follows the system or the language.
_ALLOWED = {
    "language": ["", *LANGUAGES],
    "pace": list(PAUSE_SECONDS),
    "suits": ["", "french", "german"],
    "theme": ["dark", "light"],
    "tutor": ["off", "on"],
}


class Settings:
    """Settings are a comfort: a file that cannot be read or written never stops a game."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        with suppress(KibitzError):
            found = parse_json(read_text(home() / "settings.json", MOST_KIB))
            self._values = found if isinstance(found, dict) else {}

    def __getitem__(self, key: str) -> str:
        value = self._values.get(key)
        return str(value) if value in _ALLOWED[key] else _ALLOWED[key][0]

    def cycle(self, key: str) -> None:
        allowed = _ALLOWED[key]
        self.remember(key, allowed[(allowed.index(self[key]) + 1) % len(allowed)])

    def recall(self, key: str) -> Any:
        return self._values.get(key)

    def remember(self, key: str, value: object) -> None:
        is_unread = not self._values
        self._values[key] = value
        with suppress(KibitzError, OSError):
            home().mkdir(parents=True, exist_ok=True)
            if is_unread:  # A slip of the hand must not cost all the settings.
                from kibitz.base.outputs import keep_file

                keep_file(home() / "settings.json", lambda _notice: None)
            write_text(home() / "settings.json", json.dumps(self._values, indent=1))
