"""`kibitz check`."""

import click

from kibitz.base.text import _
from kibitz.core.registry import game_class
from kibitz.terminal.cli import completion, flags
from kibitz.terminal.cli.messages import say


@click.command(
    help=say(_("Test a game's rules on random matches. For authors of mods.")),
    epilog=flags.examples("kibitz check sedma --mod examples/sedma.py"),
)
@click.argument("name", metavar="GAME", shell_complete=completion.games)
@flags.flag(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=12,
    metavar="N",
    help=_("How many matches to try each promise on. The default is 12."),
)
@flags.language
def check(name: str, games: int) -> int:
    from kibitz.checks.promises import PROMISES, breach

    kind, broken = game_class(name), False
    for promise in PROMISES:
        failure = breach(promise, kind, games)
        print(f"{'FAIL' if failure else 'ok':4}  {say(promise.words)}", flush=True)
        if failure:
            print(f"      {say(failure)}")
            broken = True
    return int(broken)
