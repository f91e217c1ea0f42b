"""Abilities, their effects, and the options that go with them."""

import pytest

from hexfront.rules import events as ev
from hexfront.rules.abilities import perks_on_offer
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Order, UsePower
from hexfront.rules.consequences import consequences
from hexfront.rules.danger import harm_at
from hexfront.rules.economy import offer
from hexfront.rules.fog.vision import scouts
from tests.rules.battle import Battle, refused

FIELD = ".........\n" * 5
STATUSES = {"pinned": {"immobile": True}, "fierce": {"power": 2}}


def battle(pieces, ability=None, board=FIELD, kind="infantry", **rules):
    """The kind has the ability, under the name `it`."""
    units = {kind: {"abilities": {"it": ability}}} if ability else {}
    return Battle(
        board + pieces.replace("; ", "\n"), **{"units": units, "statuses": STATUSES} | rules
    )


def harm(game, at):
    unit = game[at]
    found = harm_at(game.view("red"), unit, [unit.cell]).get(unit.cell)
    return found and found.hp


def test_a_medic_heals_a_hurt_neighbour_and_nobody_else():
    mend = {"target": "friend", "then": "heal 3"}
    game = battle("red infantry 0,0; red tank 2,0 hp=8; red tank 0,1; blue tank 8,4", mend)
    with refused("USELESS"):
        game.use((0, 0), (0, 1))
    with refused("OUT_OF_RANGE"):
        game.use((0, 0), (2, 0))
    with refused("WRONG_TARGET"):
        game.use((0, 0), (1, 0))
    game.use((0, 0), (2, 0), to=(1, 0))
    assert game[2, 0].hp == 10 and game[1, 0].acted


def test_cost_uses_and_recharge():
    bomb = {"target": "enemy", "then": "damage 1", "cost": 3, "uses": 2, "recharge": 1}
    game = battle("red infantry 0,0; blue tank 0,1; set funds_red=7", bomb).use((0, 0), (0, 1))
    assert game.funds("red") == 4
    with refused("RECHARGING"):
        game.end_round().use((0, 0), (0, 1))
    game.end_round().use((0, 0), (0, 1))
    with refused("USED_UP"):
        game.end_round(2).use((0, 0), (0, 1))
    with refused("TOO_DEAR"):
        battle("red infantry 0,0; blue tank 0,1", bomb).use((0, 0), (0, 1))


def test_a_blast_on_a_hex_spares_no_side_and_the_forecast_says_so():
    shell = {"target": "hex", "range": [2, 3], "area": 1, "then": "damage 4"}
    game = battle("red infantry 0,2; red tank 3,1; blue tank 3,2 hp=3; blue tank 6,2", shell)
    order = Order(game[0, 2].id, game[0, 2].cell, "use", game[3, 2].cell, ability="it")
    assert consequences(game.view("red"), order).hp == {game[3, 1].id: -4, game[3, 2].id: -3}
    game.do(order)
    assert (game[3, 1].hp, game[3, 2], game[6, 2].hp) == (6, None, 10)


@pytest.mark.parametrize(
    ("blocker", "ends", "hp"), [("", (4, 3), 10), ("; blue flak 4,3", (4, 2), 9)]
)
def test_a_push_goes_straight_back_and_hurts_if_it_is_stopped(blocker, ends, hp):
    game = battle(
        "red infantry 4,0; blue tank 4,1" + blocker, {"target": "enemy", "then": "push 2"}
    )
    assert game.use((4, 0), (4, 1))[ends].hp == hp and not game[4, 1]


def test_units_that_ready_each_other_come_to_an_end():
    game = battle(
        "red infantry 0,0; red infantry 0,1 acted; blue tank 8,4",
        {"target": "friend", "then": "ready"},
    )
    game.use((0, 0), (0, 1)).use((0, 1), (0, 0))
    assert not game[0, 0].acted
    with refused("RECHARGING"):
        game.use((0, 0), (0, 1))


def test_a_status_lasts_until_the_givers_next_turn():
    game = battle("red infantry 0,0; blue tank 0,1", {"target": "enemy", "then": "status pinned 1"})
    assert list(game.use((0, 0), (0, 1)).end_turn().reach((0, 1))) == [(0, 1)]
    assert game.end_turn()[0, 1].statuses == ()


