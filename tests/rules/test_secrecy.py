"""Under fog, what a side is told never depends on what it cannot see."""

from random import Random

from hypothesis import given
from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Army, Unit
from hexfront.rules.commands import IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import sightings, survey, view_of, visible_cells
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.legal import ready_units
from tests.random_games import random_play, seeds
from tests.rules.battle import Battle
from tests.support import position, unit_at


def markers_of(state):
    return [[*intel.sightings.values()] if intel else [] for intel in state.intel]


def in_sight(state, side, unit):
    """The rules of sight, written as plainly as they can be."""
    scenario, distance = state.scenario, state.board.distance
    eyes = [(cell, 1) for cell, owner in state.owners.items() if scenario.allied(owner, side)]
    hidden = scenario.ground.hides[unit.cell] and state.kind(unit).domain == "land"
    for friend in (each for each in state.army if scenario.allied(each.side, side)):
        sight = scenario.ground.sight(state.kind(friend), friend.cell)
        eyes.append((friend.cell, 1 if hidden else sight))
    return any(distance(cell, unit.cell) <= sight for cell, sight in eyes)


@given(seeds)
def test_sight_that_is_kept_up_step_by_step_equals_a_fresh_survey(seed):
    for _, _, state, _ in random_play(seed, fog=True):
        assert survey(state, markers_of(state)) == state
        view = view_of(state, state.to_move)
        known = {state.army.at(unit.cell).id for unit in view.army}
        assert known == {u.id for u in state.army if in_sight(state, state.to_move, u)}
        assert not {u.id for u in view.army} & {marker.unit.id for marker in sightings(view)}
        lit = visible_cells(view, state.to_move)
        for unit in state.army:
            assert state.kind(unit).domain != "land" or (unit.cell in lit) == (unit.id in known)


def other_world(state, side, dice):
    """The state with all that `side` cannot see made different."""
    known, allied = state.intel[state.scenario.teams[side]].army, state.scenario.allied
    units = [unit if allied(unit.side, side) else replace(unit, cargo=()) for unit in known]
    foes = [s for s in state.scenario.sides if not allied(s, side) and not state.sides[s].out]
    dark = sorted(set(state.board.cells) - visible_cells(state, side) - {u.cell for u in units})
    for number, cell in enumerate(dice.sample(dark, min(4, len(dark)))):
        foe = dice.choice(foes)
        units.append(Unit(4 * (1000 + number) + foe, "infantry", foe, cell))
    for foe in foes:
        state = state.with_side(foe, funds=dice.randint(0, 99), next_serial=2000)
    reserves = tuple(each for each in state.reserves if allied(each.unit.side, side))
    return survey(replace(state, army=Army.of(units), reserves=reserves), markers_of(state))


def refusal_of(state, command):
    try:
        execute(state, command)
    except IllegalCommand as error:
        return error.refusal
    return None


@given(seeds)
def test_views_and_refusals_are_the_same_whatever_the_fog_hides(seed):
    dice = Random(seed)
    for state, command, _, _ in random_play(seed, 40, fog=True):
        side = state.to_move
        twin = other_world(state, side, dice)
        assert view_of(twin, side) == view_of(state, side)
        assert refusal_of(twin, command) is None
        for unit in ready_units(state)[:2]:
            for cell in (dice.choice(list(world.army)).cell for world in (state, twin)):
                for probe in (Order(unit.id, cell), Order(unit.id, unit.cell, "attack", cell)):
                    assert refusal_of(twin, probe) == refusal_of(state, probe)


def units_in(event):
    fields = (getattr(event, name) for name in event.__struct_fields__)
    return [field for field in fields if isinstance(field, Unit)]


