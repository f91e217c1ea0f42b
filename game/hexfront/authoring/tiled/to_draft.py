"""From layers, tiles and objects to terrain and pieces: what the author sees in Tiled."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.draft import UNREADABLE, Draft, Piece, hex_name, plain_name
from hexfront.authoring.battlefield.problems import Problems, some_hexes
from hexfront.authoring.tiled.document import LOST_TILE, Document, Layer, Tile
from hexfront.authoring.tiled.geometry import Point
from hexfront.config.spelling import meant_by
from hexfront.rules.hexes import Offset


def terrain_of(tile: Tile) -> str:
    return plain_name(tile.properties.get("terrain", "")[:200])


def painted(layer: Layer) -> Iterator[tuple[Offset, int]]:
    """Each cell that has a tile, with its key in `Document.tile_uses`."""
    for left, top, rows in layer.patches:
        for row, keys in enumerate(rows, top):
            for column, key in enumerate(keys, left):
                if key:
                    yield (column, row), key


def board_origin(document: Document) -> Point:
    """The offset of the lowest layer with terrain, whose columns and rows are the board's."""
    ground = {key for key, tile_use in document.tile_uses.items() if terrain_of(tile_use.tile)}
    layers = (each for each in document.layers if any(key in ground for _, key in painted(each)))
    return next((layer.look.offset for layer in layers), (0, 0))


def read_draft(document: Document, kinds: tuple[str, ...], problems: Problems) -> Draft:
    """`kinds` are the classes that mean something; other classes on tiles may be decoration."""
    reader = _DraftReader(document, kinds, problems, board_origin(document))
    reader.draft.layout = document.geometry.layout
    reader.draft.properties = dict(document.properties)
    for layer in document.layers:
        reader.read_tiles(layer)
        reader.read_objects(layer)
    reader.report()
    return reader.draft


@dataclass
class _DraftReader:
    document: Document
    kinds: tuple[str, ...]
    problems: Problems
    origin: Point
    draft: Draft = field(default_factory=Draft)
    bare: dict[Offset, tuple[Tile, str]] = field(default_factory=dict)
    """The lowest tile and its layer, in cells that had no terrain when it was laid."""
    missing: dict[tuple[Tile, str], list[Offset]] = field(default_factory=dict)

    def read_tiles(self, layer: Layer) -> None:
        terrain, name = self.draft.terrain, layer.look.name
        source, meanings = f'layer "{name}"', {}
        shifted = layer.look.offset != self.origin
        for at, key in painted(layer):
            if key not in meanings:
                meanings[key] = self._meaning(self.document.tile_uses[key].tile, source)
            tile, ground, is_piece = meanings[key]
            if shifted:
                at = self._hex_under(self.document.geometry.centre(at), layer)
            if ground:
                terrain[at] = ground
            elif not tile.exists:
                terrain.setdefault(at, UNREADABLE)
                self.missing.setdefault((tile, name), []).append(at)
            elif at not in terrain:
                self.bare.setdefault(at, (tile, name))
            if is_piece:
                self._add(Piece(tile.kind, at, tile.properties, f"painted in {source}"))

    def _meaning(self, tile: Tile, source: str) -> tuple[Tile, str, bool]:
        ground = terrain_of(tile)
        self.draft.terrain_sources.setdefault(ground, f"{tile}, in {source}")
        is_piece = tile.kind in self.kinds
        # On a terrain tile, another class is just its author's name for it.
        if tile.kind and not is_piece and not ground:
            is_piece = meant_by(tile.kind, self.kinds) is not None
            if not is_piece:
                self.problems.warning(
                    f'The class "{tile.kind}" of {tile}, in {source}, is no unit or building, '
                    "so the tile is decoration. Clear its class if that is what you meant."
                )
        return tile, ground, is_piece

    def read_objects(self, layer: Layer) -> None:
        for thing in layer.things:
            at = self._hex_under(thing.centre, layer)
            named = f' "{thing.name}"' if thing.name else ""
            source = f'object {thing.number}{named} in layer "{layer.look.name}"'
            if thing.tile_use and not thing.tile_use.tile.exists:
                self.missing.setdefault((thing.tile_use.tile, layer.look.name), []).append(at)
            elif thing.kind:
                self._add(Piece(thing.kind, at, thing.properties, source, thing.number))
            elif "side" in thing.properties:
                self.problems.warning(
                    f'At {hex_name(at)}, {source} has a "side" but no class, so it is ignored. '
                    'Set its Class (Type in Tiled 1.8) to a kind such as "tank".'
                )

    def _add(self, piece: Piece) -> None:
        self.draft.pieces.append(piece)
        limits.require(len(self.draft.pieces), limits.OBJECTS, "objects and painted pieces")

    def _hex_under(self, point: Point, layer: Layer) -> Offset:
        (x, y), (dx, dy), (left, top) = point, layer.look.offset, self.origin
        return self.document.geometry.hex_at((x + dx - left, y + dy - top))

    def report(self) -> None:
        untagged: dict[tuple[Tile, str], list[Offset]] = {}
        for at, use in self.bare.items():
            if at not in self.draft.terrain:
                self.draft.terrain[at] = UNREADABLE
                untagged.setdefault(use, []).append(at)
        for (tile, layer), hexes in untagged.items():
            typo = meant_by("terrain", tile.properties.keys() - {"terrain"})
            remedy = (
                f'Rename its property "{typo}" to "terrain".'
                if typo
                else "Paint terrain there in a lower layer, or open the tileset and give the tile "
                'a custom property "terrain", such as "plain".'
            )
            self.problems.error(
                f'There is no terrain at {some_hexes(hexes)}, only {tile} in layer "{layer}". '
                + remedy
            )
        self._report_missing()

    def _report_missing(self) -> None:
        for (tile, layer), hexes in self.missing.items():
            if tile is not LOST_TILE and not tile.tileset.fault:
                self.problems.error(
                    f'The layer "{layer}" has {tile} at {some_hexes(hexes)}, but there is no such '
                    "tile. Erase it or paint over it."
                )
        needed = {tile.tileset for tile, _ in self.missing}
        for tileset in self.document.tilesets:
            if tileset.fault:
                report = self.problems.error if tileset in needed else self.problems.warning
                report(
                    f'The tileset "{tileset.name}" cannot be used. {tileset.fault} If it has '
                    "moved, put it back, or open the map in Tiled and locate it there."
                )