def test_a_bridge_is_built_and_blown_with_whoever_is_on_it():
    abilities = {
        "it": {"target": "hex", "on": ["sea"], "then": "terrain bridge"},
        "blow": {"target": "hex", "on": ["bridge"], "then": "terrain sea"},
    }
    game = battle(
        "red infantry 0,0; blue tank 2,0; blue flak 3,0",
        board=".~..\n",
        units={"infantry": {"abilities": abilities}},
    )
    game.use((0, 0), (1, 0)).end_turn().order((2, 0), (1, 0)).end_turn().use(
        (0, 0), (1, 0), name="blow"
    )
    assert not game[1, 0] and game.state.terrain == ()


def test_smoke_bars_fire_from_afar_gives_cover_and_clears():
    game = (
        battle("red infantry 4,0; blue howitzer 4,2; blue tank 4,1", {"then": "smoke 1"})
        .use((4, 0))
        .end_turn()
    )
    with refused("IN_SMOKE"):
        game.attack((4, 2), (4, 0))
    assert game.attack((4, 1), (4, 0))[4, 0].hp == 10 - (5 - 1)
    assert not game.end_turn().state.smoke


def test_a_mine_is_hidden_without_fog_and_stops_whoever_enters():
    game = battle(
        "red infantry 0,0; blue tank 5,0",
        {"target": "hex", "range": [1, 3], "then": "mine 4"},
        "......\n",
    )
    game.use((0, 0), (3, 0))
    assert game.view("red").mines and not game.view("blue").mines
    assert [(type(each), each.cell) for each in game.witnessed_by("blue")] == [(ev.Used, None)]
    game.end_turn().attack((5, 0), (0, 0), origin=(1, 0))
    assert (game[3, 0].hp, game[0, 0].hp, game.state.mines) == (6, 10, {})
    assert scouts(game.before, game.state, game.events)  # so it cannot be undone


def test_sweeping_clears_only_the_enemys_mines():
    triggers = "trigger 1,0 when='round 1' then='mine blue here 4; mine red at 0,1 4'"
    game = battle(
        "red infantry 0,0; blue tank 8,4", {"area": 1, "then": "sweep"}, FIELD + triggers + "\n"
    )
    assert [mine.side for mine in game.use((0, 0)).state.mines.values()] == [0]


def test_a_wrecked_building_earns_and_builds_nothing_for_a_time():
    raze = {"target": "hex", "area": 1, "then": "wreck 1"}
    game = battle("red infantry 0,0; blue town 0,1; blue factory 0,2; set funds_blue=9", raze)
    assert game.use((0, 0), (0, 1)).end_turn().funds("blue") == 9
    with refused("WRECKED"):
        game.build("infantry", (0, 2))
    assert game.end_turn(2).funds("blue") == 11


def test_a_paratrooper_crosses_the_sea_and_enters_where_it_lands():
    jump = {"target": "hex", "range": [2, 4], "then": "drop"}
    board = ".~~..\ntrigger 3,0 when='red unit enters here' then='set landed'\n"
    game = battle("red infantry 0,0; blue tank 4,0", jump, board).use((0, 0), (3, 0))
    assert game[3, 0].kind == "infantry" and "landed" in game.state.flags


def test_a_drop_onto_a_hidden_unit_loses_the_turn_but_not_the_use():
    jump = {"target": "hex", "range": [2, 8], "uses": 1, "then": "drop"}
    game = battle("red infantry 0,0; blue tank 8,0; set fog=true", jump).use((0, 0), (8, 0))
    assert game.happened(ev.Ambushed) and game[0, 0].acted and game[0, 0].used == ()


def test_a_unit_that_is_made_waits_a_turn_and_heeds_the_cap():
    nest = {"target": "hex", "then": "spawn rockets"}
    assert battle("red infantry 0,0; blue tank 8,4", nest).use((0, 0), (0, 1))[0, 1].acted
    with refused("USELESS"):
        battle("red infantry 0,0; blue tank 8,4", nest, army={"cap": 1}).use((0, 0), (0, 1))


