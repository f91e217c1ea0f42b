"""A campaign follows each veteran itself, whatever its name or its side."""

import shutil

import pytest
from msgspec.structs import replace

from hexfront.authoring.text_positions import write_as_map
from hexfront.campaign import journey
from hexfront.campaign.award import award
from hexfront.campaign.battles import unfinished_save
from hexfront.campaign.reading import read_campaign
from hexfront.local.game import Game
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.repertoire import MERGE
from hexfront.storage.saves.files import write_save
from tests.campaign.test_journey import battle, muster, now
from tests.support import DATA, unit_at

FIELD = "......\n......\nblue infantry 5,1\nred infantry 3,1\nset rules=frontline\n"
HOLT = "red infantry 0,0 name=Holt rank=2"
TWINS = "red infantry 0,0 name=Holt\nred infantry 1,1 name=Holt"
STRANGER = "blue infantry 5,0 name=Bo rank=1"


def finish(game):
    while not game.over:
        game.match.command(EndTurn())
    assert award(game.match.record()).goes_on


@pytest.fixture
def second_battle(home):
    """The first battle makes a veteran. The second has an effect for each round from the first."""

    def make(units, *effects, veteran=HOLT):
        lines = [
            f'trigger 2,0 when="round {number}" then="{then}"'
            for number, then in enumerate([*effects, "win red"], 1)
            if then
        ]
        write_as_map(home / "a.tmx", f'{FIELD}{veteran}\ntrigger 2,0 when="round 2" then="win red"')
        write_as_map(home / "b.tmx", "\n".join([FIELD + units, *lines]))
        (file := home / "campaign.toml").write_text('title = "T"\nmissions = ["a.tmx", "b.tmx"]')
        finish(battle(campaign := read_campaign(file)))
        journey.go_on(campaign, now(campaign), None)
        return campaign

    return make


def roll(campaign):
    """The names of the veterans and of the fallen, and the flags that mourn someone."""
    stage = now(campaign)
    mourned = [flag for flag in stage.flags if flag.endswith("_fallen")]
    return [each.name for each in stage.veterans], [each.name for each in stage.fallen], mourned


LIVES, FELL = (["Holt"], [], []), ([], ["Holt"], ["holt_fallen"])


@pytest.mark.parametrize("fog", ["", "\nset fog=true"])
@pytest.mark.parametrize(
    ("units", "effects", "expected"),
    [
        (TWINS, ["", "destroy red unit at 1,1"], LIVES),
        (TWINS, ["", "destroy red unit at 0,0"], FELL),
        (TWINS, ["remove red unit at 0,0", "destroy Holt"], LIVES),
        (TWINS, ["", "give Holt to blue", "give blue unit at 0,0 to red"], LIVES),
        (TWINS, ["", "give Holt to blue", "give blue unit at 1,1 to red"], FELL),
        (TWINS, ["", "destroy red unit at 0,0; give Holt to blue; give Holt to red"], FELL),
        (HOLT, ["", "give Holt to blue; give Holt to red"], LIVES),
        (HOLT, ["give Holt to blue", "give Holt to red"], LIVES),
        (HOLT, ["give Holt to blue", "destroy Holt"], FELL),
        (HOLT, ["", "give Holt to blue"], FELL),
        (f"{HOLT} arrives=2", ["", "", "give Holt to blue", "give Holt to red"], LIVES),
        ("red tank 0,0 name=Holt", ["", "destroy Holt"], LIVES),
        ("blue infantry 4,0 name=Holt rank=2", ["", "destroy Holt"], LIVES),
        (STRANGER, ["", "give Bo to red"], (["Holt", "Bo"], [], [])),
        (STRANGER, ["", "give Bo to red", "destroy Bo"], (["Holt"], [], ["bo_fallen"])),
        (STRANGER, ["", "give Bo to red", "give Bo to blue", "destroy Bo"], LIVES),
    ],
)
@pytest.mark.slow
def test_the_unit_that_was_the_veteran_decides(second_battle, units, effects, expected, fog):
    finish(battle(campaign := second_battle(units + fog, *effects)))
    assert roll(campaign) == expected


