import pytest
from msgspec.structs import replace

from hexfront.authoring.text_positions import read_position
from hexfront.errors import BadFile
from hexfront.rules.economy import offer
from hexfront.storage.rulesets import list_rules, load_rules

HOUSE_RULES = """\
description = "Café rules"
[army]
excluded = ["jet"]
[units.tank]
cost = 20
class = "light"
power = { air = 2 }
[units.heavy_tank]
based_on = "tank"
move = 3
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_rules(str(path))

    return load


def test_the_shipped_sets_differ_from_the_standard_as_they_say():
    assert " ".join(list_rules()) == "standard attrition basic frontline theatre unpredictable"
    standard, attrition, basic, frontline, theatre, unpredictable = map(load_rules, list_rules())
    assert theatre.officers == frontline.officers
    altered = {"rockets": ("power", "move"), "lifter": ("power", "range")}
    altered["barge"] = altered["lifter"]
    for name, kind in standard.units.items():
        restored = {key: getattr(kind, key) for key in ("cost", *altered.get(name, ()))}
        assert replace(theatre.units[name], **restored) == kind
    assert attrition.economy.drain_percent > standard.economy.drain_percent == 0
    assert (len(frontline.ranks), len(frontline.officers)) == (3, 6)
    assert frontline.units == standard.units
    assert not standard.ranks
    assert not standard.officers
    assert not basic.combat.zones_of_control
    assert basic.combat.flank_percent == basic.combat.pincer_percent == 100
    assert unpredictable.economy.draw > unpredictable.economy.builds_per_turn == 1


def test_a_file_states_only_what_differs(load):
    rules, standard = load(HOUSE_RULES), load_rules()
    assert (rules.name, rules.description) == ("house", "Café rules")
    assert rules.units["tank"].cost == 20
    assert rules.units["tank"].power == standard.units["tank"].power | {"air": 2}
    assert (rules.units["flak"], rules.terrain) == (standard.units["flak"], standard.terrain)


def test_a_new_kind_takes_the_numbers_and_the_picture_of_the_one_it_is_based_on(load):
    units = load(HOUSE_RULES + '[units.mammoth]\nbased_on = "heavy tank"').units
    assert units["mammoth"] == units["heavy_tank"] == replace(units["tank"], move=3, sprite="tank")


def test_a_new_kind_can_be_placed_and_bought(load):
    state = read_position("..\nred heavy_tank 0,0\nblue jet 1,0", load(HOUSE_RULES))
    assert "heavy_tank" in offer(state)
    assert "jet" not in offer(state)


def test_a_new_kind_may_state_all_its_numbers_and_a_sprite(load):
    text = '[units.ox]\nsprite="Flak"\ncost=1\nclass="light"\nmove=1\nmovement="foot"\nsight=1'
    assert load(text).units["ox"].sprite == "flak"


def test_the_players_own_sets_go_by_name_but_never_hide_a_bundled_one(home):
    (home / "rules").mkdir()
    (home / "rules" / "My Rules.TOML").write_text("[army]\ncap = 7")
    (home / "rules" / "standard.toml").write_text("[army]\ncap = 1")
    assert list_rules()[6:] == ["my rules"]
    assert load_rules("My-Rules").army.cap == 7
    assert load_rules("standard").army.cap > 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(load, encoding, line_end):
    assert load(HOUSE_RULES.replace("\n", line_end).encode(encoding)) == load(HOUSE_RULES)


def test_letter_case_and_loosely_typed_numbers_make_no_difference(load):
    typed = """\
        Description = "Café rules"
        [ARMY]
        Excluded = ["Jet"]
        [Units.Tank]
        COST = "20"
        Class = " Light"
        Power = { Air = 2.0 }
        [Units."Heavy Tank"]
        Based-On = "TANK"
        Move = 3
    """
    assert load(typed) == load(HOUSE_RULES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[units.tank]\ncots = 3", "unknown key units.tank.cots; did you mean 'cost'?"),
        ("[economi]\nrepair = 3", "unknown key economi; did you mean 'economy'?"),
        ("[economy]\nincome = 3", "economy.income; did you mean 'income_percent'?"),
        ("zones_of_control = false", "it belongs under [combat]"),
        ('[army]\ndescription = "x"', "it belongs at the top of the file"),
        ("[units.tnak]\ncost = 3", "units.tnak is not a standard kind; did you mean 'tank'?"),
        (
            "[units.tank]\ncost = 0",
            "units.tank.cost must be a whole number from 1 to 100000, not 0",
        ),
        ("[units.tank]\nmove = 2.5", "units.tank.move must be a whole number"),
        (
            "[units.tank]\nmove = true",
            "units.tank.move must be a whole number from 0 to 30, not true",
        ),
        ("[units.tank]\nrange = 2", "units.tank.range must be a list of 2"),
        ("[units.tank]\nrange = [3, 1]", "did you mean [1, 3]?"),
        ("[units.tank.power]\narmor = 3", "'armor' is unknown; did you mean 'armour'?"),
        ('[units.tank]\nmovement = "air"', "the class armour moves by foot or wheel or track"),
        ("[units.tank]\ncapacity = 1", "units.tank.capacity: also say which classes"),
        ("[units.tank]\ncost = 3\nCost = 4", "units.tank.cost is given twice"),
        ("[units.tank]\ncost = 3\ncost = 4", "line 3"),
        ('[units.tank]\nbased_on = "flak"', "only a new kind"),
        ('[units.ox]\nbased_on = "tnak"', "units.ox.based_on: no kind above it is called 'tnak'"),
        ('[units.ox]\nbased_on = "ox"', "no kind above it is called 'ox'"),
        ('[units.ox]\nsprite = "tank"', "units.ox lacks cost, class, move, movement, sight"),
        ('[units.ox]\nbased_on = "tank"\nsprite = "flack"', "did you mean 'flak'?"),
        ('[units.town]\nbased_on = "tank"', "units.town: maps use that name"),
        ('[units."a/b"]\nbased_on = "tank"', "a name must be"),
        ('[army]\nexcluded = ["jets"]', "army.excluded: no kind is called 'jets'; did you mean"),
        ('[army]\nexcluded = "jet"', "army.excluded must be a list"),
        ('[army]\nexcluded = ["infantry", "rockets"]\n[economy]\ndraw = 2', "holds a capturer"),
        (
            "[terrain.forrest]\ncover = 2",
            "terrain.forrest is not a standard terrain; did you mean 'forest'?",
        ),
        ("fog = true", "fog must be a table, not true"),
        ("units = 3", "units must be a table"),
        ("[units]\ntank = 3", "units.tank must be a table"),
        ('[fog]\nenabled = "maybe"', "fog.enabled must be true or false"),
        ("[fog]\nenabled = True", "enabled = True; write true or false, in lower case"),
        ("description = Mine", 'put text in "quotes"'),
        ("description = \u201cMine\u201d", "straight quotes"),
        ("[economy]\nincome_percent = 50%", "leave out the % sign"),
        ("a = " + "[" * 2000 + "]" * 2000, "nested past the limit of 12"),
        ("[" + "a." * 20 + "a]", "nested past the limit of 12"),
        ("a." * 5000 + "a = 1", "line 1 is over the limit"),
        ("#\n" * 200_000, "larger than the limit of 256 KB"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_gets_the_file_the_key_and_the_likely_meaning(load, text, message):
    with pytest.raises(BadFile, match=r"house\.toml: ") as error:
        load(text)
    assert message in str(error.value)


def test_all_mistakes_are_told_at_once(load):
    with pytest.raises(BadFile, match=r"army\.cap must.*\n.*units\.tank\.cots"):
        load("[army]\ncap = -1\n[units.tank]\ncots = 3")


@pytest.mark.parametrize(
    ("name", "message"), [("atrition", "did you mean 'attrition'"), ("gone.toml", "cannot be read")]
)
def test_a_set_that_is_not_there(name, message):
    with pytest.raises(BadFile, match=message):
        load_rules(name)
