"""What a download holds: conda-forge's Python, PyPI's wheels, and the licences of both."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.utils import canonicalize_name
from rattler import Client, Gateway, Subdir
from rattler.package_streaming import download_and_extract
from uv import find_uv_bin

from bundling.fonts import terms_of_the_typeface
from bundling.layout import CHECKOUT, OLDEST_MACOS, PINS, PYTHON_VERSION, SYSTEMS, Layout

_UNUSED_OF_PYTHON = (
    *("info", "include", "share", "man", "ssl", "etc", "libs", "Tools", "Scripts", "Library"),
    *("compiler_compat", "*-conda*", "lib/pkgconfig", "lib/cmake", "lib/libpython*", "lib/*.a"),
    *("**/*.pdb", "**/__pycache__", "**/_test*.so", "**/_test*.pyd"),
    *("**/_tkinter.*", "**/readline.*.so", "**/_curses*.so"),  # their libraries are left out
    "DLLs/_wmi.pyd",  # `platform` does without it, and it crashes Wine 8
)
_UNUSED_OF_STANDARD_LIBRARY = "test", "idlelib", "tkinter", "turtledemo", "ensurepip", "config-*"
_UNUSED_OF_LIBRARIES = (
    *("bin", "share", ".lock", "*/**/tests", "arcade/examples", "arcade/resources/assets"),
    *("arcade/lib", "arcade/**/Kenney", "arcade/**/*_Mono_*.ttf", "arcade/**/*_Serif_*.ttf"),
    *("fontTools/**/*.so", "fontTools/**/*.pyd", "zstandard/_cffi.*"),  # each has a second form
    *("**/*.c", "**/*.cpp", "**/*.h", "**/*.a", "**/*.lib", "**/*.pxd", "**/*.pyx"),
    *("*.dist-info/direct_url.json", "*.dist-info/uv_*.json"),
)
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def add_python(layout: Layout) -> None:
    """The packages are only unpacked. Installing would write this computer's path into them."""
    for package in asyncio.run(_unpacked(layout)):
        if (licences := package / "info" / "licenses").exists():
            shutil.copytree(licences, layout.licences / package.name)
        shutil.copytree(package, layout.python, symlinks=True, dirs_exist_ok=True)
    for library in layout.python.glob("Library/bin/*.dll"):
        library.replace(layout.python / library.name)  # where Windows looks without being told


def python_for_this_computer(layout: Layout) -> Path:
    """One of the download's version, which can write its bytecode."""
    host = next(name for name, each in SYSTEMS.items() if each.conda == str(Subdir.current()))
    if host != layout.system:
        add_python(layout := Layout(host, layout.top.parent / "helper"))
    return layout.interpreter


def add_libraries(layout: Layout, helper: Path) -> None:
    """With the game itself."""
    scratch, uv = layout.top.parent, [find_uv_bin(), "--quiet"]
    subprocess.run([*uv, "build", "--wheel", "-p", helper, "-o", scratch, CHECKOUT], check=True)
    (pins := scratch / "pins.txt").write_text("\n".join(PINS["libraries"]))
    subprocess.run(
        [
            *(*uv, "pip", "install", "-p", str(helper), "--target", str(layout.libraries)),
            *("--python-platform", SYSTEMS[layout.system].uv, "--python-version", PYTHON_VERSION),
            *("--only-binary", ":all:", "--link-mode", "copy", "--constraints", str(pins)),
            *scratch.glob("*.whl"),
        ],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        check=True,
    )
    installed = {
        f"{canonicalize_name(each.name)}=={each.version}": each
        for each in distributions(path=[str(layout.libraries)])
    }
    if loose := [p for p in installed if p not in PINS["libraries"] and p[:10] != "hexfront=="]:
        sys.exit(f"Add these libraries to game/bundling/pins.toml: {', '.join(loose)}")
    lines = [_keep_licences(installed[pin], layout.licences) for pin in sorted(installed)]
    (layout.licences / "libraries.txt").write_text("".join(lines), "utf-8")
    terms = terms_of_the_typeface(layout.libraries)
    (layout.licences / "Liberation Sans.txt").write_text(terms, "utf-8")


def prune(layout: Layout) -> None:
    for folder, patterns in (
        (layout.python, _UNUSED_OF_PYTHON),
        (layout.standard_library, _UNUSED_OF_STANDARD_LIBRARY),
        (layout.libraries, _UNUSED_OF_LIBRARIES),
    ):
        for path in [each for pattern in patterns for each in folder.glob(pattern)]:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    for program in layout.python.glob("bin/*"):
        if program != layout.interpreter:
            program.unlink()


async def _unpacked(layout: Layout) -> list[Path]:
    client, folders = Client.default_client(), []
    specs, system = PINS["python"][layout.system], SYSTEMS[layout.system].conda
    answers = await Gateway().query(["conda-forge"], [system], specs, recursive=False)
    records = [each for answer in answers for each in answer]
    for spec in specs:
        builds = [each for each in records if each.name.normalized == spec.split()[0]]
        if not builds:
            sys.exit(f"conda-forge has no {spec} for {system}. Mend game/bundling/pins.toml.")
        record = max(builds, key=lambda each: (each.build_number, each.url))
        folders.append(layout.top.parent / system / f"{record.name.normalized}-{record.version}")
        await download_and_extract(client, record.url, folders[-1], record.sha256)
    return folders


def _keep_licences(library: Distribution, licences: Path) -> str:
    """Copy its licence's files, and give its line in the list."""
    notes = [each for each in library.files or () if each.parts[0].endswith(".dist-info")]
    own_files = [each for each in notes if _LICENCE.search(str(each))]
    for file in own_files or [each for each in notes if each.name == "METADATA"]:
        copy = licences.joinpath(f"{library.name}-{library.version}", *file.parts[1:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.locate(), copy)
    facts = library.metadata
    names = facts.get_all("License-Expression", [])
    names += [each for each in facts.get_all("Classifier", []) if each.startswith("License")]
    names += facts.get_all("License", ["see its folder"])
    return f"{library.name} {library.version}: {names[0].splitlines()[0].split(' :: ')[-1]}\n"
