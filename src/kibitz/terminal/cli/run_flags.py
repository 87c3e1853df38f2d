"""The flags that the long-running commands share, and how they bear on a stopped run."""

import re

import click

from kibitz.base.errors import KibitzError
from kibitz.base.extras import need_extra
from kibitz.base.text import _, quoted
from kibitz.core.game import Game
from kibitz.core.registry import game_meant
from kibitz.terminal.cli import flags

LATEST = ""
USUAL_MOVE_TIME = 60.0
_ADDRESS = r"(?:(?:tcp|tls)://)?(?:[\w.-]{1,253}|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})"


def _read_cluster(
    context: click.Context, parameter: click.Parameter, typed: str | None
) -> str | None:
    if typed is None:
        return None
    found = re.fullmatch(_ADDRESS, typed)
    if not (found and 0 < int(found[1]) < 2**16):
        reason = _(
            "--cluster takes a scheduler's address, such as {example}, not {value}.",
            example="tcp://127.0.0.1:8786",
            value=quoted(typed),
        )
        raise KibitzError(reason)
    need_extra("cluster", "distributed")
    return typed


def cluster(command: flags.Command) -> flags.Command:
    help = _("Play on the Dask cluster whose scheduler has this address.")
    return flags.flag("--cluster", metavar="ADDRESS", callback=_read_cluster, help=help)(command)


def all_of_them(command: flags.Command) -> flags.Command:
    for decorator in (
        flags.language,
        flags.flag(
            "--resume",
            metavar="[FILE]",
            is_flag=False,
            flag_value=LATEST,
            help=_("Go on with a stopped run: this one, or else the latest."),
        ),
        flags.flag("--state", metavar="FILE", help=_("Keep the run's progress in this file.")),
        flags.flag("--save", metavar="DIR", help=_("Keep every game's record in this folder.")),
        flags.flag(
            "--csv",
            metavar="[FILE]",
            is_flag=False,
            flag_value="-",
            help=_("Print CSV, or write it to this file."),
        ),
        flags.as_json,
        flags.flag(
            "--move-time",
            type=float,
            default=USUAL_MOVE_TIME,
            metavar="SECONDS",
            help=_("How long your own bot may take for a move. The default is 60."),
        ),
        cluster,
        flags.jobs,
        flags.seed,
    ):
        command = decorator(command)
    return command


def check_unchanged(given: dict[str, tuple[object, object]]) -> None:
    """For each flag, what was typed beside --resume, if anything, and what the file holds."""
    for name, (typed, kept) in given.items():
        if typed is not None and typed != kept:
            raise KibitzError(_("{flag} does not agree with the stopped run.", flag=name))


def check_same_rules(game: Game, asked: flags.GameFlags) -> None:
    name = asked.name
    check_unchanged({"GAME": (name and game_meant(name)[0].name, game.name)})
    if asked.has_rules or (name and game_meant(name)[1]):
        typed = asked._replace(name=name or game.name).with_players(game.players).game()
        flag = "--rules" if asked.rules_file else "--set" if asked.settings else "--preset"
        check_unchanged({flag: (typed, game)})


def to_repeat(move_time: float | None, save: str | None, address: str | None) -> list[str]:
    """A stored run holds no path, clock or address, as those belong to the machine."""
    words = [] if move_time == USUAL_MOVE_TIME else ["--move-time", f"{move_time:g}"]
    return words + (["--save", save] if save else []) + (["--cluster", address] if address else [])
