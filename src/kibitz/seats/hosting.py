"""A server for the app's tables: the one that runs on the port, or else a child process."""

import os
import re
import runpy
import subprocess
import sys
import threading
import time
from contextlib import suppress

from kibitz.base.errors import KibitzError
from kibitz.base.files import naming_os_errors
from kibitz.base.text import _, printable
from kibitz.core.registry import mod_flags
from kibitz.store.files.home import home

USUAL_PORT = 8000
START_SECONDS = 60


class Hosting:
    def __init__(self, port: int = USUAL_PORT, lan: bool = True) -> None:
        self.port = port
        self.lan = lan
        self.child: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    def server(self, language: str) -> str:
        """Its address on this computer, once it answers. Raises KibitzError."""
        with self._starting:
            if not self._answers():
                self._start(language)
        return self._url()

    def stop(self) -> None:
        if child := self.child:
            child.kill()  # Every change is on disk before anybody hears of it.
            child.communicate()
        self.child = None

    def _url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def _answers(self) -> bool:
        from kibitz.seats.calls import call

        with suppress(KibitzError):
            return self.port != 0 and call(self._url(), "/health", "en").get("ready") is True
        return False

    def _start(self, language: str) -> None:
        self.stop()
        path = home() / "hosting.log"
        command = [sys.executable, "-P", "-m", __name__, "serve", "--port", str(self.port)]
        command += ["--language", language, *(["--lan"] if self.lan else []), *mod_flags()]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        with naming_os_errors(path):
            home().mkdir(parents=True, exist_ok=True)
            with open(path, "wb") as log:
                child = self.child = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment
                )
        deadline = time.monotonic() + START_SECONDS
        while child.poll() is None and time.monotonic() < deadline:
            said = path.read_text("utf-8", "replace")
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/", said):
                self.port = int(found[1])
                return
            time.sleep(0.05)
        self.stop()
        last_line = path.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise KibitzError(_("The server does not start. {reason}", reason=printable(last_line)))


def _run_while_parent_lives() -> None:
    """Run `kibitz` until the input closes, which it does however the parent ends."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    runpy.run_module("kibitz", run_name="__main__")


if __name__ == "__main__":
    _run_while_parent_lives()
