"""Saving, loading, replaying and taking over, in a real window."""

from threading import Event

import pytest
from msgspec.structs import replace

from hexfront.authoring.text_positions import write_as_map
from hexfront.cli.play import open_game
from hexfront.local.game import Game
from hexfront.local.save_names import save_path
from hexfront.players.decision import Decision
from hexfront.players.registry import parse_seat
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.session.record import Checkpoint, MatchStep
from hexfront.storage.saves.files import list_saves, read_save, saves_folder
from tests.support import position, unit_at

DUEL = """
    ..........
    ..........
    ..........
    red tank 0,1
    red infantry 0,2
    blue tank 9,1
    blue infantry 9,0
    set title=Duel
"""


def play_two_rounds(driver):
    driver.battle(DUEL, players="human,wedge")
    driver.click(0, 2)
    driver.click(1, 2)
    driver.press("e", "enter", "e", "enter")


def bot_match(tmp_path, body):
    file = tmp_path / "mine.py"
    file.write_text(f"from hexfront import *\nclass Bot:\n  def decide(self, view):\n    {body}\n")
    return Match(position(DUEL), {0: Seat("human"), 1: parse_seat(str(file))})


def test_a_named_save_is_made_and_loaded_by_clicks(driver):
    play_two_rounds(driver)
    saved = state_hash(driver.state)
    driver.click("Menu")
    driver.click("Save")
    driver.click("Save")
    driver.press("e", "enter")
    assert state_hash(driver.state) != saved
    driver.window.show_title()
    driver.click("Load or replay")
    driver.click("Duel round 3")
    assert state_hash(driver.state) == saved
    assert "Round 2 · Colonel Voss's turn" in driver.text, "the log is back too"


def test_a_named_save_is_made_and_loaded_by_keys(driver):
    play_two_rounds(driver)
    saved = state_hash(driver.state)
    driver.press("ctrl+s")
    driver.type("My été 22")
    driver.press("backspace", "enter")
    assert state_hash(read_save(save_path("My été 2")).present) == saved

    driver.press("ctrl+s")
    driver.type("My été 2")
    assert "will be replaced" in driver.text
    driver.press("escape", "escape")
    driver.focus("Load")
    driver.press("enter")
    driver.focus("My été 2")
    driver.press("enter")
    assert state_hash(driver.state) == saved


@pytest.mark.parametrize("name", ["../../out", "/etc/x", "a\\b:c", "", "..", "x" * 999, "\0"])
def test_any_name_stays_in_the_saves_folder(name):
    assert save_path(name).parent == saves_folder()
    assert 0 < len(save_path(name).stem) <= 60


def test_each_turn_is_autosaved_and_continue_resumes_in_mid_turn(driver):
    driver.window.show_title()
    assert "Continue" not in driver.buttons
    play_two_rounds(driver)
    assert [(save.path.stem, save.round) for save in list_saves()] == [("Autosave - Duel", 3)]

    driver.press("n", "enter")
    driver.click("Wait")
    left_at = state_hash(driver.state)
    driver.click("Menu")
    driver.click("Main menu")
    driver.click("Continue")
    assert state_hash(driver.state) == left_at


def rounds_saved():
    return {save.path.stem: save.round for save in list_saves()}


def test_a_new_game_or_a_restart_leaves_the_autosave_of_another_game_alone(driver):
    play_two_rounds(driver)
    driver.battle(DUEL)
    driver.press("e", "enter")
    assert rounds_saved() == {"Autosave - Duel": 3, "Autosave - Duel (2)": 2}
    driver.click("Menu")
    driver.click("Restart")
    driver.click("Restart")
    driver.press("e", "enter", "e", "enter", "e", "enter")
    assert rounds_saved() == {
        "Autosave - Duel": 3,
        "Autosave - Duel (2)": 2,
        "Autosave - Duel (3)": 4,
    }


def test_a_title_too_long_for_a_name_still_gets_an_autosave_for_each_game(driver):
    for _ in range(2):
        driver.battle(DUEL.replace("Duel", "Long" * 30))
        driver.press("e", "enter")
    assert len(list_saves()) == 2


def test_a_resumed_game_goes_on_in_its_autosave_but_never_in_a_named_save(driver):
    driver.battle(DUEL)
    driver.press("e", "enter", "e", "enter")
    driver.window.show_title()
    driver.click("Continue")
    driver.press("e", "enter")
    driver.start(open_game("Autosave - Duel", None, None, None, ("human",)))
    driver.press("e", "enter")
    assert rounds_saved() == {"Autosave - Duel": 5}
    driver.start(Game.from_save(driver.screen.game.save("Mine")))
    driver.press("e", "enter")
    assert rounds_saved() == {"Autosave - Duel": 5, "Mine": 5, "Autosave - Duel (2)": 6}


@pytest.mark.parametrize(("rounds", "kept"), [(1, [2]), (4, [2, 5])])
def test_a_reloaded_map_takes_over_the_autosave_of_a_short_game_only(
    driver, tmp_path, rounds, kept
):
    write_as_map(path := tmp_path / "mine.tmx", DUEL)
    first = driver.start(Game.from_map(path, {1: Seat("idle")}))
    driver.press(*["e", "enter"] * rounds)
    write_as_map(path, DUEL + "red flak 1,1", overwrite=True)
    driver.until(lambda: driver.screen is not first)
    driver.press("e", "enter")
    assert sorted(rounds_saved().values()) == kept


