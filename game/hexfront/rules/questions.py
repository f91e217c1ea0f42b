"""A question that a map's script puts to a side, which answers it with a command."""

from msgspec.structs import replace

from hexfront.rules.commands import Answer, IllegalCommand, Refusal
from hexfront.rules.events import Answered, Event
from hexfront.rules.script import Question
from hexfront.rules.state import State


def open_question(state: State) -> Question | None:
    """The first that the side to move has been asked. A view has only its own side's."""
    asked = (each for each in state.scenario.script.questions if each.flag in state.flags)
    questions = asked if state.viewer is None else filter(None, [state.question])
    return next((each for each in questions if each.side == state.to_move), None)


def answer(state: State, command: Answer, events: list[Event]) -> State:
    """Raises IllegalCommand."""
    question = open_question(state)
    if question is None or not 0 <= command.option < len(question.options):
        raise IllegalCommand(Refusal.NOT_ASKED)
    events.append(Answered(question.side, question.options[command.option].text))
    flags = state.flags | {each.name: each.amount for each in question.effects_of(command.option)}
    return replace(state, flags={name: n for name, n in flags.items() if n}, question=None)
