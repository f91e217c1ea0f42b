"""A decision drawn on the board. Marks differ in shape as well as colour."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hexfront.players.decision import Goal, Threat
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order
from hexfront.rules.movement import route
from hexfront.session.foresight import Variation
from hexfront.ui.board.marks import border, path_arrow, tag
from hexfront.ui.board.pieces import hp_sprites
from hexfront.ui.board.scene import Scene
from hexfront.ui.board.turn_marks import ghost_marks, turn_marks
from hexfront.ui.inspector import numbers, palette
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.shapes import angle_between, arrow, between, disc, line, ring, triangle
from hexfront.ui.kit.drawing.sprites import Sprite

_MOST_SIDE_LINES = 4
"""Past this, enemies' other targets are drawn only for the one that is pointed at."""
_LARGE_ARMY, _LONGEST_ARROW = 40, 330
"""A large army's arrows are cut to this, or a far goal would bury the board in lines."""


@dataclass(frozen=True)
class Overlay:
    """The inspector's marks on the board.

    Each method gives sprites. Strokes and writing keep a least size on the screen.
    """

    scene: Scene
    layers: Layers

    @property
    def scale(self) -> float:
        return self.scene.camera.zoom / self.scene.camera.ui_scale

    def under_units(self, finding: Finding) -> list[Sprite]:
        """What does not follow the pointer."""
        grid, decision, layers = self.scene.grid, finding.decision, self.layers
        sprites = self.heat(finding)
        if "wedge" in layers.on:
            sprites += self.outline(decision.wedge, palette.WEDGE, 3)
        if "course" in layers.on:
            sprites += path_arrow(grid, decision.path, palette.COURSE, self.stroke(4))
            sprites += self._course(finding)
        return sprites + self.choice(finding)

    def choice(self, finding: Finding) -> list[Sprite]:
        """The unit, its way, and the hex where it stops."""
        grid, sprites = self.scene.grid, list[Sprite]()
        if finding.unit and finding.chosen is not None:
            way = route(finding.view, finding.unit, finding.chosen) or ()
            sprites += path_arrow(grid, way, palette.CHOSEN, self.stroke(8))
        if finding.chosen is not None:
            sprites += self.outline([finding.chosen], palette.CHOSEN, 9)
        return sprites + (self.halo(finding.unit.cell) if finding.unit else [])

    def heat(self, finding: Finding) -> list[Sprite]:
        ratings, name = finding.decision.ratings, self.layers.heat
        return numbers.heat(self.scene.grid, ratings, name) if ratings and name else []

    def ratings(self, finding: Finding) -> tuple[list[Sprite], list[Sprite]]:
        """The plates of the best hexes, and the labels of the others."""
        arguments = self.scene.grid, finding, self.layers, self.scale
        return numbers.best_written(*arguments), numbers.ratings_written(*arguments)

    def alternative(self, finding: Finding, line: Variation) -> tuple[list[Sprite], list[Sprite]]:
        """A plan as numbered arrows and its reply as ghosts; and plates for what that takes."""
        scene, commands = self.scene, [move.command for move in line.moves]
        sprites = turn_marks(scene.grid, finding.view, commands, palette.MARKED)
        after = line.moves[-1].after.army if line.moves else finding.view.army
        for unit in filter(None, (after.get(c.unit) for c in commands if isinstance(c, Order))):
            if not finding.view.army.at(unit.cell):
                sprites += scene.unit_sprites(unit, scene.grid.centre(unit.cell), 0.6)[:1]
        left = line.reply[-1].after.army if line.reply else after
        orders = (move.command for move in line.reply if isinstance(move.command, Order))
        struck = sorted({order.target for order in orders if order.target is not None})
        words = []
        for unit in filter(None, map(after.at, struck)):
            (x, y), now = scene.grid.centre(unit.cell), left.get(unit.id)
            text = f"{unit.hp} → {now.hp}" if now else "lost"
            words.append(tag(text, (x, y - 44), max(26, 11 / self.scale), palette.AGAINST))
        return [*sprites, *ghost_marks(scene, line.reply, tallied=False)], words

    def halo(self, cell: Cell) -> list[Sprite]:
        """Under the unit that is being talked about."""
        at = self.scene.grid.centre(cell)
        return [disc(at, 108, theme.faded(theme.WHITE, 0.55)), ring(at, 112, theme.WHITE, 7)]

    def hp_badges(self, units: Iterable[Unit]) -> list[Sprite]:
        """Drawn again, last of all, so that no mark hides one."""
        return [s for unit in units for s in hp_sprites(unit, self.scene.grid.centre(unit.cell))]

    def outline(
        self, cells: Iterable[Cell], colour: theme.Colour, width: float = 7
    ) -> list[Sprite]:
        grid, region, stroke = self.scene.grid, set(cells), self.stroke(width)
        edge = border(grid, region, theme.INK, stroke + self.stroke(4))
        return edge + border(grid, region, colour, stroke)

    def pointer(
        self, start: Cell, end: Cell, ink: theme.Colour, short_by: float, longest: float = math.inf
    ) -> list[Sprite]:
        """A straight arrow from the rim of a unit toward a hex."""
        a, b = self.scene.grid.centre(start), self.scene.grid.centre(end)
        if not (length := math.dist(a, b)):
            return []
        points = [between(a, b, far / length) for far in (30, min(length - short_by, longest))]
        return arrow(points, self.stroke(5), ink)

    def army(self, units: Iterable[Unit], goals: Mapping[int, Goal]) -> list[Sprite]:
        aims = {unit.cell: goals[unit.id].cell for unit in units if unit.id in goals}
        longest = math.inf if len(aims) < _LARGE_ARMY else _LONGEST_ARROW
        sprites = [
            ring(self.scene.grid.centre(c), 96, palette.ARMY) for c in sorted({*aims.values()})
        ]
        for start, end in aims.items():
            sprites += self.pointer(start, end, palette.ARMY, 50, longest)
        return sprites

    def _course(self, finding: Finding) -> list[Sprite]:
        decision, centre, sprites = finding.decision, self.scene.grid.centre, []
        size = max(36, 11 / self.scale)
        for goal in decision.noted:
            x, y = centre(goal.cell)
            sprites.append(Sprite(palette.diamond_picture(), x - 40, y + 4, size, size))
        if decision.waypoint is not None:
            at = centre(decision.waypoint)
            sprites += [ring(at, 100, theme.INK, 9), ring(at, 96, palette.COURSE, 5)]
        if decision.goal:
            sprites.append(Sprite(icon("crosshair"), *centre(decision.goal.cell), 140, 140))
        return sprites

    def action(self, finding: Finding) -> list[Sprite]:
        """Where the unit strikes or unloads, or the unit that is bought."""
        command, grid, view = finding.command, self.scene.grid, finding.view
        if finding.chosen is None:
            return []
        start = grid.centre(finding.chosen)
        sprites: list[Sprite] = []
        if isinstance(command, Build) and command.kind in view.rules.units:
            recruit = Unit(0, command.kind, view.to_move, command.at)
            sprites += self.scene.unit_sprites(recruit, start, 0.85)
        if isinstance(command, Order):
            for cell in (command.target, *(cell for _, cell in command.drops)):
                if cell is not None and cell != finding.chosen and view.board.holds(cell):
                    end = grid.centre(cell)
                    rim = 46 / math.dist(start, end)
                    points = [between(start, end, rim), between(end, start, rim)]
                    sprites += arrow(points, self.stroke(10), palette.CHOSEN)
        return sprites

    def threats(
        self, finding: Finding, focus: Cell | None, pointed: Cell | None = None
    ) -> tuple[list[Sprite], list[Sprite]]:
        """Lines for under the units and shares for over them, if the unit stood on `focus`.

        An enemy that is pointed at is shown alone.
        """
        ratings, centre = finding.decision.ratings, self.scene.grid.centre
        lines: list[Sprite] = []
        shares: list[Sprite] = []
        if not ratings or focus is None or "threats" not in self.layers.on:
            return lines, shares
        index = finding.places[focus]
        singled = [threat for threat in ratings.threats if threat.enemy.cell == pointed]
        threats = singled or [threat for threat in ratings.threats if _reaches(threat, index)]
        tangled = len(threats) > 1 and sum(len(t.other_targets) for t in threats) > _MOST_SIDE_LINES
        if not singled and (screen := ratings.screen_at(index)):
            lines += self.outline([screen.friend.cell], palette.SCREEN, 5)
            known = {threat.enemy for threat in threats}
            blows = [(killer.cell, screen.friend.cell) for killer in screen.killers]
            blows += [
                (t.enemy.cell, focus)
                for t in screen.threats
                if t.damage[index] and t.enemy not in known
            ]
            for start_cell, end_cell in blows:
                lines += self.dashes(centre(start_cell), centre(end_cell), 4, palette.SCREEN)
        for threat in threats:
            x, y = start = centre(threat.enemy.cell)
            if _reaches(threat, index):
                lines += self.dashes(start, centre(focus), 5)
                shares.append(self.word(f"{threat.share[index]:.0%}", (x, y - 46), 26))
            rest = _share_of_each_other(finding, threat, index)
            for cell in () if tangled else threat.other_targets:
                end = centre(cell)
                lines += self.dashes(start, end, 3)
                if rest and (length := math.dist(start, end)):
                    at = between(end, start, min(0.5, 84 / length))
                    shares.append(self.word(f"{rest:.0%}", at, 26))
        return lines, shares

    def dashes(
        self, start: Point, end: Point, width: float, colour: theme.Colour = palette.THREAT
    ) -> list[Sprite]:
        length, stroke = math.dist(start, end), self.stroke(width)
        if length < 1:
            return []
        start, end = between(start, end, 36 / length), between(end, start, 44 / length)
        count = max(1, round(math.dist(start, end) / (stroke * 3 + 16)))
        dashes = [
            (between(start, end, dash / count), between(start, end, (dash + 0.62) / count))
            for dash in range(count)
        ]
        sprites = []
        for extra, ink in ((self.stroke(3), theme.INK), (0, colour)):
            sprites += [line(a, b, stroke + extra, ink) for a, b in dashes]
            size = stroke * 2.4 + 14 + 2.6 * extra
            sprites.append(triangle(end, size, ink, angle_between(start, end)))
        return sprites

    def unseen(self, finding: Finding) -> list[Sprite]:
        """Enemies on the board that the player did not know of, and markers that it feared."""
        view, shown, camera = finding.view, self.scene.view, self.scene.camera
        if not view.scenario.fog or shown.viewer is not None:
            return []
        ratings, sight = finding.decision.ratings, camera.seen_through(camera.area)
        feared = [threat.enemy for threat in ratings.threats] if ratings else []
        notes = [(u, "last seen") for u in feared if not view.army.get(u.id)]
        sprites = [
            sprite
            for unit, _ in notes
            if not shown.army.at(unit.cell)
            for sprite in self.scene.unit_sprites(unit, self.scene.grid.centre(unit.cell), 0.45)
        ]
        notes += [(u, "unseen") for u in shown.army.by_id.values() if not view.army.at(u.cell)]
        for cell, words in {unit.cell: words for unit, words in notes}.items():
            if sight.holds(at := self.scene.grid.centre(cell)):
                words = words if 24 * self.scale >= numbers.LEAST_POINTS - 2 else "?"
                sprites.append(self.word(words, (at[0], at[1] + 8), 24, theme.TEXT))
        return sprites

    def word(self, text: str, at: Point, size: float, ink: theme.Colour = palette.SHARE) -> Sprite:
        return label(text, at, max(size, (numbers.LEAST_POINTS + 1) / self.scale), ink)

    def stroke(self, width: float) -> float:
        return max(width, width * 0.3 / self.scale)


def _reaches(threat: Threat, index: int) -> bool:
    return bool(threat.damage[index] or threat.risk[index])


def _share_of_each_other(finding: Finding, threat: Threat, index: int) -> float | None:
    """A decision holds only its own unit's share. The others' follow if the split is even, or if
    there is one other; a last-seen marker's shares do not add up to a whole attack."""
    share, others = float(threat.share[index]), len(threat.other_targets)
    if math.isclose(share * (others + 1), 1):
        return share
    return 1 - share if others == 1 and finding.view.army.get(threat.enemy.id) else None
