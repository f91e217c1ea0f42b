"""What each connection may learn."""

from random import Random

import pytest
from msgspec.structs import replace

from hexfront.net import messages as m
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Invite
from hexfront.players.decision import Decision
from hexfront.rules.commands import Answer, Build, EndTurn, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.state import Mine
from hexfront_ai.sparring import Idle
from tests.net.support import FOGGED, KEY, game_of, give, move, until
from tests.random_games import random_battle, random_command
from tests.rules.test_secrecy import other_world
from tests.support import position, unit_at


def heard_by(network, side, state, commands):
    """Every byte that the side gets in a game of these commands, and on coming back afterwards."""
    invites = network.host(state)
    peers = {each: network.peer(invites[each]) for each in state.scenario.sides}
    serials = dict.fromkeys(peers, 0)
    for command in commands:
        mover = state.to_move
        serials[mover] += 1
        assert peers[mover].ask(m.Play(serials[mover], state.round, command))["type"] == "stored"
        state, _ = execute(state, command)
    peers[side].drain()
    return peers[side].heard + network.peer(invites[side]).heard


def test_hidden_units_money_and_orders_change_no_byte(network):
    def world(more, seed, orders):
        state = position(f"{'.' * 20}\n{'.' * 20}\nred tank 0,0\nset fog=true\n{more}", seed)
        cell, near = state.board.cell, unit_at(state, 9, 0)
        hidden = [order(state, cell) for order in orders]
        opening = [move(state, 0, 3), EndTurn()]
        return state, [*opening, *hidden, Order(near.id, cell((4, 0))), EndTurn()]

    def shift(state, cell):
        return Order(unit_at(state, 18, 1).id, cell((17, 1)))

    def build(state, cell):
        return Build(cell((19, 0)), "infantry", cell((19, 0)))

    factory = "blue factory 19,0\n"
    plain = world(f"{factory}blue tank 9,0", 1, [])
    rich, commands = world(f"{factory}blue flak 18,1\nblue tank 9,0", 2, [shift, build])
    ours = heard_by(network, 0, *plain)
    assert ours == heard_by(network, 0, rich.with_side(1, funds=500), commands)
    assert any('"side":"blue"' in message for message in ours), "red never saw the tank come"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_in_random_games_another_hidden_world_changes_no_byte(network, seed):
    """The side that waits is told the same, whatever is hidden and whatever is done unseen."""
    state, dice = random_battle(seed, fog=True, size=(24, 20)), Random(seed)
    side = next(s for s in state.scenario.sides if not state.allied(s, state.to_move))
    other = now = other_world(state, side, dice)
    unseen = []
    for _ in range(30):
        after, events = execute(now, command := random_command(now, dice))
        if not witnessed(now, after, events, side) and view_of(after, side) == view_of(now, side):
            now, unseen = after, [*unseen, command]
    assert unseen and other != state
    assert heard_by(network, side, state, []) == heard_by(network, side, other, unseen)


def test_without_fog_a_mine_is_known_only_to_its_side(network):
    lay = {"target": "hex", "range": [1, 3], "then": "mine 4"}
    state = position(
        "......\nred infantry 0,0\nblue tank 5,0", units={"infantry": {"abilities": {"lay": lay}}}
    )
    orders = [
        Order(0, state.board.cell((0, 0)), "use", state.board.cell((at, 0)), ability="lay")
        for at in (2, 3)
    ]
    assert heard_by(network, 1, state, orders[:1]) == heard_by(network, 1, state, orders[1:])
    red, blue = network.players(state)
    early = network.join(network.spectator_of(blue))
    give(red, orders[0])
    until(lambda: unit_at(early.view, 0, 0).acted, early)
    late = network.join(network.spectator_of(blue))
    assert red.view.mines and not (early.view.mines or late.view.mines)
    give(red, EndTurn())
    until(lambda: blue.view.to_move == 1, blue)
    assert [len(each.cells) for each in blue.suspicions] == [3] and not red.suspicions
    give(blue, move(blue.view, 5, 2))
    assert unit_at(blue.view, 2, 0).hp == 6 and not blue.suspicions


def test_a_spectator_learns_neither_a_sides_question_nor_its_answer(network):
    ask = 'trigger 2,0 when="round 1" then="ask red Whither? | n: Northward | s: Southward"'
    red, blue = network.players(position(f"......\nred tank 0,0\nblue tank 5,0\n{ask}"))
    spy = network.peer(network.spectator_of(blue))
    assert red.view.question
    give(red, Answer(1))
    spy.expect("changed")
    assert not any("Southward" in message for message in spy.heard)


def test_the_spectator_of_a_side_with_mines_is_told_of_no_hidden_step(network):
    state = position(f"{'.' * 20}\nred tank 0,0\nblue tank 19,0\nset fog=true")
    red, blue = network.players(replace(state, mines={state.board.cell((2, 0)): Mine(0, 4)}))
    spy = network.peer(network.spectator_of(red))
    red.vote("spectators", True)
    assert spy.expect("position")["viewer"] == 0
    give(red, EndTurn())
    until(lambda: blue.view.to_move == 1, blue)
    give(blue, move(blue.view, 19, 18))
    spy.drain()
    assert sum('"type":"changed"' in message for message in spy.heard) == 1


