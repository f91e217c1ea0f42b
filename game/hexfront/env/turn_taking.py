"""PettingZoo's turn-taking API, with an agent for each side."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hexfront.env.engine import Map, start_of
from hexfront.env.episode import RENDER_MODES, SingleGame
from hexfront.env.tables import Ending
from hexfront.errors import WrongUsage
from hexfront.rules.scenario import SIDE_NAMES

Observation = dict[str, NDArray[Any]]


class TurnTaking(SingleGame, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment with an agent for each side.

    An agent that is put out is terminated at once. It leaves when its team's result is known.
    """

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
        super().__init__(start := start_of(map, rules, fog), rounds, shaping, render_mode)
        self._sides = {SIDE_NAMES[side]: side for side in start.scenario.sides}
        self.possible_agents = list(self._sides)
        self.action_spaces = {name: spaces.Discrete(len(self.action_names)) for name in self._sides}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, 255, self._engine.shape, dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), dtype=np.int8),
            )
            for name in self._sides
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self._episode.begin()
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._select()

    def observe(self, agent: str) -> Observation:
        engine, side = self._engine, self._sides[self._known(agent)]
        if side == self._engine.to_move[0]:
            return {"observation": engine.planes[0].copy(), "action_mask": engine.masks[0].copy()}
        engine.look(side)
        seen = {"observation": engine.planes[0].copy(), "action_mask": engine.masks[0] * 0}
        engine.look()
        return seen

    def step(self, action: object) -> None:
        agent, engine = self.agent_selection, self._engine
        if self.terminations.get(agent) or self.truncations.get(agent):
            self._was_dead_step(action)
            self._select()
            return
        self._episode.act(action)
        rewards = engine.rewards[0].tolist()
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {name: rewards[self._sides[name]] for name in self.agents}
        self._accumulate_rewards()
        self._select()

    def render(self) -> NDArray[np.uint8] | str:
        return self._rendered(self.game)

    def close(self) -> None:
        """It holds nothing open."""

    def _select(self) -> None:
        """Note who is finished. An agent that has its result is selected before the one to move."""
        engine = self._engine
        ended, playing = engine.ended.item(0), engine.playing[0].tolist()
        self.agent_selection = SIDE_NAMES[engine.to_move[0]]
        for name in reversed(self.agents):
            side = self._sides[name]
            if ended or not playing[side]:
                cut_short = ended == Ending.TRUNCATED and playing[side] == 1
                self.terminations[name], self.truncations[name] = not cut_short, cut_short
                if ended or engine.results[0, side]:
                    self.agent_selection = name

    def _known(self, agent: str) -> str:
        if agent not in self._sides:
            raise WrongUsage(f"no agent is called {agent!r}; they are {', '.join(self._sides)}")
        return agent
