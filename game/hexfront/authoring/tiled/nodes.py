"""Checked attributes of XML elements. Each function raises BadFile."""

import math
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from hexfront.authoring.battlefield import limits
from hexfront.errors import BadFile
from hexfront.files.locating import locate

EMBEDDED = "data:"
"""Goes before the base64 of an image that is inside a tileset, in the place of a path."""
LARGEST_GID = 0xFFFFFFFF


def real(node: Element, name: str, default: float = 0, most: float = limits.COORDINATE) -> float:
    written = node.get(name, "").strip()
    try:
        number = float(written) if written else default
    except ValueError:
        number = math.nan
    if not abs(number) <= most:
        raise BadFile(
            f'The {node.tag}\'s {name} is "{written[:40]}", and must be a number up to {most:,}.'
        )
    return number


def whole(
    node: Element, name: str, default: int = 0, least: int = 0, most: int = limits.COORDINATE
) -> int:
    number = real(node, name, default, most)
    if number < least or number != int(number):
        written = node.get(name, "missing")[:40]
        raise BadFile(
            f"The {node.tag}'s {name} is {written}, and must be a whole number from {least:,}."
        )
    return int(number)


def word(node: Element, name: str, default: str = "") -> str:
    return node.get(name, "").strip().casefold() or default


def is_on(node: Element, name: str, default: bool = False) -> bool:
    return word(node, name, str(int(default))) not in ("0", "false")


def class_of(node: Element) -> str:
    """As written. On objects and tiles, Tiled 1.9 alone writes `class`."""
    return (node.get("type") or node.get("class") or "")[:200]


def add_image(node: Element, original: Element, folder: Path) -> None:
    """Give `node` the image of `original`, if it has one, with a path that holds anywhere."""
    image = original.find("image")
    if image is None:
        return
    written, data = image.get("source"), image.findtext("data")
    if written or data:
        SubElement(
            node,
            "image",
            source=str(locate(folder, written)) if written else f"{EMBEDDED}{data}",
            trans=word(image, "trans").lstrip("#"),
            width=str(whole(image, "width")),
            height=str(whole(image, "height")),
        )
