"""A review finds the turn that lost a game, and judges it by what its side could see."""

import json
import re
from itertools import pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from hexfront.authoring.text_positions import read_position
from hexfront.players.decision import Decision
from hexfront.review import blame
from hexfront.review.playouts import loss_after_playouts
from hexfront.review.review import Review
from hexfront.review.tree import Analyst
from hexfront.review.turns import as_far_as_legal, fewest, whole_turn
from hexfront.rules.commands import Build, EndTurn, Order
from hexfront.rules.state import Mine
from hexfront.rules.victory import victors
from hexfront.session.foresight import Variation, legal_moves
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import read_save, write_save
from tests.ai.support import match_of, play_rounds
from tests.support import DATA, hexfront, position, unit_at

FIELD = "\n".join(["..............."] * 5)
APART = f"{FIELD}\nred tank 0,0\nblue tank 14,0"
GUN_AND_TANKS = f"""{FIELD}
    red howitzer 1,2
    red tank 0,1
    red infantry 0,3
    blue tank 12,1
    blue tank 12,3
"""


def blunder(text, start=(1, 2), end=(5, 2), rounds=5, rules=None):
    """Red gives one order, and then `veteran` plays both sides."""
    match = match_of(read_position(text, rules) if rules else position(text), "veteran", "veteran")
    unit = unit_at(match.state, *start)
    match.play(Decision([Order(unit.id, match.state.board.cell(end))]))
    match.play(Decision([EndTurn()]))
    play_rounds(match, rounds)
    return match


def review_of(game):
    """Of a match, or of the save with this name."""
    saved = isinstance(game, str)
    review = Review(read_save(DATA / "reviews" / f"{game}.hexsave") if saved else game.record())
    list(review.work())
    return review


@pytest.fixture(scope="module")
def lost():
    return blunder(GUN_AND_TANKS.replace("12,", "11,"))


def test_a_gun_left_before_two_tanks_is_the_turning_point(lost):
    mistake = review_of(lost).mistakes[0]
    assert (mistake.round, mistake.side) == (1, 0)
    moved, where = mistake.text.split(", where ")
    assert moved == "Red moved the howitzer at 1,2 to 5,2" and "could destroy it." in where
    assert "the tank at 11,1" in where and "the tank at 11,3" in where
    assert {move.command.target for move in mistake.punishment} == {mistake.hexes[0]}
    assert 0 < mistake.loss <= 1 - mistake.chance
    assert mistake.better != mistake.played


def test_chances_add_up_and_end_in_certainty():
    match = blunder(GUN_AND_TANKS, rounds=30)
    scoreboards = review_of(match).scoreboards
    assert all(sum(each.chances.values()) == pytest.approx(1) for each in scoreboards)
    assert all(0 < each.chances[0] < 1 for each in scoreboards[:-1])
    assert scoreboards[-1].chances[victors(match.state)[0]] == 1


def test_a_missed_win_is_named_and_the_better_turn_wins():
    text = f"{FIELD}\nred tank 1,2\nblue infantry 4,2 hp=2 vip\nblue tank 6,1\nblue tank 6,3"
    mistake = review_of(blunder(text, end=(0, 2))).mistakes[0]
    win = "the tank at 1,2 destroys the crowned infantry at 4,2"
    assert mistake.text == f"Red could have won in this turn: {win}."
    assert victors(as_far_as_legal(mistake.view, mistake.better)[1]) == (0,)


def test_under_fog_nobody_is_blamed_for_enemies_that_it_could_not_see():
    match = blunder(GUN_AND_TANKS.replace("12,", "11,") + "set fog=true")
    assert not unit_at(match.state, 5, 2) or unit_at(match.state, 5, 2).kind != "howitzer"
    assert [each for each in review_of(match).mistakes if each.step == 0] == []


def test_nobody_is_blamed_for_a_mine():
    units = "red tank 1,2 rank=2\nred tank 0,1\nblue tank 14,1\nblue tank 14,3"
    state = read_position(f"{FIELD}\n{units}", load_rules("frontline"))
    tank, mined = unit_at(state, 1, 2), state.board.cell((2, 2))
    match = match_of(replace(state, mines={mined: Mine(1, 10)}), "veteran", "veteran")
    match.play(Decision([Order(tank.id, mined)]))
    match.play(Decision([EndTurn()]))
    play_rounds(match, 3)
    assert not match.state.army.get(tank.id)
    assert [each for each in review_of(match).mistakes if each.step == 0] == []


