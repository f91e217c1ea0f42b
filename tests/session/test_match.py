from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.players.registry import parse_seat
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, IllegalCommand, Order
from hexfront.rules.events import Moved, TurnBegan
from hexfront.rules.fog.vision import sightings, view_of, visible_cells
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.session.record import MatchStep
from hexfront.storage.saves.files import decode_save, encode_save, read_save
from tests.random_games import random_battle, random_command, random_match, seeds
from tests.support import DATA, frozen_rules, position, unit_at

LANE = "..........\nred tank 0,0\nred infantry 1,0\nblue tank 8,0\n"


def seated(state, *names):
    seats = [parse_seat(name) for name in names] or [Seat("human")]
    return Match(state, {s: seats[i % len(seats)] for i, s in enumerate(state.scenario.sides)})


def move(match, unit, to):
    return Order(unit_at(match.state, *unit).id, match.state.board.cell(to))


def reloaded(record):
    return Match.from_record(decode_save(encode_save(record).decode(), "a save"))


def play_on(match, steps):
    for _ in range(steps):
        if not match.state.outcome:
            match.play(match.ask())
    return match


def test_undo_reaches_back_to_the_start_of_the_turn_and_no_further():
    match = seated(position(LANE))
    match.command(move(match, (0, 0), (3, 0)))
    match.command(move(match, (1, 0), (2, 0)))
    match.undo()
    match.undo()
    assert (match.state, match.steps, match.can_undo) == (match.start.state, [], False)
    match.redo()
    match.command(EndTurn())
    assert not match.can_undo
    assert not match.can_redo


def test_a_move_that_scouts_closes_undo_though_it_finds_nothing():
    match = seated(position(LANE + "set fog=true"))
    match.command(move(match, (0, 0), (0, 0)))
    assert match.can_undo
    match.command(move(match, (1, 0), (2, 0)))
    assert not match.can_undo


@given(seeds)
@pytest.mark.slow
def test_no_move_that_can_be_undone_has_shown_a_hex_that_was_in_fog(seed):
    match, dice = seated(random_battle(seed, fog=True)), Random(seed)
    while len(match.steps) < 30 and not match.state.outcome:
        side = match.state.to_move
        lit = visible_cells(match.state, side)
        moment = match.command(random_command(match.state, dice))
        trodden = {cell for e in moment.events if isinstance(e, Moved) for cell in e.path}
        assert not match.can_undo or visible_cells(match.state, side) | trodden <= lit


@pytest.mark.parametrize(("ground", "can_undo"), [(".", True), ("f", False)])
def test_a_move_that_a_hidden_enemys_zone_could_have_stopped_closes_undo(ground, can_undo):
    units = "red tank 0,0\nred halftrack 6,1\nblue tank 13,0\nset fog=true"
    match = seated(position(f"{'.' * 14}\n..{ground}{'.' * 11}\n{units}"))
    match.command(move(match, (0, 0), (4, 0)))
    assert match.can_undo == can_undo


@pytest.mark.parametrize(("to", "can_undo"), [((3, 0), True), ((4, 0), False)])
def test_undo_is_no_way_to_probe_the_hexes_round_a_minelayer(to, can_undo):
    lays = {"infantry": {"abilities": {"lay": {"target": "hex", "then": "mine 4"}}}}
    match = seated(position("........\nred infantry 5,0\nblue tank 0,0", units=lays))
    layer, cell = unit_at(match.state, 5, 0), match.state.board.cell((6, 0))
    match.command(Order(layer.id, layer.cell, "use", cell, ability="lay"))
    match.command(EndTurn())
    match.command(move(match, (0, 0), to))
    assert match.can_undo == can_undo


def test_a_move_that_reveals_an_enemy_closes_undo():
    match = seated(position(LANE.replace("8,0", "7,0") + "set fog=true"))
    match.command(move(match, (1, 0), (2, 0)))
    match.command(move(match, (0, 0), (5, 0)))
    assert not match.can_undo


def test_an_illegal_command_in_a_decision_leaves_the_match_as_it_was():
    match = seated(position(LANE))
    with pytest.raises(IllegalCommand):
        match.play(Decision([move(match, (0, 0), (3, 0)), move(match, (1, 0), (7, 0))]))
    assert (match.now, match.steps) == (match.start, [])


def test_the_end_of_a_turn_drops_the_commands_after_it():
    match = seated(position(LANE))
    match.play(Decision([EndTurn(), move(match, (8, 0), (9, 0))]))
    assert match.steps == [MatchStep((EndTurn(),))]


def test_a_player_is_told_what_it_saw_since_its_last_decision():
    match = seated(position(LANE))
    match.command(move(match, (0, 0), (3, 0)))
    match.command(EndTurn())
    assert [type(event) for event in match.view(match.now).events] == [Moved, TurnBegan]
    match.command(move(match, (8, 0), (9, 0)))
    assert [type(event) for event in match.view(match.now).events] == [Moved]


@given(seeds)
@pytest.mark.slow
def test_undo_then_redo_changes_nothing(seed):
    match, dice = random_match(seed, steps=0), Random(seed)
    while len(match.steps) < 40 and not match.state.outcome:
        match.command(random_command(match.state, dice))
        now, steps = match.now, list(match.steps)
        for _ in range(dice.randint(1, 3)):
            match.undo()
        while match.can_redo:
            match.redo()
        assert (match.now, match.steps) == (now, steps)


