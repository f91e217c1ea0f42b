"""One real window for all the tests: on a private Xvfb if that is installed, else through EGL."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library

import pytest

from hexfront.ui.kit.display import use_display_or_egl


@pytest.fixture(scope="session")
def x_display():
    """The name of an X display of our own, or None if there is no Xvfb."""
    if not shutil.which("Xvfb"):
        yield None
        return
    # With -displayfd it picks a free number, and prints it when it is ready.
    arguments = ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        ["Xvfb", *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        number = server.stdout.readline().strip()
        yield f":{number}" if number else None
        server.terminate()


@pytest.fixture(scope="session")
def app(x_display):
    with pytest.MonkeyPatch.context() as patch:
        if "arcade" not in sys.modules and sys.platform.startswith("linux"):
            if x_display:
                patch.setenv("DISPLAY", x_display)
            elif not os.environ.get("DISPLAY") and not find_library("EGL"):
                pytest.skip("The window's tests need Xvfb or EGL (Debian: xvfb, or libegl1).")
        use_display_or_egl()
        from hexfront.ui.app import App

        window = App()
        yield window
        window.close()


@pytest.fixture
def driver(app, monkeypatch):
    from hexfront.ui.kit.drawing.typefaces import wanted_fonts
    from hexfront.ui.kit.keymap import KEYMAP
    from tests.ui.driver import Driver

    # A font that an earlier test missed would open its notice over this test's screen.
    wanted_fonts.clear()
    app._fonts_named = 0
    app.load_settings()
    language = app.settings.language
    monkeypatch.setattr("hexfront.arena.balance.openings.MOST_GAMES", 3)
    yield Driver(app)
    if app.settings.language != language:  # it would last into tests that have no window
        app.change_settings(language=language)
    app.showing, KEYMAP.on_pad = None, False
