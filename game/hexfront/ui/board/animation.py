"""Playing the events that a side saw. Nothing that it did not see takes any time."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, sin

from hexfront.rules import events as ev
from hexfront.rules.state import State
from hexfront.ui.board.clips import Clip, EventClips
from hexfront.ui.board.scene import Scene

PACE = {"slow": 0.6, "normal": 1.0, "fast": 2.5, "instant": 1e6}


class Animator:
    """Runs a script of clips, one after another, while effects such as numbers linger."""

    def __init__(self, scene: Scene, play_sound: Callable[[str], None]) -> None:
        self._scene, self.clips = scene, EventClips(scene, play_sound)
        self._script: Iterator[Clip] = iter(())
        self._clip: Clip | None = None
        self._after: State | None = None

    @property
    def busy(self) -> bool:
        """Whether the scene has yet to catch up with the game."""
        return self._after is not None

    @property
    def moving(self) -> bool:
        return self.busy or bool(self.clips.lingering)

    def play(self, events: Sequence[ev.Event], after: State) -> None:
        self.finish()
        self._script = (clip for event in events for clip in self.clips.of(event))
        self._after = after
        self._next_clip()

    def finish(self) -> None:
        """Jump to the end of the script."""
        if self._after:
            self._scene.show(self._after)
        self._script, self._clip, self._after = iter(()), None, None
        self._draw()

    def clear(self) -> None:
        self.clips.lingering, self.clips.shaking = [], None
        self.finish()

    def advance(self, seconds: float) -> None:
        for each in self.clips.lingering:
            each.elapsed += seconds
        self.clips.lingering = [
            each for each in self.clips.lingering if each.elapsed < each.seconds
        ]
        while self._clip and seconds >= (left := self._clip.seconds - self._clip.elapsed):
            seconds -= left
            self._next_clip()
        if self._clip:
            self._clip.elapsed += seconds
        self._draw()

    def _next_clip(self) -> None:
        self._clip = next(self._script, None)
        if self._clip is None:
            self.finish()
        self._draw()

    def _draw(self) -> None:
        self._scene.jolt = 0, 0
        if self.clips.shaking:
            clip, strength = self.clips.shaking
            left = strength * max(0, 1 - clip.elapsed / clip.seconds)
            self._scene.jolt = left * sin(70 * clip.elapsed), left * cos(50 * clip.elapsed)
        running = [self._clip, *self.clips.lingering] if self._clip else self.clips.lingering
        self._scene.motion.show(
            sprite for each in running for sprite in each.effect(each.elapsed / each.seconds)
        )
