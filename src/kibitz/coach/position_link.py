"""A board as a link. All of it is in the fragment, so it opens on any server and in a terminal."""

import base64
import zlib

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.files import check_nesting
from kibitz.base.text import _
from kibitz.coach.board import Board

MARK = "#board/"
VERSION = 1
MOST_LETTERS = 32_000
MOST_BYTES = 400_000
"""Once it is unpacked."""

_DAMAGED = _("This link to a position is cut off or damaged. Ask for it again.")
_TOO_LARGE = _("This position is too large for a link.")


def link_to(board: Board) -> str:
    """What follows a server's address. Raises KibitzError if it would be too long."""
    data = msgspec.json.encode(board)
    packed = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    link = f"{MARK}{VERSION}.{packed}"
    if len(link) > MOST_LETTERS or len(data) > MOST_BYTES:
        raise KibitzError(_TOO_LARGE)
    return link


def board_in(link: str) -> Board:
    """Only reads the link: its server is not asked. Raises KibitzError."""
    # Mail breaks long lines, a terminal draws a frame around them, and a sentence may end there.
    code = "".join(link.partition(MARK)[2].replace("│", "").split()).rstrip(".")
    if len(MARK + code) > MOST_LETTERS:
        raise KibitzError(_TOO_LARGE)
    version, _dot, packed = code.partition(".")
    if version != str(VERSION):
        is_newer = packed and version.isdecimal() and len(version) < 4 and int(version) > VERSION
        newer = _("This link is from a newer Kibitz. Install that to open it.")
        raise KibitzError(newer if is_newer else _DAMAGED)
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise KibitzError(_TOO_LARGE)
        if not unpacker.eof:  # Only there is the checksum.
            raise KibitzError(_DAMAGED)
        parsed = msgspec.json.decode(data)
        check_nesting(parsed)
        return msgspec.convert(parsed, Board)
    except (ValueError, RecursionError, zlib.error):
        raise KibitzError(_DAMAGED) from None
