"""Builds the sdist and the wheels, with the tools that `prepare` has put into `.venv`."""

import platform
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling.compiling import OLDEST_GLIBC, this_python
from tooling.environment import SetUpError
from tooling.fetching import run_python
from tooling.windows_python import windows_python


def sdist(folder: Path) -> Path:
    return _build("sdist", folder, [], {})


def own_wheel(folder: Path) -> Path:
    """For the system that builds it."""
    manylinux = f"manylinux_{OLDEST_GLIBC.replace('.', '_')}_{platform.machine()}"
    is_portable = this_python().triple.endswith(f"-linux-gnu.{OLDEST_GLIBC}")
    return _build("wheel", folder, ["--plat-name", manylinux] * is_portable, {})


def windows_wheel(folder: Path) -> Path:
    python = {"KIBITZ_WINDOWS_PYTHON": str(windows_python())}
    return _build("wheel", folder, ["--plat-name", "win_amd64"], python)


def _build(kind: str, folder: Path, options: list[str], environment: dict[str, str]) -> Path:
    with TemporaryDirectory() as scratch:
        call = f"build_{kind}({scratch!r}, {{'--build-option': {options!r}}})"
        run_python("-c", f"from setuptools import build_meta; build_meta.{call}", **environment)
        (built,) = Path(scratch).iterdir()
        if "-py3-none-" in built.name:
            raise SetUpError("the engine stayed uncompiled. Are Python's headers installed?")
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(built, folder / built.name))
