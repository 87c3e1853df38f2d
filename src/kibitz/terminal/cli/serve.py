"""`kibitz serve`."""

import math
import os
import sys
from threading import Thread
from typing import TYPE_CHECKING

import click

from kibitz.base.errors import KibitzError
from kibitz.base.hosts import is_local
from kibitz.base.text import _
from kibitz.store.files.home import database_path
from kibitz.table.options import BOT_DELAY
from kibitz.terminal.cli import flags, messages
from kibitz.terminal.cli.messages import remark, say
from kibitz.terminal.cli.stored import database
from kibitz.terminal.qr import HALF_BLOCKS, qr_rows
from kibitz.terminal.uncompiled import slowness_notice

if TYPE_CHECKING:
    import sqlalchemy as sa

DEFAULT_PORT = 8000
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


@click.command(
    help=say(_("Host tables for browsers and bots.")),
    epilog=flags.examples(
        "kibitz serve --lan", "kibitz serve --public-url https://example.org/cards"
    ),
)
@flags.flag("--lan", is_flag=True, help=_("Let other devices on your network join."))
@flags.flag("--open", "opens", is_flag=True, help=_("Show the QR code for phones in the browser."))
@flags.flag("--host", metavar="ADDRESS", help=_("The address to listen on."))
@flags.flag(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=_("The port to listen on. The default is 8000."),
)
@flags.flag(
    "--public-url", metavar="URL", help=_("The address that players use, if there is a proxy.")
)
@database
@flags.flag(
    "--bot-delay",
    type=click.FloatRange(0, 60),
    default=BOT_DELAY,
    metavar="SECONDS",
    help=_("The least time that a bot takes for a move."),
)
@flags.flag(
    "--open-scoreboard",
    is_flag=True,
    help=_("Show everybody all stored matches, also those of private tables and of the terminal."),
)
@flags.flag(
    "--limit",
    "limit_settings",
    metavar="NAME=VALUE",
    multiple=True,
    help=_("Change one of the server's limits. Can be repeated."),
)
@flags.language
def serve(
    lan: bool,
    opens: bool,
    host: str | None,
    port: int,
    public_url: str | None,
    db: str | None,
    bot_delay: float,
    open_scoreboard: bool,
    limit_settings: tuple[str, ...],
) -> None:
    from kibitz.server import monitoring
    from kibitz.server.app import make_app
    from kibitz.server.limits import Limits
    from kibitz.server.net import process, public_address
    from kibitz.server.services import Services
    from kibitz.store.sql.database import file_url
    from kibitz.store.sql.store import Store

    monitoring.start_log()
    if notice := slowness_notice():
        monitoring.log.warning(say(notice))
    if math.isnan(bot_delay):  # It passes every test of a range.
        raise KibitzError(_("{value} is not in the range {range}.", value="nan", range="0<=x<=60"))
    limits = Limits.read([*os.environ.get("KIBITZ_LIMITS", "").split(), *limit_settings])
    public_url = public_url and public_address.read_public_url(public_url)
    store = Store(db or file_url(database_path()))
    listener = process.listen(host or (EVERYWHERE if lan else LOOPBACK), port)
    address, port = listener.getsockname()[:2]
    everywhere = address in (EVERYWHERE, "::")
    reachable = public_address.lan_address() if everywhere else address
    lan_url = None
    if reachable and not is_local(reachable):
        lan_url = public_address.http_url(reachable, port)
    app = make_app(
        Services(
            store,
            public_address.PublicAddress(public_url, lan_url),
            limits,
            bot_delay,
            open_scoreboard,
        )
    )
    own_url = public_address.http_url(LOOPBACK if everywhere else address, port)
    _announce(public_url or lan_url, own_url, lan or everywhere)
    if sys.stdout.isatty():  # Anything else may be a log.
        show_owner_link(store.engine, public_url or lan_url or own_url)
    print(say(_("Ctrl-C stops the server. The tables are kept.")), flush=True)
    if opens:  # Some browsers return only when they are closed.
        Thread(target=_open_browser, args=[welcome_url(own_url)], daemon=True).start()
    process.run(app, listener, limits)


def welcome_url(server_url: str) -> str:
    return f"{server_url}/welcome?language={messages.voice.language}"


def _open_browser(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        remark(_("No browser opens. Go to {url} yourself.", url=url))


def _announce(shared_url: str | None, own_url: str, for_phones: bool) -> None:
    if shared_url and for_phones:
        print(qr_code(shared_url + "/", sys.stdout.encoding, sys.stdout.isatty()))
    print(say(_("Kibitz is at {url}", url=f"{shared_url or own_url}/")))
    if shared_url:
        print(say(_("On this computer: {url}", url=f"{own_url}/")))
    elif for_phones:
        print(say(_("This computer is on no network, so other devices cannot join.")))
    else:
        print(say(_("Only this computer can join. Add --lan to let other devices in.")))


def show_owner_link(engine: "sa.Engine", server_url: str) -> None:
    from kibitz.server.people_upkeep import owner_link

    url = owner_link(engine, server_url)
    print(say(_("For you alone, to look after the people here, for a day: {url}", url=url)))


def qr_code(text: str, encoding: str, terminal: bool) -> str:
    """Drawn light on dark. In a terminal it sets those colours, so that any theme will do."""
    lines = qr_rows(text, HALF_BLOCKS.encode(encoding, "ignore").decode(encoding) == HALF_BLOCKS)
    if terminal and sys.platform != "win32" and not os.environ.get("NO_COLOR"):
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return "\n".join(lines)
