"""`kibitz stats`."""

import gc
import io
import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

import click

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.text import Joined, _, _n, printable
from kibitz.terminal.cli import flags, messages
from kibitz.terminal.cli.messages import console, remark, say
from kibitz.terminal.cli.stored import database
from kibitz.terminal.plain.bar import watched
from kibitz.terminal.plain.pasting import to_paste

if TYPE_CHECKING:
    from kibitz.stats.statistics import Statistics

LISTED = 20


def _choices(command: flags.Command) -> flags.Command:
    for decorator in (
        flags.language,
        database,
        # A switch, unlike the arena's: a value would swallow the subcommand.
        flags.flag("--csv", "as_csv", is_flag=True, help=_("Print CSV for spreadsheets.")),
        flags.as_json,
        flags.flag("--game", metavar="GAME", help=_("Only this game.")),
        flags.flag("--player", metavar="NAME", help=_("Only this player.")),
    ):
        command = decorator(command)
    return command


class _Stats(click.Group):
    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if context.params["as_csv"] and "." in arguments[0] and not context.resilient_parsing:
            command = printable(f"kibitz stats --csv > {arguments[0]}")
            raise KibitzError(_("Here --csv takes no file. Write: {command}", command=command))
        return super().resolve_command(context, arguments)


@click.group(
    cls=_Stats,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    help=say(_("Show results, ratings and past matches.")),
    epilog=flags.examples(
        "kibitz stats",
        "kibitz stats --player North --game wizard",
        "kibitz stats matches --csv",
        "kibitz stats import night.json",
    ),
)
@_choices
def stats(**_flags: object) -> None:
    # Else a fifth of the run goes to searching SQLAlchemy's classes for garbage.
    gc.set_threshold(200_000)
    if click.get_current_context().invoked_subcommand:
        return
    from kibitz.ratings.csv_files import write_standings
    from kibitz.stats.scope import EVERYTHING
    from kibitz.terminal.plain.stats import show_standings

    statistics, player, game = _opened(), _given("player"), _given("game")
    data = (
        statistics.overview(EVERYTHING, game)
        if player is None
        else statistics.player(EVERYTHING, player, game)
    )
    if not _printed_for_programs(data, write_standings):
        show_standings(console(), data, _db_flags())


@stats.command(
    help=say(_("List past matches, the latest first.")),
    epilog=flags.examples(
        "kibitz stats matches --player North --limit 5", "kibitz stats matches --csv > matches.csv"
    ),
)
@flags.flag(
    "--limit",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=_("How many. The default is 20, and all for JSON and CSV."),
)
@_choices
def matches(limit: int | None, **_flags: object) -> None:
    from kibitz.ratings.csv_files import write_matches
    from kibitz.stats.scope import EVERYTHING
    from kibitz.terminal.plain.stats import show_matches

    limit = limit or (None if _given("as_json") or _given("as_csv") else LISTED)
    page = _opened().matches(EVERYTHING, _given("player"), _given("game"), limit=limit)
    if not _printed_for_programs(page, write_matches):
        show_matches(console(), page, _db_flags())


@stats.command(
    "import",
    help=say(_("Add the records in files or folders.")),
    epilog=flags.examples("kibitz stats import night.json", "kibitz stats import records"),
)
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@flags.flag("--restore", is_flag=True, help=_("Also add matches that were deleted."))
@flags.as_json
@database
@flags.language
def import_(paths: Sequence[str], restore: bool, **_flags: object) -> int:
    from kibitz.stats import exchange

    statistics = _opened_whole()
    with watched() as watch:
        counts = exchange.import_files(statistics, paths, remark, watch, restore)
    if _given("as_json"):
        print(json.dumps(counts))
    else:
        words = {
            "added": _("Added: {count}.", count=counts["added"]),
            "known": _("Known already: {count}.", count=counts["known"]),
            "bots_only": _("Left out, as only bots played: {count}.", count=counts["bots_only"]),
            "deleted": _(
                "Left out, as they were deleted: {count}. --restore adds them.",
                count=counts.get("deleted"),
            ),
            "failed": _("Refused: {count}.", count=counts["failed"]),
        }
        console().say(
            Joined([said for key, said in words.items() if counts.get(key) or key == "added"])
        )
    return 2 if counts["failed"] else 0


