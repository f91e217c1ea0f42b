"""Playing the events that a side saw. Nothing that it did not see takes any time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import pi, sin
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr
from hexfront.ui.board import effects
from hexfront.ui.board.effects import Effect
from hexfront.ui.board.pieces import capture_flag
from hexfront.ui.board.scene import Scene
from hexfront.ui.board.weapons import weapon_of
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.shapes import angle_between, between
from hexfront.ui.kit.drawing.sprites import Sprite

PACE = {"slow": 0.6, "normal": 1.0, "fast": 2.5, "instant": 1e6}
_CAMERA_MARGIN = 170
_MOST_PUFFS = 40
_MOVE_SOUNDS = {"foot": "move_foot", "air": "move_air", "ship": "move_sea"}


@dataclass
class _Clip:
    seconds: float
    effect: Effect = lambda time: []
    elapsed: float = 0


class Animator:
    """Runs a script of clips, one after another, while effects such as numbers linger."""

    def __init__(self, scene: Scene, play_sound: Callable[[str], None]) -> None:
        self._scene, self._sound = scene, play_sound
        self._script: Iterator[_Clip] = iter(())
        self._clip: _Clip | None = None
        self._lingering: list[_Clip] = []
        self._after: State | None = None
        self.calm = False
        """For reduced motion: nothing bursts, flashes, hops or recoils."""

    @property
    def busy(self) -> bool:
        """Whether the scene has yet to catch up with the game."""
        return self._after is not None

    @property
    def moving(self) -> bool:
        return self.busy or bool(self._lingering)

    def play(self, events: Sequence[ev.Event], after: State) -> None:
        self.finish()
        self._script = (clip for event in events for clip in self._clips(event))
        self._after = after
        self._next_clip()

    def finish(self) -> None:
        """Jump to the end of the script."""
        if self._after:
            self._scene.show(self._after)
        self._script, self._clip, self._after = iter(()), None, None
        self._draw()

    def clear(self) -> None:
        self._lingering = []
        self.finish()

    def advance(self, seconds: float) -> None:
        for each in self._lingering:
            each.elapsed += seconds
        self._lingering = [each for each in self._lingering if each.elapsed < each.seconds]
        while self._clip and seconds >= (left := self._clip.seconds - self._clip.elapsed):
            seconds -= left
            self._next_clip()
        if self._clip:
            self._clip.elapsed += seconds
        self._draw()

    def _next_clip(self) -> None:
        self._clip = next(self._script, None)
        if self._clip is None:
            self.finish()
        self._draw()

    def _draw(self) -> None:
        running = [self._clip, *self._lingering] if self._clip else self._lingering
        self._scene.motion.show(
            sprite for each in running for sprite in each.effect(each.elapsed / each.seconds)
        )

    def _clips(self, event: ev.Event) -> Iterator[_Clip]:
        match event:
            case ev.Moved(unit, path) | ev.Pushed(unit, path) | ev.Dropped(unit, path):
                yield from self._move(unit, path)
            case ev.Attacked():
                yield from self._shot(event)
            case ev.Destroyed(unit):
                self._lift(unit)
                self._sound("explosion")
                self._burst(0.55, "explosion", unit.cell, 190)
                self._scene.leave_wrecks([unit])
                yield _Clip(0.35)
                self._burst(0.7, "smoke", unit.cell, 130)
            case ev.Ambushed(unit):
                self._sound("refuse")
                self._say(tr("Ambush!"), unit.cell, theme.GOLD)
            case ev.Boarded(unit, carrier):
                self._lift(unit)
                self._put(carrier)
                self._linger(0.4, effects.ripple(self._at(carrier.cell), theme.WHITE))
            case ev.Unloaded(unit, ship):
                yield from self._move(unit, (ship.cell, unit.cell) if ship else (unit.cell,))
            case ev.CaptureAdvanced(unit, needed):
                yield from self._look(unit.cell)
                self._put(replace(unit, capture_progress=0))
                yield self._raise_flag(unit.cell, unit.side, unit.capture_progress / needed)
                self._put(unit)
                self._say(f"{unit.capture_progress}/{needed}", unit.cell, theme.WHITE)
            case ev.Captured(cell, side):
                yield from self._look(cell)
                self._sound("capture")
                yield self._raise_flag(cell, side, 1)
                self._show(owners=self._scene.view.owners.put(cell, side))
                self._linger(0.6, effects.ripple(self._at(cell), theme.side_colour(side)))
                self._say(tr("Captured"), cell, theme.side_text_colour(side))
            case ev.Built(unit) | ev.Arrived(unit):
                yield from self._drop_in(unit)
            case ev.Left(unit) | ev.Merged(unit):
                yield from self._look(unit.cell)
                self._lift(unit)
                at = self._at(unit.cell)
                yield _Clip(0.3, lambda t: self._scene.unit_sprites(unit, at, 1 - t))
            case ev.Defected(unit):
                yield from self._look(unit.cell)
                self._lift(self._scene.view.army.at(unit.cell) or unit)
                self._put(unit)
                self._linger(0.6, effects.ripple(self._at(unit.cell), theme.side_colour(unit.side)))
            case ev.Reshaped(cells, terrain):
                yield from self._look(cells[0], cells[-1])
                self._sound("explosion")
                for cell in cells[:_MOST_PUFFS]:
                    self._burst(0.7, "smoke", cell, 170)
                yield _Clip(0.25)
                view = self._scene.view
                changed = view.with_terrain(dict(view.terrain) | dict.fromkeys(cells, terrain))
                self._scene.show(changed, relight=False)
                yield _Clip(0.3)
            case ev.Revealed(cells):
                yield from self._look(cells[len(cells) // 2])
            case ev.Repaired(unit, hp):
                self._put(unit)
                self._sound("repair")
                self._say(f"+{hp}", unit.cell, theme.GOOD)
            case ev.Promoted(unit):
                self._put(replace(unit, acted=False))
                self._sound("promotion")
                self._burst(0.8, "rays", unit.cell, 240)
                badge = icon(f"rank_{unit.rank}")
                self._linger(1.2, effects.rising_picture(badge, self._at(unit.cell)))
                yield _Clip(0.5)
                self._say(rank_title(unit, self._scene.view.rules), unit.cell, theme.GOLD)
            case ev.PowerUsed(side):
                self._sound("power")
                yield _Clip(0.4)
                for unit in self._scene.view.army.of_side(side)[:_MOST_PUFFS]:
                    self._burst(0.7, "rays", unit.cell, 190)
                yield _Clip(0.5)
            case ev.Struck(unit, damage):
                self._put(replace(unit, hp=max(1, unit.hp)))
                self._burst(0.4, "geyser", unit.cell, 150)
                self._say(f"−{damage}", unit.cell, theme.BAD)
            case ev.Readied() | ev.Used() | ev.StatusChanged() | ev.PerkChosen() | ev.Resupplied():
                self._put(event.unit)
                self._linger(0.6, effects.ripple(self._at(event.unit.cell), theme.GOLD))
            case ev.Detonated(cell) | ev.Wrecked(cell):
                self._sound("explosion")
                self._burst(0.55, "explosion", cell, 190)
            case ev.Smoked(cells) | ev.Mined(cells) | ev.Swept(cells):
                for cell in cells[:_MOST_PUFFS]:
                    self._burst(0.7, "smoke", cell, 170)
            case ev.WeatherChanged():
                pass
            case ev.Paid() | ev.Scored() | ev.Ceded() | ev.TurnBegan() | ev.Told() | ev.Fired():
                pass
            case ev.GoalSettled() | ev.SideOut() | ev.GameEnded():
                pass  # the screen announces these once the board has caught up
            case _:
                assert_never(event)

    def _move(self, unit: Unit, path: tuple[Cell, ...]) -> Iterator[_Clip]:
        yield from self._look(path[0], path[-1])
        self._lift(unit)
        unit_class = self._scene.view.kind(unit).unit_class
        self._sound(_MOVE_SOUNDS.get(unit_class, "move_engine"))
        points, fresh = [self._at(cell) for cell in (*path, path[-1])], replace(unit, acted=False)

        def travel(time: float) -> list[Sprite]:
            index, part = divmod(effects.ease(time) * (len(path) - 1), 1)
            start, end = points[int(index) : int(index) + 2]
            x, y = between(start, end, part)
            hop = 9 * sin(pi * part) if unit_class == "foot" and not self.calm else 0
            return self._scene.unit_sprites(fresh, (x, y - hop), facing=(x + end[0] - start[0], y))

        yield _Clip(0.12 + 0.065 * len(path), travel)
        self._put(fresh)

    def _shot(self, shot: ev.Attacked) -> Iterator[_Clip]:
        view, attacker, target = self._scene.view, shot.attacker, shot.target
        yield from self._look(*(unit.cell for unit in (attacker, target) if unit))
        kind = view.kind(attacker) if attacker else None
        weapon = weapon_of(kind)
        self._sound(weapon.sound)
        if attacker and target and kind:
            start, end = self._at(attacker.cell), self._at(target.cell)
            shooter, flight = (replace(attacker, acted=False), weapon.flight(start, end))
            hexes = view.board.distance(attacker.cell, target.cell)
            muzzle = between(start, end, 0.3 / hexes)
            if not self.calm:
                self._linger(0.18, effects.frames("muzzle", muzzle, 120, angle_between(start, end)))
            self._lift(attacker)

            def fire(time: float) -> list[Sprite]:
                recoil = between(start, muzzle, 0 if self.calm else -0.3 * sin(pi * time))
                return [*self._scene.unit_sprites(shooter, recoil, facing=end), *flight(time)]

            yield _Clip(weapon.seconds + 0.07 * hexes, fire)
            self._put(shooter)
        elif attacker:
            yield _Clip(0.2, effects.frames("muzzle", self._at(attacker.cell), 120))
        if target:
            self._put(replace(target, hp=max(1, target.hp), acted=False))
            self._burst(0.4, weapon.impact, target.cell, weapon.impact_size)
            self._say(f"−{shot.damage}", target.cell, theme.BAD)
            yield _Clip(0.26 if target.hp else 0.08)

    def _drop_in(self, unit: Unit) -> Iterator[_Clip]:
        yield from self._look(unit.cell)
        self._sound("build")
        (x, y), fresh = self._at(unit.cell), replace(unit, acted=False)
        yield _Clip(0.22, lambda t: self._scene.unit_sprites(fresh, (x, y - 60 * (1 - t * t)), t))
        self._put(unit)
        self._linger(0.4, effects.ripple((x, y), theme.side_colour(unit.side)))

    def _raise_flag(self, cell: Cell, side: int, share: float) -> _Clip:
        return _Clip(0.35, lambda t: capture_flag(self._at(cell), side, share * effects.ease(t)))

    def _look(self, *cells: Cell) -> Iterator[_Clip]:
        camera = self._scene.camera
        camera.reveal(*map(self._at, cells), margin=_CAMERA_MARGIN)
        if camera.gliding:
            yield _Clip(0.15)

    def _say(self, text: str, cell: Cell, colour: theme.Colour) -> None:
        size = 58 if len(text) < 4 else 38
        self._linger(1.0, effects.rising_text(text, self._at(cell), colour, size))

    def _burst(self, seconds: float, name: str, cell: Cell, size: float) -> None:
        if not self.calm:
            self._linger(seconds, effects.frames(name, self._at(cell), size))

    def _linger(self, seconds: float, effect: Effect) -> None:
        self._lingering.append(_Clip(seconds, effect))

    def _at(self, cell: Cell) -> Point:
        return self._scene.grid.centre(cell)

    def _lift(self, unit: Unit) -> None:
        self._show(army=self._scene.view.army.without(unit))

    def _put(self, unit: Unit) -> None:
        """A glimpse through fog, or a move onto a carrier, can end on another unit's hex."""
        army = self._scene.view.army
        other = army.at(unit.cell)
        if other is None or other.id == unit.id:
            self._show(army=army.put(unit))

    def _show(self, **changes: object) -> None:
        self._scene.show(replace(self._scene.view, **changes), relight=False)
