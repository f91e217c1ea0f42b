"""Playing the game's sounds."""

import arcade

from hexfront.ui.kit.assets import sound_path


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, arcade.Sound] = {}
        self._broken = False

    def play(self, name: str, volume: float) -> None:
        if not volume or self._broken:
            return
        try:
            if name not in self._sounds:
                self._sounds[name] = arcade.Sound(sound_path(name))
            self._sounds[name].play(volume)
        except Exception:  # audio drivers fail in many ways, and none is worth losing a game to
            self._broken = True
