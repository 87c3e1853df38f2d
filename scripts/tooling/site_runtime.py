"""Packs the site's Python into archives, which `kibitz/site/web/runtime.js` unpacks.

They are compressed, since a host may not do that, and hold bytecode, since a browser would take
seconds to compile the source at every start.
"""

import gzip
import io
import json
import tarfile
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import site_downloads as downloads
from tooling.compiling import native_module
from tooling.environment import PACKAGE
from tooling.site_downloads import cached, run
from tooling.site_engine import engine
from tooling.site_licences import add_licences

Files = dict[str, bytes]

UNUSED_OF_PYTHON = (
    *(
        "_pyrepl/*",
        "unittest/*",
        "wsgiref/[dv]*",
        "xml/[de]*",
        "xmlrpc/*",
        "_pydatetime.py",
        "_pyio.py",
    ),
    *("bdb.py", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "optparse.py", "pdb.py"),
    *("pickletools.py", "plistlib.py", "poplib.py", "pydoc.py", "smtplib.py", "tarfile.py"),
    *("encodings/cp[!4]*", "encodings/euc*", "encodings/iso*", "encodings/mac*"),
)
UNUSED_OF_LIBRARIES = (
    *("*.dist-info/*", "*/tests/*", "*/testing/*", "*-linux-gnu.so", "*_tests.*", "*/conftest.py"),
    *("alembic/templates/*", "sqlalchemy/orm/*", "sqlalchemy/ext/[ad]*", "sqlalchemy/*/oracle/*"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/ma/*", "numpy/polynomial/*", "numpy/random/*"),
    "numpy/_core/_simd.*",
)
UNUSED_OF_KIBITZ = ("classic/*", "terminal/*", "rl/*")
READ_AS_SOURCE = {"anyio/__init__.py", "anyio/abc/__init__.py"}


def add_runtime(folder: Path) -> dict[str, object]:
    """Fills `runtime` and `licences` in the folder. Gives what `runtime.js` needs to know."""
    with ThreadPoolExecutor() as threads:
        fetching = (downloads.pyodide, downloads.python, downloads.libraries)
        pyodide, _python, libraries = threads.map(lambda fetch: fetch(), fetching)
        recipe = [Path(__file__), downloads.PYTHON, pyodide.name, libraries.name]
        packing = threads.submit(cached, "archives", recipe, _pack_downloads)
        own = threads.submit(_kibitz_archives)
        binaries = {f"kibitz/{name}": content for name, content in _read(engine()).items()}
        archives = _read(packing.result()) | own.result()
    archives["engine.tar"] = gzip.compress(_tar(binaries), 6, mtime=0)
    add_licences(folder / "licences")
    modules = {name: (pyodide / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    files = {}
    (folder / "runtime").mkdir(parents=True)
    for name, content in (modules | archives).items():
        # Hosts know .js better than .mjs, and some would unpack a .gz on the way.
        ending = "js" if name in modules else "bin"
        path = f"runtime/{name.removesuffix('.mjs')}-{sha256(content).hexdigest()[:12]}.{ending}"
        (folder / path).write_bytes(content)
        files[name] = {"path": path, "bytes": len(content)}
    return {
        "files": files,
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }


def _pack_downloads(folder: Path) -> None:
    pyodide = downloads.pyodide()
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    libraries = _read(downloads.libraries(), ".py", ".so")
    archives = {
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": _zip(_bytecode(_without(standard, UNUSED_OF_PYTHON), 2)),
        "libraries.tar": _tar(_bytecode(_without(libraries, UNUSED_OF_LIBRARIES), 2)),
    }
    for name, content in archives.items():
        (folder / name).write_bytes(gzip.compress(content, mtime=0))


def _kibitz_archives() -> Files:
    def in_package(*suffixes: str) -> Files:
        files = _without(_read(PACKAGE, *suffixes), UNUSED_OF_KIBITZ)
        return {f"kibitz/{name}": content for name, content in files.items()}

    files = in_package(".py", ".mo", ".css", ".js", ".html")
    # Alembic looks for source files, and `_native` checks the engine against its own.
    compiled = [
        Path(path).relative_to(PACKAGE.parent).as_posix() for path in native_module()["SOURCES"]
    ]
    sources = {
        name: files.pop(name) for name in [*files] if name in compiled or "/migrations/" in name
    }
    archives = {
        "kibitz.tar": _bytecode(files, 0) | sources,
        "networks.tar": in_package(".safetensors"),
    }
    return {name: gzip.compress(_tar(files), 6, mtime=0) for name, files in archives.items()}


def _read(folder: Path, *suffixes: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and (path.suffix in suffixes or not suffixes)
    }


def _without(files: Files, patterns: Iterable[str]) -> Files:
    return {
        name: content
        for name, content in files.items()
        if not any(fnmatchcase(name, pattern) for pattern in patterns)
    }


def _bytecode(files: Files, level: int) -> Files:
    """With a .pyc in place of each .py. Level 2 leaves out docstrings and assertions."""
    kept = _without(files, ["*.py"]) | {
        name: files[name] for name in files if name in READ_AS_SOURCE
    }
    sources = files.keys() - kept
    with TemporaryDirectory() as scratch:
        for name in sources:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(files[name])
        how = ["-q", "-b", f"-o{level}", "--invalidation-mode=unchecked-hash", f"-s{scratch}"]
        run(downloads.python_program(), "-sPm", "compileall", *how, scratch, PYTHONHASHSEED="0")
        return kept | _read(Path(scratch), ".pyc")


def _zip(files: Files) -> bytes:
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return whole.getvalue()


def _tar(files: Files) -> bytes:
    with tarfile.open(None, "w", whole := io.BytesIO(), format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return whole.getvalue()
