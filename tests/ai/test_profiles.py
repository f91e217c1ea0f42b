"""Profiles change how a level thinks, and say so when they are wrong."""

import pytest
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.rules.events import Attacked, Built, Moved
from hexfront_ai.profile.loading import load_profile
from tests.ai.support import all_reasons, decision_for, match_of, play_rounds, play_turn, sample
from tests.support import position


def test_a_misspelt_setting_is_named_with_its_likely_meaning():
    with pytest.raises(BadFile, match=r"cation.*caution"):
        load_profile("veteran", {"tempo": {"cation": 2}})


def test_without_saturation_each_target_bears_the_whole_threat():
    player = ("wedge", {"risk": {"saturation": "none"}})
    assert decision_for(sample("rating-two-targets"), player, 8, 3).ratings.R.min() == -7


def test_in_value_a_dear_unit_fears_the_same_blow_more():
    def lowest(kind):
        state = position(f"""
            ..........
            red {kind} 0,0
            blue tank 6,0
        """)
        return decision_for(state, "veteran", 0, 0).ratings.R.min()

    assert lowest("tank") < lowest("infantry") < 0


STAND_OFF = """
    ................
    ................
    ................
    red tank 1,1
    blue tank 12,1 stance=hold
    blue tank 12,2 stance=guard
"""


def rounds_until_a_shot(player):
    match = match_of(position(STAND_OFF), player, "camper")
    while match.state.round < 40:
        if any(isinstance(event, Attacked) for event in play_rounds(match, 1)):
            break
    return match.state.round


def test_caution_fades_sooner_for_the_bolder_personality():
    bold, wary = (rounds_until_a_shot(f"veteran-{each}") for each in ("aggressive", "defensive"))
    assert bold < wary < 40


def tempo_of(pieces, round_number=1):
    state = replace(position("\n".join(["." * 20] * 3 + pieces)), round=round_number)
    reasons = play_turn(match_of(state, "veteran", "idle"))[0].reasons
    tempo = next(reason for reason in reasons if reason.label.startswith("tempo"))
    return tempo.children[0].value


def test_tempo_presses_a_lead_and_holds_when_time_is_on_our_side():
    even = ["red tank 0,0", "blue tank 19,0"]
    assert tempo_of([*even, "red tank 0,1"]) < tempo_of(even)
    assert tempo_of([*even, "set survive=blue:9"]) < tempo_of(even)
    assert tempo_of([*even, "blue tank 19,1", "set survive=red:9"]) > tempo_of(even)


def test_caution_falls_as_a_deadline_that_we_would_lose_comes_near():
    def caution(survivor, number):
        return tempo_of(["red tank 0,0", "blue tank 19,0", f"set survive={survivor}:12"], number)

    assert caution("blue", 7) <= caution("blue", 1) / 4
    assert caution("red", 7) == caution("red", 1)


def test_caution_falls_as_the_holder_of_the_keys_nears_its_last_point():
    def caution(holder, points):
        race = f"set points_to_win=10 points_blue={points}"
        return tempo_of(["red tank 0,0", "blue tank 19,0", f"{holder} town 10,1 key", race])

    assert caution("blue", 6) <= caution("blue", 0) / 4
    assert caution("red", 6) == caution("red", 0)


@pytest.mark.parametrize(
    ("exchange", "pieces"),
    [
        ("safe", ["red tank 1,1", "blue flak 4,1 hp=3"]),
        ("shield", ["red tank 1,1", "blue flak 4,1"]),
        ("gang", ["red tank 1,1", "red tank 1,2", "blue flak 4,1"]),
        ("trade", ["red rockets 2,1 hp=3 stance=hold", "blue tank 3,1 hp=2", "blue tank 6,1"]),
        ("chump", ["red infantry 2,1 hp=1", "red hq 3,1", "blue infantry 3,1 capture_progress=20"]),
    ],
)
def test_each_attack_is_classed(exchange, pieces):
    state = position("\n".join(["." * 8] * 3 + pieces))
    # These small battles are about to end, so a search would take the choice from the ratings.
    by_ratings = ("veteran", {"search": {"budget": 0}})
    reasons = play_turn(match_of(state, by_ratings, "idle"))[0].reasons
    assert reasons[0].label == f"exchange: {exchange}"


def trials(**lookahead):
    """The nodes under each "moves tried" of a turn in the thick of a battle."""
    match = match_of(sample("duel-1"), "wedge", "wedge")
    play_rounds(match, 3)
    match = match_of(match.state, ("commander", {"lookahead": lookahead}), "idle")
    reasons = [reason for decision in play_turn(match) for reason in decision.reasons]
    return [reason.children for reason in reasons if reason.label == "moves tried"], reasons


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_depth_and_width_bound_the_lookahead(depth):
    tried = [[node for node in nodes if node.children] for nodes in trials(depth=depth, width=3)[0]]
    assert max(map(len, tried)) == 3
    assert {len(node.children) for nodes in tried for node in nodes} == {depth}


