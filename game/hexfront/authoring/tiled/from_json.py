"""Tiled's JSON formats as the XML that means the same. Raises ValueError for a wrong shape."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from hexfront.authoring.battlefield import limits

_Json = dict[str, Any]
_LAYER_TAGS = {"tilelayer": "layer", **{tag: tag for tag in ("objectgroup", "imagelayer", "group")}}
_MOST = {
    "layers": limits.OBJECTS,
    "objects": limits.OBJECTS,
    "tilesets": limits.TILESETS,
    "tiles": limits.DIFFERENT_TILES,
}


class FromJson:
    """The converter of one map's JSON files. It counts what it makes, as XML takes more memory."""

    def __init__(self) -> None:
        self._made = 0

    def tree(self, data: object, expected: str) -> Element:
        if not isinstance(data, dict):
            raise ValueError("it is a list")
        kind = data.get("type", expected)
        if kind == "tileset":
            return self._tileset(data)
        if kind == "template":
            root = Element("template")
            _adopt(root, map(self._tileset, _children(data, "tileset")))
            _adopt(root, map(self._object, _children(data, "object")))
            return root
        if kind != "map" or "layers" not in data:
            raise ValueError('it lacks "layers" or has the wrong "type"')
        root = self._node("map", data)
        _adopt(root, map(self._tileset, _children(data, "tilesets")))
        _adopt(root, (self._layer(layer, 1) for layer in _children(data, "layers")))
        return root

    def properties(self, entries: list[_Json], depth: int = 1) -> Element:
        """Raises only OverLimit."""
        limits.require(len(entries), limits.PROPERTIES, "properties on one thing")
        holder = Element("properties")
        _adopt(holder, (self._property("property", entry, depth) for entry in entries))
        return holder

    def _node(self, tag: str, data: _Json) -> Element:
        plain = {k: _scalar(v) for k, v in data.items() if not isinstance(v, dict | list | None)}
        # Only of an object or a tile is "type" the class.
        if tag not in ("object", "tile"):
            plain.pop("type", None)
        node = self._element(tag, plain)
        given = data.get("properties")
        # Before Tiled 1.2 they were one object, as the members of a class still are.
        if given:
            entries = _named(given) if isinstance(given, dict) else _children(data, "properties")
            node.append(self.properties(entries))
        return node

    def _property(self, tag: str, data: _Json, depth: int) -> Element:
        limits.require(depth, limits.NESTING, "levels of nesting")
        name, value = _scalar(data.get("name")), data.get("value")
        # A project spells it with a capital, and a map without.
        custom = _scalar(data.get("propertytype") or data.get("propertyType"))
        entry = self._element(tag, {"name": name, "propertytype": custom})
        if isinstance(value, dict):
            entry.append(self.properties(_named(value), depth + 1))
        elif isinstance(value, list):
            limits.require(len(value), limits.TEXT_LENGTH, f'items in the property "{name}"')
            items = (item if isinstance(item, dict) else {"value": item} for item in value)
            _adopt(entry, (self._property("item", item, depth + 1) for item in items))
        else:
            entry.set("value", _scalar(value))
            is_number = type(value) is int and data.get("type") != "object"
            entry.set("type", "int" if is_number else _scalar(data.get("type")))
        return entry

    def _tileset(self, data: _Json) -> Element:
        node = _add_image(self._node("tileset", data), data)
        _adopt(node, (self._node("tileoffset", each) for each in _children(data, "tileoffset")))
        if isinstance(data.get("tiles"), dict) or "tileproperties" in data:
            raise ValueError("its tiles are in the format from before Tiled 1.2")
        _adopt(node, map(self._tile, _children(data, "tiles")))
        return node

    def _tile(self, data: _Json) -> Element:
        node = _add_image(self._node("tile", data), data)
        if frames := _children(data, "animation"):
            _adopt(SubElement(node, "animation"), (self._node("frame", each) for each in frames))
        return node

    def _layer(self, data: _Json, depth: int) -> Element:
        limits.require(depth, limits.NESTING, "levels of nesting")
        tag = _LAYER_TAGS.get(_scalar(data.get("type")))
        if tag is None:
            raise ValueError(f'the layer "{data.get("name")}" has an unknown "type"')
        node = _add_image(self._node(tag, data), data)
        _adopt(node, (self._layer(layer, depth + 1) for layer in _children(data, "layers")))
        _adopt(node, map(self._object, _children(data, "objects")))
        if tag == "layer":
            cells = SubElement(node, "data", encoding=node.get("encoding", "csv"))
            cells.set("compression", node.get("compression", ""))
            cells.text = _cells(data)
            for chunk in _children(data, "chunks"):
                cells.append(self._node("chunk", chunk))
                cells[-1].text = _cells(chunk)
        return node

    def _object(self, data: _Json) -> Element:
        node = self._node("object", data)
        for shape in ("polygon", "polyline"):
            if points := _children(data, shape):
                SubElement(
                    node, shape, points=" ".join(f"{p.get('x')},{p.get('y')}" for p in points)
                )
        for words in _children(data, "text"):
            node.append(self._node("text", words))
            node[-1].text = node[-1].get("text")
        for shape in ("point", "ellipse", "capsule"):
            if data.get(shape):
                SubElement(node, shape)
        return node

    def _element(self, tag: str, attributes: dict[str, str]) -> Element:
        self._made += 1
        limits.require(self._made, limits.JSON_PARTS, "objects, tiles and properties in JSON")
        return Element(tag, attributes)


def _adopt(parent: Element, children: Iterable[Element]) -> None:
    # `extend` turns whatever an iterator raises into a TypeError.
    parent.extend(list(children))


def _children(data: _Json, key: str) -> list[_Json]:
    found = data.get(key) or []
    found = [found] if isinstance(found, dict) else found
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise ValueError(f'"{key}" must hold objects')
    if key in _MOST:
        limits.require(len(found), _MOST[key], key)
    return found


def _scalar(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _named(values: _Json) -> list[_Json]:
    return [{"name": name, "value": value} for name, value in values.items()]


def _add_image(node: Element, data: _Json) -> Element:
    keys = {"source": "image", "width": "imagewidth", "height": "imageheight"}
    keys["trans"] = "transparentcolor"
    if data.get("image"):
        SubElement(
            node, "image", {to: _scalar(data[key]) for to, key in keys.items() if key in data}
        )
    return node


def _cells(data: _Json) -> str:
    cells = data.get("data")
    if not isinstance(cells, list):
        return _scalar(cells)
    limits.require(len(cells), limits.CELLS, f'cells in the layer "{data.get("name", "")}"')
    # Joining a string for each cell would take thirty times the memory.
    return str(cells)[1:-1].replace("'", "")
