"""Turn-and-reply playouts through the public API: `simulate` beside `execute`.

Run `python -m ai.benchmarks.playouts` from the checkout.
"""

from collections.abc import Callable
from itertools import count
from time import process_time

import hexfront
from hexfront import EndTurn, State, View, execute, view_of
from hexfront.authoring.text_positions import read_position
from hexfront.storage.rulesets import load_rules

from .targets import require

SECONDS, PASSES = 0.5, 3
ARMY = ("howitzer", "tank", "infantry", "tank", "rockets", "flak", "infantry", "tank", "howitzer")
GROUND = ("....f.......h...", "..h......f......", ".......f.....f..") * 3


def fight() -> State:
    """Two lines of nine units, within a move of each other."""
    pieces = [
        f"{side} {kind} {front + back * (kind == 'howitzer')},{row}"
        for side, front, back in (("red", 5, -1), ("blue", 9, 1))
        for row, kind in enumerate(ARMY)
    ]
    return read_position("\n".join([*GROUND, *pieces]), load_rules())


def by_the_rules(start: State) -> Callable[[], object]:
    greedy = hexfront.player("greedy")

    def playout() -> State:
        state, turns = start, 0
        while turns < 2 and not state.outcome:
            for command in greedy.decide(View(view_of(state, state.to_move))).commands:
                state, turns = execute(state, command)[0], turns + (command == EndTurn())
        return state

    return playout


def rate(playout: Callable[[], object]) -> float:
    began, done = process_time(), 0
    while (spent := process_time() - began) < SECONDS:
        playout()
        done += 1
    return done / spent


def main() -> None:
    start, seeds = fight(), count(1)
    now = hexfront.simulate(start)
    order = now.greedy_orders()[0]
    playouts: dict[str, Callable[[], object]] = {
        "`greedy` through `execute`": by_the_rules(start),
        "`copy().greedy_turn(2)`": lambda: now.copy().greedy_turn(2, seed=next(seeds)),
        "The same, and `value`": lambda: now.copy().greedy_turn(2, seed=next(seeds)).value(0),
        "`apply` an order first": lambda: now.copy().apply(order).greedy_turn(2).value(0),
    }
    best = dict.fromkeys(playouts, 0.0)
    for _ in range(PASSES):
        for name, playout in playouts.items():
            best[name] = max(best[name], rate(playout))
    slow, fast, *_ = best.values()
    print(f"| A turn and its reply, at {len([*start.army])} units | In a second | Times |")
    print("|---|---|---|")
    for name, figure in best.items():
        print(f"| {name} | {figure:,.0f} | {figure / slow:.0f} |")
    require({"10,000 a second, or 60 times `execute`": fast >= min(10_000, 60 * slow)})


if __name__ == "__main__":
    main()
