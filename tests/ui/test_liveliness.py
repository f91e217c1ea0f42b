"""What the window tells of a battle as it goes, and how it looks and sounds."""

from typing import get_args

import pytest

from hexfront.rules.scenario import Climate
from hexfront.storage.rulesets import load_rules
from hexfront.storage.skirmishes import Score, read_skirmishes, skirmishes_path
from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.kit.assets import effect_frames, sound_path

DUEL = """
    ........
    ....~~~.
    ........
    red tank 1,0
    blue infantry 3,0 hp=1
"""
ROUT = """
    ..........
    ..........
    red tank 0,0
    red tank 0,1
    red hq 1,0
    blue infantry 9,1 hp=3
    set round=6
"""


def test_two_like_targets_are_told_apart(driver):
    driver.battle("....\n....\n....\nred tank 1,1\nblue infantry 2,1\nblue infantry 2,2 hp=4")
    driver.click(1, 1)
    driver.click(1, 1)
    assert {"Attack infantry A", "Attack infantry B"} <= set(driver.buttons)
    assert "Deals 4 of 4, takes 0 · kills" in driver.text


def test_the_deadline_and_the_points_needed_are_on_screen(driver):
    driver.battle(
        f"{DUEL}\nneutral town 0,2 key\nset points_to_win=7 survive=blue:12 points_blue=2"
    )
    assert all(words in driver.text for words in ("Round 1 of 12", "0 of 7 pts", "Enemy 2"))


def test_the_log_waits_for_the_animation(driver):
    screen = driver.battle(DUEL.replace("hp=1", ""))
    driver.window.change_settings(animation="normal")
    driver.click(1, 0)
    driver.click(3, 0)
    screen.give(screen.selection.aim.order)
    driver.frame()
    assert screen.animating and "Tank hit infantry" not in driver.text
    driver.settle()
    driver.frame()
    assert "Tank hit infantry" in driver.text


def test_after_a_hand_over_the_board_plays_what_that_side_saw(driver):
    field = "..............\n" * 2 + "red tank 0,0\nred infantry 0,1\nblue tank 6,0\nset fog=true"
    screen = driver.battle(field, "human,human")
    driver.window.change_settings(animation="normal", warn_of_idle_units=False)
    driver.click("Ready")
    driver.click(0, 1)
    driver.click(1, 1)
    driver.click(0, 0)
    driver.click(4, 0)
    driver.press("e")
    screen.key_pressed("enter")
    moved = [event.unit.kind for event in screen.unplayed.events if hasattr(event, "path")]
    assert screen.viewer == 1 and moved == ["tank"]


def test_a_hopeless_ai_concedes_and_may_be_refused(driver):
    driver.battle(ROUT)
    assert f"The enemy concedes\n{driver.screen.commanders[1].name} can see" in driver.text
    driver.click("Fight on")
    driver.window.change_settings(warn_of_idle_units=False)
    driver.press("e")
    assert "concedes" not in driver.text
    driver.battle(ROUT)
    driver.click("Accept")
    assert driver.state.outcome.reason == "surrender" and "Victory" in driver.text


@pytest.mark.parametrize(
    "hope",
    [
        "set survive=blue:9",
        "blue tank 9,0\nblue tank 8,0",
        "blue tank 9,0 arrives=9",
    ],
)
def test_an_ai_with_any_hope_fights_on(driver, hope):
    driver.battle(f"{ROUT}\n{hope}")
    assert "concedes" not in driver.text and "Round 6" in driver.text


def win(driver):
    driver.battle(DUEL)
    driver.click(1, 0)
    driver.click(3, 0)
    driver.click(3, 0)


def test_the_result_names_the_best_unit_and_the_score_is_kept(driver):
    win(driver)
    assert "Best unit: tank, with 1 damage and 1 kill." in driver.text
    win(driver)
    assert "Against Idle: 2 won, 0 lost; best 1 round." in driver.text
    assert read_skirmishes().maps == {"Random maps": {"idle": Score(won=2, fastest=1)}}


