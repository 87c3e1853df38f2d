"""Marks that say why a test cannot run here. Under Wine, they tell whose lack it is."""

import ctypes
import sys

import pytest

ON_WINDOWS = sys.platform == "win32"
UNDER_WINE = ON_WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def windows_lacks(what):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows lacks {what}.")


def wine_lacks(what):
    """Such a test runs on Windows itself."""
    return pytest.mark.skipif(UNDER_WINE, reason=f"Wine lacks {what}.")


def only_linux_has(what):
    system = "Windows" if ON_WINDOWS else "This system"
    return pytest.mark.skipif(sys.platform != "linux", reason=f"{system} lacks {what}.")
