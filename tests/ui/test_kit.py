"""What every screen relies on."""

from hexfront.ui.kit.keys import key_for


def test_an_action_s_key_is_named_as_on_the_keyboard():
    assert [key_for(action) for action in ("back", "pick", "save")] == ["Esc", "Enter", "Ctrl+S"]


def test_the_focus_follows_a_button_that_moves_and_changes_its_label(driver):
    from hexfront.ui.kit.screen import Screen
    from hexfront.ui.kit.widgets import Button, Column, Place

    class Player(Screen):
        playing = False

        def toggle(self):
            self.playing = not self.playing

        def panels(self):
            toggle = Button("toggle", "Pause" if self.playing else "Play", self.toggle)
            other = Button("other", "Other", lambda: None)
            buttons = [other, toggle] if self.playing else [toggle, other]
            return [Place(Column(buttons), keyboard="player")]

    driver.window.show(Player(driver.window))
    driver.press("enter")
    assert driver.screen.surface.focus.label == "Pause"
