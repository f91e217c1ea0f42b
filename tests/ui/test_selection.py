"""Turning picked hexes into commands, which needs no window."""

from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from hexfront.rules.arrivals import with_enemy_arrivals
from hexfront.rules.commands import Build, Command, EndTurn, Order, Refusal
from hexfront.rules.danger import harm_at
from hexfront.rules.enemy_reach import field_of_fire
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import attackers_at, ready_units
from hexfront.rules.state import state_hash
from hexfront.ui.battle.selection import Options, Selection
from tests.random_games import random_battle, seeds
from tests.support import position, unit_at


def selection_of(text):
    state = position(text)
    return Selection(view_of(state, state.to_move)), state.board.cell


@given(seeds)
@pytest.mark.slow
def test_the_danger_overlay_agrees_with_the_danger_at_each_hex_alone(seed):
    state = random_battle(seed)
    view = view_of(state, state.to_move)
    for unit in ready_units(view)[:1]:
        options = Options(view, unit)
        stops = [cell for cell in options.reach if not options.boards_at(cell)]
        legal = {cell: attackers_at(view, unit, cell) for cell in stops}
        seen = {cell: each.enemies for cell, each in harm_at(view, unit, stops).items()}
        assert seen == {cell: enemies for cell, enemies in legal.items() if enemies}
        if with_enemy_arrivals(view, unit.side) is view:
            assert {cell for cell, each in options.danger.items() if each.certain_hp} == seen.keys()


@pytest.mark.parametrize(("arrives", "feared"), [(2, True), (3, False)])
def test_danger_allows_for_an_enemy_that_arrives_before_the_next_turn(arrives, feared):
    text = "............\n" * 3 + "red halftrack 5,1\nblue infantry 11,2 stance=hold\n"
    selection, cell = selection_of(f"{text}blue infantry 5,0 arrives={arrives}")
    selection = Selection(replace(selection.view, round=2))
    reached, _ = selection.enemy_reach.of(selection.enemy_reach.enemies)
    selection.pick(cell((5, 1)))
    danger = selection.options.danger
    assert (cell((1, 1)) in reached) == feared
    # Standing on its hex does not keep it away.
    assert [cell(at) in danger for at in ((5, 1), (5, 0), (1, 1))] == [feared] * 3


def test_danger_is_the_most_hp_that_all_the_enemies_could_take():
    text = ".........\n" * 3 + "red tank 1,1\nblue tank 8,0\nblue tank 8,2 hp=5"
    selection, cell = selection_of(text)
    selection.pick(cell((1, 1)))
    danger = selection.options.danger
    assert cell((0, 1)) not in danger
    assert (danger[cell((5, 1))].hp, len(danger[cell((5, 1))].enemies)) == (10, 2)


def test_a_last_seen_enemy_is_a_danger_that_is_marked_as_a_guess():
    state = position(".............\nred tank 5,0\nred infantry 0,0\nblue tank 7,0\nset fog=true")
    tank, foot = (state.army.at(state.board.cell((at, 0))) for at in (5, 0))
    view = view_of(execute(state, Order(tank.id, state.board.cell((1, 0))))[0], 0)
    assert view.army.counts[1] == 0
    danger = Options(view, foot).danger[state.board.cell((3, 0))]
    assert danger.guessed and danger.hp > danger.certain_hp == 0


def test_a_hex_is_safe_if_the_only_ways_to_it_are_shut_by_the_unit_itself():
    selection, cell = selection_of("""
        ......
        red infantry 0,0
        blue infantry 3,0 stance=hold
        blue tank 5,0
    """)
    selection.pick(cell((0, 0)))
    threats = {
        at: [e.kind for e in selection.options.danger[cell((at, 0))].enemies] for at in (1, 2)
    }
    assert threats == {1: ["tank"], 2: ["infantry"]}


@given(seeds)
@pytest.mark.slow
def test_whatever_is_picked_only_legal_commands_come_out_and_the_view_is_unchanged(seed):
    dice, state = Random(seed), random_battle(seed)
    for _ in range(6):
        view = view_of(state, state.to_move)
        selection, before, picked = Selection(view), state_hash(view), None
        own = [unit.cell for unit in view.army] + view.buildings_of(view.to_move)
        for _ in range(40):
            if selection.can_land() and dice.random() < 0.7:
                selection.passenger = dice.choice(selection.can_land())
            if selection.builds and not selection.kind:
                selection.kind = dice.choice(selection.builds).kind
            near = list(selection.options.reach) if selection.options else []
            picked = selection.pick(dice.choice(selection.places or [*own, *near[:8]]))
            if isinstance(picked, Command):
                break
            if dice.random() < 0.1:
                selection.back()
        assert state_hash(view) == before
        state, _ = execute(state, picked if isinstance(picked, Command) else EndTurn())
        if state.outcome:
            break


def test_clicking_an_enemy_proposes_the_hex_with_the_best_exchange():
    selection, cell = selection_of("""
        .....
        .....
        .....
        red chopper 0,0
        red tank 2,2 acted
        blue tank 2,1
    """)
    selection.pick(cell((0, 0)))
    assert selection.pick(cell((2, 1))) is None
    assert selection.aim.origin == cell((2, 0))
    assert selection.aim.forecast.flank_percent == 140

    selection.pick(cell((1, 0)))
    assert selection.aim.forecast.flank_percent == 120
    assert selection.pick(cell((2, 1))) == Order(0, cell((1, 0)), "attack", cell((2, 1)))


def test_a_move_with_nothing_to_choose_needs_no_confirmation():
    selection, cell = selection_of("........\nred infantry 0,0\nblue infantry 7,0")
    selection.pick(cell((0, 0)))
    assert selection.pick(cell((2, 0))) == Order(0, cell((2, 0)))


def test_an_enemy_that_cannot_be_attacked_says_why():
    selection, cell = selection_of(".........\nred tank 0,0\nblue chopper 1,0\nblue tank 8,0")
    selection.pick(cell((0, 0)))
    assert selection.pick(cell((1, 0))) is Refusal.CANNOT_HIT
    assert selection.pick(cell((8, 0))) is Refusal.OUT_OF_RANGE


def test_a_site_under_a_spent_unit_builds_beside_itself():
    selection, cell = selection_of("""
        .....
        red factory 0,0
        red tank 0,0 acted
        blue tank 4,0
        set funds=20
    """)
    selection.pick(cell((0, 0)))
    selection.kind = "infantry"
    assert selection.places == [cell((1, 0))]
    assert selection.pick(cell((1, 0))) == Build(cell((0, 0)), "infantry", cell((1, 0)))


def test_artillery_threatens_only_from_where_it_stands():
    state = position("........\nred infantry 7,0\nblue howitzer 0,0")
    assert field_of_fire(state, unit_at(state, 0, 0)) == {state.board.cell((x, 0)) for x in (2, 3)}
