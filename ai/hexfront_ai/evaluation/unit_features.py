"""The features of each unit: as it stands, and as it fares in the rollouts."""

from hexfront.rules.formulas import MAX_HP, damage, repair_gain
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    CLASSES,
    HOLD,
    MOVEMENTS,
    NOBODY,
    Kind,
    Place,
    Position,
    Unit,
    is_in_play,
)
from hexfront_ai.analysis.distances import FAR
from hexfront_ai.analysis.walks import walk_between
from hexfront_ai.evaluation.context import THEM, US, Context, Fighter, nearness, sign_of, squash
from hexfront_ai.profile.features import FIRST_PRICE, UNIT_FEATURES, Trait, UnitFactor
from hexfront_ai.profile.features import UnitFeature as Feature

CUT_OFF = 60
"""A unit that is this many points of movement from every target counts as having none."""
MOST_TURNS = 5.0
_CLASSES, _FOOT, _TRACK = len(CLASSES), CLASSES.index("foot"), MOVEMENTS.index("track")
_ARMOUR, _AIR = CLASSES.index("armour"), CLASSES.index("air")
_WALKED = 24
"""Units that are more hexes apart than this are taken to have open ground between them."""
_DEAREST = 2.5
"""The network has met no unit that costs more than this many times the mean."""
_WEAK_BLOW = 3
_REPAIR_HORIZON = 3.0
_USUAL_POWER, _TRACE = 3.5, 0.05
"""Against no army at all, a unit has the usual power."""
_ALIVE = 0.2
"""The share of a unit's health that it has for being alive at all."""


@kernel
def health_of(unit: Unit) -> float:
    """From 0 to 1."""
    return 0.0 if unit.place == Place.GONE else _ALIVE + unit.hp * ((1 - _ALIVE) / MAX_HP)


@kernel
def note_units(pos: Position, ctx: Context) -> None:
    """Note each unit's numbers, and sum them by camp."""
    for each in range(2):
        camp = ctx.camps[each]
        camp.count, camp.army, camp.capturers, camp.at_risk = 0, 0.0, 0.0, 0.0
        for unit_class in range(_CLASSES):
            camp.by_class[unit_class] = camp.fire[unit_class] = 0.0
    for slot in range(len(ctx.fighters)):  # a rollout may fill further slots
        ctx.fighters[slot].camp = NOBODY
        if slot < pos.turn.slots and pos.units[slot].place != Place.GONE:
            _note(pos, ctx, slot)


@kernel
def _note(pos: Position, ctx: Context, slot: int) -> None:
    unit, fighter, viewpoint = pos.units[slot], ctx.fighters[slot], ctx.viewpoint
    kind, ground, hint = pos.kinds[unit.kind], pos.hexes[unit.cell], ctx.hints.units[slot]
    fighter.camp = US if unit.team == viewpoint.team else THEM
    fighter.weight, fighter.hp = abs(viewpoint.favour[unit.team]), unit.hp
    fighter.cost = ctx.hints.hp_worth[unit.kind] / viewpoint.currency
    fighter.health = fighter.health_after_reply = fighter.health_after_answer = health_of(unit)
    fighter.cell, fighter.x, fighter.z = unit.cell, ground.x, ground.z
    fighter.unit_class, fighter.gait = kind.unit_class, ctx.hints.walks.gaits[unit.kind]
    fighter.span, fighter.farthest, fighter.pace = kind.span, kind.farthest, 1 / (kind.move + 1)
    fighter.delay = kind.moves_or_fires * kind.move // 2
    if unit.stance == HOLD:
        fighter.span, fighter.pace, fighter.delay = kind.farthest, 1.0, 0
    radius = 1.6 + 0.4 * fighter.span
    fighter.spread, fighter.guards = radius * radius / 0.85, fighter.span - (fighter.span >> 2)
    fighter.pressure = fighter.prey = fighter.support = fighter.opposition = fighter.covered = 0.0
    fighter.nearest, fighter.gap, fighter.neighbours = FAR, FAR, 0
    hint.threat = hint.attackers = hint.targets = 0
    hint.best_blow = hint.dealt = 0.0
    camp, value = ctx.camps[fighter.camp], fighter.cost * fighter.health
    fighter.force = value * kind.armed
    camp.army += fighter.weight * value
    camp.by_class[kind.unit_class] += fighter.weight * value
    camp.capturers += fighter.weight * kind.captures * fighter.health
    for unit_class in range(_CLASSES):
        power = kind.power[unit_class]
        fighter.blows[unit_class] = damage(power, unit.hp, 0) if power else 0
        camp.fire[unit_class] += fighter.weight * fighter.blows[unit_class] * 0.1
    fighter.fire_on_foot = max(0.0, fighter.blows[_FOOT] - 1.5)
    if unit.place == Place.ON_BOARD:
        ctx.on_board[fighter.camp, camp.count] = slot
        camp.count += 1


