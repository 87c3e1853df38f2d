"""What a double-click does in the Windows download: `kibitz serve --lan --open`, with no questions.

Its window closes if it succeeds, and waits for a key if not.
"""

import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import NoReturn

from filelock import FileLock, Timeout

from kibitz.base.errors import KibitzError
from kibitz.base.streams import make_streams_forgiving
from kibitz.base.text import _, printable
from kibitz.store.files.home import home
from kibitz.terminal.cli import main as command_line
from kibitz.terminal.cli import messages
from kibitz.terminal.cli.messages import remark, say

SPARE_PORTS = 20


def main() -> NoReturn:
    make_streams_forgiving()
    try:
        messages.choose_language(sys.argv[1:])
        home().mkdir(parents=True, exist_ok=True)
        with FileLock(home() / "double-click.lock", blocking=False):
            _serve(sys.argv[1:])
    except Timeout:
        sys.exit(0 if _show_running_server() else 1)
    except (KibitzError, OSError) as error:
        reason = error.reason if isinstance(error, KibitzError) else printable(str(error))
        remark(_("Error: {reason}", reason=reason))
        sys.exit(command_line.BAD_INPUT)


def _serve(flags: list[str]) -> NoReturn:
    from kibitz.terminal.cli.serve import DEFAULT_PORT, EVERYWHERE, LOOPBACK, welcome_url

    parser = ArgumentParser("Kibitz", add_help=False, allow_abbrev=False)
    parser.add_argument("--host", default=EVERYWHERE)
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    wanted, others = parser.parse_known_args(flags)
    for line in (
        _("Kibitz is starting. Leave this window open while you play."),
        _(
            "Windows may now ask whether Python can use your network. That is Kibitz. "
            "Allow it, or no phone can join."
        ),
    ):
        print(say(line), flush=True)
    own_host = LOOPBACK if wanted.host == EVERYWHERE else wanted.host
    # Windows lets one program listen everywhere while another has the same port on loopback.
    port = _free_port({wanted.host, own_host}, wanted.port)
    if wanted.port not in (0, port):
        taken = _("Port {taken} is in use, so Kibitz takes {free}.", taken=wanted.port, free=port)
        print(say(taken), flush=True)
    (home() / "double-click.txt").write_text(welcome_url(f"http://{own_host}:{port}"), "utf-8")
    command_line.main(["serve", "--open", "--host", wanted.host, "--port", str(port), *others])


def _free_port(hosts: set[str], wanted: int) -> int:
    """If there is none, the wanted one, of which the server will say what is wrong."""
    for port in range(wanted, wanted + SPARE_PORTS):
        with suppress(OSError, OverflowError):
            for host in hosts:
                with socket.socket() as trial:
                    trial.bind((host, port))
                    port = trial.getsockname()[1]
            return port
    return wanted


def _show_running_server() -> bool:
    try:
        url = (home() / "double-click.txt").read_text("utf-8")
    except OSError:  # The first start of all has not got that far, and opens the browser itself.
        return True
    print(say(_("Kibitz is already running, at {url}", url=printable(url))), flush=True)
    return webbrowser.open(url)
