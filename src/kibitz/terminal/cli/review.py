"""`kibitz review`."""

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from kibitz.base.errors import KibitzError
from kibitz.base.files import check_target, in_file
from kibitz.base.outputs import write_output
from kibitz.base.text import Joined, _, printable
from kibitz.matches.names import seat_meant
from kibitz.store.files import saved_games
from kibitz.terminal.cli import flags, messages
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.cli.stored import database, match_meant, note_losses
from kibitz.terminal.plain.console import Console
from kibitz.terminal.review_scope import of_record

if TYPE_CHECKING:
    from kibitz.coach.review import Review

MOST_JOBS = 256


@click.command(
    help=say(
        Joined(
            [_("Grade the moves of a saved game, and tell luck from skill."), saved_games.OR_LAST]
        )
    ),
    epilog=flags.examples(
        "kibitz review",
        "kibitz review night.json --seat North --html night.html",
        "kibitz review night.json --seat 1 --seat 2 --json",
    ),
)
@click.argument("file", metavar="[FILE|ID]", required=False, type=click.Path(readable=False))
@flags.flag(
    "--seat",
    "seats",
    metavar="SEAT",
    multiple=True,
    help=_("Review only this seat, by name or counting from 1. Can be repeated."),
)
@flags.as_json
@flags.flag("--html", metavar="FILE", help=_("Write the review as one web page."))
@flags.flag(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help=_("How many cores to use. The default is all."),
)
@flags.plain
@database
@flags.language
def review(
    file: str | None,
    seats: Sequence[str],
    as_json: bool,
    html: str | None,
    jobs: int | None,
    plain: bool,
    db: str | None,
) -> None:
    file = saved_games.last_finished() if file is None else file
    match = match_meant(file, db)
    names = of_record(match).names(messages.voice)
    asked = [seat_meant(typed, names) for typed in seats]
    scope = of_record(match, asked or range(match.game.players))
    if html is not None:
        _check_page(html, file)

    def keep(made: "Review") -> None:
        if db is not None:
            note_losses(made.losses(), db)

    is_written = as_json or html is not None
    if not is_written and wants_screen(plain):
        from kibitz.terminal.app.review import ReviewScreen

        open_app(lambda _app: ReviewScreen(lambda: scope, jobs, keep))
        return
    from kibitz.terminal.plain.review import make_review, show_review

    out = Console(console().voice.with_names(names))
    made = make_review(out, scope, jobs, silent=is_written)
    keep(made)
    if html is not None:
        from kibitz.coach.report import review_page

        write_output(html, review_page(made, names, out.voice), messages.remark)
    if as_json:
        print(json.dumps(made.as_data(out.voice), indent=1))
    elif html is not None:
        out.say(_("Saved in {file}", file=printable(html)))
    else:  # A database's address may hold a password, so it is never shown.
        show_review(out, scope, made, [os.fspath(file)] * (db is None))


def _check_page(html: str, record: str) -> None:
    check_target(html)
    if os.path.exists(html) and os.path.exists(record) and os.path.samefile(html, record):
        raise KibitzError(in_file(html, _("This is the saved game itself. Choose another name.")))
