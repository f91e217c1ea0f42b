"""What the benchmarks share: the verdict that they end with, and a folder to work in."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def scratch_home() -> Iterator[Path]:
    """In place of the player's own folder, which a benchmark must leave alone."""
    with TemporaryDirectory() as folder:
        os.environ["HEXFRONT_HOME"] = folder
        yield Path(folder)


def require(targets: Mapping[str, bool]) -> None:
    """Say whether each target, given in words, was met. The exit status is 1 if one was not."""
    for words, met in targets.items():
        print(f"{'Met' if met else 'MISSED'}: {words}")
    if not all(targets.values()):
        sys.exit(1)
