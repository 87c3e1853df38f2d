"""Compiles the engine to WebAssembly for Pyodide, with the clang and the linker of `ziglang`."""

import os
import re
import shutil
import sys
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution, version
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import compiling
from tooling import site_downloads as downloads
from tooling.environment import PACKAGE
from tooling.fetching import cached, run

HERE = Path(__file__).parent
PRODUCT = HERE / "site_product.c"
SUFFIX = ".cpython-314-wasm32-emscripten.so"
COMPILE = [
    *["clang", "-c", "--target=wasm32-unknown-emscripten", "-nostdinc", "-msimd128", "-O2", "-w"],
    *["-fPIC", "-fwrapv", "-fvisibility=hidden", "-ffp-contract=off", "-DNDEBUG"],
]
LINK = [
    *["wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"],
    *["--import-memory", "--export-dynamic", "--strip-all"],
]


def engine() -> Path:
    """The folder of the binaries, laid out as the package is."""
    sources = compiling.native_module()["binary_name"]()
    tools = [downloads.PYODIDE, downloads.PYTHON, version("ziglang"), downloads.mypyc().name]
    recipes = [Path(__file__), Path(compiling.__file__), PRODUCT]
    return cached("engine", [sources, *tools, *recipes], _compile)


def _compile(folder: Path) -> None:
    native, tools = compiling.native_module(), downloads.mypyc()
    zig = Path(str(distribution("ziglang").locate_file("ziglang")))
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        path = os.pathsep.join(map(str, [tools, HERE.parent]))
        run(
            downloads.python_program(),
            "-sPm",
            "tooling.site_engine",
            scratch / "c",
            PYTHONPATH=path,
        )
        includes = [tools / "mypyc" / "lib-rt", scratch / "c", *_headers(scratch, zig / "lib")]

        # First the engine's one library, then a small module for each source that points into it.
        (library,) = scratch.glob("c/kibitz/__native_*.c")
        parts = {Path(native["binary_name"]() + "__mypyc"): library, Path("bots/_product"): PRODUCT}
        for source in native["SOURCES"]:
            module = Path(source).relative_to(PACKAGE).with_suffix("")
            parts[module] = scratch / "c" / "kibitz" / module.with_suffix(".c")

        def build(module: Path) -> None:
            binary, compiled = folder / f"{module}{SUFFIX}", scratch / f"{'.'.join(module.parts)}.o"
            binary.parent.mkdir(parents=True, exist_ok=True)
            places = [f"-I{place}" for place in includes]
            run(zig / "zig", *COMPILE, *places, parts[module], "-o", compiled)
            run(zig / "zig", *LINK, compiled, "-o", binary)

        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(build, parts))


def _headers(scratch: Path, zig: Path) -> list[Path]:
    """Python's, set up as Pyodide is, and musl's for 32 bits, from which Emscripten's stem."""
    python = scratch / "python"
    shutil.copytree(next(downloads.python().glob("include/**/Python.h")).parent, python)
    with zipfile.ZipFile(downloads.pyodide() / "python_stdlib.zip") as archive:
        data = archive.read("_sysconfigdata__emscripten_wasm32-emscripten.py").decode()
    values = dict(re.findall(r"'(\w+)': ([1-9]\d*)", data))
    config = python / "pyconfig.h"
    names = re.findall(r"# *(?:define|undef) (\w+)", config.read_text(encoding="utf-8"))
    lines = [f"#define {name} {values[name]}\n" for name in sorted(values.keys() & names)]
    config.write_text("".join(lines), encoding="utf-8")

    libc = zig / "libc" / "include"
    types = (libc / "x86-linux-musl" / "bits" / "alltypes.h").read_text(encoding="utf-8")
    (python / "bits").mkdir()
    (python / "bits" / "alltypes.h").write_text(re.sub(r"(_Addr|_Reg) int\b", r"\1 long", types))
    return [python, libc / "x86-linux-musl", libc / "generic-musl", zig / "include"]


if __name__ == "__main__":
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4  # From this mypyc takes a word's size.
    compiling.translate(compiling.native_module(), Path(sys.argv[1]))
