"""Without fog, a player can take back the orders of their turn."""

import pytest

from hexfront.net import messages as m
from hexfront.net.hosting import GameOffer, host_at
from hexfront.rules.commands import EndTurn
from hexfront.rules.events import Moved
from hexfront.rules.state import state_hash
from hexfront.session.client import NotAllowed
from tests.net.support import FOGGED, KEY, game_of, give, move, until
from tests.support import position, unit_at

PAIR = """
    ....................
    red tank 0,0
    red tank 8,0
    blue tank 19,0
"""
NOTHING = "There is nothing to take back."


def columns(client):
    view = client.view
    return sorted(view.board.at(unit.cell)[0] for unit in view.army.of_side(0))


def moves_heard(client):
    return sum(isinstance(event, Moved) for event in client.recent_events())


def test_orders_go_back_and_forth_for_everyone_and_leave_no_trace(network):
    invites = network.host(PAIR)
    red, blue, guest = everyone = [network.join(invites[side]) for side in (0, 1, None)]

    def all_see(*expected):
        until(
            lambda: not red.pending and all(columns(c) == [*expected] for c in everyone), *everyone
        )

    give(red, move(red.view, 0, 2))
    give(red, move(red.view, 8, 10))
    all_see(2, 10)
    assert not (blue.can_undo or guest.can_undo)
    red.undo()
    red.undo()  # before the server has answered the first
    assert not red.can_undo
    all_see(0, 8)
    assert network.stored().steps == [] and not any(map(moves_heard, everyone))
    red.redo()
    all_see(2, 8)
    assert red.can_redo and [moves_heard(each) for each in everyone] == [1, 1, 1]
    give(red, move(red.view, 8, 6))
    assert not red.can_redo
    give(red, EndTurn())
    assert not red.can_undo and len(network.stored().steps) == 3


def test_an_undo_outlasts_a_restart_and_counts_once(network):
    invites, start = network.host(PAIR), position(PAIR)
    red = network.peer(invites[0])
    red.ask(m.Play(1, 1, move(start, 0, 2)))
    red.ask(m.Play(2, 1, move(start, 8, 10)))
    network.restart()
    assert network.peer(invites[0]).ask(m.Undo(3))["type"] == "stored"
    network.restart()
    assert network.peer(invites[0]).ask(m.Undo(3))["type"] == "stored"
    back = network.join(invites[0])
    assert columns(back) == [2, 8] and back.can_undo and len(network.stored().steps) == 1


def test_nobody_takes_back_anothers_order_or_a_turn_that_is_over(network):
    invites = network.host(PAIR)
    red, blue, guest = (network.peer(invites[side]) for side in (0, 1, None))
    red.ask(m.Play(1, 1, move(position(PAIR), 0, 2)))
    assert blue.ask(m.Undo(1))["text"] == NOTHING
    assert guest.ask(m.Undo(1))["type"] == "declined"
    red.ask(m.Play(2, 1, EndTurn()))
    assert red.ask(m.Undo(3))["text"] == blue.ask(m.Undo(1))["text"] == NOTHING


def test_under_fog_nothing_is_taken_back_even_after_a_restart(network):
    invites = network.host(FOGGED)
    red = network.join(invites[0])
    give(red, move(red.view, 0, 0))  # it learns nothing, so at one screen it could be undone
    with pytest.raises(NotAllowed):
        red.undo()
    red.close()  # or it would come back by itself, and take the seat from the peer
    network.restart()
    assert network.peer(invites[0]).ask(m.Undo(2))["text"] == NOTHING


def test_orders_from_before_the_game_was_hosted_stand(network):
    game = game_of(PAIR)
    game.match.command(move(game.match.state, 0, 2))
    invites = host_at(GameOffer(game, None, 0, spectators=False), network.address, KEY).invites
    assert network.peer(invites[0]).ask(m.Undo(1))["text"] == NOTHING


def test_the_debuggers_history_follows_an_undo(network):
    red, blue = network.players(PAIR)
    for each in (red, blue):
        each.vote("debug", True)
    until(lambda: red.debug and blue.debug, red, blue)
    give(red, move(red.view, 0, 2))
    red.undo()
    until(lambda: not red.pending, red)
    give(red, move(red.view, 0, 3))
    until(lambda: unit_at(blue.view, 3, 0), blue)
    history = blue.debug.history
    assert len(history.steps) == blue.debug.step == 1
    assert state_hash(history.state) == state_hash(red.debug.moment.state)
