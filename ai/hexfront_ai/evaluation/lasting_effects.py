"""What abilities leave behind that outlasts the rollouts, which price all the rest."""

from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import AIR, NOBODY, Hex, Place, Position, clock_of, distance, is_in_play
from hexfront_ai.evaluation.context import Context, SetTerm
from hexfront_ai.rollout.using import condition_of, ground_worth, reserve_of

_IN_THE_REAR = 0.25
"""The share of its condition that counts for a unit with no enemy near."""
_LIKELIEST = 0.6
"""The greatest chance that any mine is given of going off."""


@kernel
def weigh_lasting_effects(pos: Position, ctx: Context) -> None:
    """Note the terms for unspent abilities, statuses and perks, mines, wrecks and new ground."""
    viewpoint, weights, terms = ctx.viewpoint, ctx.weights, ctx.viewpoint.terms
    for slot in range(pos.turn.slots, len(pos.units)):
        ctx.fighters[slot].camp = NOBODY  # an effect may make a unit during the rollouts
    for slot in range(pos.turn.slots if pos.game.occasions or pos.game.varies else 0):
        unit = pos.units[slot]
        if is_in_play(unit):
            worth = viewpoint.favour[unit.team] * ctx.hints.hp_worth[unit.kind] * unit.hp
            near = ctx.fighters[slot].gap <= pos.kinds[unit.kind].span + 3
            terms[SetTerm.ABILITIES] += weights.abilities * worth * reserve_of(pos, unit)
            worth *= 1.0 if near or unit.shots else _IN_THE_REAR
            terms[SetTerm.CONDITION] += weights.condition * worth * condition_of(pos, unit)
    for cell in pos.changeable[: len(pos.changeable) if pos.turn.miners else 0]:
        there = pos.hexes[cell]
        if there.mine:
            team = pos.sides[there.mine_side].team
            terms[SetTerm.MINES] += (
                weights.mines * viewpoint.favour[team] * _toll(pos, ctx, cell, team)
            )
    now = clock_of(pos.turn)
    for index in range(len(pos.sites) if pos.turn.wrecks_until > now else 0):
        site = pos.sites[index]
        if site.owner != NOBODY and site.wrecked > now:
            lost = (
                (site.income + 2 * site.rallies * viewpoint.currency) * (site.wrecked - now - 2) / 4
            )
            terms[SetTerm.WRECKS] -= viewpoint.favour[pos.sides[site.owner].team] * max(0.0, lost)
    terms[SetTerm.GROUND] = ground_worth(pos, ctx.hints, viewpoint.team)


@kernel
def _toll(pos: Position, ctx: Context, cell: int, team: int) -> float:
    """What a mine can be expected to take off enemies who make for what lies behind it."""
    there, odds, taken = pos.hexes[cell], 0.0, 0.0
    ward = _nearest_ward(pos, there, team)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        kind, start = pos.kinds[unit.kind], pos.hexes[unit.cell]
        cost, away = there.cost[kind.movement], distance(start, there)
        if (
            unit.place != Place.ON_BOARD
            or unit.team == team
            or kind.domain == AIR
            or cost == IMPASSABLE
        ):
            continue
        detour = away + distance(there, pos.hexes[ward]) - distance(start, pos.hexes[ward])
        turns, dearer = away / (kind.move + 1), 0
        for direction in range(6):
            beside = pos.hexes[cell + pos.game.steps[direction]]
            dearer += beside.ground != NOBODY and beside.cost[kind.movement] > cost
        chance = (
            0.12 * (1 + 0.5 * dearer) / (cost * (1 + detour * detour) * (1 + 0.3 * turns * turns))
        )
        odds += chance
        taken += chance * ctx.hints.hp_worth[unit.kind] * (min(there.mine, unit.hp) + 0.1 * MAX_HP)
    return taken * _LIKELIEST / (_LIKELIEST + odds)


@kernel
def _nearest_ward(pos: Position, there: Hex, team: int) -> int:
    """The cell of the team's nearest building or, if it has none, of its nearest unit."""
    found, least = 0, 1 << 20
    for index in range(len(pos.sites) + pos.turn.slots):
        slot = index - len(pos.sites)
        if slot < 0:
            cell, owner = pos.sites[index].cell, pos.sites[index].owner
        else:
            cell, owner = pos.units[slot].cell, pos.units[slot].side
        away = distance(there, pos.hexes[cell]) + (0 if slot < 0 else 1000)
        if owner != NOBODY and pos.sides[owner].team == team and away < least:
            found, least = cell, away
    return found