def test_a_passenger_is_followed_when_its_carrier_changes_sides(second_battle):
    lending = "give Bus to blue; give Bus to red"
    campaign = second_battle(f"{TWINS}\nred lifter 1,0 name=Bus", "", lending)
    game = battle(campaign)
    state = game.match.state
    game.match.command(Order(unit_at(state, 0, 0).id, state.board.cell((1, 0))))
    finish(game)
    assert unit_at(game.match.state, 1, 0).cargo and roll(campaign) == LIVES


def test_a_namesake_that_cannot_make_way_calls_no_veteran(second_battle):
    campaign = second_battle("red tank 0,0 name=Holt\nred infantry 1,1 group=veterans", "")
    deployment = muster(campaign).deployment
    assert deployment.offers_a_choice and not any(map(deployment.always_goes, deployment.veterans))


@pytest.mark.parametrize(
    ("effect", "expected"),
    [("destroy Holt", FELL), ("give Holt to blue; give Holt to red", LIVES)],
)
def test_a_save_whose_history_is_lost_still_knows_who_went(second_battle, home, effect, expected):
    match = battle(campaign := second_battle(HOLT, "", effect)).match
    match.command(EndTurn())
    match.command(EndTurn())
    write_save(save := home / "a.hexsave", replace(match.record(), steps=()))
    opened = Game.from_save(save)
    assert opened.notice
    finish(Game.from_save(opened.save("again")))
    assert roll(campaign) == expected


@pytest.fixture
def released(home):
    """The folder of a player of release 0.1, who was in the second battle."""
    shutil.copytree(DATA / "release-0.1" / "campaign", home, dirs_exist_ok=True)
    return read_campaign(home / "maps" / "militia" / "campaign.toml")


@pytest.mark.parametrize("save", ["lent", "past-the-mines"])
def test_a_battle_of_the_release_goes_on(released, home, save):
    """Nan and the veteran's twin have died, and Holt is lent to blue."""
    assert unfinished_save(released.path, now(released), "ambush")
    finish(Game.from_save(home / "saves" / f"{save}.hexsave"))
    army = [(each.name, each.kind, each.rank) for each in now(released).veterans]
    assert army == [("Militia", "infantry", 2), ("Holt", "tank", 1)]
    assert roll(released)[1:] == (["Nan"], ["nan_fallen"])


def test_a_campaign_finished_in_the_release_gains_a_mission(released):
    file = released.path.with_name("short.toml")
    assert now(read_campaign(file)).phase == "ended"
    shutil.copy(released.path, file)
    assert now(read_campaign(file)) == now(released)


def test_the_fallen_keep_a_rank_that_they_earned_in_their_last_battle(second_battle):
    units, keen = "red infantry 0,0 name=Holt\nblue infantry 1,0", f"{HOLT} experience=11"
    game = battle(campaign := second_battle(units, "", "destroy Holt", veteran=keen))
    holt, enemy = (unit_at(game.match.state, column, 0) for column in (0, 1))
    game.match.command(Order(holt.id, holt.cell, "attack", enemy.cell))
    finish(game)
    assert [each.rank for each in now(campaign).fallen] == [3]


def test_a_veteran_that_merges_into_another_unit_has_not_fallen(second_battle, home):
    (home / "merging.toml").write_text('based_on = "frontline"\narmy.merge = true')
    units = "red infantry 0,0 name=Holt hp=2\nred infantry 1,0 hp=3\nset rules=merging.toml"
    game = battle(campaign := second_battle(units, ""))
    holt, host = (unit_at(game.match.state, column, 0) for column in (0, 1))
    game.match.command(Order(holt.id, holt.cell, "use", host.cell, ability=MERGE))
    finish(game)
    assert not game.match.state.army.get(holt.id) and roll(campaign) == LIVES
    assert now(campaign).veterans[0].rank == 2