def test_the_command_gives_turns_and_mistakes_as_json(lost, tmp_path):
    write_save(save := tmp_path / "lost.hexsave", lost.record())
    data = json.loads(hexfront("review", save, "--json").stdout)
    assert [(t["round"], t["side"]) for t in data["turns"][:3]] == [
        (1, "red"),
        (1, "blue"),
        (2, "red"),
    ]
    assert data["turns"][0]["chances"]["red"] < data["start"]["chances"]["red"]
    assert data["mistakes"][0].keys() >= {"round", "side", "loss", "text"}
    assert data["mistakes"][0]["text"] in hexfront("review", save).stdout


def test_explain_goes_back_to_a_round_and_a_step(lost, tmp_path):
    write_save(save := tmp_path / "lost.hexsave", lost.record())
    second = json.loads(hexfront("explain", save, "--round", 2, "--json").stdout)
    assert (second["round"], second["side"]) == (2, "red")
    assert json.loads(hexfront("explain", save, "--step", 2, "--json").stdout)["side"] == "blue"
    assert "it has rounds 1 to" in hexfront("explain", save, "--round", 99).stderr


def test_a_map_has_nothing_to_review():
    result = hexfront("review", "ash-ford")
    assert result.exit_code == 1 and "is not a save" in result.stderr


def test_a_better_turn_ends_where_it_wins_with_orders_left_over():
    save = DATA / "reviews" / "missed-rout.hexsave"
    mistake = review_of("missed-rout").decisive()
    moves = list(legal_moves(mistake.view, mistake.better))
    assert len(moves) == len(mistake.better) and moves[-1].after.outcome.reason == "rout"
    (listed,) = (
        each["better"]
        for each in json.loads(hexfront("review", save, "--json").stdout)["mistakes"]
        if each["decisive"]
    )
    assert len(listed) == len(moves) and listed[-1] in hexfront("review", save).stdout


def test_a_win_that_slipped_is_named_though_the_side_was_still_far_ahead():
    mistake = review_of("win-let-slip").decisive()
    assert (mistake.round, mistake.side) == (4, 0)
    assert re.search(r"tank at (4,3|1,1) destroys the crowned infantry at 7,3\.$", mistake.text)
    assert victors(as_far_as_legal(mistake.view, mistake.better)[1]) == (0,)


def test_a_move_that_lost_on_the_spot_is_named_with_the_objective_that_it_failed():
    (mistake,) = review_of("lost-on-the-spot").mistakes
    assert mistake.text == (
        "Red lost on the spot by this order: the tank at 2,3 moves to 5,3. "
        "That failed the objective “Keep out of the mines”."
    )
    assert not as_far_as_legal(mistake.view, mistake.better)[1].outcome


def test_a_ranked_unit_that_was_thrown_away_is_named_even_in_a_won_game():
    (mistake,) = (each for each in review_of("elite-lost").mistakes if "Marlow" in each.text)
    assert (mistake.round, mistake.side) == (6, 0) and mistake.chance > 0.9
    assert "elite tank (Marlow) at 11,4 to 13,6, where the rockets at 16,5 could" in mistake.text


def test_a_ranked_unit_that_had_no_way_out_is_no_mistake():
    ring = "".join(f"blue tank {at}\n" for at in ("0,1", "1,0", "3,2", "4,2"))
    text = f"{FIELD}\nred howitzer 0,0 rank=2 hp=1\nred infantry 14,4\n{ring}"
    match = blunder(text, (14, 4), (14, 3), 1, load_rules("frontline"))
    assert not any(unit.rank for unit in match.state.army.of_side(0))
    assert not [each for each in review_of(match).mistakes if each.side == 0]


def test_taking_the_bait_is_what_lost_the_game():
    mistake = review_of("bait").decisive()
    assert mistake.side == 1 and mistake.round in (2, 3)


def test_the_chance_does_not_see_saw_as_a_bait_is_laid_taken_and_punished():
    laid, taken, punished = (each.chances[0] for each in review_of("bait").scoreboards[3:6])
    assert laid - 0.1 < taken < punished


@pytest.mark.parametrize("name", ["bait", "elite-lost"])
def test_each_unit_that_a_sentence_names_stood_where_it_says(name):
    mistakes = review_of(name).mistakes
    kinds = "|".join(mistakes[0].view.rules.units)
    for each in mistakes:
        turns = each.played, *(each.better[:count] for count in range(len(each.better)))
        states = [each.view, *(as_far_as_legal(each.view, turn)[1] for turn in turns)]
        named = re.findall(rf"({kinds})(?: \(.*?\))? at (\d+),(\d+)", each.text)
        assert re.search(r"\d,\d", each.text)
        for kind, *at in named if "build" not in each.text else ():
            there = [unit_at(state, *map(int, at)) for state in states]
            assert kind in [unit.kind for unit in there if unit], each.text