@kernel
def hexes_apart(fighter: Fighter, x: int, z: int) -> int:
    """The straight-line distance to the hex with these coordinates."""
    across, down = fighter.x - x, fighter.z - z
    return (abs(across) + abs(down) + abs(across + down)) >> 1


@kernel
def relate_units(pos: Position, ctx: Context) -> None:
    """Note what each unit on the board means to each other one."""
    for first in range(ctx.camps[THEM].count):
        theirs = ctx.fighters[ctx.on_board[THEM, first]]
        for second in range(ctx.camps[US].count):
            ours = ctx.fighters[ctx.on_board[US, second]]
            away = hexes_apart(ours, theirs.x, theirs.z)
            ours.gap, theirs.gap = min(ours.gap, away), min(theirs.gap, away)
            near = 8 / (8 + away * away)
            ours.opposition += theirs.force * near
            theirs.opposition += ours.force * near
            if ours.blows[theirs.unit_class]:
                _bear_on(ours, theirs, walk_of(pos, ctx, ours, theirs.cell, ours.cell, away))
            if theirs.blows[ours.unit_class]:
                _bear_on(theirs, ours, walk_of(pos, ctx, theirs, theirs.cell, ours.cell, away))
    for camp in range(2):
        for first in range(ctx.camps[camp].count):
            one = ctx.fighters[ctx.on_board[camp, first]]
            for second in range(first):
                other = ctx.fighters[ctx.on_board[camp, second]]
                away = hexes_apart(one, other.x, other.z)
                near = 8 / (8 + away * away)
                _stand_by(one, other, away, near)
                _stand_by(other, one, away, near)


@kernel
def walk_of(pos: Position, ctx: Context, walker: Fighter, anchor: int, cell: int, away: int) -> int:
    """The points of movement in which the walker could bring one cell in range from the other."""
    if away > _WALKED:
        return away + away // 4
    walk = walk_between(pos.game, ctx.hints.walks, walker.gait, anchor, cell)
    if walker.farthest > 1:
        # It need not walk the last hexes, and may have no way to.
        walk = min(walk, away + 5 * max(0, away - walker.farthest))
        walk = max(0, walk - walker.farthest) + 1 + walker.delay
    return walk


@kernel
def _bear_on(attacker: Fighter, target: Fighter, walk: int) -> None:
    blow, turns = attacker.blows[target.unit_class], walk * attacker.pace
    fire = blow / (1 + 0.3 * turns * turns * turns)
    target.pressure += fire
    # Uncapped, a dying enemy would be worth more as a target for many than destroyed by one.
    attacker.prey += fire * min(1.0, target.hp / blow) * target.cost * target.health
    attacker.nearest = min(attacker.nearest, walk + 4 * (blow < _WEAK_BLOW))


@kernel
def _stand_by(fighter: Fighter, friend: Fighter, away: int, near: float) -> None:
    fighter.support += friend.force * near
    fighter.covered += friend.force * (away <= friend.guards)
    fighter.neighbours += away == 1


@kernel
def turns_to_target(pos: Position, ctx: Context, slot: int) -> float:
    """The turns until an armed unit could attack, up to MOST_TURNS."""
    unit, fighter = pos.units[slot], ctx.fighters[slot]
    kind = pos.kinds[unit.kind]
    if fighter.gap == FAR and unit.place == Place.ON_BOARD:  # no enemy is on the board
        return 0.0
    if unit.place == Place.ON_BOARD and kind.armed:
        return min(MOST_TURNS, fighter.nearest / (kind.move + 2))
    if unit.place == Place.ABOARD and kind.armed and not kind.captures:
        return min(MOST_TURNS, 1 + ctx.fighters[unit.carrier].gap / 7)
    return 0.0


