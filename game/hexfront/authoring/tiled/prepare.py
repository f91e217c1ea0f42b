"""Rewriting a map as the plain kind that pytmx reads correctly.

Groups are dissolved, hidden objects dropped, templates merged, tilesets embedded, and every number
checked. Cells stay in arrays, and pytmx is shown each different tile once.
"""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.misplaced import warn_of_misplaced
from hexfront.authoring.battlefield.pieces import SHAPED
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.geometry import Geometry, Point
from hexfront.authoring.tiled.layer_data import packed_gids
from hexfront.authoring.tiled.properties import PropertyReader
from hexfront.authoring.tiled.shapes import SIZED
from hexfront.authoring.tiled.tilesets import TILE_BITS, Labels, Tilesets
from hexfront.errors import BadFile
from hexfront.rules.hexes import Layout
from hexfront.spelling import fold

LOST = 0xF0000000
"""The gid of cells that could not be read. Having turns but no tile, it is no real one."""
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_LARGEST_TILE = 8192
_HIDDEN_LAYERS_READ = 100


@dataclass(frozen=True)
class LayerLook:
    """How a layer is shown, with what its groups add."""

    name: str = ""
    offset: Point = (0, 0)
    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1)
    top_down: bool = True
    """Whether its objects are drawn by their y, or else in the order written."""
    hidden_by: str | None = None
    """The name of the hidden layer or group that keeps it from view."""

    def inside(self, layer: Element) -> "LayerLook":
        x, y = self.offset
        colour = re.fullmatch(r"#?((?:[0-9a-f]{2}){3,4})", nodes.word(layer, "tintcolor"))
        alpha, *tint = bytes.fromhex((colour[1] if colour else "").rjust(8, "f"))
        name = layer.get("name", "")[:200]
        return LayerLook(
            name,
            (x + nodes.real(layer, "offsetx"), y + nodes.real(layer, "offsety")),
            self.opacity * min(max(nodes.real(layer, "opacity", 1), 0), 1) * alpha / 255,
            tuple(mine * other / 255 for mine, other in zip(self.tint, tint, strict=True)),
            nodes.word(layer, "draworder") != "index",
            self.hidden_by if nodes.is_on(layer, "visible", True) else name,
        )


class Patch(NamedTuple):
    """A tile layer, or one chunk of it."""

    left: int
    top: int
    gids: NDArray[np.uint32]
    """By row and column; 0 for an empty cell."""


@dataclass
class Prepared:
    """A map's tree as pytmx is to read it, and what is kept apart from that."""

    geometry: Geometry
    root: Element
    """The `name` of each layer of objects or of an image is its index in `looks`."""
    properties: dict[str, str]
    labels: list[Labels]
    looks: list[LayerLook] = field(default_factory=list)
    patches: dict[int, list[Patch]] = field(default_factory=dict)
    """Under their layer's index in `looks`."""
    gids: list[int] = field(default_factory=list)
    """Each one that is painted, in the order of the one tile layer in `root`."""


def prepare(
    original: Element, folder: Path, files: Files, reader: PropertyReader, problems: Problems
) -> Prepared:
    """Raises BadFile if nothing more can be read."""
    geometry, properties = _geometry(original), reader.shown(original, "map")
    tilesets = Tilesets(original, folder, files, reader)
    prepared = Prepared(geometry, Element("map"), properties, tilesets.labels)
    size = nodes.whole(original, "width"), nodes.whole(original, "height")
    infinite = nodes.is_on(original, "infinite")
    layers = _Layers(
        prepared, tilesets, folder, files, reader, problems, None if infinite else size
    )
    layers.add(original, LayerLook())
    layers.unpack()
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


class _Packed(NamedTuple):
    """A patch that has been measured but not yet unpacked."""

    layer: int
    data: Element
    holder: Element
    box: tuple[int, int, int, int]


