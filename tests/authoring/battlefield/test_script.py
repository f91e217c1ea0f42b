"""What a map maker is told about a script, and what comes with one."""

import json

import pytest
from PIL import Image

from hexfront.authoring.battlefield.carried import Post
from hexfront.authoring.maps import Carried, load_map, read_map
from hexfront.authoring.text_positions import read_draft, read_position
from hexfront.authoring.tiled.writer import write_map
from hexfront.cli.opening import open_match
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.state import state_hash
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import read_save, write_save
from tests.support import frozen_rules, hexfront, unit_at

FIELD = """
    ..#...
    ..~...
    red tank 0,0 name=Holt
    red infantry 0,1 group=veterans
    blue tank 5,0 name="Long Meg"
    region 2,0 name=bridge
"""


@pytest.fixture
def written(tmp_path):
    def write(script):
        write_map(tmp_path / "a.tmx", read_draft(FIELD + script), frozen_rules(), overwrite=True)
        return tmp_path / "a.tmx"

    return write


def test_a_script_can_name_a_kind_with_a_sharp_s(tmp_path):
    (file := tmp_path / "own.toml").write_text('[units."Fußvolk"]\nbased_on = "infantry"', "utf-8")
    script = "red Fußvolk 1,1\ntrigger 0,0 when='red Fußvolk at 1,1' then='set Straße'"
    (trigger,) = read_position(FIELD + script, load_rules(file)).scenario.script.triggers
    assert (next(trigger.when.facts).subject.kind, trigger.then[0].name) == ("fußvolk", "strasse")


def told(path):
    return [f"{level}: {message}" for level, message in read_map(path).problems]


@pytest.mark.parametrize(
    ("when", "then", "meant"),
    [
        ("red unit in brige", "win red", "bridge"),
        ("red tnak in bridge", "win red", "tank"),
        ("rde tank", "win red", "red"),
        ("no Long Mge", "win red", "long_meg"),
        ("Holt inn bridge", "win red", "in"),
        ("round 2", "fnuds red +10", "funds"),
        ("round 2", "funds rde +10", "red"),
        ("round 2", "terrain see in bridge", "sea"),
        ("round 2", "set a; order Holt defnd bridge", "defend"),
        ("round 2", "say Holt (red tnak): Go.", "tank"),
    ],
)
def test_a_mistake_is_named_with_its_object_and_its_likely_meaning(written, when, then, meant):
    (message,) = told(written(f"trigger 1,1 name=Blast when='{when}' then='{then}'"))
    assert message.startswith("error") and 'object 5 "Blast"' in message
    assert f'Did you mean "{meant}"?' in message


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("trigger 0,0 then='win red'", "never fires"),
        ("trigger 0,0 when='Holt in bridge'", "does nothing"),
        ("trigger 0,0 when='round 2' then='win green'", "no green side"),
        ("trigger 0,0 when='round 1' then='win red'", "before its first move"),
        ("trigger 0,0 when='round 2' then='say Holt (holt.png): Go.'", "There is no file"),
        ("trigger 0,0 when='flag alram' then='set alarm'", 'Did you mean "alarm"?'),
        ("trigger 0,0 name=raid when='round 2' then='set a'\nblue jet 4,0 arrives=riad", '"raid"?'),
        ("objective 0,0 when='no Long Meg'", "says nothing to the player"),
        ("objective 0,0 name=a text=A when='round 2'\n" * 2, "a Name of its own"),
        ("blue jet 4,0 orders='hunt Hlot'", 'Did you mean "holt"?'),
        ("step 0,0 text=Go until='Holt enters bridge'", 'cannot use "enters"'),
        pytest.param(
            "trigger 0,0 when='round 2' then='set a;set b;set c'\n" * 501, "2,000", id="size"
        ),
        ("set players=human,veteran=lost.toml", "There is no file"),
        ("trigger 0,0 when='flag a' then='add a' repeat", "set itself off for ever"),
    ],
)
def test_other_faults(written, script, words):
    (message,) = told(written(script))
    assert words in message


