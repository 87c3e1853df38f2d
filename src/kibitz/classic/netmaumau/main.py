"""`nmm-server`: hosts one table for NetMauMau's clients until it is stopped."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import NoReturn

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.base.event_loop import new_loop
from kibitz.base.language import locale_language
from kibitz.base.streams import make_streams_forgiving
from kibitz.base.text import Voice
from kibitz.classic.exits import exit_with
from kibitz.classic.netmaumau.addresses import interfaces, listen
from kibitz.classic.netmaumau.flags import HELP, USAGE, read_flags
from kibitz.classic.netmaumau.link import Limits
from kibitz.classic.netmaumau.server import Server
from kibitz.classic.netmaumau.settings import Settings, read_settings
from kibitz.classic.netmaumau.wire import RELEASE

FAILURE = 1
SWITCH_SECONDS = 0.0005
VERSION = f"nmm-server of Kibitz {__version__}, for the clients of NetMauMau {RELEASE}"

log = logging.getLogger(__package__)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    exit_with(lambda: _run(sys.argv[1:] if arguments is None else arguments), FAILURE)


def _run(arguments: Sequence[str]) -> int:
    make_streams_forgiving()
    logging.basicConfig(format="%(levelname)s: %(asctime)s - %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
    try:
        flags = []
        for flag, value in read_flags(arguments):
            if (answer := _answer(flag, value)) is not None:
                print(answer)
                return 0
            flags.append((flag, value))
        settings = read_settings(flags)
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(_serve(settings))
    except KibitzError as error:
        log.error("%s", Voice(locale_language())(error.reason))
        return FAILURE
    # A plain exit would wait for a bot that still thinks, or for a database that is locked.
    os._exit(0)


def _answer(flag: str, value: str) -> str | None:
    """What to print in place of serving, if the flag asks for that."""
    if flag == "--iface" and value.startswith("?"):
        return "\n".join(f"{name}: {' '.join(found)}" for name, found in interfaces().items())
    return {"--help": HELP, "--usage": USAGE, "--version": VERSION}.get(flag)


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGBREAK, signal.SIGINT):
            signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(stop.set))
    else:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop.set)
    if "NETMAUMAU_RULES" in os.environ:
        log.warning("NETMAUMAU_RULES is ignored: there are no Lua rules.")
    sockets = listen(settings.hosts, settings.port)
    hosts, port = [each.getsockname()[0] for each in sockets], sockets[0].getsockname()[1]
    log.info("%s, listens on %s, port %d.", VERSION, " and ".join(hosts), port)
    if all(ip_address(host).is_loopback for host in hosts):
        log.info("Only this computer can connect. -I 0.0.0.0 lets others in, with no login.")
    else:
        log.warning("There is no login: anybody who can reach this port can play.")
    server = Server(settings, Limits())
    # A thinking bot slows other threads, so open the statistics first, and take turns quickly.
    server.scoreboard.count_again()
    sys.setswitchinterval(SWITCH_SECONDS)
    await server.serve(sockets, stop)
    log.info("Stopped.")


if __name__ == "__main__":
    main()
