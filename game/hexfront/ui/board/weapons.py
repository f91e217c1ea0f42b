"""How each weapon's shot, impact and sound go. They follow from a kind's numbers."""

from dataclasses import dataclass

from hexfront.rules.ruleset import UnitKind
from hexfront.ui.board import effects
from hexfront.ui.board.effects import Effect
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite

_SPREAD = 9


@dataclass(frozen=True)
class Weapon:
    """How one sort of attack looks and sounds."""

    sound: str
    shot: str
    impact: str
    impact_size: float
    rounds: int = 1
    arc: float = 0
    """The height of its flight, over its length."""
    seconds: float = 0.12

    def flight(self, start: Point, end: Point) -> Effect:
        """The rounds leave one after another, each a little off the last one's line."""
        gap = 0.6 / self.rounds if self.rounds > 1 else 0
        aims = ((end[0], end[1] + _SPREAD * (0, 1, -1)[n % 3]) for n in range(self.rounds))
        paths = [effects.missile(self.shot, start, aim, self.arc) for aim in aims]

        def sprites(time: float) -> list[Sprite]:
            times = ((time - gap * n) / (1 - gap * (self.rounds - 1)) for n in range(self.rounds))
            flying = zip(paths, times, strict=True)
            return [sprite for path, own in flying if 0 <= own <= 1 for sprite in path(own)]

        return sprites


_GUN = Weapon("gun", "tracer", "sparks", 120, rounds=4, seconds=0.2)
_FLAK = Weapon("flak", "tracer", "flak", 140, rounds=6, arc=0.08, seconds=0.26)
_CANNON = Weapon("cannon", "shell", "explosion", 104)
_HOWITZER = Weapon("howitzer", "shell", "geyser", 180, arc=0.35, seconds=0.24)
_BROADSIDE = Weapon("broadside", "shell", "geyser", 130, rounds=2, arc=0.12, seconds=0.2)
_ROCKET = Weapon("rocket", "rocket", "blast", 124, arc=0.1, seconds=0.24)
_VOLLEY = Weapon("rocket", "rocket", "blast", 150, rounds=3, seconds=0.26)
_MISSILE = Weapon("missile", "rocket", "explosion", 130, rounds=2, arc=-0.14)


def weapon_of(kind: UnitKind | None) -> Weapon:
    """A shooter that is hidden has a cannon."""
    if kind is None:
        return _CANNON
    if kind.range[0] > 1:
        return _HOWITZER
    if kind.domain == "sea":
        return _BROADSIDE
    if kind.power.get("air", 0) == max(kind.power.values(), default=0):
        return _MISSILE if kind.domain == "air" else _FLAK
    if kind.unit_class == "armour":
        return _CANNON
    if kind.power.get("armour", 0) > kind.power.get("foot", 0):
        return _VOLLEY if kind.domain == "air" else _ROCKET
    return _GUN
