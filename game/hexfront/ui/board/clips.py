"""How each event looks and sounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import pi, sin
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import Mine
from hexfront.text.abilities import titled
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr
from hexfront.ui.board import effects
from hexfront.ui.board.effects import Effect
from hexfront.ui.board.pieces import capture_flag
from hexfront.ui.board.scene import Scene
from hexfront.ui.board.signs import status_icon
from hexfront.ui.board.weapons import weapon_of
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.drawing.shapes import angle_between, between
from hexfront.ui.kit.drawing.sprites import Sprite

POWER_SECONDS = 1.9
"""How long an officer has the stage."""
_HEAVY_COST = 14
_CAMERA_MARGIN = 170
_MOST_PUFFS = 40
_MOVE_SOUNDS = {"foot": "move_foot", "air": "move_air", "ship": "move_sea"}
_FIRED = {"damage", "strike", "destroy", "smoke", "wreck", "mine", "push"}
"""The effects that are shown to reach a far hex as a shell."""


@dataclass
class Clip:
    """An effect that runs for so long."""

    seconds: float
    effect: Effect = lambda time: []
    elapsed: float = 0


class EventClips:
    """Makes the clips that the board waits for, and starts the effects that linger after them."""

    def __init__(self, scene: Scene, play_sound: Callable[[str], None]) -> None:
        self._scene, self._sound = scene, play_sound
        self.lingering: list[Clip] = []
        self.shaking: tuple[Clip, float] | None = None
        """With its strength."""
        self.calm = False
        """For reduced motion: nothing bursts, flashes, hops, shakes or recoils."""

    def of(self, event: ev.Event) -> Iterator[Clip]:
        """Each changes the scene only as it is asked for."""
        match event:
            case ev.Dropped(unit, (start, end)) if self._scene.view.board.distance(start, end) > 1:
                yield from self._parachute(unit, start)
            case ev.Pushed(unit, path):
                yield from self._slide(unit, path)
            case ev.Moved(unit, path) | ev.Dropped(unit, path):
                yield from self._move(unit, path)
            case ev.Attacked():
                yield from self._shot(event)
            case ev.Destroyed(unit):
                yield from self._kill(unit)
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
                yield Clip(0.3, lambda t: self._scene.unit_sprites(unit, at, 1 - t))
            case ev.Defected(unit):
                yield from self._look(unit.cell)
                self._lift(self._scene.view.army.at(unit.cell) or unit)
                self._put(unit)
                self._linger(0.6, effects.ripple(self._at(unit.cell), theme.side_colour(unit.side)))
            case ev.Reshaped(cells, terrain):
                yield from self._look(cells[0], cells[-1])
                paved = self._scene.view.rules.terrain[terrain].costs.get("wheel") == 1
                self._sound("build" if paved else "explosion")
                self._puff(cells, 170)
                yield Clip(0.25)
                view = self._scene.view
                changed = view.with_terrain(dict(view.terrain) | dict.fromkeys(cells, terrain))
                self._scene.show(changed, relight=False)
                yield Clip(0.3)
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
                yield Clip(0.5)
                self._say(rank_title(unit, self._scene.view.rules), unit.cell, theme.GOLD)
            case ev.PowerUsed(side):
                yield from self._power(side)
            case ev.Struck(unit, damage):
                self._put(replace(unit, hp=max(1, unit.hp)))
                self._burst(0.4, "geyser", unit.cell, 150)
                self._say(f"−{damage}", unit.cell, theme.BAD)
            case ev.Used():
                yield from self._use(event)
            case ev.Readied(unit):
                self._sign(unit, icon("again"))
            case ev.Resupplied(unit):
                self._sign(unit, icon("ammunition"))
            case ev.StatusChanged(unit, name) if name in dict(unit.statuses):
                self._sign(unit, status_icon(self._scene.view.rules.statuses[name]))
            case ev.StatusChanged(unit):
                self._put(unit)
            case ev.PerkChosen(unit, name):
                self._put(unit)
                self._sound("promotion")
                self._burst(0.6, "rays", unit.cell, 200)
                self._say(titled(name, self._scene.view.rules.perks[name]), unit.cell, theme.GOLD)
            case ev.Smoked(cells):
                self._puff(cells, 190)
                yield Clip(0.25)
                self._show(smoke=self._scene.view.smoke | dict.fromkeys(cells, 0))
            case ev.Mined(cells, side):
                self._sound("build")
                self._puff(cells, 110)
                self._show(mines=self._scene.view.mines | dict.fromkeys(cells, Mine(side, 0)))
            case ev.Swept(cells):
                self._sound("cannon")
                for cell in cells[:_MOST_PUFFS]:
                    self._burst(0.4, "blast", cell, 110)
                yield Clip(0.3)
            case ev.Detonated(cell):
                yield from self._look(cell)
                self._sound("explosion")
                self._burst(0.5, "geyser", cell, 230)
                self._say(tr("Mine!"), cell, theme.GOLD)
                self._show(mines={c: m for c, m in self._scene.view.mines.items() if c != cell})
                yield Clip(0.5)
            case ev.Wrecked(cell):
                self._sound("explosion")
                self._burst(0.55, "explosion", cell, 190)
                yield Clip(0.3)
                self._show(wrecked=self._scene.view.wrecked | {cell: 0})
            case ev.WeatherChanged(name):
                self._show(called_weather=(name, self._scene.view.clock + 1))
            case ev.Paid() | ev.Scored() | ev.Ceded() | ev.TurnBegan() | ev.Told() | ev.Fired():
                pass
            case ev.Answered() | ev.GoalSettled() | ev.SideOut() | ev.GameEnded():
                pass  # the screen announces these once the board has caught up
            case _:
                assert_never(event)

    def _kill(self, unit: Unit) -> Iterator[Clip]:
        """A beat of stillness, and then the blast. A dearer unit shakes the board more."""
        at = self._at(unit.cell)
        body = self._scene.unit_sprites(replace(unit, acted=False), at)[0]
        weight = min(1.0, self._scene.view.kind(unit).cost / _HEAVY_COST)
        self._lift(unit)
        yield Clip(0.1, lambda _: [body if self.calm else body._replace(colour=theme.BAD)])
        self._sound("explosion")
        self._scene.leave_wrecks([unit])
        self._burst(0.55, "explosion", unit.cell, 190 + 70 * weight)
        self._linger(0.6, effects.fading(body) if self.calm else effects.thrown(body))
        self._linger(0.5, effects.ripple(at, theme.WHITE))
        self._shake(0.3, 5 + 8 * weight)
        yield Clip(0.35)
        self._burst(0.7, "smoke", unit.cell, 130)
        if unit.rank:
            self._linger(1.4, effects.rising_picture(icon(f"rank_{unit.rank}"), at, 80))

    def _power(self, side: int) -> Iterator[Clip]:
        """After the officer's banner, a wave runs through the army from left to right."""
        self._sound("power")
        yield Clip(POWER_SECONDS - 0.2)
        self._shake(0.4, 8)
        cells = [unit.cell for unit in self._scene.view.army.of_side(side)[:_MOST_PUFFS]]
        for cell in sorted(cells, key=self._at):
            self._burst(0.7, "rays", cell, 220)
            self._linger(0.6, effects.ripple(self._at(cell), theme.GOLD))
            yield Clip(0.4 / len(cells))
        yield Clip(0.2)

    def _shake(self, seconds: float, strength: float) -> None:
        if not self.calm:
            self.shaking = Clip(seconds), strength
            self.lingering.append(self.shaking[0])

    def _move(self, unit: Unit, path: tuple[Cell, ...]) -> Iterator[Clip]:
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

        yield Clip(0.12 + 0.065 * len(path), travel)
        self._put(fresh)

    def _slide(self, unit: Unit, path: tuple[Cell, ...]) -> Iterator[Clip]:
        """A push is quick at first, and leaves dust."""
        yield from self._look(path[0], path[-1])
        self._lift(unit)
        self._puff(path[:-1], 120)
        start, end, sprites = self._at(path[0]), self._at(path[-1]), self._scene.unit_sprites
        yield Clip(0.3, lambda t: sprites(unit, between(start, end, 1 - (1 - t) ** 3)))
        self._put(unit)

    def _parachute(self, unit: Unit, start: Cell) -> Iterator[Clip]:
        fresh, sprites = replace(unit, acted=False), self._scene.unit_sprites
        (left, top), (x, y) = self._at(start), self._at(unit.cell)
        self._lift(unit)
        self._sound("move_air")
        yield Clip(0.2, lambda t: sprites(fresh, (left, top - 110 * t * t), 1 - t))
        yield from self._look(unit.cell)

        def descend(time: float) -> list[Sprite]:
            at = x + (0 if self.calm else 16 * sin(7 * time) * (1 - time)), y - 150 * (1 - time)
            shade = theme.faded(theme.WHITE, min(5 * time, 8 * (1 - time)))
            canopy = Sprite(icon("parachute"), at[0], at[1] - 76, 96, 96, shade)
            return [canopy, *sprites(fresh, at, min(1, 5 * time))]

        yield Clip(0.65, descend)
        self._put(fresh)

    def _use(self, used: ev.Used) -> Iterator[Clip]:
        """Its name, and what flies to its target. Those of every turn would only be a wait."""
        view, unit, cell = self._scene.view, used.unit, used.cell
        ability = ability_named(view, unit, used.ability)
        self._put(replace(unit, acted=False))
        if not ability or ability.when in ("turn", "beside_friend") or "learn" in ability.verbs:
            return
        yield from self._look(unit.cell, unit.cell if cell is None else cell)
        self._say(titled(used.ability, ability), unit.cell, theme.GOLD)
        self._linger(0.5, effects.ripple(self._at(unit.cell), theme.GOLD))
        yield Clip(0.35 if ability.when == "ordered" else 0.15)
        far = cell is not None and view.board.distance(unit.cell, cell) > 1
        if cell is not None and far and ability.verbs & _FIRED:
            self._sound("howitzer")
            yield Clip(0.4, effects.missile("shell", self._at(unit.cell), self._at(cell), 0.35))

    def _sign(self, unit: Unit, picture: Picture) -> None:
        self._put(unit)
        self._linger(0.9, effects.rising_picture(picture, self._at(unit.cell), 70))

    def _puff(self, cells: Sequence[Cell], size: float) -> None:
        for cell in cells[:_MOST_PUFFS]:
            self._burst(0.7, "smoke", cell, size)

    def _shot(self, shot: ev.Attacked) -> Iterator[Clip]:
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

            yield Clip(weapon.seconds + 0.07 * hexes, fire)
            self._put(shooter)
        elif attacker:
            yield Clip(0.2, effects.frames("muzzle", self._at(attacker.cell), 120))
        if target:
            self._put(replace(target, hp=max(1, target.hp), acted=False))
            self._burst(0.4, weapon.impact, target.cell, weapon.impact_size)
            self._say(f"−{shot.damage}", target.cell, theme.BAD)
            yield Clip(0.26 if target.hp else 0.08)

    def _drop_in(self, unit: Unit) -> Iterator[Clip]:
        yield from self._look(unit.cell)
        self._sound("build")
        (x, y), fresh = self._at(unit.cell), replace(unit, acted=False)
        yield Clip(0.22, lambda t: self._scene.unit_sprites(fresh, (x, y - 60 * (1 - t * t)), t))
        self._put(unit)
        self._linger(0.4, effects.ripple((x, y), theme.side_colour(unit.side)))

    def _raise_flag(self, cell: Cell, side: int, share: float) -> Clip:
        return Clip(0.35, lambda t: capture_flag(self._at(cell), side, share * effects.ease(t)))

    def _look(self, *cells: Cell) -> Iterator[Clip]:
        camera = self._scene.camera
        camera.reveal(*map(self._at, cells), margin=_CAMERA_MARGIN)
        if camera.gliding:
            yield Clip(0.15)

    def _say(self, text: str, cell: Cell, colour: theme.Colour) -> None:
        size = 58 if len(text) < 4 else 38
        self._linger(1.0, effects.rising_text(text, self._at(cell), colour, size))

    def _burst(self, seconds: float, name: str, cell: Cell, size: float) -> None:
        if not self.calm:
            self._linger(seconds, effects.frames(name, self._at(cell), size))

    def _linger(self, seconds: float, effect: Effect) -> None:
        self.lingering.append(Clip(seconds, effect))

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
