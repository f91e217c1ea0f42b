"""Routes, their battles, and what a day does to a run."""

from itertools import cycle, product

import pytest
from msgspec.structs import replace

from hexfront.expedition import vetting
from hexfront.expedition.battles import managed, start_of
from hexfront.expedition.routes import leg, spare_days, with_force, worth_of
from hexfront.expedition.runs import after_day, is_won, set_out
from hexfront.expedition.score import score_of
from hexfront.expedition.seeds import read_seed
from hexfront.expedition.tables import ENEMY, PLAYER, rules_for, tables
from hexfront.players.registry import installed_seat
from hexfront.rules.army import Army
from hexfront.rules.commands import EndTurn
from hexfront.rules.events import Told
from hexfront.rules.execute import execute
from hexfront.rules.state import Outcome
from hexfront.storage.expeditions import Gains, Troop
from hexfront.storage.saves.files import decode_save, encode_save
from tests.expedition.support import OUTSET, after, begun, given_up, onward


def offering(run, **changes):
    return replace(run, routes=(replace(run.routes[0], **changes),))


def test_a_seed_gives_the_same_routes_and_they_differ_from_each_other():
    routes = set_out(OUTSET).routes
    assert routes == set_out(OUTSET, number=5).routes != set_out(replace(OUTSET, seed=8)).routes
    for key in ("objective", "ground", "army", "officer"):
        assert len({getattr(each, key) for each in routes}) == 3


def test_an_armys_variants_are_worth_alike_and_every_tier_can_be_seated():
    variants = (each for army in tables().armies.values() for each in army.variants.values())
    assert {worth_of(map(Troop, each.units)) for each in variants} <= {*range(38, 43)}
    for tier in tables().tiers.values():
        assert all(map(installed_seat, (tier.stand_in, *tier.opponents, *tier.rivals)))


@pytest.mark.slow
def test_every_objective_makes_a_sound_battle_with_every_bonus_on_every_ground():
    run, grounds = set_out(OUTSET), cycle(tables().grounds)
    aims = [(n, bonus) for n, each in tables().objectives.items() for bonus in each.bonuses]
    assert len(tables().objectives) > 6
    for seed, ((objective, bonus), worth) in enumerate(product(aims, (5, 140))):
        changes = {"objective": objective, "bonus": bonus, "ground": next(grounds), "seed": seed}
        route = with_force(replace(run.routes[0], opponent="kessler", **changes), worth)
        muster = managed(run, route)
        start = start_of(run, route, muster.deployment.posts)
        assert not start.outcome, changes
        assert len(muster.deployment.sent) == tables().places
        assert "sea" in start.board.terrain or changes["ground"] != "lakes"
        waves = {each.arrives for each in tables().objectives[objective].waves[1:]}
        assert len(waves) == 2
        assert worth < 140 or waves <= {each.round for each in start.reserves}
        assert sum(goal.bonus for goal in start.scenario.script.goals) == 1


@pytest.mark.parametrize(("detours", "battles"), [(False, 6), (True, 8)])
def test_a_run_has_six_to_eight_battles_and_ends_with_its_rival(detours, battles):
    run = set_out(replace(OUTSET, seed=1))
    while run.stage.phase != "ended":
        aside = (place for place, each in enumerate(run.routes) if each.detour and detours)
        run = after(run, next(aside, onward(run)))
    assert is_won(run) and len(run.battles) == battles
    assert run.battles[-1].route.opponent in tables().tiers["march"].rivals
    assert len({each.route.place for each in run.battles}) == battles
    assert score_of(run).days == 150 * (8 - battles)


def test_the_rival_speaks_on_coming_onto_the_board():
    _, match = begun(offering(set_out(OUTSET), objective="rival", opponent="kessler"))
    state, said = match.state, []
    while state.round < 4:
        state, events = execute(state, EndTurn())
        said += [(state.round, e.speaker, e.text) for e in events if isinstance(e, Told)]
    assert said == [(3, "Juno Kessler", "Ready? No? Good.")]


def test_a_victory_brings_all_that_its_route_showed_and_a_doctrine_lasts_in_a_save():
    gains = Gains(20, Troop("ram", 2), 15, "marching")
    run, match = begun(offering(set_out(OUTSET), gains=gains, objective="break", bonus="swift"))
    won = after_day(run, given_up(match, ENEMY))
    assert won.stage.funds == run.stage.funds + 20 + tables().bonus
    *old, new = won.stage.veterans
    assert (new.kind, new.rank) == ("ram", 2)
    assert {(each.rank, each.experience) for each in old} == {(1, 1)}
    record = begun(won)[1].record()
    start = decode_save(encode_save(record).decode(), "the save").start
    assert new.name in {unit.name for unit in start.army}
    assert (start.kinds(PLAYER)["sapper"].move, rules_for().units["sapper"].move) == (4, 3)


