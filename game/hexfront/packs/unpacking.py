"""Reading a pack that anyone may have made, and trusting nothing in it."""

import stat
import zlib
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from hexfront.authoring.battlefield.problems import showable
from hexfront.errors import BadFile
from hexfront.files.checked import overlay, read_toml
from hexfront.files.locating import locate
from hexfront.files.reading import DOS_PAGES, encoding_of, stand_in
from hexfront.packs import contents
from hexfront.packs.survey import Survey, survey
from hexfront.storage.installed_packs import MANIFEST

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def unpack(pack: Path, folder: Path) -> Survey:
    """Into an empty folder, which is the caller's to clear away. Raises BadFile or OSError."""
    try:
        wrapper, files = _unwrapped(_files_of(pack))
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
        name = _name_of(folder, wrapper or pack.stem)
        if not (folder / MANIFEST).exists():  # it marks where the pack ends
            (folder / MANIFEST).write_bytes(contents.manifest(name))
        return replace(survey(folder.resolve(), sorted(files)), name=name)
    except BadFile as error:
        raise BadFile(f"{pack}: {str(error).replace(f'{folder}/', '')}") from error


def _files_of(pack: Path) -> dict[str, bytes]:
    if not pack.is_file():
        folder = "It is a folder. `hexfront pack` makes a pack of one."
        raise BadFile(folder if pack.is_dir() else "There is no such file.")
    contents.require_modest(0, pack.stat().st_size)
    data = pack.read_bytes()
    # Before the list of entries is parsed, which takes long if it is huge. Folders are entries too.
    contents.require_modest(data.count(_ENTRY_MARK) // 4, 0)
    try:
        with ZipFile(BytesIO(data)) as archive:
            paths = _paths_of(archive.infolist())
            entries = [each for each, name in paths.items() if _is_wanted(each, name)]
            names = [paths[each] for each in entries]
            counted = sum(name != MANIFEST for name in names)
            contents.require_modest(counted, sum(each.file_size for each in entries))
            contents.require_portable(names)
            return {
                name: contents.as_data(name, _read(archive, entry))
                for name, entry in zip(names, entries, strict=True)
            }
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError) as error:
        if data.startswith(b"PK"):
            raise BadFile(f"It is cut off or damaged ({error}). Fetch it again.") from error
        what = stand_in(data) or "is not a pack. `hexfront pack` makes one of a folder."
        raise BadFile(f"It {what}") from error


def _unwrapped(files: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """Zipping a folder puts everything inside its name. Returns that, and the files without it."""
    tops = {name.partition("/")[0] for name in files}
    if len(tops) != 1 or tops & files.keys():
        return "", files
    return tops.pop(), {name.partition("/")[2]: content for name, content in files.items()}


def _paths_of(entries: list[ZipInfo]) -> dict[ZipInfo, str]:
    """zipfile reads an unmarked name as CP437. macOS means UTF-8, and Windows its own code page."""
    raw = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8_NAME}
    encoding = encoding_of(b"\n".join(raw.values()), "Its list of files", DOS_PAGES)
    names = {e: e.orig_filename for e in entries}
    names |= {e: name.decode(encoding, "replace") for e, name in raw.items()}
    return {e: normalize("NFC", n).replace("\\", "/").removeprefix("./") for e, n in names.items()}


def _is_wanted(entry: ZipInfo, name: str) -> bool:
    """Raises BadFile for what no pack may hold."""
    shown = showable(name[: contents.LONGEST_PATH])
    if name.startswith("/") or ".." in name.split("/"):
        contents.require_portable([name])
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        raise BadFile(f'"{shown}" is a link or a device, and a pack holds only files.')
    if not name or name.endswith(("/", ".tiled-session")) or contents.is_litter(name):
        return False
    if name.casefold().endswith(contents.SUFFIX):
        raise BadFile(f'It has the pack "{shown}" inside it. Unzip it, and install that.')
    if not contents.is_data(name):
        raise BadFile(f'"{shown}" is not a map, a picture or other data, so no pack may hold it.')
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadFile(f'"{shown}" is encrypted, or compressed in another way than deflate.')
    return True


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as file:
        # With a count, so that an entry which understates its size is not inflated whole.
        return file.read(entry.file_size + 1)


def _name_of(folder: Path, otherwise: str) -> str:
    """A folder that was simply zipped has no manifest."""
    file = locate(folder, MANIFEST)
    written = read_toml(file) if file.is_file() else {}
    manifest = overlay({"format": contents.FORMAT, "name": otherwise}, written)
    version, name = manifest["format"], manifest["name"]
    name = normalize("NFC", name.strip()) if isinstance(name, str) else name
    if version not in (contents.FORMAT, str(contents.FORMAT)):
        raise BadFile(
            f"It is in format {version!r}, and this Hexfront reads {contents.FORMAT}. Update it."
        )
    usable = isinstance(name, str) and len(name) <= contents.LONGEST_NAME
    if not (usable and contents.is_plain(name)) or "/" in name or contents.is_litter(name):
        raise BadFile(f"Its name, {name!r:.80}, cannot be that of a folder.")
    return str(name)