@dataclass
class _Layers:
    prepared: Prepared
    tilesets: Tilesets
    folder: Path
    files: Files
    reader: PropertyReader
    problems: Problems
    size: tuple[int, int] | None
    """None for an infinite map."""
    packed: list[_Packed] = field(default_factory=list)
    hidden: list[tuple[Element, LayerLook]] = field(default_factory=list)
    tiles: int = 0
    objects: int = 0

    def add(self, group: Element, outer: LayerLook) -> None:
        for layer in group:
            if layer.tag not in _LAYER_TAGS:
                continue
            if not nodes.is_on(layer, "visible", True):
                with suppress(BadFile):
                    look = outer.inside(layer)
                    self.hidden += [(each, look) for each in layer.iter("layer")]
                continue
            try:
                self._add_layer(layer, outer.inside(layer))
            except limits.OverLimit:
                raise
            except BadFile as error:
                self._report(layer.get("name", ""), error)

    def unpack(self) -> None:
        """Only now that all are measured, so that too many cells are refused at once."""
        gids: set[int] = set()
        for each in self.packed:
            try:
                cells = _unpacked(each)
            except BadFile as error:
                self._report(self.prepared.looks[each.layer].name, error)
                cells = np.full((each.box[3], each.box[2]), LOST, np.uint32)
            self._keep(each, cells, gids)
        # Hidden layers count for nothing, and are read only to explain missing terrain.
        for layer, look in self.hidden[:_HIDDEN_LAYERS_READ]:
            self.prepared.looks.append(look)
            with suppress(BadFile):
                for each in self._measured(layer, look):
                    self._keep(each, _unpacked(each), gids)
        self.prepared.gids = sorted(gids - {0, LOST})
        if count := len(self.prepared.gids):
            row = SubElement(self.prepared.root, "layer", width=str(count), height="1")
            raw = np.array(self.prepared.gids, "<u4").tobytes()
            SubElement(row, "data", encoding="base64").text = base64.b64encode(raw).decode()

    def _keep(self, packed: _Packed, cells: NDArray[np.uint32], gids: set[int]) -> None:
        new = set(np.unique(cells).tolist()) - gids
        limits.require(len(gids) + len(new), limits.DIFFERENT_TILES, "different tiles painted")
        gids |= new
        self.prepared.patches.setdefault(packed.layer, []).append(Patch(*packed.box[:2], cells))

    def _report(self, layer: str, error: BadFile) -> None:
        self.problems.error(
            f'The layer "{layer}" cannot be read. {error} Go back to an earlier copy of the map.'
        )

    def _add_layer(self, layer: Element, look: LayerLook) -> None:
        self._count_objects(1)
        properties = self.reader.shown(layer, "layer")
        warn_of_misplaced(properties, (), f'the layer "{look.name}"', self.problems)
        if layer.tag == "group":
            self.add(layer, look)
            return
        root, index = self.prepared.root, str(len(self.prepared.looks))
        self.prepared.looks.append(look)
        if layer.tag == "layer":
            self.packed += self._measured(layer, look)
        elif layer.tag == "objectgroup":
            objects = SubElement(root, "objectgroup", name=index)
            self._count_objects(len(layer.findall("object")))
            for placed in layer.findall("object"):
                self._add_object(placed, objects, look)
        else:
            picture = Element("imagelayer", name=index)
            nodes.add_image(picture, layer, self.folder)
            root.extend([picture] if len(picture) else [])

    def _count_objects(self, count: int) -> None:
        self.objects += count
        limits.require(self.objects, limits.OBJECTS, "objects and layers")

    def _measured(self, layer: Element, look: LayerLook) -> Iterator[_Packed]:
        """The patches of the layer whose look was added last."""
        data = layer.find("data")
        data = Element("data") if data is None else data
        chunks = data.findall("chunk")
        self.files.spend(len(chunks), limits.Budget.CHUNKS)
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
            yield _Packed(len(self.prepared.looks) - 1, data, holder, (left, top, width, height))

    def _add_object(self, placed: Element, objects: Element, look: LayerLook) -> None:
        try:
            merged, properties = self.tilesets.merged(placed, self.folder)
            if nodes.is_on(merged, "visible", True):
                cleaned = _cleaned_object(merged, self.files)
                self.tilesets.label(
                    cleaned, nodes.class_of(merged), properties, merged.find("text")
                )
                objects.append(cleaned)
        except limits.OverLimit:
            raise
        except BadFile as error:
            self.problems.error(
                f'Object {placed.get("id", "")[:20]} in layer "{look.name}" cannot be read. {error}'
            )


def _unpacked(packed: _Packed) -> NDArray[np.uint32]:
    _, _, width, height = packed.box
    raw = packed_gids(packed.data, packed.holder, width * height)
    cells = np.frombuffer(raw, "<u4").reshape(height, width)
    return np.where(cells & TILE_BITS, cells, 0).astype(np.uint32)


def _cleaned_object(placed: Element, files: Files) -> Element:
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
    cleaned.set("form", next((each.tag for each in placed if each.tag in SIZED), "rectangle"))
    for outline in (placed.findall("polygon") + placed.findall("polyline"))[:1]:
        whole = fold(nodes.class_of(placed)) in SHAPED
        SubElement(cleaned, "polygon", points=_corners(outline, whole, files))
        cleaned.set("form", outline.tag)
    return cleaned


def _corners(outline: Element, whole: bool, files: Files) -> str:
    """All of them, or its bounding box. That is written back, as templates share outlines."""
    written, corners = outline.get("points", ""), []
    written = written if whole else outline.get("box", written)
    files.spend(written.count(","), limits.Budget.CORNERS)
    for pair in written.split() or ["0,0"]:
        x, _, y = pair.partition(",")
        point = Element("point", x=x, y=y)
        corners.append((nodes.real(point, "x"), nodes.real(point, "y")))
    xs, ys = zip(*corners, strict=True)
    outline.set("box", f"{min(xs)},{min(ys)} {max(xs)},{max(ys)}")
    return " ".join(f"{x},{y}" for x, y in corners) if whole else outline.attrib["box"]
