"""Fog: what each team can see, kept up as units move."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import assert_never

from msgspec.structs import astuple, replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.economy import offer
from hexfront.rules.events import Event
from hexfront.rules.fog.aliases import enemies_met, first_aliases, meet, with_aliases
from hexfront.rules.intmap import IntMap
from hexfront.rules.questions import open_question
from hexfront.rules.state import Aliases, Intel, Side, Sighting, State

_EYES = attrgetter("cell", "rank", "side", "perks", "statuses")
"""All of a unit that bears on what it sees."""


def view_of(state: State, side: int) -> State:
    """The state less what `side` may not know. It takes the same time for any size of army.

    Fog or not, a view has no seed, message, enemy mine or secret trigger, and no unit that waits
    for such a trigger.
    """
    if state.viewer is not None:
        return replace(state, viewer=side)
    scenario, sides = state.scenario, state.sides
    teams = scenario.teams
    team = teams[side]
    sees_the_turn = not state.intel or teams[state.to_move] == team
    drawn = tuple(offer(state)) if scenario.rules.economy.draw and sees_the_turn else None
    if scenario.story.messages:
        # The number of a message that was told would count those that were not.
        sides = tuple(replace(each, told=()) if each.told else each for each in sides)
    if scenario.script:
        question = open_question(state) if side == state.to_move else None
        state = replace(_without_secret_script(state, team), question=question)
    if state.mines:
        ours = {cell: mine for cell, mine in state.mines.items() if teams[mine.side] == team}
        state = replace(state, mines=ours)
    if not state.intel:
        return replace(state, viewer=side, scenario=scenario.public, sides=sides, drawn=drawn)
    intel = state.intel[team]
    assert intel is not None
    met, intel = (intel.aliases.count, intel.aliases.shown) if intel.aliases else (0, intel)
    return replace(
        state,
        viewer=side,
        scenario=scenario.public,
        drawn=drawn,
        army=intel.army,
        sides=tuple(
            each if teams[other] == team else _public(each, met) for other, each in enumerate(sides)
        ),
        built=state.built if sees_the_turn else (),
        gained=state.gained if sees_the_turn else (),
        reserves=tuple(each for each in state.reserves if teams[each.unit.side] == team),
        intel=tuple(intel if other == team else None for other in range(len(teams))),
    )


def _without_secret_script(state: State, team: int) -> State:
    script, secrets = state.scenario.script, state.scenario.secrets[team]
    flags, numbers = script.public_flags, script.public_numbers
    return replace(
        state,
        flags={
            f: count for f, count in state.flags.items() if f in flags and f not in secrets.flags
        },
        fired=tuple(numbers[n] for n in state.fired if n in numbers and n not in secrets.triggers),
        reserves=tuple(each for each in state.reserves if not each.trigger),
        revealed={team: state.revealed[team]} if team in state.revealed else {},
    )


def _public(books: Side, met: int) -> Side:
    return Side(points=books.points, out=books.out, next_serial=met, powered=books.powered)


def sightings(view: State) -> list[Sighting]:
    """The viewer's last-seen markers."""
    known = (intel.sightings.items() for intel in view.intel if intel)
    return [sighting for markers in known for _, sighting in sorted(markers)]


def visible_cells(state: State, side: int) -> set[Cell]:
    """The hexes on which `side` would see a land unit. Without fog that is all of them."""
    scenario = state.scenario
    board, ground = scenario.board, scenario.ground
    if not scenario.fog:
        return set(board.cells)
    cells = set(state.revealed.get(scenario.teams[side], ()))
    for site, owner in state.owners.items():
        if scenario.allied(owner, side):
            cells.update(board.within(site, 0, 1))
    for unit in state.army.by_id.values():
        if scenario.allied(unit.side, side):
            far = board.within(unit.cell, 2, ground.sight(state.kind(unit), unit.cell))
            bare = (c for c in far if not ground.hides[c] and c not in state.smoke)
            cells.update(board.within(unit.cell, 0, 1), bare)
    return cells


def sees(state: State, team: int, unit: Unit, cell: Cell) -> bool:
    """Whether the team would see this enemy on `cell`."""
    return watches(state, team, cell, on_land=state.kind(unit).domain == "land")


def watches(state: State, team: int, cell: Cell, *, on_land: bool) -> bool:
    """Whether the team would see a land unit there, or any other. Buildings see next door."""
    scenario, at = state.scenario, state.army.at
    board, ground, teams = scenario.board, scenario.ground, scenario.teams
    if state.revealed and cell in state.revealed.get(team, ()):
        return True
    for near in board.within(cell, 0, 1):
        owner, other = state.owners.get(near), at(near)
        if (owner is not None and teams[owner] == team) or (other and teams[other.side] == team):
            return True
    if on_land and (ground.hides[cell] or cell in state.smoke):
        return False
    return any(
        teams[other.side] == team
        and board.distance(cell, other.cell) <= ground.sight(state.kind(other), other.cell)
        for other in filter(None, map(at, board.within(cell, 2, ground.longest_sight)))
    )


