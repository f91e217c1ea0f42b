"""A map's own art as data: each picture once, as a PNG, and where it is placed."""

from io import BytesIO
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from hexfront.authoring.maps import MapArt, PlacedImage
from hexfront.authoring.tiled.geometry import Geometry
from hexfront.errors import BadFile
from hexfront.net.limits import ART_BYTES
from hexfront.net.messages import decode
from hexfront.rules.board import Board
from hexfront.storage.save_schema import Hex
from hexfront.storage.save_unpacking import require

MOST_PIXELS = 64 * 2**20
MOST_PICTURES = 100_000

_TileSize = Annotated[int, Meta(ge=2, le=8192)]
_Number = Annotated[float, Meta(ge=-1e13, le=1e13)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Index = Annotated[int, Meta(ge=0)]
_Placed = tuple[_Index, _Number, _Number, _Number, _Number, _Number, _Share, Hex | None]


class _Art(Struct, forbid_unknown_fields=True):
    tile: tuple[_TileSize, _TileSize, Annotated[int, Meta(ge=0, le=8192)]]
    pictures: Annotated[list[bytes], Meta(max_length=MOST_PICTURES)]
    placed: list[_Placed]


def encode_art(art: MapArt) -> bytes:
    """Raises BadFile if it is too large to send."""
    images = {id(each.image): each.image for each in art.placements}
    _require_few_pixels(sum(image.width * image.height for image in images.values()))
    numbers, tile = {key: number for number, key in enumerate(images)}, art.geometry
    placed = [
        (numbers[id(p.image)], p.x, p.y, p.width, p.height, p.angle, p.opacity, p.kit_hex)
        for p in art.placements
    ]
    pictures = [_png(image) for image in images.values()]
    data = msgspec.json.encode(_Art((tile.width, tile.height, tile.side), pictures, placed))
    _require_few_bytes(data)
    return data


def decode_art(data: bytes, board: Board) -> MapArt:
    """Raises BadFile."""
    _require_few_bytes(data)
    art: _Art = decode(data, _Art)
    require(all(each[0] < len(art.pictures) for each in art.placed), "art", "a picture is missing")
    try:
        # Opening reads only the size, and only the PNG reader may see a stranger's bytes.
        files = [Image.open(BytesIO(each), formats=["PNG"]) for each in art.pictures]
        _require_few_pixels(sum(file.width * file.height for file in files))
        images = [file.convert("RGBA") for file in files]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadFile("art: a picture is damaged") from error
    placements = [PlacedImage(images[each[0]], *each[1:]) for each in art.placed]
    return MapArt(Geometry(board.layout, *art.tile), placements)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _require_few_bytes(data: bytes) -> None:
    require(len(data) <= ART_BYTES, "art", f"it is over the limit of {ART_BYTES >> 20} MB")


def _require_few_pixels(pixels: int) -> None:
    require(pixels <= MOST_PIXELS, "art", f"it is over the limit of {MOST_PIXELS:,} pixels")
