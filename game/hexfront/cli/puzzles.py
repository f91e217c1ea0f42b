"""`hexfront puzzles`: mining games for turns that win on the spot."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.opening import open_save
from hexfront.cli.preparing import prepare_player
from hexfront.cli.terminal import counting, say
from hexfront.errors import BadFile
from hexfront.paths import files_in
from hexfront.players.judge import JUDGE, THOROUGH, make_judge
from hexfront.puzzles.mining import Puzzle, puzzles_in
from hexfront.puzzles.puzzles import own_puzzles_folder, read_puzzle, spread, store_puzzles
from hexfront.storage.saves.files import is_save
from hexfront.text.grammar import counted
from hexfront.text.puzzles import task


def command(
    saves: Annotated[
        list[str], typer.Argument(metavar="SAVE...", help="Saves, or folders of them.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="In place of the folder that the menu lists.")
    ] = None,
    most: Annotated[
        int, typer.Option(min=1, metavar="N", help="Keep this many, from easy to hard.")
    ] = 30,
) -> None:
    """Make "win this turn" puzzles from games, each with a solution that is proven to win."""
    files = [file for each in saves for file in _saves(each)]
    judge, found = make_judge(THOROUGH), list[Puzzle]()
    prepare_player(JUDGE, judge)
    with counting("games", len(files), "Searching") as count:
        for file in files:
            found += puzzles_in(open_save(file, "search").record(), judge)
            count()
    folder, kept = out or own_puzzles_folder(), spread(found, most)
    for path, puzzle in zip(store_puzzles(folder, kept), kept, strict=True):
        words = task(puzzle.state, read_puzzle(path).solution)
        say(f"{path}  {len(puzzle.solution)} steps, won by luck {puzzle.luck:.0%}. {words}")
    say(f"Found {counted(len(found), 'puzzle')} in {counted(len(files), 'game')}.", "bold")


def _saves(typed: str) -> list[str]:
    if not Path(typed).is_dir():
        return [typed]
    if files := [str(path) for path in files_in(Path(typed)) if is_save(path)]:
        return files
    raise BadFile(f"{typed} holds no saves. `hexfront arena --save DIR` makes some.")
