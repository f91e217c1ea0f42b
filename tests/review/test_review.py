"""A review finds the turn that lost a game, and judges it by what its side could see."""

import json

import pytest

from hexfront.players.decision import Decision
from hexfront.review.review import Review
from hexfront.review.turns import as_far_as_legal
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.victory import victors
from hexfront.session.foresight import legal_moves
from hexfront.storage.saves.files import read_save, write_save
from tests.ai.support import match_of, play_rounds
from tests.support import DATA, hexfront, position, unit_at

FIELD = "\n".join(["..............."] * 5)
GUN_AND_TANKS = f"""{FIELD}
    red howitzer 1,2
    red tank 0,1
    red infantry 0,3
    blue tank 12,1
    blue tank 12,3
"""


def blunder(text, start=(1, 2), end=(5, 2), rounds=5):
    """Red gives one order, and then `veteran` plays both sides."""
    match = match_of(position(text), "veteran", "veteran")
    unit = unit_at(match.state, *start)
    match.play(Decision([Order(unit.id, match.state.board.cell(end))]))
    match.play(Decision([EndTurn()]))
    play_rounds(match, rounds)
    return match


def review_of(match):
    review = Review(match.record())
    list(review.work())
    return review


@pytest.fixture(scope="module")
def lost():
    return blunder(GUN_AND_TANKS.replace("12,", "11,"))


def test_a_gun_left_before_two_tanks_is_the_turning_point(lost):
    mistake = review_of(lost).mistakes[0]
    assert (mistake.round, mistake.side) == (1, 0)
    assert mistake.text == "Red left the howitzer at 5,2 in reach of two tanks."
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
    assert mistake.text == "Red could have won in this turn."
    assert victors(as_far_as_legal(mistake.view, mistake.better)[1]) == (0,)


def test_under_fog_nobody_is_blamed_for_enemies_that_it_could_not_see():
    match = blunder(GUN_AND_TANKS.replace("12,", "11,") + "set fog=true")
    assert not unit_at(match.state, 5, 2) or unit_at(match.state, 5, 2).kind != "howitzer"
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
    review = Review(read_save(save))
    list(review.work())
    mistake = review.decisive()
    moves = list(legal_moves(mistake.view, mistake.better))
    assert len(moves) == len(mistake.better) and moves[-1].after.outcome.reason == "rout"
    (listed,) = (
        each["better"]
        for each in json.loads(hexfront("review", save, "--json").stdout)["mistakes"]
        if each["decisive"]
    )
    assert len(listed) == len(moves) and listed[-1] in hexfront("review", save).stdout
