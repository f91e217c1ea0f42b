"""Greedy turns in the simulation, beside those of `greedy` through `execute`."""

from time import process_time

from hexfront.arena.game import run_game
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.sim.compiling.kernels import Entry, kernel, prepare
from hexfront.sim.compiling.records import record
from hexfront.sim.position import PLAYING, Position, Snapshot
from hexfront.sim.simulator import Simulator, snapshot_for
from hexfront.sim.snapshots import restore, save
from hexfront.sim.turns import end_turn
from hexfront_ai.analysis.walks import walks_for
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.rollout.hints import Hints, Style, plain_hints

SIMULATED_GAMES, REAL_GAMES = 2000, 10


@kernel
def _play_games(pos: Position, hints: Hints, start: Snapshot, style: Style, rounds: int) -> int:
    """Gives the number of units' turns."""
    moved = 0
    save(pos, start)
    for seed in range(SIMULATED_GAMES):
        style.seed = seed
        while pos.turn.winner == PLAYING and pos.turn.round_number <= rounds:
            moved += pos.sides[pos.turn.to_move].units
            hints.survey.logged = 0
            play_turn(pos, hints, style)
            if pos.turn.winner == PLAYING:
                end_turn(pos)
        restore(pos, start)
    return moved


_GAMES = Entry(_play_games)


def times_faster(start: State, rounds: int) -> float:
    """For a unit's turn, since the two do not lose units at the same pace."""
    prepare([_GAMES])
    pos, style = Simulator(start.scenario).position(start), record(Style, noise=0.5, advances=1)
    began = process_time()
    moved = _GAMES(pos, plain_hints(pos, walks_for(pos)), snapshot_for(pos), style, rounds)
    simulated, began = (process_time() - began) / moved, process_time()
    seats = dict.fromkeys(start.scenario.sides, Seat("greedy"))
    games = [run_game(Match(start, seats), rounds) for _ in range(REAL_GAMES)]
    return (process_time() - began) / sum(sum(game.unit_turns) for game in games) / simulated
