"""What the long-running commands share: their flags, the progress bar, stopping and going on."""

import os
import re
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from time import monotonic

import click

from kibitz.cli import flags
from kibitz.cli.speech import say
from kibitz.core.errors import KibitzError
from kibitz.core.files import check_target, in_file
from kibitz.core.game import Game
from kibitz.core.registry import game_class
from kibitz.core.text import Text, _, printable, quoted
from kibitz.lines.bar import progress_bar
from kibitz.local.home import home

LATEST = ""
USUAL_MOVE_TIME = 60.0
BOT_FAILED, CANNOT_GO_ON, INTERRUPTED = 1, 2, 130
FAILURES = BOT_FAILED, CANNOT_GO_ON
_SECONDS_BETWEEN_STORES = 5.0
_ADDRESS = r"(?:(?:tcp|tls)://)?(?:[\w.-]{1,253}|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})"


def _read_cluster(
    context: click.Context, parameter: click.Parameter, typed: str | None
) -> str | None:
    if typed is None:
        return None
    found = re.fullmatch(_ADDRESS, typed)
    if not (found and 0 < int(found[1]) < 2**16):
        reason = _(
            "--cluster takes a scheduler's address, such as {example}, not {value}.",
            example="tcp://127.0.0.1:8786",
            value=quoted(typed),
        )
        raise KibitzError(reason)
    if not find_spec("distributed"):
        command = "pip install '.[cluster]'"
        raise KibitzError(
            _("--cluster needs the extra cluster. Install it: {command}", command=command)
        )
    return typed


def cluster_flag(command: flags.Command) -> flags.Command:
    help = _("Play on the Dask cluster whose scheduler has this address.")
    return flags.flag("--cluster", metavar="ADDRESS", callback=_read_cluster, help=help)(command)


def run_flags(command: flags.Command) -> flags.Command:
    for decorator in (
        flags.language,
        flags.flag(
            "--resume",
            metavar="[FILE]",
            is_flag=False,
            flag_value=LATEST,
            help=_("Go on with a stopped run: this one, or else the latest."),
        ),
        flags.flag("--state", metavar="FILE", help=_("Keep the run's progress in this file.")),
        flags.flag("--save", metavar="DIR", help=_("Keep every game's record in this folder.")),
        flags.flag(
            "--csv",
            metavar="[FILE]",
            is_flag=False,
            flag_value="-",
            help=_("Print CSV, or write it to this file."),
        ),
        flags.as_json,
        flags.flag(
            "--move-time",
            type=float,
            default=USUAL_MOVE_TIME,
            metavar="SECONDS",
            help=_("How long your own bot may take for a move. The default is 60."),
        ),
        cluster_flag,
        flags.jobs,
        flags.seed,
    ):
        command = decorator(command)
    return command


def check_output(as_json: bool, csv: str | None) -> None:
    if as_json and csv == "-":
        raise KibitzError(_("--json and --csv cannot both be printed. Give --csv a file."))
    if csv:
        check_target(csv)


def check_unchanged(given: dict[str, tuple[object, object]]) -> None:
    """For each flag, what was typed beside --resume, if anything, and what the file holds."""
    for name, (typed, kept) in given.items():
        if typed is not None and typed != kept:
            raise KibitzError(_("{flag} does not agree with the stopped run.", flag=name))


def check_same_rules(
    game: Game, name: str | None, preset: str | None, settings: Sequence[str], file: str | None
) -> None:
    check_unchanged({"GAME": (name and game_class(name).name, game.name)})
    if preset or settings or file:
        typed = flags.settled_game(game.name, str(game.players), preset, settings, file)
        check_unchanged({"--rules" if file else "--set" if settings else "--preset": (typed, game)})


def flags_to_repeat(move_time: float | None, save: str | None, cluster: str | None) -> list[str]:
    """A stored run holds no path, clock or address, as those belong to the machine."""
    clock = [] if move_time == USUAL_MOVE_TIME else ["--move-time", f"{move_time:g}"]
    return clock + (["--save", save] if save else []) + (["--cluster", cluster] if cluster else [])


class Keeper:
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
            for line in error.details.splitlines():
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
            save(path)
        except KibitzError as error:
            remark(error.reason)
        else:
            remark(_("The game is not scored. Its record: {file}", file=printable(str(path))))

    def close(self, write: Callable[[Path], None], finished: bool, again: list[str]) -> None:
        """`again` are the flags that going on needs besides the file."""
        if finished and not self.is_users:
            with suppress(OSError):
                self.path.unlink()
        elif self.try_to_store(write) and not finished:
            import shlex
            import subprocess

            join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
            command = join(["kibitz", self.kind, "--resume", str(self.path), *again])
            remark(_("Go on with: {command}", command=printable(command)))


def remark(text: Text | str) -> None:
    print(say(text), file=sys.stderr)


def print_data(data: object, as_json: bool, csv: str | None, table: Callable[[], str]) -> bool:
    """Give programs what they asked for, and say whether that took standard output."""
    import json

    from kibitz.arena.stored import write_file

    if as_json:
        print(json.dumps(data, indent=1))
    if csv == "-":
        print(table(), end="")
    elif csv:
        write_file(csv, table())
    return as_json or csv == "-"
