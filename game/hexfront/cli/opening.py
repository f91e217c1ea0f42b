"""From a command line's FILE and options to a match."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hexfront.authoring.library import find_map
from hexfront.authoring.maps import LoadedMap, MapReading, load_map
from hexfront.campaign.library import campaign_at
from hexfront.cli.options import split_players
from hexfront.cli.terminal import complain
from hexfront.errors import BadFile, HexfrontError, WrongUsage
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN, UnknownPlayer, parse_seat
from hexfront.players.seat import Seat
from hexfront.rules.opening import begin_battle, with_armies, with_officers
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.state import State
from hexfront.session.match import Match, player_seed
from hexfront.spelling import fold
from hexfront.storage.rulesets import load_rules, require_armies, require_officers
from hexfront.storage.saves.files import Stamp, is_save, list_saves, read_stamped


@dataclass(frozen=True, slots=True)
class Opened:
    """A match, with the file that it was opened from."""

    match: Match
    reading: MapReading | None
    """None for a save."""
    path: Path
    stamp: Stamp | None = None
    """Of a save, as it was read."""

    @property
    def unbegun(self) -> State | None:
        return self.reading.contents.unbegun if self.reading else None


def find_file(file: str | Path) -> Path:
    """A path, the name of a map, or the name of one of the player's saves. Raises BadFile."""
    path = Path(file)
    if is_save(path) and os.path.lexists(path):
        return path
    if not is_save(path):
        try:
            return find_map(str(file))
        except BadFile:
            if not _save_called(str(file)):
                raise
    return _save_called(str(file)) or path


def find_campaign(typed: str) -> Path | None:
    """None if it is a map or a save, whose names come first, or is nothing at all."""
    with suppress(BadFile):
        path = find_file(typed)
        if path.suffix.casefold() != ".toml" or is_save(path):
            return None
    return campaign_at(typed)


def is_expedition(typed: str) -> bool:
    """A map, a save or a campaign of that name comes first."""
    if fold(typed) != "expedition" or find_campaign(typed):
        return False
    with suppress(BadFile):
        return not find_file(typed).is_file()
    return True


def _save_called(name: str) -> Path | None:
    """With or without its suffix. Letter case counts only between saves that differ in it."""
    names = {save.path: (save.name, save.path.stem) for save in list_saves()}
    exact = (path for path in names if name in names[path])
    alike = (path for path in names if fold(name) in map(fold, names[path]))
    return next(exact, None) or next(alike, None)


def open_match(
    file: str | Path,
    players: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
    default_players: str | Sequence[str] = (HUMAN,),
    *,
    need_players: bool = True,
    fog: bool | None = None,
    officers: str | None = None,
    armies: str | None = None,
) -> Opened:
    """Open a map or a save, with `players` as typed after --players.

    Without `players`, a save keeps its own and a map gets those it suggests. The defaults, whose
    last is repeated, fill the other seats; if they include no human, they take every seat of a map
    and the humans' seats of a save. With `need_players` off, a save opens even if it lacks a bot.
    """
    if find_campaign(str(file)):
        raise WrongUsage(f"{file} is a campaign, which play, arena and check take. Name a map.")
    path = find_file(file)
    names = split_players(default_players) if isinstance(default_players, str) else default_players
    defaults = [parse_seat(name) for name in names]
    if is_save(path):
        if rules is not None:
            raise WrongUsage("--rules cannot change a save, which holds its own rules")
        if fog is not None:
            raise WrongUsage("--fog and --no-fog cannot change a save, which holds its own fog")
        if officers is not None:
            raise WrongUsage("--officers cannot change a save, which holds its own officers")
        if armies is not None:
            raise WrongUsage("--armies cannot change a save, which holds its own armies")
        record, stamp = read_stamped(path)
        match = _resume(path, Match.from_record(record), players, seed, defaults)
        if need_players and match.missing:
            lines = (f"{path}: {SIDE_NAMES[side]}: {why}" for side, why in match.missing.items())
            raise BadFile("\n".join(lines))
        return Opened(match, None, path, stamp)

    overrides = {} if fog is None else {"fog": str(fog).lower()}
    reading = load_map(path, None if rules is None else load_rules(rules), seed or 0, overrides)
    assert reading.state is not None
    unbegun = reading.contents.unbegun if officers or armies else None
    reading.state = unbegun or reading.state
    scenario = reading.state.scenario
    if officers is not None:
        named = split_names("officers", officers, len(scenario.sides))
        require_officers(scenario.rules, named)
        reading.state = with_officers(reading.state, dict(zip(scenario.sides, named, strict=False)))
    if armies is not None:
        named = split_names("armies", armies, len(scenario.sides))
        require_armies(scenario.rules, named)
        reading.state = with_armies(reading.state, dict(zip(scenario.sides, named, strict=False)))
    if unbegun:
        reading.state = begin_battle(reading.state)
    if players is not None:
        seats = parse_players(players, scenario)
    else:
        suggested = _suggested(path, reading) if Seat(HUMAN) in defaults else []
        seats = suggested + _padded(defaults, scenario)[len(suggested) :]
    match = Match(
        reading.state,
        dict(zip(scenario.sides, seats, strict=False)),
        reading.seeds if seed is None else None,
        reading.memories,
        str(path.absolute()),
        news=reading.news,
    )
    return Opened(match, reading, path)


