"""Whether each rival beats the one below as often as it should, and shows its style.

Run `python -m ai.benchmarks.rivals FOLDER [RIVAL...]` from the checkout. Each rival that is named
meets the one below. A run can be stopped at any time, and the next goes on from there.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import pairwise
from math import log10
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import typer

from hexfront.arena.executors import all_cores, workers
from hexfront.arena.game import run_game
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS
from hexfront.files.atomic import write_atomically
from hexfront.local.duels import duel_start
from hexfront.players.registry import make_player
from hexfront.players.rivals import rivals
from hexfront.players.seat import Seat
from hexfront.rules import events as ev
from hexfront.rules.combat import shield
from hexfront.rules.state import State
from hexfront.session.match import Match

from .kept_games import Folder
from .targets import require

STEP = 62, 80
"""The percentage of the games in which a rival should beat the one below."""
STYLES = {
    "wren": ("Spent on foot", "on foot", "spent"),
    "holt": ("Marching side by side", "side by side", "marching"),
    "kessler": ("Spent on armour", "on armour", "spent"),
    "quill": ("Spent on infantry", "on infantry", "spent"),
    "pell": ("Damage from afar", "from afar", "damage"),
    "sayo": ("Spent on wheels", "on wheels", "spent"),
    "haldor": ("In cover", "in cover", "units"),
    "okoro": ("Attacks on a unit that falls", "fatal attacks", "attacks"),
}
"""The share in which each should lead all the others: its heading, its part and its whole."""
_MARCH = 6
"""The rounds in which the armies spread out. In a long fight, all stand close."""


class Duel(NamedTuple):
    """One game to play, and the file that keeps it."""

    names: tuple[str, str]
    seed: int
    file: Path


class Habits:
    """Counts of what each side of a game has done."""

    def __init__(self) -> None:
        self.counts = Counter[str](), Counter[str]()
        self._attacks = Counter[int]()
        """In this turn, by target."""

    def enter(self, events: Iterable[ev.Event], state: State) -> None:
        """`state` is from before the events."""
        ours = self.counts[state.to_move]
        for event in events:
            match event:
                case ev.Built(unit):
                    kind = state.kind(unit)
                    ours["spent"] += kind.cost
                    ours[f"on {kind.unit_class}"] += kind.cost
                    ours["on infantry"] += kind.cost * (unit.kind == "infantry")
                    ours["on wheels"] += kind.cost * (kind.movement == "wheel")
                case ev.Attacked(attacker, target, damage, False) if attacker and target:
                    ours["attacks"] += 1
                    ours["damage"] += damage
                    ours["from afar"] += damage * (state.kind(attacker).range[0] > 1)
                    self._attacks[target.id] += 1
                case ev.Destroyed(unit):
                    ours["fatal attacks"] += self._attacks[unit.id]
                case ev.TurnBegan():
                    self._end_turn(state)

    def _end_turn(self, state: State) -> None:
        ours, army = self.counts[state.to_move], state.army.of_side(state.to_move)
        self._attacks.clear()
        for unit in army:
            distances = (state.board.distance(unit.cell, other.cell) for other in army)
            ours["units"] += 1
            if state.round <= _MARCH:
                ours["marching"] += 1
                ours["side by side"] += 1 in distances
            ours["in cover"] += shield(state, unit, state.kind(unit), unit.cell) > 0


def play(duel: Duel) -> None:
    match = Match(duel_start(duel.seed), dict(enumerate(map(Seat, duel.names))))
    played, habits, moment = run_game(match), Habits(), match.start
    if played.forfeits:
        sys.exit(f"{duel.names} on {duel.seed}: a player forfeited: {played.forfeits}")
    for step in match.steps:
        before, (moment, _) = moment.state, moment.after(step)
        habits.enter(moment.events, before)
    for side, counts in enumerate(habits.counts):
        counts.update(games=1, won=side in played.victors, rounds=played.rounds)
        counts.update(unit_turns=played.unit_turns[side], think_ms=int(1e3 * played.think_s[side]))
    write_atomically(duel.file, msgspec.json.encode(habits.counts))


def duels(folder: Path, lower: str, upper: str, seeds: range) -> list[Duel]:
    """In swapped pairs. A change to either profile gives the files new names."""
    profiles = [getattr(make_player(Seat(name)), "settings", {}) for name in (lower, upper)]
    mark = sha256(msgspec.json.encode(profiles)).hexdigest()[:8]
    return [
        Duel(names, seed, folder / f"{'-'.join(names)}-{mark}-{seed}.json")
        for seed in seeds
        for names in ((upper, lower), (lower, upper))
    ]


def report(rungs: dict[tuple[str, str], list[Duel]]) -> dict[str, bool]:
    """Prints the tables, and gives the targets."""
    targets, first_wins = dict[str, bool](), 0
    totals = {name: Counter[str]() for rung in rungs for name in rung}
    print("| Rival | Against | Won | Lost | Share won, with 95% interval | Step in rating |")
    print("|---|---|---|---|---|---|")
    for (lower, upper), games in rungs.items():
        wins = Counter[str]()
        for duel in games:
            sides = msgspec.json.decode(duel.file.read_bytes())
            first_wins += sides[0]["won"]
            for name, counts in zip(duel.names, sides, strict=True):
                totals[name].update(counts)
                wins[name] += counts["won"]
        won, lost = wins[upper], wins[lower]
        step = 400 * log10((won + 0.5) / (lost + 0.5))
        print(f"| `{upper}` | `{lower}` | {won} | {lost} | {rate(won, len(games))} | {step:.0f} |")
        aim = f"{upper} beats {lower} in {STEP[0]} to {STEP[1]}% of the games"
        targets[aim] = STEP[0] <= 100 * won / len(games) <= STEP[1]
    shares = {
        name: {
            own: counts[part] / max(1, counts[whole]) for own, (_, part, whole) in STYLES.items()
        }
        for name, counts in totals.items()
    }
    print(f"\n| Rival | {' | '.join(each[0] for each in STYLES.values())} | ms a unit |")
    print("|---" * (len(STYLES) + 2) + "|")
    for name, own in shares.items():
        figures = " | ".join(f"{share:.0%}" for share in own.values())
        speed = totals[name]["think_ms"] / totals[name]["unit_turns"]
        print(f"| `{name}` | {figures} | {speed:.1f} |")
        best = max(shares, key=lambda other: shares[other][name])
        targets[f"{name} leads in: {STYLES[name][0].lower()}"] = best == name
    whole = sum(totals.values(), Counter[str]())
    print(f"\nThe first side won {rate(first_wins, whole['games'] // 2)}.", end=" ")
    print(f"A game took {whole['rounds'] / whole['games']:.1f} rounds on average.\n")
    return targets


def main(
    folder: Folder,
    names: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    pairs: Annotated[int, typer.Option(help="Of games, for each rival.")] = 100,
    first_seed: int = MEASURING_SEEDS[0],
    jobs: int = all_cores(),
) -> None:
    if unknown := set(names or ()).difference([*rivals()][1:]):
        sys.exit(f"{min(unknown)!r} is not a rival with another below")
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(first_seed, first_seed + pairs)
    steps = [step for step in pairwise(rivals()) if not names or step[1] in names]
    rungs = {step: duels(folder, *step, seeds) for step in steps}
    due = [duel for games in rungs.values() for duel in games if not duel.file.exists()]
    with workers(jobs) as pool:
        for _ in pool.run(play, sorted(due, key=lambda duel: duel.seed)):
            pass
    require(report(rungs))


if __name__ == "__main__":
    typer.run(main)
