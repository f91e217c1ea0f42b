"""The list of puzzles."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from hexfront.errors import HexfrontError
from hexfront.puzzles.files import situation_files
from hexfront.puzzles.puzzles import (
    BUNDLED_PUZZLES,
    list_puzzles,
    medal_of,
    puzzle_game,
    retired_medals,
)
from hexfront.storage.progress import Medal, MedalTable, read_progress
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, note, titled
from hexfront.ui.kit.widgets.controls import Button, Pressable

_ACROSS, _DOWN = 10, 3
_GRADES = (tr_noop("Easy"), tr_noop("Harder"), tr_noop("Hard"))


def start_puzzle(navigator: Navigator, path: Path) -> None:
    make = partial(puzzle_game, path, puzzle_title(path))
    navigator.try_to_start(make, tr("The puzzle cannot start"))


def puzzle_title(path: Path) -> str:
    if path.parent == BUNDLED_PUZZLES:
        return tr("Puzzle {number}", number=_number(path))
    return tr("Your puzzle {number}", number=_number(path))


def _number(path: Path) -> str:
    if path.parent == BUNDLED_PUZZLES:
        return str(situation_files(BUNDLED_PUZZLES).index(path) + 1)
    return path.stem.lstrip("0") or path.stem


class PuzzlesDialog(Dialog):
    """The list of puzzles, with their medals."""

    width, per_page = 720, _ACROSS * _DOWN

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._paths, self._progress, self._problem = list_puzzles(), MedalTable(), ""
        try:
            self._progress = read_progress()
        except HexfrontError as error:
            self._problem = str(error)
        self._unsolved = [path for path in self._paths if not medal_of(path, self._progress)]

    def content(self) -> Sequence[Widget | None]:
        shown, rows = self.pager.visible(self._paths), list[Widget]()
        for row in range(_DOWN):
            if paths := shown[row * _ACROSS : (row + 1) * _ACROSS]:
                name = tr(_GRADES[row]) if paths[0].parent == BUNDLED_PUZZLES else tr("Yours")
                spare = [Gap(grow=True)] * (_ACROSS - len(paths))
                tiles = Row([*map(self._tile, paths), *spare], gap=6)
                rows.append(Column([Text(name, 14, theme.GOLD, True), tiles], gap=4))
        solved = len(self._paths) - len(self._unsolved)
        count = tr("{solved} of {count} solved", solved=solved, count=len(self._paths))
        return [
            titled(tr("Puzzles"), count),
            note(tr("Each can be won in one turn. Solve it without a hint for the gold medal.")),
            *rows,
            self._earlier_medals(),
            note(self._problem, 5, theme.BAD) if self._problem else None,
            self.footer(Button("close", tr("Close"), self.close)),
        ]

    def _earlier_medals(self) -> Widget | None:
        medals, row = retired_medals(self._progress), list[Widget]()
        for medal in (each for each in get_args(Medal) if each in medals):
            row += [medal_icon(medal, 20), Text(f"× {medals.count(medal)}", 13)]
        name = Text(tr("From earlier puzzles:"), 13, theme.MUTED)
        return Row([name, *row], gap=6) if row else None

    def _tile(self, path: Path) -> Widget:
        number = Text(_number(path), 16, bold=True, align=0.5)
        face = Column([number, medal_icon(medal_of(path, self._progress), 24)], gap=2)
        start = partial(start_puzzle, self.screen.navigator, path)
        name, first = puzzle_title(path), self._unsolved[:1] == [path]
        return Pressable(str(path), name, face, start, preferred=first, pad=2, grow=True)
