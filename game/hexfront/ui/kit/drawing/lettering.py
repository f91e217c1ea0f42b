"""Text, as one cached picture for each string. Nothing in a string is ever read as markup."""

import unicodedata
from functools import lru_cache
from math import ceil
from typing import Any

from PIL import Image, ImageDraw

from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.pictures import Picture, white
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.drawing.typefaces import runs
from hexfront.ui.kit.theme import INK, WHITE, Colour

_LONGEST_LINE = 400
_LABEL_PIXELS = 56
_NEVER_FIRST = "、。，．！？：；）」』】》…ー"  # noqa: RUF001


@lru_cache(8192)
def text_width(text: str, pixels: int, bold: bool = False) -> int:
    return ceil(sum(face.getlength(words) for words, face in runs(text, pixels, bold)))


def line_height(pixels: int) -> int:
    return round(pixels * 1.34)


@lru_cache(768)
def lettering(text: str, pixels: int, bold: bool = False) -> Picture:
    """One line, in white, to be drawn pixel for pixel."""
    mask = Image.new("L", (text_width(text, pixels, bold) + 2, line_height(pixels)))
    _write(mask, (0, round(pixels * 1.01)), text, pixels, bold, fill=255)
    return white(mask)


@lru_cache(2048)
def wrap(text: str, pixels: int, bold: bool, width: int, most: int) -> tuple[str, ...]:
    """The text in lines of at most `width`, cut short with an ellipsis after `most` of them."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        rest = _printable(paragraph)
        while len(lines) <= most:
            cut = _fitting(rest, pixels, bold, width)
            if cut < len(rest) and len(lines) + 1 < most:
                cut = next((at for at in range(cut, 0, -1) if _may_break(rest, at)), cut)
            lines.append(rest[:cut])
            if not (rest := rest[cut:].lstrip()):
                break
    if len(lines) > most:
        last, room = lines[most - 1], width - text_width("…", pixels, bold)
        lines[most - 1 :] = [last[: _fitting(last, pixels, bold, room)].rstrip() + "…"]
    return tuple(lines)


def label(text: str, at: Point, size: float, colour: Colour = WHITE) -> Sprite:
    """Bold outlined text for the board, centred on a point. `size` is that of its font."""
    picture, scale = _outlined(text), size / _LABEL_PIXELS
    return Sprite(picture, *at, picture.width * scale, picture.height * scale, colour)


@lru_cache(1024)
def _outlined(text: str) -> Picture:
    text, edge = _printable(text[:_LONGEST_LINE]), 7
    width = text_width(text, _LABEL_PIXELS, True) + 2 * edge
    image = Image.new("RGBA", (width + 8 - width % 8, 80), (*INK[:3], 0))
    start = (image.width - width) / 2 + edge, 60
    _write(image, start, text, _LABEL_PIXELS, True, fill=INK, stroke_width=edge)
    _write(image, start, text, _LABEL_PIXELS, True, fill=WHITE)
    return Picture(image)


def _write(image: Image.Image, at: Point, text: str, pixels: int, bold: bool, **ink: Any) -> None:
    (x, baseline), pen = at, ImageDraw.Draw(image)
    for words, face in runs(text, pixels, bold):
        pen.text((x, baseline), words, font=face, anchor="ls", **ink)
        x += face.getlength(words)


def _may_break(text: str, before: int) -> bool:
    """At a space, or beside a letter of a script that has none."""
    wide = any(unicodedata.east_asian_width(each) in "WF" for each in text[before - 1 : before + 1])
    return text[before] == " " or (wide and text[before] not in _NEVER_FIRST)


def _printable(text: str) -> str:
    if text.isprintable():
        return unicodedata.normalize("NFC", text)
    return _printable("".join(letter if letter.isprintable() else " " for letter in text))


def _fitting(text: str, pixels: int, bold: bool, width: int) -> int:
    """How many of the first characters fit; at least one, so that wrapping always ends."""
    low, high = 1, min(len(text), _LONGEST_LINE)
    if text_width(text[:high], pixels, bold) <= width:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        fits = text_width(text[:middle], pixels, bold) <= width
        low, high = (middle, high) if fits else (low, middle - 1)
    return low
