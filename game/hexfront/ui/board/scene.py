"""The board as one side sees it. It is given views, so it cannot draw what fog hides."""

from collections.abc import Callable, Iterable

from hexfront.authoring.maps import MapArt
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.fog.vision import sightings, visible_cells
from hexfront.rules.script import Subject
from hexfront.rules.scripting.facts import answers_to, fact_holds, goal_status
from hexfront.rules.state import Arrival, State
from hexfront.rules.vocabulary import harms
from hexfront.text.script import goals_shown, known_triggers
from hexfront.ui.board import pieces, signs
from hexfront.ui.board.ambience import Ambience
from hexfront.ui.board.bobbing import Bobbing
from hexfront.ui.board.camera import Camera
from hexfront.ui.board.chunks import CellLayer
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.ground import GroundArt, ground_sprite, mean_colour
from hexfront.ui.board.map_art import MapArtLayer
from hexfront.ui.board.marks import border, hex_wash
from hexfront.ui.board.place_names import name_sprites
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.pictures import Picture
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch, look_at
from hexfront.ui.kit.palette import Colour

_FOG = theme.faded((22, 30, 62), 0.46)


class Scene:
    """From the bottom: ground, buildings and fog, `under`, units, `over`, `motion`."""

    def __init__(self, view: State, art: MapArt | None = None, notice: int = 1) -> None:
        """A unit that has yet to arrive shows from `notice` rounds before its own."""
        self.view, self._notice = view, notice
        self._coming, self._quarries = _coming(view, notice), _quarries(view)
        self.grid = grid = Grid(view.scenario.as_drawn.board, art.geometry if art else None)
        self.camera = Camera(grid.bounds)
        self.under, self.over, self.motion = SpriteBatch(), SpriteBatch(), SpriteBatch()
        self.on_change: Callable[[set[Cell]], None] = lambda cells: None
        """Told which hexes look different."""
        self._ground_art = GroundArt(view.rules, view.scenario.story.climate)
        self._painted = art.grounds if art else {}
        self._tiles: dict[int, tuple[Picture, Colour]] = {}
        self._art = MapArtLayer(grid, art, self._stock_picture) if art and art.placements else None
        self._spares = art.spares if art else {}
        self._names = SpriteBatch()
        self._names.show(name_sprites(art.names if art else (), grid.scale))
        self._ground = CellLayer(grid, self._ground_sprites)
        self._aims, self._aimed_at = SpriteBatch(), (frozenset[Cell](), frozenset[Cell]())
        self._outline_aims()
        self.ambience = Ambience(grid, view, self._painted_tile)
        self._sites = CellLayer(grid, self._site_sprites)
        self._units = CellLayer(grid, self._unit_sprites)
        self.bobbing = Bobbing(grid, self._ready_sprites)
        self._still: frozenset[int] = frozenset()
        self.jolt: Point = (0, 0)
        """How far a blast has shaken the board."""
        self._sight: tuple[State, set[Cell]] | None = None
        self._lit = self._lit_cells(view)
        self._markers = _markers(view)
        self._faces_left = {side: self._starts_in_the_east(side) for side in view.scenario.sides}

    def show(self, view: State, *, relight: bool = True) -> None:
        """Costs in line with what differs. In mid-animation `relight` is off, and the fog stays."""
        old, self.view = self.view, view
        sites = {cell for cell, _, _ in view.owners.changes_since(old.owners)}
        units = {cell for cell, _, _ in view.army.by_cell.changes_since(old.army.by_cell)}
        signed = signs.changed_hexes(old, view)
        sites, units = sites | signed, units | signed
        if view.weather != old.weather:
            self._sites.touch_all()
        if view.terrain != old.terrain:
            changed = {cell for cell, _ in set(view.terrain) ^ set(old.terrain)}
            sites |= changed
            self._ground.touch(near for cell in changed for near in view.board.within(cell, 0, 1))
            if self._art:
                self._art.refresh()
        if (view.flags, view.fired, view.viewer) != (old.flags, old.fired, old.viewer):
            self._outline_aims()
            if (quarries := _quarries(view)) != self._quarries:
                self._quarries = quarries
                self._units.touch_all()
        if (view.reserves, view.round) != (old.reserves, old.round):
            former, self._coming = self._coming, _coming(view, self._notice)
            units |= former.keys() | self._coming.keys()
        if relight and view.intel:
            lit, markers = self._lit_cells(view), _markers(view)
            if lit is not None and self._lit is not None:
                sites |= lit ^ self._lit
            elif lit is not self._lit:
                sites.update(view.board.cells)
            marked = markers.keys() | self._markers.keys()
            units |= {cell for cell in marked if markers.get(cell) != self._markers.get(cell)}
            self._lit, self._markers = lit, markers
        if view.to_move != old.to_move or view.outcome != old.outcome:
            self._units.touch_all()
            self.bobbing.touch_all()
        self._sites.touch(self.ambience.show(view))
        self._sites.touch(sites | {cell for cell in units if cell in view.board.sites})
        self._units.touch(units)
        self.bobbing.touch(units)
        self.on_change(sites | units)

    def keep_still(self, ids: Iterable[int]) -> None:
        """These units do not bob, though they are ready."""
        old, self._still = self._still, frozenset(ids)
        cells = [unit.cell for unit in map(self.view.army.get, old ^ self._still) if unit]
        self._units.touch(cells)
        self.bobbing.touch(cells)

    def leave_wrecks(self, destroyed: Iterable[Unit]) -> None:
        self._sites.touch(self.ambience.show(self.view, destroyed))

    def animate(self, seconds: float) -> bool:
        """Whether the ground looks different after this time."""
        return self._art is not None and self._art.animate(seconds)

    def ground_picture(self, cell: Cell) -> Picture:
        tile = self._painted_tile(cell)
        return tile[0] if tile else self._stock_picture(cell)

    def ground_colour(self, cell: Cell) -> Colour:
        tile = self._painted_tile(cell)
        return tile[1] if tile else self._ground_art.colour(str(self.view.board.terrain[cell]))

    def fogged(self, cell: Cell) -> bool:
        return self._lit is not None and cell not in self._lit

    def marker_at(self, cell: Cell) -> Unit | None:
        """The enemy that was last seen there."""
        return self._markers.get(cell)

    def arrival_at(self, cell: Cell) -> Arrival | None:
        """The unit that will soon arrive there."""
        return self._coming.get(cell)

    def cell_under(self, pixel: Point) -> Cell | None:
        return self.grid.cell_at(self.camera.to_plane(pixel))

    def pixel_of(self, cell: Cell) -> Point:
        return self.camera.to_screen(self.grid.centre(cell))

    def unit_sprites(
        self, unit: Unit, at: Point, opacity: float = 1, facing: Point | None = None
    ) -> list[Sprite]:
        """A unit anywhere on the plane, turned toward `facing` or else toward the enemy."""
        turned = facing is not None and abs(facing[0] - at[0]) > 1
        left = facing[0] < at[0] if facing and turned else self._faces_left[unit.side]
        return pieces.unit_sprites(self.view, unit, at, left, opacity)

    def draw(self, surface: Box) -> None:
        """`surface` is the whole of what is being drawn on, in pixels."""
        camera = self.camera
        sight, zoom = camera.seen_through(camera.area), camera.zoom
        seen = camera.seen_through(surface)
        seen = seen._replace(left=seen.left + self.jolt[0], top=seen.top + self.jolt[1])
        look_at(seen)
        if self._art:
            self._art.draw(sight, zoom)
        if not self._art or self.view.terrain:
            self._ground.draw(sight, zoom)
        self.ambience.draw(seen, sight, zoom)
        self._sites.draw(sight, zoom)
        self._aims.draw(zoom)
        self._names.draw(zoom)
        self.under.draw(zoom)
        self.bobbing.draw(seen, sight, zoom)
        self._units.draw(sight, zoom)
        self.over.draw(zoom)
        self.motion.draw(zoom)

    def _stock_picture(self, cell: Cell) -> Picture:
        return self._ground_art.picture(self.view.board, cell)

    def _painted_tile(self, cell: Cell) -> tuple[Picture, Colour] | None:
        """The map's own, if it has one for the terrain that is there now."""
        board, drawn = self.view.board, self.view.scenario.as_drawn.board
        image = self._painted.get(board.at(cell)) if self._painted else None
        if board.terrain[cell] != drawn.terrain[cell]:
            spare = self._spares.get(str(board.terrain[cell]))
            image = spare.image if spare else None
        if image is None:
            return None
        if id(image) not in self._tiles:
            self._tiles[id(image)] = Picture(image), mean_colour(image)
        return self._tiles[id(image)]

    def _ground_sprites(self, cell: Cell) -> list[Sprite]:
        """Over a map's own art, only where a trigger has changed the terrain."""
        board = self.view.board
        as_drawn = board.terrain[cell] == self.grid.board.terrain[cell]
        if self._art and as_drawn:
            return []
        if as_drawn or not (tile := self._painted_tile(cell)):
            return [ground_sprite(self.grid, cell, self._stock_picture(cell))]
        spare, scale = self._spares[str(board.terrain[cell])], self.grid.scale
        (x, y), size = self.grid.centre(cell), (spare.width * scale + 1, spare.height * scale + 1)
        return [Sprite(tile[0], x + spare.x * scale, y + spare.y * scale, *size)]

    def _outline_aims(self) -> None:
        if (places := (_places_at_stake(self.view), _dangers(self.view))) != self._aimed_at:
            self._aimed_at = (aims, dangers) = places
            gold = border(self.grid, aims, theme.GOLD, 7)
            self._aims.show([*gold, *border(self.grid, dangers, theme.BAD, 7)])

    def _site_sprites(self, cell: Cell) -> list[Sprite]:
        sprites = self.ambience.wreck_sprites(cell)
        sprites += pieces.site_sprites(self.view, cell, self.grid.centre(cell))
        sprites += signs.ground_signs(self.view, self.grid, cell)
        if self.fogged(cell):
            sprites.append(hex_wash(self.grid, cell, _FOG))
        return sprites

    def _bobs(self, cell: Cell) -> bool:
        view, unit = self.view, self.view.army.at(cell)
        if unit is None or unit.acted or unit.id in self._still:
            return False
        return unit.side == view.to_move and not view.outcome

    def _ready_sprites(self, cell: Cell) -> list[Sprite]:
        return self._standing_on(cell)[0] if self._bobs(cell) else []

    def _unit_sprites(self, cell: Cell) -> list[Sprite]:
        body, badges = self._standing_on(cell)
        return badges if self._bobs(cell) else body + badges

    def _standing_on(self, cell: Cell) -> tuple[list[Sprite], list[Sprite]]:
        """The unit's body with what is behind it, and all that is in front of that."""
        view, sprites = self.view, []
        if unit := view.army.at(cell):
            sprites = self.unit_sprites(unit, self.grid.centre(cell))
            hunted = any(answers_to(unit, each) for each in self._quarries)
            if hunted and not unit.vip and not view.allied(unit.side, _onlooker(view)):
                sprites.append(pieces.quarry_sprite(self.grid.centre(cell)))
        elif seen := self._markers.get(cell):
            at = self.grid.centre(cell)
            sprites = pieces.sighting_sprites(view, seen, at, self._faces_left[seen.side])
        if due := self._coming.get(cell):
            at = self.grid.centre(cell)
            sprites += pieces.arrival_sprites(view, due, at, self._faces_left[due.unit.side])
        if (site := view.board.sites.get(cell)) and site.key:
            sprites.append(pieces.key_sprite(self.grid.centre(cell)))
        if cell in view.smoke:
            behind, before = signs.smoke_sprites(cell, self.grid.centre(cell))
            return [behind, *sprites[:1]], [before, *sprites[1:]]
        return sprites[:1], sprites[1:]

    def _starts_in_the_east(self, side: int) -> bool:
        """Judged by buildings, or by known units without fog, so that it gives nothing away."""
        view = self.view
        homes = [cell for cell, site in view.board.sites.items() if site.home == side]
        if not homes and not view.scenario.fog:
            homes = [unit.cell for unit in view.army.of_side(side)]
        if not homes:
            return side % 2 == 1
        middle = sum(self.grid.centre(cell)[0] for cell in homes) / len(homes)
        return middle > self.grid.bounds.centre[0]

    def _lit_cells(self, view: State) -> set[Cell] | None:
        """None when nothing is hidden."""
        if not view.intel or view.viewer is None:
            return None
        if self._sight is None or _eyes_differ(self._sight[0], view, view.viewer):
            self._sight = view, visible_cells(view, view.viewer)
        return self._sight[1].union(cell for cell, _ in view.army.by_cell.items())


