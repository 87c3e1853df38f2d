"""Finds and runs mods. That runs their code, so only whoever starts the program may get here."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.text import Text, _, printable
from kibitz.base.user_code import located, module_in
from kibitz.core import registry
from kibitz.core.registry import Origin

ENTRY_POINTS = "kibitz.games"


def load_file(typed: str) -> None:
    """Raises KibitzError unless the file adds a game or a preset."""
    path = os.path.abspath(os.path.expanduser(typed))
    if not os.path.isfile(path):
        raise KibitzError(in_file(typed, _("There is no such file or folder.")))
    before = registry.additions
    known = any(origin.path == path for origin in registry.origins())
    try:
        module_in(path)
    except (Exception, SystemExit) as error:
        raise KibitzError(_cannot_load(typed, error)) from None
    if registry.additions == before and not known:
        reason = _("This adds no game and no preset. A class of a mod needs a name.")
        raise KibitzError(in_file(typed, reason))
    registry.typed_files.append(typed)


@cache
def load_installed() -> None:
    """A broken package is named and passed over, so that all else still works."""
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            entry.load()
        except (Exception, SystemExit) as error:
            print(_cannot_load(entry.value, error), file=sys.stderr)


def load_again(origins: Iterable[Origin]) -> None:
    """In a worker process: the mods that its parent has."""
    for origin in origins:
        if origin.name in registry.mod_names():
            continue
        if origin.package:
            import_module(origin.package)
        else:
            load_file(origin.path)


def _cannot_load(name: str, error: BaseException) -> Text:
    return _("The mod {mod} cannot be loaded: {reason}", mod=printable(name), reason=located(error))
