"""From layers, tiles and objects to terrain and pieces: what the author sees in Tiled."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.assemble import require_modest_board
from hexfront.authoring.battlefield.draft import UNREADABLE, Draft, Piece, hex_name
from hexfront.authoring.battlefield.misplaced import warn_of_misplaced
from hexfront.authoring.battlefield.pieces import MARKERS, PIECE_PROPERTIES
from hexfront.authoring.battlefield.problems import Problems, some_hexes
from hexfront.authoring.battlefield.values import whole_number
from hexfront.authoring.tiled.document import LOST_TILE, Document, Layer, Thing, Tile
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.geometry import Point
from hexfront.authoring.tiled.properties import REFERENCE
from hexfront.authoring.tiled.shapes import hexes_under
from hexfront.rules.hexes import Offset
from hexfront.rules.script import name_key
from hexfront.spelling import fold, meant_by


def terrain_of(tile: Tile) -> str:
    return fold(tile.properties.get("terrain", "")[:200])


def painted(layer: Layer) -> Iterator[tuple[Offset, int]]:
    """Each cell that has a tile, with its gid."""
    for left, top, gids in layer.patches:
        for row, line in enumerate(gids.tolist(), top):
            for column, gid in enumerate(line, left):
                if gid:
                    yield (column, row), gid


def gids_in(layer: Layer) -> Counter[int]:
    """How often each is painted."""
    if not layer.patches:
        return Counter()
    cells = np.concatenate([patch.gids.ravel() for patch in layer.patches])
    gids, counts = np.unique(cells[cells != 0], return_counts=True)
    return Counter(dict(zip(gids.tolist(), counts.tolist(), strict=True)))


def board_origin(document: Document) -> Point:
    """The offset of the lowest layer with terrain, whose columns and rows are the board's."""
    ground = {gid for gid, tile_use in document.tile_uses.items() if terrain_of(tile_use.tile)}
    layers = (each for each in document.layers if not ground.isdisjoint(gids_in(each)))
    return next((layer.look.offset for layer in layers), (0, 0))


def require_modest(document: Document, kinds: tuple[str, ...]) -> None:
    """The limits on the board and its pieces, before any work is done cell by cell."""
    origin, geometry = board_origin(document), document.geometry
    corners, pieces = [], 0
    for layer in document.layers:
        pieces += sum(bool(thing.kind) for thing in layer.things)
        pieces += sum(
            n for g, n in gids_in(layer).items() if document.tile_uses[g].tile.kind in kinds
        )
        dx, dy = layer.look.offset[0] - origin[0], layer.look.offset[1] - origin[1]
        for left, top, gids in layer.patches:
            rows, columns = np.nonzero(gids)
            for end in (np.min, np.max) if len(rows) else ():
                x, y = geometry.centre((left + int(end(columns)), top + int(end(rows))))
                corners.append(geometry.hex_at((x + dx, y + dy)))
    limits.require(pieces, limits.OBJECTS, "objects and painted pieces")
    if corners:
        require_modest_board(corners)


def read_draft(
    document: Document,
    kinds: tuple[str, ...],
    files: Files,
    problems: Problems,
    *,
    all_kinds: bool = True,
) -> Draft:
    """`kinds` are the classes that mean something; other classes on tiles may be decoration.

    Without `all_kinds` there may be more, so no class is called a mistake.
    """
    reader = _DraftReader(document, kinds, all_kinds, problems, board_origin(document))
    reader.draft.layout = document.geometry.layout
    reader.draft.properties = dict(document.properties)
    for layer in document.layers:
        reader.read_tiles(layer)
        reader.read_objects(layer)
    reader.report()
    reader.read_shapes(files)
    reader.follow_references()
    return reader.draft


