"""From `veteran` up, the AI uses abilities that it was never taught, and allows for the enemy's."""

import re
from unittest.mock import patch

import pytest

from hexfront import EndTurn, Order
from hexfront.authoring.text_positions import read_position
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront_ai.planning.planner import Planner
from tests.ai.support import play_turn
from tests.random_abilities import gifted_battle, gifted_scripted_battle
from tests.support import DATA, position, unit_at

LEVELS = ("veteran", "commander", "marshal")
FIELD = "..........\n" * 5


@pytest.fixture(scope="module")
def specialists(tmp_path_factory):
    """The manual's medic, engineer and paratrooper."""
    page = (DATA.parent.parent / "docs" / "abilities.md").read_text(encoding="utf-8")
    path = tmp_path_factory.mktemp("rules") / "specialists.toml"
    path.write_text(re.findall("```toml\n(.*?)```", page, re.DOTALL)[0])
    return load_rules(path)


def rounds_of(state, level, rounds=1, **settings):
    """Red's decisions, against a side that does nothing; and the state that they leave."""
    match, decisions = Match(state, {0: Seat(level, settings), 1: Seat("idle")}), []
    while not match.state.outcome and match.state.round < state.round + rounds:
        mover, made = match.state.to_move, play_turn(match)
        decisions += made if mover == 0 else []
    return decisions, match.state


def uses(decisions):
    return [
        c.ability for each in decisions for c in each.commands if isinstance(c, Order) and c.ability
    ]


def scene(pieces, board=FIELD):
    return board + pieces.replace("; ", "\n") + "\nset round=2\n"


@pytest.mark.parametrize("level", LEVELS)
def test_a_medic_mends_the_dearer_of_two_hurt_friends(level, specialists):
    pieces = "red medic 1,2; red tank 2,1 hp=4 acted; red infantry 2,3 hp=4 acted; blue tank 9,2"
    start = read_position(scene(pieces), specialists)
    decisions, after = rounds_of(start, level)
    assert uses(decisions) == ["mend"] and unit_at(after, 2, 1).hp == 7
    assert not uses(rounds_of(start, level, abilities={"enabled": False})[0])


@pytest.mark.parametrize("fog", ["false", "true"])
def test_a_free_ability_is_weighed_once_a_turn_for_a_unit_that_has_no_good_use(fog, tmp_path):
    path = tmp_path / "free.toml"
    path.write_text(
        '[units.infantry.abilities.lash]\ntarget = "friend"\nstationary = true\n'
        'then = "damage 3; ready self"\n'
        '[units.tank.abilities.rest]\nstationary = true\nthen = "heal 3; ready self"\n'
    )
    units = [f"red infantry 0,{y}" for y in range(4)] + [f"red tank 2,{y} hp=5" for y in range(4)]
    pieces = "; ".join([*units, "blue flak 9,2", f"set fog={fog}"])
    with patch("hexfront_ai.levels.free_uses.Planner", wraps=Planner) as weighed:
        decisions, _ = rounds_of(read_position(scene(pieces), load_rules(path)), "veteran")
    assert uses(decisions) == ["rest"] * 4
    assert weighed.call_count == 8


@pytest.mark.parametrize("level", LEVELS)
def test_an_engineer_walks_to_the_water_and_bridges_it_for_the_tanks(level, specialists):
    pieces = "red engineer 0,2; red tank 1,1; red tank 1,3; red hq 0,0; blue hq 9,2; blue flak 9,0"
    decisions, after = rounds_of(
        read_position(scene(pieces, ".....~~...\n" * 5), specialists), level, 6
    )
    assert uses(decisions) == ["bridge", "bridge"]
    assert any(after.board.at(unit.cell)[0] > 6 for unit in after.army.of_side(0))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("row", "bought"), [(".....~~...", 1), ("~.........", 0)])
def test_it_buys_one_engineer_if_water_bars_the_way(level, row, bought, specialists):
    pieces = "red factory 2,2; red tank 1,1; red tank 1,3; red hq 2,0; blue hq 9,2; blue flak 9,0"
    start = read_position(scene(pieces + "; set funds=20", f"{row}\n" * 5), specialists)
    decisions, _ = rounds_of(start, level, 2)
    reasons = [each.why.label for each in decisions if each.why]
    assert reasons.count("It is bought to change the ground here.") == bought


