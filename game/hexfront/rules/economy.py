"""Income, repair and what is for sale."""

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.formulas import MAX_HP, repair_bill
from hexfront.rules.state import State


def income(state: State, side: int) -> int:
    buildings = state.scenario.ground.buildings
    total = sum(
        buildings[cell].income for cell in state.buildings_of(side) if cell not in state.wrecked
    )
    return total * state.rules.economy.income_percent // 100


def starting_funds(start: State) -> dict[int, int]:
    """What each side has in its first turn, with that turn's income. Empty in a later round."""
    return {
        side: start.sides[side].funds + (0 if side == start.to_move else income(start, side))
        for side in (start.scenario.sides if start.round == 1 else ())
    }


def army_value(state: State, side: int) -> float:
    """The list price of a side's units, passengers too, in proportion to their hp."""
    units = (each for unit in state.army.of_side(side) for each in (unit, *unit.cargo))
    return sum(state.rules.units[unit.kind].cost * unit.hp for unit in units) / MAX_HP


def repairs_at(state: State, unit: Unit, cell: Cell) -> bool:
    """Whether `cell` is a building of the unit's own side that fits it, and is not wrecked."""
    building = state.scenario.ground.buildings.get(cell)
    return (
        building is not None
        and building.repairs == state.kind(unit).domain
        and state.owners.get(cell) == unit.side
        and cell not in state.wrecked
    )


def repair_quote(state: State, unit: Unit) -> tuple[int, int]:
    """The (hp, cost) of the repair that the unit would get if its turn began now."""
    scenario = state.scenario
    beside = (state.army.at(cell) for cell in scenario.board.neighbours(unit.cell))
    if not repairs_at(state, unit, unit.cell) or any(
        other and not scenario.allied(other.side, unit.side) for other in beside
    ):
        return 0, 0
    funds = state.sides[unit.side].funds
    return repair_bill(state.rules.economy.repair, unit.hp, state.kind(unit).cost, funds)


def offer(state: State) -> list[str]:
    """The kinds that the side to move may choose from in this turn.

    A view has no seed, so of any draw but the one that it was given it has only a likely example.
    """
    rules = state.rules
    names = list(state.scenario.for_sale[state.to_move])
    if not rules.economy.draw:
        return names
    if state.drawn is not None:
        return list(state.drawn)
    buildings = state.scenario.ground.buildings
    held = state.buildings_of(state.to_move)
    domains = {buildings[cell].builds for cell in held if cell not in state.gained}
    pool = sorted(
        n for n in names if rules.units[n].domain in domains and rules.units[n].draw_weight
    )
    drawn: list[str] = []
    while pool and len(drawn) < rules.economy.draw:
        capturers = [] if drawn else [name for name in pool if rules.units[name].captures]
        drawn.append(_draw(state, capturers or pool, len(drawn)))
        pool.remove(drawn[-1])
    return [name for name in names if name in drawn]


def _draw(state: State, pool: list[str], place: int) -> str:
    weights = [state.rules.units[name].draw_weight for name in pool]
    ticket = roll(state.scenario.seed, state.round, state.to_move, "draw", place) % sum(weights)
    for name, weight in zip(pool[:-1], weights, strict=False):
        ticket -= weight
        if ticket < 0:
            return name
    return pool[-1]
