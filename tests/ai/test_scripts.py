"""The AI obeys a map's orders, and plays for and against its triggers."""

import pytest

from hexfront.rules import events as ev
from tests.ai.support import match_of, play_rounds
from tests.random_scripts import scripted_battle
from tests.support import position

FIELD = "..............\n" * 7 + "blue lifter 13,0 stance=hold\n"  # so that blue is never routed
LEVELS = ["veteran", "commander", "marshal"]
each_level = pytest.mark.parametrize("level", LEVELS)
obedient = pytest.mark.parametrize("level", ["recruit", *LEVELS])


def named(match, name):
    return next((unit for unit in match.state.army if unit.name == name), None)


def trail(text, level, rounds):
    """The hex on which the unit `A` ends each turn, and the match."""
    match, hexes = match_of(position(FIELD + text), level, "idle"), []
    for _ in range(rounds):
        play_rounds(match, 1)
        hexes.append(match.state.board.at(named(match, "A").cell))
    return hexes, match


def winners(text, red, blue, rounds):
    match = match_of(position(FIELD + text), red, blue)
    play_rounds(match, rounds)
    return match.state.outcome and (match.state.outcome.winners, match.state.outcome.reason)


@obedient
def test_go_to_passes_up_a_target_and_stays_there(level):
    hexes, _ = trail("red tank 6,3 name=A orders='go to 0,0'\nblue howitzer 9,6", level, 3)
    assert hexes[1:] == [(0, 0)] * 2


@obedient
def test_a_defender_fights_what_comes_near_and_chases_nothing(level):
    text = "red tank 3,3 name=A orders=defend\nblue infantry 3,5 hp=2\nblue infantry 8,3 hp=2"
    hexes, match = trail(text, level, 3)
    assert all(2 <= column <= 4 for column, _ in hexes) and match.state.army.counts[1] == 2


@obedient
def test_a_protector_follows_its_ward(level):
    text = "red tank 6,3 name=A orders='protect B'\nred infantry 5,3 name=B orders='go to 0,3'\n"
    _, match = trail(text + "blue infantry 13,3", level, 3)
    assert match.state.board.distance(named(match, "A").cell, named(match, "B").cell) <= 2


@obedient
def test_a_hunter_passes_easier_prey(level):
    text = "red tank 6,3 name=A orders='hunt B'\nblue infantry 13,3 name=B\nblue howitzer 4,3 hp=2"
    _, match = trail(text, level, 2)
    assert named(match, "B").hp < 10 and match.state.army.counts[1] == 3


@obedient
def test_a_patrol_goes_round(level):
    text = "red tank 0,0 name=A orders='patrol 4,0 4,4 0,2'\nblue lifter 13,6"
    hexes, match = trail(text, level, 4)
    assert hexes == [(4, 0), (4, 4), (0, 2), (4, 0)]
    assert named(match, "A").duty.text == "patrol 4,4, 0,2, 4,0"


def test_orders_overseas_call_for_a_boat():
    text = (
        "..b~~~~b...\nred infantry 1,0 name=A orders='go to 9,0'\nred barge 3,0\nblue lifter 10,0"
    )
    match = match_of(position(text), "veteran", "idle")
    play_rounds(match, 5)
    assert match.state.board.at(named(match, "A").cell) == (9, 0)


WINS = {
    "reaching": "red tank 7,3\nblue infantry 13,3\nregion 0,0 name=R area=0,1\n"
    "trigger 0,0 when='red unit in R' then='win red'",
    "two reaching": "red tank 7,3\nred tank 7,5\nblue infantry 13,3\nregion 0,0 name=R area=0,1\n"
    "trigger 0,0 when='2 red unit in R' then='lose blue'",
    "holding": "red infantry 4,3\nblue infantry 13,3\nneutral town 8,3\nregion 0,3 name=R\n"
    "trigger 0,0 when='round 4 and red unit in R' then='win red'",
    "destroying": "red tank 6,3\nblue howitzer 8,3 hp=3\nblue tank 13,6\n"
    "blue infantry 0,3 name=B hp=3\ntrigger 0,0 when='no B' then='win red'",
    "capturing": "red infantry 4,3\nneutral town 6,3\nneutral town 0,3\nblue lifter 13,3\n"
    "trigger 0,3 when='red town here' then='win red'",
    "by way of flags": "red tank 7,3\nblue infantry 13,3\n"
    "objective 3,0 text=a when='red tank here'\nobjective 0,3 text=b when='red tank enters here'",
}


