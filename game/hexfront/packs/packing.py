"""Making a pack of a folder."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from hexfront.authoring.battlefield.problems import refusal
from hexfront.authoring.tiled.kit import BUNDLED_KIT, EXTENSION, SESSION_SUFFIX
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.po import read_po
from hexfront.packs import contents
from hexfront.packs.including import included_files
from hexfront.packs.survey import Survey, survey
from hexfront.packs.unpacking import unpack
from hexfront.storage.installed_packs import MANIFEST


@dataclass(frozen=True)
class Packed:
    """What went into a pack, and what was left out."""

    survey: Survey
    files: list[str]
    left_out: list[str]
    """Those that are not data."""
    included: list[str]
    """Those that were added for what the maps use from outside the folder."""


def write_pack(folder: Path, out: Path) -> Packed:
    """The same files give the same bytes. Raises BadFile if a map has errors."""
    if not folder.is_dir():
        raise BadFile(f"{folder} is not a folder. Name the one that holds the maps.")
    if os.path.lexists(out) and not (out.is_file() and _is_pack(out)):
        raise BadFile(f"{out} exists and is not a pack, so it is left as it is.")
    root = folder.resolve()
    try:
        files, left_out = _sorted_out(root)
        contents.require_portable([root.name[: contents.LONGEST_NAME]])
        contents.require_portable(files)
        for name in (each for each in files if each.casefold().endswith(".po")):
            read_po(folder / name)
        found = survey(root, files, packing=True)
        if not found.problems.failed:
            # The pack begins high enough up for the paths in the maps to hold as they are.
            top = Path(os.path.commonpath([root, *found.outside]))
            included = included_files(root, top, files, found)
            own = {(root / n).relative_to(top).as_posix(): (root / n).read_bytes() for n in files}
            archive = _archive(root.name[: contents.LONGEST_NAME], packed := own | included)
            _require_same_play(archive, found, root.relative_to(top))
    except (BadFile, OSError) as error:
        raise BadFile(f"{folder} cannot be packed. {error}") from error
    if found.problems.failed:
        raise refusal(f"{folder} cannot be packed", found.problems.listed())
    write_atomically(out, archive)
    return Packed(found, list(packed), left_out, sorted(included))


def _archive(name: str, files: Mapping[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w") as pack:
        _add(pack, MANIFEST, contents.manifest(name))
        for path, content in files.items():
            _add(pack, path, contents.as_data(path, content))
    return buffer.getvalue()


def _require_same_play(archive: bytes, original: Survey, within: Path) -> None:
    """Unpacks it as an install would, and compares the battles. The maps lie `within` it."""
    with TemporaryDirectory() as scratch:
        pack, folder = Path(scratch) / "the pack", Path(scratch) / "unpacked"
        pack.write_bytes(archive)
        folder.mkdir()
        try:
            copy = unpack(pack, folder)
        except BadFile as error:
            raise BadFile(str(error).removeprefix(f"{pack}: ")) from error
    if copy.problems.failed:
        raise refusal("Once it is installed, it would have errors", copy.problems.listed())
    for name, battle in original.battles.items():
        if copy.battles.get(normalize("NFC", (within / name).as_posix())) != battle:
            raise BadFile(
                f'"{name}" would play differently once it is installed. '
                "Put its Tiled project and its rule set beside it."
            )


def _is_pack(path: Path) -> bool:
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def _sorted_out(root: Path) -> tuple[list[str], list[str]]:
    files, left_out, size = [], [], 0
    for path in _walk(root):
        name = path.relative_to(root).as_posix()
        if name.casefold() == MANIFEST or path.suffix in (SESSION_SUFFIX, contents.SUFFIX):
            continue
        if path.parent.parts[-2:] == (BUNDLED_KIT.name, EXTENSION.parent.name):
            continue  # `edit` gives every kit its own
        # A link could put any file of this machine into the pack.
        if contents.is_data(name) and path.is_file() and not path.is_symlink():
            files.append(name)
            size += path.stat().st_size
            contents.require_modest(len(files), size)
        else:
            left_out.append(name)
    return files, left_out


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if contents.is_litter(path.name):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path)
        else:
            yield path


def _add(pack: ZipFile, name: str, content: bytes) -> None:
    entry = ZipInfo(normalize("NFC", name))
    entry.create_system, entry.external_attr = 3, 0o100644 << 16
    pack.writestr(entry, content, ZIP_DEFLATED)