def test_passives_on_each_occasion():
    pieces = "red tank 4,0 hp=5; red flak 3,0; blue infantry 4,1 hp=1; blue flak 5,0"

    def tank(**ability):
        return battle(pieces, ability, kind="tank")

    assert tank(when="turn", then="heal 2")[4, 0].hp == 7
    assert tank(when="beside_friend", then="heal 1").end_turn()[4, 0].hp == 6
    assert tank(when="beside_friend", then="heal 1").order((3, 0), (1, 0)).end_turn()[4, 0].hp == 5
    assert (
        tank(when="kill", target="hex", then="drop; ready self").attack((4, 0), (4, 1))[4, 1].acted
        is False
    )
    assert (
        tank(when="attack", target="enemy", then="push").attack((4, 0), (5, 0))[6, 1].kind == "flak"
    )
    plain = battle(pieces).end_turn().attack((5, 0), (4, 0))[5, 0].hp
    thorns = tank(when="attacked", target="enemy", then="damage 2")
    assert thorns.end_turn().attack((5, 0), (4, 0))[5, 0].hp == plain - 2


def test_a_power_has_the_same_words():
    power = {
        "title": "Fury",
        "charge": 1,
        "heal": 1,
        "then": "status fierce friends foot 1; damage 2",
    }
    pieces = "red infantry 0,0 hp=5; red tank 1,0; blue tank 8,4; set officer_red=ada charge_red=1"
    game = battle(pieces, officers={"ada": {"title": "Ada", "power": power}}).do(UsePower())
    assert (game[0, 0].hp, game[8, 4].hp) == (6, 8)
    assert game.state.kind(game[0, 0]).power["foot"] == 7 and not game[1, 0].statuses


def test_a_trigger_has_them_too_and_its_damage_stops_a_move():
    then = "damage red unit here 3; spawn 2 blue flak in camp"
    board = f"......\ntrigger 2,0 when='red unit enters here' then='{then}'\n"
    game = battle('region 4,0 name=camp area="5,0"; red tank 0,0; blue factory 5,0', board=board)
    game.order((0, 0), (3, 0))
    assert game[2, 0].hp == 7 and game[4, 0].kind == game[5, 0].kind == "flak"


def test_ammunition_runs_out_and_a_building_resupplies():
    game = battle("red tank 0,0; red town 1,0; blue tank 0,1", units={"tank": {"ammunition": 1}})
    game.attack((0, 0), (0, 1)).end_turn().attack((0, 1), (0, 0))
    assert len(game.happened(ev.Attacked)) == 1  # with none left it cannot fire back
    with refused("NO_AMMUNITION"):
        game.end_turn().attack((0, 0), (0, 1))
    assert game.order((0, 0), (1, 0)).end_round()[1, 0].shots == 0


def test_a_unit_digs_in_while_it_holds_its_hex():
    game = battle("red infantry 0,0; blue tank 0,1", combat={"dig_in": 2}).end_round(3)
    assert forecast(game.state, game[0, 1], game[0, 1].cell, game[0, 0]).damage == 5 - 2
    assert game.order((0, 0), (1, 0))[1, 0].dug == 0


def test_hurt_units_of_a_kind_merge():
    pieces = "red tank 0,0 hp=4; red tank 0,1 hp=5; red flak 1,0 hp=5; blue tank 8,4"
    game = battle(pieces, army={"merge": True})
    with refused("USELESS"):
        game.use((0, 0), (1, 0), name="merge")
    assert game.use((0, 0), (0, 1), name="merge")[0, 1].hp == 9 and not game[0, 0]


def test_terrain_hurts_but_never_kills_and_spares_aircraft():
    game = battle("red tank 0,0 hp=4; red jet 1,0; blue tank 8,4", terrain={"plain": {"damage": 2}})
    assert (game[0, 0].hp, game.end_round(2)[0, 0].hp, game[1, 0].hp) == (2, 1, 10)


