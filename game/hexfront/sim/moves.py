"""What the side to move may do."""

from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    ABOARD,
    AIR,
    HOLD,
    LAND,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    Hex,
    Kind,
    Position,
    Site,
    Unit,
    distance,
    is_opening,
)


@kernel
def allowance(p: Position, unit: Unit) -> int:
    grounded = is_opening(p.game, p.turn) and not p.game.opener_may_move
    return 0 if grounded or unit.stance == HOLD else p.kinds[unit.kind].move


@kernel
def can_stand(kind: Kind, ground: Hex) -> bool:
    barred = kind.domain == AIR and ground.headquarters != 0
    return ground.cost[kind.movement] != IMPASSABLE and not barred


@kernel
def can_board(unit: Unit, kind: Kind, carrier: Unit, hold: Kind) -> bool:
    fits = carrier.load < hold.capacity and hold.carries >> kind.unit_class & 1 != 0
    return fits and carrier.side == unit.side and carrier.id != unit.id and unit.load == 0


@kernel
def hits(kind: Kind, target: Kind, hexes_away: int) -> bool:
    return kind.nearest <= hexes_away <= kind.farthest and kind.power[target.unit_class] > 0


@kernel
def flood(p: Position, slot: int) -> int:
    """List in `game.reached` and mark each hex where the unit may end its move, and count them.

    Its own hex comes first, and carriers that it can board are among them.
    """
    game, hexes, unit = p.game, p.hexes, p.units[slot]
    kind, budget = p.kinds[unit.kind], allowance(p, unit)
    movement, due, reached, steps = kind.movement, game.due, game.reached, game.steps
    game.flood += 1
    mark, start = game.flood, hexes[unit.cell]
    if game.zones_of_control and kind.domain == LAND and not kind.ignores_zones:
        _mark_zones(p, unit, budget)
    for spent in range(budget + 1):
        due[spent] = NOWHERE
    start.touched, start.stop, start.next_due = mark, mark, NOWHERE
    due[0], reached[0], count = unit.cell, unit.cell, 1
    # A hex's price is its own, so with the cheapest hexes spreading first, first touch is best.
    for spent in range(budget):
        cell = due[spent]
        while cell != NOWHERE:
            for direction in range(6):
                entered = cell + steps[direction]
                there = hexes[entered]
                if there.touched == mark:
                    continue
                there.touched = mark
                price = there.cost[movement]
                enters = spent + price <= budget
                stops = enters and not (kind.domain == AIR and there.headquarters != 0)
                if there.unit != NOBODY:
                    other = p.units[there.unit]
                    enters = enters and other.team == unit.team
                    # A carrier on ground that the unit can never enter is boarded, not crossed.
                    stops = (enters or price == IMPASSABLE) and can_board(
                        unit, kind, other, p.kinds[other.kind]
                    )
                if stops:
                    there.stop, reached[count] = mark, entered
                    count += 1
                if enters and there.in_zone != mark:
                    there.next_due, due[spent + price] = due[spent + price], entered
            cell = hexes[cell].next_due
    return count


@kernel
def _mark_zones(p: Position, unit: Unit, budget: int) -> None:
    kind, start = p.kinds[unit.kind], p.hexes[unit.cell]
    for slot in range(p.turn.slots):
        other = p.units[slot]
        if other.team != unit.team and other.place == ON_BOARD:
            holder = p.kinds[other.kind]
            near = distance(start, p.hexes[other.cell]) <= budget
            if near and holder.domain == LAND and hits(holder, kind, 1):
                for direction in range(6):
                    p.hexes[other.cell + p.game.steps[direction]].in_zone = p.game.flood


@kernel
def can_reach(p: Position, unit: Unit, goal: int) -> bool:
    """Whether `flood` would mark this hex. It heads straight there, and so is much quicker."""
    game, hexes, kind, budget = p.game, p.hexes, p.kinds[unit.kind], allowance(p, unit)
    aim = hexes[goal]
    last = aim.cost[kind.movement]
    if goal == unit.cell:
        return True
    if aim.unit != NOBODY:
        carrier = p.units[aim.unit]
        if not can_board(unit, kind, carrier, p.kinds[carrier.kind]):
            return False
        last = 1 if last == IMPASSABLE else last
    elif not can_stand(kind, aim):
        return False
    game.seek += 1
    cells, start, due = game.way_cell, hexes[unit.cell], 1
    cells[0], start.sought, start.spare = unit.cell, game.seek, budget - last + 1
    while due:
        due -= 1
        cell, first = cells[due], due
        spare, away = hexes[cell].spare, distance(hexes[cell], aim)
        if away > spare or (cell != unit.cell and in_zone(p, unit, cell)):
            continue
        if away == 1:
            return True
        for direction in range(6):
            entered = cell + game.steps[direction]
            there = hexes[entered]
            left, gap = spare - there.cost[kind.movement], distance(there, aim)
            if gap > left or (there.sought == game.seek and there.spare >= left):
                continue
            if there.unit == NOBODY or p.units[there.unit].team == unit.team:
                there.sought, there.spare, cells[due] = game.seek, left, entered
                if gap >= away:  # those that lead nearer stay on top
                    cells[due], cells[first] = cells[first], entered
                    first += 1
                due += 1
    return False


