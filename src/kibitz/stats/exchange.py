"""Import and export: the records as files, and beside them what else the statistics know."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, naming_errors, os_reason, write_text
from kibitz.base.outputs import Tell, filling
from kibitz.base.text import Joined, Text, _, quoted
from kibitz.bots.user import is_users
from kibitz.core.match import notes_of
from kibitz.core.record import formatted, load
from kibitz.matches.names import tidy
from kibitz.matches.outcome import id_of
from kibitz.stats import extras, intake
from kibitz.stats.extras import Extras
from kibitz.stats.statistics import Statistics, database_errors
from kibitz.stats.upkeep import Watch, all_records
from kibitz.store.sql.results import ResultRow
from kibitz.store.sql.schema import deleted
from kibitz.table.seating import read_seat

_EXPORTED = r"\d{4}-\d\d-\d\d-\d{4}-.+\.json"

Complain = Callable[[Text | str], object]


def _files_in(paths: Sequence[str], complain: Complain) -> list[str]:
    """The files themselves, and the JSON files and extras in and below the folders."""

    def fail(error: OSError) -> None:
        complain(in_file(error.filename, os_reason(error)))

    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
            continue
        for folder, _below, names in sorted(os.walk(path, onerror=fail)):
            wanted = [name for name in names if _is_wanted(name)]
            found += [os.path.join(folder, name) for name in sorted(wanted)]
    return found


def _is_wanted(name: str) -> bool:
    return name == extras.FILE or (name.lower().endswith(".json") and name[0] != ".")


@database_errors()
def import_files(
    statistics: Statistics,
    paths: Sequence[str],
    complain: Complain,
    watch: Watch,
    restore: bool = False,
) -> dict[str, int]:
    """With `restore`, matches that were deleted come in too."""
    counts = {"added": 0, "known": 0, "bots_only": 0, "failed": 0}
    ids_by_folder, skipped = defaultdict[str, list[str]](list), 0

    def fail(reason: Text | str) -> None:
        counts["failed"] += 1
        complain(reason)

    @cache
    def doubt(kind: str) -> None:
        complain(
            _('{name} under "seats" is taken for a bot. A person is "human".', name=quoted(kind))
        )

    def rows() -> Iterator[ResultRow]:
        for done, file in enumerate(files):
            watch(done, len(files))
            folder = os.path.dirname(file)
            if os.path.basename(file) == extras.FILE or folder not in beside:
                continue
            try:
                if row := _read_file(file, beside[folder], doubt):
                    ids_by_folder[folder].append(row.id)
                    yield row
                counts["known" if row else "bots_only"] += 1
            except KibitzError as error:
                fail(error.reason)
        for folder, found in beside.items():
            # They belong to the folder, not to one record that is picked from it.
            if found and os.path.join(folder, extras.FILE) in files:
                for row in found.without_records():
                    counts["known"] += 1
                    yield row

    statistics.gather()
    files = _files_in(paths, fail)
    beside = _extras_beside(files, fail)
    for one in filter(None, beside.values()):
        extras.add_deletions(statistics.engine, one)
    for batch in intake.batches(rows()):
        skipped += _still_deleted(statistics, batch, restore)
        counts["added"] += intake.add(statistics.engine, batch)
    counts["known"] -= counts["added"] + skipped
    for folder, found in beside.items():
        if found:
            extras.add_people(statistics.engine, found)
            extras.add_reviews(statistics.engine, found, ids_by_folder[folder])
            _add_merges(statistics, found, complain)
    statistics.catch_up()
    return counts | ({"deleted": skipped} if skipped else {})


def _extras_beside(files: Sequence[str], fail: Complain) -> dict[str, Extras | None]:
    """By folder. One whose extras cannot be read is left out: a second try could not mend it."""
    found = {}
    for folder in dict.fromkeys(map(os.path.dirname, files)):
        try:
            found[folder] = extras.read(folder)
        except KibitzError as error:
            advice = _("No record beside it was read. To do without it, move it away.")
            fail(Joined([error.reason, advice], "\n"))
    return found


def _still_deleted(statistics: Statistics, rows: Sequence[ResultRow], restore: bool) -> int:
    among = deleted.c.id.in_([row.id for row in rows])
    with statistics.engine.begin() as connection:
        if restore:
            connection.execute(deleted.delete().where(among))
        gone = set(connection.scalars(sa.select(deleted.c.id).where(among)))
    return sum(row.id in gone for row in rows)


def _add_merges(statistics: Statistics, found: Extras, tell: Complain) -> None:
    added, clashing = extras.add_merges(statistics.engine, found)
    for name, other in added:
        tell(_("{name} now counts as {other}.", name=tidy(name), other=tidy(other)))
    for name in clashing:
        tell(_("{name} is merged into another name here, and stays so.", name=quoted(name)))


def _read_file(file: str, beside: Extras | None, doubt: Callable[[str], None]) -> ResultRow | None:
    match = load(file)
    for kind in notes_of(match).get("seats") or ():
        try:
            if kind.strip() and not is_users(kind):
                read_seat(kind)
        except KibitzError:
            doubt(kind)
    about = beside.matches.get(id_of(match)) if beside else None
    with naming_errors(file):
        if about is None:
            return intake.result_of_file(match, intake.IMPORT)
        row = intake.result_of(match, intake.IMPORT, about.ended)
    return about.applied_to(row) if row else None


@database_errors()
def export(statistics: Statistics, folder: str, watch: Watch, tell: Tell) -> int:
    """Writes a file for each record, and says how many. The same match gets the same file."""
    statistics.gather()
    with statistics.engine.begin() as connection:
        own = extras.stored(connection)
    recorded = [key for key, about in own.matches.items() if not about.outcome]
    with filling(folder, _EXPORTED, tell) as draft:
        extras.write(draft, own)
        for batch in all_records(statistics, watch, recorded):
            for match_id, game, ended, record in batch:
                word = "".join(letter for letter in game if letter.isalnum() or letter == "-")
                name = f"{datetime.fromtimestamp(ended, UTC):%Y-%m-%d-%H%M}-{word}-{match_id}.json"
                with naming_errors(os.path.join(folder, name)):
                    write_text(os.path.join(draft, name), formatted(json.loads(record)))
    return len(recorded)
