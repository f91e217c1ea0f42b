"""The commands that open a window, as real processes."""

import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.storage.saves.files import list_saves, read_save
from tests.support import DATA, hexfront, unit_at

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display.")

HEXFRONT = [sys.executable, "-c", "from hexfront.cli import main; main()"]
DUEL = str(DATA / "maps" / "duel-1.tmx")


@pytest.mark.parametrize("arguments", [[], ["play", DUEL], ["watch", DUEL]])
def test_with_no_display_it_says_so_in_one_sentence(monkeypatch, arguments):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = hexfront(*arguments)
    assert result.exit_code == 1
    assert result.stderr.count(".") == result.stderr.count("\n") == 1
    assert all(word in result.stderr for word in ("no display", "explain", "arena", "check"))


@pytest.mark.parametrize(
    ("script", "players", "seated"),
    [
        (False, None, ["wedge", "wedge"]),
        (True, None, ["veteran", "recruit"]),
        (True, "wedge", ["wedge", "wedge"]),
    ],
)
def test_a_map_with_a_script_is_watched_with_players_that_heed_it(
    tmp_path, monkeypatch, script, players, seated
):
    lines = ["....", "red tank 0,0", "blue tank 3,0", "set players=human,recruit"]
    lines += ['trigger 1,0 when="round 2" then="win red"'] * script
    write_as_map(path := tmp_path / "a.tmx", "\n".join(lines))
    games = []
    window = SimpleNamespace(start=games.append)
    monkeypatch.setattr("hexfront.cli.watch.run", lambda show: show(window))
    hexfront("watch", path, *["--players", players] * bool(players))
    assert [seat.name for seat in games[0].match.seats.values()] == seated


def test_a_bad_file_is_reported_before_any_window_is_needed():
    played = hexfront("play", DATA / "maps" / "bad-hp.tmx")
    assert played.exit_code == 1 and "25" in played.stderr
    replayed = hexfront("replay", DUEL)
    assert replayed.exit_code == 1 and "is not a save" in replayed.stderr


@pytest.mark.slow
def test_real_keys_go_full_screen_and_back_play_a_turn_and_quit_quietly(x_display, tmp_path):
    if not (x_display and shutil.which("xdotool")):
        pytest.skip("It needs Xvfb and xdotool.")
    write_as_map(tmp_path / "m.tmx", "......\n......\nred tank 0,0\nblue infantry 5,1")
    environment = {k: v for k, v in os.environ.items() if k != "ARCADE_HEADLESS"}
    environment["DISPLAY"] = x_display

    def xdotool(*words):
        command = ["xdotool", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def windows():
        return set(xdotool("search", "--onlyvisible", "--name", "Hexfront").split())

    def focus_new_window(size):
        for _ in range(600):
            assert game.poll() is None, game.stdout.read()
            for window in windows() - known:
                if size in xdotool("getwindowgeometry", window):
                    known.add(window)
                    return xdotool("windowfocus", "--sync", window)
            time.sleep(0.1)
        raise AssertionError(f"No window of {size} opened.")

    known = windows()
    command = [*HEXFRONT, "play", str(tmp_path / "m.tmx"), "--players", "human,human"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as game:
        try:
            for size in ("1280x720", "1920x1080"):
                focus_new_window(size)
                xdotool("key", "F11")
            focus_new_window("1280x720")
            # Up from the menu's first button wraps round to Quit.
            xdotool("key", "n", "Right", "Right", "Return", "e", "F10", "Up", "Return")
            output, _ = game.communicate(timeout=60)
        finally:
            game.kill()
    assert (game.returncode, output) == (0, "")
    state = read_save(list_saves()[0].path).present
    assert (state.to_move, unit_at(state, 2, 0).kind) == (1, "tank")


UNDER_A_WINDOW_MANAGER = """
import pyglet
from hexfront.ui import launch

def move_the_splash(window):
    for splash in set(pyglet.app.windows) - {window}:
        splash.set_location(splash.get_location()[0] + 5, 5)
        window.get_location()  # which waits for the server

def run_window(window, begin):
    from pyglet.libs.x11 import xlib

    def appear():
        move_the_splash(window)
        type(window).appear(window)
        print(*window.get_size())
        xlib.XResizeWindow(window._x_display, window._window, 1000, 600)

    window.appear = appear
    begin(window)
    window.get_location()
    window.dispatch_events()
    print(*window.get_size())

launch.in_background, launch.run_window = lambda work: None, run_window
launch.run(move_the_splash)
"""


@pytest.mark.slow
def test_the_window_takes_its_own_sizes_and_never_that_of_the_splash(x_display):
    if not x_display:
        pytest.skip("It needs Xvfb.")
    environment = {k: v for k, v in os.environ.items() if k != "ARCADE_HEADLESS"}
    command, environment["DISPLAY"] = [sys.executable, "-c", UNDER_A_WINDOW_MANAGER], x_display
    sizes = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert sizes == ["1280 720", "1000 600"]
