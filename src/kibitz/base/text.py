"""Messages that are put into a language only when they are shown."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = {"en": "English", "de": "Deutsch", "cs": "Čeština"}
DOMAIN = "kibitz"
LOCALE_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


@cache
def catalogue(language: str) -> "NullTranslations":
    import gettext

    return gettext.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)


class Voice:
    """How one reader wants things said. `suits` is "french", "german" or the language's habit."""

    def __init__(
        self,
        language: str = "en",
        names: Sequence[str] = (),
        suits: str = "",
        draws_cards: bool = False,
    ) -> None:
        self.language = language
        self.names = names
        self.draws_cards = draws_cards
        """Whether cards are said by their notation, for a screen to draw them in its place."""
        self.suits = suits or ("french" if language == "en" else "german")

    def with_names(self, names: Sequence[str]) -> "Voice":
        return Voice(self.language, names, self.suits)

    def __call__(self, thing: object) -> str:
        """Say a text, a list of things ("a, b and c"), or any plain value."""
        if type(thing) is str:
            return thing
        if isinstance(thing, Text):
            return thing.say(self)
        if isinstance(thing, (list, tuple)):
            said = [self(item) for item in thing]
            if len(said) < 2:
                return "".join(said)
            return self(_("{some} and {last}", some=", ".join(said[:-1]), last=said[-1]))
        return str(thing)


class Text:
    def say(self, voice: Voice) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.say(Voice())

    def __repr__(self) -> str:
        return repr(str(self))


class Message(Text):
    def __init__(
        self, english: str, values: dict[str, object], plural: str = "", context: str = ""
    ):
        self.english = english
        self.values = values
        self.plural = plural
        self.context = context

    def say(self, voice: Voice) -> str:
        if not self.values:
            return _template(voice.language, self.english, "", self.context, 1)
        template = self.template(voice.language)
        return template.format_map({name: voice(value) for name, value in self.values.items()})

    def template(self, language: str) -> str:
        number = abs(int(str(self.values["n"]))) if self.plural else 1
        return _template(language, self.english, self.plural, self.context, number)


@lru_cache(maxsize=8192)
def _template(language: str, english: str, plural: str, context: str, number: int) -> str:
    if language == "en":
        return english if number == 1 else plural
    if plural:
        return catalogue(language).ngettext(english, plural, number)
    if context:
        return catalogue(language).pgettext(context, english)
    return catalogue(language).gettext(english)


class Name(Text):
    """Whoever has this seat."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def say(self, voice: Voice) -> str:
        if self.seat < len(voice.names):
            return voice.names[self.seat]
        return voice(_("Player {number}", number=self.seat + 1))


class Joined(Text):
    def __init__(self, parts: Sequence[object], separator: str = " ") -> None:
        self.parts = parts
        self.separator = separator

    def say(self, voice: Voice) -> str:
        return self.separator.join(voice(part) for part in self.parts if part is not None)


def _(english: str, /, **values: object) -> Text:
    return Message(english, values) if values else _plain(english)


@lru_cache(maxsize=4096)
def _plain(english: str) -> Text:
    """Always the same one, so that parts of a screen which hold it can be equal."""
    return Message(english, {})


def _n(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """A message whose form depends on a count, which it may show as {n}."""
    return Message(singular, {"n": n, **values}, plural=plural)


def _c(context: str, english: str, /, **values: object) -> Text:
    """A message that needs its context to be translated."""
    return Message(english, values, context=context)


def either(options: Sequence[object]) -> Text:
    if len(options) < 2:
        return Joined(options)
    return _("{some} or {last}", some=Joined(options[:-1], ", "), last=options[-1])


def printable(text: str) -> str:
    """A user's text with nothing left that a terminal would obey."""
    return "".join(
        letter if letter.isprintable() or _is_in_emoji(letter, text[after : after + 1]) else "?"
        for after, letter in enumerate(text, 1)
    )


def _is_in_emoji(letter: str, following: str) -> bool:
    """To Python, neither an emoji that is newer than itself nor the joiner in one is printable."""
    if letter == "\u200d" and "\u2190" <= following <= "\u2bff":
        return True
    return "\U0001f000" <= (following if letter == "\u200d" else letter) <= "\U0001faff"


def quoted(value: object) -> str:
    """A user's value, short and safe, to show in an error."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "..."
    try:
        text = value if isinstance(value, str) else repr(value)
    except (ValueError, RecursionError):  # It holds such a number, or is nested too deeply.
        return "..."
    text = printable(text[:40]) + ("..." if len(text) > 40 else "")
    return f'"{text}"' if isinstance(value, str) else text
