"""`host`, `join` and `serve`, as real processes."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Timer

import pytest

from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.client.server_requests import peek
from hexfront.net.invites import Invite
from hexfront.rules.commands import EndTurn
from hexfront.storage.saves.files import read_save
from tests.net.support import give, until
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"
RULES = "--rules", DATA / "frozen-rules.toml"


@pytest.fixture
def start():
    """Starts a command, and gives its process and its first line."""
    with ExitStack() as stack:

        def run(*arguments):
            words = [sys.executable, "-m", "hexfront", *map(str, arguments), "--json"]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen(words, text=True, **pipes))
            watchdog = Timer(240, process.kill)
            watchdog.start()
            stack.callback(watchdog.cancel)
            stack.callback(process.kill)
            line = process.stdout.readline()
            assert line, process.stderr.read()
            return process, json.loads(line)

        yield run


def kill(process, port):
    process.kill()
    process.wait()
    with socket.socket() as probe:
        if sys.platform == "win32" and probe.connect_ex(("127.0.0.1", port)) == 0:
            pytest.skip("Now and then Wine 8 goes on listening for a process that is dead.")


@pytest.mark.slow
def test_a_killed_host_resumes_by_the_same_command_and_a_joined_bot_ends_the_game(start, tmp_path):
    bot = tmp_path / "sleeper.py"
    bot.write_text(
        "from hexfront import *\n"
        "class Bot:\n    def decide(self, view): return Decision([EndTurn()])\n"
    )
    host = "host", DUEL, *RULES, "--players", f"remote,{bot}", "--port"
    first, line = start(*host, 0)
    invite = Invite.find(line["invites"]["red"])
    assert line == {"invites": {"red": invite.text}} and invite.address.host == "127.0.0.1"
    with closing(RemoteClient(invite)) as red:
        until(lambda: red.ready, red)
        give(red, EndTurn())
    kill(first, invite.address.port)
    second, _ = start(*host, invite.address.port)
    joined = json.loads(hexfront("join", invite.text, "--as", "veteran", "--json").stdout)
    hosted, warnings = second.communicate()
    assert (second.returncode, joined["winner"]) == (0, "red") and "resumes" in warnings
    assert json.loads(hosted) | {"save": ""} == joined | {"save": ""}
    record = read_save(Path(joined["save"]))
    assert record.steps[0].commands == (EndTurn(),) and record.present.round == joined["rounds"]


@pytest.mark.slow
def test_serve_shows_its_key_once_and_keeps_its_games_through_a_kill(start, monkeypatch, home):
    first, line = start("serve", "--port", 0)
    create = "host", DUEL, "--players", "remote", "--server", line["address"], "--json"
    monkeypatch.setitem(os.environ, "HEXFRONT_KEY", "not the key")
    assert "not this server's key" in hexfront(*create).stderr
    monkeypatch.setitem(os.environ, "HEXFRONT_KEY", line["key"])
    invites = json.loads(hexfront(*create, "--spectators", "--clock", "2d").stdout)
    red = Invite.find(invites["invites"]["red"])
    assert "spectator's" in hexfront("join", invites["spectators"], "--as", "idle").stderr
    kill(first, red.address.port)
    assert first.communicate()[1] == "Game 1 is created.\n"
    monkeypatch.delenv("HEXFRONT_KEY")
    assert start("serve", "--port", red.address.port)[1]["key"] is None
    assert peek(red).yours
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert line["key"].encode() not in kept and red.token.encode() not in kept


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["host", DUEL, "--players", "human,veteran"], "needs a remote seat"),
        (["host", "three-crowns", "--players", "human,human,remote"], "one seat"),
        (["host", DUEL, "--clock", "soon"], "such as 90s"),
        (["host", DUEL, "--server", "127.0.0.1"], "HEXFRONT_KEY"),
        (["serve", "--cert-key", "key.pem"], "needs --cert"),
        (["join", "hexfront://127.0.0.1:1/abc"], "not a whole invite"),
    ],
)
def test_wrong_usage_is_named(words, cause):
    result = hexfront(*words)
    assert result.exit_code == 2 and cause in result.stderr
