"""Which font draws each letter: our own, or else one of the system's that has it."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from arcade import resources
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename
from fontTools.ttLib import TTFont
from PIL import ImageFont

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")
# Japanese and Korean fonts have many of the same letters, but not all, and in other shapes.
_CHINESE = (
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans SC"),
    *("Source Han Sans SC", "Source Han Sans CN", "WenQuanYi Micro Hei", "Heiti SC", "SimSun"),
)
_PLAIN_STYLES = ("regular", "book", "normal", "roman", "w3")
_BOLD_STYLES = ("bold", "semibold", "w6")

wanted_fonts: dict[str, None] = {}
"""Those that would have drawn letters which no font here has, in the order of need."""


class _Face(NamedTuple):
    file: Path
    number: int
    """Its place in a file that holds several."""
    family: str
    style: str


@cache
def font(pixels: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_own(bold), max(1, pixels), layout_engine=ImageFont.Layout.BASIC)


def runs(text: str, pixels: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in pieces, each with its font.

    A space stays with what it follows, so that words which read from the right keep their order.
    """
    if text.isascii():
        return [(text, font(pixels, bold))]
    pieces: list[tuple[str, _Face | None]] = []
    for letter in text:
        last = pieces[-1][1] if pieces else None
        afresh = _is_wide(letter) or (letter != " " and _is_ours(letter))
        stays = last and not afresh and ord(letter) in _letters_of(last.file, last.number)
        face = last if stays else _face_for(letter, bold)
        if pieces and face == last:
            pieces[-1] = pieces[-1][0] + letter, face
        else:
            pieces.append((letter, face))
    return [
        (words, _other(face, pixels, bold) if face else font(pixels, bold))
        for words, face in pieces
    ]


def _own(bold: bool) -> Path:
    style = "Bold" if bold else "Regular"
    return _resource(f":system:fonts/ttf/Liberation/Liberation_Sans_{style}.ttf")


_resource = cache(resources.resolve)


def _is_ours(letter: str) -> bool:
    return ord(letter) in _letters_of(_own(False), 0)


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


@lru_cache(64)
def _other(face: _Face, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    """With Pillow's best layout, which joins and reorders letters where the system can."""
    loaded = ImageFont.FreeTypeFont(face.file, max(1, pixels), face.number)
    with suppress(OSError):  # only a variable font has axes. Noto's starts as a hairline
        weight, axes = 700 if bold else 400, loaded.get_variation_axes()
        loaded.set_variation_by_axes(
            [weight if each["name"] == b"Weight" else each["default"] or 0 for each in axes]
        )
    return loaded


@cache
def _face_for(letter: str, bold: bool) -> _Face | None:
    """None for our own font, which draws a box for what nobody has."""
    if _is_ours(letter):
        return None
    faces = _best_first(_is_wide(letter), bold)
    face = next((each for each in faces if ord(letter) in _letters_of(*each[:2])), None)
    if face is None and letter.isalpha() and (name := unicodedata.name(letter, "")):
        script = "CJK" if name.startswith(_EAST_ASIAN) else name.split()[0].capitalize()
        wanted_fonts[f"Noto Sans {script}"] = None
    return face


@cache
def _best_first(east_asian: bool, bold: bool) -> list[_Face]:
    """A family made for the language, and then plain upright faces of the right weight."""
    named = _CHINESE if east_asian else ()

    def oddness(face: _Face) -> tuple[int, bool, bool, bool]:
        family, style = face.family.lower(), face.style.lower()
        return (
            named.index(face.family) if face.family in named else len(named),
            style not in _PLAIN_STYLES + _BOLD_STYLES or "mono" in family,
            "sans" not in family,
            (style in _BOLD_STYLES) != bold,
        )

    return sorted(_system_faces(), key=oddness)


@cache
def _system_faces() -> list[_Face]:
    """Without those that are damaged, or that cannot be drawn at any size."""
    faces = []
    for file in _system_files():
        with suppress(OSError):  # after a collection's last face, too
            for number in count():
                family, style = ImageFont.FreeTypeFont(file, 15, number).getname()
                faces.append(_Face(file, number, family or "", style or ""))
    return faces


def _system_files() -> list[Path]:
    with suppress(FindSystemFontsFilenameException):
        return sorted(map(Path, get_system_fonts_filename()))
    return []


@cache
def _letters_of(file: Path, number: int) -> frozenset[int]:
    with suppress(Exception), TTFont(file, fontNumber=number, lazy=True) as face:
        return frozenset(face.getBestCmap())
    return frozenset()
