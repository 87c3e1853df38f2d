"""Compiles the engine: mypyc writes C, and the clang of PyPI's `ziglang` builds it for any system.

No compiler of the system is used, so none is needed, and a broken one does no harm.
"""

import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "src" / "kibitz"
CACHE = ROOT / "build" / "engine"
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "11.0"
FLAGS = [
    *["-shared", "-s", "-w", "-fPIC", "-fwrapv", "-fvisibility=hidden", "-DNDEBUG"],
    "-ffp-contract=off",  # A seed then plays the same game on every processor.
    # zig's own level is always 2, with which the engine runs a tenth slower than gcc's.
    *["-O2", "-Xclang", "-O3", "-mllvm", "-inline-threshold=500"],
    *["-fomit-frame-pointer", "-fno-plt"],
]

# Optimising a module's own statements, which run once, would take half of the build's time.
# Nor does it pay for the wrappers through which Python enters, but for those of every move.
_PLAIN = re.compile(
    rb"^(?=(?:char CPyDef_\w+___top_level__\(void\)|PyObject \*CPyPy_(?!turns_)\w+\(.*\)) \{)",
    re.MULTILINE,
)
_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64", "i686": "x86", "win32": "x86"}


class CannotCompileError(Exception):
    """This machine lacks something. An engine that fails to compile is another error."""


class Target(NamedTuple):
    """A Python to build for. Its version must be that of the one that builds."""

    triple: str
    suffix: str
    headers: Path
    flags: tuple[str, ...] = ()


def windows_python(folder: Path, processor: str = "x86_64") -> Target:
    tag = "{}{}".format(*sys.version_info)
    system = {"x86_64": "win_amd64", "aarch64": "win_arm64", "x86": "win32"}[processor]
    flags = ["-DMS_WIN64"] * (processor != "x86") + [str(folder / "libs" / f"python{tag}.lib")]
    return Target(
        f"{processor}-windows-gnu", f".cp{tag}-{system}.pyd", folder / "include", (*flags,)
    )


def this_python() -> Target:
    suffix, headers = EXTENSION_SUFFIXES[0], Path(sysconfig.get_path("include"))
    system = sysconfig.get_platform().rpartition("-")[2]
    processor = platform.machine() if system == "universal2" else system
    processor = _PROCESSORS.get(processor, processor)
    if sys.platform == "win32":
        return windows_python(Path(sys.base_prefix), processor)._replace(headers=headers)
    if sys.platform == "darwin":
        lookup = ("-undefined", "dynamic_lookup")
        return Target(f"{processor}-macos.{OLDEST_MACOS}", suffix, headers, lookup)
    # Debian's pyconfig.h includes the real one from there.
    flags = ("-idirafter", "/usr/include")
    is_usual = processor in ("x86_64", "aarch64") and suffix.endswith(f"{processor}-linux-gnu.so")
    if is_usual and platform.libc_ver()[0] == "glibc":
        return Target(f"{processor}-linux-gnu.{OLDEST_GLIBC}", suffix, headers, flags)
    return Target("native", suffix, headers, (*flags, "-mcpu=baseline"))


def native_module() -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # It warns of the binary that we are to replace.
        return runpy.run_path(str(PACKAGE / "_native.py"))


def compiled_engine(target: Target) -> Path:
    """The folder of the binaries, laid out as the package is. No engine is compiled twice."""
    native = native_module()
    if find_spec("ziglang") is None:
        raise CannotCompileError("the package ziglang is not installed")
    if not (target.headers / "Python.h").exists():
        raise CannotCompileError(
            "Python's headers are missing. On Debian or Ubuntu, run: sudo apt install python3-dev"
        )
    recipe = [native["binary_name"](), target.triple, version("mypy"), version("ziglang")]
    return _cached(target.suffix.strip("."), recipe, partial(_compile, native, target))


def engine_in_c() -> Path:
    """The folder of the C that mypyc writes. It needs no compiler, and serves every target."""
    native = native_module()
    recipe = [native["binary_name"](), version("mypy"), sys.version]
    return _cached("c", recipe, partial(translate, native))


def _cached(kind: str, recipe: list[str], make: Callable[[Path], None]) -> Path:
    digest = sha256(repr(recipe).encode() + Path(__file__).read_bytes()).hexdigest()
    folder = CACHE / kind / digest[:12]
    if not folder.exists():
        with TemporaryDirectory() as scratch:
            make(Path(scratch))
            shutil.rmtree(folder.parent, ignore_errors=True)
            shutil.copytree(scratch, folder.with_suffix(".unfinished"))
            folder.with_suffix(".unfinished").rename(folder)
    return folder


def translate(native: dict[str, Any], folder: Path) -> None:
    from mypyc.build import mypycify

    # The engine uses no library, and reading those of our other modules would take minutes.
    options = ["--no-site-packages", "--follow-imports=silent", f"--cache-dir={os.devnull}"]
    parts = mypycify(
        [*options, *(os.path.relpath(source) for source in native["SOURCES"])],
        target_dir=str(folder),
        group_name="kibitz." + native["binary_name"](),
    )
    library = Path(parts[0].sources[0])
    library.write_bytes(_PLAIN.sub(b"__attribute__((optnone, noinline)) ", library.read_bytes()))


def _compile(native: dict[str, Any], target: Target, folder: Path) -> None:
    written, runtime = engine_in_c(), distribution("mypy").locate_file("mypyc/lib-rt")
    # First the engine's one library, then a small module for each source that points into it.
    (library,) = written.glob("kibitz/__native_*.c")
    parts = {Path(native["binary_name"]() + "__mypyc"): library}
    for source in native["SOURCES"]:
        module = Path(source).relative_to(PACKAGE).with_suffix("")
        parts[module] = written / "kibitz" / module.with_suffix(".c")

    zig = [sys.executable, "-m", "ziglang", "cc", "-target", target.triple, *FLAGS]

    def build(module: Path) -> None:
        binary = folder / f"{module}{target.suffix}"
        binary.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{place}" for place in (runtime, written, target.headers)]
        subprocess.run([*zig, *includes, parts[module], *target.flags, "-o", binary], check=True)

    try:
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(build, parts))
    except subprocess.CalledProcessError:
        (folder / "empty.c").touch()
        if subprocess.run([*zig, "empty.c", "-o", "empty"], cwd=folder).returncode:
            raise CannotCompileError("the compiler of ziglang does not run here") from None
        raise
    for left in folder.rglob("*.lib"):  # Windows' linker adds these.
        left.unlink()


if __name__ == "__main__":
    if sys.argv[1:] == ["c"]:
        engine_in_c()
    else:
        with suppress(CannotCompileError):  # Kibitz then runs all the same, and says so itself.
            compiled_engine(this_python())
