import json
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from distributed import LocalCluster
from PIL import Image

from hexfront.arena import executors
from hexfront.rules.state import state_hash
from hexfront.session.match import player_seed
from hexfront.storage.saves.files import read_save
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"
HEXFRONT = [sys.executable, "-m", "hexfront"]
SHORT_RUN = ("arena", DUEL, "--players", "wedge,wedge", "--games", 4, "--rounds", 3, "--json")


def games_of(output):
    """Without the times, which are all that may differ between two runs."""
    return [game | {"think_s": len(game["think_s"])} for game in json.loads(output)["games"]]


def test_the_json_has_the_fixed_keys_with_lists_in_side_order():
    run = hexfront("arena", DUEL, "--players", "wedge,idle", "--games", 2, "--seed", 5, "--json")
    first, second = json.loads(run.stdout)["games"]
    assert (run.exit_code, run.stderr) == (0, "")
    assert (first["map"], first["seed"], second["seed"]) == (str(DUEL), 5, 5)
    assert (first["players"], first["winner"]) == (["wedge", "idle"], "red")
    assert (second["players"], second["winner"]) == (["idle", "wedge"], "blue")
    assert first["reason"] in ("hq", "rout")
    assert first["unit_turns"][0] > first["unit_turns"][1] >= first["rounds"] - 1
    assert first["think_s"][0] > first["think_s"][1]


@pytest.mark.slow
def test_results_depend_on_neither_the_jobs_nor_the_process():
    alone = games_of(hexfront(*SHORT_RUN, "--jobs", 1).stdout)
    command = [*HEXFRONT, *map(str, SHORT_RUN), "--jobs", "3"]
    pooled = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "9"})
    assert (games_of(pooled.stdout), pooled.stderr) == (alone, b"")
    assert len({game["state_hash"] for game in alone}) == 4
    assert {(game["winner"], game["reason"], game["rounds"]) for game in alone} == {
        (None, "undecided", 3)
    }


def local_cluster():
    return LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",  # older Dask takes None for every interface
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.mark.slow
def test_a_dask_cluster_plays_the_same_games():
    with local_cluster() as cluster:
        listening = (each for each in psutil.Process().net_connections() if each.status == "LISTEN")
        if sys.platform != "win32":  # under Wine, psutil finds no sockets
            assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        command = [*HEXFRONT, *map(str, SHORT_RUN), "--scheduler", cluster.scheduler_address]
        run = subprocess.run(command, capture_output=True)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 4
    assert run.stderr == b""
    assert games_of(run.stdout) == games_of(hexfront(*SHORT_RUN, "--jobs", 1).stdout)


@pytest.mark.slow
def test_a_lost_scheduler_is_an_error_and_the_finished_games_are_reported(tmp_path):
    command = [*HEXFRONT, *map(str, SHORT_RUN), "--games", "200", "--save", tmp_path, "--scheduler"]
    with local_cluster() as cluster:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        run = subprocess.Popen([*command, cluster.scheduler_address], **pipes)
        while run.poll() is None and not any(tmp_path.glob("*.hexsave")):
            time.sleep(0.02)
    output, errors = run.communicate(timeout=60)
    assert (run.returncode, errors.count("\n")) == (1, 1) and "was lost" in errors, errors
    assert 0 < len(games_of(output)) == len(list(tmp_path.glob("*.hexsave"))) < 200


