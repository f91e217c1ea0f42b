"""Stepping and scrubbing through a game, and taking over from any point of it."""

from collections.abc import Mapping, Sequence
from functools import partial

from hexfront.local.open_game import OpenGame
from hexfront.text.names import side_title
from hexfront.text.objectives import battle_result
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle import hud
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.kit import keys, theme
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Button, Slider

_MOST_TICKS = 60
_BREAK = tr_noop(
    "This version would play the saved history differently by step "
    "{step}, so from there the replay jumps to the last round that "
    "was saved."
)


class ReplayScreen(BoardScreen):
    """The screen on which a game is replayed."""

    def __init__(self, window: Window, game: OpenGame) -> None:
        self.replay = game.replay()
        super().__init__(window, game, self.replay)
        self._playing = self._told_of_break = False

    @property
    def busy(self) -> bool:
        return super().busy or (self._playing and not self.replay.held and not self.dialogs)

    def go_to(self, step: int) -> None:
        step = max(0, min(step, self.replay.last_step))
        if step != self.replay.step:
            self._playing = False
            self.present(self.replay.go_to(step), animate=False)

    def look_as(self, viewer: int | None) -> None:
        self.present(self.replay.look_as(viewer), animate=False)

    def pause(self) -> None:
        self._playing = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.replay.broken_at is not None and not self._told_of_break:
            self._playing, self._told_of_break = False, True
            words = tr(_BREAK, step=self.replay.broken_at)
            self.navigator.open_notice(tr("About this save"), words)
        while self._playing and not (self.animating or self.banner or self.dialogs):
            if not self.replay.may_run_on() or self._step_on() or self.viewer is None:
                break

    def own_bindings(self) -> Sequence[keys.Binding]:
        return keys.REPLAY

    def own_actions(self) -> Mapping[str, Callback]:
        step, last, actions = self.replay.step, self.replay.last_step, dict[str, Callback]()
        if step > 0:
            earlier = max(start for start in self.replay.turn_starts if start < step)
            targets = {"step_back": step - 1, "turn_back": earlier, "to_start": 0}
            actions |= {name: partial(self.go_to, target) for name, target in targets.items()}
        if step < last:
            later = min(start for start in self.replay.turn_starts if start > step)
            actions |= {"turn_on": partial(self.go_to, later), "to_end": partial(self.go_to, last)}
            actions |= {"step_on": self._step_on, "play": self._play_or_pause}
        if not self.view.outcome:
            actions["take_over"] = self._offer_take_over
        if self.view.scenario.fog:
            actions["viewpoint"] = self._next_viewpoint
        return actions

    def bottom_bar(self, room: int, offered: Sequence[Button]) -> Widget:
        last, state = self.replay.last_step, self.view
        starts = self.replay.turn_starts[:: 1 + len(self.replay.turn_starts) // _MOST_TICKS]
        ticks = [start / max(1, last) for start in starts]
        face = next(filter(None, (addon.timeline() for addon in self.addons)), None)
        share = self.replay.step / max(1, last)
        slider = Slider("timeline", tr("Timeline"), share, self._scrub, ticks, face, grow=True)
        step = tr("Step {step} of {last}", step=self.replay.step, last=last)
        place = battle_result(state) if state.outcome else step
        whose = tr("All") if self.viewer is None else side_title(self.viewer)
        viewpoint = self.button("viewpoint", tr("View: {whose}", whose=whose))
        play = self.button("play", tr("Pause") if self._playing else tr("Play"), primary=True)
        playback = [
            self.button("step_back", keyed=False),
            play,
            self.button("step_on", keyed=False),
        ]
        more = [*[viewpoint] * state.scenario.fog, self.button("take_over"), *offered]
        if room >= len(playback) + 3:
            back, on = (self.button(name, keyed=False) for name in ("turn_back", "turn_on"))
            playback = [back, *playback, on]
        return hud.bar(
            *playback,
            Text(self.remarked or place, 13, theme.MUTED, lines=2, align=0.5, width=128),
            slider,
            Text(" ", width=8),
            *more[: max(0, room - len(playback))],
        )

    def _scrub(self, share: float) -> None:
        self.go_to(round(share * self.replay.last_step))

    def _play_or_pause(self) -> None:
        self._playing = not self._playing

    def _step_on(self) -> bool:
        """Play the next step with its animation. True if the viewer saw anything of it."""
        update = self.replay.step_on()
        self._playing &= self.replay.step < self.replay.last_step
        self.animator.finish()
        self.present(update)
        return bool(update.events)

    def _next_viewpoint(self) -> None:
        viewers = [None, *self.replay.players]
        self.look_as(viewers[(viewers.index(self.viewer) + 1) % len(viewers)])

    def _offer_take_over(self) -> None:
        self._playing = False
        self.navigator.open_take_over(self.game, self.replay.step, self.view.to_move)
