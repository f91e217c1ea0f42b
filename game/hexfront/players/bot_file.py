"""Running a bot's file, with the modules beside it."""

import sys
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType

from hexfront.rules.chance import roll

_folders: set[str] = set()
"""Those that are on Python's path only for a bot's sake."""


def run_bot_file(path: Path) -> tuple[ModuleType, list[Path]]:
    """Its module, and the files of the neighbours that it imported. It raises what they raise.

    Neighbours are read afresh, so an edit counts and two bots can each have a `helpers.py`. They
    come last on the path, so none takes the place of a library that the game needs.
    """
    for name in _neighbours():
        del sys.modules[name]
    folder = str(path.resolve().parent)
    if folder in _folders or folder not in sys.path:
        _folders.add(folder)
        others = [each for each in sys.path if each not in _folders]
        sys.path[:] = [*others, folder, *sorted(_folders - {folder})]
    invalidate_caches()
    name = f"_hexfront_bot_{roll(str(path)):x}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up by name
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module, [Path(file) for file in _neighbours().values() if file]


def _neighbours() -> dict[str, str]:
    """By name, each module in Python that was found in a bot's folder, with its file if any."""
    sources, packages, prefixes = {}, set(), tuple(_folders)
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__dict__", {}).get("__spec__")
        origin = getattr(spec, "origin", None) or ""
        if spec and (not origin or origin.endswith(".py")):
            sources[name] = origin
            if origin.startswith(prefixes) and _found_in(name, Path(origin)) in _folders:
                packages.add(name.partition(".")[0])
    return {name: file for name, file in sources.items() if name.partition(".")[0] in packages}


def _found_in(name: str, file: Path) -> str:
    """The entry of the path that gave a module. A bot's folder may hold a whole environment."""
    depth = name.count(".") + 1 + (file.name == "__init__.py")
    return str(Path(*file.parts[:-depth]))
