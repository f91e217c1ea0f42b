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


class _ObjectType(msgspec.Struct):
    name: str = ""
    properties: list[dict[str, Any]] = []


@dataclass
class Project:
    """The classes and enums of a Tiled project."""

    path: Path | None = None
    """None if none was found."""
    enums: dict[str, CustomType] = field(default_factory=dict)
    classes: dict[tuple[str, str], list[Element]] = field(default_factory=dict)
    """The members of each class, under its name and each of its uses, such as `map` or `tile`."""


def find_project(map_file: Path, files: Files, problems: Problems) -> Project:
    """A map does not name its project, so the nearest counts. Raises only OverLimit."""
    for folder in _folders_near(map_file):
        found = []
        for path in _projects_in(folder):
            beside = map_file.parent in (folder, folder.parent)
            try:
                written = _converted(files.data(path, "project"), _ProjectFile, path)
                if beside or _holds(written, folder, map_file):
                    found.append((path, written))
            except limits.OverLimit:
                raise
            except BadFile as error:
                if beside:
                    problems.warning(f"The Tiled project's classes and enums are left out. {error}")
        if found:
            (path, written), *others = found
            for other, rival in others:
                if rival.property_types != written.property_types:
                    problems.warning(
                        f'The Tiled projects "{path.name}" and "{other.name}" have different '
                        "types, and the game reads the first. Move away the one you do not use."
                    )
            return _read(path, written, files, problems)
    return Project()


def _folders_near(map_file: Path) -> Iterator[Path]:
    for folder in Path(os.path.normpath(map_file)).parents:
        yield folder
        yield folder / KIT_FOLDER


def _projects_in(folder: Path) -> list[Path]:
    try:
        found = sorted(path for path in folder.iterdir() if path.suffix.casefold() == _SUFFIX)
    except (OSError, ValueError):
        return []
    return [path for path in found if not path.name.startswith(".")]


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
    # the project's, and pass over it in silence if it is gone.
    if written.object_types_file:
        file = locate(path.parent, written.object_types_file)
        try:
            for name, members in _object_types(file, files):
                project.classes |= {(name, use): members for use in _PIECES}
        except limits.OverLimit:
            raise
        except MissingFile:
            pass
        except BadFile as error:
            problems.warning(f"The Tiled project's object types are left out. {error}")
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
