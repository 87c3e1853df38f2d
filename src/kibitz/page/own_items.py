"""A person's items as JSON texts: which to keep, and how two join.

`rules.GAME` are the house rules in force, `rules.GAME.EDITION` those put aside while another
edition is played, `named.GAME` the rules that have a name, and `progress.GAME` what was learned.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Annotated, Any

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.coach.own_mistakes import key_of, position_key
from kibitz.coach.progress import MISTAKES_KEPT
from kibitz.coach.progress_merge import merged
from kibitz.core.registry import game_class, game_names, make_game
from kibitz.core.rules_file import LONGEST_NAME
from kibitz.page.learning import read_progress
from kibitz.page.packed_progress import fitted, unpacked
from kibitz.table.refusals import Refusal

NOTHING = "null"
RULES_BYTES = 16_384
NAMED_BYTES = 65_536
MOST_NAMED = 60
"""For one game. The page stops at a third of this, so that the lists of devices can join."""


class Named(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    rules: dict[str, object]


def checked(key: str, text: str, room: int) -> str | None:
    """As it is to be stored. None for what is damaged, too large, or of a game unknown here."""
    kind, _dot, game = key.partition(".")
    game, dot, edition = game.partition(".")
    if kind not in ("rules", "named", "progress") or game not in game_names():
        return None
    if dot and (kind != "rules" or edition not in (game, *game_class(game).own_names)):
        return None
    if text == NOTHING:
        return text
    try:
        if kind == "rules":
            rules = msgspec.json.encode(msgspec.json.decode(text, type=dict[str, object]))
            return rules.decode() if len(rules) <= RULES_BYTES else None
        if kind == "named":
            return _named_text(msgspec.json.decode(text, type=list[Named]))
        return _fitted(read_progress(make_game(game, {}), text).as_data(), room)
    except (KibitzError, ValueError, RecursionError):
        return None


def joined(
    key: str, first: str, second: str, room: int, shared_drills: Mapping[str, Sequence[int]]
) -> str:
    """Of two checked texts. House rules are one whole, so the `first` stand.

    Raises Refusal if the named rules of both do not fit into one list.
    """
    if first == NOTHING:
        return second
    if second in (NOTHING, first) or key.startswith("rules."):
        return first
    if key.startswith("named."):
        if named := _named_text(_all_named(first, second)):
            return named
        reason = _(
            "Together these are too many sets of rules for {game}. Delete some first.",
            game=game_class(key.partition(".")[2]).title,
        )
        raise Refusal("bad_request", reason)
    both = merged(unpacked(first), unpacked(second), shared_drills)
    return _fitted(both, room) or first


def with_imported(key: str, held: str, brought: str, room: int) -> str:
    """A file may be old, or come twice: what is held goes first, and no answers are added up."""
    if not key.startswith("progress.") or NOTHING in (held, brought):
        return joined(key, held, brought, room, {})
    older = unpacked(brought)
    both = merged(older, unpacked(held), older["drills"], other_first=True)
    return checked(key, msgspec.json.encode(both).decode(), room) or held


def with_rules_named(
    held: Mapping[str, str], brought: Mapping[str, str], name: str
) -> dict[str, str]:
    """The items `brought`. Their house rules that yield to those `held` get this name, and stay."""
    items = dict(brought)
    for key, text in brought.items():
        if not key.startswith("rules.") or held.get(key, NOTHING) in (NOTHING, text):
            continue
        with suppress(KibitzError, ValueError):
            game = make_game(key.split(".")[1], msgspec.json.decode(text, type=dict[str, object]))
            if game.spelled_house_rules():
                own = msgspec.json.encode([Named(name, dict(game.rules))]).decode()
                named = f"named.{game.name}"
                items[named] = joined(named, items.get(named, NOTHING), own, 0, {})
    return items


def share_a_past(first: str, second: str) -> bool:
    """Whether two texts of progress show that they went on from the same one."""
    if NOTHING in (first, second):
        return False
    one, other = unpacked(first), unpacked(second)
    if _traces(one) and _traces(other):
        return not _traces(one).isdisjoint(_traces(other))
    return bool(one["drills"] == other["drills"])


def _traces(progress: dict[str, Any]) -> set[object]:
    puzzles = map(tuple, progress.get("puzzles", []))
    return {*puzzles, *progress.get("settled", []), *map(key_of, progress["mistakes"])}


def mistakes_left_out(key: str, held: str, brought: str) -> int:
    """How many of a file's had no room: after the import they are neither held nor mended."""
    if not key.startswith("progress.") or NOTHING in (held, brought):
        return 0
    own, theirs = unpacked(held), unpacked(brought).get("mistakes", [])
    mistakes = own.get("mistakes", [])
    known = {*own.get("settled", []), *map(key_of, mistakes), *map(position_key, mistakes)}
    return sum(known.isdisjoint([key_of(one), position_key(one)]) for one in theirs)


def _all_named(first: str, second: str) -> list[Named]:
    """None is lost: where one name has two meanings, the second gets a number."""
    kept = {one.name: one for one in msgspec.json.decode(first, type=list[Named])}
    for one in msgspec.json.decode(second, type=list[Named]):
        numbered = (f"{one.name[: LONGEST_NAME - 5]} {number}" for number in count(2))
        for name in chain([one.name], numbered):
            if kept.setdefault(name, Named(name, one.rules)).rules == one.rules:
                break
    return list(kept.values())


def _named_text(named: list[Named]) -> str | None:
    text = msgspec.json.encode(named)
    return text.decode() if len(text) <= NAMED_BYTES and len(named) <= MOST_NAMED else None


def _fitted(progress: dict[str, Any], room: int) -> str | None:
    progress["mistakes"] = progress["mistakes"][:MISTAKES_KEPT]
    text = msgspec.json.encode(fitted(progress, room))
    return text.decode() if len(text) <= room else None
