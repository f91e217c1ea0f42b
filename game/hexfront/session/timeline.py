"""A game's steps, and the moment after any of them, which is played again when it is asked for."""

from hexfront.rules.commands import EndTurn, IllegalCommand
from hexfront.rules.state import state_hash
from hexfront.session.moment import Moment
from hexfront.session.record import Checkpoint, MatchStep

LONGEST_REPLAYED = 2000
"""A save of more steps than this opens from its checkpoint, and not from its start."""
_STEPS_BETWEEN_BOOKMARKS = 100


class Timeline:
    """The steps of a match, from which any earlier moment can be played again."""

    def __init__(self, start: Moment) -> None:
        self.start = start
        self.steps: list[MatchStep] = []
        self.resumed_at = 0
        """The steps before this came from a save, and may not lead to where it says they do."""
        self.broken_at: int | None = None
        """If they were found not to, the first moment that the one at `resumed_at` stands for."""
        self._bookmarks = {0: start}

    def resume(self, steps: list[MatchStep], checkpoint: Checkpoint) -> Moment:
        """Take these steps on trust, as leading to the checkpoint."""
        moment = Moment(checkpoint.state, checkpoint.memories)
        self.steps, self.resumed_at = steps, len(steps)
        self._bookmarks[self.resumed_at] = moment
        return moment

    def add(self, step: MatchStep, moment: Moment) -> None:
        self.steps.append(step)
        self._bookmark(len(self.steps), moment)

    def cut(self, index: int, moment: Moment) -> None:
        """Forget all but the first `index` steps, which lead to `moment`."""
        del self.steps[index:]
        self._bookmarks = {at: each for at, each in self._bookmarks.items() if at <= index}
        if self._is_lost(index):
            self.resumed_at, self._bookmarks[index] = index, moment
        elif index < self.resumed_at:
            self.resumed_at, self.broken_at = 0, None

    def moment(self, index: int) -> Moment:
        """After the first `index` steps."""
        mark = self._bookmark_before(index)
        moment = self._bookmarks[mark]
        for done in range(mark, index):
            moment = self.after(done, moment)
        return moment

    def after(self, index: int, moment: Moment) -> Moment:
        """The moment that follows that of this index."""
        if not self._is_lost(index + 1):
            try:
                moment, _ = moment.after(self.steps[index])
            except IllegalCommand:
                if index >= self.resumed_at:
                    raise
                self.broken_at = index + 1
            if index + 1 == self.resumed_at and self.broken_at is None:
                saved = self._bookmarks[self.resumed_at]
                if state_hash(moment.state) != state_hash(saved.state):
                    self.broken_at = self.resumed_at
        if self._is_lost(index + 1):
            return self._bookmarks[self.resumed_at]
        self._bookmark(index + 1, moment)
        return moment

    def round_before(self, index: int, most_steps: int) -> int:
        """Far enough back for each side to have had a whole turn since, if that is cheap."""
        earliest = max(index - most_steps, self.resumed_at if index >= self.resumed_at else 0)
        turns = len(self.start.state.scenario.sides) + 1
        while index > earliest and turns:
            index -= 1
            turns -= EndTurn() in self.steps[index].commands
        return index

    def checkpoint(self) -> Checkpoint | None:
        """A round back: playing on from it restores the log, undo and each player's news."""
        last = len(self.steps)
        if last <= LONGEST_REPLAYED and not self.resumed_at:
            return None
        mark = self._bookmark_before(self.round_before(last, last))
        moment = self._bookmarks[mark]
        return Checkpoint(mark, moment.state, moment.memories)

    def _is_lost(self, index: int) -> bool:
        return self.broken_at is not None and self.broken_at <= index <= self.resumed_at

    def _bookmark(self, index: int, moment: Moment) -> None:
        if index % _STEPS_BETWEEN_BOOKMARKS == 0:
            self._bookmarks.setdefault(index, moment)

    def _bookmark_before(self, index: int) -> int:
        return max(mark for mark in self._bookmarks if mark <= index)
