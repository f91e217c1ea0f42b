"""The one way in which a game changes."""

from typing import assert_never

from msgspec.structs import replace

from hexfront.rules.abilities import use_power
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.check import check_build, check_order
from hexfront.rules.commands import (
    Answer,
    Build,
    Command,
    EndTurn,
    IllegalCommand,
    Order,
    Refusal,
    UsePower,
)
from hexfront.rules.events import Built, Event, GameEnded
from hexfront.rules.fog.vision import follow, view_of
from hexfront.rules.interventions import FireTrigger, Intervention
from hexfront.rules.orders import carry_out
from hexfront.rules.powers import power_refusal
from hexfront.rules.questions import answer
from hexfront.rules.script import Effect
from hexfront.rules.scripting.effects import apply
from hexfront.rules.scripting.triggers import TriggerRun
from hexfront.rules.state import Outcome, State
from hexfront.rules.turns import end_turn
from hexfront.rules.victory import judge_rout, knock_out


def execute(state: State, command: Command) -> tuple[State, tuple[Event, ...]]:
    """Apply a command of the side to move. Raises IllegalCommand, which names the refusal.

    On a view, the known units are taken for all there are, nobody is routed, and only the
    triggers that every side knows of can fire.
    """
    if state.outcome:
        raise IllegalCommand(Refusal.GAME_OVER)
    if not isinstance(command, Command):
        raise IllegalCommand(Refusal.MALFORMED)
    view = view_of(state, state.to_move) if state.intel and state.viewer is None else state
    events: list[Event] = []
    match command:
        case Order():
            after = carry_out(state, command, check_order(view, command), events)
        case Build():
            check_build(view, command)
            after = _build(state, command, events)
        case EndTurn():
            after = end_turn(state, events)
        case UsePower():
            if refusal := power_refusal(view):
                raise IllegalCommand(refusal)
            after = use_power(state, events)
        case Answer():
            after = answer(state, command, events)
        case _:
            assert_never(command)
    return _settle(state, after, events)


def forfeit(state: State) -> tuple[State, tuple[Event, ...]]:
    """Put the side to move out of the game. This is the referee's act, never a player's."""
    events: list[Event] = []
    return _settle(state, knock_out(state, state.to_move, "forfeit", events), events)


def surrender(state: State, side: int) -> tuple[State, tuple[Event, ...]]:
    """A side gives up, in any side's turn. Raises IllegalCommand if it has nothing to give up."""
    if state.outcome or side not in state.scenario.sides or state.sides[side].out:
        raise IllegalCommand(Refusal.GAME_OVER)
    events: list[Event] = []
    return _settle(state, knock_out(state, side, "surrender", events), events)


def call_off(state: State) -> tuple[State, tuple[Event, ...]]:
    """End the game in a draw. This is a server's act, at its limit of steps."""
    outcome = Outcome((), "called_off")
    return replace(state, outcome=outcome), (GameEnded(outcome),)


def intervene(state: State, act: Intervention) -> tuple[State, tuple[Event, ...]]:
    """A debugger's act, with the triggers that follow from it. Raises IllegalCommand."""
    events: list[Event] = []
    if state.outcome:
        raise IllegalCommand(Refusal.GAME_OVER)
    if not isinstance(act, FireTrigger):
        effect = Effect("set", amount=act.amount, name=act.name)
        return _settle(state, apply(state, effect, events, state), events)
    if not 0 <= act.number < len(state.scenario.script.with_goals):
        raise IllegalCommand(Refusal.MALFORMED)
    triggers = TriggerRun(state, events)
    return _settle(state, triggers.fire(act.number, state), events, triggers)


def _settle(
    before: State, after: State, events: list[Event], triggers: TriggerRun | None = None
) -> tuple[State, tuple[Event, ...]]:
    if not triggers and before.scenario.triggers:
        triggers = TriggerRun(before, events)
    while True:
        if triggers:
            after = triggers.catch_up(after)
        settled = len(events)
        after = judge_rout(after, events)
        if after.sides[after.to_move].out and not after.outcome:
            after = end_turn(after, events)
        if len(events) == settled:
            break
    if after.outcome:
        events.append(GameEnded(after.outcome))
    if before.intel and before.viewer is None:
        after = follow(before, after, events)
    return after, tuple(events)


def _build(state: State, build: Build, events: list[Event]) -> State:
    side, books = state.to_move, state.sides[state.to_move]
    unit = Unit(unit_id(side, books.next_serial), build.kind, side, build.at, acted=True)
    events.append(Built(unit))
    state = replace(state, army=state.army.put(unit), built=(*state.built, build.site))
    funds = books.funds - state.kind(unit).cost
    return state.with_side(side, funds=funds, next_serial=books.next_serial + 1)
