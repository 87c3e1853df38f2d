"""A Python for Windows, to build against and to bundle. It is conda-forge's."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tooling.environment import ROOT, SetUpError

VERSION = "{}.{}".format(*sys.version_info)
LICENCES = "licences"
"""A folder in it, with one folder for each of conda-forge's packages."""


def windows_python() -> Path:
    """Its folder, which is kept for the next time. The version is that of the running Python."""
    folder = ROOT / "build" / f"windows-python-{VERSION}"
    finished = folder / LICENCES / "finished"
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
    keep_licences(folder)
    finished.touch()
    return folder


def keep_licences(folder: Path) -> None:
    """micromamba leaves them in its cache, which may be emptied."""
    for record in folder.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"], "info", "licenses")
        target = folder / LICENCES / package["name"]
        target.mkdir(parents=True)
        if texts.exists():  # SQLite is in the public domain, and has none.
            shutil.copytree(texts, target, dirs_exist_ok=True)
        about = "{name} {version}, from conda-forge. Licence: {license}\n".format_map(package)
        (target / "ABOUT.txt").write_text(about, encoding="utf-8")
