"""Every game as a Gymnasium environment: `gymnasium.make("kibitz.gym:Wizard-v0")`."""

from kibitz.base.extras import need_extra

need_extra("rl", "gymnasium")

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.spelling import count_of
from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.core.mod_loading import load_installed
from kibitz.core.registry import game_names, listeners
from kibitz.core.seeds import seed_or_secret
from kibitz.rl.complaints import action_number, bad_render_mode, settled_game
from kibitz.rl.encoder import Observation
from kibitz.rl.match_batch import Arrays, MatchBatch, Rivals
from kibitz.rl.picture import picture

MOST_TABLES = 65_536


class _OnMatches:
    """What the two environments have in common."""

    def _set_up(
        self,
        game: Game | str,
        count: int,
        rivals: Rivals,
        rewards: str,
        render_mode: str | None,
        rules: dict[str, object],
    ) -> None:
        if render_mode not in (None, "ansi"):
            # Stable-Baselines3 asks for pictures first, and does without after a TypeError.
            raise TypeError(str(bad_render_mode(render_mode)))
        self.render_mode = render_mode
        self._batch = MatchBatch(
            settled_game(game, rules), count, rivals, rewards, bool(render_mode)
        )
        self.moves = list(self._batch.encoder.moves)
        self.blocks = dict(self._batch.encoder.slices)
        self.encode = self._batch.encoder.encode

    def _picture(self, index: int) -> str:
        agents = [f"player_{seat}" for seat in range(self._batch.game.players)]
        return picture(self._batch.view(index), agents)


class GameEnv(_OnMatches, gymnasium.Env[Any, Any]):
    """An episode is a match, in a seat that is drawn for it."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        game: Game | str,
        rivals: Rivals = "smart",
        rewards: str = "match",
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        self._set_up(game, 1, rivals, rewards, render_mode, rules)
        self.observation_space = self._batch.encoder.space()
        self.action_space = Discrete(len(self.moves))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._batch.reset([seed], options)
        super().reset(seed=seed)
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._batch.episodes.tables[0].state.over:
            raise IllegalMove(_("The match is over."))
        rewards, ended = self._batch.step([action_number(action, len(self.moves))])
        return self._observation(), rewards.item(), ended.item(), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Where sb3-contrib looks for the mask."""
        return self._batch.masks().ravel().view(np.bool_)

    def render(self) -> Any:
        return self._picture(0) if self.render_mode else None

    def _observation(self) -> Observation:
        return {key: rows[0] for key, rows in self._batch.observations().items()}

    def _info(self) -> dict[str, Any]:
        return {key: rows.tolist()[0] for key, rows in self._batch.infos().items()}


class GameVectorEnv(_OnMatches, VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """As many `GameEnv`s, stepped in one call of compiled code."""

    metadata = GameEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: Game | str,
        num_envs: int = 1,
        rivals: Rivals = "smart",
        rewards: str = "match",
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        count = count_of("num_envs", num_envs, MOST_TABLES)
        self._set_up(game, count, rivals, rewards, render_mode, rules)
        self.num_envs = count
        self.single_observation_space = self._batch.encoder.space()
        self.single_action_space = Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Arrays]:
        """As in Gymnasium's own vector environments, table k gets `seed` + k, or `seed[k]`."""
        seeds = [None] * self.num_envs if seed is None else seed
        if not isinstance(seeds, list | tuple):
            first = seed_or_secret(seed)
            seeds = range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise KibitzError(_("Give one seed for each table: {count}.", count=self.num_envs))
        self._batch.reset(seeds, options)
        super().reset(seed=seed if isinstance(seed, int) else None)
        return self._batch.observations(), self._infos()

    def step(
        self, actions: NDArray[Any] | Sequence[int]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Arrays]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,):
            raise IllegalMove(_("Give one action for each table: {count}.", count=self.num_envs))
        # All are checked first, so that a wrong one changes no table.
        numbers = given.tolist()
        for action in (int(given.min()), int(given.max())) if given.dtype.kind in "iu" else numbers:
            action_number(action, len(self.moves))
        rewards, ended = self._batch.step(numbers)
        return self._batch.observations(), rewards, ended, np.zeros_like(ended), self._infos()

    def render(self) -> Any:
        return tuple(map(self._picture, range(self.num_envs))) if self.render_mode else None

    def _infos(self) -> Arrays:
        infos = self._batch.infos()
        # Gymnasium's wrappers ask which tables have each key.
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}


def _register(title: str, **arguments: str) -> None:
    gymnasium.register(
        f"{title}-v0",
        entry_point=f"{__name__}:GameEnv",
        vector_entry_point=f"{__name__}:GameVectorEnv",
        kwargs=arguments,
    )


def _register_game(name: str) -> None:
    title = name.title().replace("-", "").replace("_", "")
    if f"{title}-v0" not in gymnasium.registry:
        _register(title, game=name)


load_installed()
_register("Kibitz")
for _name in game_names():
    _register_game(_name)
listeners.append(_register_game)  # For a mod that is imported later.
