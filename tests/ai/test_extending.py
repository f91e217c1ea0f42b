"""Terms and goals of a user's own, at every level."""

import json
import math
from collections import Counter

import numpy as np
import pytest

import hexfront
from hexfront import HexfrontError, Order, View, extend, view_of
from hexfront.players.guard import GuardedBot
from hexfront.rules.chance import roll
from hexfront.session.foresight import play_turn
from tests.ai.support import sample
from tests.random_games import random_battle
from tests.random_scripts import scripted_battle
from tests.support import DATA, position, unit_at
from tests.support import hexfront as command

LEVELS = ["wedge", "recruit", "veteran", "commander", "marshal"]
QUICK = {"search": {"budget": 20}}
FIGHT = """
............
............
............
............
............
red tank 4,2
red flak 3,1
red infantry 3,3
blue infantry 7,2 hp=2
blue tank 10,3
"""


def turn_of(bot, state, explain=True):
    """The orders of its turn, with their decisions, by the kind of unit."""
    moves = play_turn(View(view_of(state, state.to_move), explain=explain), bot.decide)
    orders = (move for move in moves if isinstance(move.command, Order))
    return {move.before.army.get(move.command.unit).kind: move for move in orders}


def only_at(kind, column, row, value):
    return lambda state, unit, cell: (
        value * (unit.kind == kind and state.board.at(cell) == (column, row))
    )


@pytest.mark.parametrize("level", LEVELS)
def test_a_term_changes_the_choice_and_is_among_the_numbers_that_made_it(level):
    state = position(FIGHT)
    corner = state.board.cell((0, 4))
    assert turn_of(extend(level)(QUICK), state)["tank"].command.to != corner
    bot = extend(level, terms={"corner": only_at("tank", 0, 4, 300)})(QUICK)
    move = turn_of(bot, state)["tank"]
    rows = {row.cell: row for row in move.decision.ratings.rows()}
    assert move.command.to == corner == max(rows, key=lambda cell: rows[cell].T)
    assert [cell for cell, row in rows.items() if "corner" in row.terms] == [corner]
    assert rows[corner].terms["corner"] == 300
    assert turn_of(bot, state, explain=False)["tank"].command == move.command


@pytest.mark.parametrize("level", LEVELS)
def test_a_term_adds_its_number_to_t_and_no_more(level):
    state = position(FIGHT.replace("red flak 3,1\nred infantry 3,3\n", ""))
    tank, corner = unit_at(state, 4, 2), state.board.cell((0, 4))
    plain = hexfront.ratings(state, tank, extend(level)(QUICK))
    bot = extend(level, terms={"no": only_at("tank", 0, 4, -7)})(QUICK)
    gaps = {cell: row.T - plain[cell].T for cell, row in hexfront.ratings(state, tank, bot).items()}
    assert gaps.pop(corner) - gaps[tank.cell] == pytest.approx(-7, abs=1e-4)
    assert np.ptp(list(gaps.values())) < 1e-4


@pytest.mark.parametrize("level", LEVELS)
def test_terms_and_goals_that_say_nothing_change_nothing(level):
    start = sample("duel-1")
    bot = extend(level, {"nothing": lambda *_: 0}, {"nowhere": lambda *_: None})
    ends = [hexfront.play(start, [each(QUICK)], rounds=3) for each in (extend(level), bot)]
    assert ends[0].army == ends[1].army != start.army


@pytest.mark.parametrize("level", LEVELS)
def test_a_term_sees_the_moves_that_friends_have_just_made(level):
    def beside_a_mover(state, unit, cell):
        moved = [each for each in state.army if each.side == unit.side and each.acted]
        return 300 * any(state.board.distance(cell, each.cell) == 4 for each in moved)

    state = position(FIGHT.replace("red infantry 3,3\n", ""))
    first, second = turn_of(extend(level, {"apart": beside_a_mover})(QUICK), state).values()
    assert state.board.distance(first.command.to, second.command.to) == 4


