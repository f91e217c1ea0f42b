"""What a player starts: a script on Linux, two programs on Windows, an application on macOS."""

import os
import plistlib
import shutil
import struct
import zipfile
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import lief
from PIL import Image

from bundling.layout import HERE, OLDEST_MACOS, PROJECT, Layout
from hexfront.paths import ASSETS
from hexfront.storage.associations import FILE_TYPES, SCHEMES

_ICON = ASSETS / "sprites" / "icons" / "window.png"
_ICON_SIZES = 16, 24, 32, 48, 64, 128, 256
_RT_ICON, _RT_GROUP_ICON, _RT_VERSION = 3, 14, 16
_WITH_CONSOLE = "from hexfront.cli import main; main()"
_WITHOUT_CONSOLE = "from hexfront.cli.no_console import main; main()"
_HOW_TO_START = {
    "linux": "Run hexfront. It takes every command: ./hexfront --help lists them.",
    "windows": "Unpack the whole folder, and double-click Hexfront. If Windows warns of an\n"
    "unknown publisher, choose More info and then Run anyway.\n"
    "In a terminal, bin\\hexfront takes every command.",
    "macos": "Double-click Hexfront. It is not signed, so macOS refuses the first time:\n"
    "choose Open Anyway in System Settings, under Privacy & Security.\n"
    "In a terminal, ./hexfront takes every command.",
}


def add_launchers(layout: Layout) -> None:
    shutil.copy(HERE / "sitecustomize.py", layout.libraries)
    about = f"Hexfront {PROJECT['version']}\n\n{_HOW_TO_START[layout.system]}\n\n"
    about += "It is free software. The folder licences has its terms, and those of its parts.\n"
    (layout.top / "README.txt").write_text(about)
    if layout.system == "windows":
        _program(layout.top / "Hexfront.exe", "w64.exe", r"python\pythonw.exe", _WITHOUT_CONSOLE)
        _program(layout.top / "bin/hexfront.exe", "t64.exe", r"..\python\python.exe", _WITH_CONSOLE)
        return
    _script(layout.top / "hexfront", layout, "-m hexfront")
    _script(layout.interpreter.with_name("hexfront"), layout, "-m hexfront")  # for Tiled's F5
    if layout.system == "macos":
        _application(layout)


def _script(path: Path, layout: Layout, arguments: str) -> None:
    python = os.path.relpath(layout.interpreter, path.parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    here = '$(dirname "$(readlink -f "$0")")'
    path.write_text(f'#!/bin/sh\nexec "{here}/{python}" -IB {arguments} "$@"\n')
    path.chmod(0o755)


def _program(path: Path, launcher: str, python: str, code: str) -> None:
    """distlib's launcher, which pip uses too, runs the zip at its own end with the Python named."""
    program = lief.PE.parse(list(files("distlib").joinpath(launcher).read_bytes()))
    _give_our_icon(program.resources)
    path.parent.mkdir(exist_ok=True)
    program.write(str(path))
    with zipfile.ZipFile(packed := BytesIO(), "w") as script:
        script.writestr("__main__.py", code)
    with path.open("ab") as file:
        file.write(f"#!<launcher_dir>\\{python} -IB\n".encode() + packed.getvalue())


def _give_our_icon(resources: "lief.PE.ResourceNode") -> None:
    resources.delete_child(_RT_VERSION)  # or Explorer would call it "Simple Launcher"
    kinds = {node.id: [*node.childs] for node in resources.childs}
    group = struct.pack("<3H", 0, 1, len(_ICON_SIZES))
    for node, size in zip(kinds[_RT_ICON], _ICON_SIZES, strict=True):
        Image.open(_ICON).resize((size, size), Image.Resampling.LANCZOS).save(
            png := BytesIO(), "PNG"
        )
        next(node.childs).content = png.getvalue()
        group += struct.pack("<4B2HIH", size % 256, size % 256, 0, 0, 1, 32, png.tell(), node.id)
    next(kinds[_RT_GROUP_ICON][0].childs).content = group


def _application(layout: Layout) -> None:
    _script(layout.application / "MacOS" / "Hexfront", layout, f'-c "{_WITHOUT_CONSOLE}"')
    Image.open(_ICON).save(layout.application / "Resources" / "Hexfront.icns")
    facts = {
        **dict.fromkeys(("CFBundleName", "CFBundleExecutable", "CFBundleIconFile"), "Hexfront"),
        **dict.fromkeys(("CFBundleVersion", "CFBundleShortVersionString"), PROJECT["version"]),
        "CFBundleIdentifier": "game.hexfront",
        "CFBundlePackageType": "APPL",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": title,
                "CFBundleTypeExtensions": [suffix],
                "CFBundleTypeRole": "Viewer",
            }
            for suffix, title in FILE_TYPES.items()
        ],
        "CFBundleURLTypes": [{"CFBundleURLName": "Invite", "CFBundleURLSchemes": SCHEMES}],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "LSArchitecturePriority": ["arm64"],  # or a script would be started under Rosetta
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To host or join a battle with friends on your network.",
    }
    (layout.application / "Info.plist").write_bytes(plistlib.dumps(facts))
