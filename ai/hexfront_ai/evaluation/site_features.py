"""The features of each building, and of the raids on each HQ."""

from math import sqrt

from hexfront.rules.formulas import MAX_HP, capture_gain
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import FREE, NOBODY, Position, Site
from hexfront_ai.evaluation.context import (
    NEVER,
    TEAMS,
    THEM,
    US,
    Context,
    SetTerm,
    nearness,
    squash,
)
from hexfront_ai.evaluation.races import HORIZON, is_decisive
from hexfront_ai.evaluation.unit_features import hexes_apart, walk_of
from hexfront_ai.profile.features import (
    FIRST_RACE,
    FIRST_SITE,
    SITE_FACTORS,
    SITE_FEATURES,
    RaceFeature,
    SiteFactor,
)
from hexfront_ai.profile.features import SiteFeature as Feature

_CONTESTED = 0.4
"""The force that is taken to stand near every building on nobody's side."""
_RAID_HORIZON = 8.0
"""Long, since an army must turn back several turns before the HQ falls."""
_WEAK_DELAY = 1.5
"""Turns by which a unit that can hardly hurt a raider counts as later."""


@kernel
def favour_of(pos: Position, ctx: Context, site: Site) -> float:
    """1 if the building is our team's, 0 if it is neutral, and less than 0 if it is a rival's."""
    return 0.0 if site.owner == NOBODY else ctx.viewpoint.favour[pos.sides[site.owner].team]


@kernel
def describe_site(pos: Position, ctx: Context, index: int) -> None:
    """Write the features that the building has as it stands. The races must have been run."""
    site, race, viewpoint = pos.sites[index], ctx.races[index], ctx.viewpoint
    row, decisive = race.features, is_decisive(pos, site)
    race.factors[SiteFactor.HEADQUARTERS] = (
        1 / max(1, pos.sides[site.owner].headquarters) if decisive else 0.0
    )
    race.favour = favour_of(pos, ctx, site)
    ours, theirs, neutral = max(0.0, race.favour), max(0.0, -race.favour), site.owner == NOBODY
    our_share, their_share, their_turns = race.share[viewpoint.team], 0.0, NEVER
    for team in range(TEAMS):
        if team != viewpoint.team:
            their_share -= race.share[team] * viewpoint.favour[team] * (theirs == 0)
            their_turns = min(their_turns, race.soonest[team])
    race.camp_share[US], race.camp_share[THEM] = our_share, their_share
    if not race.factors[SiteFactor.ANY]:
        held = race.favour + our_share * (1 - race.favour) - their_share * (1 + race.favour)
        viewpoint.terms[SetTerm.BUILDINGS] += ctx.weights.building * viewpoint.currency * held
        return
    our_force, our_fire = _force_near(pos, ctx, site, US)
    their_force, their_fire = _force_near(pos, ctx, site, THEM)
    whole = 1 / (our_force + their_force + _CONTESTED)
    race.force[US], race.force[THEM] = our_force * whole, their_force * whole
    lead = race.force[US] - race.force[THEM]
    we_near = 2 * nearness(race.soonest[viewpoint.team], HORIZON)
    they_near = 2 * nearness(their_turns, HORIZON) * (theirs == 0)

    row[Feature.OURS], row[Feature.THEIRS] = ours, -theirs
    row[Feature.WE_RACE], row[Feature.WE_RAID] = 2 * our_share * neutral, 2 * our_share * theirs
    row[Feature.THEY_RACE] = -2 * their_share * neutral
    row[Feature.THEY_RAID] = -2 * their_share * ours
    row[Feature.WE_ARE_NEAR], row[Feature.THEY_ARE_NEAR] = we_near, -they_near
    row[Feature.WE_CLOSE_IN] = _steep(we_near) * (1 - race.force[THEM])
    row[Feature.THEY_CLOSE_IN] = -_steep(they_near) * (1 - race.force[US])
    row[Feature.WE_FACE_FIRE] = 2 * our_share * squash(0.2 * their_fire)
    row[Feature.THEY_FACE_FIRE] = -2 * their_share * squash(0.2 * our_fire)
    row[Feature.FORCE_AT_OURS], row[Feature.FORCE_AT_THEIRS] = lead * ours, lead * theirs
    row[Feature.FORCE_AT_NEUTRAL] = lead * neutral
    row[Feature.WE_OCCUPY] = row[Feature.THEY_OCCUPY] = 0.0
    row[Feature.TAKEN_IN_REPLY] = row[Feature.TAKEN_IN_ANSWER] = 0.0
    standing = pos.hexes[site.cell].unit
    if standing != NOBODY and ctx.fighters[standing].camp == US:
        row[Feature.WE_OCCUPY] = ctx.fighters[standing].health
    elif standing != NOBODY:
        row[Feature.THEY_OCCUPY] = -ctx.fighters[standing].health
    if decisive:
        _describe_raid(pos, ctx, index)


@kernel
def _steep(near: float) -> float:
    return near * near * near * near