@stats.command(
    help=say(_("Write every match's record into a folder.")),
    epilog=flags.examples("kibitz stats export records"),
)
@click.argument("folder", type=click.Path(readable=False))
@database
@flags.language
def export(folder: str, **_flags: object) -> None:
    from kibitz.stats import exchange

    with watched() as watch:
        count = exchange.export(_opened_whole(), folder, watch, remark)
    where = printable(folder)
    print(say(_n("{n} record is in {folder}", "{n} records are in {folder}", count, folder=where)))


@stats.command(
    help=say(_("Take a match out of the statistics.")),
    epilog=flags.examples("kibitz stats delete 3fa85f6457"),
)
@click.argument("match_id", metavar="ID")
@database
@flags.language
def delete(match_id: str, **_flags: object) -> None:
    from kibitz.terminal.plain.stats import show_deleted

    show_deleted(console(), _opened_whole().delete(match_id.strip().lower()))


@stats.command(
    help=say(_("Count one name's matches for another, from now on too.")),
    epilog=flags.examples("kibitz stats merge Nroth North"),
)
@click.argument("name")
@click.argument("into")
@database
@flags.language
def merge(name: str, into: str, **_flags: object) -> None:
    from kibitz.stats import upkeep

    gone, kept = upkeep.merge(_opened_whole(), name, into)
    print(say(_("{name} now counts as {other}.", name=gone, other=kept)))
    undo = to_paste("stats", "unmerge", gone, *_db_flags())
    print(say(_("To undo it: {command}", command=undo)))


@stats.command(
    help=say(_("Undo the merge of a name.")),
    epilog=flags.examples("kibitz stats unmerge Nroth"),
)
@click.argument("name")
@database
@flags.language
def unmerge(name: str, **_flags: object) -> None:
    from kibitz.stats import upkeep

    gone, kept = upkeep.unmerge(_opened_whole(), name)
    print(say(_("{name} and {other} are two players again.", name=gone, other=kept)))


@stats.command(
    help=say(_("Derive the statistics from the records again.")),
    epilog=flags.examples("kibitz stats rebuild"),
)
@database
@flags.language
def rebuild(**_flags: object) -> None:
    from kibitz.stats import upkeep

    with watched() as watch:
        count, kept = upkeep.rebuild(_opened_whole(), messages.voice, watch)
    print(say(_("Rebuilt: {count}.", count=count)))
    for reason, number in kept.items():
        remark(Joined([_("Kept as they were: {count}.", count=number), reason]))


def _given(flag: str) -> Any:
    """A flag may stand before the subcommand or after it."""
    context = click.get_current_context()
    own, before = context.params.get(flag), context.parent and context.parent.params.get(flag)
    return before if own is None or own is False else own


def _db_flags() -> list[str]:
    """For advised commands. A URL that may hold a password is not shown."""
    url = _given("db")
    return ["--db", "URL" if "@" in url or "?" in url else url] if url else []


def _opened() -> "Statistics":
    from kibitz.stats.statistics import Statistics

    if _given("as_json") and _given("as_csv"):
        raise KibitzError(_("Choose either --json or --csv."))
    statistics = Statistics.open(_given("db"))
    click.get_current_context().call_on_close(partial(_close, statistics))
    return statistics


def _close(statistics: "Statistics") -> None:
    statistics.close()
    for path in statistics.unread:
        remark(in_file(path, _("This result cannot be read, so it is not counted.")))


def _opened_whole() -> "Statistics":
    if _given("player") is not None or _given("game") is not None:
        raise KibitzError(_("This command is for all matches: leave out --player and --game."))
    return _opened()


def _printed_for_programs(data: Any, write_csv: Callable[[Any, TextIO], None]) -> bool:
    if _given("as_json"):
        print(json.dumps(data))
    elif _given("as_csv"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Or a pipe on Windows would lose letters.
        sys.stdout.write("\ufeff")  # Without the mark, Excel garbles umlauts.
        write_csv(data, sys.stdout)
    return bool(_given("as_json") or _given("as_csv"))
