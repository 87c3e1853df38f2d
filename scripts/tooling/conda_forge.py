"""Installs from conda-forge with conda's own library, py-rattler, which pip fetches."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from tooling.fetching import cached, run_python

RATTLER = "py-rattler==0.30.0"
LICENCES = "licences"
"""A folder in the installation, with one folder for each package."""

_fetching_rattler = Lock()


def install(folder: Path, wanted: str, platform: str = "") -> None:
    """With all that it depends on. The platform is conda's name for one, or "" for this machine."""

    def fetch(target: Path) -> None:
        run_python("-m", "pip", "install", "--only-binary=:all:", f"--target={target}", RATTLER)

    with _fetching_rattler:
        rattler = cached("rattler", [RATTLER], fetch)
    path = os.pathsep.join(map(str, [rattler, Path(__file__).parents[1]]))
    with TemporaryDirectory(dir=rattler.parents[1]) as cache:
        run_python("-Pm", __name__, folder, wanted, platform, cache, PYTHONPATH=path)
        _keep_licences(folder)


def _keep_licences(folder: Path) -> None:
    """They are only in the cache."""
    for record in folder.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"], "info", "licenses")
        target = folder / LICENCES / package["name"]
        target.mkdir(parents=True)
        if texts.exists():  # SQLite is in the public domain, and has none.
            shutil.copytree(texts, target, dirs_exist_ok=True)
        about = "{name} {version}, from conda-forge. Licence: {license}\n".format_map(package)
        (target / "ABOUT.txt").write_text(about, encoding="utf-8")


async def _install(folder: str, wanted: str, platform: str, cache: str) -> None:
    import rattler

    subdir = rattler.Subdir(platform) if platform else rattler.Subdir.current()
    records = await rattler.solve(
        ["conda-forge"],
        [wanted],
        rattler.Gateway(Path(cache, "index")),
        platforms=[subdir, "noarch"],
        virtual_packages=[] if platform else rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, Path(cache), platform=subdir, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as error:  # Rattler's errors have no base of their own.
        print(f"cannot fetch {sys.argv[2]} from conda-forge: {error}", flush=True)
        os._exit(1)
    os._exit(0)  # Rattler's threads can crash a Python that ends in the usual way.
