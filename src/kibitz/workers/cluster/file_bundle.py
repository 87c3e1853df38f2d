"""The user's files that a run takes to a cluster, whose workers share no disk with the user."""

import ast
import os
import shlex
import site
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, naming_os_errors
from kibitz.base.text import _
from kibitz.bots import user
from kibitz.core.game import Game
from kibitz.core.mod_loading import load_again
from kibitz.core.registry import Origin, origins_of
from kibitz.workers.cluster import copies

MOST_MIB = 256

Place = tuple[str, ...]
"""An absolute path's parts, in a form that any system can put below a folder."""


class FileBundle(NamedTuple):
    files: dict[Place, tuple[str, bytes]]
    """Each file's path on the user's computer, and its content."""
    modules: dict[str, Place]
    """The folder of each module or package that is sent."""
    bots: dict[str, tuple[Place, str, str]]
    """By name: its file, that file as it was typed, and the rest of the name."""
    programs: dict[str, list[str | Place]]
    """By name: the command's words, with a place for each that is a file."""
    mods: list[tuple[Origin, Place]]
    working_folder: Place
    save: str | None


def pack(game: Game, bots: Sequence[str], save: str | None) -> FileBundle:
    packer = _Packer(FileBundle({}, {}, {}, {}, [], _place(Path.cwd()), save))
    for origin in origins_of(game):
        packer.add_mod(origin)
    for bot in bots:
        if user.is_program(bot):
            packer.add_program(bot)
        elif user.is_users(bot):
            packer.add_bot(bot)
    return packer.bundle


def _place(path: Path) -> Place:
    drive = "".join(filter(str.isalnum, path.drive))
    return (drive, *path.parts[1:])


class _Packer:
    """It reads the user's code, and runs none of it."""

    def __init__(self, bundle: FileBundle) -> None:
        self.bundle = bundle
        self._size = 0

    def add_bot(self, name: str) -> None:
        source = name if user.is_network(name) else user.read_spec(name).source
        if not (user.is_network(name) or source.endswith(".py") or {"/", "\\"} & {*source}):
            self._add_module(source.partition(".")[0], Path.cwd())
            return
        path = Path(os.path.abspath(os.path.expanduser(source)))
        if not os.path.isfile(path):
            raise KibitzError(in_file(source, _("There is no such file or folder.")))
        self._add_file(path, None if user.is_network(name) else path.parent)
        self.bundle.bots[name] = _place(path), source, name.removeprefix(source)

    def add_program(self, name: str) -> None:
        """An interpreter, which is on the PATH or has an absolute path, is the worker's own."""
        words: list[str | Place] = []
        for word in user.command_of(name):
            if os.path.isfile(word) and (words or not os.path.isabs(word)):
                path = Path(os.path.abspath(word))
                self._add_file(path, path.parent if path.suffix == ".py" else None)
                words.append(_place(path))
            else:
                words.append(word)
        self.bundle.programs[name] = words

    def add_mod(self, origin: Origin) -> None:
        path = Path(os.path.abspath(origin.path))
        if origin.package:
            depth = origin.package.count(".") + (path.stem == "__init__")
            self._add_module(origin.name, path.parents[depth])
        else:
            self._add_file(path, path.parent)
        self.bundle.mods.append((origin, _place(path)))

    def _add_module(self, name: str, folder: Path) -> None:
        """Only what an import would find in that folder, and not among the installed libraries."""
        if name in self.bundle.modules or name == "kibitz" or name in sys.stdlib_module_names:
            return
        if any(folder == Path(at) for at in [*site.getsitepackages(), site.getusersitepackages()]):
            return
        spec = PathFinder.find_spec(name, [*sys.path, str(folder)])
        if spec is None:
            return
        if spec.submodule_search_locations is None:
            paths = [path for path in [Path(spec.origin or "")] if path.parent == folder]
        elif folder / name in map(Path, spec.submodule_search_locations):
            # Any folder can pass for a package, so only one with an __init__.py brings its data.
            paths = [*_files_in(folder / name, "" if spec.origin else ".py")]
        else:
            paths = []
        if paths:
            self.bundle.modules[name] = _place(folder)
        for path in paths:
            self._add_file(path, folder if path.suffix == ".py" else None)

    def _add_file(self, path: Path, imports_from: Path | None) -> None:
        if _place(path) in self.bundle.files:
            return
        with naming_os_errors(path):
            self._size += path.stat().st_size
            if self._size > MOST_MIB << 20:
                reason = _("The files for the cluster pass the limit of {size} MiB.", size=MOST_MIB)
                raise KibitzError(in_file(path, reason))
            content = path.read_bytes()
        self.bundle.files[_place(path)] = str(path), content
        if imports_from:
            for name in _imported_by(content):
                self._add_module(name.partition(".")[0], imports_from)


def _files_in(package: Path, ending: str) -> Iterator[Path]:
    for folder, below, names in os.walk(package):
        below[:] = sorted(name for name in below if name[0] != "." and name != "__pycache__")
        for name in sorted(names):
            if name[0] != "." and name.endswith(ending) and Path(folder, name).is_file():
                yield Path(folder, name)


def _imported_by(source: bytes) -> list[str]:
    names: list[str] = []
    # What is wrong with a file is told when it is loaded.
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return names


def unpack(bundle: FileBundle, root: str, records: str) -> None:
    """A new process's first task. The copies lie below `root` as the originals do for the user."""

    def here(place: Place) -> str:
        return os.path.join(root, *place)

    with naming_os_errors(root):
        for place, (original, content) in bundle.files.items():
            os.makedirs(here(place[:-1]), exist_ok=True)
            Path(here(place)).write_bytes(content)
            copies.originals[here(place)] = original
        for name, words in bundle.programs.items():
            if not isinstance(words[0], str):
                os.chmod(here(words[0]), 0o700)
            command = shlex.join(word if isinstance(word, str) else here(word) for word in words)
            copies.replacements[name] = user.PROGRAM_PREFIX + command
        os.makedirs(here(bundle.working_folder), exist_ok=True)
        os.chdir(here(bundle.working_folder))
    for name, (place, source, rest) in bundle.bots.items():
        if not os.path.isfile(source) or os.path.abspath(source) != here(place):
            copies.replacements[name] = here(place) + rest
    if bundle.save:
        copies.replacements[bundle.save] = records
    sys.meta_path.insert(0, _Finder({name: here(at) for name, at in bundle.modules.items()}))
    load_again(origin._replace(path=here(place)) for origin, place in bundle.mods)


class _Finder:
    """Puts the modules that were sent before any of the same name that the worker has."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None
