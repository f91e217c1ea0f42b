"""A training run: generations of self-play, each followed by a fit and kept in a journal."""

import gzip
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.executors import Workers, in_order
from hexfront.arena.training.battles import GAMES_A_MAP, Battles
from hexfront.errors import BadFile, WrongUsage
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import overlay
from hexfront.players.learner import Learner, TrainingGame
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.state import state_hash

MAPS_A_GENERATION = 40
GAMES_A_GENERATION = MAPS_A_GENERATION * GAMES_A_MAP
_REMEMBERED = 32
"""A fit looks at the latest three quarters of the generations, and at no more than this many."""


class JournalEntry(Struct, frozen=True):
    """What the journal keeps of one generation."""

    plan: dict[str, Any]
    """All that its battles depend on."""
    moves: list[list[bytes]]
    """By map and game."""
    settings: dict[str, Any]
    """What had been learned after it."""
    loss: float


@dataclass(frozen=True)
class MapGames:
    """The games on one map, as a worker is given them."""

    seat: Seat
    battles: Battles
    number: int
    budget: int
    known: list[bytes]


def learner_for(seat: Seat) -> Learner:
    """Raises WrongUsage for a player that cannot learn."""
    if not isinstance(player := make_player(seat), Learner):
        raise WrongUsage(f"{seat.name} cannot be trained; marshal can")
    return player


def play_batch(batch: MapGames) -> list[TrainingGame]:
    starts, kinds = batch.battles.starts(batch.number), batch.battles.kinds
    seed = batch.battles.seed * 1_000_003 + batch.number
    return learner_for(batch.seat).self_play(starts, kinds, batch.budget, seed, batch.known)


class Training:
    """A run that writes the profile `out`. It goes on from its journal, a folder beside that."""

    def __init__(self, seat: Seat, battles: Battles, out: Path, afresh: bool) -> None:
        """`afresh` forgets what the player has learned. Raises BadFile."""
        self._seat, self._battles, self._out = seat, battles, out
        self._folder = out.parent / f"{out.stem}.training"
        self._prior = None if afresh else learner_for(seat)
        self._first = learner_for(seat).first_guess() if afresh else {}
        self._plan = msgspec.json.decode(
            msgspec.json.encode(
                {
                    "the version": version("hexfront"),
                    "the player": (seat.name, seat.settings, afresh),
                    "the maps": [state_hash(each) for each in battles.maps.values()],
                    "the share of generated maps": battles.generated,
                    "the rules": battles.rules,
                    "the seed": battles.seed,
                }
            )
        )
        self.generations: list[JournalEntry] = []
        while (path := self._path(len(self.generations))).exists():
            self.generations.append(self._read(path))
        if out.exists() and not self.generations:
            raise BadFile(f"{out}: exists, and there is no run to resume; choose another --out")
        self._lessons: dict[int, list[TrainingGame]] = {}

    def advance(self, pool: Workers, budget: int, played: Callable[[int], object]) -> JournalEntry:
        """Play one more generation, and learn from it and those before. `played` counts games."""
        number = len(self.generations)
        remembered = range(max(number // 4, number + 1 - _REMEMBERED), number)
        self._lessons = {
            each: self._lessons.get(each) or self._play(pool, each, budget, lambda games: None)
            for each in remembered
        }
        self._lessons[number] = fresh = self._play(pool, number, budget, played)
        lessons = [lesson for each in self._lessons.values() for lesson in each]
        fit = learner_for(self._taught()).learn(lessons, self._battles.kinds, self._prior)
        moves = [
            [lesson.moves for lesson in fresh[first : first + GAMES_A_MAP]]
            for first in range(0, len(fresh), GAMES_A_MAP)
        ]
        self.generations.append(JournalEntry(self._plan, moves, fit.settings, fit.loss))
        write_atomically(
            self._path(number), gzip.compress(msgspec.msgpack.encode(self.generations[-1]))
        )
        self.write_profile()
        return self.generations[-1]

    def write_profile(self) -> None:
        """The player's own settings, with what has been learned so far."""
        games = len(self.generations) * GAMES_A_GENERATION
        heading = f"# Fitted by `hexfront train` to {games:,} games of self-play.\n\n"
        write_atomically(self._out, (heading + _toml(self._taught().settings)).encode())

    def _taught(self) -> Seat:
        learned = self.generations[-1].settings if self.generations else {}
        settings = overlay(overlay(self._seat.settings, self._first), learned)
        return replace(self._seat, settings=settings)

    def _play(
        self, pool: Workers, generation: int, budget: int, played: Callable[[int], object]
    ) -> list[TrainingGame]:
        """Or play again, if the journal has its moves."""
        past, seat = self.generations[generation:], self._taught()
        batches = (
            MapGames(seat, self._battles, generation * MAPS_A_GENERATION + n, budget, known)
            for n, known in enumerate(past[0].moves if past else [[]] * MAPS_A_GENERATION)
        )
        lessons = []
        for _, games in in_order(pool.run(play_batch, batches)):
            lessons += games
            played(len(games))
        return lessons

    def _path(self, generation: int) -> Path:
        return self._folder / f"{generation + 1:04}.msgpack.gz"

    def _read(self, path: Path) -> JournalEntry:
        afresh = f"choose another --out, or delete {self._folder.name} and {self._out.name}"
        try:
            found = msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=JournalEntry)
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
            problem = f"is damaged ({error}); delete it to play that generation again"
            raise BadFile(f"{path}: {problem}") from error
        if differences := [key for key in self._plan if self._plan[key] != found.plan.get(key)]:
            raise BadFile(f"{path}: is of a run that differs in {', '.join(differences)}; {afresh}")
        return found


def _toml(settings: dict[str, Any]) -> str:
    """With each short list on one line, so that the weights read as a table."""
    lines: Iterable[str] = tomli_w.dumps(settings, indent=0).replace("[\n", "[").split(",\n")
    return ", ".join(lines).replace(", ]", "]")
