"""Who is out, and who has won. Each function adds what happens to `events`."""

from collections import Counter

from msgspec.structs import replace

from hexfront.rules.army import Army
from hexfront.rules.economy import army_value
from hexfront.rules.events import Event, GameEnded, Scored, SideOut
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import Outcome, State


def sides_in(state: State) -> list[int]:
    return [side for side in state.scenario.sides if not state.sides[side].out]


def victors(state: State) -> tuple[int, ...]:
    """The winning team, less its sides that were put out on the way: those have lost."""
    winners = state.outcome.winners if state.outcome else ()
    return tuple(side for side in winners if not state.sides[side].out)


def declare(state: State, team: int | None, reason: str, events: list[Event]) -> State:
    """End the game in favour of `team`, or as a draw."""
    if state.outcome:
        return state
    scenario = state.scenario
    outcome = Outcome(tuple(s for s in scenario.sides if scenario.teams[s] == team), reason)
    events.append(GameEnded(outcome))
    return replace(state, outcome=outcome)


def knock_out(state: State, side: int, reason: str, events: list[Event]) -> State:
    """If the game goes on, the side's units leave and its buildings turn neutral."""
    if state.outcome or state.sides[side].out:
        return state
    events.append(SideOut(side, reason))
    state = state.with_side(side, out=True)
    teams = {state.scenario.teams[other] for other in sides_in(state)}
    if len(teams) == 1:
        return declare(state, teams.pop(), reason, events)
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
    """Never on a view, where an army may only seem to be gone."""
    if state.viewer is not None or not state.rules.victory.rout:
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
    rules, buildings = state.rules, state.scenario.ground.buildings
    for_sale = {k.domain for name, k in rules.units.items() if name not in rules.army.excluded}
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
    for side, last_round in scenario.objectives.survive:
        if state.round >= last_round and not state.sides[side].out:
            return declare(state, scenario.teams[side], "survive", events)
    if scenario.round_limit and state.round >= scenario.round_limit:
        return declare(state, _sole_leader(standings(state)), "round_limit", events)
    return state


def keys_held(state: State) -> Counter[int]:
    """How many key buildings each team holds."""
    sites, teams = state.board.sites, state.scenario.teams
    return Counter(teams[owner] for cell, owner in state.owners.items() if sites[cell].key)


def standings(state: State) -> dict[int, tuple[float, ...]]:
    """The (points, buildings, army value) of each team that is still in."""
    totals: dict[int, tuple[float, ...]] = {}
    for side in sides_in(state):
        team = state.scenario.teams[side]
        _, buildings, value = totals.get(team, (0, 0, 0))
        totals[team] = (
            state.sides[side].points,
            buildings + len(state.buildings_of(side)),
            round(value + army_value(state, side), 1),
        )
    return totals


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
    return declare(state, team, "points", events) if needed and points >= needed else state


def _sole_leader(scores: dict[int, tuple[float, ...]]) -> int | None:
    leaders = [team for team, score in scores.items() if score == max(scores.values())]
    return leaders[0] if len(leaders) == 1 else None
