"""A bot in a process of its own. A thread would not do: compiled code can keep out all others."""

import multiprocessing
import secrets
import signal
from contextlib import suppress
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.bots.ladder import bot
from kibitz.bots.user import Guarded, exits, is_users
from kibitz.core.mod_loading import load_again
from kibitz.core.registry import Origin, origins
from kibitz.core.view import View


class Thinker:
    """Raises KibitzError if the bot cannot be loaded, fails or plays illegally."""

    def __init__(self, typed: str, language: str) -> None:
        self.name = typed
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_think, args=(typed, language, origins(), far_end))
        self._process.start()
        far_end.close()
        try:
            self._answer()
        except BaseException:
            self.close()
            raise

    def choose(self, view: View) -> str:
        with suppress(OSError):  # If the process has gone, the answer says so.
            self._pipe.send(view.to_dict())
        return self._answer()

    def close(self) -> None:
        self._pipe.close()
        self._process.join(1)
        self._process.kill()

    def _answer(self) -> str:
        try:
            failed, text = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise KibitzError(exits(self.name, self._process.exitcode)) from None
        if failed:
            raise KibitzError(text)
        return str(text)


def _think(typed: str, language: str, mods: list[Origin], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        try:
            load_again(mods)
            player = Guarded(typed, secrets.randbits(32)) if is_users(typed) else bot(typed)
            pipe.send((False, ""))
            while True:
                pipe.send((False, player.choose(View.from_dict(pipe.recv()))))
        except KibitzError as error:
            pipe.send((True, Voice(language)(error.reason)))
