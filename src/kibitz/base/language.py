"""Which language the user wants."""

import os
import sys

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import suggesting
from kibitz.base.text import LANGUAGES, _, quoted

_NAMES = {"english": "en", "german": "de", "deutsch": "de", "czech": "cs", "čeština": "cs"}


def language_of(locale: str) -> str | None:
    """Ours among "de", "de_DE.UTF-8", "de-AT" or "German_Germany", or None."""
    word = locale.strip().lower().replace("-", "_").replace(".", "_").split("_")[0]
    return word if word in LANGUAGES else _NAMES.get(word)


def read_language(typed: str) -> str:
    language = language_of(typed)
    if language is None:
        complaint = _("There is no language {name}.", name=quoted(typed))
        raise KibitzError(suggesting(complaint, typed, LANGUAGES))
    return language


def locale_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := os.environ.get(variable):
            return next(filter(None, map(language_of, wanted.split(":"))), "en")
    if sys.platform == "win32":
        import locale

        return language_of(locale.setlocale(locale.LC_CTYPE)) or "en"
    return "en"
