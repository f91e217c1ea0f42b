"""What the side to move may do."""

from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    AIR,
    HOLD,
    NOBODY,
    NOWHERE,
    Hex,
    Kind,
    Place,
    Position,
    Site,
    Unit,
    clock_of,
    distance,
    is_in_play,
    is_opening,
)


@kernel
def allowance(pos: Position, unit: Unit) -> int:
    """The movement points that the unit has for its next move."""
    grounded = is_opening(pos.game, pos.turn) and not pos.game.opener_may_move
    return 0 if grounded or unit.stance == HOLD else pos.kinds[unit.numbers].move


@kernel
def can_stand(kind: Kind, ground: Hex) -> bool:
    """Whether a unit of this kind may end a move on the hex, if it is free."""
    barred = kind.domain == AIR and ground.headquarters != 0
    return ground.cost[kind.movement] != IMPASSABLE and not barred


@kernel
def can_board(unit: Unit, kind: Kind, carrier: Unit, hold: Kind) -> bool:
    """Whether the carrier, whose kind is `hold`, can take the unit aboard."""
    fits = carrier.load < hold.capacity and hold.carries >> kind.unit_class & 1 != 0
    return fits and carrier.side == unit.side and carrier.id != unit.id and unit.load == 0


@kernel
def hits(kind: Kind, target: Kind, hexes_away: int) -> bool:
    """Whether a unit of this kind has a weapon for that target at that distance."""
    return kind.nearest <= hexes_away <= kind.farthest and kind.power[target.unit_class] > 0


@kernel
def exerts_zone(holder: Kind, mover: Kind) -> bool:
    """Whether the holder's zone of control stops a mover that heeds such zones."""
    return holder.stops >> mover.unit_class & 1 != 0


@kernel
def flood(pos: Position, slot: int) -> int:
    """List in `scratch.reached` and mark each hex where the unit may end its move, and count them.

    Its own hex comes first, and carriers that it can board are among them.
    """
    scratch, hexes, unit = pos.scratch, pos.hexes, pos.units[slot]
    kind, budget = pos.kinds[unit.numbers], allowance(pos, unit)
    movement, due, reached, steps = kind.movement, scratch.due, scratch.reached, pos.game.steps
    scratch.flood += 1
    mark, start = scratch.flood, hexes[unit.cell]
    if kind.heeds_zones:
        _mark_zones(pos, unit, budget)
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
                    other = pos.units[there.unit]
                    enters = enters and other.team == unit.team
                    # A carrier on ground that the unit can never enter is boarded, not crossed.
                    stops = (enters or price == IMPASSABLE) and can_board(
                        unit, kind, other, pos.kinds[other.kind]
                    )
                if stops:
                    there.stop, reached[count] = mark, entered
                    count += 1
                if enters and there.in_zone != mark:
                    there.next_due, due[spent + price] = due[spent + price], entered
            cell = hexes[cell].next_due
    return count


@kernel
def _mark_zones(pos: Position, unit: Unit, budget: int) -> None:
    kind, start = pos.kinds[unit.numbers], pos.hexes[unit.cell]
    for slot in range(pos.turn.slots):
        other = pos.units[slot]
        if other.team != unit.team and other.place == Place.ON_BOARD:
            near = distance(start, pos.hexes[other.cell]) <= budget
            if near and exerts_zone(pos.kinds[other.kind], kind):
                for direction in range(6):
                    pos.hexes[other.cell + pos.game.steps[direction]].in_zone = pos.scratch.flood


@kernel
def can_reach(pos: Position, unit: Unit, goal: int) -> bool:
    """Whether `flood` would mark this hex. It heads straight there, and so is much quicker."""
    scratch, hexes, aim = pos.scratch, pos.hexes, pos.hexes[goal]
    kind, budget = pos.kinds[unit.numbers], allowance(pos, unit)
    last = aim.cost[kind.movement]
    if goal == unit.cell:
        return True
    if aim.unit != NOBODY:
        carrier = pos.units[aim.unit]
        if not can_board(unit, kind, carrier, pos.kinds[carrier.kind]):
            return False
        last = 1 if last == IMPASSABLE else last
    elif not can_stand(kind, aim):
        return False
    scratch.seek += 1
    cells, start, due = scratch.way_cell, hexes[unit.cell], 1
    cells[0], start.sought, start.spare = unit.cell, scratch.seek, budget - last + 1
    while due:
        due -= 1
        cell, first = cells[due], due
        spare, away = hexes[cell].spare, distance(hexes[cell], aim)
        if away > spare or (cell != unit.cell and in_zone(pos, unit, cell)):
            continue
        if away == 1:
            return True
        for direction in range(6):
            entered = cell + pos.game.steps[direction]
            there = hexes[entered]
            left, gap = spare - there.cost[kind.movement], distance(there, aim)
            if gap > left or (there.sought == scratch.seek and there.spare >= left):
                continue
            if there.unit == NOBODY or pos.units[there.unit].team == unit.team:
                there.sought, there.spare, cells[due] = scratch.seek, left, entered
                if gap >= away:  # those that lead nearer stay on top
                    cells[due], cells[first] = cells[first], entered
                    first += 1
                due += 1
    return False