@kernel
def in_zone(p: Position, unit: Unit, cell: int) -> bool:
    kind = p.kinds[unit.kind]
    applies = p.game.zones_of_control and kind.domain == LAND and not kind.ignores_zones
    for direction in range(6 if applies else 0):
        slot = p.hexes[cell + p.game.steps[direction]].unit
        if slot != NOBODY and p.units[slot].team != unit.team:
            holder = p.kinds[p.units[slot].kind]
            if holder.domain == LAND and hits(holder, kind, 1):
                return True
    return False


@kernel
def can_attack(p: Position, unit: Unit, origin: int, target: Unit) -> bool:
    kind = p.kinds[unit.kind]
    return (
        target.place == ON_BOARD
        and target.team != unit.team
        and hits(kind, p.kinds[target.kind], distance(p.hexes[origin], p.hexes[target.cell]))
        and (origin == unit.cell or not kind.moves_or_fires)
        and (p.game.opener_may_attack != 0 or not is_opening(p.game, p.turn))
    )


@kernel
def within_span(p: Position, unit: Unit, target: Unit) -> bool:
    """Whether it could attack the target over open ground."""
    kind = p.kinds[unit.kind]
    span = kind.farthest + (0 if kind.moves_or_fires else kind.move)
    hostile = target.place == ON_BOARD and target.team != unit.team
    near = hostile and distance(p.hexes[unit.cell], p.hexes[target.cell]) <= span
    return near and kind.power[p.kinds[target.kind].unit_class] > 0


@kernel
def can_capture(p: Position, unit: Unit, cell: int) -> bool:
    site = p.hexes[cell].site
    if site == NOBODY or not p.kinds[unit.kind].captures:
        return False
    owner = p.sites[site].owner
    foreign = owner == NOBODY or p.sides[owner].team != unit.team
    return foreign and (p.game.opener_may_capture != 0 or not is_opening(p.game, p.turn))


@kernel
def next_passenger(p: Position, carrier: int, after: int) -> int:
    """The slot of the carrier's first passenger beyond the slot `after`, or NOBODY."""
    for slot in range(after + 1, p.turn.slots):
        if p.units[slot].place == ABOARD and p.units[slot].carrier == carrier:
            return slot
    return NOBODY


@kernel
def can_land(p: Position, passenger: Unit, cell: int) -> bool:
    """On a neighbour of the hex that its carrier moves to."""
    ground = p.hexes[cell]
    free = ground.unit == NOBODY or ground.unit == passenger.carrier
    return free and can_stand(p.kinds[passenger.kind], ground)


@kernel
def can_buy(p: Position, site: Site, row: int) -> bool:
    """Whether the site can build the kind in this row of the table, given a hex to put it on."""
    game, turn, kind, side = p.game, p.turn, p.kinds[row], p.sides[p.turn.to_move]
    if site.owner != turn.to_move or site.builds != kind.domain or site.used or not kind.offered:
        return False
    cost = p.kinds[row + side.powered * game.power_rows].cost
    if cost > side.funds or side.units >= game.army_cap or turn.slots == len(p.units):
        return False
    blocker = p.hexes[site.cell].unit
    if blocker != NOBODY and p.units[blocker].team != side.team:
        return False
    if is_opening(game, turn) and not game.opener_may_build:
        return False
    if 0 < game.builds_per_turn <= turn.built:
        return False
    owned = kind.left_out
    for slot in range(turn.slots if kind.cap else 0):
        unit = p.units[slot]
        if unit.kind % game.rank_rows == row and (unit.place == ON_BOARD or unit.place == ABOARD):
            owned += 1
    return kind.cap == 0 or owned < kind.cap
