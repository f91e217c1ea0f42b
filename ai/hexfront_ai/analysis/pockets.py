"""Whether a new unit would be shut in beside the building that made it."""

from hexfront.rules.commands import Build
from hexfront.rules.ruleset import UnitKind
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import members


def is_penned(battle: BattleIndex, build: Build) -> bool:
    """All its ground is within one move, with nothing to hit or take, and no ride out."""
    state, board_index = battle.state, battle.board_index
    kind = state.kinds(battle.side)[build.kind]
    region = board_index.region(kind.movement, build.at)
    if not kind.move or region & ~board_index.ring(build.site, 0, kind.move + 1, 0):
        return False
    covered = board_index.grow(region, 0, kind.range[1])
    sites = members((region if kind.captures else covered) & board_index.sites)
    return not (
        covered & battle.occupancy.prey(kind, battle.team)
        or any(not state.allied(state.owners.get(cell), battle.side) for cell in sites)
        or _can_be_fetched(battle, kind, board_index.grow(region, 0, 1))
    )


def _can_be_fetched(battle: BattleIndex, kind: UnitKind, quays: int) -> bool:
    """By a carrier that we have, or could build."""
    state, buildings = battle.state, battle.state.scenario.ground.buildings
    carriers = [(state.kind(battle.unit_on(cell)), cell) for cell in members(battle.carriers)]
    carriers += [
        (other, cell)
        for site in state.buildings_of(battle.side)
        for other in state.rules.units.values()
        if other.capacity and other.domain == buildings[site].builds
        for cell in state.board.within(site, 0, 1)
    ]
    return any(
        kind.unit_class in carrier.carries
        and battle.board_index.region(carrier.movement, cell) & quays
        for carrier, cell in carriers
    )
