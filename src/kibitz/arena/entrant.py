"""A bot as it is entered: by its name, as a class or as an object."""

from typing import Any, NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text, _, quoted
from kibitz.bots import ladder, user
from kibitz.core.game import Game
from kibitz.workers.cluster import copies


class Entrant(NamedTuple):
    name: str
    given: Any = None
    """The class or object, where a program gave one."""

    @classmethod
    def of(cls, bot: Any) -> "Entrant":
        if isinstance(bot, str):
            if not user.is_users(bot):
                if "." in bot.partition("@")[0]:
                    raise KibitzError(_how_to_name(bot))
                return cls(ladder.proper_name(bot))
            user.short_name(bot)
            return cls(bot.strip())
        if not callable(getattr(bot, "choose", None)):
            raise KibitzError(_("{name} is no bot: it has no method choose.", name=quoted(bot)))
        if isinstance(bot, type):
            return cls(bot.__name__, bot)
        name = getattr(bot, "name", None)
        return cls(name if isinstance(name, str) else type(bot).__name__, bot)

    @property
    def is_users(self) -> bool:
        return self.given is not None or user.is_users(self.name)

    @property
    def is_program(self) -> bool:
        return self.given is None and user.is_program(self.name)

    @property
    def is_rule_of_thumb(self) -> bool:
        return self.given is None and self.name in ladder.RULES_OF_THUMB

    def check_fit(self, game: Game) -> None:
        if self.given is None:
            user.check_fit(self.name, game)

    def maker(self) -> user.Maker:
        if isinstance(self.given, type):
            return user.maker_of(self.given, [], {})
        if self.given is not None:
            return lambda seed: self.given
        if self.is_program:
            from kibitz.workers import programs

            return programs.maker(self.name)
        if self.is_users:
            return user.load_bot(copies.of(self.name))
        return lambda seed: ladder.bot(self.name, seed)


def _how_to_name(typed: str) -> Text:
    """For what looks like a file or a module, a list of the built-in bots is no help."""
    no_class = _(
        "{name} does not name a class. Write it like {example}.",
        name=quoted(typed),
        example="my_bot.py:MyBot",
    )
    return Joined([no_class, user.PROGRAM_EXAMPLE])
