"""A map's story, as the player meets it."""

from PIL import Image, ImageChops

from hexfront.authoring.library import find_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.local.game import Game
from hexfront.players.seat import Seat

RIVER = """
    ...#....
    ...r....
    red tank 0,0 name=Holt
    blue infantry 7,1 stance=hold
    region 1,0 name=ford
"""


def walk(driver, start, end):
    driver.click(*start)
    driver.click(*end)
    if "Wait" in driver.buttons:
        driver.click("Wait")


def patch(driver, *at):
    x, y = driver.pixel(*at)
    return driver.frame().convert("RGB").crop((x - 20, y - 20, x + 20, y + 20))


def test_the_example_springs_its_ambush(driver):
    driver.start(Game.from_map(find_map("ambush-at-the-bridge"), {1: Seat("idle")}))
    assert "Destroy Long Meg" in driver.text and "Bonus: Take the town" in driver.text
    assert "blown" not in driver.text
    driver.click("To battle")
    walk(driver, (2, 3), (7, 3))
    assert "Major Holt\nThey have blown the bridge" in driver.text
    assert driver.screen.scene.view.army.counts[1] == 4


def test_changed_ground_is_drawn_and_undone(driver):
    driver.battle(RIVER + "trigger 0,0 when='Holt in ford' then='terrain sea at 3,0'")
    bridge = patch(driver, 3, 0)
    walk(driver, (0, 0), (1, 0))
    assert ImageChops.difference(patch(driver, 3, 0), bridge).getbbox()
    driver.press("ctrl+z")
    assert not ImageChops.difference(patch(driver, 3, 0), bridge).getbbox()


def test_objectives_show_their_state_up_to_the_result(driver):
    script = "objective 0,0 text=Wade when='Holt in ford' bonus\n"
    driver.battle(RIVER + script + "objective 0,0 text='Hold on' when='round 2'")
    walk(driver, (0, 0), (1, 0))
    assert "Bonus won: Wade" in driver.text
    driver.click("End turn")
    assert "Every main objective is met." in driver.text and "Bonus: Wade" in driver.text


def test_a_speaker_can_have_a_picture_of_the_maps_own(driver, tmp_path):
    Image.new("RGB", (300, 200), (255, 0, 255)).save(tmp_path / "a.png")
    write_as_map(tmp_path / "a.tmx", RIVER)
    trigger = '<object id="40" type="trigger"><properties><property name="when" value="round 1"/>'
    trigger += '<property name="then" value="say Ada (a.png): Go."/></properties></object>'
    text = (tmp_path / "a.tmx").read_text().replace("</objectgroup>", f"{trigger}</objectgroup>", 1)
    (tmp_path / "a.tmx").write_text(text)
    driver.start(Game.from_map(tmp_path / "a.tmx"))
    assert "Ada\nGo." in driver.text
    assert (255, 0, 255) in {c for _, c in driver.frame().convert("RGB").getcolors(10**6)}
