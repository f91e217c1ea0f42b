"""The window under other keyboard layouts, scalings, pointing devices and systems."""

import ast
import os
import runpy
import shutil
import signal
import subprocess
import sys
from ctypes import CFUNCTYPE
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexfront.storage.saves.files import list_saves
from hexfront.storage.settings import settings_path

FIELD = "......\n......\nred tank 0,0\nblue infantry 5,1"

# X11's numbers for the keys, named as on a US keyboard. ISO is the extra key beside Z.
PLACES = {"1": 10, "2": 11, "6": 15, "8": 17, "-": 20, "=": 21, "tab": 23, "q": 24, "e": 26}
PLACES |= {"y": 29, "[": 34, "]": 35, "s": 39, "z": 52, "n": 57, "m": 58, ",": 59, ".": 60}
PLACES |= {"/": 61, "iso": 94, "shift": 50, "ctrl": 37, "altgr": 92, "caps": 66, "pad9": 81}

LAYOUTS = {
    "us": "e:e shift+,:less shift+.:greater ,:comma shift+tab:shift+tab shift+n:shift+n 1:1 "
    "shift+=:plus ctrl+shift+z:ctrl+shift+z [:bracketleft pad9:pageup",
    "fr": "1:1 2:2 shift+2:2 shift+6:6 6:minus q:a m:comma shift+,:period iso:less "
    "shift+iso:greater altgr+-:bracketright",
    "de": "y:z ]:plus /:minus altgr+8:bracketleft [:bracketleft shift+iso:greater",
    "ru": "e:e shift+n:shift+n ctrl+s:ctrl+s ,:comma shift+.:period [:bracketleft 1:1",
    "gr": "q:q e:e",
    "us -variant dvorak": "e:period /:z",
    "us,ru -option grp:caps_toggle": "e:e caps: e:e ctrl+z:ctrl+z caps:",
}


@pytest.fixture
def x_tool(x_display):
    if not (x_display and all(map(shutil.which, ("xdotool", "setxkbmap", "xprop")))):
        pytest.skip("It needs Xvfb, xdotool, setxkbmap and xprop.")

    def run(*command):
        environment = os.environ | {"DISPLAY": x_display}
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout

    return run


@pytest.fixture
def keyboard(driver, x_tool):
    """Sends events such as `keydown shift` through the X server, and returns the keys heard."""
    from hexfront.ui.kit.screen import Screen

    window, heard = driver.window, []
    window.show(Screen(window))
    window.showing.key_pressed = heard.append

    def send(*events):
        heard.clear()
        steps = (each.split() for each in (*events, "key F8"))
        x_tool("xdotool", *(x for how, key in steps for x in (how, str(PLACES.get(key, key)))))
        driver.until(lambda: window.dispatch_events() or "f8" in heard)
        return [key for key in heard[:-1] if not key.endswith(("lshift", "lctrl", ")"))]

    x_tool("xdotool", "windowfocus", "--sync", str(window._window))
    send()
    yield send
    x_tool("setxkbmap", "us", "-variant", "", "-option", "")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_real_keys_mean_the_same_under_each_layout(keyboard, x_tool, layout):
    x_tool("setxkbmap", *layout.split())
    chords, meanings = zip(*(each.split(":") for each in LAYOUTS[layout].split()), strict=True)
    events = []
    for keys in (chord.split("+") for chord in chords):
        events += [*(f"keydown {key}" for key in keys), *(f"keyup {key}" for key in keys[::-1])]
    assert keyboard(*events) == list(filter(None, meanings))


def test_a_key_works_again_when_shift_was_let_go_first(keyboard):
    rolled = ("keydown shift", "keydown ,", "keyup shift", "keyup ,")
    assert keyboard(*rolled, *rolled) == ["less", "less"]


def test_a_key_with_no_symbol_does_nothing(driver):
    driver.battle(FIELD)
    before = driver.text
    driver.window.on_key_press(None, 0)
    driver.tick(20)
    driver.window.on_key_release(None, 0)
    assert driver.text == before


def test_windows_reports_keys_unshifted_and_by_code(app, monkeypatch):
    from pyglet.window import key

    from hexfront.ui.kit.keyboard import key_of

    monkeypatch.setattr(sys, "platform", "win32")
    shifted = [key_of(each, key.MOD_SHIFT) for each in (key.COMMA, key.LESS, key._1, key.N)]
    assert shifted == ["comma", "greater", "1", "shift+n"]
    assert key_of(key.user_key(0xBE), 0) == "period"  # it types a Cyrillic letter


