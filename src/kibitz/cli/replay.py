"""`kibitz replay`."""

import json

import click

from kibitz.cli import flags, speech
from kibitz.cli.screen import open_app, wants_screen
from kibitz.cli.speech import console, say
from kibitz.cli.stored import database, match_meant
from kibitz.core.text import Joined, _
from kibitz.lines.replay import replay_in_lines
from kibitz.local import shelf
from kibitz.local.subject import of_record
from kibitz.matches.names import seat_meant
from kibitz.matches.replay import Replay


@click.command(
    help=say(Joined([_("Step through a saved game."), shelf.OR_LAST])),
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
    file = shelf.last_finished() if file is None else file
    match = match_meant(file, db)
    viewer = None if seat is None else seat_meant(seat, of_record(match).names(speech.voice))
    if as_json:
        print(json.dumps({"over": match.over, "scores": match.scores, "winners": match.winners}))
    elif wants_screen(plain):
        open_app(Replay(match, viewer))
    else:
        replay_in_lines(console(), Replay(match, viewer))
