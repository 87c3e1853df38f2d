"""Any game as a PettingZoo environment in which agents take turns."""

import warnings
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.spelling import count_of
from kibitz.base.text import _, quoted
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.core.match import Match, state_of
from kibitz.core.seeds import seed_or_secret
from kibitz.core.standing import match_reward
from kibitz.core.view import View
from kibitz.rl.complaints import action_number, bad_render_mode, not_reset
from kibitz.rl.encoder import Encoder, Observation
from kibitz.rl.picture import picture


class Environment(AECEnv):  # type: ignore[misc]
    """An episode is a match, and `player_0` is seat 0. `kibitz.env` makes one."""

    def __init__(self, game: Game, render_mode: str | None, max_steps: int | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise KibitzError(bad_render_mode(render_mode))
        self.metadata = {
            "name": f"kibitz_{game.name.replace('-', '_')}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._game = game
        self._max_steps = None if max_steps is None else count_of("max_steps", max_steps)
        self._encoder = Encoder(game)
        self._match: Match | None = None
        self._seed: int | None = None
        self._steps = 0
        self._mover: int | None = None
        """The one seat that is asked for a move. None outside an episode."""

        self.moves = list(game.moves_in_use)
        """Each action's move, in notation."""
        self.blocks = dict(self._encoder.slices)
        """Where each named part lies in an observation."""
        self.agents: list[str] = []
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: self._encoder.space() for agent in self._seats}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.moves)) for agent in self._seats
        }
        self.state_space = self._encoder.box(game.players)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a match. One seed fixes this episode, and the unseeded ones after it.

        The option `shuffles` stacks this episode's deck, as in `game.start`.
        """
        if seed is None and self._seed is not None:
            seed = derive(self._seed, "episode")
        seed = seed_or_secret(seed)
        self._match = self._game.start(seed, _shuffles_in(options))
        self._seed = seed
        self._steps = 0
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._mover = self._match.to_move[0]
        self.agent_selection = self.agents[self._mover]

    def step(self, action: SupportsIndex | None) -> None:
        """Move for the selected agent, or raise IllegalMove and change nothing."""
        match = self._match or not_reset()
        if self._mover is None:
            if action is not None or not self.agents:
                raise IllegalMove(_("The match is over."))
            self._was_dead_step(None)
            return
        match.play(self._mover, self.moves[action_number(action, len(self.moves))])
        self._steps += 1
        movers = match.to_move
        if movers and self._steps != self._max_steps:
            self._mover = movers[0]
            self.agent_selection = self.possible_agents[movers[0]]
        else:
            self._end(match)

    def observe(self, agent: str) -> Observation:
        match, seat = self._match or not_reset(), self._seats.get(agent)
        if seat is None:
            raise _no_agent(agent)
        legal = match.legal(seat) if seat == self._mover else ()
        return self._encoder.observe(state_of(match), seat, legal)

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end. It shows all hands, so it is for a critic."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self._seats])

    def view(self, agent: str) -> View:
        """What the agent knows now, as a bot takes it."""
        if agent not in self._seats:
            raise _no_agent(agent)
        return (self._match or not_reset()).view(self._seats[agent])

    def encode(self, view: View) -> Observation:
        """A seat's view from any match of this game and table size, as an observation."""
        return self._encoder.encode(view)

    def render(self) -> str | None:
        """The table as the selected agent sees it, if `render_mode` is "ansi"."""
        if self.render_mode is None:
            return None
        if self._match is None:
            not_reset()
        return picture(self.view(self.agent_selection), self.possible_agents)

    def close(self) -> None:
        """There is nothing to release."""

    def _end(self, match: Match) -> None:
        self._mover = None
        self.agent_selection = self.agents[0]
        ended = self.terminations if match.over else self.truncations
        for seat, agent in enumerate(self.agents):
            ended[agent] = True
            self.infos[agent] = {"score": match.scores[seat]}
            self.rewards[agent] = match_reward(state_of(match), seat)
        self._accumulate_rewards()


def _shuffles_in(options: object) -> Any:
    if options is None:
        return ()
    if not isinstance(options, Mapping):
        raise KibitzError(_("options must be a dict or None, not {value}.", value=quoted(options)))
    # No error, as PettingZoo's API test requires an unknown option to be accepted.
    for name in options:
        if name != "shuffles":
            complaint = _("reset ignores the option {name}. It knows shuffles.", name=quoted(name))
            warnings.warn(str(complaint), stacklevel=3)
    return options.get("shuffles", ())


def _no_agent(agent: object) -> KibitzError:
    return KibitzError(_("There is no agent {name}.", name=quoted(agent)))
