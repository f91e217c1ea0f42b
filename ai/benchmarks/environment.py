"""Random legal play: the environment beside PettingZoo's chess and `legal_commands`.

Run `python -m ai.benchmarks.environment` from the checkout, with `pettingzoo[classic]` installed.
"""

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from random import Random
from time import perf_counter
from typing import Any

import numpy as np

from hexfront import execute, legal_commands, load
from hexfront.env import batch, env

from .targets import require

MAP = "ash-ford"
SECONDS, PASSES = 2.0, 3
GAMES = 512

Play = Iterator[tuple[int, float]]
"""Again and again: how many steps were made, and the seconds of that which do not count."""


def turn_taking(game: Any) -> Play:
    """Choosing the action counts."""
    dice = Random(0)
    while True:
        game.reset()
        for _ in game.agent_iter():
            seen, _, terminated, truncated, _ = game.last()
            legal = seen["action_mask"].nonzero()[0]
            game.step(None if terminated or truncated else legal[dice.randrange(len(legal))])
            yield 1, 0.0


def by_the_rules() -> Play:
    start, dice = load(MAP), Random(0)
    while True:
        state = start
        while not state.outcome:
            state = execute(state, dice.choice(list(legal_commands(state))))[0]
            yield 1, 0.0


def batched(threads: int, whole_commands: bool) -> Play:
    """Choosing the actions, which would be the policy's work, does not count."""
    games, dice = batch(MAP, GAMES, threads=threads), np.random.default_rng(0)
    steps, who = games.reset(), games.plane_names.index("phase who")
    while True:
        began = perf_counter()
        actions = (dice.random(steps.masks.shape, np.float32) + steps.masks).argmax(axis=1)
        choosing = perf_counter() - began
        steps = games.step(actions)
        yield int(steps.observations[:, who, 0, 0].sum()) if whole_commands else GAMES, choosing


def rate(play: Play) -> float:
    began, steps, excused = perf_counter(), 0, 0.0
    while perf_counter() - began < SECONDS:
        more, seconds = next(play)
        steps, excused = steps + more, excused + seconds
    return steps / (perf_counter() - began - excused)


def main() -> None:
    cores, chess = os.cpu_count() or 1, import_module("pettingzoo.classic.chess.chess")
    makers: dict[str, tuple[Callable[[], Play], str]] = {
        "PettingZoo's chess": (lambda: turn_taking(chess.env()), "PettingZoo's chess"),
        "`env`": (lambda: turn_taking(env(MAP)), "PettingZoo's chess"),
        "`env`, under fog": (lambda: turn_taking(env(MAP, fog=True)), "PettingZoo's chess"),
        "`legal_commands`": (by_the_rules, "`legal_commands`"),
        "`batch`, one core": (lambda: batched(1, False), "`legal_commands`"),
        "The same, in whole commands": (lambda: batched(1, True), "`legal_commands`"),
        f"`batch`, {cores} cores": (lambda: batched(cores, False), "`legal_commands`"),
    }
    plays = {name: make() for name, (make, _) in makers.items()}
    best = dict.fromkeys(plays, 0.0)
    for _ in range(PASSES):
        for name, play in plays.items():
            best[name] = max(best[name], rate(play))
    print("| Random play in | Steps a second | Times | That of |", "|---|---|---|---|", sep="\n")
    for name, (_, rival) in makers.items():
        print(f"| {name} | {best[name]:,.0f} | {best[name] / best[rival]:.1f} | {rival} |")
    require(
        {
            f"{name}: {times} times {makers[name][1]}": best[name] >= times * best[makers[name][1]]
            for name, times in (("`env`", 10), ("`batch`, one core", 200))
        }
    )


if __name__ == "__main__":
    main()