@kernel
def describe_unit(pos: Position, ctx: Context, slot: int) -> None:
    """Write the features that the unit has as it stands."""
    unit, fighter, viewpoint = pos.units[slot], ctx.fighters[slot], ctx.viewpoint
    kind, ground, health = pos.kinds[unit.kind], pos.hexes[unit.cell], fighter.health
    own, enemy, row = ctx.camps[fighter.camp], ctx.camps[1 - fighter.camp], fighter.features
    on_board, power, fire = unit.place == Place.ON_BOARD, 0.0, enemy.fire[kind.unit_class]
    for unit_class in range(_CLASSES):
        power += enemy.by_class[unit_class] * kind.power[unit_class]
    row[Feature.HEALTH], row[Feature.ALIVE] = health, 1.0
    row[Feature.HALF_SPENT] = 0.04 * unit.hp * (MAX_HP - unit.hp)
    row[Feature.REPLACEABLE] = health * viewpoint.spends
    row[Feature.AMID_KEYS] = health * viewpoint.scores
    row[Feature.SPEED] = health * 0.1 * (min(kind.move, 12) - 5)
    row[Feature.ARTILLERY] = health * kind.moves_or_fires
    power = (power + _USUAL_POWER * _TRACE) / (enemy.army + _TRACE)
    row[Feature.POWER] = health * 0.2 * (min(12.0, power) - _USUAL_POWER)
    row[Feature.EXPOSED] = health * (squash(0.4 * fire) - 0.5)
    row[Feature.OUTGUNNED] = health * squash(0.5 * fire / (0.3 + own.by_class[kind.unit_class]))
    row[Feature.SCARCE_CAPTURER] = kind.captures * health / (1 + 0.5 * own.capturers)
    row[Feature.CUT_OFF] = health * (on_board and kind.armed != 0 and fighter.nearest >= CUT_OFF)

    host = ctx.fighters[unit.carrier] if unit.place == Place.ABOARD else fighter
    pressure, support = squash(0.07 * host.pressure), squash(0.4 * host.support)
    turns = turns_to_target(pos, ctx, slot)
    row[Feature.PRESSURE], row[Feature.SUPPORT] = health * pressure, health * support
    row[Feature.UNSUPPORTED_PRESSURE] = health * pressure * (1 - support)
    row[Feature.PREY], row[Feature.DISTANCE] = squash(0.07 * fighter.prey), 0.3 * health * turns
    row[Feature.ARTILLERY_PREY] = row[Feature.PREY] * kind.moves_or_fires
    row[Feature.OVERMATCHED] = health * squash(max(0.0, 2 * host.opposition - host.support))
    row[Feature.OPEN_SIDES] = health * pressure * 0.25 * _open_sides(pos, unit) if on_board else 0.0
    row[Feature.CAPTURER_DISTANCE] = row[Feature.DISTANCE] * kind.captures
    row[Feature.FAR_FROM_KEYS] = health * min(1.0, 0.1 * turns * turns) * viewpoint.scores
    row[Feature.COVERED] = health * squash(0.5 * host.covered)
    row[Feature.NEIGHBOURS] = 0.25 * fighter.neighbours
    row[Feature.COVER] = on_board * 0.4 * health * (ground.cover[kind.unit_class] + kind.defence)
    row[Feature.REPAIR] = 0.0
    if on_board and ground.site != NOBODY and fighter.gap > 1:
        site = pos.sites[ground.site]
        if site.owner == unit.side and site.repairs == kind.domain:
            row[Feature.REPAIR] = 0.3 * repair_gain(pos.game.repair, unit.hp)
    near = _nearness_of_repair(pos, ctx, slot) if unit.hp < MAX_HP else 0.0
    row[Feature.MENDABLE], row[Feature.NEAR_REPAIR] = (1 - health) * (near > 0), (1 - health) * near
    row[Feature.ENGAGED] = health * (fighter.gap == 1)
    row[Feature.ABOARD], row[Feature.LOAD] = unit.place == Place.ABOARD, unit.load
    row[Feature.RACE_GAIN] = 0.2 * fighter.race_gain
    lead = sign_of(fighter) * health * viewpoint.spends
    ctx.features[FIRST_PRICE + unit.kind % pos.game.kinds_each] += lead * fighter.cost
    _describe_traits(fighter, kind)


