"""PettingZoo's turn-taking API, with an agent for each side."""

from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hexfront.env.engine import Map, start_of
from hexfront.env.episode import RENDER_MODES, Episode, check_render_mode, plane_space, rendered
from hexfront.env.tables import TERMINATED
from hexfront.errors import WrongUsage
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State

Observation = dict[str, NDArray[Any]]


class TurnTaking(AECEnv):  # type: ignore[misc]
    """A side that is put out is not asked again, and gets its team's result at the end."""

    metadata = {"name": "hexfront_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        map: Map = "ash-ford",
        *,
        rules: str | None = None,
        fog: bool | None = None,
        rounds: int = 60,
        shaping: float = 0,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode)
        self._episode = Episode(start := start_of(map, rules, fog), rounds, shaping)
        self._engine = engine = self._episode.engine
        self._sides = {SIDE_NAMES[side]: side for side in start.scenario.sides}
        self.possible_agents = list(self._sides)
        self.action_names, self.plane_names = engine.action_names, engine.plane_names
        self.action_spaces = {name: spaces.Discrete(len(self.action_names)) for name in self._sides}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=plane_space(engine),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), dtype=np.int8),
            )
            for name in self._sides
        }
        self.reset()

    @property
    def game(self) -> State:
        """The true state, under the real rules."""
        return self._episode.match.state

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self._episode.begin()
        self.agents = self.possible_agents[:]
        self.agent_selection = SIDE_NAMES[self._engine.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}

    def observe(self, agent: str) -> Observation:
        engine, side = self._engine, self._sides[self._known(agent)]
        if side == self._engine.to_move[0]:
            return {"observation": engine.planes[0].copy(), "action_mask": engine.masks[0].copy()}
        engine.look(side)
        seen = {"observation": engine.planes[0].copy(), "action_mask": engine.masks[0] * 0}
        engine.look()
        return seen

    def step(self, action: object) -> None:
        agent = self.agent_selection
        if self.agents and self._engine.ended[0]:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        rewards = self._engine.rewards[0].tolist()
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {name: rewards[side] for name, side in self._sides.items()}
        self._accumulate_rewards()
        if ended := self._engine.ended[0]:
            (self.terminations if ended == TERMINATED else self.truncations).update(
                dict.fromkeys(self.agents, True)
            )
        self.agent_selection = SIDE_NAMES[self._engine.to_move[0]]

    def render(self) -> NDArray[np.uint8] | str:
        return rendered(self.game, self.render_mode)

    def save(self, path: str | Path) -> None:
        self._episode.save(path)

    def close(self) -> None:
        """It holds nothing open."""

    def _known(self, agent: str) -> str:
        if agent not in self._sides:
            raise WrongUsage(f"no agent is called {agent!r}; they are {', '.join(self._sides)}")
        return agent