@pytest.mark.parametrize("level", LEVELS)
def test_a_paratrooper_jumps_a_strait_to_take_a_building(level, specialists):
    pieces = "red paratrooper 1,2; red factory 0,0; neutral town 7,2; blue barge 4,4"
    decisions, after = rounds_of(
        read_position(scene(pieces, "...~~~....\n" * 5), specialists), level, 3
    )
    assert uses(decisions)[:1] == ["jump"] and after.owners.get(after.board.cell((7, 2))) == 0


@pytest.mark.parametrize("level", LEVELS)
def test_it_keeps_out_of_the_reach_of_an_enemys_ability(level):
    snipe = {"target": "enemy", "range": [1, 4], "stationary": True, "then": "damage 10"}
    units = {"barge": {"move": 0, "abilities": {"snipe": snipe}}}
    pieces = "red tank 1,0; blue barge 9,0; blue infantry 10,0 stance=hold"
    decisions, after = rounds_of(position(scene(pieces, ".........#.\n"), units=units), level)
    assert after.board.at(after.army.of_side(0)[0].cell)[0] < 5
    ratings = decisions[0].ratings
    feared = [ratings.terms[n] for n, note in ratings.notes.items() if "abilities" in note.part_of]
    assert level == "marshal" or min(sum(feared)) < -3


@pytest.mark.parametrize("level", LEVELS)
def test_it_chooses_the_perk_that_plays_better_and_then_takes_its_turn(level):
    perks = {"keen": {"sight": 1}, "strong": {"power": 3}}
    ranks = [{"title": "Old", "experience": 9, "perks": perks}]
    decisions, after = rounds_of(
        position(scene("red tank 1,2 rank=1; blue tank 4,2 hp=8"), ranks=ranks), level
    )
    assert uses(decisions) == ["strong"] and not after.army.of_side(1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_every_level_plays_random_abilities_by_the_rules(seed):
    start = (gifted_scripted_battle if seed % 5 == 4 else gifted_battle)(seed)
    levels = (*LEVELS, "recruit", "wedge")
    seats = {
        side: Seat(levels[(seed + place) % len(levels)], {"search": {"budget": 8}})
        for place, side in enumerate(start.scenario.sides)
    }
    match = Match(start, seats)
    while not match.state.outcome and match.state.round < 4:
        play_turn(match)
    assert not [step.forfeit for step in match.steps if step.forfeit]


@pytest.mark.parametrize("level", LEVELS)
def test_a_mine_is_laid_in_the_pass_that_the_enemy_must_come_through(level):
    lay = {"target": "hex", "range": [1, 2], "uses": 1, "stationary": True, "then": "mine 6"}
    board = (
        "....mm..........\n....mm..........\n................\n....mm..........\n....mm..........\n"
    )
    pieces = "red infantry 3,2 stance=hold; red hq 0,2; blue tank 14,2; blue tank 15,2"
    _, after = rounds_of(
        position(scene(pieces, board), units={"infantry": {"abilities": {"lay": lay}}}), level
    )
    assert [after.board.at(cell) for cell in after.mines] in ([(4, 2)], [(5, 2)])


@pytest.mark.parametrize("level", LEVELS)
def test_it_sweeps_where_it_saw_an_enemy_lay_a_mine(level):
    units = {
        "halftrack": {"abilities": {"comb": {"area": 2, "then": "sweep"}}},
        "lifter": {"abilities": {"sow": {"target": "hex", "then": "mine 8"}}},
    }
    pieces = "red halftrack 1,2; blue lifter 5,4; blue hq 9,0; red hq 0,0; set to_move=blue"
    start = position(scene(pieces), units=units)
    cell, lifter = start.board.cell, unit_at(start, 5, 4)
    match = Match(start, {0: Seat(level), 1: Seat("human")})
    match.command(Order(lifter.id, lifter.cell, "use", cell((5, 3)), ability="sow"))
    match.command(EndTurn())
    assert uses(play_turn(match)) == ["comb"] and not match.state.mines


def test_a_paratrooper_does_not_jump_among_enemies_only_to_be_nearer(specialists):
    pieces = (
        "red paratrooper 0,2; red factory 0,0; blue hq 9,2; blue infantry 9,1; blue infantry 9,3"
    )
    start = read_position(scene(pieces), specialists)
    after = rounds_of(start, "veteran")[1]
    assert after.board.at(after.army.of_side(0)[0].cell)[0] < 5
