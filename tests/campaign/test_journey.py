"""What goes on from battle to battle, and what the progress survives."""

import pytest

from hexfront.campaign import journey
from hexfront.campaign.award import award
from hexfront.campaign.battles import load_battle, muster_for, open_battle
from hexfront.campaign.reading import read_campaign
from hexfront.campaign.scenes import scene_at
from hexfront.campaign.stages import choices_at
from hexfront.errors import BadFile
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.storage.journeys import Deed, Veteran, journey_file, journey_path
from hexfront.storage.progress import Win
from tests.river import winning_orders, write_river
from tests.support import unit_at

THREE = 'title = "Three"\nmissions = ["ford.tmx", "village.tmx", "keep.tmx"]\n'


@pytest.fixture
def river(home):
    return lambda *text, **more: read_campaign(write_river(home / "maps" / "river", *text, **more))


def now(campaign):
    return journey.journey_of(campaign).stages[-1]


def muster(campaign, difficulty="normal"):
    stage = now(campaign)
    return muster_for(campaign, stage, load_battle(campaign, stage, difficulty))


def battle(campaign, difficulty="normal"):
    ready = muster(campaign, difficulty)
    journey.keep_army(campaign, now(campaign), ready.stage)
    return open_battle(campaign, ready.stage, difficulty, ready.deployment.posts)


def win(game, bonus=False):
    for order in winning_orders(game.match.state, bonus):
        game.match.command(order)
    return award(game.match.record())


def play(campaign, choice=0, bonus=False):
    assert win(battle(campaign), bonus).goes_on
    offered = choices_at(campaign, now(campaign), "normal")
    journey.go_on(campaign, now(campaign), offered[choice] if offered else None)
    return now(campaign)


def test_a_veteran_funds_and_flags_go_on_to_the_end(river):
    campaign = river()
    stage = play(campaign, bonus=True)
    holt = Veteran("Holt", "tank", 1, 1, (), 1, 1, (Deed("joined", kills=1),))
    assert (stage.mission, stage.veterans) == ("village", (holt,))
    start = battle(campaign).match.state
    assert (unit_at(start, 0, 0).name, unit_at(start, 0, 0).rank) == ("Holt", 1)
    assert start.sides[0].funds == 3 + 10 + 3 and start.flags["supplies"]
    assert [each.name for each in play(campaign).veterans] == ["Holt", "Old Nan"]
    assert unit_at(battle(campaign).match.state, 0, 0).rank == 1
    assert play(campaign).phase == "ended"
    medals = journey.journey_of(campaign).best
    assert medals == {"normal": dict.fromkeys(["ford", "village", "keep"], Win("gold", 1))}


@pytest.mark.parametrize(
    ("bonus", "funds", "said"), [(True, 13, ["And their fuel is ours."]), (False, 3, [])]
)
def test_a_reward_and_a_line_wait_for_their_flag(river, bonus, funds, said):
    campaign = river()
    win(game := battle(campaign), bonus)
    lines = scene_at(campaign, now(campaign), "normal", game.match.state)
    assert (now(campaign).funds, [line.speech for line in lines]) == (funds, said)


def test_a_choice_leads_elsewhere_and_going_back_keeps_the_medals(river):
    campaign = river()
    assert play(campaign, choice=1).mission == "keep"
    again = journey.go_back(campaign, 0)
    assert [(s.mission, s.veterans) for s in again.stages] == [("ford", ())]
    assert list(again.best["normal"]) == ["ford"]


@pytest.mark.parametrize(("bonus", "following"), [(True, "keep"), (False, "village")])
def test_a_branch_follows_a_flag(river, bonus, following):
    branching = '{ map = "ford.tmx", branches = [{ when = "flag supplies", next = "keep" }] }'
    assert play(river(THREE.replace('"ford.tmx"', branching)), bonus=bonus).mission == following


def test_what_is_carried_can_be_limited(river):
    campaign = river(THREE + "[carry]\nveterans = 0\nfunds_percent = 70\nflags = false")
    stage = play(campaign, bonus=True)
    assert (stage.veterans, stage.funds, "supplies" in stage.flags) == ((), 2, False)


def test_a_veteran_that_falls_is_lost_and_the_maps_own_unit_fights(river):
    campaign = river(THREE, village="trigger 0,0 when='no Sentry' then='destroy red tank'")
    play(campaign)
    stage = play(campaign)
    assert not stage.veterans and stage.flags["holt_fallen"]
    assert unit_at(battle(campaign).match.state, 0, 0).name == ""


def test_a_difficulty_sets_the_opponent_and_a_flag(river):
    game = battle(river(), "easy")
    assert (game.players[1], game.match.state.flags["easy"]) == ("recruit", 1)


def test_a_win_counts_from_a_save_but_not_twice(river):
    campaign = river()
    save = battle(campaign).save("evening")
    assert win(Game.from_save(save)).goes_on
    journey.go_on(campaign, now(campaign), None)
    assert not win(Game.from_save(save)).goes_on
    assert now(campaign).mission == "village"


def test_a_win_against_another_player_counts_for_nothing(river):
    game = battle(campaign := river())
    game.match.seat(1, Seat("random"))
    assert win(game).altered and now(campaign).phase == "before"


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:60], lambda data: b"", lambda data: data.replace(b"Holt", b"Bolt")],
)
def test_damaged_progress_is_refused_kept_and_mended_from_the_spare(river, damage):
    stage = play(campaign := river())
    path = journey_path(campaign.path)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(BadFile, match="damaged"):
        journey.set_difficulty(campaign, "easy")
    assert path.read_bytes() == damaged
    journey_file(campaign.path).mend()
    assert now(campaign) == stage
    assert path.with_suffix(".damaged-1").read_bytes() == damaged


def test_progress_outlives_the_mission_that_was_due(river):
    play(river(THREE))
    edited = river(THREE.replace('"village.tmx", ', ""))
    assert (journey.lost_mission(edited), now(edited).mission) == ("village", "ford")
