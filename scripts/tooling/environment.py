"""Keeps `.venv` up to date, and runs programs from it.

Each step leaves a stamp of its inputs when it has finished, and runs again when they differ.
"""

import os
import runpy
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "src" / "kibitz"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
STAMPS = VENV / "kibitz-stamps"
PROJECT = ROOT / "pyproject.toml"
CONSTRAINTS = ROOT / "constraints.txt"
UNFINISHED = "unfinished"


class Step(NamedTuple):
    name: str
    fingerprint: Callable[[], str]
    perform: Callable[[bool], None]
    """Is told whether its last attempt was cut short."""

    def stamp(self) -> str:
        try:
            return (STAMPS / self.name).read_text(encoding="utf-8")
        except FileNotFoundError:
            return ""

    def mark(self, stamp: str) -> None:
        STAMPS.mkdir(parents=True, exist_ok=True)
        (STAMPS / self.name).write_text(stamp, encoding="utf-8")

    def is_done(self) -> bool:
        return self.stamp() == self.fingerprint()


def program(name: str) -> str:
    return str(PROGRAMS / (name + ".exe" if sys.platform == "win32" else name))


def say(message: str) -> None:
    print(f"kibitz: {message}", file=sys.stderr, flush=True)


def prepare(*groups: str, build: bool = True) -> None:
    """Install Kibitz's needs and these extras or dependency groups; then build Kibitz itself."""
    listed = partial(_digest, [PROJECT, CONSTRAINTS])
    steps = [Step("venv", _interpreter, _create_venv)]
    steps += [Step(group, listed, partial(_install, group)) for group in ("base", *groups)]
    if build:
        steps.append(Step("build", _build_inputs, _build))
    if all(step.is_done() for step in steps):
        return
    try:
        with _exclusively():
            for step in steps:
                if not step.is_done():
                    interrupted = step.stamp() == UNFINISHED
                    step.mark(UNFINISHED)
                    step.perform(interrupted)
                    step.mark(step.fingerprint())
    except KeyboardInterrupt:
        say("interrupted. The same command carries on from here.")
        sys.exit(130)
    except OSError as error:
        _give_up(f"cannot set up {VENV}: {error}")


def hand_over(command: Sequence[str]) -> NoReturn:
    """Run a program in this one's place: same folder, same streams, its exit code."""
    if sys.platform == "win32":
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program to answer.
        sys.exit(subprocess.call(command))
    os.execv(command[0], list(command))


def _digest(files: Sequence[Path], *facts: object) -> str:
    return sha256(repr(facts).encode() + b"".join(map(Path.read_bytes, files))).hexdigest()


def _interpreter() -> str:
    return f"Python is there: {os.path.exists(program('python'))}"


def _build_inputs() -> str:
    with warnings.catch_warnings(action="ignore"):  # It warns of the binary that we are to replace.
        native = runpy.run_path(str(PACKAGE / "_native.py"))
    recipe = [PROJECT, CONSTRAINTS, ROOT / "setup.py", PACKAGE / "__init__.py"]
    catalogues = sorted(PACKAGE.glob("locale/*/*/*.po"))
    # The outputs count too, so that deleting them builds them again.
    outputs = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".so", ".pyd", ".mo"))
    compiler = os.environ.get("CC") or bool(shutil.which("cc"))
    return _digest([*recipe, *catalogues], native["binary_name"](), ROOT, compiler, outputs)


def _create_venv(interrupted: bool) -> None:
    import venv

    say(f"creating {VENV}")
    python = program("python")
    if interrupted or not os.path.exists(python):
        venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
        STAMPS.mkdir()
        (STAMPS / "venv").write_text(UNFINISHED, encoding="utf-8")
    # Debian and Ubuntu ship Python without ensurepip, so any other installer may bring pip.
    ways_to_pip = [
        [python, "-m", "pip", "--version"],
        [python, "-m", "ensurepip", "--default-pip"],
        [sys.executable, "-m", "pip", "--python", python, "install", "pip"],
        ["uv", "pip", "install", "--python", python, "pip"],
    ]
    if not any(_attempt(command)[0] for command in ways_to_pip):
        _give_up(
            "this Python has neither ensurepip nor pip. "
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )


def _install(group: str, interrupted: bool) -> None:
    import tomllib

    settings = tomllib.loads(PROJECT.read_text(encoding="utf-8"))
    groups = {
        "base": settings["build-system"]["requires"] + settings["project"]["dependencies"],
        **settings["project"]["optional-dependencies"],
        **settings["dependency-groups"],
    }
    say(f"installing the {group} libraries")
    repair = ["--force-reinstall"] if interrupted else []
    _pip_install(*repair, "--constraint", CONSTRAINTS.name, *groups[group])


def _build(interrupted: bool) -> None:
    say("building Kibitz; a new or changed engine takes a minute or two to compile")
    _pip_install("--no-build-isolation", "--no-deps", "--editable", ".")
    # Keeps the start quick where Python is told not to write bytecode as it runs.
    _attempt([program("python"), "-m", "compileall", "-q", str(PACKAGE)])
    if not any(PACKAGE.glob("*__mypyc*")):
        say("no working C compiler or Python headers found: the engine runs as pure Python")


def _pip_install(*arguments: str) -> None:
    pip = [program("python"), "-m", "pip", "--disable-pip-version-check"]
    succeeded, output = _attempt([*pip, "install", *arguments])
    if not succeeded:
        print(output, file=sys.stderr)
        _give_up("that failed, for the reason above. The same command tries again.")


def _attempt(command: Sequence[str]) -> tuple[bool, str]:
    """Run a command away from the streams, which belong to the program that follows."""
    from subprocess import DEVNULL, PIPE, STDOUT, run

    try:
        done = run(command, cwd=ROOT, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace")
    except FileNotFoundError as error:
        return False, str(error)
    return done.returncode == 0, done.stdout


def _give_up(reason: str) -> NoReturn:
    say(reason)
    sys.exit(1)


@contextmanager
def _exclusively() -> Iterator[None]:
    """One set-up at a time. SQLite's lock works on every system, and dies with its process."""
    import sqlite3

    lock = ROOT / "build" / "set-up.lock"
    lock.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(lock, timeout=0.5)) as connection:
        announced = False
        while True:
            try:
                connection.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(error) from error
            if not announced:
                say("waiting for another set-up to finish")
                announced = True
        yield
