"""What every mod's class has. One that has a name becomes a game as soon as it is defined."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ClassVar, ParamSpec, TypeVar

from kibitz.base.errors import ModError
from kibitz.base.spelling import suggesting
from kibitz.base.text import Text, _, quoted
from kibitz.base.user_code import located
from kibitz.core import registry
from kibitz.core.chance import MissingCardError
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.modding.declaring import Option, checked_name, declared, origin_of, worded

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SAID = "said"
PLAIN_PYTHON_COST = 10


class Mod(State):
    """Kibitz's own names here never begin with an underscore, and a mod's own always do."""

    name: ClassVar[str]
    title: ClassVar[str] = ""
    options: ClassVar[Sequence[Option]] = ()

    open_names: ClassVar[Sequence[str]] = ("name", "title", "options")
    """What a mod may define."""
    game_base: ClassVar[type[Game]]
    game_class: ClassVar[type[Game]]

    def __init_subclass__(cls, own: bool = False) -> None:
        if own:
            return
        for name, value in list(vars(cls).items()):
            if not name.startswith("_"):
                _check_open(cls, name)
                if inspect.isfunction(value):
                    setattr(cls, name, _watched(value))
        if "name" in vars(cls):
            declaration = {"__module__": cls.__module__, **cls.declaration()}
            cls.game_class = type(cls.__name__, (cls.game_base,), declaration)
            registry.credit(origin_of(cls), cls.name)
            registry.register(cls.name, cls.game_class)

    @classmethod
    def declaration(cls) -> dict[str, Any]:
        """The class attributes of this mod's `Game`."""
        name = checked_name(cls.name)
        every = [*cls.usual_options(), *map(declared, cls.options)]
        names = ["preset", *(option.name for option in every)]
        if twice := next((one for one in names if names.count(one) > 1), None):
            raise ModError(_("The name {name} is taken.", name=quoted(twice)))
        return {
            "name": name,
            "title": worded(cls.title or name),
            "summary": worded(" ".join(paragraphs_of(cls)[:1])),
            "options": every,
            "state_class": cls,
            "playout_cost": PLAIN_PYTHON_COST,
        }

    @classmethod
    def usual_options(cls) -> Sequence[Any]:
        return cls.game_base.options

    def cards_of(self, seat: int) -> list[str]:
        names = self.game_class.cards
        return [names[card] for card in self.hand(seat)]

    def score_of(self, seat: int) -> int:
        return self.scores[seat]

    def say(self, words: str, seat: int | None = None) -> None:
        """Tell everybody. {name} stands for the player at `seat`."""
        if self.log is not None:
            about = {} if seat is None else {"seat": range(self.players).index(seat)}
            self.log.tell({"type": SAID, **about, "words": str(words)})


def paragraphs_of(kind: type) -> list[str]:
    parts = inspect.cleandoc(kind.__doc__ or "").split("\n\n")
    return [" ".join(part.split()) for part in parts if part.strip()]


def own_section(game: Game) -> Section:
    """A mod's docstring is its rules in words."""
    return Section(game.title, [*map(worded, paragraphs_of(game.state_class) or ["-"])])


def said(event: Event) -> Text:
    return worded(event["words"], event.get("seat"))


def _check_open(kind: type[Mod], name: str) -> None:
    if name not in kind.open_names:
        complaint = _(
            "{name} is no hook. A mod's own names begin with an underscore.", name=quoted(name)
        )
        raise ModError(suggesting(complaint, name, kind.open_names))


def _watched(hook: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(hook)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return hook(*arguments, **keywords)
        except (ModError, MissingCardError):
            raise
        except Exception as error:
            raise failure(hook.__qualname__, located(error)) from error

    return run


def failure(hook: str, reason: object) -> ModError:
    return ModError(_("A mod fails in {hook}: {reason}", hook=hook, reason=reason))


def whole(hook: str, answer: object) -> int:
    """A hook's answer, if it is a number of points."""
    if not isinstance(answer, int) or abs(answer) > 1_000_000:
        raise failure(hook, _("{value} is not a number of points.", value=quoted(answer)))
    return answer
