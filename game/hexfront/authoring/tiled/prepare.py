"""Rewriting a map as the plain kind that pytmx reads correctly.

Groups are dissolved, hidden things dropped, each chunk made a layer, templates merged, tilesets
embedded, and every number checked.
"""

import base64
import re
import struct
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.geometry import Geometry, Point
from hexfront.authoring.tiled.layer_data import packed_gids
from hexfront.authoring.tiled.tilesets import LOST, Tilesets
from hexfront.errors import BadFile
from hexfront.rules.hexes import Layout

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_LARGEST_TILE = 8192


@dataclass(frozen=True)
class Look:
    """How a layer is shown, with what its groups add."""

    name: str = ""
    offset: Point = (0, 0)
    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1)

    def inside(self, layer: Element) -> "Look":
        x, y = self.offset
        colour = re.fullmatch(r"#?((?:[0-9a-f]{2}){3,4})", nodes.word(layer, "tintcolor"))
        alpha, *tint = bytes.fromhex((colour[1] if colour else "").rjust(8, "f"))
        return Look(
            layer.get("name", "")[:200],
            (x + nodes.real(layer, "offsetx"), y + nodes.real(layer, "offsety")),
            self.opacity * min(max(nodes.real(layer, "opacity", 1), 0), 1) * alpha / 255,
            tuple(mine * other / 255 for mine, other in zip(self.tint, tint, strict=True)),
        )


@dataclass
class Prepared:
    geometry: Geometry
    root: Element
    """Each layer's `name` is its index in `looks`; the chunks of one layer share it."""
    looks: list[Look] = field(default_factory=list)


def prepare(path: Path, files: Files, problems: Problems) -> Prepared:
    """Raises BadFile if nothing more can be read."""
    original = files.tree(path, "map")
    prepared = Prepared(_geometry(original), Element("map"))
    nodes.add_properties(prepared.root, nodes.properties_of(original))
    tilesets = Tilesets(original, path.parent, files)
    size = nodes.whole(original, "width"), nodes.whole(original, "height")
    infinite = nodes.is_on(original, "infinite")
    _Layers(prepared, tilesets, path.parent, problems, None if infinite else size).add(
        original, Look()
    )
    prepared.root.extend(tilesets.elements)
    return prepared


def _geometry(root: Element) -> Geometry:
    orientation = nodes.word(root, "orientation", "orthogonal")
    if orientation != "hexagonal":
        raise BadFile(
            f'The map\'s orientation is "{orientation[:40]}". In Tiled, open Map > Map Properties '
            'and set Orientation to "Hexagonal (Staggered)".'
        )
    axis, index = nodes.word(root, "staggeraxis", "y"), nodes.word(root, "staggerindex", "odd")
    if axis not in ("x", "y") or index not in ("odd", "even"):
        raise BadFile(
            f'The map\'s stagger axis and index are "{axis[:40]}" and "{index[:40]}". '
            "They must be x or y, and odd or even."
        )
    width, height = (
        nodes.whole(root, name, least=2, most=_LARGEST_TILE) for name in ("tilewidth", "tileheight")
    )
    side = nodes.whole(root, "hexsidelength", most=_LARGEST_TILE)
    along, across = (width, height) if axis == "x" else (height, width)
    # Tiled rounds sizes down: to even numbers until 1.10.0, and then to hexes with equal ends.
    version = [int(part) for part in re.findall(r"[0-9]{1,4}", nodes.word(root, "tiledversion"))]
    along -= along % 2 if [] < version < [1, 10, 1] else (along - side) % 2
    across -= across % 2
    size = (along, across) if axis == "x" else (across, along)
    return Geometry(Layout(axis == "x", index == "even"), *size, side)


