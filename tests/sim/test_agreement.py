"""The simulation and `execute` play the same game: a change to either alone fails here."""

from random import Random
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from hexfront.rules import script
from hexfront.rules.check import attack_refusal, capture_refusal, kind_refusal, site_refusal
from hexfront.rules.commands import ACTIONS, EndTurn, Order, UsePower
from hexfront.rules.events import Moved, Reshaped
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import orders_at, ready_units
from hexfront.rules.map_script import Script
from hexfront.rules.movement import reach, route
from hexfront.rules.powers import power_refusal
from hexfront.rules.script import Condition, Fact, Subject, Trigger
from hexfront.sim import script as simulated
from hexfront.sim.compiling.records import record, table
from hexfront.sim.position import REASONS, Step, StepAction, is_units_step
from hexfront.sim.reading import read_back
from hexfront.sim.scenario_tables import hex_table
from hexfront.sim.simulator import Simulator, snapshot_for
from hexfront.sim.snapshots import restore, save
from hexfront.sim.steps import alternatives_for, commands_for, steps_for
from hexfront_ai.rollout.hints import Style
from tests.random_abilities import gifted_battle, gifted_scripted_battle
from tests.random_games import random_battle, random_command, random_play
from tests.random_scripts import mined_battle, scripted_battle, subtle_battle
from tests.sim import support as sim
from tests.sim.support import comparable, run
from tests.support import position


def follow(seed, commands, code=sim.COMPILED, battle=random_battle):
    """Play one random game in both, with one position from start to end. Gives what happened."""
    start = state = battle(seed, fog=False)
    simulator, dice, happened = Simulator(start.scenario), Random(seed), set()
    pos = simulator.position(start, spare=80)
    for _ in range(0 if start.outcome else commands):
        command = random_command(state, dice)
        if isinstance(command, EndTurn):
            run(pos, sim.END_TURN, code=code)
        else:
            steps = steps_for(simulator, pos, [command])
            (again,) = commands_for(simulator, pos, steps.tolist())
            assert execute(state, again)[0].army == execute(state, command)[0].army
            run(pos, sim.CARRY_OUT, steps, code=code)
        simulator.slots = {pos.units[slot].id: slot for slot in range(pos.turn.slots)}
        state, events = execute(state, command)
        assert comparable(read_back(simulator, pos, start)) == comparable(state), (seed, command)
        if any(isinstance(event, Reshaped) for event in events):
            afresh = hex_table(state.scenario, simulator.script)
            for name in ("cost", "cover"):
                assert np.array_equal(pos.hexes[name], afresh[name]), seed
        happened |= {getattr(event, "reason", type(event).__name__) for event in events}
        if any(isinstance(event, Moved) and event.path[-1] != command.to for event in events):
            happened.add("trapped")
        if state.outcome:
            return (
                happened | {state.outcome.reason} | (set() if state.outcome.winners else {"draw"})
            )
    fresh = Simulator(start.scenario).position(state)
    assert np.array_equal(pos.sides, fresh.sides)
    return happened


@pytest.mark.slow
def test_whole_random_games_end_in_the_same_states():
    happened = set().union(*(follow(seed, 130) for seed in range(40)))
    ordinary = {"Boarded", "Unloaded", "Built", "Captured", "Repaired", "Arrived", "Scored"}
    led = {"Promoted", "PowerUsed", "Struck", "Readied"}
    assert happened >= ordinary | led | {"vip", "survive", "round_limit", "points"}


@pytest.mark.slow
def test_games_with_random_triggers_end_in_the_same_states():
    happened = set().union(*(follow(seed, 70, battle=scripted_battle) for seed in range(40)))
    scripted = {"Fired", "Reshaped", "Left", "Defected", "Ceded", "GoalSettled"}
    assert happened >= scripted | {"story"}


@pytest.mark.slow
def test_it_and_timers_and_questions_end_in_the_same_states():
    happened = set().union(*(follow(seed, 70, battle=subtle_battle) for seed in range(40)))
    assert happened >= {"Answered", "Struck", "Dropped", "Defected", "trapped"}


@pytest.mark.slow
def test_traps_stop_a_move_on_the_same_hex_and_decide_the_same_games():
    happened = set().union(*(follow(seed, 50, battle=mined_battle) for seed in range(60)))
    # Without fog, only a trap that bars the way is an ambush.
    assert happened >= {"trapped", "Ambushed", "draw", "Unloaded", "failed", "story", "vip"}


