"""The download for Windows that needs no Python: Kibitz, its libraries and a Python, in a zip."""

import json
import shutil
import tomllib
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import PyZipFile

from tooling.conda_forge import LICENCES
from tooling.environment import CONSTRAINTS, PROJECT, SetUpError
from tooling.fetching import run_python
from tooling.windows_python import VERSION, windows_python

FILES = Path(__file__).with_name("windows_files")
COMMAND = '@"%~dp0..\\python.exe" -I "%~dp0..\\kibitz_start.py" {name} %*\n'

# Windows 10 has ucrt itself.
UNUSED_PACKAGES = ("tk", "ucrt", "vcomp14")
UNUSED_BINARIES = (
    *("pythonw.exe", "_msi.*", "_tkinter.*", "*_test.*", "_test*", "xx*", "winsound.*"),
    *("concrt*", "msvcp*", "vcamp*", "vccorlib*", "*_threads.dll", "zlib1.dll"),
)
UNUSED_MODULES = (
    *("site-packages", "test", "idlelib", "tkinter", "turtle.py", "turtledemo", "curses"),
    *("ensurepip", "venv", "distutils", "lib2to3", "msilib", "pydoc_data", "__pycache__"),
)
UNUSED_IN_LIBRARIES = (
    *("bin", "**/tests", "**/*.pyi", "**/*.c", "**/*.h", "**/*.lib", "**/*.a", "**/*.pxd"),
    *("*.dist-info/RECORD", "*.dist-info/direct_url.json", "alembic/templates", "alembic/testing"),
    *("numpy/f2py", "numpy/distutils", "numpy/random/_examples", "sqlalchemy/testing"),
)


def windows_zip(wheel: Path, folder: Path) -> Path:
    with TemporaryDirectory() as scratch:
        top = Path(scratch, "Kibitz")
        program, licences = top / "program", top / "licences"
        libraries = program / "Lib" / "site-packages"
        install_libraries(libraries, wheel)
        _gather_licences(libraries, licences)
        for pattern in UNUSED_IN_LIBRARIES:
            for path in list(libraries.glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        _add_python(windows_python(), program, licences)
        _add_launchers(top)
        name = f"kibitz-{wheel.name.split('-')[1]}-windows"
        return Path(shutil.make_archive(str(folder / name), "zip", scratch, top.name))


def install_libraries(folder: Path, *requirements: str | Path) -> None:
    """pip reads markers as for this system, so name what is needed on Windows alone."""
    run_python(
        *("-m", "pip", "install", "--no-compile", "--only-binary=:all:", "--platform=win_amd64"),
        *("--target", folder, "--constraint", CONSTRAINTS.name, *requirements),
    )


def _gather_licences(libraries: Path, licences: Path) -> None:
    for library in distributions(path=[str(libraries)]):
        (info,) = {file.parts[0] for file in library.files or [] if file.name == "METADATA"}
        target = licences / info.removesuffix(".dist-info")
        target.mkdir(parents=True)
        found = [*(libraries / info).glob("licenses/*"), *(libraries / info).glob("LICEN[CS]E*")]
        if not found:
            raise SetUpError(f"{library.name} comes with no licence, so it cannot be bundled.")
        for path in found:
            shutil.move(path, target)
    for path in (libraries / "kibitz").rglob("*LICEN[CS]E*"):  # The engine's and the page's.
        shutil.copy(path, next(licences.glob("kibitz-*")) / f"{path.parent.name}-{path.name}")


def _add_python(python: Path, program: Path, licences: Path) -> None:
    (program / "DLLs").mkdir()
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        binaries = [path for path in map(Path, package["files"]) if _is_needed_binary(path)]
        if package["name"] in UNUSED_PACKAGES or not binaries:
            continue
        for path in binaries:
            if not (python / path.name).exists():
                shutil.copy(python / path, program / "DLLs")
            elif len(path.parts) == 1:
                shutil.copy(python / path, program)
        target = licences / "{name}-{version}".format_map(package)
        shutil.copytree(python / LICENCES / package["name"], target)
    # As one file of bytecode, since Windows unpacks many small files slowly.
    with (
        TemporaryDirectory() as scratch,
        PyZipFile(f"{program}/python{VERSION.replace('.', '')}.zip", "w") as archive,
    ):
        unused = shutil.ignore_patterns(*UNUSED_MODULES)
        modules = shutil.copytree(python / "Lib", Path(scratch, "Lib"), ignore=unused)
        for path in sorted(modules.iterdir()):
            archive.writepy(str(path))


def _is_needed_binary(path: Path) -> bool:
    is_binary = path.suffix in (".dll", ".pyd") or path.name == "python.exe"
    is_in_place = path.parent.as_posix() in (".", "DLLs", "Library/bin")
    return is_binary and is_in_place and not any(map(path.match, UNUSED_BINARIES))


def _add_launchers(top: Path) -> None:
    texts = {path.name: path.read_text(encoding="utf-8") for path in FILES.glob("*.*")}
    texts["program/kibitz_start.py"] = texts.pop("kibitz_start.py")
    for name in tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["scripts"]:
        texts[f"program/commands/{name}.cmd"] = COMMAND.format(name=name)
    for name, text in texts.items():
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text(text, encoding="utf-8", newline="\r\n")
