"""The race for points: who will hold each key building round by round, and who will win first."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, Position
from hexfront_ai.evaluation.context import (
    LEADS,
    ROUNDS_FORESEEN,
    TEAMS,
    THEM,
    US,
    Context,
    Perspective,
    SiteRace,
    squash,
)
from hexfront_ai.profile.features import (
    FIRST_RACE,
    FIRST_SIZE,
    RaceFeature,
    SiteFeature,
    SizeFeature,
)

_DIVERSION = 1.5
"""The turns that it adds if every capturer has a better building to make for."""
_SETBACK = 3.0
"""The turns that it adds if the rollouts destroy the capturer."""
_SOMEDAY = 15.0
_LONGEST_RACE = 40.0
_MOST_AT_RISK = 500.0
"""With more, the terms of a race that is nearly lost could outweigh a win."""
_LEAST_RATE = 0.05
_LEVEL = LEADS // 2


@kernel
def lead_in_keys(pos: Position, viewpoint: Perspective) -> int:
    """How many more key buildings our team holds than its best rival."""
    ours, most = 0, 0
    for team in range(TEAMS):
        keys = 0
        for each in range(TEAMS):
            keys += pos.sides[each].keys * (pos.sides[each].team == team)
        if team == viewpoint.team:
            ours = keys
        else:
            most = max(most, keys)
    return ours - most


@kernel
def describe_points(pos: Position, ctx: Context) -> None:
    """Write how the race stands, before the rollouts."""
    viewpoint, row, ours, theirs, last = ctx.viewpoint, ctx.features[FIRST_RACE:], 0, 0, 0
    for each in range(TEAMS):
        side = pos.sides[each]
        if side.playing and side.team == viewpoint.team:
            ours, last = max(ours, side.points), 1
        elif side.playing:
            theirs, last = max(theirs, side.points), -1
    ctx.camps[US].points_needed = _points_needed(pos, ours, theirs)
    ctx.camps[THEM].points_needed = _points_needed(pos, theirs, ours)
    row[RaceFeature.TO_WAIT_AMID_KEYS], row[RaceFeature.WE_END_THE_ROUND] = 1.0, last
    row[RaceFeature.POINTS] = 0.2 * max(-10, min(10, ours - theirs))
    row[RaceFeature.OUR_NEARNESS] = _nearness(ctx.camps[US].points_needed)
    row[RaceFeature.THEIR_NEARNESS] = -_nearness(ctx.camps[THEM].points_needed)


@kernel
def _points_needed(pos: Position, points: int, rival: int) -> int:
    """To win outright, or to be out of reach by the last round."""
    needed = pos.game.points_to_win - points if pos.game.points_to_win else 99
    if pos.game.round_limit:
        left = pos.game.round_limit - pos.turn.round_number + 1
        needed = min(needed, (left + rival - points) // 2 + 1)
    return max(0, needed)


@kernel
def _nearness(rounds: float) -> float:
    """From 0 to 2."""
    return 2 / (1 + 0.3 * rounds)


@kernel
def describe_keys(pos: Position, ctx: Context, now: int, replied: int, answered: int) -> None:
    """Write how the race will go, given our lead in key buildings at three moments."""
    row, size, force = ctx.features[FIRST_RACE:], ctx.features[FIRST_SIZE:], 0.0
    for place in range(ROUNDS_FORESEEN * LEADS):
        ctx.viewpoint.leads_in_keys[place] = place % LEADS == _LEVEL
    for index in range(len(pos.sites)):
        if pos.sites[index].key:
            race = ctx.races[index]
            force += race.force[US] - race.force[THEM]
            _foresee_holder(ctx, race, 1.0 if row[RaceFeature.WE_END_THE_ROUND] > 0 else 0.5)
    our_rounds, their_rounds = _rounds_to_win(ctx, US), _rounds_to_win(ctx, THEM)
    ours, theirs = _nearness(our_rounds), _nearness(their_rounds)
    late, margin = max(ours, theirs), (their_rounds - our_rounds) / (their_rounds + our_rounds + 1)
    row[RaceFeature.KEYS_NOW] = max(-1, min(1, now))
    row[RaceFeature.KEYS_AFTER_REPLY] = squash(3.0 * replied)
    row[RaceFeature.KEYS_AFTER_ANSWER] = squash(3.0 * answered)
    row[RaceFeature.FORCE_AT_KEYS], row[RaceFeature.KEYS_EXPECTED] = squash(force), margin
    row[RaceFeature.LATE_KEYS_NOW] = late * row[RaceFeature.KEYS_NOW]
    row[RaceFeature.LATE_KEYS_AFTER_ANSWER] = late * row[RaceFeature.KEYS_AFTER_ANSWER]
    row[RaceFeature.LATE_KEYS_EXPECTED] = late * margin
    row[RaceFeature.LATE_FORCE_AT_KEYS] = late * row[RaceFeature.FORCE_AT_KEYS]
    row[RaceFeature.WE_ARE_SCORING], row[RaceFeature.THEY_ARE_SCORING] = ours, -theirs
    row[RaceFeature.WE_ARE_FINISHING] = ours * ours
    row[RaceFeature.THEY_ARE_FINISHING] = -theirs * theirs
    size[SizeFeature.LATE_AMID_KEYS] = late * late * (0.5 + size[SizeFeature.ARMIES])


@kernel
def describe_risk(ctx: Context, lead: float) -> None:
    """A lead in cost is no use to a camp whose rival wins on points first, however large it is."""
    row = ctx.features[FIRST_RACE:]
    near = row[RaceFeature.THEY_ARE_SCORING] if lead > 0 else row[RaceFeature.WE_ARE_SCORING]
    ctx.features[FIRST_SIZE + SizeFeature.LEAD_AT_RISK] = min(
        _MOST_AT_RISK, abs(lead) * near * near
    )


@kernel
def _foresee_holder(ctx: Context, race: SiteRace, first: float) -> None:
    """Add one key building to our lead in each round. The first is scored in `first` turns."""
    ours, theirs = race.features[SiteFeature.OURS], race.features[SiteFeature.THEIRS] < 0
    our_turns, their_turns = _turns_to_take(ctx, race, US), _turns_to_take(ctx, race, THEM)
    our_cube, their_cube = (
        our_turns * our_turns * our_turns,
        their_turns * their_turns * their_turns,
    )
    we_are_first = (their_cube + 0.01) / (our_cube + their_cube + 0.02)
    for ahead in range(ROUNDS_FORESEEN):
        we_take = _taken_by(first + ahead, our_turns, race.force[THEM])
        they_take = _taken_by(first + ahead, their_turns, race.force[US])
        if ours:
            _add_key(ctx.viewpoint, ahead, 1 - they_take, they_take)
        elif theirs:
            _add_key(ctx.viewpoint, ahead, we_take, 1 - we_take)
        else:
            we_hold = we_take * (1 - they_take * (1 - we_are_first))
            _add_key(ctx.viewpoint, ahead, we_hold, they_take * (1 - we_take * we_are_first))


@kernel
def _add_key(viewpoint: Perspective, ahead: int, ours: float, theirs: float) -> None:
    """Shift the chances of each lead in that round, by the chances that each camp holds the key."""
    chances, first, rising = viewpoint.leads_in_keys, ahead * LEADS, 0.0
    for place in range(first, first + LEADS):
        chance, last = chances[place], place == first + LEADS - 1
        falling = 0.0 if last else chances[place + 1] * theirs
        stays = 1 - (0.0 if last else ours) - (0.0 if place == first else theirs)
        chances[place], rising = chance * stays + rising + falling, chance * ours


@kernel
def _turns_to_take(ctx: Context, race: SiteRace, camp: int) -> float:
    soonest = _SOMEDAY
    for team in range(TEAMS):
        if (team == ctx.viewpoint.team) == (camp == US):
            soonest = min(soonest, race.soonest[team] + _DIVERSION + 0.5 * _SETBACK)
            if race.taker[team] != NOBODY:
                taker = ctx.fighters[race.taker[team]]
                hurt = 1 - taker.health_after_answer / taker.health
                soonest = min(soonest, race.turns[team] + _SETBACK * hurt)
    return max(0.0, soonest)


@kernel
def _taken_by(moment: float, turns: float, opposition: float) -> float:
    """The chance of a capture by then. The enemy's force there makes it later and less sure.

    It is never near 1 for one that has not begun, or there would be no reason to begin.
    """
    resistance = opposition * opposition
    spare = max(0.0, moment - turns + 0.6) / (0.1 + 0.5 * turns + 4 * resistance)
    return (1 - 0.5 * resistance) * (0.4 + 0.6 / (1 + 0.5 * turns)) * spare / (1 + spare)


@kernel
def _rounds_to_win(ctx: Context, camp: int) -> float:
    """Until the camp has the points that it needs, at the rate at which it is likely to lead."""
    needed, rate = float(ctx.camps[camp].points_needed), 1.0
    for ahead in range(ROUNDS_FORESEEN):
        rate = _LEAST_RATE
        for lead in range(1, _LEVEL + 1):
            place = ahead * LEADS + _LEVEL + (lead if camp == US else -lead)
            rate += (1 - _LEAST_RATE) * ctx.viewpoint.leads_in_keys[place]
        if needed <= rate:
            return ahead + needed / rate
        needed -= rate
    return ROUNDS_FORESEEN + _LONGEST_RACE * squash(needed / rate / _LONGEST_RACE)
