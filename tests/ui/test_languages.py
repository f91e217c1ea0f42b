"""Every screen of the tour, in the smallest window, in each language."""

import re
from gettext import NullTranslations

import pytest

from hexfront.storage.languages import speak
from hexfront.storage.settings import SMALLEST_WINDOW
from hexfront.text.translation import SPEECH
from tests.ui.tour import tour

_KEYS = re.compile(r"\b(Esc|Enter|Space|Tab|Ctrl|Shift|Alt|PgUp|PgDn|Home|End|Backspace|Start)\b")


class Pseudo(NullTranslations):
    """Longer, and with no Latin letter but in its placeholders."""

    def gettext(self, message):
        def disguise(found):
            return found[0] if found[0][0] in "{%" else "э" * round(len(found[0]) * 1.1)

        return re.sub(r"\{[^}]*\}|%\w|[A-Za-z]+", disguise, message)

    def ngettext(self, one, other, number):
        return self.gettext(other)


@pytest.fixture
def small(driver):
    size = driver.window.get_size()
    driver.resize(*SMALLEST_WINDOW)
    yield driver
    driver.resize(*size)
    speak("en")
    driver.window.change_settings(language="en")


def test_nothing_is_left_untranslated(small, monkeypatch):
    monkeypatch.setattr("hexfront.ui.kit.window.speak", lambda code, folders: [])
    SPEECH.game = SPEECH.story = Pseudo()
    english = {
        (place, text)
        for place in tour(small)
        for text in small.screen.surface.texts
        if re.search("[A-Za-z]{2}", _KEYS.sub("", text)) and "/" not in text
    }
    assert english == set()


@pytest.mark.parametrize("code", ["en", "de", "es", "ru"])
def test_no_control_is_cut_short_covered_or_off_the_screen(small, code):
    small.window.change_settings(language=code)
    faults = set()
    for place in tour(small):
        surface, window = small.screen.surface, small.window.box
        labels = {spot.label for spot in surface.spots} | {spot.shown for spot in surface.spots}
        faults |= {(place, "cut", text) for text in surface.cut_short if text in labels}
        for spot in surface.spots:
            if spot.box.overlap(window.inset(-1)) != pytest.approx(spot.box):
                faults.add((place, "outside", spot.id))
            if surface.spot_at(spot.box.centre) is not spot:
                faults.add((place, "covered", spot.id))
    assert faults == set()


def test_the_language_changes_at_once_and_files_keep_their_english(small):
    screen = small.battle("..\nred tank 0,0\nblue tank 1,0")
    small.window.change_settings(language="de")
    assert "Rot am Zug" in small.text and "Zugende" in small.buttons
    assert '"kind":"tank"' in screen.game.save("one").read_text()
