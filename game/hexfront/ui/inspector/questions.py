"""Asking a player what it would do, in ways that cannot touch the game."""

from concurrent.futures import Future
from dataclasses import dataclass, replace

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, describe_crash
from hexfront.players.wording import describe_command
from hexfront.rules.army import Unit
from hexfront.rules.commands import Command, EndTurn, Order
from hexfront.session.debug import Debug, History
from hexfront.session.moment import Moment
from hexfront.session.record import MatchStep
from hexfront.ui.inspector.finding import Finding, Occasion


class NoAnswer(HexfrontError):
    """There is no decision to show. The message says why."""


@dataclass(frozen=True, eq=False)
class Question:
    """A request for the decision of the side that is to move at `moment`."""

    moment: Moment
    occasion: Occasion = "next"
    unit: int | None = None
    played: tuple[Command, ...] = ()
    """What was in fact done at that moment, if that is known."""

    @property
    def side(self) -> int:
        return self.moment.state.to_move


def can_move(moment: Moment, unit: Unit) -> bool:
    return unit.side == moment.state.to_move and not unit.acted and not moment.state.outcome


def about_unit(moment: Moment, unit: Unit) -> Question:
    """A unit that cannot move now is asked about its next turn, with nobody moving until then."""
    if can_move(moment, unit):
        return Question(moment, "now", unit.id)
    return Question(next_turn(moment, unit.side), "later", unit.id)


def next_turn(moment: Moment, side: int) -> Moment:
    while not moment.state.outcome:
        moment, _ = moment.after(MatchStep((EndTurn(),), moment.memories[moment.state.to_move]))
        if moment.state.to_move == side and not moment.state.outcome:
            return moment
    raise NoAnswer("The battle ends before that unit could move again.")


def about_step(debug: Debug, index: int, moment: Moment, occasion: Occasion) -> Question:
    """`moment` is the one before the step. The adviser is asked about the unit a human moved."""
    played = debug.history.steps[index].commands
    if not debug.seats[moment.state.to_move].is_human:
        return Question(moment, occasion, played=played)
    if played and isinstance(played[0], Order):
        return Question(moment, "hint", played[0].unit, played)
    raise NoAnswer("A human made this decision, and gave no reasons.")


def last_move(history: History, before: int, unit: int) -> int | None:
    """The index of the latest step before that one in which the unit had an order."""
    for index in reversed(range(before)):
        if any(isinstance(c, Order) and c.unit == unit for c in history.steps[index].commands):
            return index
    return None


def ask(debug: Debug, question: Question) -> Future[Decision]:
    try:
        return debug.ask(question.moment, question.unit)
    except HexfrontError as error:
        raise NoAnswer(f"Nobody can be asked: {error}") from error


def read_answer(debug: Debug, question: Question, answer: Future[Decision]) -> Finding:
    """Of an answer that has come."""
    if error := answer.exception():
        fault = error if isinstance(error, BotFault) else describe_crash(error)
        raise NoAnswer(f"The bot {debug.answering_seat(question.side).name} {fault}")
    return finding_of(debug, question, answer.result())


def finding_of(debug: Debug, question: Question, decision: Decision) -> Finding:
    view, player = question.moment.view_for(question.side), debug.answering_seat(question.side)
    found = Finding(view, decision, player.name, question.occasion)
    played = question.played[0] if question.played else None
    if isinstance(played, Order) and found.unit and found.unit.id == played.unit:
        found = replace(found, played=played)
    return replace(found, caveat=_caveat(question, found))


def about_the_played_unit(question: Question, found: Finding) -> Question | None:
    """A player that has changed since the game may now begin with another unit."""
    played = question.played[0] if question.played and question.unit is None else None
    if isinstance(played, Order) and not (found.unit and found.unit.id == played.unit):
        return replace(question, unit=played.unit)
    return None


def _caveat(question: Question, found: Finding) -> str:
    played = question.played
    if played and question.occasion == "hint":
        return f"A human played {describe_command(found.view, played[0])}."
    # An ambush drops the rest of a decision's commands from the record.
    if played and tuple(found.decision.commands[: len(played)]) != played:
        words = describe_command(found.view, played[0])
        return f"These reasons no longer match the move that was played: {words}."
    if played and question.unit is not None:
        return "The player would now begin with another move. This is the one that was played."
    if question.unit is not None and not (found.unit and found.unit.id == question.unit):
        return "This bot does not answer for a chosen unit. This is its next decision."
    return ""
