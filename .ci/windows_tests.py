"""What only Windows can show. `.ci/wine` runs these."""

import ctypes
import socket
import struct
import time
from threading import Timer

import pytest

from hexfront.files.atomic import write_atomically
from hexfront.net.server.running import LOOPBACK, RunningServer, listen
from hexfront.storage.saves.files import list_saves
from hexfront.ui import launch
from tests.conftest import home  # noqa: F401
from tests.ui.conftest import app, driver, x_display  # noqa: F401

FIELD = "......\n......\nred tank 0,0\nblue infantry 5,1"
WM_ENDSESSION, WM_KEYDOWN = 0x16, 0x100
user32, imm32 = ctypes.windll.user32, ctypes.windll.imm32


@pytest.fixture
def playing(driver, monkeypatch):  # noqa: F811
    monkeypatch.setattr("pyglet.window.Window._enable_event_queue", False)  # as in its loop
    driver.battle(FIELD)
    driver.press("n", "right", "enter")
    return driver


def handle(driver):  # noqa: F811
    return ctypes.c_void_p(driver.window._hwnd)


def test_shutting_down_saves_the_game(playing):
    launch.save_when_told_to_quit(playing.window)
    user32.SendMessageW(handle(playing), WM_ENDSESSION, 1, 0)
    assert playing.screen is None and len(list_saves()) == 1


def test_an_error_in_a_key_s_handler_saves_the_game(playing):
    playing.screen.key_pressed = lambda key: 1 / 0
    user32.PostMessageW(handle(playing), WM_KEYDOWN, ord("E"), 0)
    with pytest.raises(ZeroDivisionError) as raised:
        launch.run_window(playing.window, lambda window: None)
    playing.window.on_deactivate()
    assert "saved first" in raised.value.__notes__[0]


def test_the_input_method_is_on_only_in_a_text_field(playing):
    assert not imm32.ImmGetContext(handle(playing))
    playing.window.open_join()
    playing.tick()
    assert imm32.ImmGetContext(handle(playing))


def test_a_save_waits_for_a_program_that_has_it_open(tmp_path):
    write_atomically(save := tmp_path / "save", b"old")
    Timer(0.3, save.open("rb").close).start()
    write_atomically(save, b"new")
    assert save.read_bytes() == b"new"


def test_a_host_goes_on_listening_after_an_aborted_connection(tmp_path):
    server = RunningServer(listen(LOOPBACK, 0), tmp_path / "games")
    server._loop.call_soon_threadsafe(time.sleep, 1)
    with socket.create_connection((LOOPBACK, server.port)) as aborted:
        aborted.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
    time.sleep(2)
    with socket.create_connection((LOOPBACK, server.port), 30) as later:
        later.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
        assert later.recv(4) == b"HTTP"
    server.close()
