"""`kibitz replay`."""

import json

import click

from kibitz.cli import flags, speech
from kibitz.cli.speech import console, say
from kibitz.cli.stored import database, match_meant
from kibitz.core.errors import KibitzError
from kibitz.core.text import _
from kibitz.lines.console import has_full_screen
from kibitz.lines.replay import replay_in_lines
from kibitz.matches.replay import Replay


@click.command(
    help=say(_("Step through a saved game.")),
    epilog=flags.examples("kibitz replay night.json", "kibitz replay night.json --json"),
)
@click.argument("file", metavar="FILE|ID", type=click.Path(readable=False))
@flags.flag(
    "--seat", type=int, metavar="N", help=_("Show only what this seat saw, counting from 1.")
)
@flags.as_json
@flags.plain
@database
@flags.language
def replay(file: str, seat: int | None, as_json: bool, plain: bool, db: str | None) -> None:
    match = match_meant(file, db)
    if seat is not None and not 1 <= seat <= match.game.players:
        raise KibitzError(_("This game has {count} seats.", count=match.game.players))
    if as_json:
        print(json.dumps({"over": match.over, "scores": match.scores, "winners": match.winners}))
    elif has_full_screen() and not plain:
        from kibitz.tui.app import Kibitz

        Kibitz(speech.chosen_language, Replay(match, seat and seat - 1)).run()
    else:
        replay_in_lines(console(), Replay(match, seat and seat - 1))
