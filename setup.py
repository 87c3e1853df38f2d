"""Builds the translations, and the engine where a C compiler works."""

import os
import runpy
import shutil
import sys
import warnings
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

ROOT = Path(__file__).resolve().parent
PACKAGE = ROOT / "src" / "kibitz"

with warnings.catch_warnings(action="ignore"):  # It warns of the binary that we are to replace.
    NATIVE = runpy.run_path(str(PACKAGE / "_native.py"))
SUFFIX = NATIVE["SUFFIX"]
SOURCES = [Path(source) for source in NATIVE["SOURCES"]]


def compile_translations() -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for path in PACKAGE.glob("locale/*/LC_MESSAGES/*.po"):
        with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
            write_mo(target, read_po(source, abort_invalid=True))


def can_compile(scratch: Path) -> bool:
    source = scratch / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
    command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
    command.build_lib = command.build_temp = str(scratch / "probe")
    try:
        command.ensure_finalized()
        command.run()
    except (BaseError, CCompilerError, OSError) as error:
        print(f"No working C compiler, so the engine stays pure Python: {error}", file=sys.stderr)
        return False
    return True


def cache_folder() -> Path:
    """Where the binaries are kept, so that the same engine is never compiled twice."""
    settings = [os.environ.get(name, "") for name in ("CC", "CFLAGS", "LDFLAGS", "ARCHFLAGS")]
    recipe = [NATIVE["binary_name"](), SUFFIX, version("mypy"), Path(__file__).read_bytes()]
    return ROOT / "build" / "engine" / sha256(repr(recipe + settings).encode()).hexdigest()[:12]


def engine_extensions(scratch: Path) -> list[Extension]:
    """The engine's one library, then a small module for each source that points into it."""
    library = "kibitz." + NATIVE["binary_name"]()
    if cache_folder().exists():
        modules = [".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts) for p in SOURCES]
        return [Extension(name, []) for name in [library + "__mypyc", *modules]]

    from mypyc.build import mypycify

    # The engine uses no library, and reading those of our other modules would take minutes.
    options = ["--no-site-packages", "--follow-imports=silent", f"--cache-dir={scratch / 'mypy'}"]
    extensions = mypycify(
        [*options, *(os.path.relpath(source) for source in SOURCES)],
        opt_level="3",
        debug_level="0",
        target_dir=str(scratch),
        group_name=library,
    )
    for extension in extensions:
        # A newer compiler's new warning must not stop an installation.
        extension.extra_compile_args = [f for f in extension.extra_compile_args if f != "-Werror"]
    return extensions


class BuildEngine(build_ext):
    def build_extensions(self) -> None:
        cache = cache_folder()
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not cache.exists():
            self.parallel = True
            super().build_extensions()
            shutil.rmtree(cache.parent, ignore_errors=True)
            unfinished = cache.with_suffix(".unfinished")
            shutil.copytree(built[0].parent, unfinished, ignore=_all_but_binaries)
            unfinished.rename(cache)
        shutil.copytree(cache, built[0].parent, dirs_exist_ok=True)
        # The library switches the engine on, so an editable install must get it last.
        self.extensions.reverse()


def _all_but_binaries(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if Path(folder, name).is_file() and not name.endswith(SUFFIX)]


with TemporaryDirectory() as scratch:
    extensions = []
    if "editable_wheel" in sys.argv:
        for outdated in PACKAGE.rglob("*" + SUFFIX):
            outdated.unlink()
    if {"bdist_wheel", "editable_wheel"} & {*sys.argv}:
        compile_translations()
        if can_compile(Path(scratch)):
            extensions = engine_extensions(Path(scratch))
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": BuildEngine},
        # A fresh folder, so that no file of an earlier build slips into the wheel.
        options={"build": {"build_base": scratch}},
    )
