"""A match with what the window needs beside it: its art, its files, and its saves."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from hexfront.authoring.maps import MapArt, MapReading, load_map, read_map
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN, installed_seat
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves import SUFFIX, read_save, saves_folder, write_save

LONGEST_SAVE_NAME = 60
_AUTOSAVE, _TAKEN_OVER = "Autosave - ", "Taken over - "


@dataclass(frozen=True)
class Game:
    match: Match
    art: MapArt | None = None
    files: Sequence[Path] = ()
    """When one of these changes, `reopen` makes the game again."""
    reopen: "Callable[[], Game] | None" = None
    warnings: Sequence[str] = ()
    watching: bool = False
    """Whether it starts paused, with the inspector open."""
    branched: bool = False
    """Whether it was taken over from a replay."""
    autosave_file: Path | None = None
    """The one file that its autosaves replace. The first takes a name that is free."""

    @classmethod
    def of(
        cls, match: Match, reading: MapReading | None, reopen: "Callable[[], Game] | None" = None
    ) -> "Game":
        """`reading` is None for a save."""
        if reading is None:
            return cls(match, _art_if_unchanged(match))
        warnings = [problem.message for problem in reading.problems]
        return cls(match, reading.art, reading.files, reopen, warnings)

    @classmethod
    def from_map(
        cls,
        path: Path,
        seats: Mapping[int, Seat] | None = None,
        rules: str | None = None,
        seed: int = 0,
        overrides: Mapping[str, str] = {},
    ) -> "Game":
        """A side with no seat given gets the player that the map suggests. Raises HexfrontError."""
        reading = load_map(path, load_rules(rules) if rules else None, seed, overrides)
        scenario = reading.state.scenario
        names = suggested_players(scenario.story.players, scenario.sides)
        taken = {side: (seats or {}).get(side) or installed_seat(names[side]) for side in names}
        match = Match(reading.state, taken, reading.seeds, reading.memories, str(path.absolute()))
        return cls.of(match, reading, lambda: cls.from_map(path, seats, rules, seed, overrides))

    @classmethod
    def from_save(cls, path: Path) -> "Game":
        return cls.of(Match.from_record(read_save(path)), None).opened_from(path)

    def opened_from(self, path: Path) -> "Game":
        """A game that was resumed from its autosave goes on writing to it."""
        automatic = path.name.startswith((_AUTOSAVE, _TAKEN_OVER))
        ours = automatic and path.resolve().parent == saves_folder().resolve()
        return replace(self, autosave_file=path if ours else None)

    @property
    def title(self) -> str:
        match = self.match
        return match.state.scenario.story.title or Path(match.map_file).stem or "Battle"

    def restarted(self) -> "Game":
        self.match.rewind(0)
        return replace(self, warnings=(), autosave_file=None)

    def autosaved(self) -> "Game":
        """Raises BadFile. The game that it returns knows the file."""
        name = (_TAKEN_OVER if self.branched else _AUTOSAVE) + self.title
        path = self.autosave_file or _unused_save_path(name)
        write_save(path, self.match.record())
        return replace(self, autosave_file=path)

    def rescue(self) -> Path:
        path = _unused_save_path(f"Rescued - {self.title}")
        write_save(path, self.match.record())
        return path

    def save(self, name: str) -> Path:
        """Raises BadFile, and leaves any older save of that name whole."""
        path = save_path(name)
        write_save(path, self.match.record())
        return path


def suggested_players(names: Sequence[str], sides: Sequence[int]) -> dict[int, str]:
    """Those that a map names; then a human for the first side and the usual AI for the rest."""
    usual = [HUMAN, *[DEFAULT_OPPONENT] * len(sides)]
    return dict(zip(sides, [*names, *usual[len(names) :]], strict=False))


def save_path(name: str) -> Path:
    """Whatever the name holds, a file directly in the saves folder."""
    safe = " ".join(re.sub(r"[^\w ()',-]", " ", name).split())[:LONGEST_SAVE_NAME].strip()
    return saves_folder() / f"{safe or 'game'}{SUFFIX}"


def _unused_save_path(name: str) -> Path:
    path = first = save_path(name)
    numbers = count(2)
    while os.path.lexists(path):
        path = first.with_stem(f"{first.stem} ({next(numbers)})")
    return path


def _art_if_unchanged(match: Match) -> MapArt | None:
    if not match.map_file:
        return None
    reading = read_map(match.map_file, match.state.rules)
    return reading.art if reading.state and reading.state.board == match.state.board else None