@kernel
def _describe_traits(fighter: Fighter, kind: Kind) -> None:
    traits, unit_class = fighter.traits, kind.unit_class
    traits[Trait.OURS], traits[Trait.COST] = fighter.camp == US, min(_DEAREST, fighter.cost)
    traits[Trait.ARMED], traits[Trait.RANGED] = kind.armed != 0, kind.farthest > 1
    traits[Trait.CAPTURES], traits[Trait.FOOT] = kind.captures != 0, unit_class == _FOOT
    traits[Trait.ARMOUR], traits[Trait.AIR] = unit_class == _ARMOUR, unit_class == _AIR


@kernel
def _nearness_of_repair(pos: Position, ctx: Context, slot: int) -> float:
    """1 on a building that repairs it, less the farther the nearest is, and 0 if there is none."""
    unit, fighter, least = pos.units[slot], ctx.fighters[slot], FAR
    cell = pos.units[unit.carrier].cell if unit.place == Place.ABOARD else unit.cell
    for index in range(len(pos.sites) if pos.game.repair and is_in_play(unit) else 0):
        site = pos.sites[index]
        if site.owner == unit.side and site.repairs == pos.kinds[unit.kind].domain:
            least = min(
                least, walk_between(pos.game, ctx.hints.walks, fighter.gait, site.cell, cell)
            )
    return nearness(least * fighter.pace, _REPAIR_HORIZON) if least < FAR else 0.0


@kernel
def _open_sides(pos: Position, unit: Unit) -> int:
    """How many of its neighbours are ground for tracks, with no friend on them."""
    count = 0
    for direction in range(6):
        ground = pos.hexes[unit.cell + pos.game.steps[direction]]
        held = ground.unit != NOBODY and pos.units[ground.unit].team == unit.team
        count += ground.cost[_TRACK] != IMPASSABLE and not held
    return count


@kernel
def count_unit(ctx: Context, slot: int) -> None:
    """Write how the unit fared in the rollouts, and add all its features to the position's."""
    fighter, hint, features = ctx.fighters[slot], ctx.hints.units[slot], ctx.features
    row, replied, answered = (
        fighter.features,
        fighter.health_after_reply,
        fighter.health_after_answer,
    )
    money, threat = 0.1 / ctx.viewpoint.currency, 0.1 * min(hint.threat, 15)
    row[Feature.HURT_IN_REPLY] = fighter.health - replied
    row[Feature.HURT_IN_ANSWER] = replied - answered
    row[Feature.LOST_IN_REPLY] = replied == 0
    row[Feature.LOST_IN_ANSWER] = answered == 0 and replied > 0
    row[Feature.DAMAGE_DEALT], row[Feature.BEST_BLOW] = money * hint.dealt, money * hint.best_blow
    row[Feature.THREAT], row[Feature.ATTACKERS] = threat, 0.25 * min(hint.attackers, 4)
    row[Feature.LETHAL_THREAT] = fighter.health * (hint.threat >= fighter.hp)
    row[Feature.UNCOVERED_THREAT] = threat * (1 - squash(0.5 * fighter.covered))
    row[Feature.SAFE_BLOW] = row[Feature.BEST_BLOW] * (hint.attackers == 0)
    row[Feature.TARGETS] = 0.25 * min(hint.targets, 4)
    ours = fighter.camp == US
    ctx.camps[fighter.camp].at_risk += 0.1 * fighter.cost * min(hint.threat, fighter.hp)
    by_cost = UNIT_FEATURES * (UnitFactor.OURS_BY_COST if ours else UnitFactor.THEIRS_BY_COST)
    flat = UNIT_FEATURES * (UnitFactor.OURS if ours else UnitFactor.THEIRS)
    sign, cost = sign_of(fighter), fighter.cost
    for feature in range(UNIT_FEATURES):
        features[by_cost + feature] += sign * cost * row[feature]
    for feature in range(UNIT_FEATURES):
        features[flat + feature] += sign * row[feature]
