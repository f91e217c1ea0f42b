"""Playing the game's sounds and its music."""

import arcade
from pyglet.media import Player

from hexfront.ui.kit.assets import sound_path


class Speaker:
    """The player of sounds and music, which falls silent if the driver fails."""

    def __init__(self) -> None:
        self._sounds: dict[str, arcade.Sound] = {}
        self._broken = False
        self._tune = ""
        self._music: Player | None = None

    def play(self, name: str, volume: float) -> None:
        self._start(name, volume, loop=False)

    def keep_playing(self, tune: str, volume: float) -> None:
        """A tune that is already playing only changes its volume."""
        tune = tune if volume else ""
        if tune != self._tune:
            if self._music:
                arcade.stop_sound(self._music)
            self._tune, self._music = tune, self._start(f"music_{tune}", volume, loop=True)
        elif self._music and self._music.volume != volume:
            self._music.volume = volume

    def _start(self, name: str, volume: float, *, loop: bool) -> Player | None:
        if not volume or self._broken:
            return None
        try:
            if name not in self._sounds:
                self._sounds[name] = arcade.Sound(sound_path(name))
            return self._sounds[name].play(volume, loop=loop)
        except Exception:  # audio drivers fail in many ways, and none is worth losing a game to
            self._broken = True
            return None
