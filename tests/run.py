"""Run the tests from a checkout, setting up first: `python3 tests/run.py [PYTEST OPTIONS]`.

The tests that are marked slow run only with `--all`.
"""

import os
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    os.chdir(root)
    run = runpy.run_path(str(root / "game" / "run.py"))["run"]
    options = [each for each in sys.argv[1:] if each != "--all"]
    quick = [] if "--all" in sys.argv else ["-m", "not slow"]
    run(["-m", "pytest", "-n", "auto", "--maxprocesses", "4", "-ra", *quick, *options], "test")
