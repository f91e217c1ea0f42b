"""Stepping and scrubbing through a game, and taking over from any point of it."""

from collections.abc import Mapping, Sequence
from functools import partial

from hexfront.hosting.game import Game
from hexfront.players.decision import Decision
from hexfront.rules.commands import EndTurn
from hexfront.text.names import side_title
from hexfront.text.objectives import verdict
from hexfront.ui.battle import hud
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.kit import keys, theme
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets import Slider, Text, Widget
from hexfront.ui.kit.widgets.base import Callback

_STEPS_TO_RECALL = 40
_MOST_TICKS = 60


class ReplayScreen(BoardScreen):
    def __init__(self, window: Window, game: Game) -> None:
        match = game.match
        humans = match.humans
        # An unfinished game under fog opens on a human's own view, so as not to spoil it.
        secret = match.state.scenario.fog and humans and not match.state.outcome
        super().__init__(window, game, match.start, humans[0] if secret else None)
        self.playing = False
        self._step = 0
        ends = [i for i, step in enumerate(match.steps, 1) if EndTurn() in step.commands]
        self._turn_starts = sorted({0, *ends, len(match.steps)})
        self.log.add(0, match.start)

    @property
    def step(self) -> int:
        return self._step

    @property
    def busy(self) -> bool:
        return super().busy or (self.playing and not self.held and not self.dialogs)

    def go_to(self, step: int) -> None:
        step = max(0, min(step, len(self.match.steps)))
        if step != self._step:
            self._step, self.playing = step, False
            self.present(self.log.recall(self.match, step, _STEPS_TO_RECALL), animate=False)

    def step_on(self) -> None:
        """Play the next step with its animation."""
        moment, _ = self.moment.after(self.match.steps[self._step])
        self._step += 1
        self.playing &= self._step < len(self.match.steps)
        self.log.add(self._step, moment)
        self.animator.finish()
        self.present(moment)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        while self.playing and not (self.animator.busy or self.banner or self.dialogs):
            recorded = self.match.steps[self._step]
            self.held = not self.may_play(Decision(recorded.commands, recorded.memory))
            if self.held:
                break
            self.step_on()
            if self.viewer is None or self.moment.seen[self.viewer]:
                break

    def own_bindings(self) -> Sequence[keys.Binding]:
        return keys.REPLAY

    def own_actions(self) -> Mapping[str, Callback]:
        step, last, actions = self._step, len(self.match.steps), dict[str, Callback]()
        if step > 0:
            earlier = max(start for start in self._turn_starts if start < step)
            targets = {"step_back": step - 1, "turn_back": earlier, "to_start": 0}
            actions |= {name: partial(self.go_to, target) for name, target in targets.items()}
        if step < last:
            later = min(start for start in self._turn_starts if start > step)
            actions |= {"turn_on": partial(self.go_to, later), "to_end": partial(self.go_to, last)}
            actions |= {"step_on": self.step_on, "play": self._play_or_pause}
        if not self.moment.state.outcome:
            actions["take_over"] = self._offer_take_over
        if self.moment.state.scenario.fog:
            actions["viewpoint"] = self._next_viewpoint
        return actions

    def bottom_bar(self) -> Widget:
        last, state = len(self.match.steps), self.moment.state
        starts = self._turn_starts[:: 1 + len(self._turn_starts) // _MOST_TICKS]
        ticks = [start / max(1, last) for start in starts]
        slider = Slider(
            "timeline", "Timeline", self._step / max(1, last), self._scrub, ticks, grow=True
        )
        place = verdict(state.outcome) if state.outcome else f"Step {self._step} of {last}"
        whose = "All" if self.viewer is None else side_title(self.viewer)
        return hud.bar(
            *(self.button(name, keyed=False) for name in ("turn_back", "step_back")),
            self.button("play", "Pause" if self.playing else "Play", primary=True),
            *(self.button(name, keyed=False) for name in ("step_on", "turn_on")),
            Text(self.remarked or place, 13, theme.MUTED, lines=2, align=0.5, width=128),
            slider,
            Text(" ", width=8),
            self.button("viewpoint", f"View: {whose}") if state.scenario.fog else None,
            self.button("take_over"),
        )

    def _scrub(self, share: float) -> None:
        self.go_to(round(share * len(self.match.steps)))

    def _play_or_pause(self) -> None:
        self.playing = not self.playing

    def _next_viewpoint(self) -> None:
        viewers = [None, *self.moment.state.scenario.sides]
        self.viewer = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]
        self.present(self.moment, animate=False)

    def _offer_take_over(self) -> None:
        self.playing = False
        self.navigator.open_take_over(self.game, self._step, self.moment.state.to_move)
