"""Runs the programs that a build needs, and keeps what they have fetched or made."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from tooling.environment import ROOT, SetUpError, program

CACHE = ROOT / "build" / "site"
KEPT_OF_A_KIND = 3


def cached(kind: str, recipe: Iterable[object], make: Callable[[Path], None]) -> Path:
    """The folder that `make` has filled for this recipe, now or earlier. A path means its file."""
    parts = [part.read_bytes() if isinstance(part, Path) else part for part in recipe]
    folder = CACHE / kind / sha256(repr(parts).encode()).hexdigest()[:12]
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[: 1 - KEPT_OF_A_KIND]:
            shutil.rmtree(old, ignore_errors=True)
        scratch = Path(mkdtemp(dir=CACHE))
        try:
            make(scratch)
            if not folder.exists():  # Another build may have come first.
                scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    os.utime(folder)
    return folder


def run(*command: str | Path, folder: Path = ROOT, **environment: str) -> None:
    """Its output is shown only if it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        raise SetUpError(f"{Path(command[0]).name} failed. The reason:\n{done.stdout}{done.stderr}")


def run_python(*arguments: str | Path, **environment: str) -> None:
    """That of `.venv`."""
    run(program("python"), *arguments, folder=ROOT, **environment)
