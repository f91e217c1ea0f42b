"""What a pack may hold. It is a zip archive of data files, with a small manifest."""

import json
import re
from collections.abc import Collection
from pathlib import PurePosixPath
from unicodedata import normalize

import tomli_w

from hexfront.authoring.battlefield.problems import showable
from hexfront.authoring.library import PACK_SUFFIX
from hexfront.authoring.tiled.kit import BUNDLED_KIT, PROJECT
from hexfront.errors import BadFile
from hexfront.files.reading import decode_text

SUFFIX, FORMAT = PACK_SUFFIX, 1
MOST_FILES, MOST_MAPS = 2000, 200
MOST_BYTES = 128 * 1024 * 1024
"""Both packed and unpacked."""
LONGEST_PATH, LONGEST_NAME = 150, 60

_PROJECT = ".tiled-project"
_DATA = {
    *(".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", _PROJECT, ".xml", ".json", ".toml", ".hexsave"),
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".txt", ".md", ".po"),
}
_NOTES = ("readme", "license", "licence", "copying", "credits")
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_UNPORTABLE = re.compile(
    r'[<>:"\\|?*\n\t]|[. ]$|^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)', re.I
)


def manifest(name: str) -> bytes:
    return tomli_w.dumps({"format": FORMAT, "name": name}).encode()


def is_data(name: str) -> bool:
    path = PurePosixPath(name.casefold())
    return path.suffix in _DATA or path.name in _NOTES


def is_litter(name: str) -> bool:
    """What systems and tools leave in a folder."""
    parts = name.casefold().split("/")
    return any(part in _LITTER or (part[:1] == "." and part.strip(". ")) for part in parts)


def is_plain(part: str) -> bool:
    """Whether it names one file or folder, and the same one on every system."""
    return bool(part) and showable(part) == part and not _UNPORTABLE.search(part)


def require_portable(names: Collection[str]) -> None:
    """Raises BadFile unless each path stays inside the pack, and apart from the others."""
    spelt: dict[str, tuple[str, bool]] = {}
    for name in names:
        parts, shown = name.split("/"), showable(name[:LONGEST_PATH])
        if name.startswith("/") or ".." in parts:
            raise BadFile(f'"{shown}" would lie outside the pack\'s folder.')
        if len(name) > LONGEST_PATH:
            raise BadFile(f'The path "{shown}…" is over the limit of {LONGEST_PATH} characters.')
        if not all(map(is_plain, parts)):
            raise BadFile(f'"{shown}" is a name that not every system allows. Rename it.')
        for end in range(1, len(parts) + 1):
            entry = "/".join(parts[:end]), end == len(parts)
            key = normalize("NFC", entry[0]).casefold()
            if key in spelt and (entry[1] or spelt[key] != entry):
                raise BadFile(f'"{entry[0]}" and "{spelt[key][0]}" are one name on some systems.')
            spelt[key] = entry


def require_modest(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise BadFile(f"It has more than the limit of {MOST_FILES:,} files.")
    if size > MOST_BYTES:
        raise BadFile(f"It is larger than the limit of {MOST_BYTES >> 20} MB.")


def as_data(name: str, content: bytes) -> bytes:
    """A Tiled project can name programs and scripts to run. It keeps only the kit's commands."""
    if not name.casefold().endswith(_PROJECT):
        return content
    try:
        project = dict(json.loads(decode_text(content[: 1 << 20], name)))
    except (ValueError, TypeError, RecursionError) as error:
        raise BadFile(f'"{name}" is not a Tiled project of up to 1 MB.') from error
    kept = {k: project[k] for k in ("folders", "objectTypesFile", "propertyTypes") if k in project}
    kit = json.loads((BUNDLED_KIT / PROJECT).read_bytes())
    return json.dumps(kept | {"commands": kit["commands"]}, indent=4).encode()
