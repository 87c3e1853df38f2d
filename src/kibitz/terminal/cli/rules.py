"""`kibitz rules`."""

import click

from kibitz.base.text import _
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.plain.rules import show_games, show_guide, show_named_rules, show_options


@click.command(
    help=say(_("List the games, or explain one game's rules and options.")),
    epilog=flags.examples(
        "kibitz rules",
        "kibitz rules wizard --set even_bids=forbidden",
        "kibitz rules mau-mau --preset prsi --language cs",
    ),
)
@flags.game_rules
@flags.language
def rules(asked: flags.GameFlags) -> None:
    out = console()
    if not any(asked):
        show_games(out)
        out.say(_("To learn one: {command}", command="kibitz rules wizard"))
        show_named_rules(out)
        return
    game = asked.game()
    show_guide(out, game)
    show_options(out, game)
