"""Ctrl-C and a closed window, for a process that the test has started."""

import ctypes
import signal
import sys
from contextlib import suppress

import psutil

_CTRL_C_EVENT, _CTRL_BREAK_EVENT, _CTRL_CLOSE_EVENT = 0, 1, 2
_ALL_ACCESS = 0x1FFFFF
_MILLISECONDS_TO_CLOSE = 5000


def press_ctrl_c(process):
    if sys.platform == "win32":
        _tell_family(process, _CTRL_C_EVENT)
    else:
        process.send_signal(signal.SIGINT)


def ask_to_stop(process):
    """As a service manager does."""
    if sys.platform == "win32":
        _tell_family(process, _CTRL_BREAK_EVENT)
    else:
        process.terminate()


def close_window(process):
    if sys.platform == "win32":
        _tell_family(process, _CTRL_CLOSE_EVENT)
        process.kill()  # Windows does that as soon as the handlers return.
    else:
        process.send_signal(signal.SIGHUP)


def _tell_family(process, event):
    """A console starts a thread at CtrlRoutine in each of its processes. The tests share theirs
    with pytest, so this does the same for one process and its children alone."""
    kernel, pointer = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    kernel.OpenProcess.restype = kernel.CreateRemoteThread.restype = pointer
    routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, pointer)
    family = [process]
    with suppress(psutil.NoSuchProcess):
        family += psutil.Process(process.pid).children(recursive=True)
    for member in family:
        handle = pointer(kernel.OpenProcess(_ALL_ACCESS, False, member.pid))
        thread = pointer(kernel.CreateRemoteThread(handle, None, 0, routine, event, 0, None))
        assert thread or member is not process, ctypes.WinError()
        kernel.WaitForSingleObject(thread, _MILLISECONDS_TO_CLOSE)
        kernel.CloseHandle(thread)
        kernel.CloseHandle(handle)