def test_a_save_is_deleted_only_after_a_question(driver):
    play_two_rounds(driver)
    driver.window.show_title()
    driver.click("Load or replay")
    driver.click("Delete")
    driver.press("enter")
    assert len(list_saves()) == 1
    driver.click("Delete")
    driver.click("Delete it")
    assert list_saves() == [] and "There are none yet" in driver.text
    driver.click("Close")
    assert "Continue" not in driver.buttons


def test_a_game_that_cannot_be_saved_is_not_left_unasked(driver):
    saves_folder().write_text("a file where the folder should be")
    play_two_rounds(driver)
    driver.click("Menu")
    driver.click("Main menu")
    assert "cannot be written" in driver.text
    driver.click("Stay")
    assert driver.state.round == 3


def test_a_damaged_save_gets_a_message(driver):
    play_two_rounds(driver)
    driver.window.show_title()
    path = list_saves()[0].path
    path.write_bytes(cut := path.read_bytes()[:-200])
    driver.click("Continue")
    assert "cut off" in driver.text and path.name in driver.text
    assert path.read_bytes() == cut


def test_a_save_whose_bot_is_missing_asks_who_plays(driver, tmp_path):
    Game(bot_match(tmp_path, "return Decision([EndTurn()])")).save("with a bot")
    driver.window.show_title()
    driver.click("Continue")
    assert "A player is missing" in driver.text
    driver.click("Play")
    assert driver.screen.game.match.seats[1].name == "veteran"


@pytest.mark.parametrize(
    ("body", "reason"),
    [("return 1 / 0", "ZeroDivisionError"), ("return Decision([Order(99, 0)])", "NO_SUCH_UNIT")],
)
def test_a_faulty_bot_forfeits(driver, tmp_path, body, reason):
    driver.start(Game(bot_match(tmp_path, body)))
    driver.press("e", "enter")
    assert "Blue forfeits" in driver.text and reason in driver.text
    driver.press("enter")
    assert "Victory" in driver.text


def test_the_window_answers_while_a_bot_thinks(driver):
    screen, go_on = driver.battle(DUEL), Event()

    class Slow:
        def decide(self, view):
            go_on.wait()
            return Decision([EndTurn()])

    screen.game.match.bots[1], driver.patient = Slow(), False
    try:
        driver.press("e", "enter")
        driver.tick(30)
        driver.press("f1")
        assert "Help" in driver.text and driver.state.to_move == 1
    finally:
        go_on.set()
    driver.press("escape")
    driver.settle()
    assert driver.state.round == 2


def test_an_unexpected_error_saves_the_game_first(driver, monkeypatch):
    from hexfront.ui.launch import run_window

    screen = driver.battle(DUEL)
    driver.click(0, 2)
    driver.click(1, 2)
    monkeypatch.setattr("pyglet.app.run", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError, match=r"The game was saved first, as .*Rescued - Duel"):
        run_window(driver.window, lambda window: None)
    assert read_save(list_saves()[0].path).present == screen.game.match.state


def replay_of_two_rounds(driver):
    play_two_rounds(driver)
    played = driver.screen.game.match
    driver.window.show_title()
    driver.click("Load or replay")
    driver.click("Replay")
    return played


def test_a_replay_steps_and_scrubs_both_ways(driver):
    played = replay_of_two_rounds(driver)
    last, screen = len(played.steps), driver.screen

    def shows(step):
        wanted = state_hash(played.moment(step).state)
        return screen.viewpoint.debug.step == step and state_hash(screen.scene.view) == wanted

    assert shows(0)
    driver.press("period", "shift+period", "greater", "comma", "shift+comma")
    assert shows(1)
    driver.click("Turn »")
    assert shows(2)
    driver.click("Play")
    assert shows(last)
    driver.press("home")
    assert shows(0)
    timeline = driver.spot("Timeline").box
    driver.drag(timeline.centre, (timeline.right + 50, timeline.centre[1]))
    assert shows(last)
    driver.click_pixel((timeline.left + timeline.width * 3 / last, timeline.centre[1]))
    assert shows(3)


def test_taking_over_plays_on_from_there_and_leaves_the_save_alone(driver):
    replay_of_two_rounds(driver)
    original = save_path("Autosave - Duel").read_bytes()
    driver.press("pagedown")
    driver.click("Take over")
    driver.choose("Blue player", "Human")
    driver.click("Play")
    driver.click(9, 0)
    driver.click(8, 0)
    driver.press("e", "enter")
    assert (driver.state.round, unit_at(driver.state, 8, 0).kind) == (2, "infantry")
    assert save_path("Autosave - Duel").read_bytes() == original
    assert read_save(save_path("Taken over - Duel")).present == driver.state


def test_the_replay_of_an_unfinished_game_keeps_the_fog_until_asked(driver):
    driver.window.replay(Game(driver.battle(DUEL + "set fog=true").game.match))
    driver.hover(9, 1)
    assert "Tank" not in driver.text
    driver.press("v")
    assert "Tank" in driver.text


def test_a_replay_that_comes_to_a_step_that_it_cannot_play_says_so(driver):
    match = Match(position(DUEL), {0: Seat("human"), 1: Seat("human")})
    checkpoint = Checkpoint(1, match.state, (None,) * 4)
    record = replace(match.record(), steps=(MatchStep((Order(99, 0),)),), checkpoint=checkpoint)
    driver.window.replay(Game(Match.from_record(record)))
    assert "differently" not in driver.text
    driver.press("period")
    driver.tick()
    assert "differently by step 1" in driver.text


def test_a_name_in_any_script_can_be_typed(driver):
    driver.battle(DUEL)
    driver.press("ctrl+s")
    driver.type("किला क्\u200dष")
    driver.press("enter")
    assert [save.path.stem for save in list_saves()] == ["किला क्\u200dष"]
