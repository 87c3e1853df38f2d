"""Loads a user's bot. This runs the user's code, so only what the user typed may get here."""

import ast
import inspect
import os
import re
import shlex
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.files import in_file
from kibitz.base.spelling import suggesting
from kibitz.base.text import Joined, Text, _, printable, quoted
from kibitz.base.user_code import described, module_in
from kibitz.bots.analysis import seat_to_move
from kibitz.bots.ladder import NET, Bot
from kibitz.core.game import Game
from kibitz.core.registry import mods_of
from kibitz.core.view import View

Maker = Callable[[int], Bot]
"""Makes a bot from a seed."""

NETWORK_SUFFIX = ".safetensors"
PROGRAM_PREFIX = "exec:"
PROGRAM_EXAMPLE = _("Write a program like {example}.", example='"exec:node my_bot.js"')

# The class follows the first colon that fits, which passes over a drive letter's.
_SPEC = re.compile(r"(?P<source>.+?):\s*(?P<name>[^\W\d]\w*)\s*(?P<call>\(.*\))?", re.DOTALL)


class ProgramError(KibitzError):
    """A program has broken the protocol or has ended. The reason names it."""


class Spec(NamedTuple):
    source: str
    name: str
    arguments: list[Any]
    keywords: dict[str, Any]


def is_users(typed: str) -> bool:
    return ":" in typed or typed.endswith(".py") or is_network(typed)


def is_network(typed: str) -> bool:
    return typed.lower().endswith(NETWORK_SUFFIX) and not is_program(typed)


def is_program(typed: str) -> bool:
    return typed.lstrip().startswith(PROGRAM_PREFIX)


def command_of(typed: str) -> list[str]:
    """The words of `exec:COMMAND`. Quotes group them, and on Windows a backslash is a letter."""
    line = typed.strip().removeprefix(PROGRAM_PREFIX).strip()
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    reader.escape = "" if sys.platform == "win32" else "\\"
    try:
        words = [line] if os.path.isfile(os.path.expanduser(line)) else list(reader)
    except ValueError:
        raise KibitzError(cannot_load(typed, _("A quotation mark is not closed."))) from None
    if not (words and words[0]) or "\0" in line:
        raise KibitzError(cannot_load(typed, PROGRAM_EXAMPLE))
    return [*map(os.path.expanduser, words)]


def check_fit(typed: str, game: Game) -> None:
    """Raise KibitzError before play begins if this bot has no network for the rules."""
    if typed == NET or is_network(typed):
        from kibitz.bots.net import Net

        Net(None if typed == NET else typed).network_for(game)
    elif mods_of(game) and typed.startswith(("master", "level")):
        from kibitz.bots.net import network_of

        network_of(game)  # If it does not fit, that is said before a screen could cover it.


def short_name(typed: str) -> str:
    """What to call a user's bot. Raises KibitzError if it is not well written."""
    if is_program(typed):
        words = command_of(typed)
        script = next(filter(os.path.isfile, words[1:]), words[0])
        return os.path.splitext(os.path.basename(script))[0]
    if is_network(typed):
        return os.path.splitext(os.path.basename(typed))[0]
    return read_spec(typed).name


def read_spec(typed: str) -> Spec:
    """Take `my_bot.py:MyBot(depth=3)` apart, and run nothing."""
    found = _SPEC.fullmatch(typed.strip())
    if found is None:
        reason = _(
            "{name} does not name a class. Write it like {example}.",
            name=quoted(typed),
            example="my_bot.py:MyBot(depth=3)",
        )
        raise KibitzError(reason)
    try:
        call = ast.parse("bot" + (found["call"] or "()"), mode="eval").body
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            keywords = {word.arg or "": ast.literal_eval(word.value) for word in call.keywords}
            if "" not in keywords:
                arguments = [ast.literal_eval(argument) for argument in call.args]
                return Spec(found["source"].strip(), found["name"], arguments, keywords)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise KibitzError(
        _("The arguments of {bot} must be plain values, such as 3 or 'a'.", bot=printable(typed))
    )


