"""How much a map may hold. Each limit is far above real use, and docs/making-maps.md lists them."""

from enum import Enum

from hexfront.errors import BadFile

CELLS = 1024 * 1024
TILES_IN_ALL_LAYERS = 8 * CELLS
OBJECTS = 50_000
TILESETS = 500
DIFFERENT_TILES = 100_000
PROPERTIES = 200
JSON_PARTS = 600_000
PORTRAITS = 50
TEXT_LENGTH = 10_000
FILE_BYTES = 64 * 2**20
NESTING = 64
TEMPLATE_DEPTH = 8
IMAGE_PIXELS = 8192 * 8192
COORDINATE = 10**9


class Budget(Enum):
    """What all of a map's files may hold together, and its name in a message."""

    BYTES = 256 * 2**20, "bytes in the map's files"
    ELEMENTS = 2_000_000, "XML or JSON elements"
    WORDS = 3_000_000, "XML attributes or JSON names and texts"
    JSON_VALUES = TILES_IN_ALL_LAYERS + 2_000_000, "cells and other values in JSON"
    PROPERTIES = 2_000_000, "properties, counting those inherited"
    TILES = DIFFERENT_TILES, "tiles with a class, image or properties"
    CHUNKS = 50_000, "chunks of an infinite map"
    CORNERS = 500_000, "corners of polygons"
    AREA = 4 * CELLS, "steps in finding the hexes under regions and messages"
    FRAMES = 100_000, "frames of animated tiles"
    PIXELS = 2 * IMAGE_PIXELS, "pixels in all images"


class OverLimit(BadFile):
    """A fault that stops the reading at once, where others let it go on."""


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise OverLimit(f"Too many {what}: {amount:,}, and the limit is {limit:,}.")
