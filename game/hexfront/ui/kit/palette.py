"""The colours that the window and the drawing source share."""

from hexfront.authoring.own_art import NEUTRAL_COLOUR, SIDE_COLOURS, Colour
from hexfront.rules.scenario import SIDE_NAMES

__all__ = ["NEUTRAL_COLOUR", "SIDE_COLOURS", "SIDE_NAMES", "TERRAIN_COLOURS", "Colour", "side_name"]

# Tile ids in the Tiled kit follow this order.
TERRAIN_COLOURS: dict[str, Colour] = {
    "plain": (170, 193, 130),
    "road": (203, 198, 186),
    "bridge": (178, 150, 116),
    "forest": (96, 143, 100),
    "hill": (188, 184, 116),
    "mountain": (146, 140, 136),
    "river": (128, 190, 206),
    "beach": (232, 217, 172),
    "sea": (84, 148, 186),
    "wall": (112, 110, 120),
    "gate": (164, 140, 116),
}


def side_name(side: int | None) -> str:
    """The word for a side in file names."""
    return "neutral" if side is None else SIDE_NAMES[side]
