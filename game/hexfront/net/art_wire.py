"""A map's own art as data: each picture once, as a PNG, and where it is placed."""

from io import BytesIO
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from hexfront.authoring.maps import MapArt, PlacedImage
from hexfront.authoring.tiled.geometry import Geometry
from hexfront.authoring.tiled.place_names import LONGEST_NAME, MOST_NAMES, PlaceName
from hexfront.errors import BadFile
from hexfront.net.limits import ART_BYTES
from hexfront.net.messages import decode
from hexfront.rules.board import Board
from hexfront.storage.saves.checks import require
from hexfront.storage.saves.schema import Hex

MOST_PIXELS = 64 * 2**20
MOST_PICTURES = 100_000

_TileSize = Annotated[int, Meta(ge=2, le=8192)]
_Number = Annotated[float, Meta(ge=-1e13, le=1e13)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Index = Annotated[int, Meta(ge=0)]
_Frame = tuple[_Index, Annotated[int, Meta(ge=0, le=10**15)]]
_Placed = tuple[_Index, _Number, _Number, _Number, _Number, _Number, _Share, Hex | None, _Index]
_Byte = Annotated[int, Meta(ge=0, le=255)]
_Text = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Name = tuple[
    _Text, _Number, _Number, _Number, _Number, tuple[_Share, _Share], tuple[_Byte, _Byte, _Byte]
]


class _Art(Struct, forbid_unknown_fields=True):
    tile: tuple[_TileSize, _TileSize, Annotated[int, Meta(ge=0, le=8192)]]
    pictures: Annotated[list[bytes], Meta(max_length=MOST_PICTURES)]
    animations: list[list[_Frame]]
    placed: list[_Placed]
    grounds: list[tuple[Hex, _Index]]
    names: Annotated[list[_Name], Meta(max_length=MOST_NAMES)] = []
    spares: dict[str, tuple[_Index, _Number, _Number, _Number, _Number]] = {}


def encode_art(art: MapArt) -> bytes:
    """Raises BadFile if it is too large to send."""
    animations = {id(each.frames): each.frames for each in art.placements}
    used = [*(each.image for each in art.placements), *art.grounds.values()]
    used += [each.image for each in art.spares.values()]
    used += [image for frames in animations.values() for image, _ in frames]
    images = {id(image): image for image in used}
    _require_few_pixels(sum(image.width * image.height for image in images.values()))
    number = {key: place for each in (images, animations) for place, key in enumerate(each)}
    packed = _Art(
        (art.geometry.width, art.geometry.height, art.geometry.side),
        [_png(image) for image in images.values()],
        [[(number[id(image)], end) for image, end in frames] for frames in animations.values()],
        [(number[id(each.image)], *each[1:-1], number[id(each.frames)]) for each in art.placements],
        [(at, number[id(image)]) for at, image in art.grounds.items()],
        list(art.names),
        {name: (number[id(each.image)], *each[1:5]) for name, each in art.spares.items()},
    )
    data = msgspec.json.encode(packed)
    _require_few_bytes(data)
    return data


def decode_art(data: bytes, board: Board) -> MapArt:
    """Raises BadFile."""
    _require_few_bytes(data)
    art: _Art = decode(data, _Art)
    try:
        # Opening reads only the size, and only the PNG reader may see a stranger's bytes.
        files = [Image.open(BytesIO(each), formats=["PNG"]) for each in art.pictures]
        _require_few_pixels(sum(file.width * file.height for file in files))
        images = [file.convert("RGBA") for file in files]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadFile("art: a picture is damaged") from error
    in_order = all(a[1] <= b[1] for frames in art.animations for a, b in pairwise(frames))
    lasting = all(frames[-1][1] for frames in art.animations if frames)
    require(in_order and lasting, "art.animations", "the frames' times are impossible")
    try:
        frames = [tuple((images[n], end) for n, end in each) for each in art.animations]
        placements = [PlacedImage(images[p[0]], *p[1:-1], frames[p[-1]]) for p in art.placed]
        grounds = {at: images[number] for at, number in art.grounds}
        spares = {name: PlacedImage(images[p[0]], *p[1:], 0, 1) for name, p in art.spares.items()}
    except IndexError as error:
        raise BadFile("art: a picture is missing") from error
    names = tuple(PlaceName(*each) for each in art.names)
    return MapArt(Geometry(board.layout, *art.tile), placements, grounds, names, spares)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _require_few_bytes(data: bytes) -> None:
    require(len(data) <= ART_BYTES, "art", f"it is over the limit of {ART_BYTES >> 20} MB")


def _require_few_pixels(pixels: int) -> None:
    require(pixels <= MOST_PIXELS, "art", f"it is over the limit of {MOST_PIXELS:,} pixels")
