"""Conditions that can never hold are named, and those that only look so are not."""

import pytest

from hexfront.authoring.text_positions import write_as_map
from tests.support import hexfront

SHORES = """
    ...~...
    ...~...
    red tank 0,0 name=Holt
    blue infantry 6,1
    blue town 6,0
    region 3,0 name=lake
    region 5,0 name=far
    trigger 0,1 when="round 2" then="set alarm"
"""
BRIDGED = "trigger 0,1 when='round 2' then='terrain bridge in lake'"


def report(tmp_path, when, more=""):
    write_as_map(
        path := tmp_path / "a.tmx", f"{SHORES}{more}\ntrigger 1,1 when='{when}' then='set x'"
    )
    return hexfront("check", path).stdout


@pytest.mark.parametrize(
    ("when", "why", "cure"),
    [
        ("red tank enters lake", "no such unit can get there", BRIDGED),
        ("Holt in far", "no such unit can get there", BRIDGED),
        ("red jet in far", "red has none", "red airfield 0,1"),
        ("3 red tank", "red has only 1", "red factory 0,1"),
        ("red infantry", "red has none", "trigger 0,1 when='round 4' then='give blue unit to red'"),
        ("2 Holt", "only 1 of that name", "red flak 1,0 group=holt arrives=3"),
        ("2 red town", "only 1 such building", "neutral town 1,0"),
        ("flag alarm 3", '"add alarm 1"', "trigger 0,1 when='turn red' then='add alarm 1' repeat"),
        ("red unit capturing", "no such unit can capture", "red infantry 1,0"),
        ("points red 1", "nothing on the map scores", "neutral town 1,0 key"),
    ],
)
def test_what_cannot_come_about_is_named_until_the_map_allows_it(tmp_path, when, why, cure):
    assert "can never hold" in (told := report(tmp_path, when)) and why in told
    assert "can never hold" not in report(tmp_path / "cured", when, cure)


@pytest.mark.parametrize(
    ("when", "never"),
    [
        ("turn red and turn blue", True),
        ("round 5 and round < 3", True),
        ("Holt and no Holt", True),
        ("funds red < 0", True),
        ("round 3 and round < 5", False),
        ("turn red and turn blue or round 9", False),
        ("turn red and not turn blue", False),
    ],
)
def test_facts_that_contradict_each_other(tmp_path, when, never):
    assert ("can never hold" in report(tmp_path, when)) == never
