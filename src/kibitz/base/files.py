"""Reads files as people and their editors write them, and writes files all or nothing."""

import errno
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice

from kibitz.base.errors import KibitzError, RecordError
from kibitz.base.held_files import discard, retry_while_held
from kibitz.base.text import Text, _, printable, quoted

FilePath = str | os.PathLike[str]

DEEPEST_NESTING = 20


def checked_path(path: object) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise RecordError(_("{value} is not the name of a file.", value=quoted(path)))
    return os.fsdecode(path)


def in_file(path: FilePath, reason: object) -> Text:
    return _("{file}: {reason}", file=printable(os.fsdecode(path)), reason=reason)


def at_line(line: int, reason: object) -> Text:
    return _("Line {line}: {reason}", line=line, reason=reason)


def os_reason(error: OSError | ValueError) -> Text | str:
    reasons = {
        errno.ENOENT: _("There is no such file or folder."),
        errno.EISDIR: _("This is a folder, not a file."),
        errno.EACCES: _("Permission is denied."),
        errno.ENOSPC: _("The disk is full."),
    }
    if isinstance(error, OSError) and error.errno is not None:
        return reasons.get(error.errno) or f"{error.strerror}."
    return f"{error}."


@contextmanager
def naming_errors(path: FilePath, kind: type[KibitzError] = KibitzError) -> Iterator[None]:
    """Put the file's name before the reason of a KibitzError."""
    try:
        yield
    except KibitzError as error:
        raise kind(in_file(path, error.reason)) from None


@contextmanager
def naming_os_errors(path: FilePath) -> Iterator[None]:
    """Turn what the system refuses into a KibitzError that names the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise KibitzError(in_file(path, os_reason(error))) from None


def read_text(path: FilePath, most_kib: int) -> str:
    """The text of a JSON or TOML file that is within the limit of size."""
    try:
        with open(path, "rb") as file:
            # In pieces: one call would allocate as much as the limit, however small the file.
            data = b"".join(islice(iter(partial(file.read, 1024), b""), most_kib + 1))
    except (OSError, ValueError) as error:
        raise KibitzError(os_reason(error)) from None
    return text_of(data, most_kib)


def text_of(data: bytes, most_kib: int) -> str:
    """As `read_text`, for a file that was sent."""
    if len(data) > most_kib * 1024:
        raise KibitzError(_("The file is larger than the limit of {size} KiB.", size=most_kib))
    try:
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        reason = _("This is not UTF-8 or UTF-16 text. Save the file as UTF-8.")
        raise KibitzError(at_line(error.object.count(b"\n", 0, error.start) + 1, reason)) from None
    if not text.strip():
        raise KibitzError(_("The file is empty."))
    return text.lstrip("\ufeff")


def too_deep() -> Text:
    return _("Brackets nest deeper than the limit of {depth}.", depth=DEEPEST_NESTING)


def check_nesting(parsed: object) -> None:
    level = [parsed]
    for _depth in range(DEEPEST_NESTING + 1):
        nested = [one for one in level if isinstance(one, list | dict)]
        level = [x for one in nested for x in (one.values() if isinstance(one, dict) else one)]
    if nested:
        raise KibitzError(too_deep())


def check_target(path: str) -> None:
    """Refuse before long work a file that could not be written after it."""
    if os.path.isdir(path):
        raise KibitzError(in_file(path, _("This is a folder, not a file.")))
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise KibitzError(in_file(path, _("There is no such file or folder.")))


def write_text(path: FilePath, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the earlier one whole."""
    write_bytes(path, text.encode("utf-8", "backslashreplace"))


def write_bytes(path: FilePath, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            with open(path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except (OSError, ValueError) as error:
        raise KibitzError(os_reason(error)) from None


def _replace(target: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".kibitz-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        retry_while_held(os.replace, draft, target)
    finally:
        discard(draft)