@given(seeds)
def test_witnessed_events_and_new_markers_show_an_enemy_only_where_it_was_in_sight(seed):
    for before, _, after, events in random_play(seed, fog=True):
        for side in before.scenario.sides:
            seen = witnessed(before, after, events, side)
            shown = [unit for event in seen for unit in units_in(event)]
            shown += [
                replace(event.unit, cell=cell)
                for event in seen
                if isinstance(event, ev.Moved)
                for cell in event.path
            ]
            old = sightings(view_of(before, side))
            shown += [each.unit for each in sightings(view_of(after, side)) if each not in old]
            for unit in shown:
                if not before.scenario.allied(unit.side, side):
                    assert in_sight(before, side, unit) or in_sight(after, side, unit)
                    assert unit.cargo == ()
            payees = [event.side for event in seen if isinstance(event, ev.Paid)]
            assert all(before.scenario.allied(payee, side) for payee in payees)


@given(seeds)
def test_a_command_that_a_side_does_not_witness_leaves_its_view_unchanged(seed):
    for before, _, after, events in random_play(seed, fog=True):
        for side in before.scenario.sides:
            if not witnessed(before, after, events, side):
                views = [view_of(state, side) for state in (before, after)]
                assert sightings(views[0]) == sightings(views[1])
                # A unit that only waits makes no event, though it is seen to have acted.
                rested = [[replace(unit, acted=False) for unit in view.army] for view in views]
                assert rested[0] == rested[1]


def test_an_enemys_id_counts_neither_the_hidden_army_nor_its_reserves():
    scene = "." * 12 + "\nset fog=true\nred infantry 0,0\n{}blue tank 2,0"
    hidden = "blue flak 11,0\nblue flak 10,0\nblue flak 11,0 arrives=9\n"
    alone, backed = (view_of(position(scene.format(more)), 0) for more in ("", hidden))
    assert alone == backed


def renumbered(state, side):
    """With other true ids for all the enemies of `side`, as if each had had many more units."""

    def shifted(unit):
        if state.allied(unit.side, side):
            return unit
        return replace(
            unit, id=unit.id * 3 - unit.side * 2 + 400, cargo=(*map(shifted, unit.cargo),)
        )

    twin = replace(
        state,
        army=Army.of(map(shifted, state.army)),
        reserves=tuple(replace(each, unit=shifted(each.unit)) for each in state.reserves),
        intel=(),
    )
    for foe in (each for each in range(4) if not state.allied(each, side)):
        twin = twin.with_side(foe, next_serial=1000)
    return survey(twin)


def same_order(command, state, twin):
    if not isinstance(command, Order):
        return command
    unit = state.army.get(command.unit)
    other = twin.army.at(unit.cell)
    ids = {a.id: b.id for a, b in zip(unit.cargo, other.cargo, strict=True)}
    return replace(command, unit=other.id, drops=tuple((ids[i], c) for i, c in command.drops))


@given(seeds)
def test_no_view_or_event_of_a_whole_game_depends_on_the_enemys_true_ids(seed):
    twin = None
    for before, command, after, events in random_play(seed, fog=True):
        side = before.scenario.sides[0]
        twin = twin or renumbered(before, side)
        twin_after, twin_events = execute(twin, same_order(command, before, twin))
        assert view_of(twin_after, side) == view_of(after, side)
        assert witnessed(twin, twin_after, twin_events, side) == witnessed(
            before, after, events, side
        )
        twin = twin_after


def test_an_enemy_keeps_its_alias_out_of_sight_and_in_events():
    battle = Battle("." * 12 + "\nset fog=true\nred infantry 0,0\nblue flak 11,0\nblue tank 2,0")
    (alias,) = (unit.id for unit in battle.view("red").army if unit.side == 1)
    battle.end_turn().order((2, 0), (5, 0))
    assert [event.unit.id for event in battle.witnessed_by("red")] == [alias]
    assert [marker.unit.id for marker in sightings(battle.view("red"))] == [alias]
    battle.end_turn().end_turn().order((5, 0), (1, 0))
    assert unit_at(battle.view("red"), 1, 0).id == alias != unit_at(battle.state, 1, 0).id
