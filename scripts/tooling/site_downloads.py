"""What the site is built from: Pyodide from npm, wheels from PyPI, and Python from conda-forge."""

import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import conda_forge
from tooling.environment import CONSTRAINTS
from tooling.fetching import cached, run, run_python

# These go together: Pyodide decides the Python, down to its last number, and the wheels' platform.
PYODIDE = "314.0.8"
PYTHON = "3.14.2"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY = "numpy==2.6.0"  # The first with a wheel for browsers.

NODE = "nodejs=26.10.0"  # Only for its npm.
LIBRARIES = (
    *("alembic", "anyio", "idna", "librt", "mako", "msgspec", "mypy-extensions", "openskill"),
    *("platformdirs", "prometheus-client", "segno", "sqlalchemy", "starlette", "typing-extensions"),
)
MYPYC = ("ast-serialize", "librt", "mypy", "mypy-extensions", "pathspec", "setuptools")
LINUX = "manylinux_2_17_x86_64"
FOR_LINUX = ("markupsafe",)
"""It has no pure wheel, but runs without its binary."""


def pyodide() -> Path:
    def fetch(folder: Path) -> None:
        with TemporaryDirectory(dir=folder) as scratch:
            conda_forge.install(Path(scratch), NODE)
            node = Path(scratch, "node.exe" if sys.platform == "win32" else "bin/node")
            npm = next(Path(scratch).rglob("npm-cli.js"))
            run(node, npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}", folder=folder)
        (packed,) = folder.iterdir()
        with tarfile.open(packed) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())
        packed.unlink()

    return cached("pyodide", [PYODIDE], fetch)


def python() -> Path:
    """The folder of a Python of Pyodide's version, which writes the bytecode and the engine's C."""
    wanted = f"python={PYTHON}"
    return cached("python", [wanted], lambda folder: conda_forge.install(folder, wanted))


def python_program() -> Path:
    return python() / ("python.exe" if sys.platform == "win32" else "bin/python")


def pinned(*names: str) -> list[str]:
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    return [next(line for line in lines if line.startswith(f"{name}==")) for name in names]


def wheels(kind: str, wanted: dict[str, list[str]]) -> Path:
    """A folder with these wheels unpacked. They are listed by platform, and "" is this machine."""

    def fetch(folder: Path) -> None:
        pip = ["-m", "pip", "--disable-pip-version-check", "download", "--no-deps"]
        for platform, names in wanted.items():
            where = [f"--python-version={PYTHON}", *[f"--platform={platform}"] * bool(platform)]
            run_python(*pip, "--only-binary=:all:", f"--dest={folder}", *where, *names)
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
