"""The flag that answers the questions about a position."""

import click

from kibitz.base.text import _
from kibitz.core.position_form import read_answers
from kibitz.terminal.cli.flags import Command, flag


def _read(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> object:
    return read_answers(" ".join(typed))


def position(command: Command) -> Command:
    """--position, which gives the command `answers`."""
    help = _('What you see, such as "hand=R13 Z B2 trump=G seat=2 bids=1". The rest is asked for.')
    return flag(
        "--position", "answers", metavar="ANSWERS", multiple=True, callback=_read, help=help
    )(command)
