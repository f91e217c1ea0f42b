"""The tables that a scenario settles."""

from collections.abc import Iterable

import numpy as np

from hexfront.rules.board import Board
from hexfront.rules.board import Site as Building
from hexfront.rules.ground import Ground
from hexfront.rules.hexes import Layout
from hexfront.rules.ruleset import LONGEST_SCHEDULE, Power, UnitClass
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.sim.ability_tables import AbilityTables
from hexfront.sim.compiling.records import Table, column, record, table
from hexfront.sim.position import (
    CLASSES,
    DOMAINS,
    MOVEMENTS,
    NOBODY,
    Constants,
    GroundRow,
    Hex,
    Kind,
    Site,
)
from hexfront.sim.repertoire import Occasion
from hexfront.sim.scripting.tables import ScriptTables

_NO_POWER = Power("", charge=0)


def game_record(scenario: Scenario, script: ScriptTables) -> Constants:
    """The board's geometry and the rule set's options."""
    board, rules, abilities = scenario.board, scenario.rules, script.abilities
    powers, rank_rows = _powers(scenario), len(SIDE_NAMES) * len(rules.units)
    schedule = [*map(rules.names_in("weather").index, rules.schedule)] or [0]
    return record(
        Constants,
        steps=board.steps,
        x_step=board.stride if board.layout.flat else 1,
        z_step=1 if board.layout.flat else board.stride,
        kinds_each=len(rules.units),
        rank_rows=rank_rows,
        power_rows=rank_rows * (len(rules.ranks) + 1),
        roster_rows=rank_rows * (len(rules.ranks) + 1) * (1 + any(scenario.officers)),
        power_charge=[power.charge for power in powers],
        power_first=[first for first, _ in abilities.powers],
        power_end=[end for _, end in abilities.powers],
        power_readies=["ready" in power.verbs for power in powers],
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
        first_loss=script.losses.start,
        end_loss=script.losses.stop,
        asks_safety=script.asks_safety,
        asks_entering=script.asks_entering,
        round_limit=scenario.round_limit or 0,
        occasions=_occasion_bits(rules.occasions),
        has_effects=bool(rules.has_effects or scenario.script),
        varies=rules.varies,
        has_upkeep=rules.has_upkeep,
        smoke_cover=rules.combat.smoke_cover,
        schedule_length=len(schedule),
        schedule=schedule + [0] * (LONGEST_SCHEDULE - len(schedule)),
    )


def _powers(scenario: Scenario) -> list[Power]:
    officers = map(scenario.officer, range(len(SIDE_NAMES)))
    return [officer.power if officer else _NO_POWER for officer in officers]


def _occasion_bits(occasions: Iterable[str]) -> int:
    return sum(1 << Occasion[each.upper()] for each in set(occasions))


def ground_table(scenario: Scenario) -> Table[GroundRow]:
    """A row for each terrain, and then for each kind of building."""
    rules = scenario.rules
    names = [*rules.terrain, *[next(iter(rules.terrain))] * len(rules.buildings)]
    sites = {
        (0, row): Building(kind) for row, kind in enumerate(rules.buildings, len(rules.terrain))
    }
    board = Board(Layout(), {(0, row): name for row, name in enumerate(names)}, sites)
    ground, cells = Ground(board, rules), board.cells
    return table(
        GroundRow,
        len(cells),
        cost=[[ground.costs[movement][cell] for movement in MOVEMENTS] for cell in cells],
        cover=[[ground.cover[unit_class][cell] for unit_class in CLASSES] for cell in cells],
        outlook=[ground.outlook[cell] for cell in cells],
        hides=[ground.hides[cell] for cell in cells],
        damage=[ground.damage[cell] for cell in cells],
        built=[cell in board.sites for cell in cells],
    )


def ground_rows(scenario: Scenario) -> list[int]:
    """By cell, its row in the table of grounds."""
    rules, board = scenario.rules, scenario.board
    terrains: dict[str | None, int] = {name: row for row, name in enumerate(rules.terrain)}
    rows = [terrains.get(name, NOBODY) for name in board.terrain]
    for cell, site in board.sites.items():
        rows[cell] = len(terrains) + list(rules.buildings).index(site.kind)
    return rows


def hex_table(scenario: Scenario, script: ScriptTables) -> Table[Hex]:
    """A row for each cell, with nothing on it yet."""
    board, ground = scenario.board, scenario.ground
    hexes = table(
        Hex,
        board.size,
        unit=NOBODY,
        site=NOBODY,
        ground=ground_rows(scenario),
        x=board.x,
        z=board.z,
        cost=np.array([ground.costs[movement] for movement in MOVEMENTS]).T,
        cover=np.array([ground.cover[unit_class] for unit_class in CLASSES]).T,
    )
    for cell in ground.headquarters:
        hexes[cell].headquarters = 1
    column(hexes, "watched")[script.watched] = 1
    for side, cell in scenario.objectives.exits:
        hexes[cell].exits |= 1 << side
    return hexes


def kind_table(scenario: Scenario, abilities: AbilityTables) -> Table[Kind]:
    """The kinds: a block for each rank, then the same under powers. In a block, side by side."""
    rules = scenario.rules
    promotions = [*(rank.experience for rank in rules.ranks), 0]
    rows = [
        (name, kind, rank, side)
        for powered in range(1 + any(scenario.officers))
        for rank in range(len(promotions))
        for side, roster in enumerate(scenario.rosters)
        for name, kind in roster[powered][rank].items()
    ]
    names, kinds = [row[0] for row in rows], [row[1] for row in rows]
    listed = [abilities.rows[side, name].values() for name, _, _, side in rows]
    grants = [scenario.repertoires[side][name].values() for name, _, _, side in rows]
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
        moves_or_fires=[kind.moves_or_fires for kind in kinds],
        capacity=[kind.capacity for kind in kinds],
        carries=[_bits(kind.carries) for kind in kinds],
        cost=[kind.cost for kind in kinds],
        list_price=[rules.units[name].cost for name in names],
        offered=[name in scenario.for_sale[side] for name, _, _, side in rows],
        cap=[kind.cap for kind in kinds],
        sight=[kind.sight for kind in kinds],
        ammunition=[kind.ammunition for kind in kinds],
        digs=[rules.combat.dig_in + kind.dig_in for kind in kinds],
        first_ability=[min(each, default=0) for each in listed],
        end_ability=[max(each, default=-1) + 1 for each in listed],
        occasions=[_occasion_bits(grant.ability.when for grant in each) for each in grants],
    )


def _bits(classes: Iterable[UnitClass]) -> int:
    return sum(1 << CLASSES.index(each) for each in set(classes))


def site_table(scenario: Scenario) -> Table[Site]:
    """A row for each building, with no owner yet."""
    rules, sites = scenario.rules, scenario.board.sites
    buildings = [scenario.ground.buildings[cell] for cell in sites]
    for_sale = set().union(*(scenario.domains_for_sale[side] for side in scenario.sides))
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
