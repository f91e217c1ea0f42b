"""A tuning run: generations of candidates, each scored by the same few games."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import tomli_w
from msgspec.structs import replace

from hexfront.arena.executors import Workers
from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.generated import GeneratedMaps
from hexfront.arena.tuning.journal import Generation, journal_path, open_journal
from hexfront.arena.tuning.optimiser import Optimiser
from hexfront.arena.tuning.weights import Weight, changes
from hexfront.authoring.generator.suite import TUNING_SEEDS
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import overlay
from hexfront.players.seat import Seat
from hexfront.rules.chance import roll
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import State
from hexfront.storage.saves.packing import pack_position

_TIE_BREAK = 0.1


@dataclass(frozen=True)
class TuningPlan:
    """What a tuning run fits, and by which games."""

    player: Seat
    settings: dict[str, Any]
    """The player's whole profile at the start."""
    meanwhile: dict[str, Any]
    """Settings that hold for the games, and are not written."""
    weights: Sequence[Weight]
    opponents: Sequence[Seat | None]
    """Each pair of games draws one. None is the player itself, with the best guess so far."""
    maps: dict[str, State]
    """If there are none, each pair gets a generated one."""
    fog: bool
    teams: bool
    rules: RuleSet | None
    pairs: int
    population: int
    step: float
    seed: int
    rounds: int
    seconds: float

    def facts(self) -> dict[str, Any]:
        """What must be the same for a run to resume, under the names that its user knows."""
        return {
            "the player": self.player.name,
            "the player's settings": self.settings,
            "the maps": [(name, pack_position(start)) for name, start in self.maps.items()],
            "the weights": [each.name for each in self.weights],
            "--set": self.meanwhile,
            "--against": [each and (each.name, each.settings) for each in self.opponents],
            "--games": 2 * self.pairs,
            **{
                f"--{name}": getattr(self, name)
                for name in ("fog", "teams", "rules", "population", "step", "seed", "rounds")
            },
        }


class Tuning:
    """A tuning run. It takes up the one that writes `out`, if there is one. Raises BadFile."""

    def __init__(self, plan: TuningPlan, out: Path) -> None:
        self.plan, self._out = plan, out
        self._journal = open_journal(out, plan.facts())
        self._optimiser = Optimiser(plan.weights, plan.population, plan.step, plan.seed)
        for generation in self.generations:
            if len(self._optimiser.ask()) == len(generation.scores):
                self._optimiser.tell(generation.scores)
            if self.weights != generation.weights:
                raise BadFile(
                    f"{journal_path(out)}: its scores lead to other weights here, so it was edited "
                    f"or made with other libraries; start a new run from {out}"
                )
        self._write()  # a folder that cannot be written shows before any game is played

    @property
    def generations(self) -> list[Generation]:
        return self._journal.generations

    @property
    def weights(self) -> dict[str, float]:
        names = (each.name for each in self.plan.weights)
        return dict(zip(names, self._optimiser.centre, strict=True))

    def advance(self, pool: Workers, game_ended: Callable[[], object]) -> Generation:
        """Play one generation, and write the journal and the profile."""
        games = list(self._games())
        fixtures = [
            replace(game, settings=replace(game.settings, seats=(seat, game.settings.seats[1])))
            for seat in map(self._seat, self._optimiser.ask())
            for game in games
        ]
        finished = {}
        for index, result in pool.play(fixtures):
            finished[index] = result
            game_ended()
        results = [finished[index] for index in range(len(fixtures))]
        scores = [
            round(fmean(map(fitness, results[first : first + len(games)])), 6)
            for first in range(0, len(results), len(games))
        ]
        self._optimiser.tell(scores)
        moves = [each.played.moves_hash for each in results]
        generation = Generation(
            scores,
            games=len(results),
            won=sum(0 in each.winning_places for each in results),
            undecided=sum(not each.winning_places for each in results),
            forfeits=Counter(why for each in results for why in each.played.forfeits.values()),
            step=round(self._optimiser.step, 4),
            weights=self.weights,
            alike=moves == moves[: len(games)] * len(scores),
        )
        self.generations.append(generation)
        self._write()
        return generation

    def _games(self) -> Iterator[Fixture]:
        """New maps or seeds for each generation, so that no weight is fitted to a few."""
        plan, itself = self.plan, self._seat(self._optimiser.centre)
        generated = GeneratedMaps(TUNING_SEEDS, plan.fog, plan.teams, plan.rules)
        files, offset = list(plan.maps.items()), roll(plan.seed, "maps") % len(TUNING_SEEDS)
        first = len(self.generations) * plan.pairs
        for pair in range(first, first + plan.pairs):
            if files:
                name, start = files[pair % len(files)]
                seed = TUNING_SEEDS[(offset + pair) % len(TUNING_SEEDS)]
            else:
                name, start, seed = generated.battle(offset + pair)
            # By lot, since taking turns could tie an opponent to one map or kind of map.
            opponent = plan.opponents[roll(seed, "opponent") % len(plan.opponents)] or itself
            settings = RunSettings((itself, opponent), plan.rounds, plan.seconds)
            yield from schedule(name, start, settings, 2, seed)

    def _seat(self, values: Sequence[float]) -> Seat:
        plan = self.plan
        settings = overlay(plan.player.settings, plan.meanwhile)
        tuned = changes(plan.settings, plan.weights, values)
        return replace(plan.player, settings=overlay(settings, tuned))

    def _write(self) -> None:
        plan = self.plan
        self._journal.write(journal_path(self._out))
        tuned = changes(plan.settings, plan.weights, self._optimiser.centre)
        games = sum(each.games for each in self.generations)
        heading = (
            f"# Fitted by hexfront tune in {games} games. Resuming the run rewrites this file.\n"
        )
        text = heading + tomli_w.dumps(overlay(plan.player.settings, tuned))
        write_atomically(self._out, text.encode())


def fitness(result: Result) -> float:
    """The first player's score, where a quick win, a slow loss or the larger army breaks a tie."""
    fixture, played = result.fixture, result.played
    if result.winning_places:
        length = _TIE_BREAK * played.rounds / fixture.settings.rounds
        return 1 - length if 0 in result.winning_places else length
    seated = zip(fixture.places, played.army_value, strict=True)
    lead = sum(-value if place else value for place, value in seated)
    return 0.5 + _TIE_BREAK * lead / (sum(played.army_value) or 1)
