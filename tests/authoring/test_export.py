"""An exported position loads as the state that it was."""

import pytest

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import load_map, read_map
from hexfront.errors import BadFile
from hexfront.players.seat import Seat
from hexfront.rules.commands import Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import sightings, view_of
from hexfront.session.match import Match
from tests.authoring.tiled.workshop import edited, needs_tiled, resaved
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle, random_play
from tests.support import frozen_rules, position, unit_at

MEMORIES = ({"claims": [[4, 17]], "quiet": 2}, None, None, None)
SEEDS = {0: 11, 1: 22}


def exported(path, state):
    memories = [{"side": side} if side in state.scenario.sides else None for side in range(4)]
    export_position(path, state, memories, {side: side + 5 for side in state.scenario.sides})
    return tuple(memories)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_any_moment_of_random_play_loads_as_an_equal_state(tmp_path, seed):
    states = [after for _, _, after, _ in random_play(seed, commands=150)]
    for number, state in enumerate(states[::-37]):
        memories = exported(path := tmp_path / f"{number}.tmx", state)
        reading = load_map(path)
        assert reading.state == state
        assert reading.memories == memories
        assert reading.seeds == {side: side + 5 for side in state.scenario.sides}


@pytest.mark.parametrize("seed", range(3))
def test_what_abilities_have_left_is_exported_too(tmp_path, seed):
    *_, (_, _, state, _) = random_play(seed, 50, battle=gifted_battle)
    exported(tmp_path / "a.tmx", state)
    loaded = load_map(tmp_path / "a.tmx").state
    for part in ("army", "mines", "smoke", "wrecked", "called_weather"):
        assert getattr(loaded, part) == getattr(state, part), part


@needs_tiled
@pytest.mark.parametrize("seed", range(6))
def test_also_after_real_tiled_has_saved_it(tmp_path, seed):
    *_, (_, _, state, _) = random_play(seed, fog=True)
    exported(path := tmp_path / "a.tmx", state)
    assert load_map(resaved(path, (".tmx", ".tmj")[seed % 2])).state == state


@pytest.mark.parametrize("seed", range(4))
def test_the_ai_decides_the_same_on_the_exported_position(tmp_path, seed):
    state = random_battle(seed, fog=True)
    seats = dict.fromkeys(state.scenario.sides, Seat("wedge"))
    match = Match(state, seats)
    for _ in range(9):
        if match.play(match.ask()).state.outcome:
            match.rewind(len(match.steps) - 1)
    export_position(path := tmp_path / "a.tmx", match.state, match.now.memories, match.seeds)
    reading = load_map(path)
    ours, theirs = match.ask(), Match(reading.state, seats, reading.seeds, reading.memories).ask()
    assert (ours.commands, ours.memory) == (theirs.commands, theirs.memory)


@pytest.fixture
def after_a_glimpse(tmp_path):
    state = position(
        """
        ..........
        red tank 4,0 hp=7
        blue infantry 6,0
        step 0,0 text="Move <east>,\\nthen wait." until="red tank acted"
        set fog=true title="A & B"
        """,
        seed=9,
    )
    state, _ = execute(state, Order(unit_at(state, 4, 0).id, state.board.cell((0, 0))))
    assert sightings(view_of(state, 0))
    export_position(path := tmp_path / "bug.tmx", state, MEMORIES, SEEDS)
    return path, state


def test_steps_sightings_and_the_kit_come_along(after_a_glimpse):
    path, state = after_a_glimpse
    assert load_map(path).state == state
    assert (path.parent / "kit/pieces.png").is_file()


def test_what_is_changed_in_tiled_stays_changed(after_a_glimpse):
    path, state = after_a_glimpse
    reading = load_map(edited(path, ('value="7"', 'value="2"')))
    assert unit_at(reading.state, 0, 0).hp == 2
    assert sightings(view_of(reading.state, 0)) == sightings(view_of(state, 0))
    assert reading.memories == MEMORIES


def test_other_rules_may_be_tried_on_it(after_a_glimpse):
    rules = frozen_rules(army={"cap": 3})
    assert load_map(after_a_glimpse[0], rules).state.rules == rules


def test_memories_are_dropped_if_the_hexes_are_renumbered(after_a_glimpse):
    reading = load_map(edited(after_a_glimpse[0], ("1,1\n", "1,0\n")))
    assert reading.memories == (None,) * 4
    assert "outline has changed" in reading.problems[0].message


def test_a_lost_side_file_is_named(after_a_glimpse):
    path, _ = after_a_glimpse
    path.with_name("bug.position.hexsave").unlink()
    assert "bug.position.hexsave" in read_map(path).problems[0].message


def test_it_never_overwrites(after_a_glimpse):
    with pytest.raises(BadFile, match="exists already"):
        export_position(*after_a_glimpse, MEMORIES, SEEDS)
