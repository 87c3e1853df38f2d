"""A bot in a process of its own. A thread would not do: compiled code can keep out all others."""

import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.bots.ladder import Bot, bot
from kibitz.bots.user import Guarded, exits, is_users
from kibitz.core.registry import origins
from kibitz.core.view import View
from kibitz.workers.child import Setup
from kibitz.workers.programs import load_for_table
from kibitz.workers.worker import Arguments, Result, Worker, WorkerDiedError


class BotProcess:
    """Raises KibitzError if the bot cannot be loaded, fails or plays illegally."""

    def __init__(self, typed: str) -> None:
        self.name = typed
        self._worker = Worker(Setup(origins()))
        try:
            self._run(_load, typed)
        except BaseException:
            self._worker.close()
            raise

    def choose(self, view: View) -> str:
        return self._run(_choose, self.name, view.to_dict())

    def close(self) -> None:
        try:
            with suppress(KibitzError, TimeoutError):
                self._worker.run(sys.exit, seconds=1)  # So that the bot's open files are written.
        finally:
            self._worker.close()

    def _run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        try:
            return self._worker.run(job, *arguments)
        except WorkerDiedError as error:
            raise KibitzError(exits(self.name, error.code)) from None


@cache
def _player(typed: str) -> Bot:
    if not is_users(typed):
        return bot(typed)
    return Guarded(typed, load_for_table(typed), secrets.randbits(32))


def _load(typed: str) -> None:
    _player(typed)


def _choose(typed: str, view: dict[str, Any]) -> str:
    return _player(typed).choose(View.from_dict(view))
