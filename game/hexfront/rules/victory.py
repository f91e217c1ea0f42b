"""Who is out, and who has won. Each function adds what happens to `events`.

An outcome stands only once its command is over: a side that the same command puts out has not won.
"""

from collections import Counter

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit, holds_vip
from hexfront.rules.economy import army_value
from hexfront.rules.events import Event, Scored, SideOut
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import FIRST_EDITION, Outcome, State


def sides_in(state: State) -> list[int]:
    return [side for side in state.scenario.sides if not state.sides[side].out]


def teams_in(state: State) -> set[int]:
    return {state.scenario.teams[side] for side in sides_in(state)}


def victors(state: State) -> tuple[int, ...]:
    """The winning team, less its sides that were put out on the way: those have lost."""
    winners = state.outcome.winners if state.outcome else ()
    return tuple(side for side in winners if not state.sides[side].out)


def declare(state: State, team: int | None, reason: str) -> State:
    """End the game in favour of `team`, or as a draw, unless it has ended."""
    scenario = state.scenario
    winners = tuple(side for side in scenario.sides if scenario.teams[side] == team)
    return state if state.outcome else replace(state, outcome=Outcome(winners, reason))


def judge_exit(state: State, unit: Unit) -> State:
    """For a unit that has just come to its hex: its side wins if a vip has reached an exit."""
    scenario = state.scenario
    if (unit.side, unit.cell) in scenario.objectives.exits and holds_vip(unit):
        return declare(state, scenario.teams[unit.side], "exit")
    return state


def award(state: State, side: int, reason: str) -> State:
    """A script's win. It overrules an exit, points or a deadline that went to another team."""
    team, outcome = state.scenario.teams[side], state.outcome
    if team not in teams_in(state) or _is_final(state) or (outcome and side in outcome.winners):
        return state
    return declare(replace(state, outcome=None), team, reason)


def _is_final(state: State) -> bool:
    """Whether a script has named the winner, so that nothing later in the command counts."""
    if state.outcome is None:
        return False
    awarded = state.outcome.reason in ("story", "objectives") and len(teams_in(state)) > 1
    return awarded or state.edition == FIRST_EDITION


def knock_out(state: State, side: int, reason: str, events: list[Event]) -> State:
    """Put a side out. If the game goes on, its units leave and its buildings turn neutral."""
    if state.sides[side].out or _is_final(state):
        return state
    events.append(SideOut(side, reason))
    state, ended = state.with_side(side, out=True), state.outcome
    by_exit = ended is not None and ended.reason == "exit"
    if victors(state) and not (by_exit and side == state.to_move):
        return state
    state, teams = replace(state, outcome=None), teams_in(state)
    if len(teams) <= 1:
        return declare(state, min(teams, default=None), reason)
    if ended and not by_exit:
        return _judge_standings(state)
    return replace(
        state,
        army=Army.of(unit for unit in state.army if unit.side != side),
        owners=IntMap(held for held in state.owners.items() if held[1] != side),
        reserves=tuple(each for each in state.reserves if each.unit.side != side),
    )


def judge_headquarters(state: State, side: int, events: list[Event]) -> State:
    """For a side that has just lost an HQ of its own: it is out unless it holds another."""
    scenario = state.scenario
    holds_one = any(
        scenario.board.sites[cell].home == side == state.owners.get(cell)
        for cell in scenario.ground.headquarters
    )
    if holds_one or not scenario.rules.victory.hq:
        return state
    return knock_out(state, side, "hq", events)


def judge_rout(state: State, events: list[Event]) -> State:
    """Put out each side that has no army left. Not on a view, where one may only seem gone."""
    if state.viewer is not None or not state.rules.victory.rout:
        return state
    # Only a win by outlasting the others is undone by a rout, and not if a script gave it.
    if state.outcome and (len(teams_in(state)) > 1 or state.outcome.reason == "story"):
        return state
    for side in state.scenario.sides:
        if (
            not state.army.counts[side]
            and not state.sides[side].out
            and not _can_rally(state, side)
        ):
            state = knock_out(state, side, "rout", events)
    return state


def _can_rally(state: State, side: int) -> bool:
    buildings, for_sale = state.scenario.ground.buildings, state.scenario.domains_for_sale[side]
    coming = [each for each in state.reserves if each.unit.side == side]
    # A trigger may never fire, so those who wait for one keep in only a side that has no others.
    unborn = 0 < sum(1 + len(each.unit.cargo) for each in coming) == state.sides[side].next_serial
    return (
        unborn
        or any(not each.trigger for each in coming)
        or any(buildings[cell].builds in for_sale for cell in state.buildings_of(side))
    )


def judge_round(state: State, events: list[Event]) -> State:
    """Score the key buildings, then see whether the round that is ending was the last."""
    scenario = state.scenario
    state = _score_keys(state, events)
    lasted = [
        scenario.teams[side]
        for side, last_round in scenario.objectives.survive
        if state.round >= last_round and not state.sides[side].out
    ]
    if lasted:
        tied = len(set(lasted)) > 1 and state.edition > FIRST_EDITION
        return declare(state, None if tied else lasted[0], "survive")
    if scenario.round_limit and state.round >= scenario.round_limit:
        return _judge_standings(state)
    return state


def _judge_standings(state: State) -> State:
    return declare(state, _sole_leader(standings(state)), "round_limit")


def teams_with_objectives(state: State) -> set[int]:
    """The teams that must meet an objective. None has met them all, or it would have won."""
    tasked = state.scenario.script.tasked_sides if state.edition > FIRST_EDITION else ()
    return {state.scenario.teams[side] for side in tasked if not state.sides[side].out}


def keys_held(state: State) -> Counter[int]:
    """How many key buildings each team holds."""
    sites, teams = state.board.sites, state.scenario.teams
    return Counter(teams[owner] for cell, owner in state.owners.items() if sites[cell].key)


def standings(state: State) -> dict[int, tuple[float, ...]]:
    """The (points, buildings, army value) of each team that could win at the round limit."""
    totals: dict[int, tuple[float, ...]] = {}
    for side in sides_in(state):
        team = state.scenario.teams[side]
        _, buildings, value = totals.get(team, (0, 0, 0))
        totals[team] = (
            state.sides[side].points,
            buildings + len(state.buildings_of(side)),
            round(value + army_value(state, side), 1),
        )
    barred = teams_with_objectives(state)
    return {team: total for team, total in totals.items() if team not in barred}


def _score_keys(state: State, events: list[Event]) -> State:
    scenario = state.scenario
    team = _sole_leader({team: (count,) for team, count in keys_held(state).items()})
    if team is None or not scenario.rules.victory.points:
        return state
    members = [side for side in sides_in(state) if scenario.teams[side] == team]
    points = max(state.sides[side].points for side in members) + 1
    for side in members:
        state = state.with_side(side, points=points)
        events.append(Scored(side, points))
    needed = scenario.objectives.points_to_win
    return declare(state, team, "points") if needed and points >= needed else state


def _sole_leader(scores: dict[int, tuple[float, ...]]) -> int | None:
    leaders = [team for team, score in scores.items() if score == max(scores.values())]
    return leaders[0] if len(leaders) == 1 else None
