"""What `tune` and `train` share: playing a run's generations, so that Ctrl-C loses only one."""

from collections.abc import Callable, Sized

import typer

from hexfront.arena.executors import Workers, all_cores, workers
from hexfront.cli.terminal import INTERRUPTED, complain, counting

Advance = Callable[[Workers, Callable[[int], object]], str]
"""Plays one generation, tells how many more games have ended as they do, and says how it went."""


def play_generations(
    advance: Advance, done: Sized, last: int, games: int, jobs: int | None, scheduler: str | None
) -> None:
    """`done` holds the generations so far, and `advance` adds one of so many `games` to it."""
    if done:
        complain(f"Resuming after generation {len(done)}.")
    if len(done) >= last:
        return
    try:
        with workers(jobs or all_cores(), scheduler) as pool:
            while len(done) < last:
                title = f"Generation {len(done) + 1} of {last}"
                with counting("games", games, title) as count:
                    result = advance(pool, count)
                complain(f"{title}: {result}")
    except KeyboardInterrupt:
        complain(f"Interrupted after generation {len(done)}. The same command resumes the run.")
        raise typer.Exit(INTERRUPTED) from None