def test_a_damaged_score_file_is_named_and_left_alone(driver):
    skirmishes_path().parent.mkdir(parents=True, exist_ok=True)
    skirmishes_path().write_text("maps = 3")
    win(driver)
    assert "The result was not kept" in driver.text and skirmishes_path().read_text() == "maps = 3"


def test_a_wreck_stays_until_the_kill_is_undone(driver):
    screen = driver.battle(f"{DUEL}\nblue tank 7,2")
    cell = driver.state.board.cell((3, 0))
    driver.click(1, 0)
    driver.click(3, 0)
    driver.click(3, 0)
    assert screen.scene.ambience.wreck_sprites(cell)
    driver.press("z")
    assert not screen.scene.ambience.wreck_sprites(cell)


@pytest.mark.parametrize("calm", [False, True])
def test_water_moves_unless_motion_is_reduced(driver, calm):
    driver.battle(DUEL)
    driver.window.change_settings(animation="normal", reduced_motion=calm)
    before = driver.frame().tobytes()
    driver.tick(30)
    assert (driver.frame().tobytes() == before) == calm


def test_music_has_its_own_volume_and_follows_the_screen(driver):
    driver.window.show_title()
    driver.window.change_settings(music=20)
    driver.tick()
    assert driver.window.speaker.music == ("title", 0.2)
    driver.battle(DUEL)
    driver.tick()
    assert driver.window.speaker.music == ("battle", 0.2) and sound_path("music_battle").exists()


def test_weapons_differ_and_all_have_their_art(app):
    from hexfront.ui.board.weapons import weapon_of

    kinds = {name: kind for name, kind in load_rules().units.items() if kind.armed}
    weapons = {name: weapon_of(kind) for name, kind in kinds.items()}
    assert weapons.pop("halftrack") == weapons["infantry"]
    assert len(set(weapons.values())) == len(weapons)
    for weapon in weapons.values():
        assert effect_frames(weapon.shot) and effect_frames(weapon.impact)
        assert sound_path(weapon.sound).exists()


@pytest.mark.parametrize("terrain", ["plain", "forest", "hill", "mountain", "sea", "wall"])
def test_each_climate_has_a_look_of_its_own(terrain):
    tiles = {
        terrain_image(terrain, ("plain",) * 6, 1, True, c).tobytes() for c in get_args(Climate)
    }
    assert len(tiles) == len(get_args(Climate))


@pytest.mark.slow
def test_a_skirmish_gets_its_funds_head_start_names_and_shape(driver):
    driver.window.show_skirmish()
    driver.frame()
    driver.click("Random map")
    driver.click("Shape the map")
    driver.choose("Sides", "Three")
    driver.choose("Climate", "Snow")
    driver.choose("Coast and ports", "On")
    driver.click("Done")
    driver.await_fair_funds()
    own = [books.funds for books in driver.screen.setup.reading.state.sides]
    driver.choose("Funds", "+5 funds")
    driver.click("Red player")
    assert "Marshal" in driver.buttons and "Camper" not in driver.buttons
    driver.choose("Head start", "+20 funds")
    driver.click("Give a name")
    driver.type("Ada")
    driver.press("enter", "escape")
    driver.click("Start")
    state = driver.state
    assert [state.sides[side].funds - own[side] for side in state.scenario.sides] == [25, 5, 5]
    assert state.scenario.story.climate == "snow" and "Ada" in driver.text
    assert any(site.kind == "port" for site in state.board.sites.values())


def test_a_victory_over_a_crown_does_not_read_as_a_loss(driver):
    driver.battle("...\nred tank 0,0\nblue infantry 1,0 hp=1 vip\nblue infantry 2,0")
    for column in (0, 1, 1):
        driver.click(column, 0)
    assert "Victory" in driver.text and "The losing side's crowned unit" in driver.text
