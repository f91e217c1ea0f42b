import json
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.rules.army import Unit
from hexfront.rules.commands import EndTurn
from hexfront.rules.economy import offer
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.legal import legal_commands
from hexfront.rules.scenario import MapMessage
from hexfront.rules.state import Arrival
from hexfront.storage import wire
from tests.random_games import random_battle, random_play, seeds
from tests.rules.battle import Battle
from tests.rules.test_secrecy import other_world
from tests.storage.test_saves import keys_of, put

SCENE = """
    ............
    red factory 0,0
    red tank 3,0
    blue factory 11,0
    blue flak 5,0
    set fog=true funds=50
"""


def received(view):
    scenario = wire.decode_scenario(wire.encode_scenario(view.scenario))
    return wire.decode_view(wire.encode_view(view), scenario)


@settings(max_examples=15)
@given(seeds)
@pytest.mark.slow
def test_views_and_events_arrive_as_they_were_sent(seed):
    scenario = wire.decode_scenario(wire.encode_scenario(random_battle(seed).scenario))
    for before, _, after, events in random_play(seed):
        for side in scenario.sides:
            view, seen = view_of(after, side), witnessed(before, after, events, side)
            assert wire.decode_view(wire.encode_view(view), scenario) == view
            assert wire.decode_events(wire.encode_events(seen), scenario) == seen


def with_other_secrets(state, side, dice):
    """Other hidden units, funds, reserves and messages, and another seed with the same offer."""
    twin, scenario = other_world(state, side, dice), state.scenario
    foe = next(each for each in scenario.sides if not scenario.allied(each, side))
    cell = dice.choice(state.board.cells)
    late = Arrival(dice.randint(50, 99), Unit(4 * 1999 + foe, "tank", foe, cell))
    messages = (MapMessage("A trap!", cell, round=99), *scenario.story.messages)
    scenario = replace(scenario, story=replace(scenario.story, messages=messages))
    sides = tuple(replace(each, told=tuple(n + 1 for n in each.told)) for each in twin.sides)
    twin = replace(twin, reserves=(late, *twin.reserves), sides=sides)
    while True:
        twin = replace(twin, scenario=replace(scenario, seed=dice.getrandbits(40)))
        if not scenario.allied(state.to_move, side) or offer(twin) == offer(state):
            return twin


def sent(state, side):
    return wire.encode_scenario(state.scenario) + wire.encode_view(view_of(state, side))


@settings(max_examples=12)
@given(seeds)
@pytest.mark.slow
def test_changing_what_is_hidden_changes_no_byte(seed):
    dice = Random(seed)
    for state, command, after, events in random_play(seed, 40, fog=True):
        for side in (each for each in state.scenario.sides if not state.sides[each].out):
            twin = with_other_secrets(state, side, dice)
            assert sent(twin, side) == sent(state, side)
            if side == state.to_move:
                # A command may uncover a difference. If it does not, neither do its events.
                twin_after, twin_events = execute(twin, command)
                if sent(twin_after, side) == sent(after, side):
                    told = witnessed(state, after, events, side)
                    twin_told = witnessed(twin, twin_after, twin_events, side)
                    assert wire.encode_events(twin_told) == wire.encode_events(told)


@given(seeds)
def test_without_fog_the_seed_and_the_messages_are_still_kept_back(seed):
    view = view_of(random_battle(seed + 1, fog=False), 0)
    assert (view.scenario.seed, view.scenario.story.messages) == (0, ())


def test_all_views_of_a_game_share_one_scenario():
    battle = Battle(SCENE, seed=5)
    assert battle.view("red").scenario is battle.end_turn().view("blue").scenario


def test_a_received_view_routs_nobody_for_being_out_of_sight():
    view = received(Battle("." * 12 + "\nred tank 0,0\nblue tank 11,0\nset fog=true").view("red"))
    assert execute(view, EndTurn())[0].outcome is None


def test_a_view_has_the_true_offer_of_its_own_turn_and_of_no_other():
    offers = set()
    for seed in range(1, 9):
        battle = Battle(SCENE, seed, economy={"draw": 2})
        view = received(battle.view("red"))
        assert offer(view) == offer(battle.state)
        assert battle.view("blue").drawn is None
        assert execute(view, EndTurn())[0].drawn is None
        offers.add(tuple(offer(view)))
    assert len(offers) > 1


def test_the_true_state_is_never_sent():
    with pytest.raises(ValueError, match="true state"):
        wire.encode_view(Battle(SCENE).state)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("viewer", "green", "view.viewer: that side is not in the game"),
        ("drawn", ["dragon"], "view.drawn: the rules have no such kind"),
        ("position.units.0.at", [40, 0], "40,0 is off the board"),
        ("position.units.0.hp", 0, "position.units[0].hp"),
    ],
)
def test_an_impossible_view_is_refused_by_its_key(key, value, message):
    view = Battle(SCENE).view("red")
    data = json.loads(wire.encode_view(view))
    put(data, key, value)
    with pytest.raises(BadFile) as error:
        wire.decode_view(json.dumps(data).encode(), view.scenario)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("key", "value"),
    [("path", []), ("path", [-1]), ("unit.kind", "dragon"), ("unit.side", 2), ("unit.hp", 11)],
)
def test_an_impossible_event_is_refused_by_its_key(key, value):
    battle = Battle(SCENE).order((3, 0), (2, 0))
    data = json.loads(wire.encode_events(battle.witnessed_by("red")))
    put(data[0], key, value)
    with pytest.raises(BadFile, match=rf"events\[0\].{key}: "):
        wire.decode_events(json.dumps(data).encode(), battle.state.scenario)


@pytest.mark.parametrize(
    "data",
    [b"", b'{"viewer": "\xff"}', b"[{}]", b'[{"a":' + b"[" * 99_999, b" " * (wire.MOST_BYTES + 1)],
    ids=len,
)
def test_rubbish_is_refused(data):
    scenario = Battle(SCENE).state.scenario
    for decode in (wire.decode_view, wire.decode_events, lambda d, _: wire.decode_scenario(d)):
        with pytest.raises(BadFile):
            decode(data, scenario)


@settings(max_examples=10)
@given(seeds)
def test_a_view_edited_at_random_is_refused_or_can_be_played_on(seed):
    dice, state = Random(seed), random_battle(seed)
    view, refusals = view_of(state, state.to_move), 0
    for _ in range(30):
        data = json.loads(wire.encode_view(view))
        values = [None, -1, 0, 3, 10**30, "blue", "tank", [], [0, 0], {}]
        put(data, dice.choice(list(keys_of(data))), dice.choice(values))
        try:
            edited = wire.decode_view(json.dumps(data).encode(), view.scenario)
        except BadFile:
            refusals += 1
            continue
        assert execute(edited, dice.choice(list(legal_commands(edited))))[0].viewer is not None
    assert refusals
