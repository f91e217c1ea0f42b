"""Many games at a step, on all cores."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexfront.env.engine import Engine, Map, Workspace, start_of
from hexfront.env.episode import Episode
from hexfront.env.tables import Ending
from hexfront.errors import WrongUsage

_MOST_BYTES = 4 << 30
_LEAST_A_THREAD = 64
_TRIMMED_EVERY = 256


class Steps(NamedTuple):
    """What a step gives, with a row for each game. The next step overwrites the first three."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    sides: NDArray[np.int64]
    """Who is to move, and whose observation that is."""
    rewards: NDArray[np.float64]
    """A column for each side of the map."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """Many games of one map, which all take a step at once.

    A game that ends begins again in the same step, which gives the old game's rewards.
    """

    def __init__(
        self,
        map: Map = "ash-ford",
        games: int = 256,
        *,
        rules: str | None = None,
        fog: bool | None = None,
        rounds: int = 60,
        shaping: float = 0,
        threads: int | None = None,
    ) -> None:
        start = start_of(map, rules, fog)
        most = _MOST_BYTES // Engine(start, 1, rounds).planes.size
        if not isinstance(games, int | np.integer) or not 1 <= games <= most:
            raise WrongUsage(f"games must be from 1 to {most} on this map, not {games!r}")
        self._engine = engine = Engine(start, games, rounds, shaping, restarts=True)
        self._rounds, self._numbers = rounds, np.arange(games)
        self.action_names, self.plane_names = engine.action_names, engine.plane_names
        parts = max(1, min(threads or os.cpu_count() or 1, games // _LEAST_A_THREAD))
        self._shares = list(pairwise(games * part // parts for part in range(parts + 1)))
        self._workers: tuple[ThreadPoolExecutor, list[Workspace]] | None = None
        self.reset()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_workers": None}

    def close(self) -> None:
        """End its threads. A later step starts new ones."""
        if self._workers:
            self._workers[0].shutdown()
        self._workers = None

    def reset(self) -> Steps:
        self._engine.put(slice(None), self._engine.start)
        self._log: list[NDArray[np.int32]] = []
        self._steps = 0
        self._bounds = np.zeros((2, len(self._numbers)), np.int64)
        """By game: the step at which its last finished episode began, and the present one."""
        return self._result()

    def step(self, actions: ArrayLike) -> Steps:
        """If any action is not legal, it raises WrongUsage and no game has changed."""
        engine, chosen = self._engine, np.asarray(actions)
        if chosen.shape != self._numbers.shape or chosen.dtype.kind not in "iu":
            raise WrongUsage(
                f"step needs {len(self._numbers)} whole numbers, not {chosen.dtype} {chosen.shape}"
            )
        within = chosen.clip(0, len(self.action_names) - 1)
        wrong = (chosen != within) | (engine.masks[self._numbers, within] == 0)
        if wrong.any():
            raise engine.refusal(game := int(wrong.argmax()), int(chosen[game]))
        engine.games.actions[:-1] = chosen
        self._run()
        self._note(chosen)
        return self._result()

    def save(self, game: int, path: str | Path) -> None:
        """Save that game's last finished episode or, if it has none yet, the one under way."""
        if not isinstance(game, int | np.integer) or not 0 <= game < len(self._numbers):
            raise WrongUsage(f"there is no game {game!r}; they are 0 to {len(self._numbers) - 1}")
        episode, dropped = Episode(self._engine.start, self._rounds), self._steps - len(self._log)
        first, last = self._bounds[:, game].tolist()
        for actions in self._log[first - dropped : (last or self._steps) - dropped]:
            episode.act(actions[game])
        episode.save(path)

    def _run(self) -> None:
        """Each thread plays its share of the games. This one takes the first."""
        engine, shares = self._engine, self._shares
        if not self._workers:
            workspaces = [engine.new_workspace() for _ in shares]
            self._workers = ThreadPoolExecutor(len(shares)), workspaces
        pool, workspaces = self._workers
        own, *rest = zip(workspaces, shares, strict=True)
        others = [pool.submit(engine.run, workspace, *share) for workspace, share in rest]
        engine.run(own[0], *own[1])
        for each in others:
            each.result()

    def _note(self, actions: NDArray[Any]) -> None:
        self._log.append(actions.astype(np.int32))
        self._steps += 1
        ended, bounds = self._engine.ended.nonzero()[0], self._bounds
        bounds[0, ended], bounds[1, ended] = bounds[1, ended], self._steps
        if self._steps % _TRIMMED_EVERY == 0:
            del self._log[: len(self._log) - (self._steps - int(bounds.min()))]

    def _result(self) -> Steps:
        engine, ended = self._engine, self._engine.ended
        rewards = engine.rewards[:, engine.start.scenario.sides]
        terminated, truncated = ended == Ending.TERMINATED.value, ended == Ending.TRUNCATED.value
        return Steps(engine.planes, engine.masks, engine.to_move, rewards, terminated, truncated)