def test_a_bot_spends_a_full_purse_and_keeps_two_units_that_capture():
    run = set_out(OUTSET)
    rich = replace(run, stage=replace(run.stage, funds=50))
    muster = managed(rich, run.routes[0])
    kinds = [rules_for().units[each.kind] for each in muster.deployment.sent]
    assert (len(kinds), sum(each.captures for each in kinds)) == (7, 2)
    assert worth_of(muster.deployment.sent) > 60


def test_a_retreat_costs_a_day_half_the_funds_and_whoever_is_beside_an_enemy():
    run, match = begun(offering(set_out(OUTSET), objective="towns", bonus="champion"))
    run = replace(run, stage=replace(run.stage, funds=9))
    record = given_up(match, PLAYER)
    end = record.present
    ours, theirs = end.army.of_side(PLAYER)[0], end.army.of_side(ENEMY)[0]
    beside = next(cell for cell in end.board.neighbours(theirs.cell) if not end.army.at(cell))
    left = after_day(run, replace(record, present=end.with_unit(replace(ours, cell=beside))))
    assert [each.name for each in left.stage.fallen] == [ours.name]
    assert len(left.stage.veterans) == len(run.stage.veterans) - 1
    assert (left.stage.funds, leg(left), spare_days(left)) == (4, 0, 1)


def test_a_retreat_with_no_day_to_spare_ends_the_run():
    run = set_out(OUTSET)
    for _ in range(3):
        run = after(run, loser=PLAYER)
    assert [each.result for each in run.battles] == ["retreated", "retreated", "lost"]
    assert (run.stage.phase, score_of(run).total) == ("ended", 0)


@pytest.mark.parametrize(("tier", "phase", "army"), [("march", "ended", 0), ("outing", "after", 4)])
def test_a_rout_ends_the_run_but_on_the_gentlest_tier_stragglers_go_on(tier, phase, army):
    run, match = begun(set_out(replace(OUTSET, tier=tier)))
    routed = Army.of(match.state.army.of_side(ENEMY))
    end = replace(match.state, army=routed, outcome=Outcome((ENEMY,), "rout"))
    stage = after_day(run, replace(match.record(), present=end)).stage
    assert (stage.phase, len(stage.veterans), len(stage.lost)) == (phase, army, 7)


@pytest.mark.parametrize(
    ("verdicts", "steps"),
    [
        (["fair"], 0),
        (["hopeless", "hopeless", "fair"], -2),
        (["free", "fair"], 1),
        (["free", "hopeless"], 0),
        (["hopeless", "free"], -1),
    ],
)
def test_vetting_changes_the_enemy_only_until_it_is_fair(verdicts, steps, monkeypatch):
    run, found = set_out(OUTSET), iter(verdicts)
    monkeypatch.setattr(vetting, "verdict", lambda *_: next(found))
    route = with_force(run.routes[0], 60)
    settled = vetting.vetted(run, route)
    expected = worth_of(route.force) * (1.15**steps if steps > 0 else 0.8**-steps)
    assert settled.vetted and worth_of(settled.force) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(("worth", "found"), [(150, "hopeless"), (5, "free")])
@pytest.mark.slow
def test_self_play_knows_a_hopeless_battle_and_a_free_one(worth, found):
    run = set_out(replace(OUTSET, army="lancers", variant="spear"))
    if found == "hopeless":
        run = replace(run, stage=replace(run.stage, veterans=run.stage.veterans[-1:], funds=0))
    route = with_force(replace(run.routes[0], objective="break", bonus="swift"), worth)
    assert vetting.verdict(run, route) == found


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        (" 20270101\n", 20270101),
        ("2027-01-01", 20270101),
        ("1,234,567", 1234567),
        ("\uff11\uff12\uff13", 123),
        ("Seed 0", 0),
        ("Hexfront expedition: The Wardens · March · Seed 42 · Ada Okoro. Score: 1200", 42),
        *((typed, None) for typed in ("", "-5", "1.5", "12a", "3 or 4", "1000000000", "²x")),
    ],
)
def test_a_seed_is_read_as_people_type_it(typed, seed):
    assert read_seed(typed) == seed
