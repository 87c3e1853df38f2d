"""Puts a built site in its folder, whole, and in place of nothing but an earlier build."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling.environment import SetUpError

INVENTORY = "kibitz-site.json"


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if not path.is_dir() or path.is_symlink())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def check_replaceable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SetUpError(f"{folder} is a file. Name a new or empty folder.")
    try:
        built = {INVENTORY, *json.loads((folder / INVENTORY).read_bytes())}
    except (OSError, ValueError, TypeError):
        built = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if name not in built and (path.is_symlink() or not path.is_dir()):
            raise SetUpError(
                f"{folder} holds {name}, which is not from an earlier build. "
                "Name a new or empty folder."
            )


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives an empty folder to fill. If that fails, `folder` stays as it was."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="kibitz-site-") as scratch:
        fresh = Path(scratch)
        yield fresh
        check_replaceable(folder)
        earlier, built = files_in(folder), files_in(fresh)
        # So a copy that is cut short is still known for a build.
        (folder / INVENTORY).write_text(json.dumps([*earlier, *built]), encoding="utf-8")
        for path in folder.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
        for name in earlier:
            if name != INVENTORY:
                (folder / name).unlink(missing_ok=True)
        for name in built:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh / name, folder / name)
        (folder / INVENTORY).write_text(json.dumps(built, indent=0), encoding="utf-8")
