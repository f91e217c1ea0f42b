"""How abilities, and what they leave on units and hexes, look. It follows from their data."""

from hexfront.rules.abilities import perks_on_offer
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.ruleset import Ability, RuleSet, Status
from hexfront.rules.state import State
from hexfront.rules.vocabulary import CLEAR
from hexfront.ui.board import effects
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import hex_wash
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.drawing.sprites import Sprite

_ICONS = {
    "heal": "heal",
    "merge": "heal",
    "push": "push",
    "pull": "push",
    "drop": "parachute",
    "ready": "again",
    "resupply": "ammunition",
    "learn": "perk",
    "terrain": "spade",
    "spawn": "spade",
    "smoke": "smoke",
    "mine": "mine",
    "sweep": "mine",
    "wreck": "wrecked",
    "funds": "coin",
    "weather": "weather_cloud",
}
_WEATHER = {
    "night": (theme.faded((16, 20, 124), 0.3), ""),
    "rain": (theme.faded((44, 66, 96), 0.24), "rain"),
    "snow": (theme.faded((240, 246, 255), 0.22), "snow"),
}
"""By a word of its name: the wash over the ground, and what falls."""
_OVERCAST = theme.faded((170, 180, 196), 0.28), ""
_MOST_PIPS = 6


def ability_icon(ability: Ability) -> Picture:
    """By its first effect."""
    first = ability.effects[0]
    if first.what == "status":
        return icon("handicap" if first.whom == "enemies" else "boon")
    if first.what == "drop" and ability.range[1] == 1:
        return icon("push")
    return icon(_ICONS.get(first.what, "blast"))


def status_icon(status: Status) -> Picture:
    numbers = status.power + status.defence + status.move + status.range + status.sight
    return icon("handicap" if status.immobile or status.disarmed or numbers < 0 else "boon")


def weather_icon(name: str) -> Picture:
    return icon(f"weather_{name if name == CLEAR else _look_of(name) or 'cloud'}")


def _look_of(weather: str) -> str:
    return next((word for word in weather.split("_") if word in _WEATHER), "")


def unit_signs(view: State, unit: Unit, at: Point) -> list[Sprite]:
    """Its sandbags, statuses and ammunition, and whether it has a perk to choose."""
    sprites: list[Sprite] = []
    for row in reversed(range(min(2, unit.dug))):
        sprites += effects.frames("sandbags", (at[0], at[1] + 32 - 11 * row), 104 - 18 * row)(0)
    sprites += status_sprites(view.rules, unit, at)
    if full := view.rules.units[unit.kind].ammunition:
        sprites += _ammunition(max(0, full - unit.shots), full, (at[0] - 4, at[1] + 45))
    if unit.rank and unit.side == view.to_move and perks_on_offer(view, unit):
        sprites.append(Sprite(icon("perk"), at[0] + 22, at[1] - 44, 42, 42))
    return sprites


def status_sprites(rules: RuleSet, unit: Unit, at: Point) -> list[Sprite]:
    """One badge for all its bonuses, and one for all its handicaps."""
    pictures = dict.fromkeys(status_icon(rules.statuses[name]) for name, _ in unit.statuses)
    return [Sprite(p, at[0] - 34, at[1] - 28 + 30 * n, 38, 38) for n, p in enumerate(pictures)]


def _ammunition(left: int, full: int, at: Point) -> list[Sprite]:
    if full > _MOST_PIPS:
        count = label(str(left), (at[0] + 8, at[1]), 24, theme.GOLD if left else theme.BAD)
        return [Sprite(icon("ammunition"), at[0] - 16, at[1], 26, 26), count]
    plate = Box(at[0] - 4.5 * full - 1.5, at[1] - 10, 9 * full + 3, 20)
    pips = (Box(plate.left + 3 + 9 * n, plate.top + 3, 6, 14) for n in range(full))
    colours = [theme.GOLD] * left + [theme.CONTROL if left else theme.BAD] * (full - left)
    return [rectangle(plate, theme.INK), *map(rectangle, pips, colours)]


def ground_signs(view: State, grid: Grid, cell: Cell) -> list[Sprite]:
    """For under the units: the weather, a known mine, and the fire on a wrecked building."""
    (x, y), sprites = grid.centre(cell), list[Sprite]()
    if (weather := view.weather) != CLEAR:
        wash, falling = _WEATHER.get(_look_of(weather), _OVERCAST)
        sprites.append(hex_wash(grid, cell, wash))
        sprites += effects.frames(falling, (x, y), 104)(cell * 7 % 12 / 12) if falling else ()
    if cell in view.mines:
        sprites.append(Sprite(icon("mine"), x, y + 12, 54, 54))
    if cell in view.wrecked:
        sprites += effects.frames("smoke", (x + 8, y - 20), 130)(0.3)
        sprites.append(Sprite(icon("wrecked"), x - 28, y + 26, 50, 50))
    return sprites


def smoke_sprites(cell: Cell, at: Point) -> tuple[Sprite, Sprite]:
    """Thick for behind a unit and thin for in front, so that the unit can still be told."""
    [cloud] = effects.frames("smokescreen", at, 136)(cell * 7 % 12 / 12)
    thick, thin = theme.faded(theme.WHITE, 0.6), theme.faded(theme.WHITE, 0.3)
    return cloud._replace(colour=thick), cloud._replace(colour=thin)


def changed_hexes(old: State, new: State) -> set[Cell]:
    """Those whose smoke, mine or wreck has come or gone."""
    pairs = (old.smoke, new.smoke), (old.mines, new.mines), (old.wrecked, new.wrecked)
    return {cell for before, after in pairs for cell in before.keys() ^ after.keys()}
