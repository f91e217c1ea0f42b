"""How much a map may hold. Each limit is far above real use, and docs/making-maps.md lists them."""

from hexfront.errors import BadFile

CELLS = 1024 * 1024
TILES_IN_ALL_LAYERS = 8 * CELLS
OBJECTS = 50_000
TILESETS = 500
PROPERTIES = 200
TEXT_LENGTH = 10_000
FILE_BYTES = 64 * 2**20
BYTES_IN_ALL_FILES = 256 * 2**20
ELEMENTS = 2_000_000
NESTING = 64
TEMPLATE_DEPTH = 8
IMAGE_PIXELS = 8192 * 8192
PIXELS_IN_ALL_IMAGES = 2 * IMAGE_PIXELS
COORDINATE = 10**9


class OverLimit(BadFile):
    """Reading stops at once, where other faults let it go on."""


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise OverLimit(f"Too many {what}: {amount:,}, and the limit is {limit:,}.")
