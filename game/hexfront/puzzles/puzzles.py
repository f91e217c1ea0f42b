"""The puzzles that the menu lists, and the medals for solving them."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.local.game import Game
from hexfront.paths import MAPS, user_data
from hexfront.players.seat import HUMAN, Seat
from hexfront.puzzles.answers import WINS
from hexfront.puzzles.files import Situation, read_situation, situation_files, write_situation
from hexfront.puzzles.mining import Puzzle
from hexfront.session.match import Match
from hexfront.storage.progress import Medal, MedalTable, Win, read_progress, record_win

BUNDLED_PUZZLES = MAPS / "puzzles"
_BUNDLED, _OWN = "puzzles/", "own-puzzles/"
"""How their names begin in the table of medals."""


def own_puzzles_folder() -> Path:
    return user_data() / "puzzles"


def list_puzzles() -> list[Path]:
    return [*situation_files(BUNDLED_PUZZLES), *situation_files(own_puzzles_folder())]


def read_puzzle(path: Path) -> Situation:
    """Raises BadFile."""
    if not (puzzle := read_situation(path)).solution:
        raise BadFile(f"{path} has no solution, so it is not a puzzle.")
    return puzzle


def puzzle_game(path: Path, title: str) -> Game:
    """Raises BadFile."""
    state = read_puzzle(path).state
    story = replace(state.scenario.story, title=title, briefing="", messages=(), par=None)
    state = replace(state, scenario=replace(state.scenario, story=story))
    seats = dict.fromkeys(state.scenario.sides, Seat("idle")) | {state.to_move: Seat(HUMAN)}
    return Game(Match(state, seats), puzzle=path)


def medal_of(path: Path, progress: MedalTable) -> Medal | None:
    best = progress.best.get(_name(path))
    return best.medal if best else None


def retired_medals(progress: MedalTable) -> list[Medal]:
    """Those for the bundled puzzles of earlier releases, whose numbers are never used again."""
    bundled = {_name(path) for path in situation_files(BUNDLED_PUZZLES)}
    names = (name for name in progress.best if name.startswith(_BUNDLED) and name not in bundled)
    return [progress.best[name].medal for name in names]


def record_solving(path: Path, medal: Medal) -> None:
    """Raises BadFile."""
    record_win(_name(path), Win(medal, 1))


def spread(puzzles: Sequence[Puzzle], most: int) -> list[Puzzle]:
    """Evenly from the easiest to the hardest. Of neighbours, a small one with a rare aim."""
    distinct = {each.solution: each for each in puzzles}
    ranked = sorted(distinct.values(), key=lambda each: each.difficulty)
    if len(ranked) <= most:
        return ranked
    low, high, aims = ranked[0].difficulty, ranked[-1].difficulty, Counter[str]()
    kept = []
    for place in reversed(range(most)):
        wanted = low + (high - low) * (place + 1) / most
        best = min(ranked, key=lambda p: abs(p.difficulty - wanted) + aims[p.aim] / 6 + _bulk(p))
        ranked = [each for each in ranked if each is not best]
        aims[best.aim] += 1
        kept.append(best)
    return sorted(kept, key=lambda each: each.difficulty)


def _bulk(puzzle: Puzzle) -> float:
    return len(puzzle.state.board.cells) / 50


def store_puzzles(folder: Path, puzzles: Sequence[Puzzle]) -> list[Path]:
    """Under the first numbers that have no file, and no medal of a deleted one. Raises BadFile."""
    progress = MedalTable()
    if folder.absolute() == own_puzzles_folder().absolute():
        with suppress(BadFile):  # the menu reports a damaged file, and shows no medals from it
            progress = read_progress()
    names = (folder / f"{number:03}.toml" for number in count(1))
    unsolved = (path for path in names if not medal_of(path, progress))
    free, paths = (path for path in unsolved if not os.path.lexists(path)), []
    for puzzle, path in zip(puzzles, free, strict=False):
        write_situation(path, puzzle.state, [WINS], solution=puzzle.solution)
        paths.append(path)
    return paths


def _name(path: Path) -> str:
    return (_BUNDLED if path.parent == BUNDLED_PUZZLES else _OWN) + path.stem
