"""An army of the player's own: buying, refitting, promoting, deploying and losing its units."""

from random import Random

import pytest
from msgspec.structs import replace

from hexfront.authoring.maps import Carried, load_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.campaign import journey
from hexfront.campaign.depot import Depot
from hexfront.campaign.muster import Muster, manage
from hexfront.campaign.nicknames import NICKNAMES
from hexfront.campaign.reading import read_campaign
from hexfront.campaign.veterans import after_battle, enlisted
from hexfront.errors import BadFile
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.session.match import Match
from hexfront.session.record import everyone
from hexfront.storage.journeys import Deed, Stage, Veteran
from tests.campaign.test_journey import THREE, battle, muster, play
from tests.river import write_river
from tests.support import unit_at

FIELD = """
    .~......
    ........
    ........
    ........
    red tank 1,1 group=veterans
    red infantry 1,2 group=veterans
    red flak 0,2
    blue tank 4,1
    blue infantry 3,2 hp=1
    set title=Ford
"""
DEPOT = Depot(["infantry", "rockets", "halftrack", "tank"], 4)
HOLT, ADA = Veteran("Holt", "tank", 1, 5), Veteran("Ada", "infantry")
OWN = f'{THREE}[army]\nkinds = ["Infantry", "tank"]\npay = 5'


@pytest.fixture
def mustered(home):
    def make(*veterans, funds=0, more="", rules="frontline", depot=DEPOT):
        write_as_map(home / "a.tmx", f"{FIELD}set rules={rules}\n{more}", overwrite=True)
        stage = Stage("a", funds=funds, veterans=veterans, mustered=True)
        return Muster(stage, load_map(home / "a.tmx").contents, 0, depot)

    return make


@pytest.fixture
def opened(home):
    return lambda ready: (
        load_map(home / "a.tmx", carried=Carried(posts=ready.deployment.posts)).state
    )


def lineup(state):
    return {(u.name, u.kind, state.board.at(u.cell)) for u in state.army.of_side(0)}


def offer(ready, what, kind=None):
    offers = ready.purchases() if what == "buy" else ready.changes(ready.stage.veterans[0], what)
    return next(each for each in offers if kind in (None, each.after and each.after.kind))


def test_a_place_that_nobody_fills_is_empty(mustered, opened):
    assert lineup(opened(mustered(ADA))) == {("Ada", "infantry", (1, 2)), ("", "flak", (0, 2))}
    assert ("", "tank", (1, 1)) in lineup(opened(mustered(ADA, depot=None)))


def test_a_unit_stands_anywhere_in_the_zone_that_bears_it(mustered, opened):
    deployment = (ready := mustered(HOLT, ADA)).deployment
    board = ready.battle.board
    assert {board.at(each) for each in deployment.hexes_for(HOLT)} == {
        *((0, 1), (0, 3), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3))
    }
    deployment.send(ADA, board.cell((2, 1)))
    deployment.send(HOLT, board.cell((2, 1)))
    assert {("Holt", "tank", (2, 1)), ("Ada", "infantry", (1, 1))} < lineup(opened(ready))


@pytest.mark.parametrize(
    ("what", "kind", "price", "after"),
    [
        ("buy", "rockets", 7, [("tank", 1), ("rockets", 0)]),
        ("refit", "halftrack", 2, [("halftrack", 1)]),
        ("promote", None, 12, [("tank", 2)]),
        ("dismiss", None, -6, []),
    ],
)
def test_each_offer_has_its_price_and_can_be_undone(mustered, what, kind, price, after):
    ready = mustered(HOLT, funds=20)
    before = ready.stage, dict(ready.deployment.spots)
    ready.accept(offer(ready, what, kind))
    assert ready.stage.funds == 20 - price
    assert [(each.kind, each.rank) for each in ready.deployment.sent] == after
    ready.undo()
    assert (ready.stage, ready.deployment.spots) == before


def test_funds_cannot_make_an_elite_or_turn_a_tank_into_foot(mustered):
    ready = mustered(HOLT, funds=999)
    ready.accept(offer(ready, "promote"))
    changes = ready.changes(ready.stage.veterans[0], "promote", "refit")
    assert [(each.what, each.after.kind) for each in changes] == [("refit", "halftrack")]


def test_a_perk_is_chosen_once_and_goes_into_battle(mustered, opened):
    ready = mustered(HOLT, rules="theatre", depot=None)
    ready.accept(offer(ready, "perk"))
    assert not ready.changes(ready.stage.veterans[0], "perk")
    assert unit_at(opened(ready), 1, 1).perks == ("marksman",)


