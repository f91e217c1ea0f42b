"""Gymnasium's API: one side, against players that take their turns inside `step`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from hexfront.api import player
from hexfront.env.engine import Map, start_of
from hexfront.env.episode import RENDER_MODES, SingleGame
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
Result = tuple[Planes, float, bool, bool, dict[str, Any]]


class _Opponent:
    """A bot that is copied by making another. All that it remembers is in the match."""

    def __init__(self, name: str) -> None:
        self._name, bot = name, player(name)
        self.decide, self.settings = bot.decide, getattr(bot, "settings", parse_seat(name).settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opponent, (self._name,)


def _next_of(bots: Iterator[Any], seat: Seat) -> Any:
    return next(bots)


class OneSide(SingleGame, Env[Planes, np.int64]):
    """A Gymnasium environment in which one side plays, and bots play all the others."""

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
        illegal_loses: bool = False,
    ) -> None:
        """With no `side`, each game draws one."""
        super().__init__(start := start_of(map, rules, fog), rounds, shaping, render_mode)
        names = [SIDE_NAMES[each] for each in start.scenario.sides]
        if side is not None and side not in names:
            raise WrongUsage(f"no side is called {side!r} on this map; they are {', '.join(names)}")
        self._choices = [SIDE_NAMES.index(name) for name in names if side in (None, name)]
        self._opponent, self._bots = parse_seat(opponent), [_Opponent(opponent) for _ in names[1:]]
        self._illegal_loses = illegal_loses
        self._shaping, self._last_round = shaping, start.round + rounds - 1
        self.side, self._over = self._choices[0], True
        self.action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = spaces.Box(0, 255, self._engine.shape, dtype=np.uint8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        start, drawn = self._engine.start, int(self.np_random.integers(1 << 30))
        self.side, sides = self._choices[drawn % len(self._choices)], start.scenario.sides
        seats = dict.fromkeys(sides, self._opponent) | {self.side: Seat(HUMAN)}
        seeds = {side: player_seed(drawn, side) for side in sides}
        self._let_others_play(
            Match(start, seats, seeds, make_bot=partial(_next_of, iter(self._bots)))
        )
        if self._over:
            raise HexfrontError(f"the battle ended before {SIDE_NAMES[self.side]} could move")
        return self._engine.planes[0].copy(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> Result:
        if self._over:
            raise WrongUsage(f"action {action} comes with no game under way; call reset()")
        engine, cursor = self._engine, self._engine.cursors[0]
        lead = cursor["leads"][self.side]
        try:
            self._episode.act(action)
        except WrongUsage as refusal:
            if not (self._illegal_loses and action in self.action_space):
                raise
            self._over = True
            return self._result(-1, terminated=True, illegal_action=str(refusal))
        if not cursor["ended"] and engine.to_move[0] == self.side:
            return self._result(engine.rewards[0, self.side], terminated=False)
        self._let_others_play(self._episode.match)
        reward, state = self._shaping * (cursor["leads"][self.side] - lead), self.game
        if state.outcome and state.outcome.winners:
            reward += 1 if self.side in state.outcome.winners else -1
        elif not state.outcome and self._team_is_out(state):
            reward -= 1
        return self._result(reward, terminated=bool(state.outcome or state.sides[self.side].out))

    def action_masks(self) -> NDArray[np.int8]:
        return np.asarray(self._engine.masks[0] * (not self._over))

    def render(self) -> Any:
        return self._rendered(view_of(self.game, self.side))

    def _result(self, reward: float, terminated: bool, **info: Any) -> Result:
        planes, info["action_mask"] = self._engine.planes[0].copy(), self.action_masks()
        return planes, float(reward), terminated, self._over and not terminated, info

    def _team_is_out(self, state: State) -> bool:
        team = (side for side in state.scenario.sides if state.allied(side, self.side))
        return all(state.sides[side].out for side in team)

    def _let_others_play(self, match: Match) -> None:
        """Until this side is to move again, or its result is known."""
        answers = Session(match).run_bots(before_round=self._last_round + 1)
        while not self._team_is_out(match.state) and (step := next(answers, None)):
            if isinstance(step[1], Forfeit):
                raise HexfrontError(f"the opponent {self._opponent.name} {step[1].reason}")
        self._episode.begin(match)
        state = match.state
        stopped = state.outcome or state.sides[self.side].out
        self._over = bool(stopped) or state.round > self._last_round
        if self._over:
            self._engine.look(self.side)
