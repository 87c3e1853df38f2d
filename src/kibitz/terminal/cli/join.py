"""`kibitz join`."""

from contextlib import closing

import click

from kibitz.base.text import _
from kibitz.matches.names import LONGEST_NAME
from kibitz.terminal.cli import completion, flags, messages
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.cli.screen import open_app, wants_screen


@click.command(
    help=say(_("Sit down at a table on a server, or let a bot sit there.")),
    epilog=flags.examples(
        "kibitz join http://192.168.1.20:8000/t/abc123 --name North",
        "kibitz join http://192.168.1.20:8000/t/abc123 --bot my_bot.py:MyBot",
    ),
)
@click.argument("url")
@flags.flag(
    "--name", default="", metavar="NAME", help=_("Your name. The same name returns to its seat.")
)
@flags.flag(
    "--bot",
    metavar="NAME",
    shell_complete=completion.bots,
    help=_("A built-in bot, or your own, plays this seat."),
)
@flags.plain
@flags.language
def join(url: str, name: str, bot: str | None, plain: bool) -> None:
    from kibitz.bots.user import is_users, short_name
    from kibitz.seats.address import read_link
    from kibitz.seats.bot_process import BotProcess
    from kibitz.seats.remote import RemoteSeat
    from kibitz.seats.tokens import take_seat
    from kibitz.terminal.plain.play import LineTable

    address, language = read_link(url), messages.voice.language
    if bot is not None:
        # The bot is loaded first, so that a broken one takes no seat.
        with closing(BotProcess(bot)) as player:
            name = name or (short_name(bot) if is_users(bot) else bot)[:LONGEST_NAME]
            seat = RemoteSeat(take_seat(address, name, language, is_bot=True), language)
            LineTable(console(), seat, bot=player).run()
        return
    seat = RemoteSeat(take_seat(address, name, language), language)
    if wants_screen(plain):
        open_app(seat)
    else:
        LineTable(console(), seat).run()
