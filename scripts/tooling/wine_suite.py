"""Runs the tests under Wine, on the Windows wheel."""

import shutil
import tomllib
from pathlib import Path

from tooling import wine
from tooling.environment import CONSTRAINTS, PROJECT, ROOT, SetUpError
from tooling.progress import showing
from tooling.windows_python import windows_python
from tooling.windows_zip import install_libraries

FOLDER = ROOT / "build" / "wine" / "tests"
PYTHON = rf"C:\users\{wine.USER}\Python"
# pip reads markers as for the system that it runs on, and so misses these.
ONLY_ON_WINDOWS = ["colorama", "tzdata"]


def run_suite(wheel: Path, arguments: list[str]) -> int:
    """Gives pytest's exit code. The prefix is kept until a library's version changes."""
    stamp, wanted = FOLDER / "libraries", repr([_requirements(), CONSTRAINTS.read_bytes()])
    is_current = stamp.exists() and stamp.read_text() == wanted
    if not is_current:
        shutil.rmtree(FOLDER, ignore_errors=True)
    with wine.running(FOLDER) as prefix:
        if not is_current:
            with showing("installing Python and the test libraries for Wine"):
                _install_python(prefix.user_folder / "Python")
            (FOLDER / "dosdevices" / "unc" / "nas" / "family").mkdir(parents=True)
            stamp.write_text(wanted)
        pip = ["pip", "install", "--quiet", "--no-index", "--no-deps", "--force-reinstall"]
        if run_module(prefix, *pip, "--no-compile", wheel.relative_to(ROOT)):
            raise SetUpError("the wheel does not install under Wine.")
        # Linux and Windows must not share what Python and pytest cache, as it holds paths.
        return run_module(prefix, "pytest", "-rsfE", r"-ocache_dir=C:\pytest", *arguments)


def run_module(prefix: wine.Prefix, *arguments: object) -> int:
    return prefix.run(
        *[rf"{PYTHON}\python.exe", "-P", "-u", "-m", *arguments],
        cwd=ROOT,
        WINEPATH=rf"{PYTHON};{PYTHON}\Library\bin;{PYTHON}\Scripts",
        KIBITZ_TEST_SHARE=r"\\nas\family",
        PYTHONPYCACHEPREFIX=r"C:\pycache",
    )


def _requirements() -> list[str]:
    settings = tomllib.loads(PROJECT.read_text(encoding="utf-8"))
    return [
        *settings["build-system"]["requires"],
        *settings["project"]["dependencies"],
        *settings["dependency-groups"]["test"],
        *ONLY_ON_WINDOWS,
        "pip",
    ]


def _install_python(folder: Path) -> None:
    shutil.copytree(windows_python(), folder, symlinks=True)
    for module in folder.glob("DLLs/_wmi.pyd"):  # It crashes Wine 8, and Python does without.
        module.unlink()
    install_libraries(folder / "Lib" / "site-packages", *_requirements())
    # Dask measures Windows' coarse clock by waiting for equal readings, which Wine's never gives.
    clocks = folder / "Lib" / "site-packages" / "distributed" / "metrics.py"
    clocks.write_bytes(clocks.read_bytes().replace(b"\nif WINDOWS", b"\nif False"))
