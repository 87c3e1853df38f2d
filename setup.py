"""Adds the compiled translations and the compiled engine to the package."""

import os
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).resolve().parent / "scripts"))

from tooling import compiling
from tooling.compiling import PACKAGE

# scripts/package names a Python for Windows here, to build its wheel on another system.
FOR_WINDOWS = os.environ.get("KIBITZ_WINDOWS_PYTHON")
TARGET = compiling.windows_python(Path(FOR_WINDOWS)) if FOR_WINDOWS else compiling.this_python()


def compile_translations() -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for path in PACKAGE.glob("locale/*/LC_MESSAGES/*.po"):
        with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
            write_mo(target, read_po(source, abort_invalid=True))


def engine_extensions() -> list[Extension]:
    try:
        folder = compiling.compiled_engine(TARGET)
    except compiling.CannotCompileError as error:
        print(f"The engine stays uncompiled, and slow: {error}", file=sys.stderr)
        return []
    extensions = []
    # The library switches the engine on, so an editable install must get it last.
    for path in sorted(folder.rglob("*" + TARGET.suffix), key=lambda path: "__mypyc" in path.name):
        name = ".".join(["kibitz", *path.relative_to(folder).parts]).removesuffix(TARGET.suffix)
        extensions.append(Extension(name, [], extra_objects=[str(path)]))
    return extensions


def engine_licences() -> str:
    """Those of the code that the build links into the engine."""
    parts = {
        "mypyc's runtime": ("mypy", "LICENSE"),
        "Zig's runtime": ("ziglang", "ziglang/LICENSE"),
    }
    if "windows" in TARGET.triple:
        parts["MinGW-w64's C library"] = ("ziglang", "ziglang/lib/libc/mingw/COPYING")
    elif "linux-gnu" in TARGET.triple:
        parts["glibc's start-up code"] = ("ziglang", "ziglang/lib/libc/glibc/LICENSES")
    return "\n".join(
        f"==== {part} ====\n\n" + distribution(package).read_text(f"licenses/{file}")
        for part, (package, file) in parts.items()
    )


class CopyEngine(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + TARGET.suffix

    def build_extensions(self) -> None:
        for extension in self.extensions:
            path = Path(self.get_ext_fullpath(extension.name))
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(extension.extra_objects[0], path)
        Path(self.build_lib, "kibitz", "ENGINE-LICENCES.txt").write_text(engine_licences(), "utf-8")


with TemporaryDirectory() as scratch:
    extensions = []
    if "editable_wheel" in sys.argv:
        for outdated in PACKAGE.rglob("*" + TARGET.suffix):
            outdated.unlink()
    if {"bdist_wheel", "editable_wheel"} & {*sys.argv}:
        compile_translations()
        extensions = engine_extensions()
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": CopyEngine},
        # A fresh folder, so that no file of an earlier build slips into the wheel.
        options={"build": {"build_base": scratch}},
    )
