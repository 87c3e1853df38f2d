"""The flags that mean the same in every command."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from typing import Any, NamedTuple, TypeVar

import click

from kibitz.base.errors import RulesError
from kibitz.base.spelling import key_of, whole_number
from kibitz.base.text import Text, _, quoted
from kibitz.core.game import Game
from kibitz.core.registry import game_class, game_meant, game_names
from kibitz.core.seeds import seed_or_secret
from kibitz.terminal.cli import completion
from kibitz.terminal.cli.messages import say

Command = TypeVar("Command", bound=Callable[..., Any])


def flag(*spellings: str, help: Text, **settings: Any) -> Callable[[Command], Command]:
    settings.setdefault("shell_complete", completion.BY_METAVAR.get(settings.get("metavar", "")))
    return click.option(*spellings, help=say(help), **settings)


def examples(*commands: str) -> str:
    # \b stops click from rewrapping the lines.
    return "\b\n" + "\n  ".join([say(_("Examples:")), *commands])


def _read_seed(context: click.Context, parameter: click.Parameter, typed: str | None) -> int | None:
    return None if typed is None else seed_or_secret(typed)


def language(command: Command) -> Command:
    help = _("en, de or cs. The default is your system's language.")
    return flag("--language", metavar="CODE", expose_value=False, help=help)(command)


def _load_mods(context: click.Context, parameter: click.Parameter, files: Sequence[str]) -> None:
    from kibitz.core.mod_loading import load_file, load_installed

    load_installed()
    for file in files:
        load_file(file)


@cache
def add_mod(command: click.Command) -> None:
    help = _("A Python file that adds a game or a preset. Can be repeated.")
    first = {"is_eager": True, "expose_value": False, "callback": _load_mods}
    flag("--mod", metavar="FILE.py", multiple=True, help=help, **first)(command)


def seed(command: Command) -> Command:
    help = _("A number that makes the run repeatable.")
    return flag("--seed", metavar="N", callback=_read_seed, help=help)(command)


def jobs(command: Command) -> Command:
    help = _("How many processes play. The default is one for each core.")
    return flag("--jobs", type=click.IntRange(1, 1024), metavar="N", help=help)(command)


def as_json(command: Command) -> Command:
    return flag("--json", "as_json", is_flag=True, help=_("Print JSON for programs."))(command)


def plain(command: Command) -> Command:
    return flag("--plain", is_flag=True, help=_("Print lines instead of a full screen."))(command)


def names(command: Command) -> Command:
    help = _("The players' names. Too few go to the humans first.")
    return flag("--names", metavar="LIST", help=help)(command)


class GameFlags(NamedTuple):
    """What was typed for GAME, --players, --preset, --set and --rules."""

    name: str | None = None
    players: str | None = None
    preset: str | None = None
    settings: tuple[str, ...] = ()
    rules_file: str | None = None

    @property
    def has_rules(self) -> bool:
        return bool(self.preset or self.settings or self.rules_file)

    def with_players(self, count: int | None) -> "GameFlags":
        """With None, as many as the rules say."""
        return self._replace(players=None if count is None else str(count))

    def game(self) -> Game:
        """Flags override the file."""
        name, players, preset, settings, rules_file = self
        given: dict[str, object] = {}
        if name:
            kind, given = game_meant(name)
            name = kind.name
        if rules_file is not None:
            from kibitz.store.files.named_rules import rules_meant

            name, in_file, _title = rules_meant(rules_file, name)
            given |= in_file
        if name is None:
            raise RulesError(_("Name a game: {names}.", names=", ".join(game_names())))
        flagged: list[tuple[str, object]] = [] if preset is None else [("preset", preset)]
        for setting in settings:
            option, equals, value = setting.partition("=")
            if not equals:
                raise RulesError(_("--set needs NAME=VALUE, not {value}.", value=quoted(setting)))
            flagged.append((option, value.strip().strip("\"'")))
        if players is not None:
            flagged.append(("players", len(listed_players(players)) or players))
        by_key = {key_of(option): (option, value) for option, value in [*given.items(), *flagged]}
        return game_class(name)(dict(by_key.values()))


def game_rules_with(players_help: Text) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return partial(game_rules, players_help=players_help)


def game_rules(command: Callable[..., Any], players_help: Text | None = None) -> Callable[..., Any]:
    """Gives the command its `GameFlags` as the first argument."""

    @wraps(command)
    def bundled(**given: Any) -> Any:
        return command(GameFlags(*map(given.pop, GameFlags._fields)), **given)

    for decorator in (
        flag(
            "--rules",
            "rules_file",
            metavar="FILE",
            help=_("House rules: a TOML file, a link, or the name under which you keep them."),
        ),
        flag(
            "--set",
            "settings",
            metavar="NAME=VALUE",
            multiple=True,
            help=_("Set one option. Can be repeated."),
        ),
        flag(
            "--preset",
            metavar="NAME",
            shell_complete=completion.presets,
            help=_("A named set of rules."),
        ),
        flag(
            "--players",
            metavar="LIST",
            shell_complete=completion.players,
            help=players_help
            or _(
                "Who sits at the table, such as human,level3,smart, or just how many. "
                "The levels run from level1, for a small child, to level8."
            ),
        ),
        click.argument("name", metavar="[GAME]", required=False, shell_complete=completion.games),
    ):
        decorator(bundled)
    return bundled


def split_list(typed: str | None) -> list[str]:
    return [] if typed is None else [item.strip() for item in typed.split(",")]


def listed_players(typed: str | None) -> list[str]:
    """The seats that --players names: none if it is only a count."""
    return [] if whole_number(typed) is not None else _split_players(typed)


def _split_players(typed: str | None) -> list[str]:
    """Like `split_list`, but commas between a bot's arguments stay."""
    if typed is None:
        return []
    items, depth = [""], 0
    for token in re.findall(r"""(?<=[=(\[{,: ])(?:"[^"]*"|'[^']*')|.""", typed, re.DOTALL):
        depth += (token == "(") - (token == ")")
        if token == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items]
