"""Bringing a copy of the kit up to date, and keeping every change that its owner has made."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.kit import (
    BUNDLED_KIT,
    FORMER_ARGUMENTS,
    PROJECT,
    fingerprint,
    kit_files,
    origins_of,
    provide_kit,
    record_origins,
)
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically


class Renewal(NamedTuple):
    """What became of a kit's files."""

    renewed: list[str]
    left: list[str]
    """Those that are out of date, but were changed in a way that cannot be merged."""


def renew_kit(kit: Path) -> Renewal:
    """A file as it was given is replaced. One that was changed gains only what it lacks."""
    lacking = [name for name in kit_files() if not (kit / name).exists()]
    provide_kit(kit.parent)
    origins, renewal = origins_of(kit), Renewal(lacking, [])
    latest = {name: (BUNDLED_KIT / name).read_bytes() for name in kit_files()}
    present = {name: fingerprint((kit / name).read_bytes()) for name in latest}
    stale = [n for n in latest if fingerprint(latest[n]) not in (origins.get(n), present[n])]
    changed = {n for n in latest if present[n] not in (origins.get(n), fingerprint(latest[n]))}
    contents: dict[str, bytes] = {}
    for name in stale:
        if name not in changed:
            contents[name] = latest[name]
        elif merge := _MERGES.get(Path(name).suffix):
            with suppress(BadFile, LookupError, TypeError, ValueError, AttributeError):
                contents[name] = merge(kit / name, BUNDLED_KIT / name)
    for name in stale:
        # A tileset and its picture must agree on where each tile is.
        halves = [each for each in stale if Path(each).stem == Path(name).stem]
        repainted = name.endswith(".tsx") and name.replace(".tsx", ".png") in changed
        if repainted or not all(each in contents for each in halves):
            renewal.left.append(name)
        else:
            write_atomically(kit / name, contents[name])
            renewal.renewed.append(name)
    record_origins(kit, [name for name in latest if name not in renewal.left])
    return renewal


def _merged_project(own: Path, latest: Path) -> bytes:
    project: Any = Files().data(own, "project")
    ours = json.loads(latest.read_bytes())
    project.setdefault("extensionsPath", ours["extensionsPath"])
    commands = project.setdefault("commands", [])
    for command in commands:
        command["arguments"] = FORMER_ARGUMENTS.get(command["arguments"], command["arguments"])
    keys = {each.get("shortcut") for each in commands}
    for command in ours["commands"]:
        if all(each["arguments"] != command["arguments"] for each in commands):
            commands.append(command | {"shortcut": ""} if command["shortcut"] in keys else command)
    types = project.setdefault("propertyTypes", [])
    for kind in ours["propertyTypes"]:
        if same := next((each for each in types if each["name"] == kind["name"]), None):
            values = same.get("values", [])
            values += [each for each in kind["values"] if each not in values]
        else:
            types.append(kind | {"id": 1 + max((each["id"] for each in types), default=0)})
    return json.dumps(project, indent=4, ensure_ascii=False).encode() + b"\n"


def _merged_object_types(own: Path, latest: Path) -> bytes:
    root = Files().tree(own, "objecttypes")
    for kind in Files().tree(latest, "objecttypes"):
        if (same := _child_like(root, kind, "name")) is None:
            root.append(kind)
        else:
            same.extend([each for each in kind if _child_like(same, each, "name") is None])
    return _as_xml(root)


def _merged_tileset(own: Path, latest: Path) -> bytes:
    root, ours = Files().tree(own, "tileset"), Files().tree(latest, "tileset")
    picture, our_picture = root.findall("image")[0], ours.findall("image")[0]
    if picture.get("source") != our_picture.get("source"):
        raise BadFile("it has a picture of its owner's")
    root.attrib |= {name: ours.attrib[name] for name in ("tilecount", "columns")}
    picture.attrib |= our_picture.attrib
    root.extend([each for each in ours.findall("tile") if _child_like(root, each, "id") is None])
    return _as_xml(root)


def _child_like(parent: Element, model: Element, key: str) -> Element | None:
    return next(
        (each for each in parent.findall(model.tag) if each.get(key) == model.get(key)), None
    )


def _as_xml(root: Element) -> bytes:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


_MERGES: dict[str, Callable[[Path, Path], bytes]] = {
    Path(PROJECT).suffix: _merged_project,
    ".xml": _merged_object_types,
    ".tsx": _merged_tileset,
}
