"""Nothing that was acknowledged is lost, and nothing counts twice."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from time import time

import pytest

from hexfront.errors import BadFile
from hexfront.net import messages as m
from hexfront.net.client.server_requests import peek
from hexfront.net.server import room, store
from hexfront.net.server.store import Store, Tables
from hexfront.rules.commands import EndTurn
from tests.net.support import OPEN, Network, give, move, until
from tests.support import position, unit_at

DAY = 24 * 3600


def test_a_command_that_is_sent_twice_counts_once_even_across_a_restart(network):
    invites = network.host(players="human,idle")
    red, first = network.peer(invites[0]), m.Play(1, 1, EndTurn())
    assert red.ask(first) == red.ask(first) == {"type": "stored", "serial": 1}
    until(lambda: peek(invites[0]).round == 2)
    network.restart()
    red = network.peer(invites[0])
    assert red.ask(first)["type"] == "stored"
    assert red.ask(m.Play(3, 2, EndTurn()))["text"] == "That command is out of order."
    assert red.ask(m.Play(2, 1, EndTurn()))["text"] == "That command was for another round."
    assert len(network.stored().steps) == 2


def test_a_command_given_while_the_server_is_down_arrives_when_it_is_back(network):
    red, blue = network.players()
    network.server.close()
    until(lambda: red.problem, red)
    red.send(move(red.view, 0, 2))
    network.start()
    until(lambda: not red.pending and unit_at(blue.view, 2, 0), red, blue)
    assert len(network.stored().steps) == 1 and not red.declined


def test_a_command_that_cannot_be_stored_is_told_to_nobody(network, monkeypatch, caplog):
    invites = network.host()
    red, blue = network.peer(invites[0]), network.peer(invites[1])
    order = m.Play(1, 1, move(position(OPEN), 0, 2))

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Tables, "add_step", full)
        assert red.ask(order)["retry"] and blue.expect("changed", "refused")["retry"]
    assert "disk is full" in caplog.text and network.stored().steps == []
    caplog.clear()
    assert network.peer(invites[0]).ask(order)["type"] == "stored"
    assert len(network.stored().steps) == 1


def test_the_same_invite_in_a_second_place_takes_the_seat_and_tells_the_first(network):
    invite = network.host()[0]
    first, second = network.join(invite), network.join(invite)
    until(lambda: first.lost, first)
    assert first.problem == "This seat has been opened in another place."
    give(second, EndTurn())
    assert second.view.to_move == 1


@pytest.mark.slow
def test_a_game_leaves_memory_when_idle_and_its_clock_runs_on(network, monkeypatch):
    monkeypatch.setattr(room, "_IDLE_SECONDS", 0)
    invites, lobby = network.host(clock=2), network.server.lobby
    for side in (0, 1):
        network.peer(invites[side]).close()
    until(lambda: network.server.call(lobby.sweep()) or not lobby._rooms)
    until(lambda: network.server.call(lobby.sweep()) or network.stored().steps)
    assert json.loads(network.stored().steps[0]) == {"commands": [{"do": "end_turn"}], "edition": 2}


def test_a_history_that_no_longer_leads_to_the_present_gives_way_to_it(network):
    red, _ = network.players()
    give(red, move(red.view, 0, 2))
    network.server.close()
    with closing(sqlite3.connect(network.store)) as database, database:
        database.execute("DELETE FROM steps")
    network.start()
    give(red, EndTurn())
    network.restart()
    assert unit_at(network.join(red.invite).view, 2, 0) and peek(red.invite).mover


def test_a_game_is_removed_only_when_it_is_old_and_a_new_one_needs_its_place(tmp_path, monkeypatch):
    def kept_after(days, hosting):
        monkeypatch.setattr(store, "time", lambda: time() + days * DAY)
        network.server.call(network.server.lobby.sweep())
        if hosting:
            with suppress(m.NetworkError):
                network.host()
        return [bool(network.stored(game)) for game in (1, 2)]

    with Network(tmp_path / "small.sqlite3", most_games=2) as network:
        waiting, finished = network.host(), network.host()
        network.peer(finished[0]).ask(m.Surrender(1))
        assert kept_after(999, hosting=False) == kept_after(29, hosting=True) == [True, True]
        assert kept_after(31, hosting=True) == kept_after(179, hosting=True) == [True, False]
        assert kept_after(181, hosting=True) == [False, False]
        assert "opens no game" in network.join(waiting[0]).problem


def test_a_turn_that_ran_out_while_the_server_was_down_begins_again(network, monkeypatch):
    with monkeypatch.context() as long_ago:
        long_ago.setattr(room, "time", lambda: time() - 3 * DAY)
        for player in network.players(clock=DAY):
            player.close()
        network.server.close()
    network.start()
    blue = network.join(player.invite)
    assert blue.seconds_left > DAY - 600 and blue.view.to_move == 0


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 99", "a newer Hexfront"), ("CREATE TABLE t (a)", "another program")],
)
def test_a_database_that_is_not_ours_to_use_is_left_alone(tmp_path, statement, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)
    before = path.read_bytes()
    with pytest.raises(BadFile, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_two_servers_cannot_share_a_store(network):
    with pytest.raises(BadFile, match="another server"):
        Store(network.store)


@pytest.mark.skipif(sys.platform != "linux", reason="It forks.")
@pytest.mark.slow
def test_random_kills_of_real_processes_lose_no_acknowledged_command():
    soak = [sys.executable, "-m", "ai.benchmarks.network_kills", "--kills", "6"]
    run = subprocess.run(soak, cwd=Path(__file__).parents[2], capture_output=True, timeout=300)
    assert run.returncode == 0, run.stderr
    counts = json.loads(run.stdout)
    assert counts["lost"] == 0 < counts["kills of server"] < 6 <= counts["acknowledged"]