def test_triggers_that_set_each_other_off_for_ever_are_found(written):
    circle = "trigger 0,0 name=Ping when='flag a{}' then='clear a; set b' repeat\n"
    circle += "trigger 0,0 name=Pong when='flag b{}' then='clear b; set a' {}"
    (message,) = told(written(circle.format("", "", "repeat")))
    assert "for ever" in message and "Ping" in message and "Pong" in message
    assert not told(written(circle.format("", "", "")))
    assert not told(written(circle.format(" and turn red", " and turn blue", "repeat")))


def test_a_map_that_has_these_classes_for_its_own_ends_plays_as_without_them(written):
    plain = load_map(written("")).state
    foreign = """
        trigger 1,1 when=onEnter then="open the door"
        trigger 1,1 when="round 3" then="spawn dragons"
        trigger 90,90
        objective 1,1 text="Find the key"
        objective 1,1 text="Loot" when="chest opened"
        region 90,90
        regions 1,1
        set flags="a=b"
    """
    state = load_map(written(foreign)).state
    assert state_hash(state) == state_hash(plain) and not state.scenario.triggers


def test_check_lists_the_script(written):
    script = "trigger 0,0 name=a when='round 2' then='set a'\nobjective 0,0 text=Go when='flag a'"
    report = json.loads(hexfront("check", written(script), "--json").stdout)
    assert report["regions"] == [{"name": "bridge", "hexes": [[2, 0]]}]
    assert report["triggers"] == [{"name": "a", "when": "round 2", "then": ["set a"]}]
    assert [each["state"] for each in report["objectives"]] == ["open"]


def test_a_save_keeps_a_portrait_without_its_file(written, tmp_path):
    Image.new("RGB", (600, 800), "teal").save(tmp_path / "holt.png")
    match = Game.from_map(written("trigger 0,0 when='round 1' then='say A (Holt.png): Go.'")).match
    write_save(tmp_path / "a.hexsave", match.record())
    (tmp_path / "holt.png").write_text("no picture")
    assert "not a PNG" in told(tmp_path / "a.tmx")[0]
    (effect,) = read_save(tmp_path / "a.hexsave").start.scenario.script.effects
    assert effect.portrait.png == match.start.events[-1].portrait.png != b""


def test_a_profile_beside_the_map_goes_to_the_player_that_the_map_names(written, tmp_path):
    (tmp_path / "Boss.toml").write_text('personality = "aggressive"')
    path = written("set players='human, Veteran = Boss.toml'")
    chosen = Game.from_map(path, {1: Seat("veteran")}).match
    for match in (Game.from_map(path).match, chosen, open_match(path).match):
        assert match.seats[1].settings["personality"] == "aggressive"
    other = Game.from_map(path, {1: Seat("commander")}).match
    assert other.seats[1].settings["personality"] != "aggressive"
    (tmp_path / "Boss.toml").write_text('personalty = "aggressive"')
    assert "did you mean 'personality'" in hexfront("check", path).stdout


def test_a_battle_starts_with_what_is_carried_over(written):
    path = written("set flags=saved=0\ntrigger 0,0 when='flag saved' then='funds red +1'")
    postings = load_map(path).contents.postings
    place = next(n for n, each in enumerate(postings) if each.piece.at == (0, 1))
    post = Post(Unit(8, "rockets", 0, 1, hp=2, name="Ada"), (0, 1))
    state = load_map(path, carried=Carried({"Saved": 1}, {0: 7}, {place: post})).state
    assert not told(path)
    assert (state.flags, state.sides[0].funds) == ({"saved": 1}, 8)
    ada = unit_at(state, 0, 1)
    assert (ada.kind, ada.name, ada.hp, state.army.counts[0]) == ("rockets", "Ada", 10, 2)
