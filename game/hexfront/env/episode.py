"""One game in the environment, and the same under the real rules for whoever asks."""

from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from hexfront.env.engine import Engine, Played
from hexfront.errors import WrongUsage
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.storage.saves.files import SUFFIX, is_save, write_save
from hexfront.ui.sketch import sketch

RENDER_MODES = ["rgb_array", "ansi"]


class Episode:
    """One game in an engine, with the commands that replay it under the real rules."""

    def __init__(self, start: State, rounds: int, shaping: float = 0) -> None:
        self.engine = Engine(start, 1, rounds, shaping)
        self._match: Match | None = None
        self._unplayed: list[Played] = []

    def begin(self, match: Match | None = None) -> None:
        """From the start or, given a match, from its present."""
        self._match, self._unplayed = match, []
        self.engine.put(0, match.state if match else self.engine.start)

    def act(self, action: object) -> None:
        """Raises WrongUsage for an action that is not legal."""
        before = self.engine.commands.item(0)
        self.engine.act(action)
        if self.engine.commands.item(0) != before:
            self._unplayed.append(self.engine.latest())

    @property
    def match(self) -> Match:
        """The game under the real rules. They are far slower, so it catches up only when asked."""
        start = self.engine.start
        self._match = self._match or Match(start, dict.fromkeys(start.scenario.sides, Seat(HUMAN)))
        unplayed, self._unplayed = self._unplayed, []
        for played in unplayed:
            self._match.command(self.engine.command_of(played))
        return self._match

    def save(self, path: str | Path) -> None:
        if not is_save(Path(path)):
            raise WrongUsage(f"{path}: the name of a replay must end in {SUFFIX}")
        write_save(Path(path), self.match.record())


def plane_space(engine: Engine) -> Space[Any]:
    return Box(0, 255, engine.shape, dtype=np.uint8)


def rendered(state: State, mode: str | None) -> NDArray[np.uint8] | str:
    return str(state) if mode == "ansi" else np.array(sketch(state))


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise WrongUsage(f"render_mode {mode!r} is unknown; choose from {', '.join(RENDER_MODES)}")
    return mode
