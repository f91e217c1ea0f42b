"""Pausing, stepping and running a battle, a decision at a time."""

from functools import partial

from hexfront.rules.commands import EndTurn
from hexfront.session.debug import Debug
from hexfront.ui.battle.host import Host
from hexfront.ui.kit.widgets.base import Callback

DWELLS = (8.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.1, 0.0)
"""The seconds for which each decision may be shown while the game runs."""


class Pacing:
    """The controls that pause, step and speed up the bots."""

    def __init__(self, host: Host, debug: Debug) -> None:
        self._host, self._debug = host, debug
        self.paused = host.game.watching and debug.live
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

    def on_position(self) -> None:
        self.shown_for, self._last_mover = 0.0, None
        if self._rushed_turn:
            self._host.end_animation(banner=True)
            if self._debug.moment.state.outcome or self._rushed_turn != self._present_turn:
                self._rushed_turn = None

    def pause(self) -> None:
        self.paused, self._stepping, self._rushed_turn = True, False, None

    def change_speed(self, by: int) -> None:
        self.dwell = DWELLS[max(0, min(DWELLS.index(self.dwell) + by, len(DWELLS) - 1))]

    def actions(self) -> dict[str, Callback]:
        """Those of a battle; a replay has its own."""
        debug, state, actions = self._debug, self._debug.moment.state, dict[str, Callback]()
        if not debug.seats[state.to_move].is_human and not state.outcome:
            actions |= {"run": self._run_or_pause, "decide": self._step, "decide_turn": self._turn}
        if self._bot_moved_last():
            actions["take_back"] = partial(self._back_to, debug.step - 1)
            actions["take_back_turn"] = self._turn_back
        return actions

    def _bot_moved_last(self) -> bool:
        """Only a bot's steps can be taken back: it will make them again, so nobody gains by it."""
        debug = self._debug
        if not debug.step or not any(seat.is_human for seat in debug.seats.values()):
            return bool(debug.step)
        if self._last_mover is None:
            self._last_mover = debug.history.moment(debug.step - 1).state.to_move
        return not debug.seats[self._last_mover].is_human

    def _run_or_pause(self) -> None:
        if self.paused and not self.rushing:
            self.paused, self.shown_for = False, self.dwell
        else:
            self.pause()

    def _step(self) -> None:
        self.pause()
        self._stepping = True
        self._host.end_animation(banner=True)

    def _turn(self) -> None:
        self.pause()
        self._rushed_turn = self._present_turn
        self._host.end_animation(banner=True)

    @property
    def _present_turn(self) -> tuple[int, int]:
        state = self._debug.moment.state
        return state.round, state.to_move

    def _back_to(self, step: int) -> None:
        self.pause()
        self._host.go_to(step)

    def _turn_back(self) -> None:
        steps, index = self._debug.history.steps, self._debug.step - 1
        while index and not (steps[index - 1].forfeit or EndTurn() in steps[index - 1].commands):
            index -= 1
        self._back_to(index)
