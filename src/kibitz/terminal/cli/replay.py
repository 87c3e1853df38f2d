"""`kibitz replay`."""

import json

import click

from kibitz.base.text import Joined, _
from kibitz.matches.names import seat_meant
from kibitz.matches.replay import Replay
from kibitz.store.files import saved_games
from kibitz.terminal.cli import flags, messages
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.cli.stored import database, match_meant
from kibitz.terminal.plain.replay import replay_in_lines
from kibitz.terminal.review_scope import of_record


@click.command(
    help=say(Joined([_("Step through a saved game."), saved_games.OR_LAST])),
    epilog=flags.examples("kibitz replay night.json", "kibitz replay night.json --json"),
)
@click.argument("file", metavar="[FILE|ID]", required=False, type=click.Path(readable=False))
@flags.flag(
    "--seat", metavar="SEAT", help=_("Show only what this seat saw, by name or counting from 1.")
)
@flags.as_json
@flags.plain
@database
@flags.language
def replay(file: str | None, seat: str | None, as_json: bool, plain: bool, db: str | None) -> None:
    file = saved_games.last_finished() if file is None else file
    match = match_meant(file, db)
    viewer = None if seat is None else seat_meant(seat, of_record(match).names(messages.voice))
    if as_json:
        print(json.dumps({"over": match.over, "scores": match.scores, "winners": match.winners}))
    elif wants_screen(plain):
        open_app(Replay(match, viewer))
    else:
        replay_in_lines(console(), Replay(match, viewer))