@each_level
@pytest.mark.parametrize("way", WINS)
def test_it_pursues_a_win(level, way):
    assert winners(WINS[way], level, "idle", 4) in (((0,), "story"), ((0,), "objectives"))


def test_but_a_recruit_does_not():
    assert not winners(WINS["holding"], "recruit", "idle", 4)


def test_a_marshal_throws_no_unit_away_on_a_step_that_can_wait():
    text = (
        "red infantry 2,3\nred tank 0,3\nred tank 0,4\nblue halftrack 9,3\nblue halftrack 9,4\n"
        "objective 5,3 text=a when='red infantry here'\nobjective 13,6 text=b when='red tank here'"
    )
    match = match_of(position(FIELD + text), "marshal", "veteran")
    play_rounds(match, 10)
    assert match.state.outcome.winners == (0,)
    assert len(match.state.army.of_side(0)) == 3


THREATS = {
    "reaching": "red tank 4,3\nblue howitzer 4,6 hp=2\nblue tank 0,0 hp=10\n"
    "trigger 5,0 when='blue tank here' then='win blue'",
    "a runner": "red tank 6,3\nblue howitzer 4,3 hp=4\nblue infantry 9,3 hp=2 name=B\n"
    "region 12,3 name=R area='12,2 12,4 11,2 11,3'\ntrigger 0,0 when='B in R' then='win blue'",
    "destroying": "red infantry 6,3 name=A hp=2\nred tank 0,0\nblue infantry 9,3\n"
    "neutral town 7,3\ntrigger 0,0 when='no A' then='lose red'",
    "capturing": "red tank 3,3\nblue howitzer 1,3 hp=4\nred town 7,3\nred town 0,0\n"
    "blue infantry 7,3 capture_progress=6\ntrigger 7,3 when='blue town here' then='win blue'",
    "a trap": "red infantry 3,3\nneutral town 5,3\nblue lifter 13,3\n"
    "trigger 5,3 when='red unit here' then='lose red'",
}


@each_level
@pytest.mark.parametrize("way", THREATS)
def test_it_opposes_a_loss(level, way):
    assert not winners(THREATS[way], level, "veteran", 1)


@pytest.mark.parametrize("way", THREATS)
def test_which_it_would_suffer_if_it_did_not_heed_the_script(way):
    heedless = ("recruit", {"place": {"whim": 0.0}})
    assert winners(THREATS[way], heedless, "veteran", 1) == ((1,), "story")


@pytest.mark.parametrize("seed", range(6))
def test_random_scripts_lead_to_no_illegal_order(seed):
    state = scripted_battle(seed)
    players = [LEVELS[(seed + side) % len(LEVELS)] for side in state.scenario.sides]
    match = match_of(state, *players)
    events = play_rounds(match, 2)
    assert match.state.outcome or any(isinstance(event, ev.TurnBegan) for event in events)


@each_level
def test_it_builds_the_bridge_that_is_its_only_way(level):
    text = ".....~...\n" * 7 + (
        "red infantry 1,1 group=engineers\nred tank 1,2 vip\nexit 8,1 side=red\n"
        "blue lifter 8,6 stance=hold\n"
        "trigger 5,6 when='engineers at 4,6' then='terrain bridge here'"
    )
    match = match_of(position(text), level, "idle")
    play_rounds(match, 10)
    assert match.state.outcome.winners == (0,)


@pytest.mark.parametrize(("known", "hp"), [("known", 10), ("", 7)])
@each_level
def test_it_goes_round_a_danger_only_if_that_is_known(level, known, hp):
    text = "red tank 0,3 name=A orders='go to 9,3'\nregion 4,1 name=mines area='4,2 4,3 4,4 4,5'\n"
    text += f"trigger 0,0 when='red unit enters mines' then='damage it 3' {known}"
    hexes, match = trail(text, level, 4)
    assert hexes[-1] == (9, 3) and named(match, "A").hp == hp


@each_level
def test_it_gives_the_answer_that_wins(level):
    text = "red tank 0,0\ntrigger 0,0 when='round 1' then='ask red: So? | a: A | b: B | c: C'\n"
    assert winners(text + "trigger 0,0 when='flag b' then='win red'", level, "idle", 1)[0] == (0,)