@pytest.mark.parametrize(("dpi", "scale"), [("192", 2), ("143.9", 1.5), ("0", 1), ("big", 1)])
@pytest.mark.slow
def test_at_any_scaling_the_window_fits_the_screen(x_tool, dpi, scale):
    program = (
        "from hexfront.ui.kit.display import use_display; use_display()\n"
        "from hexfront.ui.kit.window import GameWindow\n"
        "window = GameWindow(visible=False); window.quit()\n"
        "print(*window.box[2:])"
    )
    root = ("xprop", "-root")
    x_tool(*root, "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:\t{dpi}")
    try:
        width, height = x_tool(sys.executable, "-c", program).split()
    finally:
        x_tool(*root, "-remove", "RESOURCE_MANAGER")
    assert int(width) == min(1280 * scale, 1920)
    assert int(height) == min(720 * scale, 1080 - 80 * scale)
    assert not settings_path().exists(), (
        "the size that the player chose must outlast a small screen"
    )


def test_a_trackpad_s_small_steps_add_up_to_one_page(driver):
    from hexfront.ui.kit.dialog import Dialog
    from hexfront.ui.kit.screen import Screen

    turns = []

    class Pages(Dialog):
        pager = SimpleNamespace(turn=turns.append)

        def content(self):
            return []

    driver.window.show(screen := Screen(driver.window))
    screen.on_scroll = lambda point, amount: turns.append(-amount)
    for _ in ("on the screen", "in a dialog"):
        turns.clear()
        for amount in (0.5, *[-0.1] * 9):
            driver.scroll((5, 5), amount)
        assert turns == []
        driver.scroll((5, 5), -0.1)
        driver.scroll((5, 5), 1)
        assert turns == [1, -1]
        screen.open(Pages(screen))


def test_a_trackpad_zooms_the_board_smoothly(driver):
    driver.battle(FIELD)

    def hex_width():
        return driver.pixel(3, 0)[0] - driver.pixel(2, 0)[0]

    before = hex_width()
    driver.scroll(driver.pixel(2, 0), -0.2)
    driver.settle()
    assert 0.9 * before < hex_width() < before


def test_the_wheel_zooms_toward_the_hex_under_the_pointer(driver):
    driver.battle(("." * 30 + "\n") * 20 + "red tank 0,0\nblue tank 29,19")
    driver.frame()
    box = driver.window.box
    pointer = box.width * 0.6, box.height * 0.4
    scene = driver.screen.scene
    before, zoom = scene.cell_under(pointer), scene.camera.zoom
    driver.scroll(pointer, 3)
    driver.settle()
    assert scene.camera.zoom > zoom and scene.cell_under(pointer) == before


@pytest.fixture
def signals():
    if os.name == "nt":
        pytest.skip("Windows has no such signals.")
    before = {each: signal.getsignal(each) for each in (signal.SIGTERM, signal.SIGHUP)}
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    for each, handler in before.items():
        signal.signal(each, handler)


def pyglet_file(name):
    """Its modules for macOS cannot be imported here, but they can be read."""
    return Path(find_spec("pyglet").origin).parent / name


def test_on_macos_a_key_with_no_symbol_is_read_by_its_place(app, monkeypatch):
    from hexfront.ui.kit import display
    from hexfront.ui.kit.keyboard import key_of

    places = runpy.run_path(pyglet_file("libs/darwin/quartzkey.py"))
    source = ast.parse(pyglet_file("window/cocoa/pyglet_view.py").read_bytes())
    (reader,) = (each for each in source.body if getattr(each, "name", "") == "getSymbol")
    reader.returns = reader.args.args[0].annotation = None
    view = SimpleNamespace(**places, cocoapy=SimpleNamespace(cfstring_to_string=str))
    exec(ast.unparse(reader), vars(view))
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", view)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", view)
    monkeypatch.setattr(display, "sys", SimpleNamespace(platform="darwin"))
    display.mend_pyglet(app)

    def heard(place, typed):
        code = places[f"QZ_{place}"]
        event = SimpleNamespace(keyCode=lambda: code, charactersIgnoringModifiers=lambda: typed)
        return key_of(view.getSymbol(event), 0)

    assert [heard("2", "é"), heard("z", "я"), heard("PERIOD", "ю")] == ["2", "z", "period"]
    assert [heard("q", "a"), heard("COMMA", "<"), heard("QUOTE", "ù")] == ["a", "less", None]


