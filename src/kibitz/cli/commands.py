"""`kibitz` itself, and the list of its commands."""

import click

from kibitz import __version__, _native
from kibitz.cli import flags
from kibitz.cli.arena import arena
from kibitz.cli.check import check
from kibitz.cli.db import db
from kibitz.cli.join import join
from kibitz.cli.learn import learn
from kibitz.cli.play import play
from kibitz.cli.replay import replay
from kibitz.cli.review import review
from kibitz.cli.rules import rules
from kibitz.cli.serve import serve
from kibitz.cli.speech import say
from kibitz.cli.stats import stats
from kibitz.cli.tournament import tournament
from kibitz.cli.train import train
from kibitz.core.text import _

ENGINE = "compiled" if _native.COMPILED else "pure Python"


@click.group(
    commands=[
        play,
        learn,
        review,
        rules,
        replay,
        stats,
        serve,
        join,
        db,
        arena,
        tournament,
        train,
        check,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=say(_("Play, learn and study Mau-Mau, Wizard, Janosch and Knife Fight.")),
    epilog=flags.examples(
        "kibitz", "kibitz learn wizard", "kibitz play wizard", "kibitz rules mau-mau --preset prsi"
    ),
)
@click.version_option(
    __version__,
    message=f"kibitz %(version)s ({ENGINE})",
    help=say(_("Show the version, and whether the engine is compiled.")),
)
@flags.language
@click.pass_context
def kibitz(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(play)
