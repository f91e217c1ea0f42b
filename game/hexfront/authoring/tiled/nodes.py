"""Checked attributes and properties of XML elements. Each function raises BadFile."""

import math
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.draft import plain_name
from hexfront.authoring.tiled.files import locate
from hexfront.errors import BadFile

AUTHORS = "author:"
"""Goes before the name of each property, or pytmx would take `height` or `id` for its own."""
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
    """Tiled 1.9 alone writes `class`."""
    return plain_name((node.get("type") or node.get("class") or "")[:200])


def properties_of(node: Element) -> dict[str, str]:
    """All as text. A class gives its members, unless they are also set directly; a list, `a,b`."""
    members: dict[str, str] = {}
    direct: dict[str, str] = {}
    for entry in node.findall("properties/property"):
        name = plain_name(entry.get("name", "")[:200])
        if entry.find("properties") is not None or entry.get("type") == "class":
            members |= properties_of(entry)
        elif items := entry.findall("item"):
            direct[name] = ",".join(item.get("value") or item.text or "" for item in items)
        else:
            direct[name] = entry.get("value") or entry.text or ""
    found = members | direct
    limits.require(len(found), limits.PROPERTIES, f"properties on one {node.tag}")
    return found


def add_properties(node: Element, properties: Mapping[str, str]) -> None:
    holder = SubElement(node, "properties")
    for name, value in properties.items():
        SubElement(holder, "property", name=AUTHORS + name, value=value)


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