@cache
def load_bot(typed: str) -> Maker:
    if is_network(typed):
        from kibitz.bots.net import Net

        net = Net(typed)
        return lambda seed: net
    spec = read_spec(typed)
    is_file = spec.source.endswith(".py") or "/" in spec.source or "\\" in spec.source
    path = os.path.abspath(os.path.expanduser(spec.source))
    if is_file and not os.path.isfile(path):
        raise KibitzError(in_file(spec.source, _("There is no such file or folder.")))
    try:
        module = module_in(path) if is_file else _from_package(spec.source)
    except (Exception, SystemExit) as error:
        raise KibitzError(cannot_load(typed, described(error))) from None
    kind = getattr(module, spec.name, None)
    if not callable(kind):
        complaint: Text = _("There is no class {name}.", name=quoted(spec.name))
        if known := [name for name, value in vars(module).items() if hasattr(value, "choose")]:
            complaint = suggesting(complaint, spec.name, known)
        raise KibitzError(in_file(spec.source, complaint))
    return maker_of(kind, spec.arguments, spec.keywords)


def maker_of(kind: Callable[..., Bot], arguments: list[Any], keywords: dict[str, Any]) -> Maker:
    """Calls a class with these arguments, and with `seed` if it takes one and has got none."""
    try:
        signature = inspect.signature(kind)
        given = signature.bind_partial(*arguments, **keywords).arguments
        seeded = "seed" in signature.parameters and "seed" not in given
    except (TypeError, ValueError):
        seeded = False  # If the arguments do not fit, the call will say so.
    # 32 bits suit every generator that a bot may hand its seed to.
    return lambda seed: kind(*arguments, **keywords, **({"seed": seed % 2**32} if seeded else {}))


def _from_package(name: str) -> ModuleType:
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return import_module(name)


def cannot_load(name: str, reason: object) -> Text:
    return _("The bot {bot} cannot be loaded: {reason}", bot=printable(name), reason=reason)


def raises(name: str, error: BaseException) -> Text:
    if isinstance(error, ProgramError):
        return Joined([error.reason])
    if isinstance(error, SystemExit):
        return exits(name, quoted(error.code or 0))
    return _("The bot {bot} raises an error: {error}", bot=printable(name), error=described(error))


def exits(name: str, code: object) -> Text:
    return _("The bot {bot} exits with the code {code}.", bot=printable(name), code=code)


def too_slow(name: str, seconds: float) -> Text:
    reason = _(
        "The bot {bot} takes longer than the limit of {seconds} s.",
        bot=printable(name),
        seconds=f"{seconds:g}",
    )
    advice = _("Does it read each line, end its answer with a newline, and flush its output?")
    return Joined([reason, advice]) if is_program(name) else reason


def plays_illegally(name: str, move: object) -> Text:
    return _("The bot {bot} makes an illegal move: {move}", bot=printable(name), move=quoted(move))


def legal_move(name: str, view: View, answer: Any) -> str:
    """A bot's answer in the proper notation. Raises IllegalMove, which names it and says why."""
    number = view.game.read_move(answer) if isinstance(answer, str) else None
    if number is not None and view.game.moves[number] in view.legal:
        return view.game.moves[number]
    reasons: list[object] = [plays_illegally(name, answer)]
    try:
        view.sample(0).play(seat_to_move(view), answer)
    except IllegalMove as error:
        reasons.append(error.reason)
    raise IllegalMove(Joined(reasons, ". "))


class Guarded:
    """A user's bot at a human's table. Whatever goes wrong is a KibitzError that names it."""

    def __init__(self, typed: str, make: Maker, seed: int) -> None:
        self.name = typed
        self._make = make
        self._seed = seed
        self._bot: Bot | None = None

    def choose(self, view: View) -> str:
        try:
            if self._bot is None:
                self._bot = self._make(self._seed)
            answer = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise KibitzError(raises(self.name, error)) from None
        try:
            return legal_move(self.name, view, answer)
        except IllegalMove as error:
            # At a table, IllegalMove means that a person may try again.
            raise KibitzError(error.reason) from None
