"""The public simulation, against the rules."""

from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

import hexfront
from hexfront import (
    Build,
    EndTurn,
    HexfrontError,
    IllegalCommand,
    Order,
    UsePower,
    execute,
    legal_commands,
    simulate,
    view_of,
)
from hexfront_ai.planning import simulation
from tests.ai.support import sample
from tests.random_games import random_battle, random_command
from tests.random_scripts import scripted_battle
from tests.sim.support import comparable
from tests.support import position, unit_at

PAIR = "........\n" * 3 + "red tank 1,1\nred flak 0,0\nblue infantry 4,1 hp=2\nblue tank 7,2"


def plain(commands):
    """Passengers may be named in any order."""
    return sorted(
        repr(replace(c, drops=tuple(sorted(c.drops))) if isinstance(c, Order) else c)
        for c in commands
    )


def battles(count):
    for seed in range(count):
        start = (scripted_battle if seed % 3 == 2 else random_battle)(seed, fog=False)
        if not (start.outcome or start.rules.economy.draw):
            yield start, Random(seed)


def refusal_of(play, *arguments):
    try:
        play(*arguments)
    except IllegalCommand as error:
        return error.refusal
    return None


def test_it_lists_and_plays_the_commands_that_the_rules_do():
    sorts = set()
    for state, dice in battles(9):
        sim = simulate(state)
        for number in range(40):
            if number % 8 == 0:
                assert plain(sim.legal_commands()) == plain(legal_commands(state))
                assert comparable(sim.state()) == comparable(state)
            command = random_command(state, dice)
            sorts.add(getattr(command, "action", type(command).__name__))
            state = execute(state, command)[0]
            assert (sim.apply(command).to_move, sim.over) == (state.to_move, bool(state.outcome))
            if state.outcome:
                assert sim.legal_commands() == []
                break
    assert sorts >= {"wait", "attack", "capture", "unload", "Build", "EndTurn"}


def test_it_refuses_what_the_rules_refuse_and_for_their_reason():
    refusals = set()
    for state, dice in battles(8):
        sim, cells = simulate(state), [*state.board.cells, -5, 0, 10**6]
        ids = [each.id for unit in state.army for each in (unit, *unit.cargo)] + [999]
        for _ in range(40):
            command = random_command(state, dice)
            if isinstance(command, Order):
                drops = tuple((dice.choice(ids), dice.choice(cells)) for _ in range(2))
                changes = {"unit": ids, "to": cells, "target": [*cells, None]}
                changes |= {"action": ["wait", "attack", "capture", "unload", "use", "fly"]}
                changes |= {"ability": ["leap"]}
                changes |= {"drops": [(), drops[:1], drops, command.drops * 2]}
            elif isinstance(command, Build):
                changes = {"site": cells, "at": cells, "kind": [*state.rules.units, "dragon"]}
            else:
                command, changes = UsePower(), {}
            if changes:
                name = dice.choice(list(changes))
                command = replace(command, **{name: dice.choice(changes[name])})
            refusals.add(expected := refusal_of(execute, state, command))
            assert refusal_of(sim.copy().apply, command) == expected, command
    assert len(refusals) > 8


def test_a_greedy_turn_is_its_greedy_orders_and_they_are_legal():
    for seed in range(3):
        state = sample("duel-1")
        sim = simulate(state)
        whole = sim.copy().greedy_turn(6, seed=seed)
        for _ in range(6):
            for command in [*sim.greedy_orders(seed=seed), EndTurn()]:
                state = state if state.outcome else execute(state, command)[0]
            assert comparable(sim.greedy_turn(seed=seed).state()) == comparable(state)
        assert whole == sim


def test_a_seed_varies_greedy_play_and_units_need_not_advance():
    sim = simulate(sample("duel-1"))
    assert len({sim.copy().greedy_turn(6, seed=seed) for seed in range(5)}) > 1
    far = simulate(position("." * 30 + "\nred tank 0,0\nblue tank 29,0"))
    assert far.greedy_orders() and not far.greedy_orders(advance=False)


