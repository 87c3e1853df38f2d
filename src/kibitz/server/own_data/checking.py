"""Plays a file's matches and pads again, and trusts nothing else in it. It runs in a worker."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from kibitz.base.errors import KibitzError
from kibitz.base.json_text import parse_json
from kibitz.base.text import Joined, quoted
from kibitz.core.match import Match, notes_of
from kibitz.core.record import from_record
from kibitz.core.registry import game_names, make_game, mod_names
from kibitz.matches.loss import Loss
from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.matches.origin import as_copy_of
from kibitz.matches.outcome import NOBODY, id_of, people_in
from kibitz.matches.stamps import DAY
from kibitz.pad.sheet import Sheet
from kibitz.pad.state import MOST_ROUNDS, Pad, read_pad
from kibitz.page import own_items
from kibitz.server.own_data.file import OwnMatch, OwnPad, damaged, decoded
from kibitz.server.pad_results import columns_of
from kibitz.stats import intake
from kibitz.stats.real_cards import Column
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.results import PERSONAL, ResultRow

Entry = TypeVar("Entry")
Checked = TypeVar("Checked")


class Importer(NamedTuple):
    profile: Profile
    on_device: bool


class CheckedMatch(NamedTuple):
    row: ResultRow
    losses: list[Loss]
    other_ids: list[str]
    """Under which a server may have it already: as the original, or a merged person's copy."""


class CheckedPad(NamedTuple):
    pad: Pad
    seat: int | None
    columns: list[Column]


def each(
    check: Callable[[Entry, Importer], Checked],
    part: str,
    entries: Sequence[tuple[int, bytes]],
    shape: type[Entry],
    importer: Importer,
) -> list[Checked]:
    """`entries` have their numbers, so that a complaint can say where the fault is."""
    checked = []
    for number, text in entries:
        try:
            checked.append(check(decoded(text, shape), importer))
        except KibitzError as error:
            raise KibitzError(Joined([f'"{part}" {number}', error.reason], ": ")) from None
    return checked


def items(brought: dict[str, str], room: int) -> dict[str, str | None]:
    """None, here and below, stands for something that needs a mod which is not loaded."""
    checked = {key: own_items.checked(key, text, room) for key, text in brought.items()}
    for key, text in checked.items():
        if text is None and key.split(".")[1] in game_names():
            raise damaged(quoted(key))
    return checked


def replayed(entry: OwnMatch) -> Match | None:
    record = parse_json(bytes(entry.record).decode())
    mods = record.get("mods") if isinstance(record, dict) else None
    if isinstance(mods, list) and any(name not in mod_names() for name in mods):
        return None
    match = from_record(record)
    people = people_in(match)
    if not people or entry.seat not in (None, *people):
        raise damaged('"seat"')
    return match


def finished_match(entry: OwnMatch, importer: Importer) -> CheckedMatch | None:
    if (match := replayed(entry)) is None:
        return None
    profile, other_ids, reviews = importer.profile, [], entry.reviews
    if any(one.seat >= match.game.players for one in reviews):
        raise damaged('"reviews"')
    if not importer.on_device:
        other_ids = _make_own_copy(match, profile)
        reviews = [one for one in reviews if one.seat == entry.seat]
    # As at a table, a wrong clock is no reason to refuse a match.
    row = intake.result_of(match, intake.TABLE)
    assert row is not None
    row = intake.seated(row, {} if entry.seat is None else {entry.seat: profile.key})
    row = row.seen_by({profile.key: entry.seat})._replace(source=intake.IMPORT)
    losses = [Loss(row.id, one.seat, one.unit, one.moves, one.loss) for one in reviews]
    return CheckedMatch(
        row if importer.on_device else _personal(row, entry.seat), losses, other_ids
    )


def _make_own_copy(match: Match, profile: Profile) -> list[str]:
    """Whatever id a file claims, neither the copy nor a review of it can be taken for another's."""
    notes: Any = notes_of(match)
    marks = {owner: as_copy_of(owner, match) for owner in profile.ids}
    other_ids = [id_of(match)]
    for merged in profile.ids - {profile.id}:
        notes.update(marks[merged])
        other_ids.append(id_of(match))
    notes.update(marks[profile.id])
    return other_ids


def _personal(row: ResultRow, own_seat: int | None) -> ResultRow:
    outcome = msgspec.json.decode(row.outcome)
    for at, seat in enumerate(outcome["seats"]):
        if at != own_seat and "bot" not in seat:
            seat["who"] = NOBODY
    # It must stay the first of its line, or a match that is played on from it would count.
    ended = min(row.ended, time.time())
    return intake.with_outcome(row, outcome)._replace(source=PERSONAL, ended=ended)


def score_pad(entry: OwnPad, importer: Importer) -> CheckedPad | None:
    try:
        pad = read_pad(bytes(entry.pad).decode())
    except (ValueError, RecursionError):
        pad = decoded(entry.pad, Pad)  # This words the complaint.
    if pad.game not in game_names():
        return None
    game = make_game(pad.game, pad.rules)
    names = [tidy(name)[:LONGEST_NAME] for name in pad.names]
    _require(len(names) == game.players, "names")
    _require(entry.seat is None or entry.seat < game.players, "seat")
    _require(len(pad.rounds) <= MOST_ROUNDS and all(pad.rounds), "rounds")
    _require(0 <= pad.changes < 2**31, "changes")
    _require(0 <= pad.started < 2**33, "started")
    _require(pad.ended is None or DAY < pad.ended < 2**33, "ended")
    imported = UNSET if importer.on_device else True
    pad = replace(pad, rules=game.rules, names=names, last_change="", imported=imported)
    return CheckedPad(pad, entry.seat, columns_of(Sheet(pad)))


def _require(is_sound: bool, key: str) -> None:
    if not is_sound:
        raise damaged(f'"{key}"')
