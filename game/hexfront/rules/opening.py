"""Making the first state of a battle."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.events import Event
from hexfront.rules.fog.vision import survey
from hexfront.rules.intmap import IntMap
from hexfront.rules.scenario import Scenario
from hexfront.rules.scripting.triggers import TriggerRun
from hexfront.rules.secrets import cast_of
from hexfront.rules.state import Arrival, Side, State
from hexfront.rules.turns import begin_turn, end_turn


def open_battle(
    scenario: Scenario,
    units: Iterable[Unit],
    *,
    reserves: Sequence[Arrival] = (),
    funds: Sequence[int] = (0, 0, 0, 0),
    points: Sequence[int] = (0, 0, 0, 0),
    charges: Sequence[int] = (0, 0, 0, 0),
    powered: Sequence[int] = (),
    to_move: int | None = None,
    round_under_way: int | None = None,
    flags: Mapping[str, int] = {},
    clear: bool = False,
) -> State:
    """Units need ids from `unit_id`, and hexes of their own. Buildings go to their `home` sides.

    With `round_under_way` this is a position in mid-turn, taken as it stands. Without, it is given
    to `begin_battle`. If `clear`, the scenario's fog has yet to fall.
    """
    army = Army.of(units)
    everyone = (*army, *(arrival.unit for arrival in reserves))
    scenario = with_cast(with_crowns(scenario, everyone), everyone)
    serials = [0, 0, 0, 0]
    for unit in everyone:
        for each in (unit, *unit.cargo):
            serials[each.side] = max(serials[each.side], each.id // 4 + 1)
    sites = scenario.board.sites
    state = State(
        scenario,
        army,
        owners=IntMap((cell, site.home) for cell, site in sites.items() if site.home is not None),
        sides=tuple(
            Side(
                funds[s], points[s], next_serial=serials[s], charge=charges[s], powered=s in powered
            )
            for s in range(4)
        ),
        round=round_under_way or 1,
        to_move=scenario.sides[0] if to_move is None else to_move,
        reserves=tuple(reserves),
        flags={name: count for name, count in flags.items() if count},
    )
    if clear:
        teams = (scenario.teams[side] for side in scenario.sides)
        state = replace(state, revealed=dict.fromkeys(teams, frozenset(scenario.board.cells)))
    return begin_battle(state) if round_under_way is None else survey(state)


def begin_battle(unbegun: State) -> State:
    """Give later sides their compensation, and begin the first turn, with all that it brings.

    Until then the position is *unbegun*, and officers and armies can still be chosen.
    """
    state, scenario = replace(unbegun, intel=()), unbegun.scenario
    for place, side in enumerate(scenario.sides):
        extra = place * scenario.rules.first_turn.compensation
        state = state.with_side(side, funds=state.sides[side].funds + extra)
    events: list[Event] = []
    triggers = TriggerRun(state, events, opening=True)
    state = triggers.catch_up(begin_turn(state, events))
    while state.sides[state.to_move].out and not state.outcome:
        state = triggers.catch_up(end_turn(state, events))
    return survey(state)


def with_officers(state: State, names: Mapping[int, str]) -> State:
    """With these officers in place of those sides' own. One that is new has no charge yet."""
    officers = list(state.scenario.officers)
    for side, name in names.items():
        if name != officers[side]:
            officers[side], state = name, state.with_side(side, charge=0, powered=False)
    if tuple(officers) == state.scenario.officers:
        return state
    return _surveyed_under(state, replace(state.scenario, officers=tuple(officers)))


def with_armies(state: State, names: Mapping[int, str]) -> State:
    """With these armies in place of those sides' own."""
    armies = tuple(names.get(side, own) for side, own in enumerate(state.scenario.armies))
    if armies == state.scenario.armies:
        return state
    for unit in state.army:  # a position in mid-battle may count uses of the old army's abilities
        if armies[unit.side] != state.scenario.armies[unit.side] and (unit.used or unit.waits):
            state = state.with_unit(replace(unit, used=(), waits=()))
    return _surveyed_under(state, replace(state.scenario, armies=armies))


def _surveyed_under(state: State, scenario: Scenario) -> State:
    markers = [
        [each for _, each in known.sightings.items()] if known else [] for known in state.intel
    ]
    return survey(replace(state, scenario=scenario), markers)


def with_crowns(scenario: Scenario, units: Iterable[Unit]) -> Scenario:
    """The scenario, with the vips among these units and their passengers in its objectives."""
    crowned = {(each.side, each.kind) for unit in units for each in (unit, *unit.cargo) if each.vip}
    objectives = replace(scenario.objectives, crowned=tuple(sorted(crowned)))
    unchanged = objectives == scenario.objectives
    return scenario if unchanged else replace(scenario, objectives=objectives)


def with_cast(scenario: Scenario, units: Iterable[Unit]) -> Scenario:
    """The scenario, knowing the names of these units if it has a script."""
    cast = cast_of(units) if scenario.script else ()
    return scenario if cast == scenario.cast else replace(scenario, cast=cast)