def test_a_copy_is_played_on_by_itself_and_a_refusal_plays_nothing():
    state = position(PAIR)
    sim, tank = simulate(state), unit_at(state, 1, 1)
    twin, stay = deepcopy(sim), Order(tank.id, tank.cell)
    with pytest.raises(IllegalCommand, match="ALREADY_ACTED"):
        sim.apply(stay, stay)
    assert sim == twin != twin.copy().greedy_turn()
    assert sim.state().army == state.army
    assert {order.unit for order in sim.legal_commands(tank.id)} == {tank.id}
    assert sim.apply(stay).legal_commands(tank.id) == sim.legal_commands(999) == []


def test_two_ways_to_one_position_hash_alike():
    state = position(PAIR)
    sim, cell = simulate(state), state.board.cell
    kill = Order(unit_at(state, 1, 1).id, cell((3, 1)), "attack", cell((4, 1)))
    walk = Order(unit_at(state, 0, 0).id, cell((2, 0)))
    one, other = sim.copy().apply(kill, walk), sim.copy().apply(walk, kill)
    assert (one, hash(one)) == (other, hash(other))
    assert len({sim, one, other, sim.copy().apply(kill), one.copy().apply(EndTurn())}) == 4


def test_the_value_is_the_sum_of_its_terms_and_likes_a_free_kill():
    state = position("......\n......\nred tank 1,1\nblue infantry 4,1 hp=2\nblue infantry 5,0")
    sim, tank, cell = simulate(state), unit_at(state, 1, 1), state.board.cell
    kill = sim.copy().apply(Order(tank.id, cell((3, 1)), "attack", cell((4, 1))), EndTurn())
    idle = sim.copy().apply(EndTurn())
    assert kill.value(0) > idle.value(0)
    for each in (sim, kill, idle):
        assert each.value(0) == pytest.approx(sum(each.terms(0).values())) == -each.value(1)
        assert each.value(1) == pytest.approx(sum(each.terms(1).values()))
    assert kill.greedy_turn(20).over and kill.value(0) > 900


def test_one_stays_good_while_others_are_made_and_played():
    start = hexfront.load("three-bridges")
    first = simulate(start)
    expected = first.value(0), first.legal_commands(), first.copy().greedy_turn(4).value(1)
    second = simulate(first.copy().greedy_turn(3).state())
    second.greedy_turn(5).value(0)
    assert (first.value(0), first.legal_commands(), first.greedy_turn(4).value(1)) == expected
    later = second.state()
    for state in (start, later, start):
        assert plain(simulate(state).legal_commands()) == plain(legal_commands(state))
        simulate(state).greedy_turn(3)


def test_under_fog_it_holds_what_the_view_does_and_nobody_is_routed():
    view = view_of(hexfront.load("three-bridges", fog=True), 0)
    sim = simulate(view).greedy_turn(4)
    assert not sim.over
    assert {unit.side for unit in sim.state().army} == {0}
    assert plain(sim.legal_commands()) == plain(legal_commands(sim.state()))


def test_it_says_what_it_cannot_do(monkeypatch):
    state = position(PAIR)
    sim, tank, cell = simulate(state), unit_at(state, 1, 1), state.board.cell
    for call, words in [
        (lambda: simulate("three-bridges"), "not a state"),
        (lambda: simulate(state, by="greedy"), "bundled level"),
        (lambda: sim.value(3), r"the sides are \[0, 1\]"),
        (lambda: sim.legal_commands(tank), "a unit's id"),
        (lambda: sim.greedy_turn(-1), "whole number"),
        (lambda: sim.apply([EndTurn()]), "is no Order"),
        (lambda: sim.apply(Order(tank.id, cell((3, 1)), via=(cell((2, 1)),))), "its path"),
    ]:
        with pytest.raises(HexfrontError, match=words):
            call()
    monkeypatch.setattr(simulation, "MOST_BOUGHT", 0)
    rich = position("....\nred factory 0,0\nblue tank 3,0\nset funds_red=99")
    with pytest.raises(HexfrontError, match="buys at most 0 units"):
        simulate(rich).apply(next(c for c in legal_commands(rich) if isinstance(c, Build)))