def test_the_search_leaves_a_hex_to_the_unit_whose_term_wants_it_more():
    wants = {"a": only_at("tank", 2, 2, 200), "b": only_at("flak", 2, 2, 400)}
    state = position(FIGHT)
    moves = turn_of(extend("marshal", wants)(), state)
    assert state.board.at(moves["flak"].command.to) == (2, 2)
    plan = next(each for each in next(iter(moves.values())).decision.plans if each.chosen)
    assert plan.terms["b"] == 400


@pytest.mark.slow
def test_a_term_is_asked_only_about_hexes_in_reach():
    def careful(state, unit, cell):
        return -hexfront.danger(state, unit)[cell]

    assert len(turn_of(extend("marshal", {"careful": careful})(QUICK), position(FIGHT))) == 3


def test_marshal_asks_about_each_hex_of_a_unit_only_a_few_times_in_any_army():
    state, asked = sample("duel-1"), Counter()
    bot = extend("marshal", {"count": lambda _, unit, cell: asked.update([(unit.id, cell)]) or 0})
    turn_of(bot(QUICK), state, explain=False)
    assert len(hexfront.ready_units(state)) > 3 == max(asked.values())


@pytest.mark.parametrize("level", LEVELS)
def test_any_terms_and_goals_give_legal_orders_that_have_the_highest_t(level):
    def noise(state, unit, cell):
        return roll(unit.id, cell) % 41 - 20

    def spots(state, unit):
        return {cell: roll(unit.id, cell) % 9 for cell in state.board.cells if cell % 7 == 0}

    bot, rated = extend(level, {"noise": noise}, {"spot": spots}), 0
    for seed in range(3):
        state = (scripted_battle if seed == 2 else random_battle)(seed, fog=seed == 1)
        view = View(view_of(state, state.to_move), explain=True)
        for move in play_turn(view, GuardedBot(bot(QUICK)).decide):
            if ratings := move.decision.ratings:
                row = next(row for row in ratings.rows() if row.cell == move.command.to)
                assert max(ratings.T) - 1e-6 <= row.T
                assert row.terms.get("noise", 0) == noise(state, move.decision.unit, row.cell)
                rated += 1
    assert rated > 6


def test_a_term_keeps_its_name_where_the_level_has_one_like_it():
    state = position("fff.....\n........\nred tank 0,0\nblue tank 7,1 stance=hold")
    bot = extend("wedge", {"cover": lambda state, unit, cell: np.float32(2)})()
    tank = unit_at(state, 0, 0)
    plain, terms = (hexfront.ratings(state, tank, by)[tank.cell].terms for by in ("wedge", bot))
    assert terms == {"cover (built in)": plain["cover"], "cover": 2}


@pytest.mark.parametrize("level", LEVELS)
def test_a_goal_draws_a_unit_from_afar_and_is_shown_by_name(level):
    state = position(("." * 30 + "\n") * 3 + "red tank 15,1\nblue tank 29,1 stance=hold")
    lookout = state.board.cell((0, 0))

    def goals(worth):
        return {"lookout": lambda state, unit: {lookout: worth, lookout + 1: 0}}

    move = turn_of(extend(level, goals=goals(20))(QUICK), state)["tank"]
    assert (move.decision.goal.kind, move.decision.goal.cell) == ("lookout", lookout)
    end = hexfront.play(state, [extend(level, goals=goals(20))(QUICK), "idle"], rounds=4)
    assert end.army.at(lookout)

    slight = turn_of(extend(level, goals=goals(0.001))(QUICK), state)["tank"]
    assert slight.decision.goal.kind == "tank"
    assert "lookout" in [goal.kind for goal in slight.decision.noted]


