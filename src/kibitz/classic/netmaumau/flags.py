"""The flags of `nmm-server`, read with the habits of the original's parser, popt."""

from collections.abc import Iterator, Sequence

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted

USAGE = """\
Usage: nmm-server [-ud46V?] [-p COUNT] [-a[RANK]] [--decks COUNT] [-c COUNT]
        [-A NAME[:E|H]] [-D SECONDS] [--port PORT] [-I ADDRESS|NAME] [-b HOST]
        [-W[PORT]] [--help] [--usage]"""

HELP = """\
Usage: nmm-server [options]

Hosts one table of German Mau-Mau for NetMauMau's clients, game after game.

Options:
  -p, --players COUNT         people at the table; only 1 plays against
                              computers (default: 1)
  -u, --ultimate              play on until one player is left (always so
                              below -p3)
  -d, --direction-change      nines reverse the direction of play
  -a, --ace-round[=RANK]      allow rounds of ACE, QUEEN or KING
      --decks COUNT           packs of 32 cards (default: 1)
  -c, --initial-card-count N  cards dealt to each player (default: 5)
  -A, --ai-name NAME[:E|H]    add an easy or a hard computer; % is a space and
                              %% is % (default: Computer, hard)
  -D, --ai-delay SECONDS      pause after a computer's turn (default: 1)
      --port PORT             (default: 8899)
  -I, --iface ADDRESS|NAME    where to listen (default: this computer only);
                              0.0.0.0 lets anybody in, ? lists the interfaces
  -b, --bind HOST             the same, by a host's name
  -4, -6                      the address family for a later -I NAME
                              (default: -6)
  -W, --webserver[=PORT]      ignored: there is no status page
  -V, --version               show the version
  -?, --help                  show this help
      --usage                 show the flags in brief"""

_SWITCHES = ("--ultimate", "--direction-change", "-4", "-6", "--version", "--help", "--usage")
_MAY_TAKE_VALUES = ("--ace-round", "--webserver")
_TAKE_VALUES = (
    "--players",
    "--decks",
    "--initial-card-count",
    "--ai-name",
    "--ai-delay",
    "--port",
    "--iface",
    "--bind",
)
_OBSOLETE = ("--user", "--group", "--inetd")
_SHORT = {
    "-p": "--players",
    "-u": "--ultimate",
    "-d": "--direction-change",
    "-a": "--ace-round",
    "-c": "--initial-card-count",
    "-A": "--ai-name",
    "-D": "--ai-delay",
    "-I": "--iface",
    "-b": "--bind",
    "-W": "--webserver",
    "-V": "--version",
    "-?": "--help",
}


def read_flags(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each flag's long name and value, in order. Arguments that are no flags are ignored."""
    rest = list(arguments)
    while rest and (argument := rest.pop(0)) != "--":
        if argument.startswith("--"):
            typed, equals, value = argument.partition("=")
            flag = _known(typed)
            if equals and flag in _SWITCHES:
                raise KibitzError(_("{flag} takes no value.", flag=typed))
            yield flag, value if equals else _next_value(flag, rest)
        elif argument.startswith("-"):
            yield from _cluster(argument[1:], rest)


def _cluster(letters: str, rest: list[str]) -> Iterator[tuple[str, str]]:
    """In `-udp3`, the first flag that can take a value takes all that follows it."""
    for place, letter in enumerate(letters, 1):
        flag, joined = _known(f"-{letter}"), letters[place:]
        if flag not in _SWITCHES:
            yield flag, joined.removeprefix("=") if joined else _next_value(flag, rest)
            return
        yield flag, ""


def _known(typed: str) -> str:
    flag = _SHORT.get(typed, typed)
    if flag in _OBSOLETE:
        reason = _(
            "{flag} is obsolete. Start nmm-server directly, as the user that it is to run as.",
            flag=flag,
        )
        raise KibitzError(reason)
    if flag not in _SWITCHES + _MAY_TAKE_VALUES + _TAKE_VALUES:
        raise KibitzError(_("There is no flag {flag}. Try --help.", flag=quoted(typed)))
    return flag


def _next_value(flag: str, rest: list[str]) -> str:
    if flag in _TAKE_VALUES:
        if not rest:
            raise KibitzError(_("{flag} needs a value after a space.", flag=flag))
        return rest.pop(0)
    follows = flag in _MAY_TAKE_VALUES and rest and not rest[0].startswith("-")
    return rest.pop(0) if follows else ""
