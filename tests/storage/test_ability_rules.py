"""Reading abilities from a rule-set file, and checking one."""

import json

import pytest

from hexfront.errors import BadFile
from hexfront.storage.rulesets import load_rules
from tests.support import hexfront

MEND = "[units.infantry.abilities.mend]\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return write


def test_names_and_words_may_be_typed_loosely(file):
    text = '[Statuses."Dug In"]\ndefence = 1\n[units.Infantry.Abilities."Take Cover"]\n'
    rules = load_rules(
        file(text + 'Target = "Friend"\nOn = ["Forest"]\nthen = " Status Dug-In  2 ;"')
    )
    ability = rules.units["infantry"].abilities["take_cover"]
    assert ability.on == ("forest",)
    assert [(e.what, e.name, e.amount) for e in ability.effects] == [("status", "dug_in", 2)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MEND + 'then = "heel 3"', "mend.then: 'heel' is not an effect; did you mean 'heal'?"),
        (MEND + 'then = "heal"', "write 'heal' as in 'heal 3'"),
        (MEND + 'then = "heal 30"', "'heal' takes a number from 1 to 10"),
        (MEND + 'then = "heal tnak 3"', "no kind or group is called 'tnak'; did you mean 'tank'?"),
        (MEND + 'then = "status shy"', "no status is called 'shy'; the rule set has none"),
        (MEND + 'then = "learn it"', "'learn' cannot be used in an ability"),
        (MEND + 'then = "drop"', 'add target = "hex"'),
        (MEND + 'target = "hex"\nthen = "drop all"', "'drop' puts the unit itself"),
        (MEND + 'then = "damage 1, push 1"', "put ; between effects"),
        (MEND + 'then = "heal 1"\ndescription = "Aid."', "mend.description; choose from then,"),
        (MEND + 'then = ""', "say what it does"),
        (MEND + 'then = "sweep"\non = ["rivr"]', "did you mean 'river'?"),
        (MEND + 'target = "friend"', "mend lacks then"),
        ('schedule = ["rain"]', "schedule: no weather is called 'rain'"),
        ("[statuses.cheap]\ncost_percent = -5", "cost_percent is only for ranks"),
        ('[armies.a]\ntitle = "A"\nunits = ["ogre"]', "armies.a.units: no kind is called 'ogre'"),
        ('[army]\nmerge = true\n[units.tank.abilities.merge]\nthen = "heal 1"', "two abilities"),
        ('[units.depot]\nbased_on = "tank"\nsprite = "factory"', "is the picture of a building"),
    ],
)
def test_a_mistake_is_named(file, text, words):
    with pytest.raises(BadFile) as refusal:
        load_rules(file(text))
    assert words in str(refusal.value)


def test_check_takes_a_rule_set_and_gives_each_mistake_a_line(file):
    text = '[units.tank]\nfuel = 4\ncost = -1\n[units.ogre]\nbased_on = "tnak"\nhp = 3\n'
    path = file(text + MEND + 'target = "freind"\nthen = "heel 3; push 9"')
    result = hexfront("check", path, "--json")
    problems = [each["message"] for each in json.loads(result.stdout)["problems"]]
    words = ("based_on", "target", "tank.cost", "tank.fuel", "ogre.hp", "heel", "push")
    assert result.exit_code == 1
    assert [sum(word in line for line in problems) for word in words] == [1] * len(words)
    assert "abilities: 1" in hexfront("check", file(MEND + 'then = "heal 3"')).stdout
    assert hexfront("check", "frontline").exit_code == 0


def test_armies_are_listed_and_chosen(file):
    rules = file('[armies.north]\ntitle = "North"\ntrait = [{ move = 1 }]')
    assert json.loads(hexfront("list", "--json").stdout)["rules"][0]["armies"] == []
    arena = ("arena", "--generated", "--players", "wedge,wedge", "--rules", rules, "--games", 2)
    result = hexfront(*arena, "--armies", "nrth")
    assert result.exit_code == 2 and "did you mean 'north'" in result.stderr
