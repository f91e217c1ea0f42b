"""Writing a draft as a map made from the kit, laid out as a tidy author would."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL import Image

from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.battlefield.pieces import SCRIPT, role_of
from hexfront.authoring.battlefield.values import whole_number
from hexfront.authoring.tiled.geometry import Geometry
from hexfront.authoring.tiled.kit import KitTileset, provide_kit, read_kit_tileset
from hexfront.authoring.tiled.own_tiles import OwnTiles
from hexfront.authoring.tiled.shapes import outline
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.rules.hexes import Offset
from hexfront.rules.ruleset import RuleSet

_LAYERS = {"building": "Buildings", "unit": "Units", None: "Story"}
_FLAGS = ("fog", "vip", "key", "acted", "aboard", "repeat", "secret", "known", "bonus")
_ENUMS = {"side": "Side", "to_move": "Side", "stance": "Stance"}
_TEXTS = ("title", "briefing", "text", "until", "rules", "group", "arrives")
_CHUNK = 16
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def fit_for_xml(text: str) -> str:
    """A file's name can hold characters that XML cannot, even as references."""
    return _NOT_IN_XML.sub("\ufffd", text)


def require_new_map(path: Path) -> None:
    if path.suffix.casefold() != ".tmx":
        raise BadFile(f"{path}: the name of a new map must end in .tmx.")
    if os.path.lexists(path):
        raise BadFile(f"{path} exists already, and is left as it is. Choose another name.")