def test_nobody_gains_by_merely_having_moved():
    """Both sides let every turn go by, which is far less than the judge expects of them."""
    pieces = ("tank {},1", "tank {},3", "infantry {},2", "rockets {},0", "flak {},4")
    armies = [f"{side} {p.format(x)}" for side, x in (("red", 0), ("blue", 14)) for p in pieces]
    match = match_of(position("\n".join([FIELD, *armies])), "idle", "idle")
    play_rounds(match, 12)
    boards = review_of(match).scoreboards
    changes = [b.chances[b.side] - a.chances[b.side] for a, b in pairwise(boards)]
    assert abs(fmean(changes)) < 0.02


def turn(state, *orders):
    """Each order is the hex of a unit, the hex that it goes to, and an action or a target."""
    cell, commands = state.board.cell, []
    for start, to, *deed in orders:
        action = deed if not deed or deed == ["capture"] else ["attack", cell(deed[0])]
        commands.append(Order(unit_at(state, *start).id, cell(to), *action))
    return whole_turn(state, commands)


@pytest.mark.parametrize(
    ("pieces", "played", "better", "reply", "words"),
    [
        (
            "red tank 1,2\nblue howitzer 4,2 hp=3",
            [((1, 2), (0, 2))],
            [((1, 2), (3, 2), (4, 2))],
            [],
            "Red could have destroyed the howitzer at 4,2 with the tank at 1,2.",
        ),
        (
            "red tank 3,2 hp=3\nblue tank 4,2",
            [((3, 2), (3, 2), (4, 2))],
            [((3, 2), (2, 2))],
            [],
            "Red threw away the tank at 3,2 in an attack on the tank at 4,2.",
        ),
        (
            "red infantry 1,2\nneutral town 2,2",
            [],
            [((1, 2), (2, 2), "capture")],
            [],
            "Red ended the turn without moving a unit. "
            "Red passed up capturing the town at 2,2 with the infantry at 1,2.",
        ),
        (
            "red tank 1,2\nred hq 3,2\nblue infantry 5,2",
            [((1, 2), (0, 2))],
            [((1, 2), (3, 2))],
            [((5, 2), (3, 2), "capture")],
            "Red left the infantry at 5,2 free to start capturing the HQ at 3,2.",
        ),
        (
            "red infantry 1,2 vip hp=1\nblue tank 7,2",
            [((1, 2), (3, 2))],
            [((1, 2), (0, 2))],
            [((7, 2), (4, 2), (3, 2))],
            "Red left the enemy a winning reply: "
            "the tank at 7,2 destroys the crowned infantry at 3,2.",
        ),
        (
            "red tank 1,2",
            [((1, 2), (0, 2))],
            [((1, 2), (5, 2))],
            [],
            "Red moved the tank at 1,2 to 0,2, but it was needed at 5,2.",
        ),
    ],
)
def test_the_sentence_names_the_difference_between_two_turns(pieces, played, better, reply, words):
    start = position(f"{APART}\n{pieces}")
    moves = turn(start, *played)
    lines = Variation("", moves, turn(moves[-1].after, *reply)), Variation("", turn(start, *better))
    assert blame.costliest(*lines, lambda commands: 0.0).text == words


def test_funds_that_lay_idle_are_named_with_what_they_would_have_bought():
    start = position(f"{APART}\nred factory 2,2\nset round=2 funds_red=20")
    site, stay = start.board.cell((2, 2)), turn(start, ((0, 0), (0, 0)))
    lines = Variation("", stay), Variation("", whole_turn(start, [Build(site, "tank", site)]))
    words = "Red left 20 funds unspent, and did not build the tank at 2,2."
    assert blame.costliest(*lines, lambda commands: 0.0).text == words


def test_the_fewest_commands_are_found_without_trying_each_pair():
    tries = []
    assert fewest(range(1000), lambda kept: not tries.append(1) and {3, 700} <= {*kept}) == [3, 700]
    assert len(tries) < 100


def test_playouts_can_clear_a_turn_that_the_search_blames_and_blame_one_that_it_clears():
    start = position(GUN_AND_TANKS.replace("12,", "11,"))
    analyst, gun = Analyst(start), unit_at(start, 1, 2)
    before = analyst.node(start)
    safe, lost = (analyst.play(before, [Order(gun.id, start.board.cell((x, 2)))]) for x in (1, 5))
    assert loss_after_playouts(analyst.games, before, safe, lost, 0.2) < 0.1
    assert loss_after_playouts(analyst.games, before, lost, safe, 0.0) > 0.03