def test_a_bots_forfeit_names_no_hidden_unit(network, monkeypatch):
    monkeypatch.setattr(Idle, "decide", lambda self, view: Decision([move(view.state, 19, 1)]))
    red = network.peer(network.host(FOGGED + "green tank 9,0", "human,idle,human")[0])
    red.ask(m.Play(1, 1, EndTurn()))
    assert red.expect("changed")["forfeit"] == [1, "broke the rules"]


def test_under_fog_a_spectator_sees_only_the_side_that_invited_them_or_the_end(network):
    invites = network.host(FOGGED)
    red, blue = network.join(invites[0]), network.join(invites[1])
    spy, nobodys = network.peer(network.spectator_of(red)), network.peer(invites[None])
    watcher = network.join(network.spectator_of(blue))
    assert watcher.blind
    blue.vote("spectators", True)
    until(lambda: watcher.ready, watcher)
    assert watcher.viewer == 1 and [unit.side for unit in watcher.view.army] == [1]
    give(red, move(red.view, 0, 2))
    for each in (spy, nobodys):
        each.drain()
        assert not any('"view"' in message for message in each.heard)
    red.vote("spectators", True)
    assert spy.expect("position")["viewer"] == 0 and watcher.viewer == 1
    blue.vote("spectators", False)
    until(lambda: watcher.blind, watcher)
    assert spy.ask(m.Vote("spectators", True))["type"] == "declined"
    red.surrender()
    until(lambda: watcher.ready and watcher.finished_game, watcher)


def test_the_spectators_invite_that_comes_with_a_game_is_the_hosts(network):
    hosted = host_at(GameOffer(game_of(FOGGED), 1, spectators=True), network.address, KEY)
    red = network.join(hosted.invites[0])
    red.vote("spectators", True)
    until(lambda: red.table.seats[0].votes, red)
    network.restart()
    watcher = network.join(hosted.invites[None])
    assert watcher.blind
    network.join(Invite.find(hosted.own.invite)).vote("spectators", True)
    until(lambda: watcher.ready, watcher)
    assert watcher.viewer == 1


def test_a_view_that_a_team_shares_needs_the_consent_of_all_of_it(network):
    state = position(FOGGED + "green tank 2,0\nset teams=red+green,blue")
    invites = network.host(state)
    red, green = network.join(invites[0]), network.join(invites[2])
    watcher = network.join(network.spectator_of(red))
    red.vote("spectators", True)
    until(lambda: watcher.table.seats and watcher.table.seats[0].votes, watcher)
    assert watcher.blind
    green.vote("spectators", True)
    until(lambda: watcher.ready, watcher)


def test_with_no_fog_a_spectator_follows_the_game_but_cannot_play(network):
    invites = network.host()
    red, watcher = network.join(invites[0]), network.join(invites[None])
    give(watcher, EndTurn())
    assert watcher.declined == "A spectator can only watch and chat." and watcher.viewer is None
    give(red, move(red.view, 0, 2))
    until(lambda: unit_at(watcher.view, 2, 0), watcher)


def test_the_true_game_is_sent_only_while_every_player_agrees(network):
    red, blue = network.players(FOGGED)
    red.vote("debug", True)
    until(lambda: red.table.seats[0].votes and blue.table.seats[0].votes, red, blue)
    assert red.debug is blue.debug is None
    blue.vote("debug", True)
    until(lambda: red.debug and blue.debug, red, blue)
    give(red, move(red.view, 0, 2))
    until(lambda: blue.debug.step == 1, blue)
    assert unit_at(blue.debug.moment.state, 2, 0) and not unit_at(blue.view, 2, 0)
    assert red.debug.ask(red.debug.moment).result(60).commands
    blue.vote("debug", False)
    until(lambda: red.debug is None, red)


def test_a_beaten_player_learns_no_more_while_the_others_play_on(network):
    invites = network.host(FOGGED + "green tank 9,0")
    assert network.peer(invites[0]).ask(m.Surrender(1))["type"] == "stored"
    red = network.join(invites[0])
    until(lambda: red.view.sides[0].out, red)
    assert list(red.view.army) == [] and red.finished_game is None and red.replay_file is None


def test_no_token_or_seed_is_given_away(network, caplog):
    caplog.set_level("DEBUG")
    caplog.set_level("DEBUG", "hexfront.server")  # a command that ran earlier sets its own
    state = position(FOGGED)
    invites = network.host(replace(state, scenario=replace(state.scenario, seed=987654321987)))
    red = network.peer(invites[0])
    red.ask(m.Play(1, 1, EndTurn()))
    assert "987654321987" not in "".join(red.heard)
    kept = b"".join(path.read_bytes() for path in network.store.parent.glob("games.sqlite3*"))
    assert b"987654" in kept or b"321987" in kept, "a page may end within it"
    assert "Game 1 is created" in caplog.text
    for invite in invites.values():
        assert invite.token.encode() not in kept
        assert invite.token not in caplog.text + repr(invite) + "".join(red.heard)
