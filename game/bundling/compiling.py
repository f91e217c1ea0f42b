"""Compiling ahead of time, since a download starts at once and never writes in its own folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rattler import Subdir

from bundling.layout import SYSTEMS, Layout

# No .NET or browser to install, no debugger to wait in, and the C runtime that numpy needs.
WINE_SETTINGS = {
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
}
_COMPILE = "import hexfront; hexfront.prepare_simulation()"


def check_host(system: str) -> None:
    """Machine code is made by the download's own Python, so that must run here."""
    host = str(Subdir.current())
    if host not in (each.conda for each in SYSTEMS.values()):
        sys.exit("Downloads are built on x86-64 Linux or Windows, or on a Mac with Apple silicon.")
    if host == SYSTEMS[system].conda:
        return
    if system == "linux" or host == SYSTEMS["windows"].conda:
        sys.exit(f"Build the archive for {system} on Linux.")
    if system == "windows" and not shutil.which("wine"):
        sys.exit("Build the archive for windows on Windows, or install Wine (Debian: wine wine64).")


def add_bytecode(layout: Layout, helper: Path) -> None:
    """Unchecked against the sources, whose times an archive does not keep exactly."""
    options = ["-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", str(layout.top)]
    subprocess.run(
        [helper, "-IB", "-m", "compileall", *options, layout.standard_library], check=True
    )


def add_machine_code(layout: Layout) -> None:
    """Not for macOS, where it depends on the system's release."""
    if layout.system == "macos":
        return
    cache = layout.top.parent / "cache"
    settings = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    with _runner(layout, settings) as runner:
        done = subprocess.run(
            [*runner, layout.interpreter, "-I", "-c", _COMPILE],
            cwd=layout.top.parent,
            env=settings | {"HEXFRONT_CACHE": cache.name},
            input=b"",  # under Wine, Python's streams must be pipes
            capture_output=True,
        )
    if done.returncode:
        sys.exit(f"The AI cannot be compiled:\n{done.stderr.decode(errors='replace')}")
    for lock in cache.glob("compiled/*/lock"):
        lock.unlink()
    (cache / "compiled").rename(layout.libraries / "hexfront" / "compiled")


@contextmanager
def _runner(layout: Layout, settings: dict[str, str]) -> Iterator[list[str]]:
    """What to put before the download's Python. It adds to the settings what that needs."""
    if layout.system != "windows" or sys.platform == "win32":
        yield []
        return
    settings |= WINE_SETTINGS | {"WINEPREFIX": str(layout.top.parent / "wine"), "DISPLAY": ""}
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=settings, capture_output=True)
        yield ["wine"]
    finally:
        subprocess.run(["wineserver", "--kill"], env=settings)  # only that of this prefix
