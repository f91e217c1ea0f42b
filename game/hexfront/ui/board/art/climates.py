"""The colours of the ground in each climate."""

from dataclasses import dataclass, field

from hexfront.rules.scenario import Climate
from hexfront.ui.kit.palette import TERRAIN_COLOURS, Colour


@dataclass(frozen=True, eq=False)
class Paints:
    """The colours of the ground in one climate."""

    name: Climate
    meadows: tuple[Colour, ...]
    floors: dict[str, Colour]
    """They tell the terrain when a unit hides its scenery."""
    bank: Colour
    midstream: Colour
    changes: dict[str, Colour] = field(default_factory=dict)

    def of(self, terrain: str) -> Colour:
        return self.changes.get(terrain) or TERRAIN_COLOURS.get(terrain) or self.meadows[0]

    def scenery(self, kind: str, variant: int) -> str:
        """The name of its picture."""
        shared = self.name == "green" or kind in ("beach", "sea")
        return f"{kind}_{variant}" if shared else f"{self.name}_{kind}_{variant}"


_ALL = (
    Paints(
        "green",
        ((170, 193, 130), (175, 196, 132), (165, 190, 127)),
        {"forest": (128, 165, 112), "hill": (184, 188, 122), "mountain": (160, 166, 138)},
        (140, 150, 100),
        (108, 174, 200),
    ),
    Paints(
        "snow",
        ((214, 224, 233), (219, 228, 236), (208, 219, 230)),
        {"forest": (168, 194, 196), "hill": (196, 206, 224), "mountain": (168, 176, 196)},
        (160, 176, 198),
        (104, 156, 190),
        {
            "plain": (214, 224, 233),
            "forest": (104, 146, 140),
            "hill": (180, 190, 214),
            "road": (168, 162, 158),
            "beach": (190, 196, 200),
            "river": (136, 184, 208),
            "sea": (70, 120, 162),
        },
    ),
    Paints(
        "desert",
        ((222, 196, 142), (226, 201, 148), (217, 190, 136)),
        {"forest": (174, 182, 112), "hill": (214, 172, 112), "mountain": (190, 146, 108)},
        (182, 152, 104),
        (86, 178, 190),
        {
            "plain": (222, 196, 142),
            "forest": (122, 156, 92),
            "hill": (204, 160, 98),
            "mountain": (172, 116, 88),
            "road": (176, 166, 156),
            "beach": (244, 232, 196),
            "river": (112, 196, 198),
            "sea": (66, 156, 182),
        },
    ),
    Paints(
        "autumn",
        ((190, 184, 120), (195, 187, 123), (184, 179, 117)),
        {"forest": (166, 136, 88), "hill": (200, 176, 116), "mountain": (162, 156, 136)},
        (146, 134, 92),
        (104, 156, 178),
        {
            "plain": (190, 184, 120),
            "forest": (172, 112, 66),
            "hill": (206, 170, 104),
            "river": (126, 174, 188),
            "sea": (82, 132, 164),
        },
    ),
)
PAINTS = {each.name: each for each in _ALL}
