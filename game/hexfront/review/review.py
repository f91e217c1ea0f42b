"""A game's review, which can be read while another thread is still making it."""

from collections.abc import Iterator
from itertools import pairwise

from hexfront.players.judge import Judge, make_judge
from hexfront.players.protocol import Progress, prepare
from hexfront.review.mistakes import Mistake, mistake_in
from hexfront.review.scoreboards import Scoreboard, scoreboard
from hexfront.review.turns import PlayedTurn, turns_of
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.text import review as words


class Review:
    """A game's chances and mistakes. The `scoreboards` are quick, so they are made first."""

    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.scoreboards: list[Scoreboard] = []
        """At the start, and after each turn."""
        self.mistakes: list[Mistake] = []
        """In the order of play."""
        self.charted = False
        """Whether all the scoreboards are there."""
        self.judged = 0
        """How many turns have been searched for a mistake."""
        self._turns: list[PlayedTurn] = []
        self._judge: Judge | None = None

    @property
    def turns(self) -> int:
        return len(self._turns)

    @property
    def done(self) -> bool:
        return self.charted and self.judged == self.turns

    def prepare(self, progress: Progress = lambda done, parts: None) -> Judge:
        self._judge = self._judge or make_judge()
        prepare(self._judge, progress)
        return self._judge

    def work(self) -> Iterator[None]:
        """Makes the review, pausing after each turn."""
        judge, start = self.prepare(), self.record.start
        self.scoreboards.append(scoreboard(judge, 0, start, start))
        for turn in turns_of(self.record):
            self._turns.append(turn)
            self.scoreboards.append(scoreboard(judge, turn.end, turn.before, turn.after))
            yield
        self.charted = True
        for turn, (before, after) in zip(self._turns, pairwise(self.scoreboards), strict=True):
            yield
            side = after.side
            if mistake := mistake_in(judge, turn, before.chances[side], after.chances[side]):
                self.mistakes.append(mistake)
            self.judged += 1

    def lead_taken(self) -> Scoreboard | None:
        """The turn since which the winners, or those now ahead, have been the favourites."""
        last = self.scoreboards[-1].chances
        leader = max(last, key=last.__getitem__)
        taken = None
        for each in reversed(self.scoreboards):
            if each.chances[leader] <= 0.5:
                break
            taken = each
        return taken

    def decisive(self) -> Mistake | None:
        """The costliest mistake of those who lost, or are behind; failing any, of anyone."""
        last = self.scoreboards[-1].chances
        ahead = [side for side in last if last[side] > 0.5]
        return max(self.mistakes, key=lambda m: (m.side not in ahead, m.loss), default=None)

    def verdict(self) -> str:
        """Once it is charted."""
        present, taken = self.record.present, self.lead_taken()
        if self.scoreboards[-1].step < len(self.record.steps):
            return words.cut_short(self.scoreboards[-1].round)
        if taken is None:
            return words.nobody_ahead(bool(present.outcome))
        last = self.scoreboards[-1].chances
        ahead = victors(present) or tuple(side for side in last if last[side] > 0.5)
        return words.took_the_lead(
            ahead, taken.round if taken.step else None, bool(present.outcome)
        )
