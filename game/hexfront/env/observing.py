"""A position as planes over the board. Under fog it must be veiled first."""

from hexfront.env.tables import (
    ALLIED_BUILDING,
    ALLIED_HP,
    BUILDING_DISTANCE,
    CHARGE,
    CHOSEN_HEX,
    CHOSEN_UNIT,
    DAMAGE,
    DROP,
    ENEMY_BUILDING,
    ENEMY_DISTANCE,
    ENEMY_HP,
    ENEMY_POINTS,
    FIRST_PHASE,
    FIRST_UNIT,
    FUNDS,
    IN_SIGHT,
    KILL,
    LEGAL,
    OUR_BUILDING,
    OUR_EXIT,
    OUR_HP,
    PASSENGERS,
    PLACE,
    POINTS,
    PROGRESS,
    RANK,
    READY,
    RETURN_DAMAGE,
    ROUND,
    SITE,
    VIP,
    WHAT,
    WHERE,
    WHO,
    Bytes,
    Cursor,
    Stage,
    byte,
)
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.fog import watches
from hexfront.sim.moves import can_attack
from hexfront.sim.position import (
    MOVEMENTS,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Step,
    Unit,
    distance,
)

_COSTS = len(MOVEMENTS)
_FAR = 30
"""A greater distance, or one to nothing, is given as this."""


@kernel
def draw_ground(pos: Position, stage: Stage, planes: Bytes) -> None:
    """The planes that only a trigger changes."""
    size = stage.setup.hexes
    first = (FIRST_UNIT + 2 * pos.game.kinds_each) * size
    for place in range(size):
        ground = pos.hexes[stage.cells[place]]
        planes[first + place] = stage.cells[place] != NOWHERE
        planes[first + size + place] = ground.cover[0]
        for movement in range(_COSTS):
            cost = ground.cost[movement]
            planes[first + (3 + movement) * size + place] = 0 if cost == IMPASSABLE else cost
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        place = first + stage.places[site.cell]
        planes[place + 2 * size], planes[place + (3 + _COSTS + site.kind) * size] = site.key, 1


@kernel
def draw_side(pos: Position, stage: Stage, side: int, planes: Bytes) -> None:
    """All that a side sees, whoever is to move."""
    size, books, rival = stage.setup.hexes, pos.sides[side], 0
    _fill(planes, 0, (FIRST_UNIT + 2 * pos.game.kinds_each) * size, 0)
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ON_BOARD:
            _draw_unit(pos, stage, side, pos.units[slot], planes)
    for index in range(len(pos.sites)):
        owner = pos.sites[index].owner
        if owner != NOBODY:
            plane = ALLIED_BUILDING if pos.sides[owner].team == books.team else ENEMY_BUILDING
            plane = OUR_BUILDING if owner == side else plane
            planes[plane * size + stage.places[pos.sites[index].cell]] = 1
    for index in range(len(stage.exits)):
        cell = stage.exits[index]
        planes[OUR_EXIT * size + stage.places[cell]] = pos.hexes[cell].exits >> side & 1
    _fill(planes, IN_SIGHT * size, size, 1)
    for place in range(size if stage.setup.fog else 0):
        cell = stage.cells[place]
        seen = cell != NOWHERE and watches(pos, stage.sight, books.team, cell, True)
        planes[IN_SIGHT * size + place] = seen
    for other in range(len(pos.sides)):
        rival = max(rival, pos.sides[other].points * (pos.sides[other].team != books.team))
    _fill(planes, FUNDS * size, size, byte(books.funds))
    _fill(planes, ROUND * size, size, byte(pos.turn.round_number))
    _fill(planes, POINTS * size, size, byte(books.points))
    _fill(planes, ENEMY_POINTS * size, size, byte(rival))
    _fill(planes, CHARGE * size, size, byte(books.charge))