@dataclass
class _Layers:
    prepared: Prepared
    tilesets: Tilesets
    folder: Path
    problems: Problems
    size: tuple[int, int] | None
    """None for an infinite map."""
    tiles: int = 0
    objects: int = 0

    def add(self, group: Element, outer: Look) -> None:
        for layer in group:
            if layer.tag not in _LAYER_TAGS or not nodes.is_on(layer, "visible", True):
                continue
            try:
                self._add_layer(layer, outer.inside(layer))
            except limits.OverLimit:
                raise
            except BadFile as error:
                self._report(layer.get("name", ""), error)

    def _report(self, layer: str, error: BadFile) -> None:
        self.problems.error(
            f'The layer "{layer}" cannot be read. {error} Go back to an earlier copy of the map.'
        )

    def _add_layer(self, layer: Element, look: Look) -> None:
        if layer.tag == "group":
            self.add(layer, look)
            return
        root, index = self.prepared.root, str(len(self.prepared.looks))
        self.prepared.looks.append(look)
        self._count_object()
        if layer.tag == "layer":
            self._add_tiles(layer, index, look)
        elif layer.tag == "objectgroup":
            objects = SubElement(root, "objectgroup", name=index)
            for placed in layer.findall("object"):
                self._add_object(placed, objects, look)
        else:
            picture = Element("imagelayer", name=index)
            nodes.add_image(picture, layer, self.folder)
            root.extend([picture] if len(picture) else [])

    def _count_object(self) -> None:
        self.objects += 1
        limits.require(self.objects, limits.OBJECTS, "objects and layers")

    def _add_tiles(self, layer: Element, index: str, look: Look) -> None:
        data = layer.find("data")
        data = Element("data") if data is None else data
        chunks = data.findall("chunk")
        if not self.size and not len(data) and not (data.text or "").strip():
            return
        for holder in chunks or [data]:
            frame = holder if chunks else layer
            width = nodes.whole(frame, "width", self.size[0] if self.size else 0, least=1)
            height = nodes.whole(frame, "height", self.size[1] if self.size else 0, least=1)
            left, top = (nodes.whole(frame, name, least=-limits.COORDINATE) for name in "xy")
            limits.require(width * height, limits.CELLS, f'cells in the layer "{look.name}"')
            self.tiles += width * height
            limits.require(self.tiles, limits.TILES_IN_ALL_LAYERS, "cells in all layers")
            try:
                gids = packed_gids(data, holder, width * height)
            except BadFile as error:
                self._report(look.name, error)
                gids = struct.pack("<I", LOST) * (width * height)
            place = {"x": left, "y": top, "width": width, "height": height, "name": index}
            patch = SubElement(self.prepared.root, "layer", {k: str(v) for k, v in place.items()})
            SubElement(patch, "data", encoding="base64").text = base64.b64encode(gids).decode()

    def _add_object(self, placed: Element, objects: Element, look: Look) -> None:
        self._count_object()
        try:
            merged, properties = self.tilesets.merged(placed, self.folder)
            if nodes.is_on(merged, "visible", True):
                objects.append(_cleaned_object(merged, properties))
        except limits.OverLimit:
            raise
        except BadFile as error:
            self.problems.error(
                f'Object {placed.get("id", "")[:20]} in layer "{look.name}" cannot be read. {error}'
            )


def _cleaned_object(placed: Element, properties: dict[str, str]) -> Element:
    measures = {
        name: nodes.real(placed, name) for name in ("x", "y", "width", "height", "rotation")
    }
    if placed.find("point") is not None:
        measures["width"] = measures["height"] = 0
    cleaned = Element("object", {name: str(value) for name, value in measures.items()})
    cleaned.set("id", str(nodes.whole(placed, "id")))
    cleaned.set("gid", str(nodes.whole(placed, "gid", most=nodes.LARGEST_GID)))
    cleaned.set("opacity", str(min(max(nodes.real(placed, "opacity", 1), 0), 1)))
    cleaned.set("name", placed.get("name", "")[:60])
    cleaned.set("type", nodes.class_of(placed))
    nodes.add_properties(cleaned, properties)
    for outline in (placed.findall("polygon") + placed.findall("polyline"))[:1]:
        SubElement(cleaned, "polygon", points=_corners(outline))
    return cleaned


def _corners(outline: Element) -> str:
    """Of the outline's bounding box. They are written back, as a template's outline is shared."""
    xs, ys = [], []
    for pair in outline.get("points", "").split() or ["0,0"]:
        x, _, y = pair.partition(",")
        point = Element("point", x=x, y=y)
        xs.append(nodes.real(point, "x"))
        ys.append(nodes.real(point, "y"))
    corners = f"{min(xs)},{min(ys)} {max(xs)},{max(ys)}"
    outline.set("points", corners)
    return corners