def open_save(file: str, purpose: str, players: str | None = None) -> Match:
    """For looking back on, so it opens even if it lacks a bot."""
    if not is_save(path := find_file(file)):
        raise BadFile(
            f"{path} is not a save, so it has no moves to {purpose}; try `hexfront watch`"
        )
    return open_match(path, players, need_players=False).match


def open_for_bots(
    file: str, rules: str | None, seed: int, fog: bool | None, *, own_players: bool = False
) -> Opened:
    """A start for games between bots. It has the players that `play` would give it, or none."""
    players = None if own_players else HUMAN
    opened = open_match(file, players, rules, seed, (HUMAN, DEFAULT_OPPONENT), fog=fog)
    if opened.match.state.outcome:
        raise HexfrontError(f"{file}: that game is over, so there is nothing to play")
    return opened


def bot_seats(names: Sequence[str]) -> tuple[Seat, ...]:
    seats = tuple(map(parse_seat, names))
    if any(seat.is_human for seat in seats):
        raise WrongUsage("a human cannot play in the arena; use hexfront play")
    return seats


def parse_players(text: str, scenario: Scenario) -> list[Seat]:
    """A seat for each side, in order of play. The last name takes any sides that remain."""
    seats = [parse_seat(each) for each in split_players(text)]
    if len(seats) > len(scenario.sides):
        sides = ", ".join(SIDE_NAMES[side] for side in scenario.sides)
        raise WrongUsage(f"--players names {len(seats)} players, but the sides are {sides}")
    return _padded(seats, scenario)


def split_names(option: str, text: str | None, most: int) -> tuple[str, ...]:
    """What was typed after --officers or --armies, with an empty name for none."""
    names = [fold(each.strip()) for each in text.split(",")] if text else []
    if len(names) > most:
        raise WrongUsage(f"--{option} names {len(names)} {option}, but there is room for {most}")
    return tuple("" if name == "none" else name for name in names)


def _padded(seats: list[Seat], scenario: Scenario) -> list[Seat]:
    return seats + seats[-1:] * (len(scenario.sides) - len(seats))


def _suggested(path: Path, reading: LoadedMap) -> list[Seat]:
    try:
        return [reading.seat(*each) for each in enumerate(reading.state.scenario.story.players)]
    except UnknownPlayer as error:
        raise BadFile(f"{path}: the map's property players: {error}") from error


def _resume(
    path: Path, match: Match, players: str | None, seed: int | None, defaults: list[Seat]
) -> Match:
    scenario = match.state.scenario
    if match.notice:
        complain(f"{path}: {match.notice}")
    seats = _padded(defaults, scenario) if players is None else parse_players(players, scenario)
    for place, (side, seat) in enumerate(zip(scenario.sides, seats, strict=False)):
        if players is not None or (side in match.humans and Seat(HUMAN) not in defaults):
            match.seat(side, seat)
        if seed is not None:
            match.seeds[side] = player_seed(seed, place)
    return match
