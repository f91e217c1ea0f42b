"""Who wins when several things happen at once, and where a trigger on entering stops a move."""

from random import Random

import pytest

from hexfront.rules import events as ev
from hexfront.rules.commands import EndTurn
from hexfront.sim.reading import read_back
from hexfront.sim.simulator import Simulator
from hexfront.sim.steps import steps_for
from hexfront.text.objectives import cause, cautions, ways_to_win
from tests.rules.battle import Battle
from tests.rules.endings import BEACH, CHAIN_LINKS, COUNTING, ENDINGS, MINEFIELD, MINES, TANKS
from tests.sim import support as sim


class BothEngines(Battle):
    """A battle whose every command is also played in the simulation, with the same result."""

    def do(self, command):
        simulator = Simulator(self.state.scenario)
        pos = simulator.position(self.state)
        if command == EndTurn():
            sim.run(pos, sim.END_TURN)
        else:
            sim.run(pos, sim.CARRY_OUT, steps_for(simulator, pos, [command]))
        super().do(command)
        simulated = read_back(simulator, pos, self.before)
        assert sim.comparable(simulated) == sim.comparable(self.state)
        return self


def played(ending):
    battle = BothEngines(ending.text)
    for move in ending.moves:
        battle.end_turn() if move == "end" else battle.order(*move)
    return battle


@pytest.mark.parametrize("name", ENDINGS)
@pytest.mark.slow
def test_the_right_side_wins_when(name):
    battle = played(ENDINGS[name])
    assert battle.result == ENDINGS[name].result
    assert [each.outcome for each in battle.happened(ev.GameEnded)] == [
        *filter(None, [battle.state.outcome])
    ]


def test_the_briefing_and_the_result_say_that_time_is_against_a_side_with_an_objective():
    ending = ENDINGS["an objective is undone at the round limit"]
    start = Battle(ending.text).state
    assert not any("round 1" in way for way in ways_to_win(start, 0))
    assert "Win by the end of round 1." in cautions(start, 0)
    assert "survive round 1" in ways_to_win(start, 1)
    assert cause(played(ending).state) == "Time is up, and a main objective has not been met."


@pytest.mark.parametrize("link", CHAIN_LINKS)
def test_a_chain_of_triggers_in_any_order_fires_to_its_end(link):
    links = [f"trigger 0,0 {link.format(n, n + 1)}" for n in Random(0).sample(range(12), 12)]
    battle = BothEngines(TANKS + "\n".join([*links, "trigger 0,0 when='turn blue' then='set f0'"]))
    assert len(battle.end_turn().state.fired) == 13


def test_a_mine_destroys_a_unit_on_the_hex_where_it_enters_before_it_can_fire():
    battle = BothEngines(MINEFIELD).attack((0, 1), (5, 1), origin=(4, 1))
    (wreck,) = battle.happened(ev.Destroyed)
    assert battle.state.board.at(wreck.unit.cell)[0] == 2
    assert battle[4, 1] is None and battle[5, 1].hp == 10


def on_entering(then, more=""):
    trigger = f"trigger 0,0 when='red unit enters mines' then='{then}'\n"
    return BothEngines(TANKS + MINES + "red tank 0,0\nblue infantry 5,1\n" + trigger + more)


@pytest.mark.parametrize(
    ("then", "more"),
    [
        ("terrain sea in mines", ""),
        ("remove Holt", ""),
        ("give Holt to blue", ""),
        ("order Holt hold", ""),
        ("win red", ""),
        ("destroy blue unit", ""),
        ("points red +1", "red town 9,0 key\nset points_to_win=1"),
        ("set boom", "trigger 0,0 when='flag boom' then='destroy red unit in mines'"),
    ],
)
def test_whatever_harms_the_unit_or_decides_the_battle_stops_it_there(then, more):
    battle = on_entering(then, more).attack((0, 1), (5, 1), origin=(4, 1))
    (moved,) = battle.happened(ev.Moved)
    assert battle.state.board.at(moved.path[-1])[0] == 2
    assert not battle.happened(ev.Attacked)


