"""Says how to install an extra's libraries, in whichever way Kibitz itself was installed."""

import os
import re
import sys
from importlib.util import find_spec

from kibitz.base.errors import KibitzError
from kibitz.base.text import _


def need_extra(extra: str, *modules: str) -> None:
    """Raises KibitzError unless all the modules are there. It imports none."""
    if all(map(find_spec, modules)):
        return
    if os.path.exists(os.path.join(sys.prefix, "kibitz_start.py")):
        raise KibitzError(
            _(
                "This needs the extra {extra}, which the zip for Windows does not have. "
                "Install Python, and Kibitz with it.",
                extra=extra,
            )
        )
    # Kibitz is not on PyPI and its clone may be gone, so the command names the libraries.
    words = [*_installer(), *(_requirements(extra) or modules)]
    # Double quotes are the only ones that every shell takes.
    command = " ".join(
        word if re.fullmatch(r"[\w./:\\-]+", word) else f'"{word}"' for word in words
    )
    raise KibitzError(
        _("This needs the extra {extra}. Install it: {command}", extra=extra, command=command)
    )


def _installer() -> list[str]:
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return ["pipx", "inject", os.path.basename(sys.prefix)]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]


def _requirements(extra: str) -> list[str]:
    from importlib.metadata import PackageNotFoundError, requires

    try:
        lines = [line.partition(";") for line in requires("kibitz") or []]
    except PackageNotFoundError:
        return []
    return [wanted.strip() for wanted, _semicolon, when in lines if f'extra == "{extra}"' in when]
