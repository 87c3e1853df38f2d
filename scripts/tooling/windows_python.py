"""A Python for Windows, to build against and to bundle. It is conda-forge's."""

import shutil
import sys
from pathlib import Path

from tooling.conda_forge import LICENCES, install
from tooling.environment import ROOT

VERSION = "{}.{}".format(*sys.version_info)


def windows_python() -> Path:
    """Its folder, which is kept for the next time. The version is that of the running Python."""
    folder = ROOT / "build" / f"windows-python-{VERSION}"
    finished = folder / LICENCES / "finished"
    if finished.exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    install(folder, f"python={VERSION}", "win-64")
    finished.touch()
    return folder
