"""A bot's failure, with the record of its game even if its process is gone."""

from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text
from kibitz.bots.user import exits, too_slow
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of
from kibitz.workers.crash_log import Crash


class BotError(KibitzError):
    """A user's bot failed. `match` stands just before the move that it was asked for."""

    def __init__(self, reason: Text, match: Match, details: Text | str = "") -> None:
        super().__init__(reason)
        self.match = match
        self.details = details


class Seating(NamedTuple):
    """What it takes to play a game again. The lists go by seat."""

    game: Game
    seed: int
    bots: list[str]
    bot_seeds: list[int]

    def start(self) -> Match:
        match = self.game.start(self.seed)
        notes_of(match)["seats"] = self.bots
        return match

    def fault(self, match: Match, seat: int, reason: Text, details: Text | str = "") -> BotError:
        seed = self.bot_seeds[seat] % 2**32
        notes_of(match)["fault"] = {"seat": seat, "bot_seed": seed, "reason": str(reason)}
        return BotError(reason, match, details)

    def explain(self, crash: Crash) -> BotError:
        match, name = self.start(), self.bots[crash.seat]
        for seat, move in crash.moves:
            match.play(seat, self.game.moves[move])
        reason = too_slow(name, crash.overrun) if crash.overrun else exits(name, crash.code)
        return self.fault(match, crash.seat, reason)
