import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.errors import BadFile
from hexfront.rules.scripting import facts
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.words import Vocabulary
from tests.support import hexfront, position

FIELD = """
    ..............
    ..............
    red town 0,0
    neutral town 1,0
    blue hq 13,1
    red tank 2,0 acted
    red infantry 1,0 capture_progress=5
    red infantry 12,0 hp=4
    red halftrack 0,1
    red rockets 0,1 aboard
    blue infantry 13,0
    set round=3
"""


def holds(until):
    state = position(FIELD)
    here = state.board.cell((2, 0))
    return facts.holds(parse_condition(until, Vocabulary.of(state.scenario), here), state)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("round 3", "round 4"),
        ("round 2", ""),
        ("red tank", "blue tank"),
        ("red tank here", "red infantry here"),
        ("red infantry at 12,0", "red infantry at 13,0"),
        ("2 red infantry", "3 red infantry"),
        ("4 red unit", "red rockets"),
        ("no blue tank", "no blue unit"),
        ("red tank acted", "red infantry acted"),
        ("red infantry hurt", "2 red infantry hurt"),
        ("red infantry capturing", "red infantry capturing hurt"),
        ("red halftrack loaded", "red tank loaded"),
        ("red infantry at 1,0 safe", "red infantry at 12,0 safe"),
        ("red town", "2 red town"),
        ("neutral town at 1,0", "red town at 1,0"),
        ("blue building", "2 blue building"),
        ("red tank and round 3", "red tank and round 4"),
        ("blue tank and round 9 or red tank", "red tank and round 9 or blue tank"),
        ("  Red  TANK at 2 , 0 ", "Red TANK at 2 , 1"),
    ],
)
def test_a_condition_is_read_from_the_state(true, false):
    assert holds(true)
    assert not holds(false)


@pytest.mark.parametrize(
    ("until", "remedy"),
    [
        ("rde tank", 'Did you mean "red"'),
        ("red tnak", 'Did you mean "tank"'),
        ("red tank actde", 'Did you mean "acted"'),
        ("ruond 2", 'Did you mean "round"'),
        ("tank", "Name a side and a kind"),
        ("no", "Name a side and a kind"),
        ("round", "one number"),
        ("round two", "one number"),
        ("round 0", "one number"),
        ("-1 red tank", "cannot be -1"),
        ("red tank at", "a column and a row"),
        ("red tank at 40,2", "40,2 is off the board"),
        ("red tank here at 1,1", "one hex"),
        ("red tank and", 'each side of "and"'),
        ("or red tank", 'each side of "or"'),
        ("neutral tank", "Only a building"),
        ("red town hurt", '"hurt" cannot follow "town"'),
        ("red town here", "no town at 2,0"),
        ("red port", "no port on the map"),
    ],
)
def test_a_mistake_names_its_step_and_its_remedy(until, remedy):
    with pytest.raises(BadFile, match=f'"until" of the step at 2,0.*{remedy}'):
        position(f"{FIELD}\nstep 2,0 text=Go until='{until}'")


def test_only_the_last_step_may_be_endless():
    with pytest.raises(BadFile, match=r"step at 2,0 .* never ends"):
        position(f"{FIELD}\nstep 2,0 order=1 text=Go\nstep 3,0 order=2 text=Win")


def test_check_reports_a_mistake(tmp_path):
    path = tmp_path / "lesson.tmx"
    write_as_map(path, f"{FIELD}\nstep 2,0 text=Go until='red tank here'")
    path.write_text(path.read_text().replace("red tank here", "red tnak here"))
    result = hexfront("check", path, "--json")
    assert result.exit_code == 1
    assert r"Did you mean \"tank\"?" in result.stdout
