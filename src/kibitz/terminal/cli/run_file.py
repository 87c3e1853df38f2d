"""Follows a long run with a progress bar, and keeps its state so that it can stop and go on."""

import os
import signal
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from time import monotonic

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.held_files import discard
from kibitz.base.outputs import keep_file
from kibitz.base.text import _, printable
from kibitz.store.files.home import home
from kibitz.terminal.cli.messages import remark, say
from kibitz.terminal.cli.run_flags import LATEST
from kibitz.terminal.plain.bar import progress_bar
from kibitz.terminal.plain.pasting import to_paste

BOT_FAILED, CANNOT_GO_ON, INTERRUPTED = 1, 2, 130
FAILURES = BOT_FAILED, CANNOT_GO_ON
_SECONDS_BETWEEN_STORES = 5.0


class RunFile:
    """Where a run's progress is kept. A file that the user did not name goes when the run ends."""

    def __init__(self, kind: str, state: str | None, resume: str | None) -> None:
        self.kind = kind
        self.folder = home() / kind
        self.source = self._latest() if resume == LATEST else Path(resume) if resume else None
        fresh = self.folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.json"
        self.path = (Path(state) if state else self.source or fresh).absolute()
        self.is_users = state is not None or self.path.parent != self.folder
        if (
            state
            and os.path.lexists(state)
            and self.path != (self.source and self.source.absolute())
        ):
            reason = _("This file exists. Go on with --resume, or name another.")
            raise KibitzError(in_file(state, reason))

    def _latest(self) -> Path:
        paths = sorted(self.folder.glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
        if not paths:
            raise KibitzError(_("There is no stopped run to go on with."))
        return paths[-1]

    def store(self, write: Callable[[Path], None]) -> None:
        if not self.is_users:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
        write(self.path)

    def try_to_store(self, write: Callable[[Path], None]) -> bool:
        """A file that cannot be written must not cost the results."""
        try:
            self.store(write)
        except KibitzError as error:
            remark(error.reason)
            return False
        return True

    def follow(
        self,
        steps: Generator[None, None, None],
        write: Callable[[Path], None],
        progress: Callable[[], tuple[int, int]] | None,
        records: str | None,
    ) -> int:
        """Take a generator's steps, storing the run now and then. Gives the exit code."""
        from kibitz.arena.faults import BotError

        if self.is_users:
            self.store(write)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        stored = monotonic()
        try:
            with progress_bar(progress) as advance, closing(steps):
                for _step in steps:
                    advance()
                    if monotonic() - stored > _SECONDS_BETWEEN_STORES:
                        stored = monotonic() if self.try_to_store(write) else float("inf")
        except KeyboardInterrupt:
            return INTERRUPTED
        except BotError as error:
            remark(_("Error: {reason}", reason=error.reason))
            for line in say(error.details).splitlines():
                remark("  " + printable(line))
            self._keep_fault(error.match.save, Path(records or self.folder / "faults"))
            return BOT_FAILED
        except KibitzError as error:
            remark(_("Error: {reason}", reason=error.reason))
            return CANNOT_GO_ON
        return 0

    def _keep_fault(self, save: Callable[[Path], None], folder: Path) -> None:
        path = folder / f"fault-{self.path.stem}.json"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            keep_file(path, remark)
            save(path)
        except KibitzError as error:
            remark(error.reason)
        else:
            remark(_("The game is not scored. Its record: {file}", file=printable(str(path))))

    def close(self, write: Callable[[Path], None], finished: bool, again: list[str]) -> None:
        """`again` are the flags that going on needs besides the file."""
        if finished and not self.is_users:
            discard(self.path)
        elif self.try_to_store(write) and not finished:
            command = to_paste(self.kind, "--resume", str(self.path), *again)
            remark(_("Go on with: {command}", command=command))
