"""The estimate of what the fog hides: possible, and nearer the truth than a plain guess."""

from statistics import mean

import pytest
from msgspec.structs import replace

from hexfront.authoring.generator.suite import TESTING_SEEDS, suite
from hexfront.rules.commands import Order
from hexfront.rules.economy import army_value
from hexfront.rules.fog.vision import sees, sightings, view_of
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.ratings.hidden import Guess, scouts_first
from hexfront_ai.strategy.assessment import assess_turn, take_in
from hexfront_ai.strategy.estimate import guess_units, revise
from hexfront_ai.strategy.memory import recall
from tests.ai.support import match_of, play_rounds, play_turn
from tests.support import frozen_rules, position

WEIGHTS = load_profile("veteran", {}).fog


def guessed(match):
    """The estimate and the guesses of the side to move, from its own memory."""
    view = match.view(match.now)
    estimate = revise(recall(view.memory).estimate, view, WEIGHTS)
    return estimate, guess_units(view.state, estimate, BoardIndex(view.state.scenario), WEIGHTS)


@pytest.fixture(scope="module")
def turns():
    """(true state, estimate, guesses) as each of red's turns begins, in a game of each kind."""
    found = []
    for start in suite(TESTING_SEEDS[:3], fog=True, rules=frozen_rules()).values():
        match = match_of(start, "veteran", "wedge")
        while match.state.round < 12 and not match.state.outcome:
            if match.state.to_move == 0:
                found.append((match.state, *guessed(match)))
            play_turn(match)
    return found


@pytest.mark.slow
def test_guesses_could_be_true(turns):
    for state, _, guesses in turns:
        side = state.to_move
        everyone = [*view_of(state, side).army, *guesses]
        assert len({u.id for u in everyone}) == len({u.cell for u in everyone}) == len(everyone)
        for guess in guesses:
            assert guess.side == 1 - side
            assert state.scenario.ground.can_stand(state.kind(guess), guess.cell)
            assert not sees(state, side, guess, guess.cell)
    assert sum(len(guesses) for _, _, guesses in turns) > 3 * len(turns)


@pytest.mark.slow
def test_the_force_is_nearer_the_truth_than_our_own_force_is(turns):
    errors, plain = [], []
    for state, estimate, _ in turns:
        truth = army_value(state, 1 - state.to_move)
        errors.append(abs(estimate.forces[1 - state.to_move] - truth))
        plain.append(abs(army_value(state, state.to_move) - truth))
    assert mean(errors) < 0.75 * mean(plain)


@pytest.mark.slow
def test_guesses_lie_nearer_the_hidden_enemies_than_their_markers_and_hq_do(turns):
    misses, plain = [], []
    for state, _, guesses in turns:
        (hq,) = (c for c in state.scenario.ground.headquarters if state.board.sites[c].home == 1)
        markers = [marker.unit for marker in sightings(view_of(state, 0))]
        for unit in state.army.of_side(1):
            if not sees(state, 0, unit, unit.cell):
                for found, units in ((misses, guesses), (plain, markers)):
                    cells = [hq, *(each.cell for each in units)]
                    found.append(min(state.board.distance(unit.cell, cell) for cell in cells))
    assert mean(misses) < 0.85 * mean(plain)


def test_two_hidden_armies_give_the_same_guesses():
    text = "...............\nred tank 0,0\nred flak 1,0\nblue hq 14,0\nset fog=true\n{}"
    armies = ["blue infantry 9,0", "blue tank 12,0\nblue tank 13,0"]
    first, second = (guessed(match_of(position(text.format(a)), "veteran", "idle")) for a in armies)
    assert first == second
    assert sorted(guess.kind for guess in first[1]) == ["flak", "tank"]


def test_an_enemy_that_slips_from_sight_is_guessed_as_it_was_and_close_to_its_marker():
    state = position("""
        ............
        red lifter 5,0 stance=hold
        blue infantry 7,0 hp=6
        neutral town 11,0
        set fog=true
    """)
    match = match_of(state, "veteran", "greedy")
    play_rounds(match, 1)
    (marker,), guess = sightings(view_of(match.state, 0)), guessed(match)[1][0]
    assert (guess.id, guess.kind, guess.hp) == (marker.unit.id, "infantry", 6)
    assert state.board.at(guess.cell) == (8, 0)


@pytest.mark.parametrize(("building", "grows"), [("factory", True), ("town", False)])
def test_only_an_enemy_that_can_build_is_taken_to_grow(building, grows):
    state = position(f"""
        ......~......
        red tank 0,0
        blue hq 12,0
        blue {building} 11,0
        blue tank 10,0
        set fog=true
    """)
    match = match_of(state, "veteran", "idle")
    play_rounds(match, 4)
    assert (guessed(match)[0].forces[1] > 12) == grows


def test_there_is_no_estimate_without_fog():
    match = match_of(position("...\nred tank 0,0\nblue tank 2,0"), "veteran", "idle")
    assert revise(None, match.view(match.now), WEIGHTS) is None


def test_marshal_guesses_that_the_rest_of_an_army_is_behind_those_it_sees():
    field = "\n".join(["." * 24] * 15) + "\n"
    ours = "".join(f"red tank 9,{row}\n" for row in range(5, 10))
    seen = "red halftrack 12,1\nblue infantry 14,1\nblue infantry 14,0\nblue hq 23,7\n"
    match = match_of(position(field + ours + seen, fog={"enabled": True}), "marshal", "idle")
    view = match.view(match.now)
    board = view.state.board

    def away(company):
        weights = load_profile("marshal", {"fog": {"company": company}}).fog
        estimate, index = revise(None, view, weights), BoardIndex(view.state.scenario)
        guesses = guess_units(view.state, estimate, index, weights)
        return mean(board.distance(each.cell, board.cell((14, 1))) for each in guesses)

    assert away(1) < 6 < away(0) - 2


def test_a_scout_moves_before_a_tank_and_both_before_an_attack():
    units = "red tank 1,0\nred halftrack 1,1\nred infantry 1,2\nblue infantry 2,2\n"
    state = position("\n".join(["." * 16] * 3) + "\n" + units)
    tank, scout, foot, enemy = (
        state.army.at(state.board.cell(e)) for e in ((1, 0), (1, 1), (1, 2), (2, 2))
    )
    attack = Order(foot.id, foot.cell, "attack", enemy.id)
    drive, look = (
        Order(tank.id, state.board.cell((5, 0))),
        Order(scout.id, state.board.cell((5, 1))),
    )
    guesses = [Guess("tank", state.board.cell((12, 1)), False)]
    assert scouts_first(state, [attack, drive, look], guesses) == [look, drive, attack]


@pytest.mark.parametrize(("level", "rounds"), [("veteran", 3), ("marshal", 9)])
def test_guesses_are_dropped_only_when_patience_is_out(level, rounds):
    field = "\n".join(["." * 16] * 5) + "\n"
    state = position(field + "red tank 1,2\nblue tank 14,2\nblue hq 9,2\n", fog={"enabled": True})
    match, profile = match_of(state, level, "idle"), load_profile(level)
    view = match.view(match.now)
    battle, memory = BattleIndex(view.state, profile.goals), take_in(view, profile)
    before, after = (
        assess_turn(battle, replace(memory, quiet=quiet), profile) for quiet in (rounds - 1, rounds)
    )
    assert before.guesses and not after.guesses