@kernel
def _force_near(pos: Position, ctx: Context, site: Site, camp: int) -> tuple[float, float]:
    """The camp's force, fading with distance, and the blows that it could deal a capturer there."""
    ground, force, fire = pos.hexes[site.cell], 0.0, 0.0
    for place in range(ctx.camps[camp].count):
        fighter = ctx.fighters[ctx.on_board[camp, place]]
        away = hexes_apart(fighter, ground.x, ground.z)
        near = fighter.spread / (fighter.spread + away * away)
        force += fighter.force * near * near
        fire += fighter.fire_on_foot * (away <= fighter.guards)
    return force, fire


@kernel
def _describe_raid(pos: Position, ctx: Context, index: int) -> None:
    site, race, features = pos.sites[index], ctx.races[index], ctx.features
    ours, matters = race.favour > 0, race.factors[SiteFactor.HEADQUARTERS] * abs(race.favour)
    if ours:
        danger = race.features[Feature.THEY_CLOSE_IN]
        features[FIRST_RACE + RaceFeature.OUR_HQ_IN_DANGER] += matters * danger
    else:
        danger = race.features[Feature.WE_CLOSE_IN]
        features[FIRST_RACE + RaceFeature.THEIR_HQ_IN_DANGER] += matters * danger
    if pos.sides[site.owner].rallies:
        return
    for team in range(TEAMS):
        if race.taker[team] != NOBODY and (ours or team == ctx.viewpoint.team):
            turns = race.turns[team]
            late = _turns_to_relieve(pos, ctx, site, race.taker[team]) + 0.5 - turns
            falls = (0.5 + 0.5 * late / sqrt(1 + late * late)) * nearness(turns, _RAID_HORIZON)
            feature = RaceFeature.OUR_HQ_UNRELIEVED if ours else RaceFeature.THEIR_HQ_UNRELIEVED
            features[FIRST_RACE + feature] += matters * (-falls if ours else falls)
            ctx.viewpoint.terms[SetTerm.HEADQUARTERS] -= ours * ctx.weights.raid * matters * falls


@kernel
def _turns_to_relieve(pos: Position, ctx: Context, site: Site, taker: int) -> float:
    """Until one of the owner's team could strike the raider there."""
    raider, ground, soonest = ctx.fighters[taker], pos.hexes[site.cell], 20.0
    camp, team = 1 - raider.camp, pos.sides[site.owner].team
    for place in range(ctx.camps[camp].count):
        slot = ctx.on_board[camp, place]
        fighter, unit = ctx.fighters[slot], pos.units[slot]
        if unit.team == team and fighter.blows[raider.unit_class]:
            away = hexes_apart(fighter, ground.x, ground.z)
            walk = walk_of(pos, ctx, fighter, site.cell, fighter.cell, away)
            turns = max(0, walk - 1) / max(1, pos.kinds[unit.kind].move)
            if unit.stance == FREE or turns <= 1:
                weakness = max(0.0, 1 - 2 * fighter.blows[raider.unit_class] / raider.hp)
                soonest = min(soonest, turns + _WEAK_DELAY * weakness)
    return soonest


@kernel
def note_captures(pos: Position, ctx: Context, feature: int) -> None:
    """After a rollout, write in this feature which buildings have changed hands."""
    for index in range(len(pos.sites)):
        race, favour = ctx.races[index], favour_of(pos, ctx, pos.sites[index])
        race.features[feature], race.favour = favour - race.favour, favour


@kernel
def count_site(pos: Position, ctx: Context, index: int) -> None:
    """Write how the building fared in the rollouts, and add all its features to the position's."""
    site, race, features = pos.sites[index], ctx.races[index], ctx.features
    row, standing = race.features, pos.hexes[site.cell].unit
    row[Feature.OUR_TAKER_HURT] = row[Feature.THEIR_TAKER_HURT] = 0.0
    row[Feature.OUR_PROGRESS] = row[Feature.THEIR_PROGRESS] = 0.0
    for team in range(TEAMS):
        if race.taker[team] != NOBODY:
            taker = ctx.fighters[race.taker[team]]
            hurt = 2 * race.camp_share[taker.camp] * (1 - taker.health_after_answer / taker.health)
            if taker.camp == US:
                row[Feature.OUR_TAKER_HURT] = hurt
            else:
                row[Feature.THEIR_TAKER_HURT] = -hurt
    if standing != NOBODY and pos.units[standing].progress:
        unit, ours = pos.units[standing], ctx.fighters[standing].camp == US
        done = unit.progress / site.capture * (0.5 + 0.5 * unit.hp / MAX_HP)
        row[Feature.OUR_PROGRESS if ours else Feature.THEIR_PROGRESS] = done if ours else -done
        if unit.progress + capture_gain(unit.hp, pos.kinds[unit.kind].capture) >= site.capture:
            feature = RaceFeature.THEIR_HQ_FALLING if ours else RaceFeature.OUR_HQ_FALLING
            features[FIRST_RACE + feature] += race.factors[SiteFactor.HEADQUARTERS] * (2 * ours - 1)
    for factor in range(SITE_FACTORS):
        size, first = race.factors[factor], FIRST_SITE + factor * SITE_FEATURES
        if size:
            for each in range(SITE_FEATURES):
                features[first + each] += size * row[each]
