"""Where games are kept: `unfinished` and `finished` in the data folder.

A game that lives in a file of the user's choice has only a link there: that file's path.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from kibitz.base.errors import KibitzError, RecordError
from kibitz.base.files import in_file, write_text
from kibitz.base.held_files import discard
from kibitz.base.outputs import Tell, kept_as
from kibitz.base.text import _
from kibitz.core.match import Match, moves_of, notes_of
from kibitz.core.record import load
from kibitz.store.files.home import home

UNFINISHED = "unfinished"
FINISHED = "finished"
OR_LAST = _("The default is the match that you finished last.")


def new_path(game: str) -> Path:
    return home() / UNFINISHED / f"{datetime.now():%Y-%m-%d-%H%M}-{game}-{os.urandom(2).hex()}.json"


def next_path(path: Path, number: int) -> Path | None:
    """Where a series that the user keeps in a file of their own goes on: night-2.json."""
    if path.parent in (home() / UNFINISHED, home() / FINISHED):
        return None
    following = path.with_stem(f"{path.stem.removesuffix(f'-{number - 1}')}-{number}")
    return None if os.path.exists(following) else following


def clear_way(path: Path, match: Match, own_path: Path, tell: Tell) -> None:
    """Make sure that saving a match here loses nothing. Another match there is kept."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    if os.path.exists(own_path) and os.path.samefile(path, own_path):
        return
    try:
        other = load(path)
    except KibitzError:
        reason = _("This file exists and is not a saved game. Choose another name.")
        raise RecordError(in_file(path, reason)) from None
    own_id = notes_of(match).get("id")
    is_same = own_id and notes_of(other).get("id") == own_id and other.game == match.game
    if not is_same or moves_of(other) != moves_of(match)[: len(moves_of(other))]:
        tell(kept_as(path, keep(other, new_path(other.game.name))))


def keep(match: Match, path: Path) -> Path:
    """Save a match, and say where it is now. Raises RecordError."""
    if path.parent != home() / UNFINISHED:
        match.save(path)
        # The user's file is safe. A data folder that cannot be written must not spoil that.
        with suppress(KibitzError, OSError):
            _link(path, FINISHED if match.over else UNFINISHED)
        return path
    target = home() / FINISHED / path.name if match.over else path
    with suppress(OSError):
        target.parent.mkdir(parents=True, exist_ok=True)
    match.save(target)
    if target != path:
        discard(path)
    return target


def paths_in(folder: str) -> list[Path]:
    """The records in a folder, the latest first."""
    found = []
    for entry in (home() / folder).glob("[!.]*"):
        with suppress(OSError, ValueError):
            path = Path(entry.read_text("utf-8")) if entry.suffix == ".link" else entry
            found.append((path.stat().st_mtime_ns, path))
    return [path for _changed, path in sorted(found, reverse=True)]


def matches_in(folder: str) -> Iterator[tuple[Path, Match]]:
    """The matches in a folder that can be read, the latest first."""
    for path in paths_in(folder):
        with suppress(KibitzError):
            match = load(path)
            if match.over == (folder == FINISHED):
                yield path, match


def last_finished() -> str:
    """The file of the latest finished match. Raises KibitzError if there is none."""
    for path, _match in matches_in(FINISHED):
        return str(path)
    raise KibitzError(_("No match is finished yet. Play one, or name a saved game."))


def _link(path: Path, folder: str) -> None:
    name = sha256(os.fsencode(path)).hexdigest()[:16] + ".link"
    link = home() / folder / name
    if not link.exists():
        link.parent.mkdir(parents=True, exist_ok=True)
        write_text(link, str(path))
    discard(home() / (UNFINISHED if folder == FINISHED else FINISHED) / name)
