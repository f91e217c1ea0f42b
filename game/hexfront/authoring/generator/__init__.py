"""New battlefields that look the same turned half round, so that neither side is favoured."""

import random
from pathlib import Path

from hexfront.authoring.battlefield.draft import Draft
from hexfront.authoring.generator import landscape, settlement
from hexfront.authoring.generator.plot import Plot
from hexfront.authoring.tiled.writer import require_new_map, write_map
from hexfront.errors import WrongUsage
from hexfront.storage.rulesets import load_rules

DEFAULT_SIZE = (20, 14)
SMALLEST, LARGEST = (8, 6), (512, 512)

_FUNDS = "10"


def write_random_map(
    path: str | Path, size: tuple[int, int] = DEFAULT_SIZE, seed: int = 0, *, factories: bool = True
) -> None:
    """With the kit beside it. Without `factories` the armies are larger, and nothing is built.

    Never overwrites. Raises HexfrontError.
    """
    require_new_map(Path(path))
    write_map(Path(path), random_draft(size, seed, factories=factories), load_rules())


def write_starter_map(path: str | Path, size: tuple[int, int] = DEFAULT_SIZE) -> None:
    """Two bases and a road on open ground, to paint over. Never overwrites."""
    require_new_map(Path(path))
    plot, chance = _plot(size), random.Random(0)
    plot.home = plot.board.cell((1, size[1] // 2))
    settlement.settle(plot, chance, factories=True, towns=2)
    settlement.raise_army(plot, chance, factories=True)
    title = " ".join(Path(path).stem.replace("-", " ").replace("_", " ").split())
    draft = plot.draft()
    draft.properties = {"title": title[:1].upper() + title[1:], "briefing": "", "fog": "false"}
    draft.properties |= {"funds": _FUNDS, "players": "human,veteran", "round_limit": "0"}
    write_map(Path(path), draft, load_rules())


def random_draft(
    size: tuple[int, int] = DEFAULT_SIZE, seed: int = 0, *, factories: bool = True
) -> Draft:
    plot, chance = _plot(size), random.Random(f"battlefield {seed}")
    width, height = size
    column = chance.randint(1, max(1, width // 9))
    plot.home = plot.board.cell((column, chance.randint(max(1, height // 6), height * 3 // 4 - 1)))
    landscape.shape_land(plot, chance)
    landscape.run_rivers(plot, chance)
    towns = max(2, min(round(width * height / chance.uniform(48, 64)), 40))
    settlement.settle(plot, chance, factories=factories, towns=towns)
    landscape.finish_shores(plot, chance)
    settlement.raise_army(plot, chance, factories=factories)
    draft = plot.draft()
    draft.properties = {
        "title": f"Random battlefield {seed}",
        "funds": _FUNDS if factories else "0",
    }
    return draft


def _plot(size: tuple[int, int]) -> Plot:
    if not all(low <= n <= high for low, n, high in zip(SMALLEST, size, LARGEST, strict=True)):
        raise WrongUsage(
            "a new map's size must be from {}x{} to {}x{}, not {}x{}".format(
                *SMALLEST, *LARGEST, *size
            )
        )
    return Plot(*size)
