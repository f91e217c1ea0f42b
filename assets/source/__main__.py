"""Regenerates the named groups of assets, or all of them."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from PIL import Image

from hexfront.paths import ASSETS

from .buildings import draw_buildings
from .dry_river import write_dry_river
from .effects import draw_effects
from .icons import draw_icons
from .music import write_music
from .phrases import write_phrases
from .portraits import draw_portraits
from .salt_road import write_salt_road
from .scenery import draw_scenery
from .sounds import write_sounds
from .tilesets import write_tilesets
from .title import draw_title
from .units import draw_units


def save_sprites(group: str, draw: Callable[[], Iterable[tuple[str, Image.Image]]]) -> None:
    folder = ASSETS / "sprites" / group
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in draw():
        image.save(folder / f"{name}.png", optimize=True)


# Later groups are composed from the files of earlier ones.
GROUPS: dict[str, Callable[[], None]] = {
    "scenery": partial(save_sprites, "scenery", draw_scenery),
    "units": partial(save_sprites, "units", draw_units),
    "buildings": partial(save_sprites, "buildings", draw_buildings),
    "icons": partial(save_sprites, "icons", draw_icons),
    "portraits": partial(save_sprites, "portraits", draw_portraits),
    "effects": partial(save_sprites, "effects", draw_effects),
    "title": partial(save_sprites, "icons", draw_title),
    "sounds": partial(write_sounds, ASSETS / "sounds"),
    "music": partial(write_music, ASSETS / "sounds"),
    "tilesets": partial(write_tilesets, ASSETS.parent / "maps" / "kit"),
    "salt-road": partial(write_salt_road, ASSETS.parent / "maps" / "campaigns" / "salt-road"),
    "dry-river": partial(write_dry_river, ASSETS.parent / "maps" / "campaigns" / "dry-river"),
    "phrases": write_phrases,
}


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(GROUPS):
        sys.exit(f"Unknown group {min(unknown)!r}. Choose from: {', '.join(GROUPS)}.")
    for name, build in GROUPS.items():
        if name in wanted or not wanted:
            print(name)
            build()


if __name__ == "__main__":
    main(sys.argv[1:])
