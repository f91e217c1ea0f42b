"""The tilesets for Tiled. Maps store tile ids, so tiles may be appended but never reordered."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL import Image

from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.board.art.walls import MASONRY
from hexfront.ui.kit.assets import building_image, icon_image, unit_image
from hexfront.ui.kit.palette import SIDE_NAMES, TERRAIN_COLOURS, side_name

from .buildings import BUILDINGS
from .decoration import PROPS_A_CLIMATE, draw_decoration
from .icons import exit_sign
from .unit_models import UNITS

TERRAINS = tuple(TERRAIN_COLOURS)
SIDES = range(len(SIDE_NAMES))
FIRST_UNITS, FIRST_BUILDINGS = 11, 5
PIECE = 96


@dataclass(frozen=True)
class Tile:
    image: Image.Image
    properties: dict[str, str]
    kind: str | None = None


def write_tilesets(folder: Path) -> None:
    (folder / "extensions").mkdir(parents=True, exist_ok=True)
    for name, flat in (("terrain-flat", True), ("terrain-pointy", False)):
        tiles = [Tile(_swatch(terrain, flat), {"terrain": terrain}) for terrain in TERRAINS]
        _write(folder / name, tiles, columns=len(tiles))
    _write(folder / "pieces", _pieces(), columns=4, centred=True)
    props = [Tile(image, {}) for image in draw_decoration()]
    _write(folder / "decoration", props, PROPS_A_CLIMATE, centred=True, drawn_by_game=False)
    _brush_icon().save(folder / "extensions" / "brush.png", optimize=True)


def _brush_icon() -> Image.Image:
    icon, tile = Image.new("RGBA", (224, 224)), _swatch("forest", flat=True)
    for corner in ((0, 0), (0, 112), (96, 56)):
        icon.alpha_composite(tile, corner)
    return icon.resize((48, 48), Image.Resampling.LANCZOS)


def _swatch(terrain: str, flat: bool) -> Image.Image:
    """A tile that looks right whichever way its neighbours lie, since Tiled cannot join them."""
    if terrain == "bridge":
        return terrain_image(terrain, ("river", "road", "river") * 2, 0, flat)
    if terrain in MASONRY:
        return terrain_image(terrain, (None,) * 6, 0, flat)
    return terrain_image(terrain, (terrain,) * 6, 0, flat)


def _pieces() -> list[Tile]:
    # Pieces added since the first release come last, so that they move no id.
    first_units, later_units = list(UNITS)[:FIRST_UNITS], list(UNITS)[FIRST_UNITS:]
    first_sites, later_sites = list(BUILDINGS)[:FIRST_BUILDINGS], list(BUILDINGS)[FIRST_BUILDINGS:]
    return [
        *(_piece(unit_image(kind, side), kind, side) for kind, side in product(first_units, SIDES)),
        *(
            _piece(building_image(kind, side), kind, side)
            for kind, side in product(first_sites, SIDES)
        ),
        *(_piece(exit_sign(side), "exit", side) for side in SIDES),
        *(_piece(building_image(kind, None), kind, None) for kind in first_sites),
        *(Tile(_fitted(icon_image(kind)), {}, kind) for kind in ("message", "step", "trigger")),
        Tile(_fitted(icon_image("goal")), {}, "objective"),
        *(
            _piece(building_image(kind, side), kind, side)
            for kind, side in product(later_sites, (*SIDES, None))
        ),
        *(_piece(unit_image(kind, side), kind, side) for kind, side in product(later_units, SIDES)),
    ]


def _piece(image: Image.Image, kind: str, side: int | None) -> Tile:
    return Tile(_fitted(image), {"side": side_name(side)}, kind)


def _fitted(image: Image.Image) -> Image.Image:
    if image.width > PIECE:
        return image.resize((PIECE, PIECE), Image.Resampling.LANCZOS)
    margin = (PIECE - image.width) // 2
    return image.crop((-margin, -margin, PIECE - margin, PIECE - margin))


def _write(
    stem: Path,
    tiles: Sequence[Tile],
    columns: int,
    centred: bool = False,
    drawn_by_game: bool = True,
) -> None:
    width, height = tiles[0].image.size
    rows = -(-len(tiles) // columns)
    sheet = Image.new("RGBA", (width * columns, height * rows))
    for index, tile in enumerate(tiles):
        sheet.paste(tile.image, (index % columns * width, index // columns * height))
    sheet.save(stem.with_suffix(".png"), optimize=True)

    root = Element("tileset", version="1.8", tiledversion="1.8.2", name=stem.name)
    root.attrib |= _text(tilewidth=width, tileheight=height, tilecount=rows * columns)
    root.set("columns", str(columns))
    if centred:
        root.set("objectalignment", "center")
    if drawn_by_game:
        properties = SubElement(root, "properties")
        SubElement(properties, "property", name="hexfront_art", type="bool", value="true")
    source = f"{stem.name}.png"
    SubElement(root, "image", _text(source=source, width=sheet.width, height=sheet.height))
    root.extend(
        _tile_element(n, tile) for n, tile in enumerate(tiles) if tile.kind or tile.properties
    )
    indent(root, " ")
    xml = f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
    stem.with_suffix(".tsx").write_text(xml, encoding="utf-8", newline="\n")


def _tile_element(index: int, tile: Tile) -> Element:
    element = Element("tile", id=str(index))
    if tile.kind:
        element.set("type", tile.kind)
    if tile.properties:
        properties = SubElement(element, "properties")
        for name, value in tile.properties.items():
            SubElement(properties, "property", name=name, value=value)
    return element


def _text(**attributes: object) -> dict[str, str]:
    return {name: str(value) for name, value in attributes.items()}