def scouts(before: State, after: State, events: Sequence[Event]) -> bool:
    """Whether a command showed its side a mine or anything in fog, even an empty hex."""
    if any(isinstance(event, ev.Detonated) or _sweeps(before, event) for event in events):
        return True
    if not before.intel:
        return False
    scenario = before.scenario
    team = scenario.teams[before.to_move]
    # To pass through a hex is to learn that no ambush is on it or beside it.
    trodden = (cell for event in events for cell in _probed(before, event))
    if not all(watches(before, team, cell, on_land=True) for cell in trodden):
        return True
    if before.weather != after.weather:
        return True
    changes = list(after.army.by_id.changes_since(before.army.by_id))
    return any(
        watches(after, team, cell, on_land=low) and not watches(before, team, cell, on_land=low)
        for cell in _round_changed_eyes(before, after, changes, team)
        for low in (True, False)
    )


def _sweeps(state: State, event: Event) -> bool:
    ability = isinstance(event, ev.Used) and ability_named(state, event.unit, event.ability)
    return bool(ability and "sweep" in ability.verbs)


def _probed(state: State, event: Event) -> Sequence[Cell]:
    """The hexes on which a hidden unit would have changed what happened."""
    if isinstance(event, ev.Used) and (ability := ability_named(state, event.unit, event.ability)):
        centre = event.unit.cell if event.cell is None else event.cell
        ringed = event.cell is None and ability.target != "self"
        pushed = max(each.amount * (each.what in ("push", "pull")) for each in ability.effects)
        return state.board.within(
            centre, 0, pushed + (ability.range[1] if ringed else ability.area)
        )
    if not isinstance(event, ev.Moved):
        return ()
    zones = state.rules.combat.zones_of_control and state.kind(event.unit).heeds_zones
    passed = event.path[1:-1] if zones else ()
    return [*event.path, *(near for cell in passed for near in state.board.neighbours(cell))]


def glimpsed(before: State, after: State, team: int, unit: Unit, cell: Cell) -> bool:
    """Whether the team saw this enemy on `cell` during a command."""
    return sees(before, team, unit, cell) or (
        before.scenario.teams[before.to_move] == team and sees(after, team, unit, cell)
    )


def from_outside(unit: Unit) -> Unit:
    """An enemy as it looks under fog: nobody sees into a carrier, or reads its orders."""
    return replace(unit, cargo=(), duty=None) if unit.cargo or unit.duty else unit


def survey(
    state: State,
    markers: Sequence[Iterable[Sighting]] = ((), (), (), ()),
    met: Sequence[Sequence[int] | None] = (),
) -> State:
    """The state with what each team knows worked out afresh. `markers` are by team.

    So is `met`, which is as `meetings` gives it. Without it, the state's own aliases are kept.
    """
    scenario = state.scenario
    if not scenario.fog:
        return replace(state, intel=())
    intel: list[Intel | None] = [None] * len(scenario.teams)
    met = met or meetings(state)
    for team in {scenario.teams[side] for side in scenario.sides}:
        known = Army.of(filter(None, (_as_known(state, team, unit) for unit in state.army)))
        fresh = Intel(known, IntMap((each.unit.id, each) for each in markers[team]))
        if (enemies := met[team]) is not None:
            fresh = with_aliases(fresh, first_aliases(enemies), _foes(state, team))
        intel[team] = fresh
    return replace(state, intel=tuple(intel))


def meetings(state: State) -> list[list[int] | None]:
    """By team, the true ids of the enemies that it has met, in order. None if it has no aliases."""
    return [
        (enemies_met(each.aliases) if each.aliases else None) if each else []
        for each in state.intel or (None,) * len(state.scenario.teams)
    ]


def follow(before: State, after: State, events: Sequence[Event]) -> State:
    """`after` with each team's knowledge brought up to date, looking only near what changed."""
    changes = list(after.army.by_id.changes_since(before.army.by_id))
    intel = (
        old and _follow_team(before, after, events, changes, team, old)
        for team, old in enumerate(before.intel)
    )
    return replace(after, intel=tuple(intel))


def _foes(state: State, team: int) -> Iterable[int]:
    return (side for side, its in enumerate(state.scenario.teams) if its != team)


def _as_known(state: State, team: int, unit: Unit) -> Unit | None:
    if state.scenario.teams[unit.side] == team:
        return unit
    return from_outside(unit) if sees(state, team, unit, unit.cell) else None


