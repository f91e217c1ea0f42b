"""What a long game costs to open and to autosave, against playing or encoding all its history.

Run `python -m ai.benchmarks.saves` from the checkout. Compare figures within one run only.
"""

from collections.abc import Callable
from itertools import cycle
from statistics import median
from time import perf_counter, process_time, sleep

from hexfront.authoring.text_positions import read_position
from hexfront.local.game import Game
from hexfront.players.decision import Decision
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import encode_save
from hexfront.storage.writing_thread import write_later
from hexfront.ui.launch import favour_frames

from .targets import scratch_home

ROUNDS = 500
UNITS = 50
AUTOSAVES = 9


def long_game() -> Match:
    """Two armies pace to and fro in fog. Blue leaves the memories of a real turn of `veteran`."""
    lines = [*["." * 60] * 10, "set fog=true"]
    for name, left in (("red", 0), ("blue", 50)):
        lines += [f"{name} tank {left + 2 * (n // 10)},{n % 10}" for n in range(UNITS)]
    start = read_position("\n".join(lines), load_rules())
    sample = Match(start, {0: Seat("idle"), 1: Seat("veteran")})
    while sample.state.round == 1:
        sample.play(sample.ask())
    memories = cycle(step.memory for step in sample.steps[1:])
    match, board = Match(start, dict.fromkeys((0, 1), Seat("idle"))), start.board
    while (state := match.state).round <= ROUNDS:
        for unit in [unit for unit in state.army if unit.side == state.to_move]:
            column, row = board.at(unit.cell)
            order = Order(unit.id, board.cell((column ^ 1, row)))
            match.play(Decision([order], next(memories) if unit.side else None))
        match.play(Decision([EndTurn()]))
    for side in (0, 1):
        match.seat(side, Seat("human"))
    return match


def seconds(job: Callable[[], object], clock: Callable[[], float] = process_time) -> float:
    began = clock()
    job()
    return clock() - began


def longest_stall(begin_autosave: Callable[[], object]) -> float:
    """The longest that this thread is kept from running until the save is on disk."""
    stalls = [seconds(begin_autosave, perf_counter)]
    written = write_later(lambda: None)
    while not written.done():
        stalls.append(seconds(lambda: sleep(0.001), perf_counter) - 0.001)
    return max(stalls)


@scratch_home()
def main() -> None:
    favour_frames()
    path = Game(long_game()).save("long")
    games: list[Game] = []
    opening = seconds(lambda: games.append(Game.from_save(path)))
    opening += seconds(games[0].join)
    match, client = games[0].match, games[0].join()
    first, *later = (longest_stall(lambda: client.send(EndTurn())) for _ in range(AUTOSAVES))
    encoding = seconds(lambda: encode_save(match.record()))
    replaying = seconds(lambda: match.moment(match.timeline.resumed_at - 1))
    print(f"{len(match.steps):,} steps, {path.stat().st_size / 2**20:.1f} MB")
    print(f"Opening: {opening:.2f} s of CPU, {opening / replaying:.1%} of playing its history")
    for name, stall in (("first autosave", first), ("later ones, median", median(later))):
        print(f"Longest stall, {name}: {stall * 1000:.0f} ms, {stall / encoding:.1%} of encoding")


if __name__ == "__main__":
    main()
