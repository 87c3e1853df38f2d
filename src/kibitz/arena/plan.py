"""What an arena run is to play. The results follow from this alone."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.arena.entrant import Entrant
from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted
from kibitz.core.game import Game

USUAL_GAMES = 1000
MOST_SPRT_GAMES = 1_000_000
USUAL_MARGIN = 0.05
_SMALL_CHUNK = 64
_LONG_RUN = 8192


class Plan(NamedTuple):
    game: Game
    bots: list[Entrant]
    games: int
    seed: int
    versus: Entrant | None = None
    """Plays every game again in the first bot's place."""
    margin: float | None = None
    """The lead in win rate that a sequential test looks for. None plays all games."""
    move_time: float | None = None
    save: str | None = None

    @property
    def tables(self) -> list[list[Entrant]]:
        return [self.bots, [self.versus, *self.bots[1:]]] if self.versus else [self.bots]

    @property
    def entrants(self) -> list[Entrant]:
        return [*self.bots, self.versus] if self.versus else self.bots

    def checked(self) -> "Plan":
        if len(self.bots) != self.game.players:
            reason = _(
                "The number of bots ({bots}) is not that of the seats ({seats}).",
                bots=len(self.bots),
                seats=self.game.players,
            )
            raise KibitzError(reason)
        check_count("games", self.games)
        check_above_zero("margin", self.margin, 1)
        check_above_zero("move_time", self.move_time, 10**6)
        for entrant in self.entrants:
            entrant.check_fit(self.game)
        return self

    def chunks(self, played: int) -> Iterator[range]:
        """The games after the first `played`, in whole deals, and never cut to suit the workers."""
        if not all(bot.is_users or bot.is_rule_of_thumb for bot in self.entrants):
            games = 1
        elif any(bot.is_users for bot in self.entrants):
            games = 4
        else:
            games = _SMALL_CHUNK if self.margin or self.save else 1024
        while played < self.games:
            if games > _SMALL_CHUNK and self.games >= _LONG_RUN:
                # Smaller towards the end, so that no worker waits long for another's last chunk.
                games = max(_SMALL_CHUNK, min(games, (self.games - played) // 4))
            step = max(1, games // self.game.players) * self.game.players
            yield range(played, min(played + step, self.games))
            played += step


def new_seed() -> int:
    """Short enough to type again, and for any JSON reader."""
    return int.from_bytes(os.urandom(4), "big")


def check_count(name: str, value: object) -> None:
    if type(value) is not int or value < 1:
        raise KibitzError(
            _("{name} must be a whole number above 0, not {value}.", name=name, value=quoted(value))
        )


def check_above_zero(name: str, value: object, most: int) -> None:
    if value is not None and not (isinstance(value, int | float) and 0 < value <= most):
        reason = _(
            "{name} must be above 0 and at most {most}, not {value}.",
            name=name,
            most=most,
            value=quoted(value),
        )
        raise KibitzError(reason)
