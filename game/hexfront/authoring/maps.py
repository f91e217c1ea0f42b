"""Reading a Tiled map into the first state of its battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.assemble import Assembly, assemble
from hexfront.authoring.battlefield.carried import Carried
from hexfront.authoring.battlefield.draft import Draft
from hexfront.authoring.battlefield.pieces import MARKERS
from hexfront.authoring.battlefield.problems import Problem, Problems, refusal, showable
from hexfront.authoring.side_file import restore_history, restore_identities, same_hexes
from hexfront.authoring.tiled.art import MapArt, PlacedImage, read_art
from hexfront.authoring.tiled.document import read_document
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.place_names import PlaceName
from hexfront.authoring.tiled.to_draft import read_draft, require_modest
from hexfront.errors import BadFile, HexfrontError
from hexfront.files.checked import read_toml
from hexfront.files.locating import locate
from hexfront.paths import ASSETS
from hexfront.players.registry import installed_seat
from hexfront.players.seat import Seat
from hexfront.rules.events import Event
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import State
from hexfront.script_parser.effects import pictures_named
from hexfront.session.record import MatchRecord
from hexfront.spelling import fold
from hexfront.storage.installed_packs import included_rules
from hexfront.storage.pictures import as_picture
from hexfront.storage.rulesets import find_rules, load_rules
from hexfront.storage.saves.files import decode_save

__all__ = [
    "Carried",
    "LoadedMap",
    "MapArt",
    "MapReading",
    "PlaceName",
    "PlacedImage",
    "Problem",
    "load_map",
    "read_map",
]


@dataclass
class MapReading:
    """All that was read from a map's files, and what is wrong with them."""

    state: State | None = None
    """None if any problem is an error."""
    problems: list[Problem] = field(default_factory=list)
    art: MapArt | None = None
    """None if the game's own art is to be drawn."""
    files: list[Path] = field(default_factory=list)
    """Every file that the map needs, whether or not it was found."""
    memories: tuple[Any, ...] = (None, None, None, None)
    seeds: dict[int, int] | None = None
    news: dict[int, tuple[Event, ...]] = field(default_factory=dict)
    """The players' memories, seeds and unread events, if this is an exported position."""
    contents: Assembly = field(default_factory=Assembly)
    """What could be read, even if there are errors."""
    profiles: dict[int, tuple[Path, dict[str, Any]]] = field(default_factory=dict)
    """The files and settings that the map gives its players, by their place in its list."""

    def seat(self, place: int, name: str) -> Seat:
        """An installed player, with the map's profile if it is the one that the map names there.

        Raises UnknownPlayer.
        """
        seat, state = installed_seat(name), self.state or self.contents.sketch
        if place in self.profiles and state and state.scenario.story.players[place] == seat.name:
            file, settings = self.profiles[place]
            return Seat(seat.name, settings, str(file))
        return seat


@dataclass
class LoadedMap(MapReading):
    """The reading of a map that has no errors."""

    state: State = field(kw_only=True)


def read_map(
    path: str | Path,
    rules: RuleSet | None = None,
    seed: int = 0,
    overrides: Mapping[str, str] = {},
    carried: Carried | None = None,
) -> MapReading:
    """Never raises for what the files hold. `rules` and `overrides` replace the map's own."""
    reading, files, problems = MapReading(), Files(), Problems()
    try:
        _read(reading, Path(path).absolute(), rules, seed, overrides, carried, files, problems)
    except BadFile as error:
        problems.error(str(error))
    except MemoryError as error:
        error.__traceback__ = error.__context__ = None  # They hold all that was read.
        problems.error("The map is too large for the memory that is free.")
    reading.problems, reading.files = problems.listed(), list(files.seen)
    if problems.failed:
        reading.state = None
    return reading


def load_map(
    path: str | Path,
    rules: RuleSet | None = None,
    seed: int = 0,
    overrides: Mapping[str, str] = {},
    carried: Carried | None = None,
) -> LoadedMap:
    """As `read_map`, but raises BadFile with all the errors if there are any."""
    reading = read_map(path, rules, seed, overrides, carried)
    if reading.state is None:
        raise refusal(path, reading.problems)
    return LoadedMap(**vars(reading))