def test_the_weather_follows_its_schedule_and_danger_reads_ahead():
    weather = {"schedule": ["mud", "clear"], "weather": {"mud": {"bonuses": [{"move": -3}]}}}
    game = battle("red tank 0,0; blue infantry 5,0", board=".......\n", **weather)
    assert max(game.reach((0, 0)).values()) == 2
    game.end_turn()
    assert game[5, 0].cell in harm_at(game.view("blue"), game[5, 0], [game[5, 0].cell])
    assert game.end_turn().happened(ev.WeatherChanged) == [ev.WeatherChanged("clear")]


def test_a_rank_offers_two_perks_and_choosing_one_takes_no_turn():
    perks = {"scout": {"move": 2}, "medic": {"abilities": {"rest": {"then": "heal 1"}}}}
    game = battle(
        "red infantry 0,0 rank=1 hp=5; blue tank 8,4",
        ranks=[{"title": "Old", "experience": 5, "perks": perks}],
    )
    assert perks_on_offer(game.state, game[0, 0]) == ["scout", "medic"]
    with refused("NO_SUCH_ABILITY"):
        game.use((0, 0), name="rest")
    game.use((0, 0), name="medic")
    assert (
        not perks_on_offer(game.state, game[0, 0]) and game.use((0, 0), name="rest")[0, 0].hp == 6
    )


def test_an_army_has_kinds_a_trait_and_abilities_of_its_own():
    hill = {"title": "Hill", "units": ["tank"], "excluded": ["jet"], "trait": [{"move": 1}]}
    hill["abilities"] = {"rest": {"then": "heal 1", "units": ["foot"]}}
    game = battle(
        "red infantry 0,0 hp=5; blue infantry 8,4 hp=5; set army_red=hill", armies={"hill": hill}
    )
    assert {"tank", "jet"} & {*offer(game.state)} == {"tank"}
    assert game.state.kind(game.use((0, 0), name="rest")[0, 0]).move == 4
    assert {"tank", "jet"} & {*offer(game.end_turn().state)} == {"jet"}
    with refused("NO_SUCH_ABILITY"):
        game.use((8, 4), name="rest")


def test_a_hex_is_not_safe_from_an_ability_or_from_what_it_lets_others_do():
    def harm_with(ability, pieces, board="...........\n"):
        return harm(battle("red tank 0,0; " + pieces, ability, board), (0, 0))

    sling = {"target": "enemy", "range": [1, 4], "then": "damage 3"}
    assert harm_with(sling, "blue infantry 7,0") == 3
    assert harm_with(sling, "blue infantry 8,0") is None
    urge = {"target": "friend", "then": "ready"}
    assert harm_with(None, "blue tank 9,0; blue infantry 8,0") is None
    assert harm_with(urge, "blue tank 9,0; blue infantry 8,0")
    bridge = {"target": "hex", "on": ["sea"], "then": "terrain bridge"}
    assert harm_with(None, "blue tank 5,0; blue infantry 6,0", "..~....\n") is None
    assert harm_with(bridge, "blue tank 5,0; blue infantry 6,0", "..~....\n")


def test_each_unit_that_is_pushed_into_or_through_a_place_enters_it():
    wire = "trigger 0,4 when='blue unit enters wire' then='damage it 3' repeat"
    pieces = "region 0,4 name=wire; region 0,0 name=wire; red infantry 0,2; blue tank 0,3"
    shove = {"area": 1, "then": "push 2"}
    game = battle(f"{pieces}; blue flak 0,1; {wire}", shove, FIELD * 2).use((0, 2))
    hp = {unit.kind: unit.hp for unit in game.state.army}
    assert game[0, 5] and hp == {"infantry": 10, "tank": 7, "flak": 6}  # the edge takes one more


def test_a_triggers_move_enters_but_a_tunnel_sends_nobody_back():
    tunnel = """trigger 1,0 when='red unit enters here' then='move it to 7,0' repeat
        trigger 7,0 when='red unit enters here' then='move it to 1,0' repeat
        trigger 0,4 when='red unit enters 7,0' then='add through 1' repeat"""
    game = battle(f"red infantry 0,0; blue tank 8,4; {tunnel}").order((0, 0), (1, 0))
    assert game[7, 0] and game.state.flags["through"] == 1
