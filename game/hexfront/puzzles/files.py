"""A situation as a TOML file, which holds its position as text or names a map or a save."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import read_position
from hexfront.errors import BadFile, HexfrontError
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import convert, read_toml
from hexfront.paths import files_in, user_data
from hexfront.players.registry import DEFAULT_OPPONENT, installed_seat, read_again
from hexfront.players.seat import HUMAN, Seat
from hexfront.puzzles.answers import WINS, command_for, phrasings, subject, tidied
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
    """A position with its right answers, its wrong ones, or both."""

    state: State
    right: tuple[str, ...]
    """Any one of these answers will do. With none, any that is not wrong will."""
    about: str = ""
    solution: tuple[Command, ...] = ()
    """A turn that wins, which makes it a puzzle."""
    wrong: tuple[str, ...] = ()
    player: str = ""
    """Whom it was stored for, as the file has it. `seat_for` reads it."""

    @property
    def view(self) -> State:
        return view_of(self.state, self.state.to_move)

    @property
    def unit(self) -> int | None:
        """The one that is asked, if the answers are one unit's orders."""
        return subject(self.view, (*self.right, *self.wrong)[0])


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    right: list[str] | str = []
    wrong: list[str] | str = []
    player: str = ""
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
    state: State,
    right: Sequence[str],
    about: str = "",
    solution: Sequence[str] = (),
    *,
    wrong: Sequence[str] = (),
    player: str = "",
) -> Situation:
    """Raises BadFile for an answer that no player could give, or a solution that does not win."""
    good, bad = tuple(map(tidied, right)), tuple(map(tidied, wrong))
    answers, view = good + bad, view_of(state, state.to_move)
    if state.outcome:
        raise BadFile("that battle is over")
    if len({subject(view, each) for each in answers}) != 1:
        raise BadFile(
            f"right or wrong must list orders of one ready unit, or none of a unit: {_FORMS}"
        )
    for each in answers:
        command = command_for(view, each)
        if each != WINS and command is None:
            raise BadFile(f'"{each}" is no legal command there. An answer reads like {_FORMS}')
        ways = phrasings(view, command) if command else [each]
        if each in good and set(bad).intersection(ways[: ways.index(each) + 1]):
            raise BadFile(f'"{each}" cannot be both right and wrong')
    return Situation(state, good, about, _proven(state, solution) if solution else (), bad, player)


def read_situation(path: Path) -> Situation:
    """Raises BadFile."""
    file = convert(read_toml(path), _File, str(path))
    try:
        right, wrong = ([e] if isinstance(e, str) else e for e in (file.right, file.wrong))
        state = _position(file, path.parent)
        return situation(state, right, file.about, file.solution, wrong=wrong, player=file.player)
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from error


def seat_for(situation: Situation, path: Path) -> Seat:
    """The player that the test at this path remembers, or else the usual one. Raises BadFile."""
    name, _, profile = map(str.strip, (situation.player or DEFAULT_OPPONENT).partition("="))
    try:
        if name.casefold().endswith(".py"):
            raise BadFile(f"it is for {name}, and a test never loads code; name that with --ai")
        if (seat := installed_seat(name)).is_human:
            raise BadFile("its player must be a bot")
        source = str(path.parent / profile.replace("\\", "/")) if profile else ""
        return read_again(replace(seat, source=source))
    except HexfrontError as error:
        raise BadFile(f"{path}: {error}") from error


def remembered(seat: Seat) -> str:
    """As a test's `player`. A profile goes by its path, so that the test follows its edits."""
    if seat.from_file or not seat.source:
        return seat.name
    return f"{seat.name}={Path(seat.source).absolute()}"


def write_situation(
    path: Path,
    state: State,
    right: Sequence[str],
    about: str = "",
    solution: Sequence[str] = (),
    *,
    player: str = "",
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
    table = {"about": about, "player": player, "position": save.name}
    _write(path, {**table, "right": right, "solution": solution})


def turn_round(path: Path) -> None:
    """Make the right answers of a test that has just been stored its wrong ones. Raises BadFile."""
    table = read_toml(path)
    _write(path, {"wrong" if key == "right" else key: value for key, value in table.items()})


def _write(path: Path, table: Mapping[str, object]) -> None:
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