def test_a_reward_goes_before_a_better_veteran(mustered):
    gift = enlisted(Stage("a"), [Veteran("Nan", "halftrack")]).veterans[0]
    assert mustered(HOLT, ADA, gift).deployment.sent == [HOLT, gift]


@pytest.mark.parametrize(
    ("army", "funds", "sent"),
    [
        ((), 16, ["infantry", "tank"]),
        ((), 11, ["infantry", "rockets"]),
        ((HOLT, replace(HOLT, name="Bo")), 4, ["infantry", "tank"]),
        ((Veteran("Dot", "halftrack"), ADA), 9, ["infantry", "tank"]),
    ],
)
def test_a_bot_fills_the_places_and_brings_a_unit_that_captures(mustered, army, funds, sent):
    manage(ready := mustered(*army, funds=funds))
    assert sorted(each.kind for each in ready.deployment.sent) == sent


@pytest.mark.parametrize("depot", [DEPOT, None])
@pytest.mark.slow
def test_whatever_is_done_the_battle_opens_as_it_was_shown(mustered, opened, depot):
    more = (
        "red lifter 3,0\nred infantry 3,0 aboard group=veterans\n"
        "red tank 2,1 arrives=2 group=veterans\nred tank 0,0 name=Holt"
    )
    chance, ready = Random(1), mustered(HOLT, ADA, funds=60, more=more, depot=depot)
    deployment = ready.deployment
    for _ in range(60):
        offers = ready.purchases()
        for veteran in chance.sample(ready.stage.veterans, len(ready.stage.veterans[:1])):
            offers += ready.changes(veteran, "refit", "promote", "dismiss")
            if hexes := sorted(deployment.hexes_for(veteran)):
                deployment.send(veteran, chance.choice(hexes))
        if ready.can_undo and chance.random() < 0.3:
            ready.undo()
        elif offers := list(filter(ready.allows, offers)):
            ready.accept(chance.choice(offers))
        state = opened(ready)
        assert lineup(state) == lineup(replace(state, army=deployment.placed(ready.battle.army)))
        assert set(deployment.spots) <= {unit.name for unit in everyone(state)}
        assert ready.stage.funds >= 0 and deployment.room >= 0


def test_a_history_tells_of_kills_and_of_a_death(mustered, opened):
    ready = mustered(HOLT, ADA, more="blue halftrack 5,2 rank=3")
    match = Match(state := opened(ready), {0: Seat("human"), 1: Seat("human")})

    def attack(unit, origin, target):
        cell = state.board.cell
        match.command(Order(unit_at(state, *unit).id, cell(origin), "attack", cell(target)))

    attack((1, 1), (3, 1), (3, 2))
    match.command(Order(unit_at(state, 1, 2).id, state.board.cell((3, 2))))
    match.command(EndTurn())
    attack((4, 1), (4, 2), (3, 2))
    attack((5, 2), (4, 3), (3, 2))
    after = after_battle(ready.stage, match.record(), 0, 0)
    assert [(v.name, v.battles, v.kills) for v in after.veterans] == [("Holt", 1, 1)]
    assert [each.history for each in after.lost] == [(Deed("fell", "Ford", 0, 0, 1, "halftrack"),)]


def test_no_name_is_given_twice():
    stage = Stage("a", lost=(Veteran(NICKNAMES[0], "tank"),))
    names = [v.name for v in enlisted(stage, [Veteran("", "tank")] * 60).veterans]
    assert len({*names, NICKNAMES[0]}) == 61


def test_a_campaign_pays_keeps_the_purse_at_home_and_replaces_nobody(home):
    doom = "trigger 0,0 when='no Sentry' then='destroy red tank'"
    campaign = read_campaign(write_river(home / "maps" / "river", OWN, village=doom))
    assert play(campaign).funds == 3 + 5
    assert battle(campaign).match.state.sides[0].funds == 3
    stage = play(campaign)
    assert (stage.funds, stage.veterans, stage.lost[0].name) == (16, (), "Holt")
    assert [unit.kind for unit in battle(campaign).match.state.army.of_side(0)] == ["infantry"]
    ready = muster(campaign)
    ready.accept(offer(ready, "buy", "tank"))
    journey.keep_army(campaign, stage, ready.stage)
    with pytest.raises(BadFile, match="another window"):
        journey.keep_army(campaign, stage, stage)
    assert play(campaign).phase == "ended"
