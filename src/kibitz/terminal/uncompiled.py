"""Tells a user whose engine is not compiled why all is slow, and how to mend it."""

import os

from kibitz import _native
from kibitz.base.text import Text, _


def slowness_notice() -> Text | None:
    """None if the engine is compiled, or if the user asked for plain Python."""
    if _native.COMPILED or os.environ.get("KIBITZ_PURE", "") not in ("", "0"):
        return None
    import sysconfig

    if os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h")):
        remedy = _("To mend it, install Kibitz again, or start it with scripts/run in a clone.")
    else:
        remedy = _(
            "To mend it, install Python's headers (on Debian or Ubuntu: sudo apt install "
            "python3-dev), and then Kibitz again."
        )
    return _(
        "The engine is not compiled, so bots, hints and reviews are slow. {remedy}", remedy=remedy
    )