@pytest.mark.parametrize("can_save", [True, False])
def test_cmd_q_saves_first_or_else_asks(driver, monkeypatch, home, signals, can_save):
    from hexfront.ui import launch

    source = pyglet_file("app/cocoa.py").read_text("utf-8")
    assert "class _AppDelegate_Implementation:\n    _AppDelegate = ObjCSubclass(" in source
    methods = {}
    delegate = SimpleNamespace(method=lambda kinds: lambda f: methods.update({f.__name__: f}))
    cocoa = SimpleNamespace(_AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate))
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="darwin"))
    if not can_save:
        (home / "saves").touch()
    launch.save_when_told_to_quit(driver.window)
    driver.battle(FIELD)
    driver.press("n", "right", "enter")
    assert methods["applicationShouldTerminate_"](None, None) == can_save
    assert len(list_saves()) == 1 if can_save else "Leave anyway" in driver.buttons


@pytest.mark.parametrize("told", ["SIGTERM", "SIGHUP"])
def test_being_told_to_end_saves_first(driver, monkeypatch, signals, told):
    from hexfront.ui import launch

    def play(window):
        driver.battle(FIELD)
        driver.press("n", "right", "enter")
        assert callable(signal.getsignal(signal.Signals[told])), "it would end the tests"
        signal.raise_signal(signal.Signals[told])

    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr("pyglet.app.run", lambda _: None)
    launch.save_when_told_to_quit(driver.window)
    launch.run_window(driver.window, play)
    assert driver.screen is None and len(list_saves()) == 1


@pytest.mark.parametrize(("system", "amount"), [("win32", 1), ("darwin", -1)])
def test_the_wheel_acts_under_the_pointer_and_in_the_system_s_direction(
    driver, monkeypatch, system, amount
):
    from hexfront.ui.kit import window
    from hexfront.ui.kit.screen import Screen

    reader = pyglet_file("window/cocoa/pyglet_view.py").read_text("utf-8")
    assert "dy = -nsevent.deltaY()" in reader and "scroll_y = getMouseDelta(" in reader
    turns = []
    driver.window.show(screen := Screen(driver.window))
    screen.on_scroll = lambda *turn: turns.append(turn)
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform=system))
    driver.window.on_mouse_motion(400, 320, 0, 0)
    scale = 1.5 if system == "win32" else 1
    driver.window.on_mouse_scroll(400 * scale, 320 * scale, 0, 1)
    assert turns == [(driver.window._pixel(400, 320), amount)]


def test_an_error_inside_a_callback_from_the_system_saves_the_game(driver, monkeypatch):
    from hexfront.ui import launch

    def press(window):
        driver.battle(FIELD).key_pressed = lambda key: 1 / 0
        monkeypatch.setattr(window, "_enable_event_queue", False)

    callback = CFUNCTYPE(None)(lambda: driver.window.dispatch_event("on_key_press", ord("e"), 0))
    monkeypatch.setattr("pyglet.app.run", lambda _: callback())
    with pytest.raises(ZeroDivisionError) as raised:
        launch.run_window(driver.window, press)
    driver.window.on_deactivate()
    assert "saved first" in raised.value.__notes__[0] and len(list_saves()) == 1


def test_on_windows_the_input_method_is_on_only_while_a_field_takes_text(driver, monkeypatch):
    from hexfront.ui.kit import win32, window

    told = []
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(win32, "allow_ime", lambda _, allowed: told.append(allowed))
    monkeypatch.setattr(driver.window, "_ime_allowed", True)
    for step in (driver.window.show_title, driver.window.open_join, lambda: driver.press("escape")):
        step()
        driver.tick(2)
    assert told == [False, True, False]


def test_only_a_lack_of_opengl_is_blamed_on_it(app):
    from arcade.application import NoOpenGLException

    from hexfront.ui.kit.display import cannot_open

    for cause in (NoOpenGLException("no 3.3"), ImportError('Library "GL" not found.')):
        assert "OpenGL 3.3" in str(cannot_open(cause))
    words = str(cannot_open(AttributeError("function ordinal 108 not found")))
    assert "ordinal 108" in words and "OpenGL" not in words