@kernel
def draw_choice(
    pos: Position, stage: Stage, cursor: Cursor, step: Step, mask: Bytes, planes: Bytes
) -> None:
    """What the side to move has chosen so far, and what each of its legal hexes offers."""
    size, phase = stage.setup.hexes, cursor.phase
    _fill(planes, (FIRST_PHASE + phase) * size, size, 1)
    if phase in (WHERE, WHAT, DROP):
        planes[CHOSEN_UNIT * size + stage.places[pos.units[step.unit].cell]] = 1
    if phase in (WHAT, DROP, PLACE):
        cell = pos.sites[step.unit].cell if phase == PLACE else step.to
        planes[CHOSEN_HEX * size + stage.places[cell]] = 1
    if phase != WHO:
        slot = cursor.passenger if phase == DROP else step.unit
        row = step.target if phase in (SITE, PLACE) else pos.units[slot].kind
        _fill(
            planes, (FIRST_UNIT + pos.game.kinds_each + row % pos.game.kinds_each) * size, size, 1
        )
    for place in range(size):
        if mask[place]:
            planes[LEGAL * size + place] = 1
            _draw_offer(pos, stage, phase, step, place, planes)


@kernel
def _draw_unit(pos: Position, stage: Stage, side: int, unit: Unit, planes: Bytes) -> None:
    size, place, game = stage.setup.hexes, stage.places[unit.cell], pos.game
    friend = unit.team == pos.sides[side].team
    plane = OUR_HP if unit.side == side else ALLIED_HP if friend else ENEMY_HP
    planes[plane * size + place] = unit.hp
    planes[(FIRST_UNIT + unit.kind % game.kinds_each) * size + place] = 1
    planes[READY * size + place] = unit.side == side and not unit.acted
    planes[PROGRESS * size + place] = byte(unit.progress)
    planes[RANK * size + place] = unit.kind % game.power_rows // game.rank_rows
    # Under fog nobody sees into an enemy's carrier.
    crowns = unit.vip
    if stage.setup.fog and not friend:
        for slot in range(pos.turn.slots if unit.load else 0):
            rider = pos.units[slot]
            crowns -= rider.vip * (
                rider.place == Place.ABOARD and rider.carrier == pos.hexes[unit.cell].unit
            )
    else:
        planes[PASSENGERS * size + place] = unit.load
    planes[VIP * size + place] = crowns > 0


@kernel
def _draw_offer(
    pos: Position, stage: Stage, phase: int, step: Step, place: int, planes: Bytes
) -> None:
    """The attacks from or at a legal hex, and its distance from what could be taken."""
    size, cell, team = stage.setup.hexes, stage.cells[place], pos.sides[pos.turn.to_move].team
    here, enemy, building = pos.hexes[cell], _FAR, _FAR
    if phase == WHAT:
        _draw_blow(pos, size, pos.units[step.unit], step.to, pos.units[here.unit], place, planes)
    free = phase == WHERE and here.unit in (NOBODY, step.unit)
    farthest = pos.kinds[pos.units[step.unit].kind].farthest if free else -1
    for slot in range(pos.turn.slots):
        target = pos.units[slot]
        if target.place == Place.ON_BOARD and target.team != team:
            away = distance(here, pos.hexes[target.cell])
            enemy = min(enemy, away)
            if away <= farthest and can_attack(pos, pos.units[step.unit], cell, target):
                _draw_blow(pos, size, pos.units[step.unit], cell, target, place, planes)
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner == NOBODY or pos.sides[site.owner].team != team:
            building = min(building, distance(here, pos.hexes[site.cell]))
            if not building:
                break  # this also keeps the compiler from vectorising, which is slower here
    planes[ENEMY_DISTANCE * size + place] = enemy
    planes[BUILDING_DISTANCE * size + place] = building


@kernel
def _draw_blow(
    pos: Position, size: int, unit: Unit, origin: int, target: Unit, place: int, planes: Bytes
) -> None:
    """Of several, the hardest."""
    dealt, returned = forecast(pos, unit, origin, target)
    known, lost = int(planes[DAMAGE * size + place]), int(planes[RETURN_DAMAGE * size + place])
    if dealt > known or (dealt == known and returned < lost):
        planes[DAMAGE * size + place], planes[RETURN_DAMAGE * size + place] = dealt, returned
    if dealt == target.hp:
        planes[KILL * size + place] = 1


@kernel
def _fill(planes: Bytes, first: int, count: int, value: int) -> None:
    run = planes[first : first + count]
    for index in range(len(run)):
        run[index] = value