def _read(
    reading: MapReading,
    path: Path,
    rules: RuleSet | None,
    seed: int,
    overrides: Mapping[str, str],
    carried: Carried | None,
    files: Files,
    problems: Problems,
) -> None:
    document = read_document(path, files, problems)
    record = _side_file(document.properties.get("side_file", ""), path, files, problems)
    saved = record and record.start
    named = document.properties.get("rules", "").strip()
    if rules is None and named:
        rules = _named_rules(named, path, files, problems)
    elif rules is None and saved:
        rules = saved.rules
    elif rules is None and not document.properties.get("side_file", "").strip():
        rules = load_rules()
    rules_known, rules = rules is not None, rules or load_rules()
    kinds = (*rules.units, *rules.buildings, *MARKERS)
    require_modest(document, kinds)
    reading.art = read_art(document, kinds, files, problems)
    draft = read_draft(document, kinds, files, problems, all_kinds=rules_known)
    if not rules_known:
        # The standard rules would find faults with units that the map's own may not.
        draft.pieces = [p for p in draft.pieces if p.kind in (*rules.buildings, "exit", "message")]
    _override(draft, overrides)
    if saved:
        restore_identities(draft, saved)
        seed = seed or saved.scenario.seed
    _read_portraits(draft, path, files, problems)
    reading.contents = assemble(draft, rules, seed, problems, carried)
    _read_profiles(reading, path, files, problems)
    reading.state = reading.contents.state
    if record and reading.state:
        _resume(reading, reading.state, record, problems)


def _read_portraits(draft: Draft, path: Path, files: Files, problems: Problems) -> None:
    named = {
        name: piece
        for piece in draft.pieces
        if piece.kind == "trigger"
        for name in pictures_named(showable(piece.properties.get("then", "")[: limits.TEXT_LENGTH]))
        if name not in draft.portraits and name.casefold().endswith(".png")
    }
    limits.require(len(named), limits.PORTRAITS, "portraits")
    for name, piece in named.items():
        try:
            draft.portraits[name] = as_picture(files.read(locate(path.parent, name)))
        except BadFile as error:
            problems.error(f'The portrait "{name}" of the {piece} cannot be used. {error}')
            draft.portraits[name] = b""


def _read_profiles(reading: MapReading, path: Path, files: Files, problems: Problems) -> None:
    for place, name in enumerate(reading.contents.profiles):
        try:
            if name:
                files.read(file := locate(path.parent, name))
                reading.profiles[place] = file, read_toml(file)
        except BadFile as error:
            problems.error(f'The profile in the map\'s "players" cannot be used. {error}')


def _side_file(written: str, path: Path, files: Files, problems: Problems) -> MatchRecord | None:
    if not written.strip():
        return None
    file = locate(path.parent, written.strip()[:1000])
    try:
        return decode_save(files.text(file), file.name)
    except BadFile as error:
        problems.error(
            f"The side file of this exported position cannot be used. {error} Put it back, or "
            'delete the map\'s property "side_file" to go on without its rules and memories.'
        )
        return None


def _resume(reading: MapReading, state: State, record: MatchRecord, problems: Problems) -> None:
    if state.scenario.sides == record.start.scenario.sides:
        reading.seeds = record.seeds
    if same_hexes(state.board, record.start.board):
        reading.state = restore_history(state, record.start)
        reading.memories = record.start_memories
        if reading.seeds and state.rules == record.start.rules:  # events name sides and kinds
            reading.news = record.start_news
    else:
        problems.warning(
            "The board's outline has changed since this position was exported, so its sightings "
            'and AI memory are left out. Delete the map\'s property "side_file" if that is fine.'
        )


def _named_rules(written: str, path: Path, files: Files, problems: Problems) -> RuleSet | None:
    """A rule set's name, or a TOML file's path from the map's folder."""
    written = written[:1000]
    try:
        if written.casefold().endswith(".toml"):
            file = locate(path.parent, written)
        elif (file := find_rules(written.casefold(), included_rules(path))).is_relative_to(ASSETS):
            return load_rules(file)
        files.read(file)
        return load_rules(file, files.read)
    except HexfrontError as error:
        for line in str(error).splitlines():
            problems.error(f'The property "rules" of the map is "{written}". {line}')
        return None


def _override(draft: Draft, overrides: Mapping[str, str]) -> None:
    changes = {fold(name): str(value) for name, value in overrides.items()}
    if "funds" in changes:
        draft.properties = {k: v for k, v in draft.properties.items() if not k.startswith("funds_")}
    draft.properties |= changes
