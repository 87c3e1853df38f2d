"""All that the statistics take from a finished match. It is stored, so it needs no game later."""

import json
import re
from hashlib import sha256
from typing import Any, NotRequired, TypedDict
from unicodedata import normalize

from kibitz.base.spelling import key_of
from kibitz.core.match import Match, moves_of, notes_of, ranks_of, shuffles_of
from kibitz.core.record import to_record
from kibitz.matches.bot_ratings import bot_rating, bot_ratings
from kibitz.matches.names import HUMAN, random_names, tidy

ID_DIGITS = 20
ID = re.compile(r"[0-9a-f]{6,32}")
"""A match's id in the statistics, or enough of its beginning."""
ANONYMOUS = "Anon"
"""Whoever gave no name. It reads the same in all our languages."""
LONGEST_KEPT_NAME = 64

Who = str
"""A kind, a tab, and a profile's id or a name. No name has a tab; the terminal's stand alone."""
PERSON, GUEST, TERMINAL = "person", "guest", "terminal"
NOBODY: Who = ""

_UNSEEN = re.compile("[\x00\xad\u200b-\u200f\u2060\ufeff]")
"""Stray spaces of no width, which come along when a name is pasted."""


class SeatOutcome(TypedDict, total=False):
    name: str
    """A bot's is its kind: the animal that it went by could be a person's name."""
    who: Who
    """Left out for a bot, and for a player of the terminal."""
    held: dict[str, tuple[float, float]]
    """Only of somebody who was forgotten: by standings, their rating as the match began."""
    score: int
    rank: int
    bot: bool
    mark: int
    """A built-in bot's fixed rating."""
    stand_in: bool
    assisted: bool
    measures: dict[str, tuple[int, int | None]]
    breakdowns: dict[str, list[tuple[int, int, int]]]


class Outcome(TypedDict):
    id: str
    game: str
    assisted: bool
    seats: list[SeatOutcome]
    real_cards: NotRequired[bool]


def player_key(name: str) -> str:
    """Names that differ only in case or stray spaces are one player."""
    return normalize("NFKC", normalize("NFKC", _kept(name)).casefold())


def who_is(kind: str, name: str) -> Who:
    return name if kind == TERMINAL else f"{kind}\t{name}"


def who_in(seat: SeatOutcome) -> Who:
    return NOBODY if "bot" in seat else seat.get("who", seat["name"])


def kind_of(who: Who) -> str:
    return who.rpartition("\t")[0] or TERMINAL


def name_of(who: Who) -> str:
    return who.rpartition("\t")[2]


def who_key(who: Who) -> str:
    """A key is its own key. That takes a second pass, as folding can make a name too long."""
    return who_is(kind_of(who), player_key(player_key(name_of(who))))


def as_guest(seat: SeatOutcome) -> Who:
    """Who sat at a server's table with no proof."""
    return NOBODY if who_in(seat) in (NOBODY, ANONYMOUS) else who_is(GUEST, seat["name"])


def is_nameless(name: str, drawn: list[str]) -> bool:
    return not _kept(name) or _kept(name) in drawn


def part_nameless(seats: list[SeatOutcome], names: list[str], drawn: list[str]) -> None:
    """One seat with no name is this computer's user. Several count for nobody."""
    nameless = [
        seat
        for seat, name in zip(seats, [*names, *[""] * len(seats)], strict=False)
        if "bot" not in seat and is_nameless(name, drawn)
    ]
    for seat in nameless if len(nameless) > 1 else ():
        seat["who"] = NOBODY


def people_in(match: Match) -> list[int]:
    """A record that does not say who sat there is taken to be of people."""
    kinds = notes_of(match).get("seats") or [HUMAN] * match.game.players
    return [seat for seat, kind in enumerate(kinds) if key_of(kind) in (HUMAN, "")]


def id_of(match: Match) -> str:
    """The same for every copy of a match, however its file is spelt."""
    notes = notes_of(match)
    identity: list[Any] = [notes.get("id")]
    if not identity[0]:
        names = [player_key(name) for name in notes.get("names") or ()]
        cards = match.game.write_shuffles(shuffles_of(match).made)
        identity = [notes.get("started"), names, cards]
    content = [*identity, match.game.name, moves_of(match), match.scores]
    return sha256(json.dumps(content).encode()).hexdigest()[:ID_DIGITS]


def record_text(match: Match) -> str:
    """In ASCII, which every database can hold, whatever the names are."""
    return json.dumps(to_record(match), separators=(",", ":"))


def outcome_of(match: Match) -> Outcome:
    notes, keeping, ratings = notes_of(match), match.game.scorekeeping(), bot_ratings(match.game)
    given = notes.get("names") or [""] * match.game.players
    names, stand_ins, seats = _names_of_people(match, given), notes.get("stand_ins"), []
    for seat, (score, rank) in enumerate(zip(match.scores, ranks_of(match), strict=True)):
        one = SeatOutcome(score=score, rank=rank)
        if seat in names:
            one["name"], one["measures"] = names[seat], keeping.measure(match, seat)
            if breakdowns := keeping.break_down(match, seat):
                one["breakdowns"] = {
                    key: [(at, *share) for at, share in shares.items()]
                    for key, shares in breakdowns.items()
                }
            if isinstance(stand_ins, list) and seat in stand_ins:
                one["stand_in"] = True
        else:
            typed = notes["seats"][seat]
            # The folder of a user's bot is nobody else's business.
            one["name"], one["bot"] = _kept(re.split(r"[/\\]", typed.partition("(")[0])[-1]), True
            if key_of(typed.partition("@")[0]) in ratings:
                one["name"] = one["name"].lower()
                if (rating := bot_rating(typed, match.game, notes)) is not None:
                    one["mark"] = rating
        if seat in (notes.get("assisted") or ()):
            one["assisted"] = True
        seats.append(one)
    part_nameless(seats, given, random_names(match))
    assisted = bool(notes.get("assisted"))
    return Outcome(id=id_of(match), game=match.game.name, assisted=assisted, seats=seats)


def _names_of_people(match: Match, given: list[str]) -> dict[int, str]:
    names, drawn = {seat: _kept(given[seat]) for seat in people_in(match)}, random_names(match)
    nameless = [seat for seat, name in names.items() if is_nameless(name, drawn)]
    # By their animals, which they keep when a rematch moves them to other seats.
    for number, seat in enumerate(sorted(nameless, key=lambda seat: names[seat]), 1):
        names[seat] = f"{ANONYMOUS} {number}" if number > 1 else ANONYMOUS
    return names


def _kept(name: str) -> str:
    return tidy(_UNSEEN.sub("", name))[:LONGEST_KEPT_NAME].rstrip()
