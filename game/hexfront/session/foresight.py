"""Turns played out on a side's view, so that they hold nothing that the side does not know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from hexfront.players.decision import Decision, Plan, Reason
from hexfront.players.explanation import subject_of
from hexfront.players.guard import BotFault, describe_refusal
from hexfront.players.protocol import View
from hexfront.rules.commands import Command, EndTurn, IllegalCommand, Order
from hexfront.rules.events import Event, Fired, TurnBegan
from hexfront.rules.execute import execute
from hexfront.rules.fog.guesses import with_last_seen
from hexfront.rules.fog.vision import survey
from hexfront.rules.state import State

Decide = Callable[[View], Decision]


@dataclass(frozen=True, eq=False)
class Move:
    """One foreseen command, with the positions before and after it."""

    before: State
    command: Command
    after: State
    events: tuple[Event, ...]
    decision: Decision
    """The one that explains it, or a bare one."""


@dataclass(frozen=True, eq=False)
class Variation:
    """A turn as it was planned, and what would follow."""

    name: str
    moves: Sequence[Move]
    reply: Sequence[Move] = ()
    parts_at: int = 0
    """For a rejected plan, how many moves of the turn were made before it was weighed..."""
    behind: float = 0.0
    """...by how much it lost to the plan that was chosen then..."""
    terms: Sequence[Reason] = ()
    """...and where it gains and loses against that one."""


@dataclass(frozen=True, eq=False)
class Intention:
    """A player's plan for its turn, and the plans that it rejected."""

    plan: Variation
    rejected: Sequence[Variation]
    foresees_reply: bool
    """If the player does not, the reply is how it would itself play the other sides."""


def play_turn(view: View, decide: Decide) -> Iterator[Move]:
    """What the player does in the rest of its turn, if nothing hidden appears. Raises BotFault."""
    start = view.state
    while same_turn(start, view.state):
        decision, state, seen = decide(view), view.state, list[Event]()
        subject = subject_of(decision, decision.commands)
        for place, command in enumerate(decision.commands):
            try:
                after, events = execute(state, command)
            except IllegalCommand as error:
                error.place = place
                raise BotFault(describe_refusal(state, decision, error)) from error
            explained = decision if command is subject else Decision([command], decision.memory)
            yield Move(state, command, after, events, explained)
            state, seen = after, [*seen, *events]
            if state.outcome or any(isinstance(event, TurnBegan | Fired) for event in events):
                break
        ready = view.unit is not None and (unit := state.army.get(view.unit)) and not unit.acted
        asked = view.unit if ready else None
        view = changed(view, state=state, events=tuple(seen), memory=decision.memory, unit=asked)


def next_move(view: View, decide: Decide) -> Move:
    """The next command or, if the view names a unit, its order. Raises BotFault.

    A player that ignores the name plays on until it comes to that unit, or ends the turn.
    """
    for move in play_turn(view, decide):
        if view.unit is None or (
            isinstance(move.command, Order) and move.command.unit == view.unit
        ):
            break
    return move


def others_turns(view: State, side: int, ask: Callable[[State], tuple[View, Decide]]) -> list[Move]:
    """From the end of `side`'s turn until its next. `ask` seats whoever is to move.

    Under fog the others have only the units that `side` knows of, and see all of its own.
    """
    state, moves = _handed_over(view, side), list[Move]()
    while not (state.outcome or state.to_move == side or state.sides[side].out):
        moves += play_turn(*ask(replace(state, viewer=state.to_move)))
        state = moves[-1].after
    return moves


def intention(view: View, decide: Decide) -> Intention:
    """The player's turn, the reply that it expects, and the plans that it rejected on the way."""
    moves, side = list(play_turn(changed(view, explain=True), decide)), view.state.to_move
    rejected, replies = [], list[tuple[Order, ...]]()
    for place, move in enumerate(moves):
        if chosen := next((plan for plan in move.decision.plans if plan.chosen), None):
            others = (plan for plan in move.decision.plans if not plan.chosen)
            rejected += [_rejected(moves, place, plan, chosen) for plan in others]
            # A squad's last word on the reply is the one that fits what it did.
            if chosen.reply is not None and sum(isinstance(c, Order) for c in chosen.commands) == 1:
                replies.append(chosen.reply)
    end = moves[-1].after
    if replies:
        reply = _expected(end, [order for each in reversed(replies) for order in each])
    else:
        reply = others_turns(end, side, lambda state: (View(state, seed=view.seed), decide))
    return Intention(Variation("the plan", moves, reply), rejected, bool(replies))


def _rejected(moves: Sequence[Move], place: int, plan: Plan, chosen: Plan) -> Variation:
    played = [*moves[:place], *legal_moves(moves[place].before, plan.commands)]
    names = {**chosen.terms, **plan.terms}
    terms = plan.against or [
        Reason(str(name), plan.terms.get(name, 0) - chosen.terms.get(name, 0)) for name in names
    ]
    behind = -sum(t.value or 0 for t in terms) if plan.against else chosen.score - plan.score
    reply = _expected(played[-1].after, plan.reply) if plan.reply and played else ()
    return Variation(str(plan.name), played, reply, place, behind, terms)


def foresee(view: State, plan: Iterable[Command], reply: Sequence[Order]) -> Variation:
    """A plan of the side to move, and the other sides' reply, as far as they can be played."""
    moves = list(legal_moves(view, plan))
    return Variation("", moves, _expected(moves[-1].after, reply) if moves and reply else ())


def legal_moves(start: State, commands: Iterable[Command]) -> Iterator[Move]:
    """Commands that may have been meant for another position, until the turn or the game ends.

    One that is refused is left out.
    """
    state = start
    for command in commands:
        if not same_turn(start, state):
            return
        with suppress(IllegalCommand):
            after, events = execute(state, command)
            yield Move(state, command, after, events, Decision([command]))
            state = after


def same_turn(start: State, now: State) -> bool:
    return not now.outcome and (now.round, now.to_move) == (start.round, start.to_move)


def _expected(view: State, orders: Sequence[Order]) -> list[Move]:
    """Those of the other sides' orders that can be played: a guessed unit's cannot."""
    state, side, moves = _handed_over(view, view.viewer), view.viewer, list[Move]()
    while not (state.outcome or side is None or state.to_move == side or state.sides[side].out):
        turn = list(legal_moves(state, (*orders, EndTurn())))
        moves, state = moves + turn, turn[-1].after
    return moves


def _handed_over(view: State, side: int | None) -> State:
    """Once the side has ended its turn, with last-seen enemies where they were seen."""
    state = survey(with_last_seen(view), met=[None] * len(view.scenario.teams))
    return execute(state, EndTurn())[0] if state.to_move == side and not state.outcome else state
