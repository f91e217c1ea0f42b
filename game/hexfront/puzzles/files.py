"""A situation as a TOML file, which holds its position as text or names a map or a save."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import read_position
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import convert, read_toml
from hexfront.paths import files_in, user_data
from hexfront.players.seat import HUMAN, Seat
from hexfront.puzzles.answers import WINS, command_for, subject, tidied
from hexfront.rules.commands import Command
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import SUFFIX, is_save, read_save, write_save

_FORMS = '"3,2 attacks 5,2", "3,2 moves to 4,4", "3,2 stays", "buys tank" or "wins"'


@dataclass(frozen=True)
class Situation:
    """A position with its right answers."""

    state: State
    right: tuple[str, ...]
    """Any one of these answers will do."""
    about: str = ""
    solution: tuple[Command, ...] = ()
    """A turn that wins, which makes it a puzzle."""

    @property
    def view(self) -> State:
        return view_of(self.state, self.state.to_move)

    @property
    def unit(self) -> int | None:
        """The one that is asked, if the answers are one unit's orders."""
        return subject(self.view, self.right[0])


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    right: list[str] | str
    about: str = ""
    position: str = ""
    board: str = ""
    rules: str = "standard"
    solution: list[str] = []


def own_tests_folder() -> Path:
    return user_data() / "tests"


def situation_files(folder: Path) -> list[Path]:
    return [p for p in files_in(folder) if p.suffix.casefold() == ".toml" and p.name[0] != "."]


def situation(
    state: State, right: Sequence[str], about: str = "", solution: Sequence[str] = ()
) -> Situation:
    """Raises BadFile for an answer that no player could give, or a solution that does not win."""
    answers, view = tuple(map(tidied, right)), view_of(state, state.to_move)
    if state.outcome:
        raise BadFile("that battle is over")
    if len({subject(view, each) for each in answers}) != 1:
        raise BadFile(f"right must list orders of one ready unit, or none of a unit: {_FORMS}")
    for each in answers:
        if each != WINS and command_for(view, each) is None:
            raise BadFile(f'"{each}" is no legal command there. An answer reads like {_FORMS}')
    return Situation(state, answers, about, _proven(state, solution) if solution else ())


def read_situation(path: Path) -> Situation:
    """Raises BadFile."""
    file = convert(read_toml(path), _File, str(path))
    try:
        right = [file.right] if isinstance(file.right, str) else file.right
        return situation(_position(file, path.parent), right, file.about, file.solution)
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from error


def write_situation(
    path: Path, state: State, right: Sequence[str], about: str = "", solution: Sequence[str] = ()
) -> None:
    """With its position as a save beside it. Never overwrites. Raises BadFile."""
    situation(state, right, about, solution)
    save = path.with_suffix(SUFFIX)
    if taken := next(filter(os.path.lexists, (path, save)), None):
        raise BadFile(f"{taken} exists already, and is left as it is.")
    story = replace(state.scenario.story, briefing="", steps=())
    state = replace(state, scenario=replace(state.scenario, story=story))
    sides, nothing = state.scenario.sides, (None,) * len(state.sides)
    seats, seeds = dict.fromkeys(sides, Seat(HUMAN)), dict.fromkeys(sides, 0)
    write_save(save, MatchRecord(state, seats, seeds, (), state, nothing, memories=nothing))
    table = {"about": about, "position": save.name, "right": right, "solution": solution}
    write_atomically(path, tomli_w.dumps({k: v for k, v in table.items() if v}).encode())


def _position(file: _File, folder: Path) -> State:
    if bool(file.position) == bool(file.board):
        raise BadFile("give either position, the name of a map or a save, or board, as text")
    if file.board:
        own = file.rules.casefold().endswith(".toml")
        return read_position(file.board, load_rules(folder / file.rules if own else file.rules))
    path = folder / file.position.replace("\\", "/")
    return read_save(path).present if is_save(path) else load_map(path).state


def _proven(start: State, solution: Sequence[str]) -> tuple[Command, ...]:
    state, commands = start, []
    for answer in map(tidied, solution):
        goes_on = not state.outcome and state.to_move == start.to_move
        command = command_for(view_of(state, state.to_move), answer) if goes_on else None
        if command is None:
            raise BadFile(f'the solution\'s "{answer}" is no legal command at that point')
        state = execute(state, command)[0]
        commands.append(command)
    if start.to_move not in victors(state):
        raise BadFile("the solution does not win")
    return tuple(commands)
