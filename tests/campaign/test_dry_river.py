"""The Dry River: its army, its story, and the progress that release 0.1 stored in it."""

import shutil
from itertools import pairwise

import pytest

from hexfront.campaign import journey
from hexfront.campaign.award import award
from hexfront.campaign.battles import load_battle, muster_for, unfinished_save
from hexfront.campaign.reading import read_campaign
from hexfront.campaign.scenes import scene_at
from hexfront.campaign.stages import choices_at
from hexfront.campaign.veterans import enlisted
from hexfront.local.game import Game
from hexfront.paths import MAPS
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.storage.journeys import Stage, Veteran
from tests.campaign.test_journey import THREE, battle, muster, now, win
from tests.river import write_river
from tests.support import DATA


@pytest.fixture
def campaign(home):
    return read_campaign(MAPS / "campaigns" / "dry-river" / "campaign.toml")


def restore(home, name):
    shutil.copytree(DATA / "release-0.1" / "dry-river" / name, home, dirs_exist_ok=True)


def roll(veterans):
    return {(each.name, each.kind, each.rank) for each in veterans}


def test_the_first_maps_units_become_the_army_once(campaign):
    game, army = battle(campaign), now(campaign).veterans
    assert len(army) == 5 and ("Marlow", "tank", 1) in roll(army)
    assert roll(game.match.state.army.of_side(0)) == roll(army)
    assert muster(campaign).stage.veterans == army


def test_every_reward_starts_on_the_map_whatever_the_army(campaign):
    missions = list(campaign.missions.values())
    elite = tuple(Veteran(f"Elite {n}", "tank", 3) for n in range(12))
    for last, mission in pairwise(missions):
        gifts = [*last.rewards, *last.choices]
        if units := [Veteran(u.name, u.kind, u.rank) for each in gifts for u in each.units]:
            stage = enlisted(Stage(mission.name, veterans=elite, mustered=True), units)
            ready = muster_for(campaign, stage, load_battle(campaign, stage, "normal"))
            assert roll(units) <= roll(ready.deployment.sent)


def test_progress_of_the_release_goes_on_from_a_question(campaign, home):
    restore(home, "question")
    stage = now(campaign)
    journey.go_on(campaign, stage, choices_at(campaign, stage, "normal")[1])
    ready = muster(campaign)
    assert roll(ready.stage.veterans) >= {*roll(stage.veterans), ("Second Hand", "tank", 1)}
    assert (ready.stage.mission, ready.deployment.room) == ("quills_price", 0)
    assert len(journey.journey_of(campaign).best["normal"]) == 3


def test_a_battle_of_the_release_is_resumed_and_its_rout_is_noticed(campaign, home):
    restore(home, "midway")
    match = Game.from_save(unfinished_save(campaign.path, now(campaign), "The Sluice")).match
    bot = make_player(Seat("wedge"))
    while not match.state.outcome:
        match.play(bot.decide(match.view(match.now)) if match.human_to_move else match.ask())
    assert award(match.record()).goes_on
    assert ("Wren", "rockets", 3) in roll((*now(campaign).veterans, *now(campaign).fallen))
    assert (
        "You stopped to fight" in scene_at(campaign, now(campaign), "normal", match.state)[0].speech
    )
    journey.go_on(campaign, now(campaign), None)
    ready = muster(campaign)
    assert ready.deployment.room == 0 and len(ready.stage.veterans) > len(now(campaign).veterans)


@pytest.mark.parametrize(("task", "skipped"), [("no Sentry", False), ("round 9", True)])
def test_a_rout_is_noted_only_if_it_skipped_the_task(home, task, skipped):
    more = f"objective 4,1 text=More when='{task}'\n"
    more += "trigger 4,0 when='round 1' then='remove blue unit at 5,1'"
    campaign = read_campaign(write_river(home / "maps" / "river", THREE, ford=more))
    assert win(battle(campaign)).goes_on
    assert ("ford_routed" in now(campaign).flags) == skipped