@pytest.mark.parametrize(
    ("then", "more"),
    [
        ("say Hello; funds red -1", ""),
        ("destroy red tank at 0,0", ""),
        ("add trips 1", "trigger 0,0 when='flag trips 2' then='lose red'"),
        ("set seen", "trigger 0,0 when='red unit in mines' then='destroy red unit in mines'"),
    ],
)
def test_any_other_trigger_lets_it_drive_on_and_fire(then, more):
    battle = on_entering(then, more).attack((0, 1), (5, 1), origin=(4, 1))
    assert battle[4, 1].name == "Holt" and battle[5, 1].hp < 10


def test_a_unit_that_ends_its_move_on_the_mine_does_not_fire_either():
    battle = BothEngines(MINEFIELD + "blue infantry 3,1").attack((0, 1), (3, 1), origin=(2, 1))
    assert battle[2, 1] is None and battle[3, 1].hp == 10


def test_a_unit_that_enters_over_a_friend_is_stopped_on_the_next_free_hex():
    text = "......\nred tank 0,0 name=Holt\nred infantry 2,0\nblue infantry 5,0\n"
    text += "trigger 2,0 when='Holt enters here' then='order Holt hold'"
    assert BothEngines(text).order((0, 0), (4, 0))[3, 0].stance == "hold"


def under_a_friend(then, friend="infantry", mover="tank 0,0"):
    text = f"......\nred {mover} name=Holt\nred {friend} 2,0\nblue infantry 5,0\n"
    return BothEngines(text + f"trigger 2,0 when='Holt enters here' then='{then}'")


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize(
    "then",
    ["destroy red tank here", "remove red unit here", "give red tank here to blue",
     "order red tank here hold", "terrain sea here"],
)  # fmt: skip
@pytest.mark.slow
def test_a_trap_under_a_friend_that_would_miss_the_unit_bars_its_way_and_stays_set(then, start):
    battle = under_a_friend(then, mover=f"tank {start},0").attack((start, 0), (5, 0), origin=(4, 0))
    assert battle[1, 0].name == "Holt" and battle[1, 0].acted and battle[5, 0].hp == 10
    assert battle.happened(ev.Ambushed) and battle[2, 0] and not battle.state.fired


def test_such_a_mine_goes_off_once_the_friend_has_left():
    battle = under_a_friend("destroy red tank here").order((0, 0), (4, 0))
    battle.order((2, 0), (3, 0)).end_round().order((1, 0), (4, 0))
    (wreck,) = battle.happened(ev.Destroyed)
    assert (wreck.unit.name, battle.state.board.at(wreck.unit.cell)) == ("Holt", (2, 0))


def test_a_harmless_trigger_under_a_friend_bars_nobody():
    battle = under_a_friend("set seen").attack((0, 0), (5, 0), origin=(4, 0))
    assert battle.state.flags == {"seen": 1} and battle[5, 0].hp < 10


@pytest.mark.parametrize(
    ("then", "barred", "aboard"),
    [("destroy red infantry here", True, 0), ("remove Holt", False, 0), ("win red", False, 1)],
)
def test_a_trap_under_a_carrier_takes_effect_on_boarding_or_bars_it(then, barred, aboard):
    battle = under_a_friend(then, "halftrack", "infantry 0,0").order((0, 0), (2, 0))
    assert bool(battle[1, 0]) == barred != bool(battle.state.fired)
    assert len(battle[2, 0].cargo) == aboard


def test_a_carrier_is_stopped_by_what_takes_its_passenger():
    text = "......\nred halftrack 0,0\nred infantry 0,0 aboard name=Spy\nblue infantry 5,0\n"
    text += "trigger 1,0 when='Spy enters here' then='remove Spy'"
    assert BothEngines(text).unload((0, 0), (4, 0), to=(3, 0))[1, 0].cargo == ()


@pytest.mark.parametrize("who", ["red infantry", "marines"])
@pytest.mark.parametrize(
    ("stop", "second"), [((0, 1), (1, 0)), ((1, 0), (2, 0))], ids=["afloat", "ashore"]
)
def test_two_passengers_that_land_together_count_as_two(who, stop, second):
    battle = BothEngines(BEACH + COUNTING.format(who)).unload((0, 1), (0, 0), second, to=stop)
    assert battle.state.flags == {"landed": 2}
