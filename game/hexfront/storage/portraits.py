"""The pictures that a map gives its speakers. Saves hold them, so they are kept small."""

from io import BytesIO

from PIL import Image

from hexfront.errors import BadFile

SIDE = 192
_MOST_PIXELS = 4096 * 4096


def as_portrait(png: bytes) -> bytes:
    """The picture, shrunk to fit SIDE if it is larger. Raises BadFile."""
    try:
        with Image.open(BytesIO(png), formats=["PNG"]) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise BadFile(f"It is over the limit of {_MOST_PIXELS:,} pixels.")
            small = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadFile("It is damaged, or not a PNG picture.") from error
    if max(small.size) <= SIDE and len(png) <= 5 * SIDE * SIDE:
        return png
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    small.save(shrunk := BytesIO(), "PNG")
    return shrunk.getvalue()
