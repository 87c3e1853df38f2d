"""The licences of all that the site's runtime holds."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from tooling import site_downloads as downloads
from tooling.conda_forge import LICENCES
from tooling.environment import ROOT, SetUpError

# Pyodide's package has no licence files, so the texts come from other packages of the same code.
IN_PYODIDE = ("python", "bzip2", "libexpat", "libffi", "liblzma", "libmpdec", "libzlib", "zstd")
TEXTS = {
    "pyodide": ("pathspec", "LICENSE"),  # The Mozilla Public License 2.0, which names no owner.
    "musl": ("ziglang", "ziglang/lib/libc/musl/COPYRIGHT"),
    "llvm": ("ziglang", "ziglang/lib/libcxx/LICENSE.TXT"),
    "mypyc": ("mypy", "LICENSE"),
}
EMSCRIPTEN = "MIT licence. Copyright (c) 2010-2014 Emscripten authors.\n\n"
ABOUT_PYODIDE = f"""\
Pyodide {downloads.PYODIDE}, from npm's package "pyodide", which names the place of its source.
Licence: MPL-2.0. Its standard library is compiled to bytecode here, with unused modules left out.
It is built with Emscripten (MIT), and holds SQLite (public domain), musl, LLVM's runtime and:
{", ".join(IN_PYODIDE)}.
"""


def add_licences(folder: Path) -> None:
    """One folder for each part."""
    for about in downloads.libraries().glob("*.dist-info"):
        target = folder / about.stem
        if (about / "licenses").exists():
            shutil.copytree(about / "licenses", target, dirs_exist_ok=True)
        else:
            (text,) = about.glob("LICEN[CS]E*")
            _write(target / text.name, text.read_text(encoding="utf-8"))
    for name in IN_PYODIDE:
        shutil.copytree(downloads.python() / LICENCES / name, folder / name, dirs_exist_ok=True)
        (folder / name / "ABOUT.txt").unlink()  # It names conda-forge's version.
    for name, (package, file) in TEXTS.items():
        if not (licence := distribution(package).read_text(f"licenses/{file}")):
            raise SetUpError(f"the package {package} lacks the licence of {name}.")
        _write(folder / name / "LICENSE", licence)
    terms = (ROOT / "LICENSE").read_text(encoding="utf-8").partition("Permission")[1:]
    _write(folder / "emscripten" / "LICENSE", EMSCRIPTEN + "".join(terms))
    _write(folder / "pyodide" / "ABOUT.txt", ABOUT_PYODIDE)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
