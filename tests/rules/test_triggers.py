"""Each condition and effect, on a small board."""

import pytest

from hexfront.rules import events as ev
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.script import Portrait
from hexfront.rules.scripting import triggers
from hexfront.rules.scripting.facts import goal_status, holds
from hexfront.rules.scripting.triggers import opening_words
from hexfront.rules.state import Outcome
from tests.rules.endings import CHAIN_LINKS
from tests.support import position, unit_at

FIELD = """
    ....#.......
    ....~.......
    red tank 0,0 name=Holt
    red infantry 0,1
    blue infantry 4,0 group=sappers
    blue tank 11,0 name="Long Meg" hp=1
    blue town 11,1
    region 2,0 name=ford area=2,1
    region 4,0 name=bridge
    region 11,0 name=camp area=11,1
"""


def battle(script):
    return position(FIELD + script)


def move(state, start, end):
    return execute(state, Order(unit_at(state, *start).id, state.board.cell(end)))


def next_round(state):
    return execute(execute(state, EndTurn())[0], EndTurn())[0]


def on_entering(then, more=""):
    state = battle(f"trigger 0,0 when='red unit in ford' then='{then}'\n{more}")
    return move(state, (0, 0), (2, 0))


@pytest.mark.parametrize(("repeat", "paid"), [("", 10), ("repeat", 20)])
def test_a_trigger_fires_once_unless_it_repeats_each_time_that_it_comes_to_hold(repeat, paid):
    state = battle(f"trigger 0,0 when='Holt in ford' then='funds red +10' {repeat}")
    for start, end in [((0, 0), (2, 0)), ((2, 0), (2, 1)), ((2, 1), (1, 0)), ((1, 0), (2, 0))]:
        state = next_round(move(state, start, end)[0])
    assert state.sides[0].funds == paid


def test_passing_through_enters_a_region_but_is_not_being_in_it():
    script = "trigger 0,0 when='red unit enters ford' then='set crossed'\n"
    script += "trigger 0,0 when='red unit in ford' then='set stayed'"
    assert move(battle(script), (0, 0), (3, 0))[0].flags == {"crossed": 1}


def test_an_ambush_is_secret_until_it_arrives():
    script = "trigger 0,0 name='The Ambush' when='red unit in ford'\n"
    state = battle(script + "blue flak 2,0 arrives=the-ambush")
    view = view_of(next_round(state), 0)
    assert not view.reserves and not view.scenario.triggers and not view.scenario.script.regions
    state, events = move(state, (0, 0), (2, 0))
    (flak,) = (event.unit for event in events if isinstance(event, ev.Arrived))
    assert state.board.distance(flak.cell, state.board.cell((2, 0))) == 1


def test_a_blown_bridge_takes_whoever_stands_on_it():
    state, _ = on_entering("terrain sea in bridge")
    assert state.board.terrain[state.board.cell((4, 0))] == "sea"
    assert unit_at(state, 4, 0) is None
    assert state.scenario.as_drawn.board.terrain[state.board.cell((4, 0))] == "bridge"


@pytest.mark.parametrize(("then", "winner"), [("win red", 0), ("lose red", 1), ("win blue", 1)])
def test_winning_and_losing(then, winner):
    assert on_entering(then)[0].outcome == Outcome((winner,), "story")


def test_units_and_buildings_change_sides_and_units_leave():
    state, _ = on_entering("give sappers to red; give blue town to red; remove red infantry at 0,1")
    assert unit_at(state, 4, 0).side == 0 and unit_at(state, 0, 1) is None
    assert state.buildings_of(0) == [state.board.cell((11, 1))]


def test_a_unit_that_has_yet_to_arrive_is_not_gone():
    more = "blue jet 9,0 name=Ace arrives=2\ntrigger 0,0 when='no Ace' then='win red'"
    assert not on_entering("destroy Long Meg", more)[0].outcome
    assert on_entering("destroy Long Meg", more.replace("no Ace", "no Long Meg"))[0].outcome


def test_revealing_lifts_the_fog_for_one_side():
    state, _ = on_entering("reveal camp to red", "set fog=true")
    assert unit_at(view_of(state, 0), 11, 0).name == "Long Meg"
    assert not view_of(state, 1).revealed


def test_a_speaker_looks_like_the_unit_of_that_name_and_may_speak_to_one_side():
    before = battle("trigger 0,0 when='turn blue' then='tell blue Long Meg: \"Fire; now!\"'")
    after, events = execute(before, EndTurn())
    line = ev.Told("Fire; now!", None, 1, "Long Meg", Portrait("tank", 1))
    assert line in witnessed(before, after, events, 1)
    assert line not in witnessed(before, after, events, 0)


def test_triggers_that_hold_at_the_start_fire_then():
    state = battle("trigger 0,0 when='round 1' then='funds red +5; say Holt: Go.'")
    assert state.sides[0].funds == 5
    assert [told.text for told in opening_words(state)] == ["Go."]


def test_triggers_that_set_each_other_off_cannot_hang_the_game():
    script = "trigger 0,0 when='flag a or turn blue' then='clear a; set b; add n' repeat\n"
    script += "trigger 0,0 when='flag b and turn blue' then='clear b; set a; add n'"
    assert execute(battle(script), EndTurn())[0].flags == {"a": 1, "n": 2}


def test_all_objectives_but_a_bonus_win_together_and_a_failed_one_loses():
    state = battle("""
        objective 0,0 text=Ford when='Holt in ford' fails='round 2'
        objective 0,0 text=Advance when='red infantry at 1,1'
        objective 0,0 text=Boss when='no Long Meg' bonus
        objective 0,0 text=Unhurt fails='Holt hurt' bonus
    """)
    assert next_round(state).outcome == Outcome((1,), "failed")
    state, events = move(state, (0, 0), (2, 0))
    assert ev.GoalSettled("Ford", 0, True, False) in events and not state.outcome
    state, _ = move(state, (0, 1), (1, 1))
    assert state.outcome == Outcome((0,), "objectives")
    statuses = [goal_status(state, goal) for goal in state.scenario.script.goals]
    assert statuses == ["done", "done", "open", "done"]


def test_fog_does_not_make_a_view_think_that_it_has_won():
    state = battle("trigger 0,0 when='no blue tank' then='win red'\nset fog=true")
    assert not move(view_of(state, 0), (0, 0), (1, 0))[0].outcome


@pytest.mark.parametrize("link", CHAIN_LINKS)
def test_a_chain_against_the_maps_order_asks_each_condition_a_few_times(link, monkeypatch):
    links = [f"trigger 0,0 {link.format(n, n + 1)}" for n in reversed(range(60))]
    state = battle("\n".join([*links, "trigger 0,0 when='turn blue' then='set f0'"]))
    asked = []
    monkeypatch.setattr(triggers, "holds", lambda *args: asked.append(args) or holds(*args))
    assert len(execute(state, EndTurn())[0].fired) == 61
    assert len(asked) <= 3 * 61


def test_a_trigger_that_another_sets_off_waits_for_its_place_in_the_maps_order():
    script = """
        trigger 0,0 name=a when='no Long Meg' then='set x'
        trigger 0,0 name=b when='turn blue' then='destroy Long Meg; give blue town to red'
        trigger 0,0 name=c when='flag x' then='set y'
        trigger 0,0 name=d when='red town' then='set z'
    """
    _, events = execute(battle(script), EndTurn())
    assert [event.name for event in events if isinstance(event, ev.Fired)] == ["b", "d", "a", "c"]
