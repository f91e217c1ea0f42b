"""A map's tilesets and templates, brought into its tree, for pytmx reads neither reliably."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from hexfront.authoring.battlefield import limits
from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.files import Files, MissingFile
from hexfront.authoring.tiled.kit import BUNDLED_KIT
from hexfront.authoring.tiled.properties import PropertyReader
from hexfront.authoring.tiled.shapes import SIZED
from hexfront.errors import BadFile
from hexfront.files.locating import locate
from hexfront.storage.installed_packs import packs_around

TILE_BITS = 0x0FFFFFFF
"""The rest of a gid says how the tile is turned."""
_TEMPLATES_FIRST_GID = 0x08000000
_ROOM_IN_A_TILESET = (TILE_BITS - _TEMPLATES_FIRST_GID) // limits.TILESETS


class Labels(NamedTuple):
    """What the author wrote on an object, tile or tileset. pytmx would misread it."""

    class_name: str
    properties: dict[str, str]
    text: Element | None = None
    """Of a text object."""


class Tilesets:
    """The tilesets and templates of one map, each read once."""

    def __init__(self, root: Element, folder: Path, files: Files, reader: PropertyReader) -> None:
        self._files, self._reader = files, reader
        self._packs = packs_around(folder)
        self.labels: list[Labels] = []
        """An element's attribute `labels` is its place here."""
        self._templates: dict[Path, tuple[Element, dict[str, str]] | BadFile] = {}
        self._located: dict[tuple[Path, str], Path] = {}
        self._borrowed: dict[Path, int] = {}
        self.elements: list[Element] = []
        """Each whole, with only what we use. One that cannot be read has a `fault`."""
        entries = root.findall("tileset")
        limits.require(len(entries), limits.TILESETS, "tilesets")
        most = _TEMPLATES_FIRST_GID - 1
        firsts = [nodes.whole(entry, "firstgid", least=1, most=most) for entry in entries]
        for entry, first in zip(entries, firsts, strict=True):
            # A tileset that has grown since the map was saved must not spill into the next.
            end = min((other for other in firsts if other > first), default=most + 1)
            self._add(entry, folder, first, end - first)

    def label(
        self,
        node: Element,
        class_name: str,
        properties: dict[str, str],
        text: Element | None = None,
    ) -> None:
        node.set("labels", str(len(self.labels)))
        self.labels.append(Labels(class_name, properties, text))

    def merged(
        self, placed: Element, folder: Path, trail: tuple[Path, ...] = ()
    ) -> tuple[Element, dict[str, str]]:
        """An object laid over its template, and the properties of both. Raises BadFile."""
        own = self._reader.own(placed)
        written = placed.get("template")
        if not written:
            return placed, own
        if (folder, written) not in self._located:
            self._located[folder, written] = locate(folder, written)
        base, inherited = self._template(self._located[folder, written], trail)
        self._files.spend(len(inherited), limits.Budget.PROPERTIES)
        given = {name: value for name, value in placed.items() if value}
        given["type"] = nodes.class_of(placed) or nodes.class_of(base)
        merged = Element("object", base.attrib | given)
        merged.extend(_shapes(placed) or _shapes(base))
        return merged, inherited | own

    def _template(self, path: Path, trail: tuple[Path, ...]) -> tuple[Element, dict[str, str]]:
        if path in trail:
            circle = " uses ".join(f'"{each.name}"' for each in (*trail, path))
            raise limits.OverLimit(f"The templates form a cycle: {circle}. Detach one of them.")
        limits.require(len(trail) + 1, limits.TEMPLATE_DEPTH, "templates that use one another")
        if path not in self._templates:
            try:
                self._templates[path] = self._read_template(path, (*trail, path))
            except limits.OverLimit:
                raise
            except BadFile as error:
                self._templates[path] = BadFile(f"Its template cannot be used. {error}")
        found = self._templates[path]
        if isinstance(found, BadFile):
            raise BadFile(str(found))
        return found

    def _read_template(self, path: Path, trail: tuple[Path, ...]) -> tuple[Element, dict[str, str]]:
        root = self._files.tree(path, "template")
        pattern, entry = root.find("object"), root.find("tileset")
        if pattern is None:
            raise BadFile(f'"{path.name}" holds no object.')
        if gid := nodes.whole(pattern, "gid", most=nodes.LARGEST_GID):
            index = -1 if entry is None else (gid & TILE_BITS) - nodes.whole(entry, "firstgid", 1)
            if entry is None or not 0 <= index < _ROOM_IN_A_TILESET:
                raise BadFile(f'"{path.name}" uses a tile that is not in its tileset.')
            pattern.set("gid", str((gid & ~TILE_BITS) | (self._borrow(entry, path) + index)))
        return self.merged(pattern, path.parent, trail)

    def _borrow(self, entry: Element, template: Path) -> int:
        """The first gid of a template's tileset, which the map itself need not have."""
        source = entry.get("source")
        key = locate(template.parent, source) if source else template
        if key not in self._borrowed:
            limits.require(len(self.elements) + 1, limits.TILESETS, "tilesets")
            self._borrowed[key] = _TEMPLATES_FIRST_GID + len(self._borrowed) * _ROOM_IN_A_TILESET
            self._add(entry, template.parent, self._borrowed[key], _ROOM_IN_A_TILESET)
        return self._borrowed[key]

    def _add(self, entry: Element, folder: Path, first: int, room: int) -> None:
        source = entry.get("source")
        try:
            if source:
                tileset = self._cleaned(*self._read(locate(folder, source)), room)
            else:
                tileset = self._cleaned(entry, folder, room)
        except limits.OverLimit:
            raise
        except BadFile as error:
            fault = str(error)
            if isinstance(error, MissingFile):
                fault += " If it has moved, put it back, or open the map in Tiled and locate it."
            tileset = Element("tileset", name=source or entry.get("name", ""), fault=fault)
        tileset.set("firstgid", str(first))
        self.elements.append(tileset)

    def _cleaned(self, original: Element, folder: Path, room: int) -> Element:
        """Without collision shapes, Wang sets and all else that we have no use for."""
        sizes = ("tilewidth", "tileheight", "spacing", "margin", "tilecount")
        tileset = Element("tileset", {name: str(nodes.whole(original, name)) for name in sizes})
        tileset.set("name", original.get("name", "")[:200])
        tileset.set("fault", "")
        for name in ("objectalignment", "tilerendersize", "fillmode"):
            tileset.set(name, nodes.word(original, name))
        self.label(tileset, "", self._reader.shown(original, "tileset"))
        nodes.add_image(tileset, original, folder)
        for shift in original.findall("tileoffset")[:1]:
            SubElement(tileset, "tileoffset", {name: str(nodes.real(shift, name)) for name in "xy"})
        tiles = original.findall("tile")
        self._files.spend(len(tiles), limits.Budget.TILES)
        for each in tiles:
            if (index := nodes.whole(each, "id")) < room:
                box = (nodes.whole(each, name) for name in ("x", "y", "width", "height"))
                tile = SubElement(tileset, "tile", id=str(index), box=" ".join(map(str, box)))
                self.label(tile, nodes.class_of(each), self._reader.own(each))
                nodes.add_image(tile, each, folder)
                tile.set("timing", self._timing(each, room))
        return tileset

    def _timing(self, tile: Element, room: int) -> str:
        """Each frame as `tile:milliseconds`. One that is faulty is left out, as it is only art."""
        frames, timing = tile.findall("animation/frame"), []
        self._files.spend(len(frames), limits.Budget.FRAMES)
        for frame in frames:
            with suppress(BadFile):
                index = nodes.whole(frame, "tileid", most=room - 1)
                timing.append(f"{index}:{nodes.whole(frame, 'duration')}")
        return " ".join(timing)

    def _read(self, path: Path) -> tuple[Element, Path]:
        """A tileset and its folder. A map or a pack that was sent without its kit gets ours."""
        stock = BUNDLED_KIT / path.name.casefold()
        is_kit = path.parent.name.casefold() == BUNDLED_KIT.name and stock.is_file()
        try:
            if not is_kit or all(map(path.is_relative_to, self._packs)):
                return self._files.tree(path, "tileset"), path.parent
        except MissingFile:
            if not is_kit:
                raise
        return self._files.tree(stock, "tileset"), BUNDLED_KIT


def _shapes(placed: Element) -> list[Element]:
    forms = ("polygon", "polyline", "point", "text", *SIZED)
    return [each for each in placed if each.tag in forms][:1]
