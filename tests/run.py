"""Run the tests from a checkout, setting up first: `python3 tests/run.py [PYTEST OPTIONS]`."""

import os
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    os.chdir(root)
    run = runpy.run_path(str(root / "game" / "run.py"))["run"]
    run(["-m", "pytest", "-n", "auto", "--maxprocesses", "4", "-ra", *sys.argv[1:]], "test")
