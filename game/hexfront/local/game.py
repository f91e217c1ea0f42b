"""A match with what a person needs beside it: its art, its files, and its saves."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexfront.authoring.maps import Carried, MapArt, MapReading, load_map, read_map
from hexfront.local.saving import AutosaveFile, Saver
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN, make_player
from hexfront.players.seat import Seat
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.local_client import LocalClient
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord
from hexfront.session.replay import Replay
from hexfront.session.session import Session
from hexfront.storage.catalogues import folders_of, folders_translating
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import Stamp, read_stamped, saves_folder

_AUTOSAVE, _TAKEN_OVER = "Autosave - ", "Taken over - "
_PLAYTEST_ROUNDS = 3
"""A game that a reload cuts off this early gives up its autosave, so that they do not pile up."""


@dataclass(frozen=True)
class Game:
    """A game on this machine. `OpenGame` describes the members that it shares with others."""

    match: Match
    art: MapArt | None = None
    files: Sequence[Path] = ()
    reopen: "Callable[[], Game] | None" = None
    """Makes the game again from `files`."""
    warnings: Sequence[str] = ()
    watching: bool = False
    branched: bool = False
    """Whether it was taken over from a replay."""
    puzzle: Path | None = None
    autosave_file: AutosaveFile = field(default_factory=AutosaveFile)
    saver: Saver = field(default_factory=Saver)
    local = True

    @classmethod
    def of(
        cls, match: Match, reading: MapReading | None, reopen: "Callable[[], Game] | None" = None
    ) -> "Game":
        """`reading` is None for a save."""
        if reading is None:
            return cls(match, _art_if_unchanged(match))
        warnings = [problem.message for problem in reading.problems]
        return cls(match, reading.art, reading.files if reopen else (), reopen, warnings)

    @classmethod
    def from_map(
        cls,
        path: Path,
        seats: Mapping[int, Seat] | None = None,
        rules: str | None = None,
        seed: int = 0,
        overrides: Mapping[str, str] = {},
        carried: Carried | None = None,
    ) -> "Game":
        """A side with no seat given gets the player that the map suggests. Raises HexfrontError."""
        reading = load_map(path, load_rules(rules) if rules else None, seed, overrides, carried)
        scenario = reading.state.scenario
        names = suggested_players(scenario.story.players, scenario.sides)
        taken = {}
        for place, side in enumerate(scenario.sides):
            seat = (seats or {}).get(side)
            own = seat is None or (place in reading.profiles and seat == Seat(names[side]))
            taken[side] = seat if seat and not own else reading.seat(place, names[side])
        file = str(path.absolute())
        match = Match(
            reading.state, taken, reading.seeds, reading.memories, file, news=reading.news
        )
        if _has_head_start(match, overrides):
            match.aids.add("head_start")
        return cls.of(
            match, reading, lambda: cls.from_map(path, seats, rules, seed, overrides, carried)
        )

    @classmethod
    def from_save(cls, path: Path) -> "Game":
        record, stamp = read_stamped(path)
        return cls.of(Match.from_record(record), None).opened_from(path, stamp)

    def opened_from(self, path: Path, stamp: Stamp | None) -> "Game":
        """A game that was resumed from its autosave goes on writing to it."""
        automatic = path.name.startswith((_AUTOSAVE, _TAKEN_OVER))
        ours = automatic and path.resolve().parent == saves_folder().resolve()
        return replace(self, autosave_file=AutosaveFile(path if ours else None, stamp))

    @property
    def title(self) -> str:
        match = self.match
        return match.state.scenario.story.title or Path(match.map_file).stem or "Battle"

    @property
    def translations(self) -> list[Path]:
        campaign, story = self.match.campaign, self.match.state.scenario.story
        named = filter(os.path.isfile, (campaign.file if campaign else "", self.match.map_file))
        return folders_of(*map(Path, named)) or folders_translating(story.briefing)

    @property
    def round(self) -> int:
        return self.match.state.round

    @property
    def players(self) -> dict[int, str]:
        return {side: seat.name for side, seat in self.match.seats.items()}

    @property
    def missing(self) -> dict[int, str]:
        return self.match.missing

    @property
    def notice(self) -> str:
        """What a person should be told about how its save was opened, if anything."""
        return self.match.notice

    @property
    def over(self) -> bool:
        return self.match.state.outcome is not None

    def join(self) -> LocalClient:
        return LocalClient(Session(self.match, None if self.puzzle else self._autosave))

    def replay(self) -> Replay:
        return Replay(self.match)

    def save(self, name: str) -> Path:
        return self.saver.save(name, self.match.record())

    def rescue(self) -> Path:
        name = f"Rescued - {self.title}"
        return self.saver.autosave(AutosaveFile(), name, self.match.record()).result()

    def restarted(self) -> "Game":
        self.match.rewind(0)
        self.match.fog_lifted.clear()
        self.match.debugged = False
        self.match.aids &= {"head_start"}
        return replace(self, warnings=(), autosave_file=AutosaveFile())

    def reseated(self, names: Mapping[int, str], step: int | None = None) -> "Game":
        seats = {side: Seat(name) for side, name in names.items()}
        changed = {side: seat for side, seat in seats.items() if seat.name != self.players[side]}
        for side, seat in seats.items():
            if not seat.is_human and (side in changed or side in self.missing):
                make_player(seat)  # so that nothing has changed if one cannot be made
        game, played = replace(self, watching=False), len(self.match.steps)
        goes_on_at = played if step is None else step
        if not goes_on_at:
            self.match.aids &= {"head_start"}
        elif goes_on_at < played or changed.keys() - self.missing.keys():
            self.match.aids.add("replay")
        if step is not None:
            self.match.rewind(step)
            game = replace(game, branched=True, autosave_file=AutosaveFile())
        for side, seat in changed.items():
            self.match.seat(side, seat)
        return game

    def reloaded(self) -> "Game":
        assert self.reopen, "it has no files"
        game = replace(self.reopen(), watching=self.watching)
        early = self.match.state.round <= _PLAYTEST_ROUNDS
        return replace(game, autosave_file=self.autosave_file) if early else game

    def files_now(self) -> Sequence[Path]:
        return read_map(self.match.map_file).files

    def without_files(self) -> "Game":
        """For a map that was only scratch. A save holds the board."""
        self.match.map_file = ""
        return Game(self.match)

    def _autosave(self, record: MatchRecord) -> Future[Path]:
        name = (_TAKEN_OVER if self.branched else _AUTOSAVE) + self.title
        return self.saver.autosave(self.autosave_file, name, record)


def suggested_players(names: Sequence[str], sides: Sequence[int]) -> dict[int, str]:
    """Those that a map names; then a human for the first side and the usual AI for the rest."""
    usual = [HUMAN, *[DEFAULT_OPPONENT] * len(sides)]
    return dict(zip(sides, [*names, *usual[len(names) :]], strict=False))


def _has_head_start(match: Match, overrides: Mapping[str, str]) -> bool:
    """Whether the people's team was given more than one of their enemies."""
    scenario = match.state.scenario
    extra = {s: int(overrides.get(f"head_start_{SIDE_NAMES[s]}", 0)) for s in scenario.sides}
    ours = {s for s in extra if any(scenario.allied(s, person) for person in match.humans)}
    return any(extra[own] > extra[other] for own in ours for other in extra.keys() - ours)


def _art_if_unchanged(match: Match) -> MapArt | None:
    if not match.map_file:
        return None
    reading = read_map(match.map_file, match.state.rules)
    drawn = match.state.scenario.as_drawn.board
    return reading.art if reading.state and reading.state.scenario.as_drawn.board == drawn else None
