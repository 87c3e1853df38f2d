"""A Python for Windows, to build against and to bundle. It is conda-forge's."""

import shutil
import subprocess
import sys
from pathlib import Path

from tooling.environment import ROOT, SetUpError

VERSION = "{}.{}".format(*sys.version_info)


def windows_python() -> Path:
    """Its folder, which is kept for the next time. The version is that of the running Python."""
    folder = ROOT / "build" / f"windows-python-{VERSION}"
    finished = folder / "conda-meta" / "finished"
    if finished.exists():
        return folder
    if not shutil.which("micromamba"):
        raise SetUpError(
            "building for Windows needs the program micromamba on the PATH, "
            "to fetch a Python for Windows from conda-forge."
        )
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", f"--prefix={folder}"]
    source = ["--override-channels", "--channel=conda-forge", f"python={VERSION}"]
    if subprocess.call([*create, *source], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SetUpError(f"micromamba could not fetch Python {VERSION} for Windows.")
    # pip lands in `lib`, which Windows could not tell from `Lib`.
    shutil.rmtree(folder / "lib" / f"python{VERSION}", ignore_errors=True)
    if (folder / "lib").exists() and not any((folder / "lib").iterdir()):
        (folder / "lib").rmdir()
    finished.touch()
    return folder
