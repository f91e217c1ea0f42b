"""Build a download from a checkout: `python3 game/bundle.py linux|windows|macos --out DIR`.

Like `run.py`, it first installs what it needs into `.venv`.
"""

import sys

from run import run

if __name__ == "__main__":
    run(["-P", "-m", "bundling", *sys.argv[1:]], "bundle")
