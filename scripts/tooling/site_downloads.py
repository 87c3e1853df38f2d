"""What the site is built from: Pyodide from npm, wheels from PyPI, and Python from conda-forge."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from tooling.environment import CONSTRAINTS, ROOT, SetUpError
from tooling.windows_python import keep_licences

CACHE = ROOT / "build" / "site"
KEPT_OF_A_KIND = 3

# These go together: Pyodide decides the Python, down to its last number, and the wheels' platform.
PYODIDE = "314.0.8"
PYTHON = "3.14.2"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY = "numpy==2.6.0"  # The first with a wheel for browsers.

LIBRARIES = (
    *("alembic", "anyio", "idna", "librt", "mako", "msgspec", "mypy-extensions", "openskill"),
    *("platformdirs", "prometheus-client", "segno", "sqlalchemy", "starlette", "typing-extensions"),
)
MYPYC = ("ast-serialize", "librt", "mypy", "mypy-extensions", "pathspec", "setuptools")
LINUX = "manylinux_2_17_x86_64"
FOR_LINUX = ("markupsafe",)
"""It has no pure wheel, but runs without its binary."""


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


def run(*command: str | Path, folder: Path = ROOT, **environment: str) -> str:
    """Its output is shown only if it fails."""
    program = shutil.which(command[0])
    if program is None:
        raise SetUpError(f"building the site needs the program {command[0]} on the PATH.")
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        raise SetUpError(f"{Path(program).name} failed. The reason:\n{done.stdout}{done.stderr}")
    return done.stdout


def pyodide() -> Path:
    def fetch(folder: Path) -> None:
        run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", folder=folder)
        (packed,) = folder.iterdir()
        with tarfile.open(packed) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())
        packed.unlink()

    return cached("pyodide", [PYODIDE], fetch)


def python() -> Path:
    """The folder of a Python of Pyodide's version, which writes the bytecode and the engine's C."""

    def fetch(folder: Path) -> None:
        create = ["micromamba", "create", "--quiet", "--yes", f"--prefix={folder / 'python'}"]
        run(*create, "--override-channels", "--channel=conda-forge", f"python={PYTHON}")
        keep_licences(folder / "python")

    return cached("python", [PYTHON], fetch) / "python"


def python_program() -> Path:
    return python() / ("python.exe" if sys.platform == "win32" else "bin/python")


def pinned(*names: str) -> list[str]:
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    return [next(line for line in lines if line.startswith(f"{name}==")) for name in names]


def wheels(kind: str, wanted: dict[str, list[str]]) -> Path:
    """A folder with these wheels unpacked. They are listed by platform, and "" is this machine."""

    def fetch(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "--no-deps"]
        for platform, names in wanted.items():
            where = [f"--python-version={PYTHON}", *[f"--platform={platform}"] * bool(platform)]
            run(*pip, "--only-binary=:all:", f"--dest={folder}", *where, *names)
        for wheel in [*folder.glob("*.whl")]:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)
            wheel.unlink()

    return cached(kind, [PYTHON, wanted], fetch)


def libraries() -> Path:
    return wheels("wheels", {PLATFORM: [NUMPY, *pinned(*LIBRARIES)], LINUX: pinned(*FOR_LINUX)})


def mypyc() -> Path:
    """For the Python of Pyodide's version: mypyc writes C for the version that runs it."""
    return wheels("mypyc", {"": pinned(*MYPYC, "typing-extensions")})
