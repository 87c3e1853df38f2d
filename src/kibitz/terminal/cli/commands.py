"""`kibitz` itself, and the list of its commands."""

from collections import UserDict
from importlib import import_module

import click

from kibitz import __version__, _native
from kibitz.base.text import _
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import remark, say
from kibitz.terminal.uncompiled import slowness_notice

ENGINE = "compiled" if _native.COMPILED else "pure Python"
NAMES = (
    "analyse arena check db join learn people play replay review rules serve stats tournament train"
)
"""Each is in the module of its name."""
SLOW_UNCOMPILED = (
    "analyse",
    "arena",
    "check",
    "join",
    "learn",
    "play",
    "review",
    "tournament",
    "train",
)
"""`serve` is too, and says so in its log."""


class _Unimported(UserDict[str, click.Command]):
    """A command's module is imported when the command is wanted, as all would slow every start."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in self:
            raise KeyError(name)
        command: click.Command = getattr(import_module(f"kibitz.terminal.cli.{name}"), name)
        return command


class _Kibitz(click.Group):
    _allows_mods = False

    def allow_mods(self) -> None:
        """Give --mod to every command."""
        self._allows_mods = True
        flags.add_mod(self)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        command = super().get_command(context, name)
        for one in [command, *getattr(command, "commands", {}).values()] if command else []:
            one.short_help = one.help  # Else the list of commands cuts it off.
            if self._allows_mods:
                flags.add_mod(one)
        return command

    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(context, arguments)
        only_asks = context.resilient_parsing or {*rest} & {*context.help_option_names}
        if name in SLOW_UNCOMPILED and not only_asks:
            _warn_if_slow()
        return name, command, rest


def _warn_if_slow() -> None:
    if notice := slowness_notice():
        remark(notice)


@click.group(
    cls=_Kibitz,
    commands=_Unimported.fromkeys(NAMES.split()),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=say(_("Play, learn and study Mau-Mau, Wizard, Janosch and Knife Fight.")),
    epilog=flags.examples(
        "kibitz", "kibitz learn wizard", "kibitz play wizard", "kibitz rules mau-mau --preset prsi"
    ),
)
@click.version_option(
    __version__,
    message=f"kibitz %(version)s ({ENGINE})",
    help=say(_("Show the version, and whether the engine is compiled.")),
)
@flags.language
@click.pass_context
def kibitz(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        _warn_if_slow()
        context.invoke(kibitz.commands["play"])