def _follow_team(
    before: State,
    after: State,
    events: Sequence[Event],
    changes: list[tuple[int, Unit | None, Unit | None]],
    team: int,
    intel: Intel,
) -> Intel:
    known, markers = intel.army, intel.sightings
    in_doubt = {unit_id for unit_id, _, _ in changes} | _near_changed_eyes(
        before, after, changes, team
    )
    if _visibility(after) != _visibility(before) or after.revealed is not before.revealed:
        in_doubt.update(unit.id for unit in after.army.by_id.values())
    now = {i: (unit := after.army.get(i)) and _as_known(after, team, unit) for i in in_doubt}
    # Lift every changed unit before placing any: one may have taken the hex of another.
    for unit_id, unit in now.items():
        if (was := known.get(unit_id)) and was != unit:
            known = known.without(was)
            if not unit and after.scenario.teams[was.side] != team:
                last = _last_seen(was, after.army.get(unit_id))
                markers = markers.put(unit_id, Sighting(last, after.round))
    markers = _mark_passers_by(before, events, team, markers)
    for unit_id, unit in now.items():
        if unit and not known.get(unit_id):
            known = known.put(unit)
            if markers.get(unit_id):
                markers = markers.put(unit_id, None)
    if after.round != before.round or any(isinstance(event, ev.SideOut) for event in events):
        oldest = after.round - after.rules.fog.marker_rounds
        for unit_id, each in list(markers.items()):
            if each.round < oldest or after.sides[each.unit.side].out:
                markers = markers.put(unit_id, None)
    if not intel.aliases:
        return Intel(known, markers)
    aliases = _meet_in_events(before, after, events, team, intel.aliases)
    return with_aliases(Intel(known, markers), aliases, _foes(after, team), since=intel)


def _visibility(state: State) -> object:
    """What bears on everyone's sight at once."""
    return state.terrain, state.smoke.keys(), state.rules.weather and state.weather


def _meet_in_events(
    before: State, after: State, events: Sequence[Event], team: int, aliases: Aliases
) -> Aliases:
    """An enemy may be seen and be gone within one command, and leave no marker."""
    teams = before.scenario.teams
    for event in events:
        for unit in astuple(event):
            stranger = isinstance(unit, Unit) and aliases.serials.get(unit.id) is None
            if stranger and teams[unit.side] != team:
                cells = getattr(event, "path", (unit.cell,))
                if any(glimpsed(before, after, team, unit, cell) for cell in cells):
                    aliases = meet(aliases, unit)
    return aliases


def _last_seen(was: Unit, now: Unit | None) -> Unit:
    """One that slips from sight without moving was seen to the last, wounds and all."""
    return from_outside(now) if now and now.cell == was.cell else was


def _near_changed_eyes(
    before: State, after: State, changes: list[tuple[int, Unit | None, Unit | None]], team: int
) -> set[int]:
    """The ids of enemies within sight of where the team's own sight changed."""
    cells = _round_changed_eyes(before, after, changes, team)
    units = filter(None, map(after.army.at, cells))
    return {unit.id for unit in units if after.scenario.teams[unit.side] != team}


def _round_changed_eyes(
    before: State, after: State, changes: list[tuple[int, Unit | None, Unit | None]], team: int
) -> Iterator[Cell]:
    scenario = after.scenario
    eyes = [(site, 1) for site, _, _ in after.owners.changes_since(before.owners)]
    shifted = [
        (old, new) for _, old, new in changes if not (old and new and _EYES(old) == _EYES(new))
    ]
    for side in scenario.sides:
        if before.sides[side].powered != after.sides[side].powered:
            shifted += [(unit, unit) for unit in after.army.of_side(side)]
    for old, new in shifted:
        eyes += [
            (unit.cell, scenario.ground.sight(state.kind(unit), unit.cell))
            for state, unit in ((before, old), (after, new))
            if unit and scenario.teams[unit.side] == team
        ]
    return chain.from_iterable(scenario.board.within(cell, 0, sight) for cell, sight in eyes)


def _mark_passers_by(
    before: State, events: Sequence[Event], team: int, markers: IntMap[Sighting]
) -> IntMap[Sighting]:
    """The markers, with enemies that were seen moving, and without those that were seen to go."""
    teams = before.scenario.teams
    for event in events:
        match event:
            case ev.Moved(unit, path) | ev.Pushed(unit, path) | ev.Dropped(unit, path):
                seen = (cell for cell in reversed(path) if sees(before, team, unit, cell))
                if teams[unit.side] != team and (last := next(seen, None)) is not None:
                    marker = Sighting(replace(from_outside(unit), cell=last), before.round)
                    markers = markers.put(unit.id, marker)
            case ev.Boarded(unit) | ev.Destroyed(unit) | ev.Left(unit) | ev.Merged(unit):
                if teams[unit.side] != team and sees(before, team, unit, unit.cell):
                    markers = markers.put(unit.id, None)
            case ev.Defected(unit, former_id):
                if sees(before, team, unit, unit.cell):
                    markers = markers.put(former_id, None)
            case (
                ev.Ambushed() | ev.Unloaded() | ev.Attacked() | ev.CaptureAdvanced() | ev.Captured()
                | ev.Built() | ev.Arrived() | ev.Repaired() | ev.Promoted() | ev.PowerUsed()
                | ev.Struck() | ev.Readied() | ev.Paid() | ev.Scored() | ev.TurnBegan() | ev.Told()
                | ev.Fired() | ev.Reshaped() | ev.Revealed() | ev.Ceded() | ev.GoalSettled()
                | ev.SideOut() | ev.GameEnded() | ev.Used() | ev.StatusChanged() | ev.PerkChosen()
                | ev.Resupplied() | ev.Smoked() | ev.Mined() | ev.Swept() | ev.Detonated()
                | ev.Wrecked() | ev.WeatherChanged() | ev.Answered()
            ):  # fmt: skip
                pass
            case _:
                assert_never(event)
    return markers
