"""Starts a program so that it and its children end with this process, even if that is killed."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen

Started = tuple[Popen[bytes], Callable[[], None]]
"""The process, with three pipes, and what kills it and its children. Ctrl-C reaches none."""

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _SUSPENDED, _EXTENDED_LIMITS, _KILL_ON_CLOSE = 4, 9, 0x2000

    def start(command: list[str]) -> Started:
        """In a job, which Windows ends when its only handle, ours, is closed."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose fifth word holds the flags.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))(0, 0, 0, 0, _KILL_ON_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=flags)
        handle = HANDLE(process._handle)  # type: ignore[attr-defined]
        kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill() -> None:
            kernel.TerminateJobObject(job, 1)
            process.kill()

        return process, kill

else:
    _GUARD = [sys.executable, "-IS", "-c", "import os; os.read(0, 1); os.killpg(0, 9)"]

    def start(command: list[str]) -> Started:
        """In a group with a guard, which kills the group when its input, our pipe, is closed."""
        guard = Popen(_GUARD, stdin=PIPE, process_group=0)

        def kill_group() -> None:
            if guard.returncode is None:  # Once it is waited for, its id may be another's.
                with suppress(OSError):
                    os.killpg(guard.pid, 9)
                guard.communicate()

        try:
            process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=guard.pid)
        except BaseException:
            kill_group()
            raise

        def kill() -> None:
            kill_group()
            process.kill()  # It may have left the group.

        return process, kill
