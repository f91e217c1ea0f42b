"""When the AI's game is hopeless, and it offers to spare people the rest."""

from collections.abc import Collection
from concurrent.futures import Future
from functools import cached_property, partial

from hexfront.players.judge import Judge, chance_of, log_odds, make_judge, prospects_in
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront.session.bot_thread import consult

HOPELESS = 0.01
"""A chance of winning, for all the AI's sides together."""
_FIRST_ROUND = 6


class Concession:
    """Asks the judge, on the bots' thread, whether the AI should offer to give up."""

    def __init__(self) -> None:
        self._asked: tuple[State, Future[bool]] | None = None

    @cached_property
    def _judge(self) -> Judge:
        return make_judge()

    def sides(self, state: State, people: Collection[int]) -> tuple[int, ...] | None:
        """Those that offer to. None until the judge has answered."""
        if not (foes := who_could_concede(state, people)):
            return ()
        if not self._asked or self._asked[0] is not state:
            self._asked = state, consult(self._judge, partial(is_hopeless, self._judge, state))
        answer = self._asked[1]
        return (foes if answer.result() else ()) if answer.done() else None


def is_hopeless(judge: Judge, state: State) -> bool:
    """For the enemies of the side to move."""
    odds = log_odds(prospects_in(judge, state), state.scenario.teams[state.to_move])
    return chance_of(-odds) < HOPELESS


def who_could_concede(state: State, people: Collection[int]) -> tuple[int, ...]:
    """All the enemies of the person to move, if they are bots.

    None in a battle with a story or an aim of its own, for which the judge's chances are rough.
    """
    scenario, aims = state.scenario, state.scenario.objectives
    special = scenario.script or scenario.story.par or aims.survive or aims.exits or aims.crowned
    if special or state.outcome or state.reserves or state.round < _FIRST_ROUND:
        return ()
    foes = tuple(side for side in sides_in(state) if not state.allied(side, state.to_move))
    return foes if state.to_move in people and set(foes).isdisjoint(people) else ()
