"""What a folder's maps use from outside it, and a pack must therefore take along."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from hexfront.authoring.tiled.project import Project
from hexfront.files.po import read_po
from hexfront.packs.contents import as_data
from hexfront.packs.survey import Survey
from hexfront.paths import files_in
from hexfront.storage.catalogues import folders_of
from hexfront.storage.installed_packs import INCLUDED_RULES, MANIFEST

_PROJECT = "included.tiled-project"


def included_files(root: Path, top: Path, names: Iterable[str], found: Survey) -> dict[str, bytes]:
    """By path from `top`. `names` are the files of the folder `root`. Raises BadFile or OSError."""
    own = {root / name for name in names}
    files = {top / INCLUDED_RULES / name: path.read_bytes() for name, path in found.rules.items()}
    files |= {path: path.read_bytes() for path in found.outside}
    for folder, project in found.projects.items():
        files.update(_project_files(own, folder, project))
    files |= _translations(root, own)
    return {path.relative_to(top).as_posix(): content for path, content in files.items()}


def _translations(root: Path, own: set[Path]) -> dict[Path, bytes]:
    """Those that apply from the folders above, added to the folder's own. The nearest wins."""
    outer = [folder for folder in folders_of(root / MANIFEST) if folder != root]
    files = [file for folder in reversed(outer) for file in files_in(folder, "[!.]*.[pP][oO]")]
    merged = {}
    for name in sorted({file.name for file in files}):
        inner = [root / name] if root / name in own else []
        first, *others = map(read_po, [*inner, *(file for file in files if file.name == name)])
        for other in others:
            done = {entry.msgid for entry in first.translated_entries()}
            first.extend(e for e in other.translated_entries() if e.msgid not in done)
        first.metadata["Content-Type"] = "text/plain; charset=utf-8"
        merged[root / name] = str(first).encode()
    return merged


def _project_files(own: set[Path], folder: Path, project: Project) -> Iterator[tuple[Path, bytes]]:
    """A project from outside is put beside the maps of this folder, where it counts first."""
    path, types = project.path, project.object_types
    if path is None or (path in own and (types is None or types in own)):
        return
    written = json.loads(as_data(path.name, path.read_bytes()))
    written.pop("objectTypesFile", None)
    if path not in own:
        path, written["folders"] = folder / _PROJECT, []
    if types:
        copy = path.with_suffix(".types.json" if types.suffix == ".json" else ".types.xml")
        written["objectTypesFile"] = copy.name
        yield copy, types.read_bytes()
    yield path, json.dumps(written).encode()
