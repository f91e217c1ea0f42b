"""What a unit costs in armies of 20, 100 and 1000: to think about, and to move.

Run `python -m ai.benchmarks.thinking` from the checkout. Compare figures within one run only.
"""

import sys
import tracemalloc
from math import inf
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import networkx as nx
from msgspec.structs import replace
from rich.console import Console
from rich.table import Table

from hexfront.arena.executors import play_all
from hexfront.arena.fixtures import RunSettings, schedule
from hexfront.arena.game import run_game
from hexfront.authoring.maps import load_map
from hexfront.cli.preparing import prepare_seats
from hexfront.players.seat import Seat
from hexfront.rules.execute import execute
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.ruleset import VictoryRules
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules

from . import simulated, wesnoth
from .targets import require

MAPS = Path(__file__).parents[2] / "tests" / "data" / "maps"
ROUNDS = 6
LEVELS = "wedge", "veteran", "commander", "marshal"
GAMES = {20: 9, 100: 2, 1000: 1}
"""By army size: how many seeds to take the median of."""
PEER_BOARDS = {20: (30, 20, 3), 100: (48, 40, 2)}
_BASELINE_UNITS = 3


def self_play(size: int, level: str, seed: int = 0, fog: bool = False) -> Match:
    state = load_map(MAPS / f"armies-{size}.tmx", None, seed, {"fog": str(fog)}).state
    return Match(state, {0: Seat(level), 1: Seat(level)})


def thinking(size: int, level: str) -> float:
    games = [run_game(self_play(size, level, seed), ROUNDS) for seed in range(GAMES[size])]
    return median(1000 * sum(game.think_s) / sum(game.unit_turns) for game in games)


def executing(size: int, fog: bool) -> float:
    """The rules' time for each command of `wedge` against itself."""
    seconds, count = 0.0, 0
    for seed in range(GAMES[size]):
        match = self_play(size, "wedge", seed, fog)
        run_game(match, ROUNDS)
        commands = [command for step in match.steps for command in step.commands]
        state, began = match.start.state, process_time()
        for command in commands:
            state, _ = execute(state, command)
        seconds, count = seconds + process_time() - began, count + len(commands)
    return 1000 * seconds / count


def search_for_every_goal(state: State) -> float:
    """The baseline: one A* to each enemy, for a few of the first side's units."""
    board, costs = state.board, state.scenario.ground.costs["foot"]
    graph: nx.DiGraph[int] = nx.DiGraph()
    for cell in board.cells:
        entered = (near for near in board.neighbours(cell) if costs[near] != IMPASSABLE)
        graph.add_weighted_edges_from((cell, near, costs[near]) for near in entered)
    ours, began = state.army.of_side(0), process_time()
    sampled = ours[:: len(ours) // _BASELINE_UNITS][:_BASELINE_UNITS]
    for unit in sampled:
        for enemy in state.army.of_side(1):
            if costs[enemy.cell] != IMPASSABLE:
                nx.astar_path(graph, unit.cell, enemy.cell, board.distance)
    return 1000 * (process_time() - began) / len(sampled)


def peak_megabytes() -> float:
    """Of this process so far, as Linux reports it."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def long_game_megabytes(rounds: int = 200) -> tuple[float, int]:
    """What the history of a long game holds, and its steps. No side can win this one."""
    rules = load_rules()
    endless = replace(rules, victory=VictoryRules(hq=False, rout=False))
    state = load_map(MAPS / "duel-3.tmx", endless).state
    match = Match(state, {0: Seat("veteran"), 1: Seat("veteran")})
    tracemalloc.start()
    run_game(match, rounds)
    steps, before = len(match.steps), tracemalloc.get_traced_memory()[0]
    match.steps.clear()
    held = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / 2**20, steps


def second_job() -> float:
    """How many times the games of one arena job two of them play, by the clock."""
    start = load_map(MAPS / "duel-1.tmx").state
    fixtures = list(schedule("duel-1", start, RunSettings((Seat("wedge"), Seat("greedy"))), 400))
    seconds = []
    for jobs in (1, 2):
        began = perf_counter()
        list(play_all(fixtures, jobs))
        seconds.append(perf_counter() - began)
    return seconds[0] / seconds[1]


def main() -> None:
    peer: dict[int, float | None] = dict.fromkeys(PEER_BOARDS)
    rows = {level: dict.fromkeys(GAMES, inf) for level in LEVELS}
    prepare_seats(map(Seat, LEVELS))
    # A shared machine's speed drifts, so all take turns, and each keeps its best pass.
    # The largest army is slow, and its one game is long enough to even that out.
    for sizes in (PEER_BOARDS, GAMES):
        for size in sizes:
            if size in peer and (ms := wesnoth.milliseconds_a_unit(size, *PEER_BOARDS[size])):
                peer[size] = min(ms, peer[size] or inf)
            for level, costs in rows.items():
                costs[size] = min(costs[size], thinking(size, level))
    marshal = rows["marshal"]
    targets = {"marshal: at 1000 a side, at most 1.5 times 20": marshal[1000] <= 1.5 * marshal[20]}
    if peer[20]:
        targets["marshal: no slower than Wesnoth at 20 a side"] = marshal[20] <= peer[20]
    if sys.platform == "linux":
        targets["at most 500 MB"] = peak_megabytes() <= 500
        print(f"Peak memory, with every level at 1000 a side: {peak_megabytes():.0f} MB")
    table = Table(
        "CPU ms a unit", *map(str, GAMES), "1000 / 20", *(f"Wesnoth / us, {n}" for n in peer)
    )

    def add(name: str, costs: dict[int, float], against_peer: bool = False) -> None:
        ratios = (f"{ms / costs[n]:.1f}" if ms and against_peer else "" for n, ms in peer.items())
        table.add_row(
            name, *(f"{c:.3f}" for c in costs.values()), f"{costs[1000] / costs[20]:.2f}", *ratios
        )

    for level, costs in rows.items():
        add(level, costs, against_peer=True)
    add("A* to every goal", {n: search_for_every_goal(self_play(n, "idle").state) for n in GAMES})
    add("execute", {size: executing(size, fog=False) for size in GAMES})
    add("execute, fog", {size: executing(size, fog=True) for size in GAMES})
    table.add_row("Wesnoth", *(f"{ms:.1f}" if ms else "not installed" for ms in peer.values()))
    Console(width=120).print(table)
    print("History of a 200-round game: {:.1f} MB for {} steps".format(*long_game_megabytes()))
    print(f"Two arena jobs over one: {second_job():.2f}")
    faster = simulated.times_faster(load_map(MAPS / "armies-20.tmx").state, ROUNDS)
    print(f"Simulated turns over greedy's through execute: {faster:.0f}")
    require(targets | {"the simulation is at least 100 times as fast": faster >= 100})


if __name__ == "__main__":
    main()
