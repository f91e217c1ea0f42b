"""Which font draws each letter: our own, or else one of the system's that has it."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from arcade import resources
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename
from fontTools.ttLib import TTFont
from PIL import ImageFont

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")

wanted_fonts: dict[str, None] = {}
"""Those that would have drawn letters which no font here has, in the order of need."""


@cache
def font(pixels: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_own(bold), max(1, pixels), layout_engine=ImageFont.Layout.BASIC)


def runs(text: str, pixels: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in pieces, each with its font.

    A space stays with what it follows, so that words which read from the right keep their order.
    """
    if text.isascii():
        return [(text, font(pixels, bold))]
    pieces: list[tuple[str, Path | None]] = []
    for letter in text:
        last = pieces[-1][1] if pieces else None
        ours = ord(letter) in _letters_of(_own(False)) and letter != " "
        file = last if last and not ours and ord(letter) in _letters_of(last) else _file_for(letter)
        if pieces and file == last:
            pieces[-1] = pieces[-1][0] + letter, file
        else:
            pieces.append((letter, file))
    return [(words, _other(file, pixels) if file else font(pixels, bold)) for words, file in pieces]


def _own(bold: bool) -> Path:
    style = "Bold" if bold else "Regular"
    return _resource(f":system:fonts/ttf/Liberation/Liberation_Sans_{style}.ttf")


_resource = cache(resources.resolve)


@lru_cache(64)
def _other(file: Path, pixels: int) -> ImageFont.FreeTypeFont:
    """With Pillow's best layout, which joins and reorders letters where the system can."""
    return ImageFont.truetype(file, max(1, pixels))


@cache
def _file_for(letter: str) -> Path | None:
    """None for our own font, which draws a box for what nobody has."""
    if ord(letter) in _letters_of(_own(False)):
        return None
    file = next((each for each in _system_files() if ord(letter) in _letters_of(each)), None)
    if file is None and letter.isalpha() and (name := unicodedata.name(letter, "")):
        script = "CJK" if name.startswith(_EAST_ASIAN) else name.split()[0].capitalize()
        wanted_fonts[f"Noto Sans {script}"] = None
    return file


@cache
def _system_files() -> list[Path]:
    """Plain upright faces first."""

    def oddness(file: Path) -> tuple[bool, bool, Path]:
        name = file.stem.lower()
        styled = any(word in name for word in ("bold", "ital", "obli", "mono", "light", "thin"))
        return styled, "sans" not in name, file

    with suppress(FindSystemFontsFilenameException):
        return sorted(map(Path, get_system_fonts_filename()), key=oddness)
    return []


@cache
def _letters_of(file: Path) -> frozenset[int]:
    """None of a font that is damaged, or that cannot be drawn at any size."""
    with suppress(Exception), TTFont(file, fontNumber=0, lazy=True) as face:
        ImageFont.truetype(file, 15)
        return frozenset(face.getBestCmap())
    return frozenset()
