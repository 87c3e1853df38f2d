"""Chooses between the compiled engine and its Python source. The build reads this file too."""

import os
import sys
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader

ROOT = os.path.dirname(__file__)
SUFFIX = EXTENSION_SUFFIXES[0]

# Every module of ours that compiled code imports must be listed, or the binary could run stale.
_CORE = (
    "bits",
    "cards",
    "chance",
    "dealer",
    "encoding",
    "features",
    "log",
    "memory",
    "policy",
    "stack",
    "standing",
    "state",
    "turns",
)
_GAMES = ("janosch", "knifefight", "maumau", "wizard")
_GAME_RULES = ("notation", "position", "rules")
_GAME_BOTS = ("policies", "baseline", "encoding", "features", "rule_features")
_MAU_MAU_HOUSE = ("ace_round", "draw_until_fit", "red_seven", "several_cards")
_BOTS = ("lookahead", "questions", "race", "search")
_MODULES = [
    *(("bots", name) for name in _BOTS),
    *(("rl", name) for name in ("episodes", "seated_match")),
    ("train", "self_play"),
    ("games", "wizard", "special_cards"),
    *(("games", "wizard", "bots", part) for part in ("smart", "smart_weights", "special_policies")),
    *(("games", "maumau", part) for part in ("penalty_king", "scoring", "stock")),
    *(("games", "maumau", "house", rule) for rule in _MAU_MAU_HOUSE),
    *(("core", name) for name in _CORE),
    *(("games", game, part) for game in _GAMES for part in _GAME_RULES),
    *(("games", "janosch", part) for part in ("cards", "pack")),
    *(("games", game, "bots", part) for game in _GAMES for part in _GAME_BOTS),
]
SOURCES = [os.path.join(ROOT, *parts) + ".py" for parts in _MODULES]


def binary_name() -> str:
    """The name of a binary that was built from the sources as they are now."""
    digest = sha256()
    for path in SOURCES:
        with open(path, "rb") as source:
            digest.update(source.read())
    return "_" + digest.hexdigest()[:12]


def select() -> bool:
    """Say whether the compiled engine runs. If not, make imports pass over its binaries."""
    binaries = [name for name in os.listdir(ROOT) if name.endswith("__mypyc" + SUFFIX)]
    if binaries and os.environ.get("KIBITZ_PURE", "") in ("", "0"):
        if f"{binary_name()}__mypyc{SUFFIX}" in binaries:
            return True
        import warnings

        warnings.warn("The engine was edited after its build: running uncompiled.", stacklevel=2)
    for folder in {os.path.dirname(path) for path in SOURCES}:
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
    return False


COMPILED = select()
