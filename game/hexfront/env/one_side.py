"""Gymnasium's API: one side, against players that take their turns inside `step`."""

from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from hexfront.api import player
from hexfront.env.engine import Map, start_of
from hexfront.env.episode import RENDER_MODES, Episode, check_render_mode, plane_space, rendered
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.players.registry import parse_seat
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.fog.vision import view_of
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.session.client import Forfeit
from hexfront.session.match import Match, player_seed
from hexfront.session.session import Session

Planes = NDArray[np.uint8]


class OneSide(Env[Planes, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        map: Map = "ash-ford",
        opponent: str = "veteran",
        side: str | None = None,
        *,
        rules: str | None = None,
        fog: bool | None = None,
        rounds: int = 60,
        shaping: float = 0,
        render_mode: str | None = None,
    ) -> None:
        """With no `side`, each game draws one."""
        self.render_mode = check_render_mode(render_mode)
        self._episode = Episode(start := start_of(map, rules, fog), rounds, shaping)
        self._engine = engine = self._episode.engine
        names = [SIDE_NAMES[each] for each in start.scenario.sides]
        if side is not None and side not in names:
            raise WrongUsage(f"no side is called {side!r} on this map; they are {', '.join(names)}")
        self._choices = [SIDE_NAMES.index(name) for name in names if side in (None, name)]
        self._opponent, self._bots = parse_seat(opponent), [player(opponent) for _ in names[1:]]
        self._shaping, self._last_round = shaping, start.round + rounds - 1
        self.side, self._over = self._choices[0], True
        self.action_names, self.plane_names = engine.action_names, engine.plane_names
        self.action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = plane_space(engine)

    @property
    def game(self) -> State:
        """The true state, under the real rules."""
        return self._episode.match.state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        start, bots, drawn = (
            self._engine.start,
            iter(self._bots),
            int(self.np_random.integers(1 << 30)),
        )
        self.side, sides = self._choices[drawn % len(self._choices)], start.scenario.sides
        seats = dict.fromkeys(sides, self._opponent) | {self.side: Seat(HUMAN)}
        seeds = {side: player_seed(drawn, side) for side in sides}
        self._let_others_play(Match(start, seats, seeds, make_bot=lambda _: next(bots)))
        if self._over:
            raise HexfrontError(f"the battle ended before {SIDE_NAMES[self.side]} could move")
        return self._engine.planes[0].copy(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise WrongUsage(f"action {action} comes with no game under way; call reset()")
        engine, cursor = self._engine, self._engine.cursors[0]
        lead = cursor["leads"][self.side]
        self._episode.act(action)
        if not cursor["ended"] and engine.turns["to_move"][0] == self.side:
            reward, decided = float(engine.rewards[0, self.side]), False
        else:
            self._let_others_play(self._episode.match)
            reward, outcome = self._shaping * (cursor["leads"][self.side] - lead), self.game.outcome
            decided = outcome is not None
            if outcome and outcome.winners:
                reward += 1 if self.side in outcome.winners else -1
        info = {"action_mask": self.action_masks()}
        return engine.planes[0].copy(), float(reward), decided, self._over and not decided, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.asarray((self._engine.masks[0] > 0) & (not self._over))

    def render(self) -> Any:
        return rendered(view_of(self.game, self.side), self.render_mode)

    def save(self, path: str | Path) -> None:
        self._episode.save(path)

    def _let_others_play(self, match: Match) -> None:
        for _, answer in Session(match).run_bots(before_round=self._last_round + 1):
            if isinstance(answer, Forfeit):
                raise HexfrontError(f"the opponent {self._opponent.name} {answer.reason}")
        self._episode.begin(match)
        self._over = bool(match.state.outcome) or match.state.round > self._last_round
        if self._over:
            self._engine.look(self.side)