@kernel
def in_zone(pos: Position, unit: Unit, cell: int) -> bool:
    """Whether entering the cell would end the unit's move."""
    kind = pos.kinds[unit.numbers]
    if not kind.heeds_zones:
        return False
    for direction in range(6):
        slot = pos.hexes[cell + pos.game.steps[direction]].unit
        hostile = slot != NOBODY and pos.units[slot].team != unit.team
        if hostile and exerts_zone(pos.kinds[pos.units[slot].kind], kind):
            return True
    return False


@kernel
def can_attack(pos: Position, unit: Unit, origin: int, target: Unit) -> bool:
    """Whether the unit may attack the target after moving to `origin`."""
    kind = pos.kinds[unit.numbers]
    return (
        target.place == Place.ON_BOARD
        and target.team != unit.team
        and hits(kind, pos.kinds[target.kind], distance(pos.hexes[origin], pos.hexes[target.cell]))
        and (origin == unit.cell or not kind.moves_or_fires)
        and not is_screened(pos, origin, target.cell)
        and (pos.game.opener_may_attack != 0 or not is_opening(pos.game, pos.turn))
    )


@kernel
def is_screened(pos: Position, origin: int, cell: int) -> bool:
    """Whether smoke keeps the hex from being aimed at from `origin`."""
    there = pos.hexes[cell]
    return is_smoky(pos, there) and distance(pos.hexes[origin], there) > 1


@kernel
def is_smoky(pos: Position, there: Hex) -> bool:
    """Whether there is smoke on the hex that has not yet cleared."""
    return there.smoke != 0 and there.smoke > clock_of(pos.turn)


@kernel
def is_mined_against(pos: Position, unit: Unit, cell: int) -> bool:
    """Whether the unit would set off a mine by entering the hex."""
    there = pos.hexes[cell]
    hostile = there.mine != 0 and pos.sides[there.mine_side].team != unit.team
    return hostile and pos.kinds[unit.kind].domain != AIR


@kernel
def within_span(pos: Position, unit: Unit, target: Unit) -> bool:
    """Whether the unit could attack the target in one turn, over open ground."""
    kind = pos.kinds[unit.numbers]
    hostile = target.place == Place.ON_BOARD and target.team != unit.team
    near = hostile and distance(pos.hexes[unit.cell], pos.hexes[target.cell]) <= kind.span
    return near and kind.power[pos.kinds[target.kind].unit_class] > 0


@kernel
def can_capture(pos: Position, unit: Unit, cell: int) -> bool:
    """Whether the unit may capture on this cell after moving there."""
    site = pos.hexes[cell].site
    if site == NOBODY or not pos.kinds[unit.numbers].captures:
        return False
    owner = pos.sites[site].owner
    foreign = owner == NOBODY or pos.sides[owner].team != unit.team
    return foreign and (pos.game.opener_may_capture != 0 or not is_opening(pos.game, pos.turn))


@kernel
def next_passenger(pos: Position, carrier: int, after: int) -> int:
    """The slot of the carrier's first passenger beyond the slot `after`, or NOBODY."""
    for slot in range(after + 1, pos.turn.slots):
        if pos.units[slot].place == Place.ABOARD and pos.units[slot].carrier == carrier:
            return slot
    return NOBODY


@kernel
def can_land(pos: Position, passenger: Unit, cell: int) -> bool:
    """Whether the passenger may step onto this neighbour of the hex that its carrier moves to."""
    ground = pos.hexes[cell]
    free = ground.unit == NOBODY or ground.unit == passenger.carrier
    return free and can_stand(pos.kinds[passenger.kind], ground)


@kernel
def can_buy(pos: Position, site: Site, row: int) -> bool:
    """Whether the site can build the kind in this row of the table, given a hex to put it on."""
    game, turn, kind, side = pos.game, pos.turn, pos.kinds[row], pos.sides[pos.turn.to_move]
    if site.owner != turn.to_move or site.builds != kind.domain or site.used or not kind.offered:
        return False
    cost = pos.kinds[row + side.powered * game.power_rows].cost
    if cost > side.funds or side.units >= game.army_cap or turn.slots == len(pos.units):
        return False
    blocker = pos.hexes[site.cell].unit
    if blocker != NOBODY and pos.units[blocker].team != side.team:
        return False
    if site.wrecked > clock_of(turn) or (is_opening(game, turn) and not game.opener_may_build):
        return False
    if 0 < game.builds_per_turn <= turn.built:
        return False
    return kind.cap == 0 or _count_of_kind(pos, row) < kind.cap


@kernel
def _count_of_kind(pos: Position, row: int) -> int:
    count = pos.kinds[row].left_out
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        count += unit.kind % pos.game.rank_rows == row and is_in_play(unit)
    return count
