"""A position as a bug report: a map, and the command that gives the same ratings from it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import tomli_w

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import MapArt
from hexfront.files.atomic import write_atomically
from hexfront.files.shell import command_line
from hexfront.paths import user_data
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.session.moment import Moment
from hexfront.spelling import is_letter

_LONGEST_NAME = 40


@dataclass(frozen=True)
class Report:
    """An exported position, and the command that explains it."""

    map: Path
    arguments: list[str]
    """For `hexfront`."""

    @property
    def command(self) -> str:
        return command_line(["hexfront", *self.arguments])


def write_report(
    title: str,
    seeds: Mapping[int, int],
    moment: Moment,
    seat: Seat,
    unit: Unit | None,
    art: MapArt | None = None,
) -> Report:
    """In a new folder, which holds all that the command needs. Raises BadFile."""
    state = moment.state
    name = file_name(title)
    folders = (user_data().absolute() / "exports" / f"{name}-{number}" for number in count(1))
    folder = next(each for each in folders if not os.path.lexists(each))
    path = folder / "position.tmx"
    export_position(path, state, moment.memories, seeds, art, moment.all_news())
    arguments = ["explain", str(path), "--ai", _player(seat, folder)]
    if unit:
        arguments.append(f"--unit={state.board.name(unit.cell)}")
    report = Report(path, arguments)
    write_atomically(folder / "command.txt", f"{report.command}\n".encode())
    return report


def file_name(title: str) -> str:
    words = "".join(each if is_letter(each) else " " for each in title.lower()).split()
    return "-".join(words)[:_LONGEST_NAME].strip("-") or "battle"


def typed_bot(seat: Seat) -> str:
    """A bot from a file as it would be typed in any folder, with its settings if it has any."""
    settings = f"={Path(seat.settings_file).absolute()}" if seat.settings_file else ""
    return (seat.source or seat.name) + settings


def _player(seat: Seat, folder: Path) -> str:
    """The whole profile goes along, since its files may have changed by the time it is read."""
    if seat.from_file:
        return typed_bot(seat)
    try:
        settings = tomli_w.dumps(seat.settings)
    except TypeError:  # a stranger's settings may hold a null, which TOML cannot
        return f"{seat.name}={seat.source}" if seat.source else seat.name
    if not settings:
        return seat.name
    write_atomically(folder / "profile.toml", settings.encode())
    return f"{seat.name}={folder / 'profile.toml'}"
