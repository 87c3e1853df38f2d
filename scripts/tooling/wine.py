"""A Windows of its own in a folder, as far as Wine makes one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

USER = "Žofie Dvořáková"
SECONDS_FOR_LAST_OUTPUT = 3
_LIBRARIES = [
    "ucrtbase=n,b",  # NumPy needs Microsoft's.
    # Wine's own crash JAX, and would hide it if the zip lacked one.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2=n",
    "mscoree,mshtml,winemenubuilder.exe=",  # They would open windows, or add to menus.
]
# Rust's extensions need this library, which Windows 10 has and Wine 8 lacks.
_RANDOM_BYTES = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
"""


class Prefix:
    def __init__(self, folder: Path) -> None:
        self.drive = folder / "drive_c"
        self.user_folder = self.drive / "users" / USER
        passed_on = ("HOME", "PATH", "TERM", "KIBITZ_CASES", "OPENBLAS_CORETYPE")
        self.environment = {
            **{name: os.environ[name] for name in passed_on if name in os.environ},
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_LIBRARIES),
            "USER": USER,
            "LANG": "C.UTF-8",
        }

    def run(self, *command: object, cwd: Path, **environment: str) -> int:
        """Shows its output as it comes, and gives its exit code."""
        process = subprocess.Popen(
            ["wine", *map(str, command)],
            cwd=cwd,
            env=self.environment | environment,
            # Under Wine, Python cannot use a Linux file as a stream.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdin
        assert process.stdout
        process.stdin.close()
        # Wine may keep the pipe open after the program's end.
        shower = Thread(target=_show, args=(process.stdout.fileno(),), daemon=True)
        shower.start()
        process.wait()
        shower.join(SECONDS_FOR_LAST_OUTPUT)
        return process.returncode

    def call(self, *command: str) -> None:
        quiet = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=quiet, stderr=quiet, check=True)


@contextmanager
def running(folder: Path) -> Iterator[Prefix]:
    """The prefix is made if need be. Every program in it ends with the block."""
    folder.mkdir(parents=True, exist_ok=True)
    prefix = Prefix(folder)
    try:
        # Wine's services start here and stay, so that they inherit no program's pipes.
        prefix.call("wineserver", "--persistent")
        prefix.call("wine", "winecfg", "-v", "win10")
        _add_random_bytes(prefix.drive / "windows" / "system32" / "bcryptprimitives.dll")
        yield prefix
    finally:
        for step in "--kill", "--wait":
            subprocess.run(["wineserver", step], env=prefix.environment)


def _show(pipe: int) -> None:
    while printed := os.read(pipe, 65536):
        print(printed.decode("cp1252", "replace").replace("\r\n", "\n"), end="", flush=True)


def _add_random_bytes(library: Path) -> None:
    if not library.exists():
        with TemporaryDirectory() as scratch:
            Path(scratch, "random.c").write_text(_RANDOM_BYTES)
            zig = [sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu"]
            flags = ["-shared", "-s", "-O2", "-ladvapi32", "-o", library.name]
            subprocess.run([*zig, "random.c", *flags], cwd=scratch, check=True)
            shutil.copy(Path(scratch, library.name), library)