@dataclass
class _DraftReader:
    document: Document
    kinds: tuple[str, ...]
    all_kinds: bool
    problems: Problems
    origin: Point
    draft: Draft = field(default_factory=Draft)
    bare: dict[Offset, tuple[Tile, str]] = field(default_factory=dict)
    """The lowest tile and its layer, in cells that had no terrain when it was laid."""
    missing: dict[tuple[Tile, str], list[Offset]] = field(default_factory=dict)
    shaped: list[tuple[int, Thing, Layer]] = field(default_factory=list)
    """The pieces that cover an area, by their place in the draft."""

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
        if tile.kind and not is_piece and not ground and self.all_kinds:
            is_piece = meant_by(tile.kind, self.kinds) is not None
            if not is_piece:
                self.problems.warning(
                    f'The class "{tile.kind}" of {tile}, in {source}, is no unit or building, '
                    "so the tile is decoration. Clear its class if that is what you meant."
                )
        if not is_piece:
            # With a class, it may be a piece of other rules.
            places = ["tile", *(PIECE_PROPERTIES if tile.kind else ())]
            warn_of_misplaced(tile.properties, places, str(tile), self.problems)
        return tile, ground, is_piece

    def read_objects(self, layer: Layer) -> None:
        for thing in layer.things:
            at = self._hex_under(thing.centre, layer)
            named = f' "{thing.name}"' if thing.name else ""
            source = f'object {thing.number}{named} in layer "{layer.look.name}"'
            if thing.tile_use and not thing.tile_use.tile.exists:
                self.missing.setdefault((thing.tile_use.tile, layer.look.name), []).append(at)
            elif thing.kind:
                if thing.kind == "region" or (thing.kind == "message" and not thing.tile_use):
                    self.shaped.append((len(self.draft.pieces), thing, layer))
                properties, name = thing.properties, thing.name
                self._add(Piece(thing.kind, at, properties, source, thing.number, name=name))
            elif "side" in thing.properties:
                self.problems.warning(
                    f'At {hex_name(at)}, {source} has a "side" but no class, so it is ignored. '
                    'Set its Class (Type in Tiled 1.8) to a kind such as "tank".'
                )
            else:
                places = ["tile"] if thing.tile_use else []
                owner = f"{source}, which has no class,"
                warn_of_misplaced(thing.properties, places, owner, self.problems)

    def read_shapes(self, files: Files) -> None:
        """Once the board's extent is known."""
        if not (self.shaped and self.draft.terrain):
            return
        columns, rows = zip(*self.draft.terrain, strict=True)
        extent = (min(columns), min(rows)), (max(columns), max(rows))
        spend = partial(files.spend, budget=limits.Budget.AREA)
        for place, thing, layer in self.shaped:
            (dx, dy), (left, top) = layer.look.offset, self.origin
            shape = thing.shape().moved((dx - left, dy - top))
            area = frozenset(hexes_under(shape, self.document.geometry, *extent, spend))
            self.draft.pieces[place] = replace(self.draft.pieces[place], area=area)

    def follow_references(self) -> None:
        """An `arrives` that points at a trigger becomes its Name, which is made if need be."""
        pieces = self.draft.pieces
        triggers = {
            f"{REFERENCE}{p.number}": n for n, p in enumerate(pieces) if p.kind == "trigger"
        }
        names = Counter(name_key(pieces[place].name) for place in triggers.values())
        for place, piece in enumerate(pieces):
            if not (reference := piece.properties.get("arrives", "")).startswith(REFERENCE):
                continue
            name, fault = "", "is no visible trigger. Point it at one"
            if reference in triggers:
                trigger = pieces[triggers[reference]]
                name, fault = trigger.name if name_key(trigger.name) else reference, ""
                pieces[triggers[reference]] = replace(trigger, name=name)
                if names[name_key(name)] > 1 or whole_number(name) is not None:
                    fault = f'is called "{name}". Give it a Name of its own that is no number'
            if fault:
                self.problems.error(f'The "arrives" of the {piece} is {reference}, which {fault}.')
            pieces[place] = replace(piece, properties={**piece.properties, "arrives": name})

    def _add(self, piece: Piece) -> None:
        self.draft.pieces.append(piece)
        limits.require(len(self.draft.pieces), limits.OBJECTS, "objects and painted pieces")

    def _hex_under(self, point: Point, layer: Layer) -> Offset:
        (x, y), (dx, dy), (left, top) = point, layer.look.offset, self.origin
        return self.document.geometry.hex_at((x + dx - left, y + dy - top))

    def _report_hidden(self) -> None:
        """Terrain that is hidden is no fault of the tiles and pieces that stand on it."""
        terrain, kinds = self.draft.terrain, set(self.kinds) - set(MARKERS)
        standing = (piece.at for piece in self.draft.pieces if piece.kind in kinds)
        wanted = {at for at in (*self.bare, *standing) if at not in terrain}
        ground = {gid for gid, use in self.document.tile_uses.items() if terrain_of(use.tile)}
        for layer in self.document.hidden:
            if terrain and not wanted:
                return
            hexes = [at for at, gid in painted(layer) if gid in ground]
            if layer.look.offset != self.origin:
                hexes = [self._hex_under(self.document.geometry.centre(at), layer) for at in hexes]
            hexes = [at for at in hexes if at not in terrain]
            if hexes and (not terrain or not wanted.isdisjoint(hexes)):
                self.problems.error(
                    f"The terrain at {some_hexes(hexes)} does not count, because the layer "
                    f'"{layer.look.hidden_by}" is hidden. Click its eye in the Layers panel.'
                )
                terrain |= dict.fromkeys(hexes, UNREADABLE)
                wanted.difference_update(hexes)

    def report(self) -> None:
        self._report_hidden()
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
            if tile.kind and tile.kind not in self.kinds and not typo:
                remedy += " If its class has one, put the Tiled project in the map's folder."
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
                report(f'The tileset "{tileset.name}" cannot be used. {tileset.fault}')
