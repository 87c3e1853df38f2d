"""Keeps `.venv` up to date, and runs programs from it.

Each step leaves a stamp of its inputs when it has finished, and runs again when they differ.
"""

import os
import runpy
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial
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


class SetUpError(Exception):
    pass


class Step(NamedTuple):
    name: str
    task: str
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

    def run(self) -> None:
        interrupted = self.stamp() == UNFINISHED
        self.mark(UNFINISHED)
        self.perform(interrupted)
        self.mark(self.fingerprint())


def program(name: str) -> str:
    return str(PROGRAMS / (name + ".exe" if sys.platform == "win32" else name))


def say(message: str) -> None:
    print(f"kibitz: {message}", file=sys.stderr, flush=True)


def prepare(*groups: str, build: bool = True) -> None:
    """Install Kibitz's needs and these extras or dependency groups; then build Kibitz itself."""
    listed = partial(_digest, [PROJECT, CONSTRAINTS])

    def libraries(group: str, task: str = "") -> Step:
        task = task or f"installing the {group} libraries"
        return Step(group, task, listed, partial(_install, group))

    venv = Step("venv", f"creating {VENV.name}", _interpreter, _create_venv)
    compiler = libraries("compiler", "fetching the compiler (100 MB)")
    mypyc = libraries("mypyc", "fetching mypyc")
    in_c = [Step("c", "writing C", _engine_inputs, partial(_compile, ["c"]))] * build
    engine = [Step("engine", "compiling the engine", _engine_inputs, partial(_compile, []))] * build
    kibitz = [Step("build", "installing Kibitz", _build_inputs, _build)] * build
    others = [*map(libraries, ("base", *groups))]
    # The lists of one stage run side by side.
    stages = [[[venv]], [[compiler], [mypyc, *in_c]], [engine, others], [kibitz]]
    if all(step.is_done() for stage in stages for steps in stage for step in steps):
        return
    try:
        with _exclusively():
            for number, stage in enumerate(stages, 1):
                _run_stage(stage, f"[{number}/{len(stages)}]")
    except KeyboardInterrupt:
        say("interrupted. The same command carries on from here.")
        sys.exit(130)
    except SetUpError as error:
        _give_up(str(error))
    except OSError as error:
        _give_up(f"cannot set up {VENV}: {error}")


def _run_stage(stage: list[list[Step]], place: str) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from tooling.progress import showing

    due = [[step for step in steps if not step.is_done()] for steps in stage]
    if tasks := [step.task for steps in due for step in steps]:
        with showing(f"{place} {', '.join(tasks)}"), ThreadPoolExecutor() as threads:
            list(threads.map(lambda steps: [step.run() for step in steps], due))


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


@cache  # Three steps ask for it, at every start.
def _engine_inputs() -> str:
    with warnings.catch_warnings(action="ignore"):  # It warns of the binary that we are to replace.
        native = runpy.run_path(str(PACKAGE / "_native.py"))
    recipe = [CONSTRAINTS, Path(__file__).with_name("compiling.py")]
    headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return _digest(recipe, native["binary_name"](), headers)


def _build_inputs() -> str:
    recipe = [PROJECT, ROOT / "setup.py", PACKAGE / "__init__.py"]
    catalogues = sorted(PACKAGE.glob("locale/*/*/*.po"))
    # The outputs count too, so that deleting them builds them again.
    outputs = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".so", ".pyd", ".mo"))
    return _digest([*recipe, *catalogues], _engine_inputs(), ROOT, outputs)


def _create_venv(interrupted: bool) -> None:
    import venv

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
        raise SetUpError(
            "this Python has neither ensurepip nor pip. "
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )


def _install(group: str, interrupted: bool) -> None:
    import tomllib

    settings = tomllib.loads(PROJECT.read_text(encoding="utf-8"))
    tools = settings["build-system"]["requires"]
    groups = {
        "compiler": [tool for tool in tools if tool.startswith("ziglang")],
        "mypyc": [tool for tool in tools if not tool.startswith("ziglang")],
        "base": settings["project"]["dependencies"],
        **settings["project"]["optional-dependencies"],
        **settings["dependency-groups"],
    }
    flags = ["--force-reinstall"] * interrupted + ["--no-compile"] * (
        group in ("compiler", "mypyc")
    )
    try:
        _pip_install(*flags, "--constraint", CONSTRAINTS.name, *groups[group])
    except SetUpError as error:
        lacking = _lacking_wheel(str(error))
        if lacking and group in settings["project"]["optional-dependencies"]:
            raise SetUpError(
                f"the extra {group} needs {lacking}, of which pip finds no wheel for Python "
                f"{sysconfig.get_python_version()} on {sysconfig.get_platform()}. "
                "The rest of Kibitz works without it."
            ) from None
        raise


def _lacking_wheel(pip_output: str) -> str | None:
    import re

    if "Retrying" in pip_output:  # With no network, pip finds no wheel of anything.
        return None
    found = re.search(
        r"(?:No matching distribution found for|requested \(constraint\)) ([\w.-]+)", pip_output
    )
    return found[1] if found else None


def _compile(words: list[str], interrupted: bool) -> None:
    _require([program("python"), "-P", str(Path(__file__).with_name("compiling.py")), *words])


def _build(interrupted: bool) -> None:
    _pip_install("--no-build-isolation", "--no-deps", "--editable", ".")
    # Keeps the start quick where Python is told not to write bytecode as it runs.
    _attempt([program("python"), "-m", "compileall", "-q", "-j0", str(PACKAGE)])


def _pip_install(*arguments: str) -> None:
    _require([program("python"), "-m", "pip", "--disable-pip-version-check", "install", *arguments])


def _require(command: Sequence[str]) -> None:
    succeeded, output = _attempt(command)
    if not succeeded:
        raise SetUpError(f"that failed. The same command tries again. The reason:\n{output}")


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
