"""Under fog, what a side is told never depends on what it cannot see."""

from random import Random

import pytest
from hypothesis import given
from hypothesis.strategies import sampled_from
from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Army, Unit, unit_id
from hexfront.rules.commands import EndTurn, IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import sightings, survey, view_of, visible_cells
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.legal import ready_units
from hexfront.rules.victory import sides_in
from hexfront.session.match import can_take_back
from hexfront.session.moment import Moment
from hexfront.storage.wire import encode_events, encode_view
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle, random_play, seeds
from tests.random_scripts import mined_battle, scripted_battle, subtle_battle, watchful_battle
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
@pytest.mark.slow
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
@pytest.mark.slow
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


@pytest.mark.parametrize("seed", [33, 38])
@pytest.mark.slow
def test_under_abilities_what_can_be_undone_ends_alike_whatever_is_hidden(seed):
    dice, compared = Random(seed), 0
    for state, command, _, _ in random_play(seed, 70, True, gifted_battle):
        side, twin = state.to_move, other_world(state, state.to_move, dice)
        ends = [(world, *execute(world, command)) for world in (state, twin)]
        if command != EndTurn() and not any(after.outcome for _, after, _ in ends):
            told = [(view_of(end[1], side), witnessed(*end, side)) for end in ends]
            moments = ((Moment(a, ()), Moment(b, (), events=events)) for a, b, events in ends)
            if any(can_take_back(*each) for each in moments):
                compared += 1
                assert told[0] == told[1]
    assert compared


def units_in(event):
    fields = (getattr(event, name) for name in event.__struct_fields__)
    return [field for field in fields if isinstance(field, Unit)]


@given(seeds)
@pytest.mark.slow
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


@given(seeds, sampled_from([random_battle, scripted_battle, mined_battle]))
def test_a_command_that_a_side_does_not_witness_leaves_its_view_unchanged(seed, battle):
    for before, _, after, events in random_play(seed, 60, True, battle):
        for side in before.scenario.sides:
            if not (before.allied(side, before.to_move) or witnessed(before, after, events, side)):
                assert silent_bytes(view_of(before, side)) == silent_bytes(view_of(after, side))


def silent_bytes(view):
    """Less what changes in plain sight with no event: waiting, and what a script does to orders."""
    units = (replace(unit, acted=False, duty=None, stance="free", cargo=()) for unit in view.army)
    return encode_view(replace(view, army=Army.of(units)))


def test_an_enemys_id_counts_neither_the_hidden_army_nor_its_reserves():
    scene = "." * 12 + "\nset fog=true\nred infantry 0,0\n{}blue tank 2,0"
    hidden = "blue flak 11,0\nblue flak 10,0\nblue flak 11,0 arrives=9\n"
    alone, backed = (view_of(position(scene.format(more)), 0) for more in ("", hidden))
    assert alone == backed


def renumbered(state, side):
    """With other true ids for all the enemies of `side`, as if each had had many more units.

    Under a script they are also in the opposite order.
    """

    def shifted(unit):
        if state.allied(unit.side, side):
            return unit
        serial = 300 - unit.id // 4 if state.scenario.script else 100 + unit.id // 4 * 3
        return replace(unit, id=unit_id(unit.side, serial), cargo=(*map(shifted, unit.cargo),))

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


@given(seeds, sampled_from([random_battle, scripted_battle]))
@pytest.mark.slow
def test_no_view_or_event_of_a_whole_game_depends_on_the_enemys_true_ids(seed, battle):
    twin = None
    for before, command, after, events in random_play(seed, fog=True, battle=battle):
        if before.scenario.script and sum(isinstance(each, ev.Repaired) for each in events):
            return  # the oldest unit is repaired first, by the rules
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


CAMP = ("." * 16 + "\n") * 3 + "set fog=true\nregion 12,2 name=camp\n"
CAMP += "red tank 0,0 name=Holt\nblue tank 15,2 name=Meg\n"


@pytest.mark.parametrize(
    "script",
    [
        "objective 0,0 side=blue bonus text=Mass when='blue tank in camp'",
        "objective 0,0 side=blue text=A when='Meg in camp'\n"
        "objective 0,0 side=blue text=B when='no Holt'",
        "trigger 0,0 when='Meg enters camp' then='add raids 1'\n"
        "trigger 0,0 when='flag raids' then='set alarm'\n"
        "objective 0,0 text=Hold fails='flag alarm and round 9'",
    ],
)
def test_a_move_in_fog_that_furthers_an_objective_changes_nothing_for_the_other_side(script):
    battle = Battle(CAMP + script).end_turn()
    before = encode_view(battle.view("red"))
    battle.order((15, 2), (12, 2))
    assert battle.state.flags
    assert (encode_view(battle.view("red")), battle.witnessed_by("red")) == (before, ())
    assert battle.view("blue").flags == battle.state.flags


def test_a_speakers_portrait_does_not_tell_whether_it_still_lives_in_the_fog():
    script = "blue tank 15,0\ntrigger 0,0 when='Meg in camp' then='remove Meg'\n"
    script += "trigger 0,0 when='round 2' then='say Meg: Boo.'"
    lives, gone = (
        Battle(CAMP + script).end_turn().order((15, 2), to).end_turn().witnessed_by("red")
        for to in [(13, 2), (12, 2)]
    )
    assert lives == gone and any(isinstance(each, ev.Told) and each.portrait for each in gone)


def shuffled_world(state, side, dice):
    """The state with the enemies that `side` cannot see elsewhere, and hurt."""
    known, allied = state.intel[state.scenario.teams[side]].army, state.scenario.allied
    hidden = [unit for unit in state.army if not known.get(unit.id)]
    dark = sorted(
        set(state.board.cells) - visible_cells(state, side) - {u.cell for u in state.army}
    )
    army = state.army
    for unit, cell in zip(hidden, dice.sample(dark, len(dark)), strict=False):
        moved = replace(unit, cell=cell, hp=dice.choice([4, 10]))
        if state.scenario.ground.can_stand(state.kind(unit), cell) and not in_sight(
            state, side, moved
        ):
            army = army.put(moved)
    for foe in (each for each in state.scenario.sides if not allied(each, side)):
        state = state.with_side(foe, funds=dice.randint(0, 40))
    return survey(replace(state, army=army), markers_of(state))


def told(before, command, side):
    """The bytes of the side's view and news after the command, and the triggers that fired."""
    after, events = execute(before, command)
    fired = [event.name for event in events if isinstance(event, ev.Fired)]
    news = witnessed(before, after, events, side)
    view = view_of(after, side)
    return encode_events(news), silent_bytes(view), fired, view


@pytest.mark.slow
@pytest.mark.parametrize("battle", [scripted_battle, watchful_battle, subtle_battle])
def test_under_random_scripts_what_is_hidden_changes_no_byte_but_what_a_script_announces(battle):
    quiet = 0
    for seed in range(25):
        dice = Random(seed)
        for state, command, _, _ in random_play(seed, 40, True, battle):
            for side in sides_in(state):
                twin = shuffled_world(state, side, dice)
                assert encode_view(view_of(twin, side)) == encode_view(view_of(state, side))
                ours = state.allied(side, state.to_move)
                if not (ours or isinstance(command, EndTurn)):
                    continue
                (news, sent, fired, view), (news_2, sent_2, fired_2, view_2) = (
                    told(world, command, side) for world in (state, twin)
                )
                in_sight_alike = {u.cell for u in view.army} == {u.cell for u in view_2.army}
                if news == news_2 and in_sight_alike:
                    assert sent == sent_2, (seed, command)
                    quiet += fired != fired_2
    assert quiet or battle is subtle_battle
