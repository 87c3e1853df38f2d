"""Progress travels with each question, so its mistakes are compressed once room is short."""

import zlib
from base64 import b64decode, b64encode
from math import ceil
from typing import Any

import msgspec

MOST_GROWTH = 12
"""How many bytes a letter may unpack to. So a short text cannot cause much work."""


def fitted(progress: dict[str, Any], room: int) -> dict[str, Any]:
    """Only where packing is not enough do the last mistakes go. It may still be too large."""
    mistakes, fitting = progress["mistakes"], progress
    while mistakes and len(msgspec.json.encode(fitting)) > room:
        fitting = progress | {"mistakes": [], "packed": _packed(mistakes)}
        if (size := len(msgspec.json.encode(fitting))) > room:
            mistakes = mistakes[: len(mistakes) * room // size]
            fitting = progress | {"mistakes": mistakes}
    return fitting


def _packed(mistakes: list[Any]) -> str:
    text = msgspec.json.encode(mistakes)
    return b64encode(zlib.compress(text)).decode().ljust(ceil(len(text) / MOST_GROWTH))


def unpacked(text: str) -> Any:
    """The data of a JSON text, with its mistakes as a list. Raises ValueError."""
    data = msgspec.json.decode(text)
    if isinstance(data, dict) and isinstance(packed := data.pop("packed", None), str):
        try:
            plain = zlib.decompressobj().decompress(b64decode(packed), len(packed) * MOST_GROWTH)
        except zlib.error as error:
            raise ValueError(error) from None
        data["mistakes"] = msgspec.json.decode(plain)
    return data
