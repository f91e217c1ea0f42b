"""Greedy turns in the simulation, beside those of `greedy` through `execute`."""

from time import process_time

from hexfront.arena.game import run_game
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.sim.compiling.kernels import Entry, kernel, prepare
from hexfront.sim.compiling.records import Table, record, table
from hexfront.sim.position import PLAYING, Position, Snapshot, Step, restore, save
from hexfront.sim.simulator import Simulator, snapshot_for
from hexfront.sim.turns import end_turn
from hexfront_ai.rollout.greedy import Style, play_turn

SIMULATED_GAMES, REAL_GAMES = 2000, 10


@kernel
def _play_games(p: Position, start: Snapshot, style: Style, log: Table[Step], rounds: int) -> int:
    """Gives the number of units' turns."""
    moved = 0
    save(p, start)
    for seed in range(SIMULATED_GAMES):
        style.seed = seed
        while p.turn.winner == PLAYING and p.turn.round_number <= rounds:
            moved += p.sides[p.turn.to_move].units
            play_turn(p, style, log, 0)
            if p.turn.winner == PLAYING:
                end_turn(p)
        restore(p, start)
    return moved


_GAMES = Entry(_play_games)


def times_faster(start: State, rounds: int) -> float:
    """For a unit's turn, since the two do not lose units at the same pace."""
    prepare([_GAMES])
    p, style = Simulator(start.scenario).position(start), record(Style, noise=0.5, advances=1)
    began = process_time()
    moved = _GAMES(p, snapshot_for(p), style, table(Step, len(p.units)), rounds)
    simulated, began = (process_time() - began) / moved, process_time()
    seats = dict.fromkeys(start.scenario.sides, Seat("greedy"))
    games = [run_game(Match(start, seats), rounds) for _ in range(REAL_GAMES)]
    return (process_time() - began) / sum(sum(game.unit_turns) for game in games) / simulated
