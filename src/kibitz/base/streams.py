"""Makes the standard streams carry every letter that they can, and never fail on the others."""

import codecs
import errno
import io
import os
import sys
import unicodedata


def make_streams_forgiving() -> None:
    codecs.register_error("unaccented", _unaccented)
    for stream, errors in [
        (sys.stdin, "replace"),
        (sys.stdout, "unaccented"),
        (sys.stderr, "unaccented"),
    ]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
            use_utf8_on_windows(stream)


def use_utf8_on_windows(stream: object) -> None:
    """There a pipe or a file gets a code page, which lacks most letters."""
    is_ours_to_choose = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    if is_ours_to_choose and isinstance(stream, io.TextIOWrapper):
        code_page = stream.encoding

        def in_code_page(error: UnicodeError) -> tuple[str, int]:
            assert isinstance(error, UnicodeDecodeError)
            return error.object[error.start : error.end].decode(code_page, "replace"), error.end

        errors = stream.errors
        if not stream.writable():  # Older programs still write in the code page.
            codecs.register_error(errors := "code_page", in_code_page)
        stream.reconfigure(encoding="utf-8", errors=errors)


def is_broken_pipe(error: OSError) -> bool:
    """Windows calls a write to a pipe whose reader has gone an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _unaccented(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = unicodedata.normalize("NFKD", error.object[error.start].replace("ß", "ss"))
    return plain.encode("ascii", "ignore").decode() or "?", error.start + 1
