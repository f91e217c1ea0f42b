"""Going back and forth through a game that was played. It never changes the game."""

from hexfront.players.decision import Decision
from hexfront.rules.commands import EndTurn
from hexfront.session.client import Update
from hexfront.session.debug import Debug
from hexfront.session.hot_seat import HotSeat, has_secrets
from hexfront.session.match import Match
from hexfront.session.playhead import Playhead
from hexfront.session.record import MatchRecord

_STEPS_TO_RECALL = 40


class Replay(Playhead):
    """A `Viewpoint` that can be moved to any step, and to any side."""

    def __init__(self, match: Match) -> None:
        # An unfinished game with fog or mines opens on the view of whoever is in the seat.
        self.secret = bool(has_secrets(match.state) and match.humans and not match.state.outcome)
        viewer = HotSeat(match.humans).first_viewer(match.state)
        super().__init__(match, viewer if self.secret else None)
        self.move_to(0, match.start)
        self.debug = Debug(match, self, live=False)
        self.last_step = len(match.steps)
        ends = [i for i, step in enumerate(match.steps, 1) if EndTurn() in step.commands]
        self.turn_starts = sorted({0, *ends, self.last_step})

    @property
    def record(self) -> MatchRecord:
        return self._match.record()

    @property
    def broken_at(self) -> int | None:
        """The first step that this version plays differently, once a replay has come to it."""
        return self._match.timeline.broken_at

    def go_to(self, step: int) -> Update:
        self.seek(step, _STEPS_TO_RECALL)
        return Update(self.view, jumped=True)

    def step_on(self) -> Update:
        moment = self._match.timeline.after(self.step, self.moment)
        self.move_to(self.step + 1, moment)
        return Update(self.view, moment.events_for(self.viewer), jumped=self.step == self.broken_at)

    def may_run_on(self) -> bool:
        """Whether a debugger lets the next step be played."""
        recorded = self._match.steps[self.step]
        self.held = not self.debug.allows(Decision(recorded.commands, recorded.memory))
        return not self.held

    def look_as(self, viewer: int | None) -> Update:
        self.viewer = viewer
        return Update(self.view, jumped=True)
