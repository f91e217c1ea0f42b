"""The tables that a scenario settles."""

from collections.abc import Iterable

import numpy as np

from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Power, UnitClass
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.sim.compiling.records import Table, record, table
from hexfront.sim.position import CLASSES, DOMAINS, MOVEMENTS, NOBODY, Constants, Hex, Kind, Site

_NO_POWER = Power("", charge=0)


def game_record(scenario: Scenario) -> Constants:
    """The board's geometry and the rule set's options."""
    board, rules = scenario.board, scenario.rules
    powers, rank_rows = _powers(scenario), len(SIDE_NAMES) * len(rules.units)
    return record(
        Constants,
        steps=board.steps,
        x_step=board.stride if board.layout.flat else 1,
        z_step=1 if board.layout.flat else board.stride,
        kinds_each=len(rules.units),
        rank_rows=rank_rows,
        power_rows=rank_rows * (len(rules.ranks) + 1),
        power_charge=[power.charge for power in powers],
        power_heal=[power.heal for power in powers],
        power_strike=[power.strike for power in powers],
        power_funds=[power.funds for power in powers],
        power_readies=[bool(power.readies) for power in powers],
        flank_percent=rules.combat.flank_percent,
        pincer_percent=rules.combat.pincer_percent,
        army_cap=rules.army.cap,
        builds_per_turn=rules.economy.builds_per_turn,
        repair=rules.economy.repair,
        income_percent=rules.economy.income_percent,
        drain_percent=rules.economy.drain_percent,
        opener=scenario.sides[0],
        opener_may_move=rules.first_turn.may_move,
        opener_may_attack=rules.first_turn.may_attack,
        opener_may_capture=rules.first_turn.may_capture,
        opener_may_build=rules.first_turn.may_build,
        hq_decides=rules.victory.hq,
        keys_score=rules.victory.points,
        points_to_win=scenario.objectives.points_to_win or 0,
        has_objective=[side in scenario.script.tasked_sides for side in range(len(SIDE_NAMES))],
        triggers=len(scenario.script.with_goals),
        round_limit=scenario.round_limit or 0,
    )


def _powers(scenario: Scenario) -> list[Power]:
    officers = map(scenario.officer, range(len(SIDE_NAMES)))
    return [officer.power if officer else _NO_POWER for officer in officers]


def hex_table(scenario: Scenario) -> Table[Hex]:
    """A row for each cell, with nothing on it yet."""
    board, ground = scenario.board, scenario.ground
    hexes = table(
        Hex,
        board.size,
        unit=NOBODY,
        site=NOBODY,
        x=board.x,
        z=board.z,
        cost=np.array([ground.costs[movement] for movement in MOVEMENTS]).T,
        cover=np.array([ground.cover[unit_class] for unit_class in CLASSES]).T,
    )
    for cell in ground.headquarters:
        hexes[cell].headquarters = 1
    for side, cell in scenario.objectives.exits:
        hexes[cell].exits |= 1 << side
    return hexes


def kind_table(scenario: Scenario) -> Table[Kind]:
    """The kinds: a block for each rank, then the same under powers. In a block, side by side."""
    rules, powers = scenario.rules, _powers(scenario)
    promotions = [*(rank.experience for rank in rules.ranks), 0]
    rows = [
        (name, kind, rank, side)
        for powered in range(1 + any(scenario.officers))
        for rank in range(len(promotions))
        for side, roster in enumerate(scenario.rosters)
        for name, kind in roster[powered][rank].items()
    ]
    names, kinds = [row[0] for row in rows], [row[1] for row in rows]
    return table(
        Kind,
        len(kinds),
        unit_class=[CLASSES.index(kind.unit_class) for kind in kinds],
        domain=[DOMAINS.index(kind.domain) for kind in kinds],
        move=[kind.move for kind in kinds],
        movement=[MOVEMENTS.index(kind.movement) for kind in kinds],
        nearest=[kind.range[0] for kind in kinds],
        farthest=[kind.range[1] for kind in kinds],
        power=[[kind.power.get(each, 0) for each in CLASSES] for kind in kinds],
        defence=[kind.defence for kind in kinds],
        flank_percent=[kind.flank_percent for kind in kinds],
        armed=[kind.armed for kind in kinds],
        captures=[kind.captures for kind in kinds],
        capture=[kind.capture for kind in kinds],
        span=[kind.span for kind in kinds],
        heeds_zones=[kind.heeds_zones and rules.combat.zones_of_control for kind in kinds],
        stops=[_bits(kind.stops) for kind in kinds],
        promotion=[promotions[rank] for _, _, rank, _ in rows],
        readied=[is_among(name, rules.units[name], powers[s].readies) for name, _, _, s in rows],
        moves_or_fires=[kind.moves_or_fires for kind in kinds],
        capacity=[kind.capacity for kind in kinds],
        carries=[_bits(kind.carries) for kind in kinds],
        cost=[kind.cost for kind in kinds],
        list_price=[rules.units[name].cost for name in names],
        offered=[name in scenario.for_sale[side] for name, _, _, side in rows],
        cap=[kind.cap for kind in kinds],
    )


def _bits(classes: Iterable[UnitClass]) -> int:
    return sum(1 << CLASSES.index(each) for each in set(classes))


def site_table(scenario: Scenario) -> Table[Site]:
    """A row for each building, with no owner yet."""
    rules, sites = scenario.rules, scenario.board.sites
    buildings = [scenario.ground.buildings[cell] for cell in sites]
    for_sale = {k.domain for name, k in rules.units.items() if name not in rules.army.excluded}
    return table(
        Site,
        len(sites),
        cell=list(sites),
        kind=[list(rules.buildings).index(site.kind) for site in sites.values()],
        home=[NOBODY if site.home is None else site.home for site in sites.values()],
        key=[site.key for site in sites.values()],
        capture=[each.capture for each in buildings],
        income=[each.income for each in buildings],
        builds=[DOMAINS.index(each.builds) if each.builds else NOBODY for each in buildings],
        rallies=[each.builds in for_sale for each in buildings],
        repairs=[DOMAINS.index(each.repairs) for each in buildings],
        headquarters=[each.headquarters for each in buildings],
    )
