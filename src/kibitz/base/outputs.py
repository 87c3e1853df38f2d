"""The rule for results that go where the user says: nothing there is lost, or mixed with them.

What is in the way is kept beside its old place, as `r.old-1.csv` or in `records.old-1`, and the
user is told.
"""

import filecmp
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.files import (
    FilePath,
    in_file,
    naming_errors,
    naming_os_errors,
    write_bytes,
)
from kibitz.base.held_files import discard, retry_while_held, scratch_folder
from kibitz.base.text import Text, _, printable

Tell = Callable[[Text], object]


def write_output(path: FilePath, content: str | bytes, tell: Tell) -> None:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if not holds(path, lambda there: there == data):
        keep_file(path, tell)
    with naming_errors(path):
        write_bytes(path, data)


def holds(path: FilePath, fits: Callable[[bytes], bool]) -> bool:
    """Whether this is a file, and no pipe or device, whose content fits."""
    try:
        return os.path.isfile(path) and fits(Path(path).read_bytes())
    except OSError:
        return False


def keep_file(path: FilePath, tell: Tell) -> None:
    """Copy a file that is about to be replaced. It stays in place, in case that fails."""
    if not (os.path.isfile(path) and os.path.getsize(path)):
        return
    with naming_os_errors(path):
        kept = _claim(*os.path.splitext(path), lambda new: new.touch(0o600, exist_ok=False))
        try:
            shutil.copy2(path, kept)
        except OSError:
            discard(kept)
            raise
    tell(kept_as(path, kept))


def kept_as(path: FilePath, kept: Path) -> Text:
    old, new = printable(os.fspath(path)), printable(str(kept))
    return _("The earlier {file} is kept as {kept}", file=old, kept=new)


def make_folder(path: FilePath) -> None:
    with naming_os_errors(path):
        os.makedirs(path, exist_ok=True)


def clear_folder(folder: FilePath, is_in_the_way: Callable[[Path], bool], tell: Tell) -> None:
    """Move some files of a folder into a new one beside it. The others stay."""
    if not os.path.isdir(folder):
        return
    with naming_os_errors(folder):
        paths = [path for path in Path(folder).iterdir() if is_in_the_way(path)]
        mode = os.stat(folder).st_mode
    if not paths:
        return
    place = os.path.realpath(folder)
    try:
        kept = _claim(place, "", lambda new: new.mkdir(mode | 0o700))
    except OSError:
        reason = _("This folder holds earlier records, which cannot be moved. Name another.")
        raise KibitzError(in_file(folder, reason)) from None
    old, new = printable(os.fspath(folder)), printable(str(kept))
    tell(_("Earlier records in {folder} are moved to {kept}", folder=old, kept=new))
    for path in paths:
        with naming_os_errors(path):
            retry_while_held(shutil.move, path, kept / path.name)


@contextmanager
def filling(folder: FilePath, names: str, tell: Tell) -> Iterator[str]:
    """Gives an empty folder, whose files become all that `folder` has of this pattern of names."""
    make_folder(folder)
    cleanup = ExitStack()
    with naming_os_errors(folder):
        draft = cleanup.enter_context(scratch_folder(folder))

    def is_in_the_way(path: Path) -> bool:
        with suppress(FileNotFoundError):
            return not filecmp.cmp(path, draft / path.name, shallow=False)
        return bool(re.fullmatch(names, path.name))

    with cleanup:
        yield str(draft)
        clear_folder(folder, is_in_the_way, tell)
        with naming_os_errors(folder):
            for name in os.listdir(draft):
                if not os.path.lexists(target := Path(folder, name)):
                    retry_while_held(os.rename, draft / name, target)


def _claim(stem: str, suffix: str, create: Callable[[Path], object]) -> Path:
    numbers = count(1)
    while True:
        with suppress(FileExistsError):
            create(path := Path(f"{stem}.old-{next(numbers)}{suffix}"))
            return path
