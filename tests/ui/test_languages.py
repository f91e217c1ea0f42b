"""Every screen of the tour, in the smallest window, in each language."""

import re
import socket
from gettext import NullTranslations
from itertools import combinations

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.local.game import Game
from hexfront.net.client.bookmarks import Bookmark, keep_bookmark
from hexfront.paths import user_data
from hexfront.storage.catalogues import speak
from hexfront.storage.settings import SMALLEST_WINDOW
from hexfront.text.translation import SPEECH, tr_data
from tests.ui.tour import tour

_KEYS = re.compile(
    r"\b(Esc|Enter|Space|Tab|Ctrl|Shift|Alt|PgUp|PgDn|Home|End|Backspace|Start|LB|RB)\b"
)


class Pseudo(NullTranslations):
    """Longer, and with no Latin letter but in its placeholders."""

    def gettext(self, message):
        def disguise(found):
            return found[0] if found[0][0] in "{%" else "э" * round(len(found[0]) * 1.3)

        return re.sub(r"\{[^}]*\}|%\w|[A-Za-z]+", disguise, message)

    def get(self, message, _):
        return self.gettext(message)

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


def faults_of_layout(driver):
    surface, window = driver.screen.surface, driver.window.box.inset(-1)
    labels = {spot.label for spot in surface.spots} | {spot.shown for spot in surface.spots}
    yield from (("cut", text) for text in surface.cut_short if text in labels)
    for spot in surface.spots:
        if spot.box.overlap(window) != pytest.approx(spot.box):
            yield "outside", spot.id
        if surface.spot_at(spot.box.centre) is not spot:
            yield "covered", spot.id
    for lines in surface.lines:
        for (text, box), (other, other_box) in combinations(lines, 2):
            shared = box.overlap(other_box)
            if shared.width > 1 and shared.height > box.height / 3:
                yield "overlap", text, other
        yield from (("outside", text) for text, box in lines if not window.holds(box[:2]))
        yield from (("outside", text) for text, box in lines if box.right > window.right)


@pytest.mark.slow
def test_nothing_is_untranslated_clipped_or_overlapping_in_a_stretched_language(small, monkeypatch):
    small.window.change_settings(language="ru")
    monkeypatch.setattr("hexfront.ui.kit.window.speak", lambda code, folders: [])
    SPEECH.game = SPEECH.story = Pseudo()
    faults = set()
    for place in tour(small):
        faults |= {(place, *fault) for fault in faults_of_layout(small)}
        for text in small.screen.surface.texts:
            if re.search("[A-Za-z]{2}", _KEYS.sub("", text)) and not re.search(r"[/\\]", text):
                faults.add((place, "English", text))
    assert not faults, sorted(faults)


@pytest.mark.parametrize("code", ["de", "es", "ru"])
@pytest.mark.slow
def test_nothing_is_clipped_or_overlapping(small, code):
    small.window.change_settings(language=code)
    assert {(place, *fault) for place in tour(small) for fault in faults_of_layout(small)} == set()


@pytest.mark.slow
def test_the_largest_text_loses_no_control(small):
    small.resize(1280, 720)
    small.window.change_settings(interface_scale=200)
    assert small.window.ui_scale > 1.25
    assert {(place, *fault) for place in tour(small) for fault in faults_of_layout(small)} == set()


def test_the_language_changes_at_once_and_files_keep_their_english(small):
    screen = small.battle("..\nred tank 0,0\nblue tank 1,0")
    small.window.change_settings(language="de")
    assert "Du bist am Zug" in small.text and "Zugende" in small.buttons
    assert '"kind":"tank"' in screen.game.save("one").read_text()


def test_each_pack_speaks_its_own_words_in_the_menu_in_battle_and_from_a_save(small):
    for name in ("ferry", "railway"):
        folder = user_data() / "maps" / name
        folder.mkdir(parents=True)
        write_as_map(
            folder / f"{name}.tmx",
            "..\nred tank 0,0\nblue tank 1,0\nset briefing=Cross. title=Cross.",
        )
        (folder / "de_DE.po").write_text(f'msgid "Cross."\nmsgstr "Per {name}."')
    window, ferry = small.window, user_data() / "maps/ferry/ferry.tmx"
    window.change_settings(language="de")
    window.show_skirmish()
    small.screen.setup.choose_map(folder / "railway.tmx")
    small.screen.changed()
    assert "Per railway." in small.text
    save = window.start(Game.from_map(ferry)).game.save("one")
    assert "Per ferry." in small.text
    window.show_title()
    assert tr_data("Cross.") == "Cross."
    assert "Per ferry., Runde 1" in small.text
    window.replay(Game.from_save(save))
    assert tr_data("Cross.") == "Per ferry."


def test_a_network_game_is_listed_in_the_words_of_its_pack(small):
    (folder := user_data() / "maps" / "ferry").mkdir(parents=True)
    (folder / "de.po").write_text('msgid "The Ferry"\nmsgstr "Die Fahrt"')
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        invite = f"hexfront://127.0.0.1:{unused.getsockname()[1]}/{'a' * 32}"
        keep_bookmark(Bookmark(invite, "The Ferry"))
        small.window.change_settings(language="de")
        small.window.show_network_games()
        assert "Die Fahrt" in small.text
