"""What must hold at every step of a game with random abilities."""

from random import Random

import pytest

from hexfront.players.seat import Seat
from hexfront.rules import events as ev
from hexfront.rules.commands import EndTurn, Order, UsePower
from hexfront.rules.consequences import consequences
from hexfront.rules.danger import harm_at
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import survey, view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.legal import orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.session.match import Match
from hexfront.storage import wire
from hexfront.storage.saves.files import decode_save, encode_save
from hexfront.text.abilities import ability_text
from hexfront.text.events import describe
from tests.random_abilities import gifted_battle, gifted_scripted_battle
from tests.random_games import random_command, random_play

BATTLES = (gifted_battle, gifted_scripted_battle)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_fog_is_kept_up_and_every_side_can_be_told(seed):
    for before, _, state, events in random_play(seed, 40, seed < 9, BATTLES[seed % 2]):
        for kept, fresh in zip(state.intel, survey(state).intel, strict=True):
            assert not kept or kept.army == fresh.army
        assert all(1 <= unit.hp <= 10 for unit in state.army)
        side = state.scenario.sides[len(events) % len(state.scenario.sides)]
        view, seen = view_of(state, side), witnessed(before, state, events, side)
        assert all(view.allied(mine.side, side) for mine in view.mines.values())
        assert all(view.allied(each.side, side) for each in seen if isinstance(each, ev.Mined))
        assert wire.decode_events(wire.encode_events(seen), view.scenario) == seen
        received = wire.decode_view(wire.encode_view(view), view.scenario.as_drawn)
        assert (received.army, received.mines, received.smoke) == (
            view.army,
            view.mines,
            view.smoke,
        )
        for event in seen:
            assert describe(event, view) or isinstance(event, ev.Paid | ev.Used)


@pytest.mark.parametrize("seed", range(4))
def test_a_save_opens_and_replays_to_the_same_state(seed):
    state, dice = BATTLES[seed % 2](seed), Random(seed)
    match = Match(state, dict.fromkeys(state.scenario.sides, Seat("human")))
    while len(match.steps) < 40 and not match.state.outcome:
        match.command(random_command(match.state, dice))
    again = Match.from_record(decode_save(encode_save(match.record()).decode(), "save"))
    assert not again.notice and again.state == match.state
    for _, ability in state.rules.written_abilities():
        assert ability_text(ability, state.rules).endswith(".")


@pytest.mark.parametrize("seed", range(4))
def test_with_nothing_hidden_the_forecast_is_the_outcome(seed):
    for before, command, after, _ in random_play(seed, 40, False, gifted_battle):
        view = view_of(before, before.to_move)
        if (
            isinstance(command, Order)
            and view.mines == before.mines
            and after.to_move == view.to_move
        ):
            told = consequences(view, command).after
            assert told.army == after.army or after.sides != told.sides  # or a side was routed


def _most_harmful(state, victim, dice):
    """One of a few orders of one unit: that which takes most off the victim, or goes nearest."""
    view = view_of(state, state.to_move)
    if not (ready := ready_units(view)):
        return EndTurn()
    unit = dice.choice(ready)
    near = sorted(reach(view, unit), key=lambda cell: view.board.distance(cell, victim.cell))
    orders = [order for to in {*near[:3], unit.cell} for order in orders_at(view, unit, to)]
    orders = dice.sample(orders, min(12, len(orders)))
    return min(
        orders, key=lambda o: (consequences(view, o).hp.get(victim.id, 0), o.action == "wait")
    )


@pytest.mark.slow
def test_no_turn_of_the_enemy_does_more_harm_than_was_shown():
    safe = hurt = 0
    for seed in range(20):
        state, dice = gifted_battle(seed, False, most=1), Random(seed)
        if len(state.scenario.sides) > 2 or state.outcome:
            continue
        side, ours = state.to_move, state.army.of_side(state.to_move)
        (enemy,) = {*state.scenario.sides} - {side}
        officer = state.scenario.officer(enemy) if seed % 2 else None
        state = state.with_side(enemy, charge=officer.power.charge if officer else 0)
        ended, news = execute(state, EndTurn())
        if ended.outcome or any(isinstance(e, ev.Used) and e.unit.side == side for e in news):
            continue
        shown = {u.id: harm_at(view_of(state, side), u, [u.cell]).get(u.cell) for u in ours}
        for victim in ours:
            now, lost, unaimed, power = ended, 0, 0, [UsePower()] if officer else []
            while not now.outcome:
                order = _most_harmful(now, victim, dice)
                order = (
                    power.pop() if power and (order == EndTurn() or dice.random() < 0.3) else order
                )
                if order == EndTurn():
                    break
                was, (now, events) = now.army.get(victim.id), execute(now, order)
                if any(
                    (isinstance(e, ev.Used) and e.unit.side == side) or isinstance(e, ev.Detonated)
                    for e in events
                ):
                    break  # our own passives and unknown mines are not the enemy's known abilities
                loss = was.hp - (left.hp if (left := now.army.get(victim.id)) else 0) if was else 0
                lost, unaimed = lost + loss, loss if order == UsePower() and left else unaimed
            harm = shown[victim.id]
            assert lost <= (harm.hp if harm else unaimed) or now.sides[side].out, (seed, victim)
            safe, hurt = safe + (harm is None), hurt + (lost > 0)
    assert safe > 2 and hurt > 10