def write_map(
    path: Path,
    draft: Draft,
    rules: RuleSet,
    *,
    overwrite: bool = False,
    painted: Mapping[Offset, Image.Image] = {},
) -> None:
    """With a copy of the kit beside it. `painted` hexes get those tiles. Raises BadFile."""
    if not overwrite:
        require_new_map(path)
    kit = provide_kit(path.parent)
    shape = "flat" if draft.layout.flat else "pointy"
    terrain = read_kit_tileset(kit / f"terrain-{shape}.tsx")
    pieces = read_kit_tileset(kit / "pieces.tsx")
    geometry = Geometry(draft.layout, *terrain.size, side=max(terrain.size) // 2)

    root = _map(draft, geometry)
    _add_properties(root, draft.properties)
    first = 1
    for tileset in (terrain, pieces, read_kit_tileset(kit / "decoration.tsx")):
        source = Path(os.path.relpath(tileset.path.resolve(), path.parent.resolve())).as_posix()
        _child(root, "tileset", firstgid=first, source=source)
        first += tileset.count
    own = OwnTiles(first)
    own.add_rules(draft, rules, terrain)
    own.add_painted(draft, painted, terrain.size)
    root.extend(own.tilesets)
    _add_terrain(root, draft, terrain, own)
    _add_decoration_layer(root, 2 + len(_LAYERS))
    gids = {key: 1 + terrain.count + index for key, index in pieces.tiles.items()} | own.pieces
    layers = {
        role: _child(root, "objectgroup", id=number, name=name)
        for number, (role, name) in enumerate(_LAYERS.items(), 2)
    }
    numbers = count(max((piece.number or 0 for piece in draft.pieces), default=0) + 1)
    for piece in draft.pieces:
        layer = layers.get(role_of(piece.kind, rules), layers[None])
        placed = _child(layer, "object", id=piece.number or next(numbers))
        if piece.name:
            placed.set("name", piece.name)
        if piece.area:
            _describe_shape(placed, piece, geometry)
        else:
            _describe(placed, piece, rules, geometry, gids, pieces.size)
    root.set("nextlayerid", str(len(layers) + 3))
    root.set("nextobjectid", str(next(numbers)))
    indent(root, " ")
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
    write_atomically(path, fit_for_xml(text).replace(" />", "/>").encode())


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _map(draft: Draft, geometry: Geometry) -> Element:
    columns, rows = zip(*draft.terrain, strict=True)
    attributes = {
        "version": "1.8",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "width": max(*columns, 0) + 1,
        "height": max(*rows, 0) + 1,
        "tilewidth": geometry.width,
        "tileheight": geometry.height,
        "infinite": 0,
        "hexsidelength": geometry.side,
        "staggeraxis": "x" if draft.layout.flat else "y",
        "staggerindex": "even" if draft.layout.even else "odd",
    }
    # Only an infinite map can keep negative coordinates, or a board far from 0,0, as they are.
    if not (0 <= min(columns) <= _CHUNK and 0 <= min(rows) <= _CHUNK):
        attributes |= {"infinite": 1, "width": _CHUNK, "height": _CHUNK}
    return Element("map", {name: str(value) for name, value in attributes.items()})


def _add_terrain(root: Element, draft: Draft, tileset: KitTileset, own: OwnTiles) -> None:
    stock = {name: index + 1 for (name, _), index in tileset.tiles.items()}
    gids = {at: stock.get(name) for at, name in draft.terrain.items()} | own.grounds
    if lacking := sorted({draft.terrain[at] for at, gid in gids.items() if not gid}):
        raise BadFile(f"{tileset.path} has no tile for the terrain {', '.join(lacking)}.")

    def csv(columns: Iterable[int], rows: Iterable[int]) -> str:
        lines = (",".join(str(gids.get((c, r), 0)) for c in columns) for r in rows)
        return "\n" + ",\n".join(lines) + "\n"

    width, height = int(root.attrib["width"]), int(root.attrib["height"])
    layer = _child(root, "layer", id=1, name="Terrain", width=width, height=height)
    data = _child(layer, "data", encoding="csv")
    if root.get("infinite") == "0":
        data.text = csv(range(width), range(height))
        return
    for top, left in sorted({(r - r % _CHUNK, c - c % _CHUNK) for c, r in draft.terrain}):
        chunk = _child(data, "chunk", x=left, y=top, width=_CHUNK, height=_CHUNK)
        chunk.text = csv(range(left, left + _CHUNK), range(top, top + _CHUNK))


def _add_decoration_layer(root: Element, number: int) -> None:
    width, height = int(root.attrib["width"]), int(root.attrib["height"])
    layer = _child(root, "layer", id=number, name="Decoration", width=width, height=height)
    data = _child(layer, "data", encoding="csv")
    if root.get("infinite") == "0":
        data.text = "\n" + ",\n".join([",".join("0" * width)] * height) + "\n"


def _describe_shape(placed: Element, piece: Piece, geometry: Geometry) -> None:
    placed.attrib |= {"type": piece.kind, "x": "0", "y": "0"}
    _add_properties(placed, piece.properties)
    points = " ".join(f"{x:.15g},{y:.15g}" for x, y in outline(piece.area, geometry))
    _child(placed, "polygon", points=points)


def _describe(
    placed: Element,
    piece: Piece,
    rules: RuleSet,
    geometry: Geometry,
    gids: Mapping[tuple[str, str], int],
    size: tuple[int, int],
) -> None:
    """Only what differs from its tile is written on the object."""
    properties, side = dict(piece.properties), piece.properties.get("side", "neutral")
    entry = rules.units.get(piece.kind) or rules.buildings.get(piece.kind)
    sprite = entry.sprite if entry else ""
    wanted = ((kind, colour) for kind in (piece.kind, sprite) for colour in (side, "", "red"))
    kind, colour = next((each for each in wanted if each in gids), ("", ""))
    (x, y), (width, height) = geometry.centre(piece.at), size
    if "aboard" in properties or role_of(piece.kind, rules) in (*SCRIPT, "message", "step"):
        # Small and in a corner, so that what else is on the hex can still be seen and picked.
        width, height = width // 2, height // 2
        x += width / 2 * (1 if "aboard" in properties else -1)
        y -= height / 2
    if kind != piece.kind:
        placed.set("type", piece.kind)
    if kind:
        placed.set("gid", str(gids[kind, colour]))
    else:
        x, y = x - width / 2, y - height / 2
    for name, value in (("x", x), ("y", y), ("width", width), ("height", height)):
        placed.set(name, f"{value:.15g}")
    if colour == side:
        properties.pop("side", None)
    _add_properties(placed, properties)


def _add_properties(node: Element, properties: Mapping[str, str]) -> None:
    """Typed, so that Tiled offers a tick box, a number field or a list."""
    if not properties:
        return
    holder = _child(node, "properties")
    for name, value in sorted(properties.items()):
        entry = _child(holder, "property", name=name)
        if name in _ENUMS:
            entry.set("propertytype", _ENUMS[name])
        elif name in _FLAGS and value in ("true", "false"):
            entry.set("type", "bool")
        elif name not in _TEXTS and str(whole_number(value)) == value and len(value) < 10:
            entry.set("type", "int")
        if "\n" in value:
            entry.text = value
        else:
            entry.set("value", value)