@given(seeds)
@pytest.mark.slow
def test_a_replay_ends_on_the_same_hash_with_the_same_undo(seed):
    match = random_match(seed, steps=60)
    again = reloaded(match.record())
    assert (again.notice, again.steps, again.can_undo) == ("", match.steps, match.can_undo)
    assert state_hash(again.state) == state_hash(match.state)
    assert again.now == match.now


def test_a_long_replay_scrubs_both_ways_and_can_be_taken_over():
    match, dice = seated(position("......\n" * 6 + "red lifter 0,0\nblue lifter 5,5")), Random(0)
    states = [match.state]
    states += [match.command(random_command(match.state, dice)).state for _ in range(350)]
    for replay in (match, reloaded(match.record())):
        for index in (349, 0, 200, 199, 101, 350, 300):
            assert replay.moment(index).state == states[index]
        replay.rewind(150)
        later = [replay.command(random_command(replay.state, dice)).state for _ in range(100)]
        assert replay.moment(220).state == later[69]


@pytest.mark.parametrize("players", [("wedge", "random"), ("veteran", "greedy"), ("commander",)])
@settings(max_examples=8)
@given(seeds)
@pytest.mark.slow
def test_save_load_and_continue_equals_the_uninterrupted_game(players, seed):
    whole = play_on(seated(random_battle(seed), *players), 45)
    resumed = seated(random_battle(seed), *players)
    for steps in (seed % 20, 20 - seed % 20, 25):
        resumed = reloaded(play_on(resumed, steps).record())
    assert resumed.state == whole.state
    assert encode_save(resumed.record()) == encode_save(whole.record())


@pytest.mark.parametrize(
    "tank", [{"move": 1}, {"power": {"armour": 4, "foot": 4}}], ids=["illegal", "weaker"]
)
def test_a_save_whose_history_would_now_play_differently_opens_at_its_saved_position(tank):
    record = play_on(seated(position(LANE), "veteran", "greedy"), 14).record()
    scenario = replace(record.start.scenario, rules=frozen_rules(units={"tank": tank}))
    start, present = (replace(each, scenario=scenario) for each in (record.start, record.present))
    match = reloaded(replace(record, start=start, present=present))
    assert (match.state, match.steps) == (present, [])
    assert match.now.memories == record.memories != (None,) * 4
    assert "differently" in match.notice


def test_a_save_keeps_a_profile_after_its_file_is_gone(tmp_path):
    (tmp_path / "mine.toml").write_text("[geography]\npeak = 3.25")
    record = seated(position(LANE), f"veteran={tmp_path / 'mine.toml'}").record()
    (tmp_path / "mine.toml").unlink()
    assert reloaded(record).bots[0].settings["geography"]["peak"] == 3.25


def test_a_player_that_no_longer_takes_its_saved_settings_plays_on_and_says_so():
    seats = {0: Seat("veteran", {"retired": 1}), 1: Seat("human")}
    match = reloaded(replace(seated(position(LANE)).record(), seats=seats))
    assert "veteran cannot use its saved settings" in match.notice
    assert play_on(match, 1).steps


def test_a_save_opens_without_a_player_that_is_no_longer_installed():
    record = seated(position(LANE)).record()
    match = reloaded(replace(record, seats={0: Seat("hal"), 1: Seat("human")}))
    assert match.missing == {0: "the player 'hal' is not installed"}
    with pytest.raises(HexfrontError, match="not installed"):
        match.ask()
    match.seat(0, Seat("idle"))
    assert (match.missing, list(match.ask().commands)) == ({}, [EndTurn()])


def test_another_player_does_not_inherit_a_sides_memory():
    match = play_on(seated(position(LANE), "veteran"), 1)
    match.seat(0, Seat("veteran"))
    assert match.now.memories[0] is not None
    match.seat(0, Seat("wedge"))
    assert reloaded(match.record()).now.memories[0] is None


def test_a_forfeit_puts_one_side_out_and_is_replayed():
    match = seated(position(LANE + "green tank 9,0\nset fog=true"))
    assert match.take(MatchStep((), forfeit="it slept")).state.to_move == 1
    assert match.take(MatchStep((), forfeit="it wept")).state.outcome.winners == (2,)
    again = reloaded(match.record())
    assert (again.state, again.steps[0].forfeit) == (match.state, "it slept")


def test_the_kept_save_of_format_1_opens_and_plays_on():
    """Never write this file again: every later version must open it as it is."""
    match = Match.from_record(read_save(DATA / "format-1.hexsave"))
    state = match.state
    assert (state.scenario.story.title, state.round, state.to_move) == ("Kept for ever", 2, 0)
    assert (state.sides[0].funds, state.rules.units["tank"].cost) == (14, 12)
    assert [passenger.kind for passenger in unit_at(state, 6, 3).cargo] == ["tank"]
    assert (unit_at(state, 3, 0).capture_progress, unit_at(state, 1, 1).vip) == (10, True)
    assert [state.board.at(each.unit.cell) for each in sightings(view_of(state, 0))] == [(8, 1)]
    assert [arrival.round for arrival in state.reserves] == [5]
    assert (match.seats[1].name, match.now.memories[1]["round"]) == ("veteran", 1)
    assert not match.missing
    match.seat(0, Seat("wedge"))
    assert play_on(match, 40).state.round > state.round
