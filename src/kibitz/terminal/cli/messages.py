"""The language of this run of the command line."""

import gettext
import os
import sys

from kibitz.base.language import locale_language, read_language
from kibitz.base.text import DOMAIN, LOCALE_FOLDER, Voice, _, _n
from kibitz.store.files.settings import Settings
from kibitz.terminal.plain.console import Console

voice = Voice()
chosen_language: str | None = None
"""What --language asked for, if anything."""

# click looks its own messages up in our catalogue. Naming them here puts them into it.
_CLICK_MESSAGES = (
    _("Usage:"),
    _("Options"),
    _("Commands"),
    _("Show this message and exit."),
    _("Missing argument"),
    _("No such option {name!r}."),
    _("No such command {name!r}."),
    _("Option {name!r} does not take a value."),
    _("Invalid value for {param_hint}: {message}"),
    _("{value!r} is not a valid {number_type}."),
    _("{value} is not in the range {range}."),
    _n("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    _n("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    _n("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
)


def choose_language(arguments: list[str]) -> None:
    """Look ahead for --language, as it also holds for the help and for errors in other flags."""
    global voice, chosen_language
    chosen_language = None
    voice = Voice(Settings()["language"] or locale_language())
    for flag, following in zip(arguments, [*arguments[1:], None], strict=False):
        if flag.startswith("--language="):
            chosen_language = read_language(flag.partition("=")[2])
        elif flag == "--language" and following is not None:
            chosen_language = read_language(following)
    voice = Voice(chosen_language or voice.language)
    os.environ["LANGUAGE"] = voice.language
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)


def say(thing: object) -> str:
    return voice(thing)


def remark(thing: object) -> None:
    """Standard output is kept for results."""
    print(say(thing), file=sys.stderr)


def console() -> Console:
    return Console(voice)
