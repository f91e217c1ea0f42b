"""Pausing, stepping and running a battle, a decision at a time."""

from functools import partial
from typing import TYPE_CHECKING

from hexfront.rules.commands import EndTurn
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen

DWELLS = (8.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.1, 0.0)
"""The seconds for which each decision may be shown while the game runs."""


class Pacing:
    def __init__(self, screen: "BoardScreen") -> None:
        self._screen = screen
        self.paused = screen.game.watching
        self.dwell = 1.0
        self.shown_for = 0.0
        self._stepping = False
        self._rushed_turn: tuple[int, int] | None = None
        self._last_mover: int | None = None

    @property
    def rushing(self) -> bool:
        """Whether decisions are being played unseen, to the end of the turn."""
        return self._rushed_turn is not None

    def lets_pass(self, worth_a_look: bool) -> bool:
        if self._stepping or self.rushing:
            self._stepping = False
            return True
        return not self.paused and (not worth_a_look or self.shown_for >= self.dwell)

    def on_moment(self) -> None:
        screen, self.shown_for, self._last_mover = self._screen, 0.0, None
        if self._rushed_turn:
            screen.animator.clear()
            screen.banner = None
            if screen.moment.state.outcome or self._rushed_turn != self._present_turn:
                self._rushed_turn = None

    def pause(self) -> None:
        self.paused, self._stepping, self._rushed_turn = True, False, None

    def change_speed(self, by: int) -> None:
        self.dwell = DWELLS[max(0, min(DWELLS.index(self.dwell) + by, len(DWELLS) - 1))]

    def actions(self) -> dict[str, Callback]:
        """Those of a battle; a replay has its own."""
        match, actions = self._screen.match, dict[str, Callback]()
        if not match.human_to_move and not match.state.outcome:
            actions |= {"run": self._run_or_pause, "decide": self._step, "decide_turn": self._turn}
        if self._bot_moved_last():
            actions["take_back"] = partial(self._back_to, len(match.steps) - 1)
            actions["take_back_turn"] = self._turn_back
        return actions

    def _bot_moved_last(self) -> bool:
        """Only a bot's steps can be taken back: it will make them again, so nobody gains by it."""
        match = self._screen.match
        if not match.steps or not match.humans:
            return bool(match.steps)
        if self._last_mover is None:
            self._last_mover = match.moment(len(match.steps) - 1).state.to_move
        return match.bots.get(self._last_mover) is not None

    def _run_or_pause(self) -> None:
        if self.paused and not self.rushing:
            self.paused, self.shown_for = False, self.dwell
        else:
            self.pause()

    def _step(self) -> None:
        self.pause()
        self._stepping = True
        self._screen.animator.finish()
        self._screen.banner = None

    def _turn(self) -> None:
        self.pause()
        self._rushed_turn, self._screen.banner = self._present_turn, None
        self._screen.animator.clear()

    @property
    def _present_turn(self) -> tuple[int, int]:
        state = self._screen.match.state
        return state.round, state.to_move

    def _back_to(self, step: int) -> None:
        self.pause()
        self._screen.go_to(step)

    def _turn_back(self) -> None:
        steps, index = self._screen.match.steps, self._screen.step - 1
        while index and not (steps[index - 1].forfeit or EndTurn() in steps[index - 1].commands):
            index -= 1
        self._back_to(index)
