"""Getting a seat, and keeping its tokens in the data folder so that one can return to it."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.files import read_text, write_text
from kibitz.base.held_files import discard
from kibitz.core.game import Game
from kibitz.matches.names import tidy
from kibitz.seats.address import Address, read_link
from kibitz.seats.calls import call
from kibitz.seats.messages import read_as, read_object
from kibitz.store.files.home import home

MOST_KIB = 16
TABLE_ID_LETTERS = 16
"""A table's invitations all begin with these."""


class SeatTokens(NamedTuple):
    address: Address
    token: str
    host_token: str = ""


class _Tokens(msgspec.Struct):
    token: str
    host_token: str = ""


class _NewTable(msgspec.Struct):
    url: str
    host_token: str


def take_seat(address: Address, name: str, language: str, is_bot: bool = False) -> SeatTokens:
    """The seat that this name has there, or a new one. A person with no name gets their latest."""
    paths = _paths(address, name, is_bot)
    if address.code:
        body: dict[str, object] = {"code": address.code}
        answer = call(address.server, f"/tables/{address.table}/transfers", language, body)
    elif held := _read(paths[0], address):
        return held
    else:
        body = {"name": name, "wait": True}
        answer = call(address.server, f"/tables/{address.table}/seats", language, body)
    held = _tokens_in(answer, address)
    _keep(held, paths)
    return held


def open_table(
    server: str, game: Game, seats: Sequence[str], name: str, language: str
) -> SeatTokens:
    """Make a table, and sit down at it as its host."""
    wanted = {"game": game.name, "rules": game.rules, "seats": seats}
    table = read_as(call(server, "/tables", language, wanted), _NewTable)
    invitation = read_link(table.url)
    own = Address(server, invitation.table)
    held = take_seat(own, name, language)._replace(host_token=table.host_token)
    _keep(held, [*_paths(own, name), *_paths(invitation, name)])
    return held


def forget(held: SeatTokens) -> None:
    for path in (home() / "seats").glob("*.json"):
        if (kept := _read(path, held.address)) and kept.token == held.token:
            discard(path)


def _tokens_in(data: object, address: Address) -> SeatTokens:
    found = read_as(data, _Tokens)
    return SeatTokens(address, found.token, found.host_token)


def _paths(address: Address, name: str, is_bot: bool = False) -> list[Path]:
    # The server is part of the key, so that no other server is ever shown these tokens.
    names = [tidy(name).casefold(), *([] if is_bot else [""])]
    link = address._replace(table=address.table[:TABLE_ID_LETTERS]).link
    keys = [json.dumps([link, name, is_bot]).encode() for name in names]
    return [home() / "seats" / f"{sha256(key).hexdigest()[:32]}.json" for key in keys]


def _read(path: Path, address: Address) -> SeatTokens | None:
    try:
        return _tokens_in(read_object(read_text(path, MOST_KIB)), address)
    except KibitzError:
        return None


def _keep(held: SeatTokens, paths: Sequence[Path]) -> None:
    # A data folder that cannot be written must not cost the seat that was just taken.
    with suppress(KibitzError, OSError):
        os.makedirs(home() / "seats", 0o700, exist_ok=True)
        for path in paths:
            write_text(path, json.dumps({"token": held.token, "host_token": held.host_token}))
