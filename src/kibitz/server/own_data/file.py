"""The file's shape. It has no id of a person, table or pad, as those open things."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from kibitz.base.errors import KibitzError
from kibitz.base.files import text_of, too_deep
from kibitz.base.text import _, printable
from kibitz.stats.extras import Review, Word
from kibitz.stats.inbox_files import Count
from kibitz.table.commands import Suits

FORMAT_VERSION = 1
# The page's `file-parts.js` keeps each file that it writes within these.
MOST_KIB = 64 * 1024
MOST_MATCHES = 10_000
MOST_PADS = 1_000
MOST_UNFINISHED = 1_000

Shape = TypeVar("Shape")
ByGame = Annotated[dict[Word, Raw], Meta(max_length=100)]


class Settings(Struct, rename="camel"):
    """The page's, which it adds itself."""

    theme: Literal["", "light", "dark"] = ""
    suits: Suits = ""
    levels: Annotated[dict[Word, Word], Meta(max_length=100)] = {}
    large_cards: bool = False
    confirm: bool = False
    sound: bool = False
    tutor: bool = False


class OwnMatch(Struct):
    """`seat` is the person's, if they had one."""

    record: Raw
    seat: Count | None
    reviews: Annotated[list[Review], Meta(max_length=100)] = []


class OwnPad(Struct):
    pad: Raw
    seat: Count | None


class OwnData(Struct, kw_only=True):
    """What is `Raw` is read later, a little at a time."""

    kibitz_person: Annotated[int, Meta(ge=1)]
    name: Annotated[str, Meta(max_length=200)]
    devices: Raw = Raw(b"[]")
    settings: Settings | None = None
    rules: ByGame
    named_rules: ByGame
    progress: ByGame
    matches: Annotated[list[OwnMatch], Meta(max_length=MOST_MATCHES)]
    unfinished: Annotated[list[OwnMatch], Meta(max_length=MOST_UNFINISHED)]
    pads: Annotated[list[OwnPad], Meta(max_length=MOST_PADS)]

    def items(self) -> dict[str, str]:
        """As JSON, by the keys of `page/own_items.py`."""
        kinds = {"rules": self.rules, "named": self.named_rules, "progress": self.progress}
        return {
            f"{kind}.{game}": bytes(value).decode()
            for kind, by_game in kinds.items()
            for game, value in by_game.items()
        }


class _Head(Struct):
    kibitz_person: int | None = None


def read(data: bytes) -> OwnData:
    """Raises KibitzError."""
    text = text_of(data, MOST_KIB).lstrip()
    version = decoded(text, _Head).kibitz_person if text.startswith("{") else None
    if version is None:
        raise KibitzError(_("This is not a file from “Download my data”."))
    if version > FORMAT_VERSION:
        raise KibitzError(_("A newer Kibitz wrote this file. Install that one."))
    return decoded(text, OwnData)


def decoded(text: str | bytes | Raw, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(text, type=shape)
    except ValueError as error:
        raise damaged(printable(str(error)[:250])) from None
    except RecursionError:
        raise KibitzError(too_deep()) from None


def damaged(reason: object) -> KibitzError:
    return KibitzError(_("The file is damaged: {reason}", reason=reason))
