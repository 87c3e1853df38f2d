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
from tooling.fetching import cached, run
from tooling.site_engine import engine
from tooling.site_licences import add_licences

Files = dict[str, bytes]

UNUSED_OF_PYTHON = (
    *("_pyrepl/*", "unittest/*", "wsgiref/[dv]*", "xml/[de]*", "xmlrpc/*", "_pydatetime.py"),
    *("bdb.py", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "optparse.py", "pdb.py"),
    *("pickletools.py", "plistlib.py", "poplib.py", "pydoc.py", "smtplib.py", "tarfile.py"),
    *("encodings/cp[!4]*", "encodings/euc*", "encodings/iso*", "encodings/mac*", "_pyio.py"),
)
UNUSED_OF_LIBRARIES = (
    *("*.dist-info/*", "*/tests/*", "*/testing/*", "*-linux-gnu.so", "*_tests.*", "*/conftest.py"),
    *("alembic/templates/*", "sqlalchemy/orm/*", "sqlalchemy/ext/[ad]*", "*/dialects/[mo]*"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/ma/*", "numpy/polynomial/*", "numpy/random/*"),
    *("numpy/_core/_simd.*", "numpy/linalg/lapack_lite.*"),
)
UNUSED_OF_KIBITZ = ("arena/*", "classic/*", "rl/*", "seats/*", "terminal/*", "*/web/*")
SOURCES_THAT_ARE_READ = ("anyio/__init__.py", "anyio/abc/__init__.py", "kibitz/*/migrations/*")
"""anyio finds its lazy imports there, and Alembic looks for no bytecode."""
FROM_NPM = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def add_runtime(folder: Path) -> dict[str, object]:
    """Fills `runtime` and `licences` in the folder. Gives what `runtime.js` needs to know."""
    with ThreadPoolExecutor() as threads:
        fetching = (downloads.pyodide, downloads.libraries, downloads.python, downloads.mypyc)
        pyodide, libraries, *_tools = threads.map(lambda fetch: fetch(), fetching)
        recipe = [Path(__file__), downloads.PYTHON, pyodide.name, libraries.name]
        packing = threads.submit(cached, "archives", recipe, _pack_downloads)
        own = threads.submit(_own_archives)
        archives = {"engine.tar": _packed(_tar(_in_package(_read(engine()))))}
        archives |= _read(packing.result()) | own.result()
    add_licences(folder / "licences")
    (folder / "runtime").mkdir(parents=True)
    files = {}
    for name, content in archives.items():
        # Some hosts would unpack a .gz on the way.
        path = f"runtime/{name}-{sha256(content).hexdigest()[:12]}.bin"
        (folder / path).write_bytes(content)
        unpacked = int.from_bytes(content[-4:], "little")  # gzip ends with that.
        files[name] = {"path": path, "bytes": len(content), "unpacked": unpacked}
    about = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    return {"files": files, "info": about}


def _pack_downloads(folder: Path) -> None:
    pyodide = downloads.pyodide()
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    libraries = _read(downloads.libraries(), ".py", ".so")
    archives = {name: (pyodide / name).read_bytes() for name in FROM_NPM} | {
        "python_stdlib.zip": _zip(_bytecode(_without(standard, UNUSED_OF_PYTHON), 2)),
        "libraries.tar": _tar(_bytecode(_without(libraries, UNUSED_OF_LIBRARIES), 2)),
    }
    for name, content in archives.items():
        (folder / name).write_bytes(_packed(content))


def _own_archives() -> Files:
    files = _in_package(_without(_read(PACKAGE, ".py", ".mo", ".css"), UNUSED_OF_KIBITZ))
    # `_native` checks the engine against all its sources, also those of unused folders.
    sources = [Path(path).relative_to(PACKAGE.parent) for path in native_module()["SOURCES"]]
    files |= {path.as_posix(): (PACKAGE.parent / path).read_bytes() for path in sources}
    return {
        "kibitz.tar": _packed(_tar(_bytecode(files, 0, *map(Path.as_posix, sources)))),
        "networks.tar": _packed(_tar(_in_package(_read(PACKAGE, ".safetensors")))),
    }


def _in_package(files: Files) -> Files:
    return {f"kibitz/{name}": content for name, content in files.items()}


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


def _bytecode(files: Files, level: int, *spared: str) -> Files:
    """With a .pyc in place of each .py. Level 2 leaves out docstrings and assertions."""
    sources = {name for name in _without(files, SOURCES_THAT_ARE_READ) if name.endswith(".py")}
    sources -= {*spared}
    kept = {name: content for name, content in files.items() if name not in sources}
    with TemporaryDirectory() as scratch:
        for name in sources:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(files[name])
        how = ["-q", "-b", f"-o{level}", "--invalidation-mode=unchecked-hash", f"-s{scratch}"]
        run(downloads.python_program(), "-sPm", "compileall", *how, scratch, PYTHONHASHSEED="0")
        return kept | _read(Path(scratch), ".pyc")


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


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
