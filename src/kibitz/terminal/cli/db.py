"""`kibitz db`."""

import re
from pathlib import Path
from typing import Any

import click

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, _n, printable
from kibitz.store.files import inbox
from kibitz.store.files.home import database_path
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import remark, say
from kibitz.terminal.cli.stored import database
from kibitz.terminal.plain.bar import watched

COPY = "kibitz db copy postgresql://kibitz@localhost/kibitz"
BACKUP = "kibitz db backup backup.db"


class _Discreet(click.Group):
    """Click repeats an argument that is out of place, and a URL may hold a password."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except click.UsageError as error:
            message = re.sub(r"://.*[^')\s.]", "://...", error.format_message(), flags=re.DOTALL)
            raise click.UsageError(message, error.ctx) from None


@click.group(
    cls=_Discreet,
    invoke_without_command=True,
    help=say(_("Back up the SQLite database, or copy it into PostgreSQL.")),
    epilog=flags.examples(BACKUP, COPY),
)
@flags.language
@click.pass_context
def db(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@db.command(
    help=say(_("Write a backup into a new file, even while a server runs.")),
    epilog=flags.examples(BACKUP, "kibitz db backup club-backup.db --db sqlite:///club.db"),
)
@click.argument("file", type=click.Path(readable=False))
@database
@flags.language
def backup(file: str, db: str | None) -> None:
    from kibitz.stats.waiting import waiting_for
    from kibitz.store.sql.copying import back_up

    if "://" in file:
        raise KibitzError(_("Name the backup's file. The database's URL goes after --db."))
    source = _source(db, _("This backs up SQLite. For PostgreSQL, use pg_dump."))
    with waiting_for(source) as waiting:
        is_complete = back_up(source, Path(file), waiting.add_to)
    print(say(_("The backup is in {file}", file=printable(file))))
    if waiting.inbox_files and not is_complete:
        warning = _(
            "Another version of Kibitz wrote the database, so the backup lacks the results that "
            "wait in {folder}",
            folder=printable(str(inbox.folder())),
        )
        remark(warning)


@db.command(
    help=say(_("Copy everything into an empty PostgreSQL database.")),
    epilog=flags.examples(COPY, f"{COPY} --db sqlite:///club.db"),
)
@click.argument("url")
@database
@flags.language
def copy(url: str, db: str | None) -> None:
    from kibitz.stats.waiting import waiting_for
    from kibitz.store.sql.copying import copy_to_postgres

    source = _source(db, _("This copies from SQLite. For PostgreSQL, use pg_dump."))
    with waiting_for(source) as waiting, watched() as watch:
        counts = copy_to_postgres(source, url, waiting.add_to, watch)
    tables = _n("{n} table", "{n} tables", counts["tables"])
    results = _n("{n} finished match", "{n} finished matches", counts["results"])
    print(say(_("Copied: {tables} and {matches}.", tables=tables, matches=results)))
    print(say(_("To go on from there, give kibitz serve the same URL with --db.")))


def _source(url: str | None, if_postgres: Text) -> Path:
    from kibitz.store.sql.copying import source_file

    if source := database_path() if url is None else source_file(url):
        return source
    raise KibitzError(if_postgres)