def test_a_goal_on_ground_that_the_unit_cannot_enter_is_reached_from_beside_it():
    state = position("~~......\n~~......\nred tank 7,0\nblue tank 7,1 stance=hold")
    sea, shore = state.board.cell((0, 0)), state.board.cell((1, 0))
    bot = extend("wedge", goals={"water": lambda state, unit: {sea: 99, shore: 50}})()
    decision = turn_of(bot, state)["tank"].decision
    assert decision.goal.cell == shore
    assert state.board.distance(decision.path[-1], shore) == 1


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (None, "gave None instead of a number; does each"),
        ("3", "gave '3' instead of a number"),
        ([1], r"gave \[1\] instead"),
        (1j, "gave 1j instead"),
        (math.nan, "gave nan, which is no number from"),
        (-math.inf, "gave -inf, which is no number from -1,000,000 to 1,000,000"),
        (10**400, "which is no number from"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_term_that_gives_nonsense_is_named_with_its_unit_and_hex(value, words):
    bot = extend("veteran", {"odd": lambda *_: value})()
    with pytest.raises(HexfrontError, match=rf"term 'odd' that, for the \w+ at .*hex .*{words}"):
        hexfront.play(position(FIGHT), [bot])


@pytest.mark.parametrize(
    ("value", "words"),
    [([5], "instead of a dict"), ({(1, 2): 1}, "no hex of the board"), ({-1: 1}, "no hex of")],
)
def test_so_is_a_goal(value, words):
    with pytest.raises(HexfrontError, match=f"goal 'odd' that, for the .*{words}"):
        hexfront.play(position(FIGHT), [extend("marshal", goals={"odd": lambda *_: value})()])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["vetran"], "veteran"),
        (["greedy"], "not the name of a bundled level"),
        (["human"], "not the name of a bundled level"),
        (["mybot.py"], "not the name of a bundled level"),
        ([None], "not the name of a bundled level"),
        (["veteran", [len]], "terms must be a dict"),
        (["veteran", {"a": 3}], r"'a' must be a function\(state, unit, cell\)"),
        (["veteran", {"a": lambda unit, cell: 0}], r"function\(state, unit, cell\): too many"),
        (["veteran", {"T": lambda *_: 0}], "cannot be called T"),
        (["veteran", {1: lambda *_: 0}], "needs a line of text"),
        (["veteran", {}, {"a": lambda state, unit, cell: 0}], r"function\(state, unit\)"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(arguments, words):
    with pytest.raises(HexfrontError, match=words):
        extend(*arguments)


BOT = """import hexfront

def wary(state, unit, cell):
    print("thinking")
    return {}

Bot = hexfront.extend("wedge", terms=dict(wary=wary))
"""


def test_explain_shows_the_term_of_a_file_under_the_settings_that_follow_it(tmp_path):
    (bot := tmp_path / "mine.py").write_text(BOT.format("-2.5"))
    (tmp_path / "flat.toml").write_text("[geography]\npeak = 1.0")
    shown = command("explain", "two-targets", "--ai", f"{bot}={tmp_path / 'flat.toml'}", "--json")
    rows = json.loads(shown.stdout)["decisions"][0]["ratings"]
    assert {row["terms"]["wary"] for row in rows} == {-2.5}
    assert max(row["G"] for row in rows) == 1
    assert "wary -2.5" in command("explain", "two-targets", "--ai", bot).stdout


@pytest.mark.slow
def test_a_term_that_raises_forfeits_in_the_arena_with_its_name_and_line(tmp_path):
    (bot := tmp_path / "mine.py").write_text(BOT.format("1 / (state.round - 2)"))
    duel = DATA / "maps" / "duel-1.tmx"
    run = command("arena", duel, "--players", f"{bot},idle", "--games", 1, "--jobs", 1)
    said = " ".join(run.stdout.split())
    assert "has a term 'wary' that, for the " in said
    assert "raised ZeroDivisionError: division by zero (mine.py, line 5)" in said


def test_it_takes_over_from_its_level_in_mid_turn_with_that_levels_memory(tmp_path):
    (bot := tmp_path / "same.py").write_text('import hexfront\nBot = hexfront.extend("veteran")')
    hexfront.play(sample("duel-1"), ["veteran"], rounds=4, save=(save := tmp_path / "a.hexsave"))

    def decisions(player):
        shown = command("explain", save, "--round", 3, "--step", 1, "--ai", player, "--json")
        return json.loads(shown.stdout)["decisions"]

    assert decisions(bot) == decisions("veteran")
