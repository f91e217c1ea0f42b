"""Where the games run: in this process, in a pool of them, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from hexfront.arena.fixtures import Fixture, Result, play_fixture
from hexfront.arena.isolated_bot import end_idle_processes
from hexfront.errors import HexfrontError

Task = TypeVar("Task")
Done = TypeVar("Done")

_AHEAD_ON_A_CLUSTER = 1024
_CONNECT_SECONDS = 10
_MOST_JOBS_ON_WINDOWS = 61


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else 4096)


@dataclass(frozen=True)
class Workers:
    """The processes or machines that play a run's games."""

    executor: Executor | None = None
    """None to play in this process."""
    ahead: int = 1
    """How many games are handed out at a time."""

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[tuple[int, Result]]:
        """Each fixture's index and result, as they finish."""
        return self.run(play_fixture, fixtures)

    def run(
        self, work: Callable[[Task], Done], tasks: Iterable[Task]
    ) -> Iterator[tuple[int, Done]]:
        """Each task's index and result, as they finish. Tasks are taken only as needed."""
        if self.executor is None:
            yield from enumerate(map(work, tasks))
            return
        coming, waiting = enumerate(tasks), dict[Future[Done], int]()
        while True:
            for index, task in islice(coming, self.ahead - len(waiting)):
                waiting[self.executor.submit(work, task)] = index
            if not waiting:
                return
            for future in wait(waiting, return_when=FIRST_COMPLETED).done:
                yield waiting.pop(future), future.result()


@contextmanager
def workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """Leaving the block stops the games under way."""
    end_idle_processes()  # forked workers would inherit them, all the same ones
    if scheduler is not None:
        with _cluster(scheduler) as executor:
            yield Workers(executor, _AHEAD_ON_A_CLUSTER)
    elif jobs > 1:
        with _pool(jobs) as executor:
            yield Workers(executor, 2 * jobs)
    else:
        try:
            yield Workers()
        finally:
            end_idle_processes()


def play_all(fixtures: Sequence[Fixture], jobs: int = 1) -> Iterator[tuple[int, Result]]:
    with workers(min(jobs, len(fixtures))) as pool:
        yield from pool.play(fixtures)


def in_order(results: Iterable[tuple[int, Done]]) -> Iterator[tuple[int, Done]]:
    """Holds each result back until those before it have come."""
    early, due = {}, 0
    for index, result in results:
        early[index] = result
        while due in early:
            yield due, early.pop(due)
            due += 1


@contextmanager
def _pool(jobs: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise HexfrontError("a worker died; it may have run out of memory") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()


def _start_worker() -> None:
    """Ctrl-C is for the parent, which reports; a worker must only not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise HexfrontError(
            '--scheduler needs Dask: run pip install ".[dask]" in Hexfront\'s folder'
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HexfrontError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except HexfrontError:
            raise
        except Exception as error:  # a closed client raises a plain Exception
            if isinstance(error, CancelledError) or client.status != "running":
                raise HexfrontError(
                    f"the Dask scheduler at {address} was lost, or it cancelled the games"
                ) from error
            if isinstance(error, KilledWorker | ImportError | OSError):
                raise HexfrontError(
                    f"the cluster at {address} failed; "
                    f"every worker needs Hexfront installed: {error}"
                ) from error
            raise
