"""`kibitz people`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import suggesting
from kibitz.base.text import _, quoted
from kibitz.matches.names import tidy
from kibitz.store.files.home import database_path
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import console, remark, say
from kibitz.terminal.cli.serve import DEFAULT_PORT, LOOPBACK, qr_code, show_owner_link
from kibitz.terminal.cli.stored import database

if TYPE_CHECKING:
    import sqlalchemy as sa

    from kibitz.store.sql.profiles import Profile

ID_SHOWN = 6


def _public_url(command: flags.Command) -> flags.Command:
    help = _("The server's address. The default is this computer's, with port 8000.")
    return flags.flag("--public-url", metavar="URL", help=help)(command)


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    help=say(_("List and look after the people who play on your server.")),
    epilog=flags.examples(
        "kibitz people", "kibitz people link North", "kibitz people merge 3fa85f North"
    ),
)
@flags.as_json
@database
@flags.language
def people(as_json: bool, db: str | None) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    from kibitz.server.people_upkeep import listing

    with _opened(db) as engine:
        found = listing(engine)
    if as_json:
        print(json.dumps({"people": found}))
    elif found:
        console().grid([[_("Id"), _("Name"), _("Since"), _("Devices")], *map(_row, found)], "")
    else:
        print(say(_("Nobody has played in a browser yet.")))


@people.command(
    help=say(_("Give a person another name.")),
    epilog=flags.examples("kibitz people rename Nroth North"),
)
@click.argument("person")
@click.argument("name")
@database
@flags.language
def rename(person: str, name: str, db: str | None) -> None:
    from kibitz.server import people_upkeep

    with _opened(db) as engine:
        before = _meant(engine, person)
        after = people_upkeep.rename(engine, before, name)
    print(say(_("{name} is now {other}.", name=_shown(before), other=_shown(after))))


@people.command(
    help=say(_("Make two people one, for good.")),
    epilog=flags.examples("kibitz people merge 3fa85f North"),
)
@click.argument("person")
@click.argument("into")
@flags.flag("--yes", is_flag=True, help=_("Do not ask first."))
@database
@flags.language
def merge(person: str, into: str, yes: bool, db: str | None) -> None:
    from kibitz.server import people_upkeep
    from kibitz.server.limits import Limits

    with _opened(db) as engine:
        gone, kept = _meant(engine, person), _meant(engine, into)
        names = {"name": _shown(gone), "other": _shown(kept)}
        question = _(
            "Merge {name} into {other}? The devices of each then open the things of both. "
            "This cannot be undone.",
            **names,
        )
        _confirm(question, yes or gone.id == kept.id)
        people_upkeep.merge(engine, kept, gone, Limits())
    print(say(_("{name} is now {other}.", **names)))


@people.command(
    help=say(_("Forget a person, for good.")), epilog=flags.examples("kibitz people remove North")
)
@click.argument("person")
@flags.flag("--yes", is_flag=True, help=_("Do not ask first."))
@database
@flags.language
def remove(person: str, yes: bool, db: str | None) -> None:
    from kibitz.server import people_upkeep

    with _opened(db) as engine:
        profile = _meant(engine, person)
        question = _(
            "Forget {name}, with their statistics, house rules and progress? "
            "This cannot be undone.",
            name=_shown(profile),
        )
        _confirm(question, yes)
        people_upkeep.remove(engine, profile)
    print(say(_("{name} is forgotten.", name=_shown(profile))))


@people.command(
    help=say(_("Print a link that makes a device this person's.")),
    epilog=flags.examples(
        "kibitz people link North",
        "kibitz people link North --public-url https://example.org/cards",
    ),
)
@click.argument("person")
@_public_url
@database
@flags.language
def link(person: str, public_url: str | None, db: str | None) -> None:
    from kibitz.server.people_upkeep import OWNERS_LINK_SECONDS, person_link

    with _opened(db) as engine:
        profile = _meant(engine, person)
        url = person_link(engine, _server_url(public_url), profile, OWNERS_LINK_SECONDS)
    if sys.stdout.isatty():
        print(qr_code(url, sys.stdout.encoding, True))
    print(url, flush=True)
    remark(_("For {name} alone. It works once, within a day.", name=_shown(profile)))
    _remark_on_guess(public_url)


@people.command(
    help=say(_("Print a new owner's link, which does all this in a browser.")),
    epilog=flags.examples("kibitz people owner"),
)
@_public_url
@database
@flags.language
def owner(public_url: str | None, db: str | None) -> None:
    if not sys.stdout.isatty():
        raise KibitzError(_("The owner's link is shown only on a terminal, so that no log has it."))
    with _opened(db) as engine:
        show_owner_link(engine, _server_url(public_url))
    _remark_on_guess(public_url)


@contextmanager
def _opened(db: str | None) -> Iterator["sa.Engine"]:
    """--db may stand before the subcommand or after it."""
    from kibitz.stats.statistics import database_errors
    from kibitz.store.sql.database import file_url, opened

    parent = click.get_current_context().parent
    url = db or (parent and parent.params.get("db")) or file_url(database_path())
    with opened(url) as engine, database_errors():
        yield engine


def _meant(engine: "sa.Engine", typed: str) -> "Profile":
    """By id or its start, or else by name: nobody can then hide another behind their own name."""
    from kibitz.store.sql import profiles

    with engine.begin() as connection:
        everybody, wanted = profiles.everybody(connection), tidy(typed).casefold()
        found = [one for one in everybody if len(wanted) >= ID_SHOWN and one.id.startswith(wanted)]
        found = found or [one for one in everybody if wanted and one.name.casefold() == wanted]
        if len(found) == 1:
            return profiles.existing(profiles.find(connection, found[0].id))
    if found:
        ids = ", ".join(one.id for one in found)
        raise KibitzError(
            _("{name} fits several people. Give an id: {ids}", name=quoted(typed), ids=ids)
        )
    complaint = _("Nobody here has the name or id {name}.", name=quoted(typed))
    raise KibitzError(suggesting(complaint, typed, [one.name for one in everybody if one.name]))


def _row(person: dict[str, Any]) -> list[object]:
    since = datetime.fromisoformat(person["created"]).astimezone().strftime("%Y-%m-%d %H:%M")
    return [person["id"][:ID_SHOWN], person["name"] or _("no name"), since, str(person["devices"])]


def _shown(profile: "Profile") -> str:
    return f"{profile.name or say(_('no name'))} ({profile.id[:ID_SHOWN]})"


def _confirm(question: object, is_settled: bool) -> None:
    if is_settled:
        return
    console().say(question)
    yes = say(_("yes"))
    if not sys.stdin.isatty():
        raise KibitzError(_("Nothing was changed. Add --yes to do it."))
    answer = console().ask(_("Type {word} to do it", word=yes)).casefold()
    if answer not in ("yes", yes):
        raise KibitzError(_("Nothing was changed."))


def _server_url(given: str | None) -> str:
    from kibitz.server.net.public_address import http_url, lan_address, read_public_url

    return read_public_url(given) if given else http_url(lan_address() or LOOPBACK, DEFAULT_PORT)


def _remark_on_guess(given: str | None) -> None:
    if not given:
        remark(_("If the server has another address, paste the link on its home page."))