@pytest.mark.slow
@pytest.mark.parametrize("battle", [gifted_battle, gifted_scripted_battle])
def test_games_with_random_abilities_end_in_the_same_states(battle):
    happened = set().union(*(follow(seed, 70, battle=battle) for seed in range(18)))
    assert happened >= {
        *("Used", "Pushed", "Dropped", "StatusChanged", "PerkChosen", "Resupplied", "Merged"),
        *("Smoked", "Mined", "Swept", "Detonated", "Wrecked", "WeatherChanged", "Reshaped"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_position_in_mid_battle_is_laid_out_restored_and_listed_as_the_rules_have_it(seed):
    play = list(random_play(seed, 48, False, gifted_battle))[::8]
    simulator = Simulator(play[0][0].scenario)
    for state, _, _, _ in play:
        pos = simulator.position(state)
        save(pos, saved := snapshot_for(pos))
        run(pos, sim.END_TURN)
        restore(pos, saved)
        assert comparable(read_back(simulator, pos, state)) == comparable(state)
        for unit in ready_units(state)[:2]:
            listed = table(Step, 20_000, unit=simulator.slots[unit.id])
            found = alternatives_for(simulator, pos, listed[: run(pos, sim.LIST, listed)].tolist())
            orders = (each for to in reach(state, unit) for each in orders_at(state, unit, to))
            assert {o for o in found if o.action != "unload"} == {o for o in orders if not o.drops}


def names(cases):
    return {each.name.lower() for each in cases}


def test_the_simulation_has_a_case_for_every_action_verb_fact_and_trait_of_the_rules():
    assert names(filter(lambda each: is_units_step(record(Step, action=each)), StepAction)) == {
        *ACTIONS
    }
    assert names(simulated.Verb) == {*get_args(script.Verb)} - simulated.NOT_SIMULATED
    assert names(simulated.Measure) == {*get_args(script.Measure)} - simulated.NOT_SIMULATED
    assert names(simulated.Trait) == {*get_args(script.Trait)}
    assert {*get_args(script.Verb), *get_args(script.Measure)} >= simulated.NOT_SIMULATED


@pytest.mark.slow
def test_the_random_games_draw_every_action_verb_and_fact():
    battles = [*map(scripted_battle, range(40)), *map(gifted_scripted_battle, range(8))]
    battles += map(subtle_battle, range(8))
    triggers = [each for battle in battles for each in battle.scenario.triggers]
    verbs = {e.what for each in triggers for e in each.then} | {"learn", "merge"}
    assert verbs == {*get_args(script.Verb)}
    assert {f.what for each in triggers for f in each.when.facts} == {*get_args(script.Measure)}
    commands = (
        command for seed in range(3) for _, command, _, _ in random_play(seed, battle=gifted_battle)
    )
    assert {each.action for each in commands if isinstance(each, Order)} == {*ACTIONS}


@pytest.mark.slow
def test_on_a_view_the_same_triggers_fire():
    fired = 0
    for seed in range(40, 52):
        state = scripted_battle(seed, fog=False)
        start = view_of(state, state.to_move)
        if not (start.outcome or start.rules.economy.draw):
            rules = replace(start.rules, victory=replace(start.rules.victory, rout=False))
            start = replace(start, scenario=replace(start.scenario, rules=rules))
            fired += "GoalSettled" in follow(seed, 60, battle=lambda *_, s=start, **__: s)
    assert fired


def test_a_unit_enters_the_hexes_of_the_path_that_the_rules_give_it():
    for seed in range(300, 304):
        plain = random_battle(seed, fog=False)
        cells = plain.board.cells
        entries = (Fact("enters", subject=Subject(cells=frozenset([cell]))) for cell in cells)
        script = Script(triggers=tuple(Trigger("", Condition(((e,),)), ()) for e in entries))
        state = replace(plain, scenario=replace(plain.scenario, script=script))
        simulator = Simulator(state.scenario)
        for unit in ready_units(state):
            for to in sorted(reach(state, unit))[::3]:
                pos = simulator.position(state)
                run(pos, sim.CARRY_OUT, steps_for(simulator, pos, [Order(unit.id, to)]))
                entered = {cell for cell, fired in zip(cells, pos.tallies, strict=True) if fired}
                assert entered == set(route(state, unit, to)[1:])


def test_restoring_takes_back_what_triggers_did():
    text = "..#.\nred tank 0,0\nblue tank 3,0\n"
    state = position(text + "trigger 2,0 when='turn blue' then='terrain sea here; set a'")
    pos = Simulator(state.scenario).position(state)
    saved, ground, tallies = snapshot_for(pos), pos.hexes["cost"].copy(), pos.tallies.copy()
    save(pos, saved)
    run(pos, sim.END_TURN)
    assert not np.array_equal(pos.hexes["cost"], ground)
    restore(pos, saved)
    assert np.array_equal(pos.hexes["cost"], ground) and np.array_equal(pos.tallies, tallies)


def test_an_attack_that_a_trap_stops_is_still_told_as_the_order_that_it_was():
    trap = "trigger 1,0 when='red unit enters here' then='damage it 3'"
    state = position(f".....\nred tank 0,0\nblue tank 3,0\n{trap}")
    simulator, cell = Simulator(state.scenario), state.board.cell
    order = Order(ready_units(state)[0].id, cell((2, 0)), "attack", cell((3, 0)))
    steps = steps_for(simulator, simulator.position(state), [order])
    steps[0].aim = cell((4, 0))  # as a search leaves it, from an earlier plan
    run(simulator.position(state), sim.CARRY_OUT, steps)
    assert commands_for(simulator, simulator.position(state), steps.tolist()) == [order]


@pytest.mark.parametrize(
    ("excluded", "routed"), [(["gunboat"], False), (["gunboat", "barge"], True)]
)
def test_a_port_saves_from_a_rout_only_an_army_that_may_buy_a_ship(excluded, routed):
    pieces = "red tank 0,0\nblue tank 1,0 hp=1\nblue port 3,0\nset army_blue=dry"
    state = position(f"....~\n{pieces}", armies={"dry": {"title": "Dry", "excluded": excluded}})
    simulator, cell = Simulator(state.scenario), state.board.cell
    order = Order(ready_units(state)[0].id, cell((0, 0)), "attack", cell((1, 0)))
    pos, (after, _) = simulator.position(state), execute(state, order)
    run(pos, sim.CARRY_OUT, steps_for(simulator, pos, [order]))
    assert bool(after.outcome) == routed
    assert comparable(read_back(simulator, pos, state)) == comparable(after)


def test_plain_python_plays_the_same_games():
    assert "Attacked" in follow(1, 50, sim.COMPILED.plain)


@pytest.mark.slow
def test_greedy_turns_are_legal_and_end_games_as_the_rules_do():
    reasons, powers = set(), 0
    for seed in range(100, 170):
        start = state = random_battle(seed, fog=False)
        simulator, log = Simulator(start.scenario), table(Step, 81)
        style = record(Style, seed=seed, noise=0.5, kill=0.3, advances=1, powers=seed % 3)
        pos, before = simulator.position(start), Simulator(start.scenario)
        while not state.outcome and state.round < 9:
            turn = state.round, state.to_move
            root = before.position(start)
            root.units[:] = pos.units
            for command in commands_for(
                before, root, log[: run(pos, sim.GREEDY, log, style)].tolist()
            ):
                state = execute(state, command)[0]
                powers += command == UsePower()
            if not state.outcome and turn == (state.round, state.to_move):
                state = execute(state, EndTurn())[0]
            run(pos, sim.END_TURN)
        assert comparable(read_back(simulator, pos, start)) == comparable(state), seed
        reasons |= {state.outcome.reason} if state.outcome else set()
    assert reasons >= set(REASONS) - {"exit", "rout", "story", "objectives", "failed"}
    assert powers > 20


@pytest.mark.parametrize("seed", range(200, 212))
@pytest.mark.slow
def test_it_allows_what_the_rules_allow(seed):
    for state, _, _, _ in list(random_play(seed, 60, fog=False))[::6]:
        simulator = Simulator(state.scenario)
        pos, slots = simulator.position(state, spare=1), simulator.slots
        assert run(pos, sim.CAN_USE) == (not power_refusal(state))
        for unit in ready_units(state):
            stops, slot = reach(state, unit), slots[unit.id]
            count = run(pos, sim.FLOOD, unit=slot)
            assert sorted(pos.scratch.reached[:count]) == sorted(stops)
            listed = table(Step, 1000, unit=slot)
            rows = listed[: run(pos, sim.LIST, listed)].tolist()
            assert {(o.to, o.action, o.target) for o in alternatives_for(simulator, pos, rows)} == {
                (o.to, o.action, o.target) for to in stops for o in orders_at(state, unit, to)
            }
            near = [cell for cell in state.board.cells if state.board.distance(cell, unit.cell) < 9]
            found = {cell for cell in near if run(pos, sim.CAN_REACH, unit=slot, to=cell)}
            assert found == set(near).intersection(stops)
            to = max(cell for cell in stops if cell == unit.cell or not state.army.at(cell))
            allowed = run(pos, sim.CAN_CAPTURE, unit=slot, to=to)
            assert allowed == (not capture_refusal(state, unit, to))
            for other in state.army:
                allowed = run(pos, sim.CAN_ATTACK, unit=slot, to=to, target=slots[other.id])
                assert allowed == (not attack_refusal(state, unit, to, other.cell))
            orders = list(orders_at(state, unit, to))
            for passenger in unit.cargo:
                for cell in state.board.neighbours(to):
                    order = Order(unit.id, to, "unload", drops=((passenger.id, cell),))
                    assert run(pos, sim.CAN_LAND, unit=slots[passenger.id], to=cell) == (
                        order in orders
                    )
        for slot, site in enumerate(state.board.sites):
            for name in state.rules.units:
                row = simulator.kind_row(state.to_move, name)
                refused = site_refusal(state, site) or kind_refusal(state, site, name)
                assert run(pos, sim.CAN_BUY, site=slot, target=row) == (not refused)
