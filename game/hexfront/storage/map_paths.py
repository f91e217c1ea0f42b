"""How a save refers to its map: in words that hold on another machine, and name no user."""

import filecmp
import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote_to_bytes

from hexfront.paths import MAPS, user_data


def pack_path(file: str) -> str:
    """As in `bundled:skirmish/ash-ford.tmx`. Quoted as in a URL, since it may not be UTF-8."""
    if not file:
        return ""
    path = Path(file)
    for name, root in _roots().items():
        if path.is_relative_to(root):
            return f"{name}:{quote(os.fsencode(path.relative_to(root).as_posix()))}"
    return f"file:{quote(os.fsencode(path.as_posix()))}"


def unpack_path(written: str) -> str:
    name, _, rest = written.partition(":")
    root = (_roots() | {"file": Path()}).get(name)
    try:
        return str(root / os.fsdecode(unquote_to_bytes(rest))) if root else _of_release(written)
    except ValueError:  # a name that this system cannot have
        return ""


def _roots() -> dict[str, Path]:
    roots = {"bundled": MAPS, "yours": user_data().absolute() / "maps"}
    with suppress(RuntimeError):  # there is no home folder
        roots["home"] = Path.home()
    return roots


def _of_release(file: str) -> str:
    """Release 0.1 wrote the whole path, even of a map that came with it."""
    folder, *within = PureWindowsPath(file).parts[-3:] or ("",)  # either kind of slash
    ours = MAPS.joinpath(*within)
    with suppress(OSError):
        is_ours = folder == "maps" and ours.is_file()
        if is_ours and (not os.path.lexists(file) or filecmp.cmp(file, ours)):
            return str(ours)
    return file
