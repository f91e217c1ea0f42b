"""Dropping on the window, in the messages that a file manager sends through the X server."""

from ctypes import POINTER, byref, c_ubyte, cast

import pytest

from hexfront.storage.saves.files import write_save
from tests.river import write_river
from tests.support import hexfront

FILES, TEXT = "text/uri-list", "text/plain"


class Source:
    """The other end of XDND, on a connection of its own."""

    def __init__(self, window, display):
        from pyglet.libs.x11 import xlib

        self.x, self.target, self.display = xlib, window, xlib.XOpenDisplay(display.encode())
        root = xlib.XDefaultRootWindow(self.display)
        self.window = xlib.XCreateSimpleWindow(self.display, root, 0, 0, 1, 1, 0, 0, 0)

    def atom(self, name):
        return self.x.XInternAtom(self.display, name.encode(), False)

    def drop(self, kind, data):
        """Returns whether the game said that it took it, or None if it never said."""
        x, event = self.x, self.x.XEvent()
        x.XSetSelectionOwner(self.display, self.atom("XdndSelection"), self.window, 0)
        self._tell("XdndEnter", 5 << 24, self.atom(kind))
        self._tell("XdndPosition", 0, 50 << 16 | 50)
        self._tell("XdndDrop")
        for _ in range(5):
            x.XSync(self.display, False)
            x.XSync(self.target._x_display, False)
            self.target.display.select()  # as the game's loop does
            self.target.dispatch_events()
            while x.XPending(self.display):
                x.XNextEvent(self.display, byref(event))
                if event.type == x.SelectionRequest:
                    self._hand_over(event.xselectionrequest, data.encode())
                elif event.xclient.message_type == self.atom("XdndFinished"):
                    return bool(event.xclient.data.l[1])
        return None

    def _tell(self, name, *numbers):
        message = (event := self.x.XEvent()).xclient
        message.type, message.format = self.x.ClientMessage, 32
        message.window, message.message_type = self.target._window, self.atom(name)
        message.data.l[: len(numbers) + 1] = self.window, *numbers
        self.x.XSendEvent(self.display, message.window, False, 0, byref(event))

    def _hand_over(self, asked, data):
        place = asked.requestor, asked.property, asked.target
        self.x.XChangeProperty(self.display, *place, 8, 0, cast(data, POINTER(c_ubyte)), len(data))
        answer = (event := self.x.XEvent()).xselection
        answer.type, answer.selection = self.x.SelectionNotify, asked.selection
        answer.requestor, answer.property, answer.target = place
        self.x.XSendEvent(self.display, asked.requestor, False, 0, byref(event))


@pytest.fixture
def source(driver, x_display):
    if not x_display:
        pytest.skip("It needs Xvfb.")
    driver.window.show_missions()
    yield (source := Source(driver.window, x_display))
    source.x.XCloseDisplay(source.display)


@pytest.mark.slow
def test_a_dropped_pack_is_installed_and_a_second_asks_first(driver, source, tmp_path, home):
    pack = tmp_path / "Über den Fluß.hexpack"
    hexfront("pack", write_river(tmp_path / "river").parent, "--out", pack)
    assert source.drop(FILES, f"{pack.as_uri()}\r\n") is True
    assert "river is installed" in driver.text
    driver.click("OK")
    assert "Over the River" in driver.buttons
    (mine := home / "maps" / "river" / "notes.txt").write_text("mine")
    for answer, kept in (("Keep mine", True), ("Replace", False)):
        source.drop(FILES, pack.as_uri())
        driver.click(answer)
        assert mine.exists() == kept


def test_text_is_declined_and_another_file_is_named(driver, source, tmp_path):
    assert source.drop(TEXT, "words") is False
    source.drop(FILES, (tmp_path / "photo.png").as_uri())
    assert "photo.png is not a pack" in driver.text


def test_a_save_or_an_invite_opens_as_a_desktop_passes_it_on(driver, tmp_path):
    screen = driver.battle("....\nred tank 0,0\nblue tank 3,0\nset round=4")
    write_save(save := tmp_path / "Mañana 50%.hexsave", screen.game.match.record())
    for name in (str(save), save.as_uri()):
        driver.window.show_title()
        driver.window.open_each([name])
        assert driver.state.round == 4
    driver.window.open_each([invite := f"hexfront://127.0.0.1:8431/{'0' * 32}"])
    assert driver.screen.dialogs[-1].fields[0].text == invite
