"""Start Hexfront from a checkout: `python3 game/run.py [COMMAND ...]`.

The first run installs what it needs into `.venv`, and touches nothing else. This file uses only
the standard library, and nothing that Python 3.6 lacks, so that an old one can find a newer.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSIONS = ("3.13", "3.12", "3.11")

# arcade needs a library that has no wheels for ARM Windows, where x64 programs run too.
_IS_SUPPORTED = (
    f"import sys, sysconfig; '%d.%d' % sys.version_info[:2] in {VERSIONS} "
    "and sysconfig.get_platform() != 'win-arm64' or sys.exit(1)"
)
# An environment links to the system's Python. Once that is upgraded it seeks its libraries in a
# folder named after the new version.
_HAS_LIBRARIES = "import os, sysconfig; os.stat(sysconfig.get_path('purelib'))"


def run(arguments: "list[str]", extras: str = "") -> NoReturn:
    """Set up if need be, then become the environment's Python with these arguments."""
    try:
        _set_up(extras)
    except OSError as error:
        sys.exit(f"Hexfront cannot set itself up in {ENVIRONMENT}: {error}")
    except KeyboardInterrupt:
        sys.exit("Setting up was interrupted. Run this again to finish it.")
    _become([str(PYTHON), *arguments])


def _set_up(extras: str) -> None:
    if not _succeeds([str(PYTHON), "-I", "-c", f"{_IS_SUPPORTED}; {_HAS_LIBRARIES}"]):
        _make_environment()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not (_stamp(extras).exists() and _stamp(extras).read_text() == project):
        print(f"Installing Hexfront's libraries into {ENVIRONMENT} ...", file=sys.stderr)
        # Some libraries' newest versions have no wheels for an Intel Mac, and would not build.
        options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
        _step([*_pip(), "install", *options, "--editable", f".[{extras}]" if extras else "."])
        _link_sources_in_ascii()
        _stamp(extras).write_text(project)
        _stamp().write_text(project)


def _stamp(extras: str = "") -> Path:
    """It holds what was installed. Even when empty, it marks the environment as ours to clear."""
    return ENVIRONMENT / f"hexfront-{extras or 'game'}.installed"


def _make_environment() -> None:
    python, ours = _supported_python(), any(ENVIRONMENT.glob("hexfront-*.installed"))
    if os.path.lexists(PYTHON) and not ours:
        sys.exit(
            f"{ENVIRONMENT} has no working Python {VERSIONS[-1]} to {VERSIONS[0]}. "
            "Rename or delete that folder, and run this again."
        )
    _step([*python, "-m", "venv", "--without-pip", *["--clear"] * ours, str(ENVIRONMENT)])
    _stamp().write_text("")


def _supported_python() -> "list[str]":
    commands = [[_system_python()]]
    for version in VERSIONS:  # py is Windows' launcher
        commands += [[f"python{version}"], ["py", f"-{version}"]]
    for name, *options in commands:
        found = shutil.which(name)
        # A version manager leaves commands on the path that only print an error.
        if found and _succeeds([found, *options, "-c", _IS_SUPPORTED]):
            return [found, *options]
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "Hexfront's libraries need the x64 build of Python, and this is for ARM64. Install "
            f"Python {VERSIONS[0]} with python.org's 'Windows installer (64-bit)', and run this "
            "file with that Python."
        )
    sys.exit(
        f"Hexfront needs Python {VERSIONS[-1]} to {VERSIONS[0]}, and this is "
        f"{sys.version_info[0]}.{sys.version_info[1]}. Install Python {VERSIONS[0]} beside it, "
        "from python.org or with your package manager, and run this again: it will be found."
    )


def _system_python() -> str:
    """The one that runs this file, but outside any environment that is active."""
    return getattr(sys, "_base_executable", sys.executable)


def _pip() -> "list[str]":
    own = [str(PYTHON), "-m", "pip"]
    if _succeeds([*own, "--version"]) or _succeeds([str(PYTHON), "-m", "ensurepip"]):
        return own
    # Debian's Python has no ensurepip unless python3-venv is installed.
    borrowed = [_system_python(), "-m", "pip", "--python", str(PYTHON)]
    if _succeeds([*borrowed, "--version"]):
        return borrowed
    sys.exit(
        "This Python has no pip that can install Hexfront's libraries. Add it (on Debian or "
        "Ubuntu: sudo apt install python3-venv), and run this again."
    )


def _link_sources_in_ascii() -> None:
    """The link is written in UTF-8, and Python 3.11 reads it in the locale's encoding.

    Relative paths leave out the names of the folders above the checkout, such as José.
    """
    for link in ENVIRONMENT.glob("[Ll]ib/**/site-packages/*hexfront.pth"):
        folders = (os.path.relpath(ROOT / name, link.parent) for name in ("game", "ai"))
        link.write_text("\n".join(folders), encoding="ascii")


def _succeeds(command: "list[str]") -> bool:
    nowhere = subprocess.DEVNULL
    try:
        return not subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except OSError:
        return False


def _step(command: "list[str]") -> None:
    # To standard error, so that a first run with --json prints JSON alone.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Setting up failed at: {' '.join(command)}\nMend the cause, and run this again.")


def _become(command: "list[str]") -> NoReturn:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    run(["-P", "-m", "hexfront", *sys.argv[1:]])
