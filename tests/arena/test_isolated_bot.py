import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from hexfront.arena import bot_host, isolated_bot
from hexfront.arena.executors import play_all
from hexfront.arena.fixtures import RunSettings, schedule
from hexfront.arena.game import run_game
from hexfront.authoring.generator.suite import suite
from hexfront.players.registry import parse_seat
from hexfront.players.seat import Seat
from hexfront.session.match import Match, player_seed
from tests.support import DATA, hexfront, position

APART = "....\nred tank 0,0\nblue tank 3,0"
PASS = "return Decision([EndTurn()])"
BURN = "end = time.process_time() + {}\n    while time.process_time() < end: pass"


@pytest.fixture
def bot(tmp_path):
    def write(body, more="", name="bot.py"):
        head = "import os, time\nfrom hexfront import *\nclass Bot:\n"
        (tmp_path / name).write_text(f"{head}  def decide(self, view):\n    {body}\n{more}")
        return tmp_path / name

    return write


def games(path, count, start=None, **limits):
    settings = RunSettings((parse_seat(str(path)), Seat("idle")), **{"rounds": 2, **limits})
    fixtures = list(schedule("map", start or position(APART), settings, count))
    return [result.played for _, result in play_all(fixtures)]


def children():
    return {each.pid for each in psutil.Process().children()}


@pytest.mark.slow
def test_a_hang_that_no_signal_could_stop_costs_one_game_and_leaves_no_process(bot):
    path, before = bot(f"view.state.to_move or 9 ** 9 ** 9\n    {PASS}"), children()
    with ThreadPoolExecutor(1) as thread:  # as on a Dask worker
        hung, sound = thread.submit(games, path, 2, seconds=1.5).result()
    assert hung.forfeits == {0: "took more than 1.5 seconds over one decision"}
    assert (sound.forfeits, children()) == ({}, before)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals")
def test_a_crash_is_named(bot):
    (played,) = games(bot("os.kill(os.getpid(), 9)"), 1)
    assert played.forfeits[0].startswith("crashed: Killed")


def test_getting_ready_is_off_the_clock_and_one_process_serves_each_game_a_new_bot(bot, tmp_path):
    note = f"open({str(tmp_path / 'pids')!r}, 'a').write(f'{{os.getpid()}} ')"
    prepare = f"  def prepare(self, progress):\n    progress(0, 1); {note}\n    {BURN.format(0.3)}"
    played = games(bot(f"{BURN.format(0.02)}\n    {PASS}", prepare), 2)
    assert 0.04 <= played[0].think_s[0] < 0.3
    first, second = (tmp_path / "pids").read_text().split()
    assert first == second != str(psutil.Process().pid)


def test_a_bots_own_method_called_prepare_is_left_alone(bot):
    (played,) = games(bot(PASS, "  def prepare(self, state):\n    raise ValueError"), 1)
    assert played.forfeits == {}


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("os._exit(4)", "bot.py: the bot ended its process, with status 4"),
        ("  def prepare(self, progress): 1 / 0", "bot.py: the bot raised ZeroDivisionError"),
    ],
)
def test_a_bot_that_cannot_get_ready_stops_the_run_before_it_begins(bot, more, message):
    run = hexfront("arena", "ash-ford", "--players", f"{bot(PASS, more)},idle", "--json")
    assert (run.exit_code, run.stdout) == (1, "")
    assert message in run.stderr


def test_one_that_hangs_while_getting_ready_for_a_game_forfeits_it(bot, monkeypatch):
    monkeypatch.setattr(isolated_bot, "SECONDS_TO_GET_READY", 0.1)
    (played,) = games(bot(PASS, "time.sleep(600)"), 1)
    assert played.forfeits[0].endswith("the bot took more than 0.1 seconds to get ready")


@pytest.mark.slow
def test_a_bot_plays_the_same_game_in_its_own_process_as_in_ours(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_host, "_VIEWS_REMEMBERED", 15)
    (tmp_path / "bot.py").write_text("from hexfront_ai import veteran as Bot")
    (start,) = suite([2], fog=True).values()
    (isolated,) = games(tmp_path / "bot.py", 1, start, rounds=4)
    seats = {0: Seat("veteran"), 1: Seat("idle")}
    here = run_game(Match(start, seats, {side: player_seed(0, side) for side in seats}), 4)
    assert (isolated.moves_hash, isolated.forfeits) == (here.moves_hash, {})


def test_tuning_fits_a_strangers_settings_to_what_wins(bot, tmp_path):
    """It forfeits in the round that its weight names, so a larger weight loses later."""
    settings, out = tmp_path / "start.toml", tmp_path / "out.toml"
    settings.write_text("[evaluation]\nrounds = 4.0")
    path = bot(
        f"assert view.state.round < self.rounds\n    {PASS}",
        "  def __init__(self, settings):\n    self.rounds = settings['evaluation']['rounds']",
    )
    options = ("--generations", 4, "--population", 4, "--games", 2, "--jobs", 1, "--out", out)
    duel = DATA / "maps" / "duel-1.tmx"
    run = hexfront("tune", f"{path}={settings}", duel, "--against", "idle", *options)
    assert run.exit_code == 0, run.stderr
    assert parse_seat(f"{path}={out}").settings["evaluation"]["rounds"] > 4.5
