"""A position as planes over the board. Under fog it must be veiled first.

`planes` has a row for each plane, and `at` gives the first row of each member of `Plane`.
"""

from hexfront.env.numbering import Phase, Plane
from hexfront.env.tables import BoardTables, Bytes, Cursor
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.fog import watches
from hexfront.sim.moves import can_attack, next_passenger
from hexfront.sim.position import NOBODY, NOWHERE, Place, Position, Step, Unit, distance

_FAR = 30
"""A greater distance, or one to nothing, is given as this."""


@kernel
def draw_ground(pos: Position, stage: BoardTables, planes: Bytes) -> None:
    """Draw the planes from BOARD to BUILDING, which only an effect changes."""
    at = stage.setup.first_plane
    for place, cell in enumerate(stage.cells):
        ground = pos.hexes[cell]
        planes[at[Plane.BOARD], place] = cell != NOWHERE
        planes[at[Plane.COVER], place] = max(ground.cover[0], 0)
        for movement, cost in enumerate(ground.cost):
            planes[at[Plane.COST] + movement, place] = 0 if cost == IMPASSABLE else cost
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        planes[at[Plane.KEY], stage.places[site.cell]] = site.key
        planes[at[Plane.BUILDING] + site.kind, stage.places[site.cell]] = 1


@kernel
def draw_side(pos: Position, stage: BoardTables, side: int, planes: Bytes) -> None:
    """Clear all but the ground, and draw what a side sees, whoever is to move."""
    at, books, rival_points = stage.setup.first_plane, pos.sides[side], 0
    fill(planes[: at[Plane.BOARD]].reshape(-1), 0)
    fill(planes[at[Plane.BUILDING + 1] :].reshape(-1), 0)
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ON_BOARD:
            _draw_unit(pos, stage, side, slot, planes)
    for index in range(len(pos.sites)):
        owner = pos.sites[index].owner
        if owner != NOBODY:
            allied = pos.sides[owner].team == books.team
            foreign = Plane.ALLIED_BUILDING if allied else Plane.ENEMY_BUILDING
            plane = Plane.OUR_BUILDING if owner == side else foreign
            planes[at[plane], stage.places[pos.sites[index].cell]] = 1
    for cell in stage.exits:
        planes[at[Plane.OUR_EXIT], stage.places[cell]] = pos.hexes[cell].exits >> side & 1
    if stage.setup.fog:
        for place, cell in enumerate(stage.cells):
            seen = cell != NOWHERE and watches(pos, books.team, cell, True)
            planes[at[Plane.IN_SIGHT], place] = seen
    else:
        fill(planes[at[Plane.IN_SIGHT]], 1)
    for other in range(len(pos.sides)):
        if pos.sides[other].team != books.team:
            rival_points = max(rival_points, pos.sides[other].points)
    fill(planes[at[Plane.FUNDS]], books.funds)
    fill(planes[at[Plane.ROUND]], pos.turn.round_number)
    fill(planes[at[Plane.POINTS]], books.points)
    fill(planes[at[Plane.ENEMY_POINTS]], rival_points)
    fill(planes[at[Plane.CHARGE]], books.charge)


@kernel
def draw_choice(
    pos: Position, stage: BoardTables, cursor: Cursor, step: Step, mask: Bytes, planes: Bytes
) -> None:
    """Draw what the side to move has chosen so far, and what each of its legal hexes offers."""
    at, phase = stage.setup.first_plane, cursor.phase
    if phase == Phase.AIM:
        fill(planes[at[Plane.CHOSEN_ABILITY] + pos.abilities[step.ability].number], 1)
    else:
        fill(planes[at[Plane.PHASE] + phase], 1)
    if phase in (Phase.WHERE, Phase.WHAT, Phase.DROP, Phase.AIM):
        planes[at[Plane.CHOSEN_UNIT], stage.places[pos.units[step.unit].cell]] = 1
    if phase in (Phase.WHAT, Phase.DROP, Phase.PLACE, Phase.AIM):
        cell = pos.sites[step.site].cell if phase == Phase.PLACE else step.to
        planes[at[Plane.CHOSEN_HEX], stage.places[cell]] = 1
    if phase != Phase.WHO:
        slot = cursor.passenger if phase == Phase.DROP else step.unit
        row = step.target if phase in (Phase.SITE, Phase.PLACE) else pos.units[slot].kind
        fill(planes[at[Plane.CHOSEN_KIND] + stage.looks[row].kind], 1)
    for place in range(len(stage.cells)):
        if mask[place]:
            planes[at[Plane.LEGAL], place] = 1
            _draw_offer(pos, stage, phase, step, place, planes)


@kernel
def _draw_unit(pos: Position, stage: BoardTables, side: int, slot: int, planes: Bytes) -> None:
    at, unit = stage.setup.first_plane, pos.units[slot]
    place, friend = stage.places[unit.cell], unit.team == pos.sides[side].team
    foreign = Plane.ALLIED_HP if friend else Plane.ENEMY_HP
    planes[at[Plane.OUR_HP if unit.side == side else foreign], place] = unit.hp
    planes[at[Plane.KIND] + stage.looks[unit.kind].kind, place] = 1
    planes[at[Plane.READY], place] = unit.side == side and not unit.acted
    planes[at[Plane.CAPTURE_PROGRESS], place] = min(unit.progress, 255)
    planes[at[Plane.RANK], place] = stage.looks[unit.kind].rank
    vips, rider = unit.vip, NOBODY
    if friend or not stage.setup.fog:
        planes[at[Plane.PASSENGERS], place] = unit.load
    else:  # nobody sees into an enemy's carrier
        for _ in range(unit.load):
            rider = next_passenger(pos, slot, rider)
            vips -= pos.units[rider].vip
    planes[at[Plane.VIP], place] = vips > 0


@kernel
def _draw_offer(
    pos: Position, stage: BoardTables, phase: Phase, step: Step, place: int, planes: Bytes
) -> None:
    """Draw the attacks from or at a legal hex, and its distance from what could be taken."""
    at, cell, team = stage.setup.first_plane, stage.cells[place], pos.sides[pos.turn.to_move].team
    here, enemy, building = pos.hexes[cell], _FAR, _FAR
    if phase == Phase.WHAT:
        _draw_attack(pos, stage, pos.units[step.unit], step.to, pos.units[here.unit], place, planes)
    may_fire = phase == Phase.WHERE and here.unit in (NOBODY, step.unit)
    farthest = pos.kinds[pos.units[step.unit].numbers].farthest if may_fire else -1
    for slot in range(pos.turn.slots):
        target = pos.units[slot]
        if target.place == Place.ON_BOARD and target.team != team:
            away = distance(here, pos.hexes[target.cell])
            enemy = min(enemy, away)
            if away <= farthest and can_attack(pos, pos.units[step.unit], cell, target):
                _draw_attack(pos, stage, pos.units[step.unit], cell, target, place, planes)
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner == NOBODY or pos.sides[site.owner].team != team:
            building = min(building, distance(here, pos.hexes[site.cell]))
            if not building:
                break  # this also keeps the compiler from vectorising, which is slower here
    planes[at[Plane.ENEMY_DISTANCE], place] = enemy
    planes[at[Plane.BUILDING_DISTANCE], place] = building


@kernel
def _draw_attack(
    pos: Position,
    stage: BoardTables,
    unit: Unit,
    origin: int,
    target: Unit,
    place: int,
    planes: Bytes,
) -> None:
    """Draw the forecast of an attack, unless that of a harder one is there already."""
    at = stage.setup.first_plane
    damage, returns = planes[at[Plane.DAMAGE]], planes[at[Plane.RETURN_DAMAGE]]
    dealt, returned = forecast(pos, unit, origin, target)
    if dealt > damage[place] or (dealt == damage[place] and returned < returns[place]):
        damage[place], returns[place] = dealt, returned
    if dealt == target.hp:
        planes[at[Plane.KILL], place] = 1


@kernel
def fill(run: Bytes, value: int) -> None:
    """Set every byte to the value, or to 255 if it is greater."""
    for index in range(len(run)):
        run[index] = min(value, 255)
