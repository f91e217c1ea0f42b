"""A map's text objects, which the game writes on the board."""

import re
from contextlib import suppress
from math import cos, radians, sin
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexfront.authoring.battlefield.problems import Problems, showable
from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.document import Document, Thing
from hexfront.authoring.tiled.geometry import Point
from hexfront.authoring.tiled.to_draft import board_origin
from hexfront.errors import BadFile

MOST_NAMES, LONGEST_NAME = 200, 80
_USUAL_SIZE = 16
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}


class PlaceName(NamedTuple):
    """Words on the map, measured in its pixels."""

    text: str
    x: float
    y: float
    """Of the point in its box to which it is aligned."""
    size: float
    angle: float
    align: tuple[float, float]
    """From 0 for left or top, to 1 for right or bottom."""
    colour: tuple[int, int, int]


def place_names(document: Document, problems: Problems) -> list[PlaceName]:
    written = [
        (layer, thing, thing.text)
        for layer in document.layers
        for thing in layer.things
        if thing.text is not None and not thing.kind and (thing.text.text or "").strip()
    ]
    if len(written) > MOST_NAMES:
        problems.warning(f"Only the first {MOST_NAMES} of the map's text objects are drawn.")
    names, (left, top) = [], board_origin(document) if written else (0, 0)
    for layer, thing, text in written[:MOST_NAMES]:
        if len(text.text or "") > LONGEST_NAME:
            problems.warning(
                f'The text of object {thing.number} in layer "{layer.look.name}" is not drawn, '
                f"since a place name has at most {LONGEST_NAME} letters. If it is a note, hide it."
            )
        else:
            dx, dy = layer.look.offset
            names.append(_place_name(thing, text, (dx - left, dy - top)))
    return names


def _place_name(thing: Thing, text: Element, offset: Point) -> PlaceName:
    across, down = (_ALIGNMENTS.get(nodes.word(text, way), 0.0) for way in ("halign", "valign"))
    right, below = (across - 0.5) * thing.size[0], (down - 0.5) * thing.size[1]
    c, s, size = cos(radians(thing.rotation)), sin(radians(thing.rotation)), _USUAL_SIZE
    x = thing.centre[0] + offset[0] + right * c - below * s
    y = thing.centre[1] + offset[1] + right * s + below * c
    with suppress(BadFile):  # it is only art
        size = nodes.whole(text, "pixelsize", _USUAL_SIZE, least=1, most=4096)
    digits = re.search("[0-9a-fA-F]{6}$", text.get("color", ""))
    red, green, blue = bytes.fromhex(digits[0]) if digits else (0, 0, 0)
    words = showable(text.text or "").strip()
    return PlaceName(words, x, y, size, thing.rotation, (across, down), (red, green, blue))