def _eyes_differ(old: State, new: State, viewer: int) -> bool:
    changes = new.army.by_id.changes_since(old.army.by_id)
    return (
        old.viewer != viewer
        or (old.owners, old.terrain, old.revealed) != (new.owners, new.terrain, new.revealed)
        or (old.smoke, old.weather) != (new.smoke, new.weather)
        or any(u and new.scenario.allied(u.side, viewer) for _, *pair in changes for u in pair)
    )


def _places_at_stake(view: State) -> frozenset[Cell]:
    """Those named by an open objective, or by a known trigger that wins or loses."""
    script = view.scenario.script.public
    conditions = [t.when for t in script.triggers if any(e.what in ("win", "lose") for e in t.then)]
    conditions += [t.when for t in known_triggers(view) if any(e.eases for e in t.then)]
    for goal in goals_shown(view):
        ours = view.viewer is None or view.allied(goal.side, view.viewer)
        if goal_status(view, goal) == "open" and (ours or not goal.bonus):
            conditions += [goal.when, goal.fails]
    places = (fact.subject.cells or () for each in conditions for fact in each.facts)
    return frozenset(cell for place in places for cell in place)


def _onlooker(view: State) -> int:
    return view.scenario.sides[0] if view.viewer is None else view.viewer


def _quarries(view: State) -> list[Subject]:
    """The named units that an open objective of the onlooker's team is out to destroy."""
    ours = (goal for goal in goals_shown(view) if view.allied(goal.side, _onlooker(view)))
    facts = (fact for g in ours if goal_status(view, g) == "open" for fact in g.when.facts)
    deadly = (f for f in facts if (f.what == "left" if f.negated else f.counts_losses))
    return [fact.subject for fact in deadly if fact.subject.name]


def _coming(view: State, notice: int) -> dict[Cell, Arrival]:
    """The soonest for each hex. Those that wait for a trigger are a secret."""
    soon = (a for a in view.reserves if not a.trigger and a.round <= view.round + notice)
    return {a.unit.cell: a for a in sorted(soon, key=lambda each: -each.round)}


def _dangers(view: State) -> frozenset[Cell]:
    """The places of the known triggers that do harm, while nothing else keeps those from firing."""
    harmful = (each for each in known_triggers(view) if any(map(harms, each.then)))
    alternatives = (facts for each in harmful for facts in each.when.alternatives)
    armed = (facts for facts in alternatives if all(fact_holds(f, view) for f in facts if f.flag))
    return frozenset(cell for facts in armed for fact in facts for cell in fact.subject.cells or ())


def _markers(view: State) -> dict[Cell, Unit]:
    return {} if view.viewer is None else {each.unit.cell: each.unit for each in sightings(view)}
