"""`it`, counts, timers, later objectives and choices."""

import pytest

from hexfront.errors import BadFile
from hexfront.rules import events as ev
from hexfront.rules.commands import Answer, EndTurn, IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import legal_commands
from hexfront.rules.questions import open_question
from hexfront.rules.scripting.facts import holds
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.words import Vocabulary
from hexfront.storage import wire
from hexfront.text.script import goal_lines
from tests.rules.test_triggers import battle, move, next_round
from tests.support import position, unit_at

ASKING = """
    trigger 0,0 when='round 1' then='ask red Holt: Which? | few: A little | many: A lot'
    trigger 0,0 when='flag few' then='funds red +1'
    trigger 0,0 when='flag many' then='funds red +9'
"""
GUARDS = """
    ......
    ......
    red tank 0,0
    red tank 0,1
    blue infantry 1,0 hp=1 group=guards
    blue infantry 1,1 hp=1 group=guards
    blue infantry 5,0 group=guards
"""


def attack(state, start, target):
    unit = unit_at(state, *start)
    return execute(state, Order(unit.id, unit.cell, "attack", state.board.cell(target)))[0]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("(round 2 or round 1) and red tank", "(round 1 or round 2) and red flak"),
        ("not (round 2 or red flak)", "not (round 2 or red tank)"),
        ("red foot", "red air"),
        ("2 red direct", "2 red tanks"),
        ("blue tank hp < 2", "blue tank hp 2"),
        ("Holt beside red infantry", "Holt beside red tank"),
        ("Holt within 4 of sappers", "Holt within 3 of sappers"),
        ("Holt within 2 of ford", "Holt beside ford"),
    ],
)
def test_facts(true, false):
    state = battle("")
    known = Vocabulary.of(state.scenario)
    assert [holds(parse_condition(each, known, 0), state) for each in (true, false)] == [1, 0]


def test_it_is_the_unit_that_entered_and_a_mine_stops_it():
    state = battle("trigger 0,0 when='red direct enters ford' then='damage it 3' repeat")
    state = move(move(state, (0, 1), (2, 1))[0], (0, 0), (3, 0))[0]
    assert (unit_at(state, 2, 1).hp, unit_at(state, 2, 0).hp) == (7, 7)


def test_it_is_otherwise_whomever_the_fact_found():
    state = position(GUARDS + "trigger 0,0 when='round 2 and guards hurt' then='heal it 2'")
    assert [unit.hp for unit in next_round(state).army.of_side(1)] == [3, 3, 10]


def test_it_means_nothing_without_a_fact_about_units():
    with pytest.raises(BadFile, match='"it"'):
        battle("trigger 0,0 when='round 2' then='damage it 3'")


def test_an_attack_counts_even_if_it_kills():
    state = position(GUARDS + "trigger 0,0 when='guards was attacked' then='add blows 1' repeat")
    assert attack(attack(state, (0, 0), (1, 0)), (0, 1), (1, 1)).flags["blows"] == 2


def test_an_objective_counts_the_destroyed_and_shows_how_far_it_is():
    state = position(GUARDS + "objective 0,0 text=Thin when='2 guards destroyed'")
    state = attack(state, (0, 0), (1, 0))
    assert "Thin (1 of 2)" in str(goal_lines(view_of(state, 0), 0))
    assert attack(state, (0, 1), (1, 1)).outcome.winners == (0,)


def test_a_building_is_known_by_its_name():
    script = "blue town 0,1 name=Depot\ntrigger 0,0 when='no Depot' then='win red'\n"
    state = battle(script + "trigger 0,0 when='round 2' then='give Depot to neutral'")
    assert not state.outcome and next_round(state).outcome.winners == (0,)


@pytest.mark.parametrize("timed", ["bell", "alarm"])
def test_rounds_since_a_trigger_or_a_flag(timed):
    state = battle(
        "trigger 0,0 name=bell when='round 2' then='set alarm'\n"
        f"trigger 0,0 when='2 rounds since {timed}' then='win red'"
    )
    while not state.outcome:
        state = next_round(state) if state.round < 3 else execute(state, EndTurn())[0]
    assert state.round == 4


def test_an_order_holds_for_members_that_arrive_or_are_spawned_later():
    state = battle(
        "blue flak 9,0 group=wave arrives=2\n"
        "trigger 0,0 when='round 1' then='order wave go to camp'\n"
        "trigger 0,0 when='round 2' then='spawn 1 blue flak in camp as wave'"
    )
    wave = [unit for unit in next_round(next_round(state)).army if unit.group == "wave"]
    assert [unit.duty.text for unit in wave] == ["go to camp"] * 2


def test_an_objective_cannot_be_done_before_it_appears():
    state = battle("objective 0,0 text=Cross when='Holt in ford' appears='round 2'")
    state = move(state, (0, 0), (2, 0))[0]
    assert not state.outcome and "Cross" not in str(goal_lines(view_of(state, 0), 0))
    state, events = execute(execute(state, EndTurn())[0], EndTurn())
    assert state.outcome and any(isinstance(e, ev.Told) and e.text == "Cross" for e in events)


def test_fog_comes_down_and_lifts():
    state = battle(
        "trigger 0,0 when='round 2' then='fog on'\ntrigger 0,0 when='round 3' then='fog off'"
    )
    seen = []
    for _ in range(3):
        seen.append(bool(unit_at(view_of(state, 0), 11, 0)))
        state = next_round(state)
    assert seen == [True, False, True]


def test_a_question_is_put_to_one_side_and_answered_once():
    state = battle(ASKING)
    view, scenario = view_of(state, 0), wire.decode_scenario(wire.encode_scenario(state.scenario))
    assert wire.decode_view(wire.encode_view(view), scenario).question == open_question(state)
    assert {Answer(0), Answer(1)} <= set(legal_commands(view)) and not view_of(state, 1).question
    state = execute(state, Answer(1))[0]
    assert state.sides[0].funds == 9
    with pytest.raises(IllegalCommand):
        execute(state, Answer(0))


def test_the_first_answer_is_taken_at_the_end_of_the_turn():
    state = next_round(battle(ASKING))
    assert state.sides[0].funds == 1 and not open_question(state)
