"""Games of a level against itself, which are kept on disk so that each is played only once."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from hexfront.arena.game import run_game
from hexfront.authoring.generator.suite import suite
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import SUFFIX, read_save, write_save

Folder = Annotated[Path, typer.Argument(help="Games are kept here, and played only once.")]
Budget = Annotated[int | None, typer.Option(help="In place of the level's own `search.budget`.")]

ROUNDS = 40
_MAPS = "ash-ford three-bridges lake-country smugglers-coast gull-islands eagle-pass"


def start_of(seed: int) -> State:
    """Of ten games, one is on a skirmish map, two have fog, and one is two against two."""
    place, maps = seed % 10, _MAPS.split()
    if place == 0:
        return load_map(find_map(maps[seed // 10 % len(maps)]), seed=seed).state
    return next(iter(suite([seed], fog=place in (1, 2), teams=place == 3).values()))


@dataclass(frozen=True)
class KeptGames:
    """One player's games in a folder, by seed."""

    folder: Path
    player: str
    budget: int | None = None

    def path(self, seed: int, ending: str = SUFFIX) -> Path:
        return self.folder / f"{self.player}{self.budget or ''}-{seed}{ending}"

    def game(self, seed: int) -> MatchRecord:
        if not (path := self.path(seed)).exists():
            seat = Seat(self.player, {"search": {"budget": self.budget}} if self.budget else {})
            start = start_of(seed)
            match = Match(start, dict.fromkeys(start.scenario.sides, seat))
            run_game(match, ROUNDS)
            self.folder.mkdir(parents=True, exist_ok=True)
            write_save(path, match.record())
        return read_save(path)
