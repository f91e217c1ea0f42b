"""A game's review, which can be read while another thread is still making it."""

from collections.abc import Iterator
from functools import cached_property

from hexfront.players.protocol import Progress, prepare
from hexfront.review.mistakes import Mistake, mistake_in
from hexfront.review.probing import glance, probe, suspects
from hexfront.review.scoreboards import Scoreboard, scoreboards_of
from hexfront.review.tree import Analyst
from hexfront.review.turns import PlayedTurn, turns_of
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.text import review as words

_SIDES = 4


class Review:
    """A game's chances and mistakes. A rough chart is quick, so it is made before any search."""

    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.scoreboards: list[Scoreboard] = []
        """At the start, and after each turn. The searches replace them with better ones."""
        self.mistakes: list[Mistake] = []
        """In the order of play."""
        self.done = False
        self.weighed = 0
        """How many steps of the game have been weighed for the first chart."""
        self._turns: list[PlayedTurn] = []
        self._looks = 0

    @property
    def charted(self) -> bool:
        return bool(self.scoreboards)

    @property
    def turns(self) -> int:
        return len(self._turns)

    @property
    def judged(self) -> int:
        """How far the search for mistakes has come, in turns. It goes through them twice."""
        return self._looks // 2

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self.record.start)

    def prepare(self, progress: Progress = lambda done, parts: None) -> None:
        prepare(self._analyst.judge, progress)

    def work(self) -> Iterator[None]:
        """Makes the review, pausing after each turn."""
        self.prepare()
        analyst, turns = self._analyst, self._turns
        path = [analyst.node(self.record.start)]
        for turn in turns_of(self.record):
            turns.append(turn)
            path.append(analyst.node(turn.after, turn.moves))
            self.weighed = turn.end
            yield
        self.scoreboards = scoreboards_of(path, turns)
        for number, turn in enumerate(turns):
            yield
            if turn.whole:
                path[number].children.append(path[number + 1])
                glance(analyst, path[number], path[number + 1])
            self._looks += 1
        doubtful = suspects(path, scoreboards_of(path, turns))
        for number in range(len(turns)):
            yield
            if number in doubtful:
                probe(analyst, path[number], path[number + 1])
            self._looks += 1
        self.scoreboards = scoreboards_of(path, turns)
        found = list[Mistake]()
        for number, turn in enumerate(turns):
            yield
            left = self.scoreboards[number + 1].chances[turn.before.to_move]
            if mistake := mistake_in(analyst, turn, path[number : number + _SIDES + 1], left):
                found.append(mistake)
                self.mistakes += [] if mistake.slight else [mistake]
        ahead = self._ahead()
        losing = (each for each in found if ahead and each.side not in ahead)
        worst = max(losing, key=lambda each: each.loss, default=None)
        self.mistakes = [each for each in found if not each.slight or each is worst]
        self.done = True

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
        ahead = self._ahead()
        return max(self.mistakes, key=lambda m: (m.side not in ahead, m.loss), default=None)

    def verdict(self) -> str:
        """Once it is charted."""
        present, taken = self.record.present, self.lead_taken()
        if self.scoreboards[-1].step < len(self.record.steps):
            return words.cut_short(self.scoreboards[-1].round)
        if taken is None:
            return words.nobody_ahead(bool(present.outcome))
        ahead = victors(present) or self._ahead()
        return words.took_the_lead(
            ahead, taken.round if taken.step else None, bool(present.outcome)
        )

    def _ahead(self) -> tuple[int, ...]:
        return tuple(side for side, chance in self.scoreboards[-1].chances.items() if chance > 0.5)
