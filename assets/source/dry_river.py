"""The map of the campaign The Dry River: from the delta's desert to the snow at the dam."""

from pathlib import Path

from PIL import Image

from hexfront.rules.scenario import Climate

from .battlefield import draw_ground

_LAND = """
~ b . h M M h . f f f h . f f h M M h M M ~ ~ ~
~ b . . h M . . f f f f . . f . h M f h M ~ ~ ~
~ b . . . h . f f f f f . f . . f h . f r M ~ M
~ ~ b . . . . . f f f . . . f . . f . r . f M M
~ b b . . b b . . . r r . . . . r r r . . . f M
b b . b b . . b b r . . r r . r . . f . h . f h
~ b b . . h . . . . . . . . r . f . . . . f . M
~ ~ b . . . f . . b ~ b . . . . . . f . . . h M
~ b . f . . . . b ~ ~ ~ b . f . . . . f . . f M
~ b . . h . h . . b ~ b . f f h f . h f f h M M
~ ~ b h M h . . f . b . f f h . f f . h M M M M
"""
_CLIMATES: tuple[tuple[int, Climate], ...] = (7, "desert"), (12, "green"), (17, "autumn")
"""Each with the column at which it ends."""


def write_dry_river(folder: Path) -> None:
    def climate(column: int, row: int) -> Climate:
        return next((name for end, name in _CLIMATES if column + row % 3 - 1 < end), "snow")

    land = draw_ground(_LAND, {}, flat=True, climate=climate)
    land = land.crop((64, 64, land.width - 64, land.height - 64)).convert("RGB")
    land.resize((1500, 780), Image.Resampling.LANCZOS).quantize(160).save(folder / "river.png")
