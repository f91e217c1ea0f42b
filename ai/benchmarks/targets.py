"""The verdict that a benchmark ends with."""

import sys
from collections.abc import Mapping


def require(targets: Mapping[str, bool]) -> None:
    """Say whether each target, given in words, was met. The exit status is 1 if one was not."""
    for words, met in targets.items():
        print(f"{'Met' if met else 'MISSED'}: {words}")
    if not all(targets.values()):
        sys.exit(1)
