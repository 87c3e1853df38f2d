"""NetMauMau's bytes. Whatever a client sends, a `read_` function returns or raises ClientError."""

import binascii
import re
from typing import NamedTuple, TypeVar

from kibitz.games.maumau.notation import SHORT_RANKS

RELEASE = "0.24.4"
GREETING = b"NetMauMau 0.2"
NEWEST_CLIENT = (0, 24)
SPOKEN_VERSION = (0, 15)

LONGEST_MESSAGE = 1024
LONGEST_NAME = 64
LARGEST_PICTURE = 1 << 20
NO_PICTURE = b"-"

SUSPEND = "SUSPEND"
TAKE_PENALTY = "ILLEGAL CARD"
# Clients know these two by their words.
PLAYER_LOST = "Lost connection to a player."
SHUT_DOWN = "The server has been shut down"

SYMBOLS = {"D": "♦", "H": "♥", "S": "♠", "C": "♣"}
CARDS = {
    rank + suit: f"{symbol} {rank}" for rank in SHORT_RANKS for suit, symbol in SYMBOLS.items()
}

_KEYWORDS = re.compile(
    "ACEROUND(STARTED|ENDED)?|BYE|CAP(END)?|CARD(ACCEPTED|COUNT|REJECTED|SGOT|TAKEN)|DIRCHANGE"
    "|(END)?STATS|ERROR|FALSE|GETCARDS|HIDDENCARDTAKEN|ILLEGAL CARD|INITIALCARD"
    "|JACK(CHOICE|MODEOFF|SUIT)|MESSAGE|NEXTPLAYER|OPENCARD|PLAYCARD(END)?|PLAYEDCARD"
    r"|PLAYER(JOINED|LIST(END.*)?|LOST|PICKSCARDS?|REJECTED|WINS\+?)|SCORES(END)?"
    "|SUSPEND(S| ON| OFF)?|TAKECOUNT|TALONSHUFFLED|TRUE|TURN|-"
)
_PLAYS = {said: card for card, said in CARDS.items()} | {
    word: word for word in (SUSPEND, TAKE_PENALTY)
}
_WISHES = {symbol: suit for suit, symbol in SYMBOLS.items()}
_VERSION = r"([0-9]{1,5})\.([0-9]{1,5})"
_PNG = b"\x89PNG\r\n\x1a\n"

Field = str | int | bytes
Meaning = TypeVar("Meaning")


class ClientError(Exception):
    """A client cannot go on. The text says why, to it and to the log."""


class Join(NamedTuple):
    version: tuple[int, int]


class Capabilities(NamedTuple):
    pass


class PlayerList(NamedTuple):
    with_pictures: bool


class Scores(NamedTuple):
    from_zero: bool
    most: int
    """0 is all."""


class Upload(NamedTuple):
    """The start of a name that comes with a picture."""

    name: bytes
    length: int
    received: bytes


def framed(*fields: Field) -> bytes:
    return b"".join((f if isinstance(f, bytes) else str(f).encode()) + b"\0" for f in fields)


def receipt(length: int) -> bytes:
    return str(length).encode().ljust(20, b"\0")


def is_fit_name(name: str) -> bool:
    """Whether clients can tell it from the fields around it, and print it safely."""
    if not name.strip() or len(name) > LONGEST_NAME:
        return False
    return name.isprintable() and "=" not in name and not _KEYWORDS.fullmatch(name)


def read_request(data: bytes) -> Join | Capabilities | PlayerList | Scores:
    """What a client answers to the greeting."""
    text = _text(data)
    if text == "CAP":
        return Capabilities()
    if found := re.fullmatch(f"NetMauMau {_VERSION}", text):
        return Join((int(found[1]), int(found[2])))
    if found := re.fullmatch(f"PLAYERLIST( {_VERSION})?", text):
        return PlayerList(with_pictures=bool(found[1]))
    if found := re.fullmatch("SCORES (NORM|ABS) ([0-9]{1,20})", text):
        return Scores(from_zero=found[1] == "ABS", most=int(found[2]))
    raise ClientError("That is neither a query nor a greeting.")


def read_name(data: bytes) -> str:
    name = _text(data)
    if not is_fit_name(name):
        raise ClientError("That name cannot be used.")
    return name


def read_upload(data: bytes) -> Upload | None:
    """Reads `+name`, NUL, length, NUL and what follows. None while the length is still to come."""
    parts = data.split(b"\0", 2)
    if len(parts) < 3 and len(data) <= LONGEST_MESSAGE:
        return None
    if len(parts) < 3 or not re.fullmatch(b"[0-9]{1,20}", parts[1]):
        raise ClientError("The picture has no length.")
    return Upload(parts[0][1:], int(parts[1]), parts[2])


def is_picture(data: bytes) -> bool:
    """Whether it is a PNG in base64, and so safe to pass on as one field."""
    try:
        return binascii.a2b_base64(data.translate(None, b"\r\n"), strict_mode=True)[:8] == _PNG
    except binascii.Error:
        return False


def read_consent(data: bytes) -> bool:
    """Whether a client stands by its picture."""
    return _one_of(data, {"OK": True, "NO": False})


def read_play(data: bytes) -> str:
    """The answer to PLAYCARD: a card in Kibitz's notation, SUSPEND or TAKE_PENALTY."""
    return _one_of(data, _PLAYS)


def read_wish(data: bytes) -> str:
    return _one_of(data, _WISHES)


def read_ace_round(data: bytes) -> bool:
    return _one_of(data, {"TRUE": True, "FALSE": False})


def _one_of(data: bytes, meanings: dict[str, Meaning]) -> Meaning:
    meaning = meanings.get(_text(data))
    if meaning is None:
        raise ClientError("That is no answer to the question.")
    return meaning


def _text(data: bytes) -> str:
    if len(data) > LONGEST_MESSAGE:
        raise ClientError("That message is too long.")
    try:
        return data.rstrip(b"\0\r\n").decode()
    except UnicodeDecodeError:
        raise ClientError("That message is not UTF-8.") from None
