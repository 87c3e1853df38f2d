"""A pad as it is stored: what was entered, and nothing that follows from it."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.text import _, quoted
from kibitz.core.registry import make_game
from kibitz.core.score_pad import NOBODY, ScorePad
from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.matches.outcome import player_key

FORMAT = 1
MOST_ROUNDS = 1000

Key = Annotated[str, Meta(max_length=24)]
Entry = Annotated[int, Meta(ge=NOBODY, le=99_999)] | Annotated[list[Key], Meta(max_length=100)]
"""A number, or the ranks of a hand."""
Entries = dict[Key, Entry]
"""A round's, by their questions' keys and in their order."""


class Pad(Struct, frozen=True, kw_only=True):
    kibitz: int = FORMAT
    game: str
    rules: dict[str, Any]
    names: list[str]
    """By seat. That of somebody who asked to be forgotten is empty."""
    rounds: list[Entries] = []
    stopped: bool = False
    """The players agreed to end early."""
    started: float
    ended: float | None = None
    changes: int = 0
    last_change: str = ""
    """Its id, so that one which is sent again is not made twice."""
    imported: bool | UnsetType = UNSET
    """It came to a server in a file, so its result is in no shared statistics."""


def new_pad(
    game: str, rules: dict[str, Any], names: Sequence[str], first_dealer: int, now: float
) -> tuple[Pad, list[int]]:
    """`names` go round the table. Also gives each one's seat, as the game says which seat deals."""
    settled = make_game(game, {"players": len(names)} | rules)
    players = settled.players
    if len(names) != players or first_dealer not in range(players):
        raise KibitzError(_("The pad needs {count} names, one of which deals.", count=players))
    pad = Pad(game=settled.name, rules=settled.rules, names=[], started=now)
    shift = blank_scorer(pad).deal().dealer - first_dealer
    seated = checked_names([names[(seat - shift) % players] for seat in range(players)])
    seats = [(place + shift) % players for place in range(players)]
    return msgspec.structs.replace(pad, names=seated), seats


def checked_names(typed: Sequence[str]) -> list[str]:
    names = [tidy(name) for name in typed]
    keys = [player_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key:
            raise KibitzError(_("Every player needs a name."))
        if len(name) > LONGEST_NAME:
            raise KibitzError(
                _(
                    "The name {name} is longer than {limit} letters.",
                    name=quoted(name),
                    limit=LONGEST_NAME,
                )
            )
        if keys.count(key) > 1:
            raise KibitzError(_("{name} is given twice.", name=quoted(name)))
    return names


def blank_scorer(pad: Pad) -> ScorePad:
    game = make_game(pad.game, pad.rules)
    scorer = game.score_pad()
    if scorer is None:
        raise RulesError(_("{game} has no score pad.", game=game.title))
    return scorer


def pad_text(pad: Pad) -> str:
    return msgspec.json.encode(pad).decode()


def read_pad(text: str) -> Pad:
    if msgspec.json.decode(text, type=_Versioned).kibitz > FORMAT:
        raise KibitzError(_("This score pad needs a newer Kibitz."))
    return msgspec.json.decode(text, type=Pad)


class _Versioned(Struct):
    kibitz: int
