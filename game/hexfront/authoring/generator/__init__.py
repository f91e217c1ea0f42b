"""New battlefields that look the same from every side's home, so that none is favoured."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.draft import Draft
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import armies, coast, landscape, roads, settlement
from hexfront.authoring.generator.features import Features as Features
from hexfront.authoring.generator.plot import Plot
from hexfront.authoring.tiled.writer import require_new_map, write_map
from hexfront.errors import WrongUsage
from hexfront.rules.board import Cell
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.storage.rulesets import load_rules

DEFAULT_SIZE = (20, 14)
SMALLEST, LARGEST = (8, 6), (512, 512)
SMALLEST_WITH_FEATURES = (16, 12)
STAGES = ("land", "water", "towns", "roads", "armies", "file")

_FUNDS = "10"
_KEY_OBJECTIVES = {
    "points_to_win": "10",
    "round_limit": "40",
    "briefing": "Take the enemy HQ, or hold more starred buildings than the enemy for ten rounds.",
}
_PLAIN = Features()


def write_random_map(
    path: str | Path,
    size: tuple[int, int] = DEFAULT_SIZE,
    seed: int = 0,
    features: Features = _PLAIN,
    *,
    factories: bool = True,
    begin: Callable[[str], object] = str,
    fair_head_starts: Callable[[State], Sequence[int]] | None = None,
) -> None:
    """`random_draft` as a file, with the kit beside it. Never overwrites. Raises HexfrontError.

    `fair_head_starts` is given the battle with equal funds, and says what to add to each side's.
    """
    require_new_map(Path(path))
    draft = random_draft(size, seed, features, factories=factories, begin=begin)
    if fair_head_starts and (start := assemble(draft, load_rules(), seed, Problems()).state):
        draft.properties |= funds_properties(fair_head_starts(start))
    begin("file")
    write_map(Path(path), draft, load_rules())


def funds_properties(extra_funds: Sequence[int]) -> dict[str, str]:
    """Those that give each side of a random map so much more than the usual."""
    extras = zip(SIDE_NAMES, extra_funds, strict=True)
    return {f"funds_{side}": str(int(_FUNDS) + extra) for side, extra in extras if extra}


def write_starter_map(path: str | Path, size: tuple[int, int] = DEFAULT_SIZE) -> None:
    """Two bases and a road on open ground, to paint over. Never overwrites."""
    require_new_map(Path(path))
    plot, chance = _plot(size, _PLAIN), random.Random(0)
    plot.home = plot.board.cell((1, size[1] // 2))
    settlement.settle(plot, chance, factories=True, towns=2)
    roads.lay_roads(plot, chance)
    armies.raise_army(plot, chance, factories=True)
    title = " ".join(Path(path).stem.replace("-", " ").replace("_", " ").split())
    draft = plot.draft()
    draft.properties = {"title": title[:1].upper() + title[1:], "briefing": "", "fog": "false"}
    draft.properties |= {"funds": _FUNDS, "players": "human,veteran", "round_limit": "0"}
    draft.properties |= {"rules": "standard", "officer_red": "none", "officer_blue": "none"}
    draft.properties |= {"par": "0", "flags": "", "climate": "green"}
    write_map(Path(path), draft, load_rules())


def random_draft(
    size: tuple[int, int] = DEFAULT_SIZE,
    seed: int = 0,
    features: Features = _PLAIN,
    *,
    factories: bool = True,
    begin: Callable[[str], object] = str,
) -> Draft:
    """Without `factories` the armies are larger, and there is no building that builds.

    `begin` is told of each of the STAGES but the last as it starts. Raises WrongUsage.
    """
    begin("land")
    plot, chance = _plot(size, features), random.Random(f"battlefield {seed}")
    plot.home = _home(plot, chance)
    landscape.shape_land(plot, chance)
    begin("water")
    if features.sea:
        coast.flood(plot, chance)
    landscape.run_rivers(plot, chance)
    begin("towns")
    towns = round(size[0] * size[1] * 2 / features.sides / chance.uniform(48, 64))
    settlement.settle(plot, chance, factories=factories, towns=max(2, min(towns, 40)))
    begin("roads")
    roads.lay_roads(plot, chance)
    begin("armies")
    landscape.finish_shores(plot, chance)
    armies.raise_army(plot, chance, factories=factories)
    draft = plot.draft()
    draft.properties = {
        "title": f"Random battlefield {seed}",
        "funds": _FUNDS if factories else "0",
    }
    if features.keys:
        draft.properties |= _KEY_OBJECTIVES
    if features.climate != "green":
        draft.properties["climate"] = features.climate
    if features.teams:
        draft.properties["teams"] = "red+green,blue+yellow"
    return draft


def _home(plot: Plot, chance: random.Random) -> Cell:
    """Near the left edge, leaving room for a coast behind it."""
    width, height, features = plot.board.width, plot.board.height, plot.features
    margin = 1 + features.sea
    column = chance.randint(margin, max(margin, width // 9))
    top, bottom = {
        2: (height // 6, height * 3 // 4 - 1),
        3: (height * 2 // 5, height * 3 // 5 - 1),
        4: (height // 8, height // 5),
    }[features.sides]
    return plot.board.cell((column, chance.randint(max(margin, top), bottom)))


def _plot(size: tuple[int, int], features: Features) -> Plot:
    if features.sides not in (2, 3, 4):
        raise WrongUsage(f"a map has 2, 3 or 4 sides, not {features.sides}")
    if features.teams and features.sides != 4:
        raise WrongUsage(f"two against two needs 4 sides, not {features.sides}")
    plain = replace(features, climate="green") == _PLAIN
    smallest = SMALLEST if plain else SMALLEST_WITH_FEATURES
    if not all(low <= n <= high for low, n, high in zip(smallest, size, LARGEST, strict=True)):
        extras = "" if plain else "with sea, air, keys or more sides, "
        raise WrongUsage(
            "{}a new map's size must be from {}x{} to {}x{}, not {}x{}".format(
                extras, *smallest, *LARGEST, *size
            )
        )
    return Plot(*size, features)
