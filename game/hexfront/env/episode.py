"""One game in the environment, and the same under the real rules for whoever asks."""

from pathlib import Path

import numpy as np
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


class SingleGame:
    """What the environments of one game share, whichever library's API they follow."""

    def __init__(self, start: State, rounds: int, shaping: float, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            modes = ", ".join(RENDER_MODES)
            raise WrongUsage(f"render_mode {render_mode!r} is unknown; choose from {modes}")
        self.render_mode, self._episode = render_mode, Episode(start, rounds, shaping)
        self._engine = engine = self._episode.engine
        self.action_names, self.plane_names = engine.action_names, engine.plane_names

    @property
    def game(self) -> State:
        """The true state, under the real rules."""
        return self._episode.match.state

    def save(self, path: str | Path) -> None:
        self._episode.save(path)

    def _rendered(self, state: State) -> NDArray[np.uint8] | str:
        return str(state) if self.render_mode == "ansi" else np.array(sketch(state))
