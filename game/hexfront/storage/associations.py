"""Telling the user's desktop that a download opens saves, packs and invites.

macOS needs none of this, since it reads the application's own list.
"""

import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import platformdirs

from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.paths import ASSETS

FILE_TYPES = {"hexsave": "Hexfront save", "hexpack": "Hexfront pack"}
SCHEMES = "hexfront", "hexfronts"


def associate() -> None:
    """Only for a download, and not under HEXFRONT_HOME, which keeps all in one folder."""
    launcher = os.environ.get("HEXFRONT_LAUNCHER")
    if launcher and not os.environ.get("HEXFRONT_HOME"):
        with suppress(OSError, BadFile):
            if sys.platform == "win32":
                _in_the_registry(launcher)
            elif sys.platform == "linux":
                _in_desktop_files(launcher)


def _in_the_registry(launcher: str) -> None:
    winreg = import_module("winreg")

    def put(key: str, value: str, name: str = "") -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}") as opened:
            winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, value)

    classes = dict.fromkeys(SCHEMES, "URL:Hexfront invite")
    for scheme in SCHEMES:
        put(scheme, "", "URL Protocol")
    for suffix, title in FILE_TYPES.items():
        classes[f"Hexfront.{suffix}"] = title
        put(f".{suffix}", f"Hexfront.{suffix}")
    for key, title in classes.items():
        put(key, title)
        put(rf"{key}\DefaultIcon", f'"{launcher}",0')
        put(rf"{key}\shell\open\command", f'"{launcher}" open -- "%1"')


def _in_desktop_files(launcher: str) -> None:
    """As freedesktop.org specifies them."""
    kinds = [f"application/x-{each}" for each in FILE_TYPES]
    kinds += [f"x-scheme-handler/{each}" for each in SCHEMES]
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", launcher).replace("%", "%%")
    entry = {
        "Type": "Application",
        "Name": "Hexfront",
        "Exec": f'"{quoted}" open -- %U',
        "TryExec": launcher,  # so that the entry is hidden once the folder is deleted
        "Icon": str(ASSETS / "sprites" / "icons" / "window.png"),
        "Categories": "Game;StrategyGame;",
        "MimeType": ";".join([*kinds, ""]),
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}" for key, value in entry.items()), ""]
    types = "".join(
        f'<mime-type type="application/x-{suffix}"><comment>{title}</comment>'
        f'<glob pattern="*.{suffix}"/></mime-type>'
        for suffix, title in FILE_TYPES.items()
    )
    space = "http://www.freedesktop.org/standards/shared-mime-info"
    data = platformdirs.user_data_path()
    desktop = "\n".join(lines).replace("\\", "\\\\")
    _update(data / "applications", "hexfront.desktop", desktop, "update-desktop-database")
    mime = f'<?xml version="1.0"?>\n<mime-info xmlns="{space}">{types}</mime-info>\n'
    _update(data / "mime", "packages/hexfront.xml", mime, "update-mime-database")


def _update(folder: Path, name: str, text: str, indexer: str) -> None:
    file, data = folder / name, os.fsencode(text)
    if not (file.exists() and file.read_bytes() == data):
        write_atomically(file, data)
        with suppress(FileNotFoundError):
            subprocess.run([indexer, folder], capture_output=True)
