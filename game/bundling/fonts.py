"""The terms of the typeface in a download. arcade's wheel has its files, but not its licence."""

from pathlib import Path

from fontTools.ttLib import TTFont

_NOTICES = 0, 7, 13
"""In a font's table of names: its copyright, its trademark, and the name of its licence."""


def terms_of_the_typeface(libraries: Path) -> str:
    """The Open Font License asks for the copyright notice and its own whole text in each copy."""
    with TTFont(next(libraries.glob("arcade/**/Liberation_Sans_Regular.ttf"))) as font:
        notices = [font["name"].getDebugName(each) for each in _NOTICES]
    return "\n\n".join([*notices, Path(__file__).with_name("OFL.txt").read_text("utf-8")])
