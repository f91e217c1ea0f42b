"""A walk through the screens that a player reads. It goes by ids, so it works in any language."""

import time
from unittest.mock import patch

from hexfront.authoring.library import find_map
from hexfront.authoring.text_positions import read_position
from hexfront.local.game import Game
from hexfront.net import hosting
from hexfront.paths import MAPS
from hexfront.players.seat import Seat
from hexfront.puzzles.puzzles import BUNDLED_PUZZLES
from hexfront.session.match import Match
from hexfront.storage.expeditions import logbook_file
from hexfront.storage.rulesets import load_rules
from hexfront.text.translation import tr
from tests.review.test_review import GUN_AND_TANKS, blunder
from tests.support import DATA

FIGHT = """
    ..f.....
    ........
    ........
    red tank 1,1
    red infantry 0,2
    red factory 0,0
    neutral town 1,2 key
    blue tank 3,1 hp=2
    blue infantry 3,2 hp=1
    set funds=9 points_to_win=5 round_limit=20
"""
SPECIALISTS = """
    ........
    ........
    ........
    red sapper 1,1 rank=2
    blue ram 6,1
    set army_red=wardens army_blue=lancers funds=9
"""


def tour(driver):
    """Gives a name at each screen."""
    window = driver.window

    def press(id):
        spot = next(each for each in reversed(driver.screen.surface.spots) if each.id == id)
        driver.click_pixel(spot.box.centre)

    def ids():
        return [spot.id for spot in driver.screen.surface.spots]

    def wait(condition):
        driver.until(lambda: condition() or time.sleep(0.01))

    def visit(*ids, leave="escape"):
        for id in ids:
            press(id)
            yield id
            driver.press(leave)

    window.show_title()
    yield "title"
    yield from visit("unit_guide", "help", "puzzles", "load", "join", "host", "missions")
    press("settings")
    yield "settings"
    yield from visit("keys")
    window.show_rivals()
    yield "rivals"
    yield from _expedition(driver, press, visit)
    window.show_skirmish()
    yield "skirmish"
    yield from visit("player 1", "officer 0", "army 0")
    press("map None")
    yield from visit("shape")
    window.show_campaign(MAPS / "campaigns" / "dry-river" / "campaign.toml")
    yield "campaign"
    yield from visit("start")
    yield "army"
    yield from visit("buy")
    press("veteran Marlow")
    yield "dossier"
    yield from visit("refit", "history")
    press("deploy")
    yield "briefing"
    driver.press("escape")
    yield "battle with officers"
    yield from visit("officers", "objective")
    press("menu")
    yield from visit("group")
    driver.start(Game.from_map(find_map("1-move-and-fight")))
    driver.press("escape")
    yield "tutorial"
    yield from _abilities(driver, press, visit)
    driver.battle(FIGHT)
    driver.click(0, 0)
    yield "shop"
    driver.press("escape")
    driver.click(1, 1)
    driver.click(2, 2)
    yield "actions"
    driver.click(3, 1)
    driver.press("escape", "escape", "e")
    yield "end of turn"
    driver.battle(FIGHT)
    driver.click(1, 1)
    driver.click(3, 1)
    yield "forecast"
    driver.click(3, 1)
    driver.click(0, 2)
    driver.click(3, 2)
    driver.click(3, 2)
    yield "result"
    press("replay")
    yield "replay"
    driver.battle(FIGHT)
    driver.click(1, 1)
    driver.hover(2, 1)
    yield "danger"
    driver.press("h")
    wait(lambda: tr("Numbers") in driver.buttons and tr("Thinking…") not in driver.text)
    yield "hint"
    driver.press("escape")
    press("menu")
    yield "menu"
    yield from visit("save")
    driver.start(Game(blunder(GUN_AND_TANKS.replace("12,", "11,"), rounds=30)))
    wait(lambda: "graph" in ids())
    yield "defeat"
    press("review")
    wait(lambda: tr("Retry from here") in driver.buttons)
    yield "review"
    window.show_title()
    press("puzzles")
    press(str(BUNDLED_PUZZLES / "031.toml"))
    yield "puzzle"
    yield from _online(driver, press, wait, ids)


def _expedition(driver, press, visit):
    logbook_file().path.parent.mkdir(exist_ok=True)
    logbook_file().path.write_bytes((DATA / "expeditions-format-1.json").read_bytes())
    with patch("hexfront.expedition.vetting.verdict", return_value="fair"):
        driver.window.show_expedition()
        driver.until(lambda: not driver.screen.busy or time.sleep(0.001))
    yield "debriefing"
    press("go_on")
    yield "routes"
    press("give_up")
    press("answer 1")
    yield "summary"
    press("close")
    yield "outset"
    yield from visit("type")


def _abilities(driver, press, visit):
    state = read_position(SPECIALISTS, load_rules("theatre"))
    driver.start(Game(Match(state, {0: Seat("human"), 1: Seat("idle")})))
    yield from visit("armies", "weather")
    press("menu")
    yield from visit("guide")
    driver.click(1, 1)
    yield "abilities and perks"
    press("use mine")
    yield "aiming"
    driver.press("escape")
    driver.click(1, 1)
    yield "menu of abilities"


def _online(driver, press, wait, ids):
    driver.window.show_title()
    driver.window.change_settings(name="Ян")
    driver.patient = False
    try:
        with patch("hexfront.ui.online.host_screen.DEFAULT_PORT", 0):
            press("host")
            press("start")
            wait(lambda: "close" in ids())
        yield "seats"
        press("close")
        driver.press("escape")
        yield "network game"
        driver.press("f2")
        yield "chat"
        driver.window.show_title()
        press("games")
        yield "network games"
    finally:
        driver.patient = True
        driver.window.show_title()
        hosting.stop_serving()
