"""Tiles for what the kit lacks, with their pictures inside the map that is being written."""

import base64
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from hexfront.authoring.battlefield.draft import Draft
from hexfront.authoring.own_art import dressed, piece_image, stock_ground
from hexfront.authoring.tiled.kit import BUNDLED_KIT, KitTileset, read_kit_tileset
from hexfront.rules.hexes import Offset
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.storage.pictures import encode_png


class OwnTiles:
    """Tilesets to embed, numbered on from `first_gid`."""

    def __init__(self, first_gid: int) -> None:
        self.tilesets: list[Element] = []
        self.grounds: dict[Offset, int] = {}
        """The gid for each hex that no tile of the kit shows truly."""
        self.pieces: dict[tuple[str, str], int] = {}
        """By class and side."""
        self._next = first_gid

    def add_rules(self, draft: Draft, rules: RuleSet, terrain: KitTileset) -> None:
        """For Tiled to show. The game draws these from the rule set, as it does the kit's."""
        tileset, gids = self._tileset(rules.name, drawn_by_game=True), {}
        for name in sorted(set(draft.terrain.values()) & rules.terrain.keys()):
            kind = rules.terrain[name]
            if (name, "") not in terrain.tiles or kind.sprite or kind.colour or kind.looks_like:
                ground = _kit_picture(terrain.path.name, stock_ground(rules, name))
                gids[name] = self._tile(tileset, dressed(ground, kind, rules), terrain=name)
        self.grounds |= {at: gids[name] for at, name in draft.terrain.items() if name in gids}

        tileset = self._tileset(f"{rules.name} pieces", drawn_by_game=True)
        tileset.set("objectalignment", "center")
        for piece in draft.pieces:
            entry = rules.units.get(piece.kind) or rules.buildings.get(piece.kind)
            side = piece.properties.get("side", "neutral")
            png = entry and rules.pictures.get(entry.sprite)
            if png and (piece.kind, side) not in self.pieces:
                image = piece_image(png, SIDE_NAMES.index(side) if side in SIDE_NAMES else None)
                self.pieces[piece.kind, side] = self._tile(tileset, image, piece.kind, side=side)

    def add_painted(
        self, draft: Draft, painted: Mapping[Offset, Image.Image], size: tuple[int, int]
    ) -> None:
        """The tiles with which the map's author painted the ground."""
        tileset, gids = self._tileset("Painted ground", drawn_by_game=False), {}
        for at, image in painted.items():
            if name := draft.terrain.get(at):
                if (name, id(image)) not in gids:
                    gids[name, id(image)] = self._tile(tileset, image.resize(size), terrain=name)
                self.grounds[at] = gids[name, id(image)]

    def _tileset(self, name: str, *, drawn_by_game: bool) -> Element:
        tileset = Element("tileset", firstgid=str(self._next), name=name, columns="0")
        if drawn_by_game:
            holder = SubElement(tileset, "properties")
            SubElement(holder, "property", name="hexfront_art", type="bool", value="true")
        return tileset

    def _tile(self, tileset: Element, image: Image.Image, kind: str = "", **properties: str) -> int:
        index, (width, height) = self._next - int(tileset.attrib["firstgid"]), map(str, image.size)
        if not index:
            self.tilesets.append(tileset)
        tileset.attrib |= {"tilewidth": width, "tileheight": height, "tilecount": str(index + 1)}
        tile = SubElement(tileset, "tile", {"id": str(index)} | ({"type": kind} if kind else {}))
        holder = SubElement(tile, "properties")
        for name, value in properties.items():
            SubElement(holder, "property", name=name, value=value)
        picture = SubElement(tile, "image", format="png", width=width, height=height)
        data = SubElement(picture, "data", encoding="base64")
        data.text = base64.b64encode(encode_png(image)).decode()
        self._next += 1
        return self._next - 1


def _kit_picture(file: str, terrain: str) -> Image.Image:
    """The kit's terrain is one row of tiles. One that it lacks is plain, as on the board."""
    tileset = read_kit_tileset(BUNDLED_KIT / file)
    index = tileset.tiles.get((terrain, ""), tileset.tiles["plain", ""])
    width, height = tileset.size
    with Image.open(tileset.path.with_suffix(".png")) as sheet:
        row: Image.Image = sheet.convert("RGBA")
    return row.crop((index * width, 0, (index + 1) * width, height))