def test_the_extremes_are_always_tried():
    labels = [reason.label for reason in all_reasons(trials(moods=[])[1])]
    assert any(label.startswith("nobody attacks") for label in labels)
    assert any(label.startswith("everybody attacks") for label in labels)


@pytest.mark.slow
def test_a_stage_counts_by_its_discount():
    def replies(discount):
        plans = next(r for r in trials(discounts=[1, 0.5, discount])[1] if r.label == "plans tried")
        return plans.children[0].children[2].value

    assert replies(0.25) == pytest.approx(replies(0.5) / 2)
    assert replies(0.25) != 0


@pytest.mark.parametrize(
    ("switch", "on", "off", "note"),
    [
        ("merge_equivalent_moves", True, False, "much like"),
        ("score_leaves_only", False, True, "too far behind"),
    ],
)
@pytest.mark.slow
def test_each_pruning_switch_prunes_only_when_on(switch, on, off, note):
    """If the switch did nothing, the same game would be played, and pruned in the same round."""

    def first_pruned(value, seed, last_round):
        player = ("commander", {"lookahead": {switch: value}})
        match = match_of(sample("duel-2", seed), player, player)
        while not match.state.outcome and (number := match.state.round) <= last_round:
            for decision in play_turn(match):
                if any(note in reason.label for reason in all_reasons(decision.reasons)):
                    return number
        return None

    seed, number = next((seed, n) for seed in range(4) if (n := first_pruned(on, seed, 11)))
    assert first_pruned(off, seed, number) is None


RARELY_PRUNED = {
    "top targets": "red howitzer 3,1; blue tank 5,1; blue flak 1,1; blue infantry 5,0",
    "free attack": "red flak 3,1; blue lifter 0,0; blue tank 11,1 stance=hold",
    "only scratch": "red howitzer 3,1 hp=1; red tank 0,1; blue tank 5,1; blue tank 5,0; "
    "blue tank 11,1",
}


@pytest.mark.parametrize(
    ("switch", "on", "off", "note"),
    [
        ("top_targets", 1, 99, "top targets"),
        ("force_free_attacks", True, False, "free attack"),
        ("drop_useless_attackers", True, False, "only scratch"),
    ],
)
def test_a_rare_move_is_pruned_only_when_its_switch_is_on(switch, on, off, note):
    """Such moves are too rare among the best to wait for one in a game."""
    state = position("\n".join(["." * 12] * 3 + RARELY_PRUNED[note].split("; ")))

    def prunes(value):
        player = "commander", {"lookahead": {switch: value}, "search": {"budget": 0}}
        decisions = play_turn(match_of(state, player, "idle"))
        return any(note in each.label for d in decisions for each in all_reasons(d.reasons))

    assert (prunes(on), prunes(off)) == (True, False)


def test_spam_buys_only_its_kind_and_capturers():
    match = match_of(sample("duel-3"), ("spam", {"kind": "howitzer"}), "camper")
    built = [e.unit for e in play_rounds(match, 10) if isinstance(e, Built) and e.unit.side == 0]
    assert {unit.kind for unit in built} - {"infantry", "rockets"} == {"howitzer"}


def test_spam_refuses_a_kind_that_the_rules_lack():
    with pytest.raises(BadFile, match=r"'tnak'.*tank"):
        play_rounds(match_of(sample("duel-3"), ("spam", {"kind": "tnak"}), "idle"), 1)


def test_the_camper_moves_only_to_attack_at_a_profit():
    def events(victim, column):
        state = position(f"""
            ............
            red flak 0,0
            blue {victim} {column},0
        """)
        return {type(event) for event in play_rounds(match_of(state, "camper", "idle"), 1)}

    assert Attacked in events("chopper", 4)
    assert not events("tank", 4) & {Attacked, Moved}
    assert not events("chopper", 11) & {Attacked, Moved}


def test_settings_from_before_the_method_was_named_keep_their_meaning():
    assert load_profile("veteran", {"squad_size": 0}).method == "wedge"
    assert load_profile("wedge", {"Squad_Size": 4}).method == "squads"
    assert load_profile("wedge", {"squad_size": 4, "method": "wedge"}).method == "wedge"


def test_every_weight_of_the_evaluation_can_be_set():
    for name in load_profile("marshal").evaluation.__struct_fields__:
        weights = load_profile("marshal", {"evaluation": {name: 0.125}}).evaluation
        assert getattr(weights, name) == 0.125, name
