"""The choices of a skirmish, and the map as they leave it. It knows nothing of drawing."""

import os
import secrets
from dataclasses import astuple
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from hexfront.arena.balance.games import with_extra_funds
from hexfront.authoring.generator import Features, funds_properties, write_random_map
from hexfront.authoring.library import MapEntry, list_maps
from hexfront.authoring.maps import MapReading, read_map
from hexfront.errors import HexfrontError
from hexfront.local.game import Game, suggested_players
from hexfront.players.registry import HUMAN
from hexfront.players.seat import Seat
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.storage.rulesets import FRONTLINE, STANDARD, THEATRE, list_rules, load_rules
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.menus.balancing import Balancing

RANDOM_SIZES = {
    tr_noop("Small"): (16, 12),
    tr_noop("Medium"): (22, 15),
    tr_noop("Large"): (30, 20),
    tr_noop("Huge"): (44, 28),
}
EXTRA_FUNDS = 0, 5, 10, 20, 40, 80
_SEEDS = 10_000


def offered_maps() -> list[MapEntry]:
    return list_maps("skirmish", "yours")


class SkirmishSetup:
    """The choices made for a skirmish, and its map as they leave it."""

    def __init__(self, path: Path | None) -> None:
        self.rule_sets: list[str | None] = [None, *list_rules()]
        self.rules: str | None = None
        """None for the map's own."""
        self.size, self.seed = "Medium", secrets.randbelow(_SEEDS)
        self.features = Features()
        self.players: dict[int, str] = {}
        self.names: dict[int, str] = {}
        self.funds, self.head_starts = 0, dict[int, int]()
        """Both are added to the map's own: for every side, and for single ones."""
        self._overrides: dict[str, str] = {}
        self.balancing: Balancing | None = None
        """While the random map's funds are being found."""
        self._fair_funds: dict[Path, dict[str, str]] = {}
        """Those that have been found, as properties."""
        self._frontline, self._theatre = load_rules(FRONTLINE), load_rules(THEATRE)
        self._scratch = TemporaryDirectory(prefix="hexfront-")
        self.choose_map(path)

    def choose_map(self, path: Path | None) -> None:
        """None for a random one. Choices carry over, but for teams, which depend on the sides."""
        self.path = path
        self._overrides.pop("teams", None)
        if self.rules is None:
            self._dismiss()
        self._read()
        state = self.reading.state
        self.teams = list(state.scenario.teams if state else range(len(SIDE_NAMES)))

    @property
    def file(self) -> Path:
        shape = " ".join(map(str, astuple(self.features)))
        return self.path or Path(self._scratch.name) / f"{self.size} {shape} {self.seed}.tmx"

    @property
    def onlooker(self) -> int | None:
        """Whose view the preview shows, so that it lifts no fog."""
        state = self.reading.state
        sides = state.scenario.sides if state and state.scenario.fog else ()
        return next((side for side in sides if self.player(side) == HUMAN), None)

    @property
    def why_not_ready(self) -> str:
        state = self.reading.state
        one_team = state and len({self.teams[side] for side in state.scenario.sides}) == 1
        return tr("Put the sides on at least two teams.") if one_team else ""

    def player(self, side: int) -> str:
        assert self.reading.state
        scenario = self.reading.state.scenario
        usual = suggested_players(scenario.story.players, scenario.sides)
        return self.players.get(side) or usual[side]

    def seat(self, side: int) -> Seat:
        player = self.player(side)
        return Seat(player, called=self.names.get(side, "") if player == HUMAN else "")

    def set_funds(self, extra: int) -> None:
        self.funds = extra
        self._share_funds()

    def set_head_start(self, side: int, extra: int) -> None:
        self.head_starts[side] = extra
        self._share_funds()

    def rules_name(self, name: str | None) -> str:
        return tr("The map's own") if name is None else title(name)

    def set_rules(self, name: str | None) -> None:
        self.rules = name
        self._dismiss()
        self._read()

    @property
    def rules_with_officers(self) -> RuleSet | None:
        """Those whose officers are on offer: the present ones, or the standard's with officers."""
        state = self.reading.state
        if state and state.rules.name == STANDARD:
            return self._frontline
        return state.rules if state and state.rules.officers else None

    def set_officer(self, side: int, name: str) -> None:
        """Empty for none."""
        assert self.reading.state
        if name and not self.reading.state.rules.officers:
            self.rules = FRONTLINE
        self._overrides[f"officer_{SIDE_NAMES[side]}"] = name
        self._read()

    @property
    def rules_with_armies(self) -> RuleSet | None:
        """Those whose armies are on offer: the present ones, or those that add armies to them."""
        state = self.reading.state
        if state and state.rules.name in (STANDARD, FRONTLINE):
            return self._theatre
        return state.rules if state and state.rules.armies else None

    def set_army(self, side: int, name: str) -> None:
        """Empty for none."""
        assert self.reading.state
        if not self.reading.state.rules.armies:
            if not name:
                return
            self.rules = THEATRE
        self._overrides[f"army_{SIDE_NAMES[side]}"] = name
        self._read()

    def set_fog(self, fog: bool) -> None:
        self._overrides["fog"] = str(fog).lower()
        self._read()

    def set_team(self, side: int, team: int) -> None:
        assert self.reading.state
        self.teams[side], sides = team, self.reading.state.scenario.sides
        if not self.why_not_ready:
            members = ([SIDE_NAMES[s] for s in sides if self.teams[s] == t] for t in range(4))
            self._overrides["teams"] = ",".join("+".join(names) for names in members if names)
            self._read()

    def set_size(self, size: str) -> None:
        self.size = size
        self._read()

    def set_features(self, features: Features) -> None:
        self.features = features
        self.choose_map(None)

    def next_seed(self, step: int) -> None:
        self.seed = (self.seed + step) % _SEEDS
        self._read()

    def game(self, seed: int | None = None) -> Game:
        """Raises HexfrontError."""
        assert self.reading.state
        seats = {side: self.seat(side) for side in self.reading.state.scenario.sides}
        seed = self.seed if seed is None else seed
        game = Game.from_map(self.file, seats, self.rules, seed, self._properties)
        return game if self.path else game.without_files()

    def take_fair_funds(self) -> bool:
        """True if they have just been found."""
        if not (self.balancing and self.balancing.extra_funds.done()):
            return False
        extra_funds, self.balancing = self.balancing.extra_funds.result(), None
        self._fair_funds[self.file] = funds_properties(extra_funds)
        if self.reading.state:  # reading the map again would draw its preview afresh
            self.reading.state = with_extra_funds(self.reading.state, extra_funds)
        return True

    def stop_balancing(self) -> None:
        if self.balancing:
            self.balancing.drop()
        self.balancing = None

    @property
    def _properties(self) -> dict[str, str]:
        return self._fair_funds.get(self.file, {}) | self._overrides

    def _share_funds(self) -> None:
        for side, name in enumerate(SIDE_NAMES):
            self._overrides[f"head_start_{name}"] = str(self.funds + self.head_starts.get(side, 0))
        self._read()

    def _dismiss(self) -> None:
        """Other rules have other officers and armies."""
        for side in SIDE_NAMES:
            self._overrides.pop(f"officer_{side}", None)
            self._overrides.pop(f"army_{side}", None)

    def _enlist(self, state: State) -> bool:
        """Under chosen rules, give an army to each side that has none. True if any needed one."""
        scenario, names = state.scenario, list(state.rules.armies)
        keys = {side: f"army_{SIDE_NAMES[side]}" for side in scenario.sides}
        lacking = [k for s, k in keys.items() if not (scenario.armies[s] or k in self._overrides)]
        if not (self.rules and names and lacking):
            return False
        start = self.seed % len(names)
        free = sorted(names[start:] + names[:start], key=scenario.armies.count)
        self._overrides |= dict(zip(lacking, cycle(free)))
        return True

    def _read(self) -> None:
        if self.balancing and self.balancing.file != self.file:
            self.stop_balancing()
        try:
            if self.path is None and not os.path.lexists(self.file):
                write_random_map(self.file, RANDOM_SIZES[self.size], self.seed, self.features)
            rules = load_rules(self.rules) if self.rules else None
            self.reading = read_map(self.file, rules, self.seed, self._properties)
            if self.reading.state and self._enlist(self.reading.state):
                self.reading = read_map(self.file, rules, self.seed, self._properties)
            errors = [each.message for each in self.reading.problems if each.level == "error"]
        except HexfrontError as error:
            self.reading, errors = MapReading(), [str(error)]
        self.problem = "\n".join(errors)
        if not (self.path or errors or self.balancing or self.file in self._fair_funds):
            self.balancing = Balancing(self.file, self.seed)
