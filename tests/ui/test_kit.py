"""What every screen relies on."""

from dataclasses import replace

from hexfront.storage.saves.files import list_saves
from hexfront.ui.kit import keys
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.keys import Binding


def test_an_action_s_key_is_named_as_on_the_keyboard():
    assert [key_for(action) for action in ("back", "pick", "save")] == ["Esc", "Enter", "Ctrl+S"]


def test_every_binding_is_in_the_table_under_a_name_of_its_own():
    contexts = [each for each in vars(keys).values() if isinstance(each, tuple)]
    bound = [each for context in contexts for each in context if isinstance(each, Binding)]
    assert set(bound) == set(keys.BINDINGS.values())


def test_only_the_table_knows_the_keys(driver, monkeypatch):
    others = {"save": "f2", "erase": "f3", "focus_next": "f4", "press": "f5", "back": "f6"}
    for action, key in others.items():
        monkeypatch.setitem(keys.BINDINGS, action, replace(keys.BINDINGS[action], keys=(key,)))
    screen = driver.battle("....\nred tank 0,0\nblue tank 3,0")
    driver.press("ctrl+s", "escape")
    assert not screen.dialogs
    driver.press("f2", "f6", "f2")
    driver.type("abc")
    driver.press("backspace", "enter", "escape", "f3")
    assert len(screen.dialogs) == 1
    driver.press("f5")
    assert [save.path.stem for save in list_saves()] == ["ab"]
    driver.press("f6")
    first = screen.surface.focus.label
    driver.press("tab")
    assert screen.surface.focus.label == first
    driver.press("f4")
    assert screen.surface.focus.label != first


def test_the_focus_follows_a_button_that_moves_and_changes_its_label(driver):
    from hexfront.ui.kit.screen import Screen
    from hexfront.ui.kit.widgets.boxes import Column
    from hexfront.ui.kit.widgets.controls import Button
    from hexfront.ui.kit.widgets.surface import Placed

    class Player(Screen):
        playing = False

        def toggle(self):
            self.playing = not self.playing

        def panels(self):
            toggle = Button("toggle", "Pause" if self.playing else "Play", self.toggle)
            other = Button("other", "Other", lambda: None)
            buttons = [other, toggle] if self.playing else [toggle, other]
            return [Placed(Column(buttons), keyboard="player")]

    driver.window.show(Player(driver.window))
    driver.press("enter")
    assert driver.screen.surface.focus.label == "Pause"
