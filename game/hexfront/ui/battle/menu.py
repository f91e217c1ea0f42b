"""The menu of a battle or a replay, which has all that the bars leave out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from hexfront.text.names import map_title
from hexfront.text.translation import tr
from hexfront.ui.battle.buttons import power_button, speed_button
from hexfront.ui.battle.host import Host
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog, Notice
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.keys import BINDINGS
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Text, heading
from hexfront.ui.kit.widgets.controls import Button, Pressable

_TO_PLAY = """
    hint enemy_plan danger undo redo next_unit next_site group sleep delegate
    turn_back turn_on to_start to_end viewpoint take_over
"""
_TO_SEE = "objective officers armies weather guide log inspect chat players fit"
_NARROW, _WIDE, _GAP = 200, 340, 12


class GameMenu(Dialog):
    """The menu that Escape opens in a battle."""

    def __init__(self, screen: Screen, host: Host) -> None:
        super().__init__(screen)
        self._host, self._actions = host, host.actions()
        self.width = 48 + _NARROW + (_WIDE + _GAP) * (1 + any(self._to_play()))

    def content(self) -> Sequence[Widget | None]:
        groups = [
            (tr("Game"), [*self._game()], _NARROW),
            (tr("This turn"), [*self._to_play()], _WIDE),
            (tr("Look"), [*self._to_see()], _WIDE),
        ]
        columns = [
            Column([Text(name, 13, theme.GOLD, True), *buttons], gap=5, width=width)
            for name, buttons, width in groups
            if buttons
        ]
        return [heading(map_title(self._host.game.title)), Row(columns, _GAP, stretch=True)]

    def _game(self) -> Iterator[Widget]:
        screen, navigator, game = self.screen, self.screen.navigator, self._host.game
        again = partial(screen.before_leaving, lambda: navigator.start(game.restarted()))
        answers = [(tr("Restart"), again), (tr("Cancel"), None)]
        about = tr("It goes back to its first turn.")
        restart = Notice(screen, tr("Restart the battle?"), about, answers)
        retreat = self._actions.get("retreat")  # where losses last, it is the only way out
        can_restart = game.local and not game.missing and not retreat
        entries: list[tuple[str, str, Callback | None]] = [
            ("save", tr("Save"), self._actions.get("save")),
            ("load", tr("Load"), navigator.open_saves),
            ("settings", tr("Settings"), navigator.open_settings),
            ("help", tr("Help"), navigator.open_help),
            ("restart", tr("Restart"), (lambda: screen.open(restart)) if can_restart else None),
            ("surrender", tr("Surrender"), None if retreat else self._actions.get("surrender")),
            ("retreat", tr("Retreat"), retreat),
            ("main_menu", tr("Main menu"), partial(screen.before_leaving, navigator.show_title)),
            ("quit", tr("Quit"), partial(screen.before_leaving, screen.window.quit)),
        ]
        keyed = {binding.action for binding in screen.bindings()}
        yield Button("resume", tr("Resume"), self.close, key_for("back"), primary=True)
        for id, text, action in entries:
            if action:
                yield Button(id, text, self.closing(action), (id in keyed and key_for(id)) or " ")

    def _to_play(self) -> Iterator[Widget]:
        if power := power_button(self._host):
            yield replace(power, press=self.closing(power.press), key=" ")
        yield from self._on_offer(_TO_PLAY)

    def _to_see(self) -> Iterator[Widget]:
        """Zoom and speed leave the menu open, since they go in steps."""
        host = self._host
        yield from self._on_offer(_TO_SEE)
        zooms = [host.button(name, keyed=False) for name in ("zoom_out", "zoom_in")]
        yield Row([replace(each, grow=True) for each in zooms], gap=5)
        speed = speed_button(host)
        yield replace(speed, key=speed.key or " ")

    def _on_offer(self, names: str) -> Iterator[Widget]:
        return (self._entry(name) for name in names.split() if name in self._actions)

    def _entry(self, action: str) -> Widget:
        """With the words of the help screen, since a label such as Enemy says little."""
        binding, settings = BINDINGS[action], self._host.window.settings
        lit = {"danger": settings.danger_overlay, "enemy_plan": settings.enemy_plan}.get(action)
        fill, ink = (theme.MUTED, theme.INK) if lit else (theme.CONTROL, theme.TEXT)
        label, about, faint = tr(binding.label), tr(binding.help), theme.blend(ink, fill, 0.35)
        face = [
            Text(label, 14, ink, True),
            Text(about if about != label else "", 11, faint, grow=True),
            Text(key_for(action), 11, faint),
        ]
        press = self.closing(self._actions[action])
        return Pressable(action, label, Row(face), press, fill, pad=11, pad_y=7)
