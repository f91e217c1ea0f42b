"""The Tiled project that a map was made in: its classes and enums, which the map does not hold."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled.files import Files, MissingFile
from hexfront.errors import BadFile
from hexfront.files.locating import locate
from hexfront.paths import MAPS
from hexfront.storage.installed_packs import packs_around

KIT_FOLDER = "kit"
_SUFFIX = ".tiled-project"
_PIECES = ("object", "tile")


class CustomType(msgspec.Struct, rename="camel"):
    """An enum or a class, as the project file has it."""

    name: str = ""
    type: str = "enum"
    storage_type: str = "string"
    values: list[str] = []
    values_as_flags: bool = False
    use_as: list[str] = msgspec.field(default_factory=lambda: ["property"])
    """Tiled 1.8 writes none, as its classes are only for properties."""
    members: list[dict[str, Any]] = []


class _ProjectFile(msgspec.Struct, rename="camel"):
    folders: list[str] = []
    object_types_file: str = ""
    property_types: list[CustomType] = []

    @property
    def has_classes(self) -> bool:
        return any(each.type == "class" for each in self.property_types)


class _ObjectType(msgspec.Struct):
    name: str = ""
    properties: list[dict[str, Any]] = []


@dataclass
class Project:
    """The classes and enums of a Tiled project."""

    path: Path | None = None
    """None if none was found."""
    object_types: Path | None = None
    """The file that gave it more classes, if any."""
    enums: dict[str, CustomType] = field(default_factory=dict)
    classes: dict[tuple[str, str], list[Element]] = field(default_factory=dict)
    """The members of each class, under its name and each of its uses, such as `map` or `tile`."""


def find_project(map_file: Path, files: Files, problems: Problems) -> Project:
    """A map does not name its project, so the nearest counts. Raises only OverLimit.

    But `hexfront new` puts a kit beside every map, so a kit's project that has no classes of its
    own gives way to one of the author's that has some.
    """
    near = list(_projects_near(map_file, files))
    if not near:
        return Project()
    path, written = near[0]
    in_kit = path.parent.name == KIT_FOLDER
    if in_kit and isinstance(written, _ProjectFile) and not written.has_classes:
        own = ((p, w) for p, w in near if p.parent.name != KIT_FOLDER and _may_give_defaults(w))
        path, written = next(own, near[0])
    for other, rival in (each for each in near if each[0].parent == path.parent):
        if isinstance(rival, BadFile):
            problems.error(f"A Tiled project cannot be read. {rival} Mend it, or move it away.")
        elif isinstance(written, _ProjectFile) and rival.property_types != written.property_types:
            problems.error(
                f'The Tiled projects "{path.name}" and "{other.name}" have different '
                "types. Move away the one that you do not use."
            )
    return Project(path) if isinstance(written, BadFile) else _read(path, written, files, problems)


def _may_give_defaults(written: _ProjectFile | BadFile) -> bool:
    return isinstance(written, BadFile) or written.has_classes or bool(written.object_types_file)


def _projects_near(map_file: Path, files: Files) -> Iterator[tuple[Path, _ProjectFile | BadFile]]:
    """The nearest first: those beside it, those that list its folder, and damaged ones that may."""
    for folder in _folders_near(map_file):
        for path in _projects_in(folder):
            try:
                written = _converted(files.data(path, "project"), _ProjectFile, path)
            except limits.OverLimit:
                raise
            except BadFile as error:
                yield path, error
                continue
            if map_file.parent in (folder, folder.parent) or _holds(written, folder, map_file):
                yield path, written


def _folders_near(map_file: Path) -> Iterator[Path]:
    """None outside a pack or the game's own maps, which have all that they were made with."""
    outermost = [*packs_around(map_file.parent), MAPS]
    for folder in Path(os.path.normpath(map_file)).parents:
        yield folder
        yield folder / KIT_FOLDER
        if folder in outermost:
            return


def _projects_in(folder: Path) -> list[Path]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each of many maps is slow)
    except (OSError, ValueError):
        return []
    return sorted(folder / n for n in names if n.casefold().endswith(_SUFFIX) and n[0] != ".")


def _holds(written: _ProjectFile, folder: Path, map_file: Path) -> bool:
    inside = Path(os.path.normpath(map_file))
    return any(inside.is_relative_to(os.path.normpath(folder / each)) for each in written.folders)


def _converted(data: object, shape: Any, path: Path) -> Any:
    try:
        return msgspec.convert(data, shape)
    except ValueError as error:
        raise BadFile(f'"{path.name}" is not as Tiled writes it: {error}.') from error


def _read(path: Path, written: _ProjectFile, files: Files, problems: Problems) -> Project:
    project = Project(path)
    # Of two types with one name and use, Tiled takes the first.
    for each in reversed(written.property_types):
        if each.type == "class":
            members = list(files.from_json.properties(each.members))
            project.classes |= {(each.name, use): members for use in each.use_as}
        else:
            project.enums[each.name] = each
    # Tiled 1.8 keeps the classes of objects in a file of their own. Later versions import it over
    # the project's, so that once the project has such classes, the file may be gone.
    if written.object_types_file:
        file = locate(path.parent, written.object_types_file)
        try:
            for name, members in _object_types(file, files):
                project.classes |= {(name, use): members for use in _PIECES}
                project.object_types = file
        except limits.OverLimit:
            raise
        except BadFile as error:
            imported = any(use in _PIECES for _, use in project.classes)
            if not (imported and isinstance(error, MissingFile)):
                problems.error(
                    f'The object types of the Tiled project "{path.name}" cannot be read. {error} '
                    "Put that file back, or clear it in the project's properties."
                )
    return project


def _object_types(path: Path, files: Files) -> Iterator[tuple[str, list[Element]]]:
    data = files.data(path, "list of object types")
    if not isinstance(data, Element):
        for each in _converted(data, list[_ObjectType], path):
            yield each.name, list(files.from_json.properties(each.properties))
        return
    for kind in data.findall("objecttype"):
        members = kind.findall("property")
        for member in members:
            member.set("value", member.get("default", ""))
        yield kind.get("name", ""), members