def test_a_scheduler_that_does_not_answer_is_an_error(monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = hexfront(*SHORT_RUN, "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert run.exit_code == 1
    assert "no Dask scheduler answers" in run.stderr


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '".[dask]"' in hexfront(*SHORT_RUN, "--scheduler", "unused").stderr


def test_people_get_tables_and_a_picture(tmp_path):
    picture = tmp_path / "run.png"
    run = hexfront(
        "arena", DUEL, "--players", "wedge,idle", "--games", 2, "--jobs", 1, "--png", picture
    )
    rows = [line.split() for line in run.stdout.splitlines()]
    assert ["wedge", "2", "0", "0", "100.0%", "(34.2%", "to", "100.0%)"] in [
        row[:8] for row in rows
    ]
    assert any(row[:1] == ["tank"] for row in rows)
    assert len(Image.open(picture).getcolors(2**16)) > 5


def test_saved_games_end_on_the_reported_hash_and_never_overwrite(tmp_path):
    games = games_of(hexfront(*SHORT_RUN, "--jobs", 1, "--save", tmp_path).stdout)
    saves = sorted(tmp_path.iterdir())
    assert [state_hash(read_save(path).present) for path in saves] == [
        g["state_hash"] for g in games
    ]
    hexfront("arena", DUEL, "--players", "idle,idle", "--games", 1, "--save", tmp_path)
    assert len(list(tmp_path.iterdir())) == 5


def test_a_save_can_be_the_starting_position(tmp_path):
    hexfront(*SHORT_RUN, "--jobs", 1, "--save", tmp_path)
    save = min(tmp_path.iterdir())
    run = hexfront("arena", save, "--players", "idle,idle", "--games", 1, "--rounds", 1, "--json")
    assert games_of(run.stdout)[0]["unit_turns"] == read_save(save).present.army.counts[:2]


def bot_file(folder, body):
    source = f"from hexfront import *\nclass Bot:\n  def decide(self, view):\n    {body}\n"
    (folder / "bot.py").write_text(source)
    return folder / "bot.py"


@pytest.mark.slow
def test_the_run_goes_on_after_a_forfeit_and_a_bots_prints_stay_out_of_the_json(tmp_path):
    bot = bot_file(tmp_path, "print('thinking'); raise KeyError('plan')")
    arguments = ("arena", DUEL, "--players", f"{bot},idle", "--games", 2, "--jobs", 1)
    run = hexfront(*arguments, "--json")
    games = games_of(run.stdout)
    assert (run.exit_code, [game["winner"] for game in games]) == (0, ["blue", "red"])
    assert games[0]["reason"] == f"forfeit: {bot} (red) raised KeyError: 'plan' (bot.py, line 4)"
    assert f"Forfeits (2): {bot} raised KeyError" in hexfront(*arguments).stdout


@pytest.mark.slow
def test_a_bot_that_ends_its_process_loses_that_game_and_writes_nothing_into_the_json(tmp_path):
    body = "import os; os.write(1, b'x'); view.state.to_move or os._exit(3)"
    body += "; return Decision([EndTurn()])"
    players = f"{bot_file(tmp_path, body)},idle"
    command = [*HEXFRONT, "arena", DUEL, "--players", players, "--games", "2", "--rounds", "1"]
    run = subprocess.run([*command, "--jobs", "2", "--json"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "xx")
    forfeits = [game["forfeits"] for game in games_of(run.stdout)]
    assert forfeits == [{"red": "ended its process, with status 3"}, {}]


@pytest.mark.slow
def test_an_installed_strangers_bot_plays_by_its_entry_point(tmp_path):
    bot_file(tmp_path, "return None if view.state.round == 2 else Decision([EndTurn()])")
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text(
        "[hexfront.players]\nMine = bot:Bot"
    )
    command = [*HEXFRONT, "arena", DUEL, "--players", "mine,idle", "--games", "1", "--json"]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    (game,) = games_of(run.stdout)
    assert (game["rounds"], game["forfeits"]) == (2, {"red": "returned None instead of a Decision"})


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent to a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.slow
def test_ctrl_c_reports_the_games_that_finished(tmp_path, jobs):
    first_pair = [player_seed(0, place) for place in (0, 1)]
    stalls = f"import time; time.sleep(600 * (view.seed not in {first_pair}))"
    bot, saves = bot_file(tmp_path, f"{stalls}; return Decision([EndTurn()])"), tmp_path / "saves"
    command = [*HEXFRONT, "arena", DUEL, "--players", f"{bot},idle", "--games", "6", "--json"]
    run = subprocess.Popen(
        [*command, "--jobs", jobs, "--save", saves, "--time-limit", "60"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while run.poll() is None and len(list(saves.glob("*.hexsave"))) < 2:
        time.sleep(0.05)
    os.killpg(run.pid, signal.SIGINT)
    output, complaints = run.communicate()
    assert (run.returncode, complaints) == (130, b"Interrupted after 2 of 6 games.\n")
    assert [game["seed"] for game in games_of(output)] == [0, 0]


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ("wedge", "two players"),
        ("wedge,human", "a human cannot play"),
        ("wedge,idle,idle", "has 2 sides"),
        ("wedge,gredy", "did you mean 'greedy'"),
    ],
)
def test_impossible_players_are_wrong_usage(players, message):
    run = hexfront("arena", DUEL, "--players", players)
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr
