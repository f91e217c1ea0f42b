"""Start Hexfront from a checkout: `python3 game/run.py [COMMAND ...]`.

The first run installs what it needs into `.venv`, and touches nothing else. This file uses only
the standard library, and no syntax so new that an old Python could not say that it is too old.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSIONS = ("3.13", "3.12", "3.11")


def run(arguments: list[str], extras: str = "") -> NoReturn:
    """Set up if need be, then become the environment's Python with these arguments."""
    _find_a_supported_python()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"hexfront-{extras or 'game'}.installed"
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == project):
        _install(extras)
        stamp.write_text(project)
        (ENVIRONMENT / "hexfront-game.installed").write_text(project)
    _become([str(PYTHON), *arguments])


def _find_a_supported_python() -> None:
    running = f"{sys.version_info[0]}.{sys.version_info[1]}"
    if running in VERSIONS:
        return
    for found in filter(None, (shutil.which(f"python{version}") for version in VERSIONS)):
        # A version manager leaves commands on the path that only print an error.
        if subprocess.run([found, "-V"], capture_output=True).returncode == 0:
            _become([found, *sys.argv])
    sys.exit(f"Hexfront needs Python {VERSIONS[-1]} to {VERSIONS[0]}, and this is {running}.")


def _install(extras: str) -> None:
    print(f"Installing Hexfront's libraries into {ENVIRONMENT} ...", file=sys.stderr)
    if not PYTHON.exists():
        # Debian's Python cannot put pip into an environment unless python3-venv is installed.
        options = [] if find_spec("ensurepip") else ["--without-pip"]
        ours = any(ENVIRONMENT.glob("hexfront-*.installed"))
        options += ["--clear"] if ours else []
        _step([sys.executable, "-m", "venv", *options, str(ENVIRONMENT)])
    pip = [str(PYTHON), "-m", "pip"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:
        pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    quiet = ["--quiet", "--disable-pip-version-check"]
    _step([*pip, "install", *quiet, "--editable", f".[{extras}]" if extras else "."])


def _step(command: list[str]) -> None:
    # To standard error, so that a first run with --json prints JSON alone.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Setting up failed at: {' '.join(command)}")


def _become(command: list[str]) -> NoReturn:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    run(["-P", "-m", "hexfront", *sys.argv[1:]])
