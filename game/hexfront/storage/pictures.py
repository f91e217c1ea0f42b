"""The pictures that come with a rule set or a map. Saves hold them, so they are kept small."""

import warnings
from io import BytesIO

from PIL import Image

from hexfront.errors import BadFile

SIDE = 192
_MOST_BYTES = 5 * SIDE * SIDE
_MOST_PIXELS = 4096 * 4096


def is_png_name(name: str) -> bool:
    return name.casefold().endswith(".png")


def as_picture(png: bytes) -> bytes:
    """The picture, shrunk to fit SIDE if it is larger. Raises BadFile."""
    small = decode_png(png)
    if max(small.size) <= SIDE and len(png) <= _MOST_BYTES:
        return png
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return encode_png(small)


def is_picture(png: bytes) -> bool:
    """Whether it is as `as_picture` leaves it."""
    try:
        return len(png) <= _MOST_BYTES and max(decode_png(png, SIDE * SIDE).size) <= SIDE
    except BadFile:
        return False


def decode_png(png: bytes, most_pixels: int = _MOST_PIXELS) -> Image.Image:
    """As RGBA. Raises BadFile."""
    too_large = BadFile(f"It is over the limit of {most_pixels:,} pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(png), formats=["PNG"]) as image,
        ):
            if image.width * image.height > most_pixels:
                raise too_large
            # Pillow would clip 16 bits of grey to 8, not scale them.
            plain = image.point(lambda level: level / 256) if image.mode == "I;16" else image
            rgba: Image.Image = plain.convert("RGBA")
            return rgba
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadFile("It is damaged, or not a PNG picture.") from error


def encode_png(image: Image.Image) -> bytes:
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
