import pytest

from hexfront.authoring.library import list_maps
from hexfront.campaign.lesson import Lesson
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.storage.saves.files import decode_save, encode_save
from tests.support import position, unit_at

TUTORIALS = [entry for entry in list_maps() if entry.group == "tutorials"]
DRILL = """
    ..............
    red tank 0,0
    red infantry 1,0
    blue infantry 13,0
    step 3,0 order=1 text=Drive until='red tank here'
    step 3,0 order=2 text=Rest until='round 2'
    step 10,0 order=3 text=Onward until='red tank here'
    step 13,0 order=4 text=Win
"""


@pytest.fixture
def match():
    return Match(position(DRILL), {0: Seat("human"), 1: Seat("idle")})


def move(match, column, to):
    return Order(unit_at(match.state, column, 0).id, match.state.board.cell((to, 0)))


def play(match, command):
    match.command(command)
    while not (match.human_to_move or match.state.outcome):
        match.play(match.ask())


def test_undo_and_redo_carry_the_lesson_with_them(match):
    lesson = Lesson(match)
    play(match, move(match, 0, 3))
    assert lesson.step.text == "Rest"
    match.undo()
    assert lesson.step.text == "Drive"
    match.redo()
    assert lesson.step.text == "Rest"


def test_another_move_after_an_undo_does_not_inherit_the_step(match):
    lesson = Lesson(match)
    play(match, move(match, 0, 3))
    assert lesson.done == 1
    match.undo()
    play(match, move(match, 0, 2))
    assert lesson.done == 0


def test_a_step_that_one_command_can_finish_takes_no_other(match):
    lesson = Lesson(match)
    assert lesson.allows(move(match, 0, 3))
    assert not any(map(lesson.allows, (move(match, 0, 4), move(match, 1, 3), EndTurn())))
    play(match, move(match, 0, 3))
    assert lesson.answers() == [EndTurn()]


def test_a_longer_step_leaves_the_player_free_and_a_done_one_stays_done(match):
    lesson = Lesson(match)
    play(match, move(match, 0, 3))
    play(match, EndTurn())
    assert all(map(lesson.allows, (move(match, 3, 2), move(match, 1, 0), EndTurn())))
    play(match, move(match, 3, 2))
    assert (lesson.step.text, lesson.began_at, lesson.previous_began_at) == ("Onward", 3, 1)


def test_a_save_resumes_at_its_step(match):
    play(match, move(match, 0, 3))
    play(match, EndTurn())
    loaded = Match.from_record(decode_save(encode_save(match.record()).decode(), "a save"))
    assert Lesson(loaded).step.text == "Onward"


@pytest.mark.parametrize("entry", TUTORIALS, ids=lambda entry: entry.name)
@pytest.mark.slow
def test_every_allowed_choice_leads_on_to_the_last_step(entry):
    match = Game.from_map(entry.path).match
    lesson, seen, ends = Lesson(match), set(), []

    def explore():
        done, start = lesson.done, len(match.steps)
        if (key := (done, state_hash(match.state))) in seen:
            return
        seen.add(key)
        assert not match.state.outcome
        if done == len(lesson.steps) - 1:
            ends.append(key)
            return
        assert lesson.answers(), f"No command finishes step {done + 1}"
        for command in lesson.answers():
            play(match, command)
            assert lesson.done == done + 1
            explore()
            match.rewind(start)

    explore()
    assert ends
