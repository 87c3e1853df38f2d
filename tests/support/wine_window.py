"""The zip's server in a console of Wine's, as after a double-click."""

import os
import pty
import re
import subprocess
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

import psutil
from serving import PATIENCE, Server
from tooling.environment import SetUpError
from tooling.wine import Prefix

# A double-click passes no flags, and listens on the whole network.
FLAGS = ["--host", "127.0.0.1", "--port", "0", "--bot-delay", "0"]
# Wine's cmd ends at Ctrl-C, which must not close the terminal on the server.
OPEN_TERMINAL = ["setsid", "--ctty", "sh", "-c", 'trap : INT; "$@"; exec cat', "sh"]


class Window(Server):
    def __init__(self, prefix: Prefix, launcher: Path) -> None:
        super().__init__(prefix.drive / "window")
        self.prefix, self.launcher = prefix, launcher
        self.database = prefix.user_folder / "AppData" / "Local" / "kibitz" / "kibitz.db"

    def start(self) -> "Window":
        """Returns when it has opened the browser, whose address is then `opened`."""
        note, log = self.folder / "opened.txt", self.folder / "server.log"
        note.unlink(missing_ok=True)
        log.touch()
        (self.folder / "browser.cmd").write_text("@echo %* >%~dp0opened.txt\r\n")
        self._keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (50, 200))
        self.process = subprocess.Popen(
            [*OPEN_TERMINAL, "wine", "cmd", "/c", self.launcher.name, *FLAGS],
            cwd=self.launcher.parent,
            env=self.prefix.environment | {"BROWSER": r"C:\window\browser.cmd"},
            **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
        )
        os.close(terminal)
        Thread(target=_copy, args=(self._keyboard, log), daemon=True).start()
        self._await("open the browser", lambda: note.exists() and "\n" in note.read_text())
        self.opened = note.read_text().strip('" \n')
        self.port = int(re.search(r":(\d+)/", self.opened)[1])
        return self

    def programs(self) -> list[psutil.Process]:
        """The server and its workers, which to Linux are nobody's children."""
        return [
            process
            for process in psutil.process_iter(["name", "cwd"])
            if process.info["name"] == "python.exe"
            and Path(process.info["cwd"] or "").is_relative_to(self.prefix.drive)
        ]

    def press_ctrl_c(self) -> None:
        os.write(self._keyboard, b"\x03")
        self._await("end", lambda: not self.programs())
        if os.path.exists(f"{self.database}-wal"):
            raise SetUpError(f"Ctrl-C has left the database open. The window:\n{self.log}")
        self.kill()

    def end_task(self) -> None:
        """Without warning, as Windows ends a program whose window is closed."""
        (server,) = (each for each in self.programs() if FLAGS[0] in each.cmdline())
        server.kill()
        self._await("end its workers", lambda: not self.programs())
        self.kill()

    def _await(self, deed: str, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 3 * PATIENCE
        while not is_done():
            if time.monotonic() > deadline:
                raise SetUpError(f"the zip's server does not {deed}. Its window:\n{self.log}")
            time.sleep(0.2)


def _copy(screen: int, log: Path) -> None:
    with suppress(OSError), log.open("ab", buffering=0) as file:  # The error is its end.
        while shown := os.read(screen, 65536):
            file.write(shown)
