"""Answering a question that a map's script has put."""

from collections.abc import Callable

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.chance import roll
from hexfront.rules.commands import Answer
from hexfront.rules.execute import execute
from hexfront.rules.script import Question
from hexfront.rules.state import State

_DECIDED = 100.0
_ALIKE = 0.05
"""Answers that differ by fewer log-odds than these are chosen among by chance."""


def decide_answer(
    view: View, question: Question, prospects: Callable[[State], dict[int, float]]
) -> Decision:
    """Each answer is played on the view, so only what the side may know of it counts."""
    state, side = view.state, view.state.to_move
    team = state.scenario.teams[side]

    def worth(option: int) -> float:
        after, _ = execute(state, Answer(option))
        if after.outcome or after.sides[side].out:
            return _DECIDED if after.outcome and side in after.outcome.winners else -_DECIDED
        odds = prospects(after)
        return odds[team] - max(each for other, each in odds.items() if other != team)

    worths = [worth(option) for option in range(len(question.options))]
    best = [option for option, each in enumerate(worths) if each > max(worths) - _ALIKE]
    chosen = best[roll(view.seed, state.round, question.text) % len(best)]
    reasons = tuple(
        Reason(option.text, each, status="chosen" if place == chosen else None)
        for place, (option, each) in enumerate(zip(question.options, worths, strict=True))
    )
    return Decision([Answer(chosen)], view.memory, reasons=reasons)
