"""The tables of a Gymnasium environment: their rivals and seeds, and their results as arrays."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted
from kibitz.bots.ladder import RULES_OF_THUMB, Bot, bot, proper_name
from kibitz.bots.user import Maker, is_users, legal_move, maker_of
from kibitz.core.chance import Rng, Shuffles
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.policy import Policy
from kibitz.core.seeds import seed_or_secret
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.core.view import View
from kibitz.rl.complaints import not_reset
from kibitz.rl.encoder import Encoder, Observation, array_of, dense
from kibitz.rl.episodes import Episode, Episodes

Rival = str | Bot | type[Bot]
Rivals = Rival | Sequence[Rival] | None
Arrays = dict[str, NDArray[Any]]


class BotPolicy(Policy):
    """A bot that needs a view. Each move has a seed of its own, so no table sways another."""

    def __init__(self, game: Game, make: Maker) -> None:
        self.game, self.make = game, make

    def choose(self, state: State, seat: int, moves: Stack, rng: Rng) -> int:
        rival, view = self.make(rng.below(1 << 30)), _view_of(self.game, state, seat)
        return self.game.move_numbers[legal_move(type(rival).__name__, view, rival.choose(view))]


class MatchBatch:
    def __init__(self, game: Game, count: int, rivals: Rivals, rewards: str, shown: bool) -> None:
        if rewards not in ("match", "round"):
            raise KibitzError(
                _('rewards must be "match" or "round", not {value}.', value=quoted(rewards))
            )
        self.game, self.count, self.encoder = game, count, Encoder(game)
        self._by_round = rewards == "round"
        self._rivals = [_policy(game, rival) for rival in _by_seat(rivals, game.players - 1)]
        self._keeps_log = shown or any(isinstance(one, BotPolicy) for one in self._rivals)
        self._episodes: Episodes | None = None
        self._has_warned = self._is_halfway = False

    @property
    def episodes(self) -> Episodes:
        if self._is_halfway:
            raise KibitzError(_("The last step failed halfway. Call reset() to go on."))
        return self._episodes or not_reset()

    def reset(self, seeds: Sequence[object], options: object) -> None:
        """One seed for each table. With None, a table goes on with the deals of its last seed."""
        if options:
            raise KibitzError(_("reset takes no options here. Rules go to gymnasium.make."))
        game, kept = self.game, None if self._is_halfway else self._episodes
        if kept is None or any(seed is not None for seed in seeds):
            tables = [
                kept.tables[index]
                if kept and seed is None
                else Episode(game.new_state(), self._rivals, self._keeps_log, seed_or_secret(seed))
                for index, seed in enumerate(seeds)
            ]
            moves = [game.move_numbers[move] for move in self.encoder.moves]
            kept = Episodes(tables, self.encoder.observer, moves, self._by_round)
        self._episodes, self._is_halfway = kept, True  # It stays so if a rival fails in its turn.
        kept.reset()
        self._is_halfway = False

    def step(self, actions: list[int]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Each table's reward, and whether its match has ended."""
        episodes, self._is_halfway = self.episodes, True
        episodes.step(actions)
        self._is_halfway = False
        if not self._has_warned and (illegal := array_of(episodes.illegal, bool)).any():
            self._has_warned = True
            complaint = _(
                "{move} was not legal, so a random move was made in its place. "
                "Choose by the action_mask.",
                move=self.encoder.moves[actions[illegal.argmax()]],
            )
            warnings.warn(str(complaint), stacklevel=3)
        return array_of(episodes.own_rewards, float).copy(), array_of(episodes.ended, bool).copy()

    def observations(self) -> Observation:
        numbers = dense(self.episodes.numbers, self.count * self.encoder.observer.width)
        return {"observation": numbers.reshape(self.count, -1), "action_mask": self.masks()}

    def masks(self) -> NDArray[np.int8]:
        allowed = self.episodes.allowed
        masks = np.zeros(self.count * len(self.encoder.moves), np.int8)
        masks[array_of(allowed.items, np.int64, allowed.size)] = 1
        return masks.reshape(self.count, -1)

    def infos(self) -> Arrays:
        episodes = self.episodes
        return {
            "seat": array_of(episodes.seats, np.int64).copy(),
            "scores": array_of(episodes.scores, np.int64).reshape(self.count, -1).copy(),
            "rewards": array_of(episodes.rewards, float).reshape(self.count, -1).copy(),
            "illegal": array_of(episodes.illegal, bool).copy(),
        }

    def view(self, index: int) -> View:
        """Only of tables that are `shown`."""
        table = self.episodes.tables[index]
        return _view_of(self.game, table.state, table.seat)


def _by_seat(rivals: Rivals, seats: int) -> list[Any]:
    if rivals is None:
        return []
    listed = list(rivals) if isinstance(rivals, list | tuple) else [rivals] * seats
    if len(listed) != seats:
        raise KibitzError(
            _("rivals must be one name, or one for each other seat: {count}.", count=seats)
        )
    return listed


def _policy(game: Game, rival: Any) -> Policy:
    if callable(getattr(rival, "choose", None)):
        own = maker_of(rival, [], {})(0) if isinstance(rival, type) else rival
        return BotPolicy(game, lambda seed: own)
    if isinstance(rival, str) and is_users(rival):
        reason = _(
            "Import your bot, and give its class or an object in place of {name}.",
            name=quoted(rival),
        )
        raise KibitzError(reason)
    name = proper_name(rival)
    return game.policy(name) if name in RULES_OF_THUMB else BotPolicy(game, partial(bot, name))


def _view_of(game: Game, state: State, seat: int) -> View:
    assert state.log is not None
    return Match(game, state.copy(), state.log, Shuffles(0, []), None).view(seat)
