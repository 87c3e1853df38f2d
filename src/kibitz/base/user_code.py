"""Runs a user's Python file, and says where a user's code went wrong."""

import os
import sys
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text, _, printable

_OWN_CODE = os.path.dirname(os.path.dirname(__file__)) + os.sep


@cache
def module_in(path: str) -> ModuleType:
    name = os.path.splitext(os.path.basename(path))[0]
    # Two files may share a name, with each other or with a library.
    while name in sys.modules or name in sys.stdlib_module_names:
        name += "_"
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(os.path.dirname(path))
    loader.exec_module(module)
    return module


def described(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:300])


def located(error: BaseException) -> Text:
    """The error, with the last line of a user's code that led to it."""
    from traceback import extract_tb

    what = error.reason if isinstance(error, KibitzError) else described(error)
    for frame in reversed(extract_tb(error.__traceback__)):
        if _is_users(frame.filename):
            file = printable(os.path.basename(frame.filename))
            return Joined([what, _("({file}, line {line})", file=file, line=frame.lineno)])
    return Joined([what])


def _is_users(path: str) -> bool:
    is_pythons = path.startswith(os.path.dirname(os.__file__)) and "-packages" not in path
    return os.path.isabs(path) and not is_pythons and not path.startswith(_OWN_CODE)
