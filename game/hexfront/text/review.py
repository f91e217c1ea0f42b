"""What a review says of a game and of its mistakes."""

from collections.abc import Sequence
from typing import assert_never

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.state import State
from hexfront.text.abilities import ability_title
from hexfront.text.grammar import plural
from hexfront.text.names import capital, noun, side_title, sides_title
from hexfront.text.pieces import building_at, the_unit, unit_at, units_at
from hexfront.text.translation import tr, tr_data, tr_noop


def took_the_lead(sides: Sequence[int], round_number: int | None, over: bool) -> str:
    """A round of None is the start."""
    who, count = sides_title(sides), len(sides)
    if round_number is None and over:
        line = tr_noop("{who} led from the start.")
    elif round_number is None:
        one = tr_noop("{who} has led from the start.")
        line = plural(count, one, tr_noop("{who} have led from the start."))
    elif over:
        line = tr_noop("{who} took the lead for good in round {round_number}.")
    else:
        one = tr_noop("{who} has led since round {round_number}.")
        line = plural(count, one, tr_noop("{who} have led since round {round_number}."))
    return tr(line, who=who, round_number=round_number)


def nobody_ahead(over: bool) -> str:
    return tr("The battle was drawn.") if over else tr("Nobody is the favourite yet.")


def cut_short(round_number: int) -> str:
    return tr(
        "This version would play differently after round {round_number}, so the review ends.",
        round_number=round_number,
    )


def deed(state: State, command: Command) -> str:
    """A legal command as a clause, for the sentences that take a `deed`."""
    match command:
        case Order():
            return _order(state, command)
        case Build(site, kind):
            line = tr_noop("{building} builds the {kind}")
            return tr(line, building=building_at(state, site), kind=noun(kind))
        case UsePower():
            return tr("the officer's power is used")
        case Answer():
            return tr("the question is answered")
        case EndTurn():
            return tr("the turn ends with no order given")
        case _:
            assert_never(command)


def _order(state: State, order: Order) -> str:
    unit, target = state.army.get(order.unit), state.army.at(order.target or 0)
    assert unit
    who, to = unit_at(state, unit), state.board.name(order.to)
    match order.action:
        case "attack" if target:
            return tr("{unit} attacks {target}", unit=who, target=unit_at(state, target))
        case "capture":
            return tr("{unit} captures {building}", unit=who, building=building_at(state, order.to))
        case "unload":
            return tr("{unit} unloads at {to}", unit=who, to=to)
        case "use":
            ability = ability_title(state, unit, order.ability)
            at = state.board.name(order.target or order.to)
            return tr("{unit} uses {ability} on {at}", unit=who, ability=ability, at=at)
        case "wait" | "attack":
            if order.to == unit.cell:
                return tr("{unit} stays", unit=who)
            return tr("{unit} moves to {to}", unit=who, to=to)
        case _:
            assert_never(order.action)


def destroy(state: State, units: Sequence[Unit], target: Unit) -> str:
    """Another `deed`."""
    one, more = tr_noop("{units} destroys {target}"), tr_noop("{units} destroy {target}")
    line = plural(len(units), one, more)
    return tr(line, units=units_at(state, units), target=unit_at(state, target))


def missed_win(side: int, deed: str) -> str:
    return tr("{side} could have won in this turn: {deed}.", side=side_title(side), deed=deed)


def allowed_win(side: int, deed: str) -> str:
    return tr("{side} left the enemy a winning reply: {deed}.", side=side_title(side), deed=deed)


def lost_on_the_spot(side: int, deed: str) -> str:
    return tr("{side} lost on the spot by this order: {deed}.", side=side_title(side), deed=deed)


def lost_as_the_turn_ended(side: int) -> str:
    return tr("{side} lost as the turn ended.", side=side_title(side))


def failed(objective: str) -> str:
    return tr("That failed the objective “{text}”.", text=tr_data(objective).rstrip("."))


def was_destroyed(state: State, unit: Unit) -> str:
    return capital(tr("{unit} was destroyed.", unit=the_unit(state, unit)))


def was_aboard(state: State, unit: Unit) -> str:
    return capital(tr("{unit} was aboard.", unit=the_unit(state, unit)))


def gave_no_orders(side: int) -> str:
    return tr("{side} ended the turn without moving a unit.", side=side_title(side))


def better_order(side: int, deed: str) -> str:
    return tr("{side} missed a better order: {deed}.", side=side_title(side), deed=deed)


def wrong_order(side: int, deed: str) -> str:
    return tr("{side} gave this order at the wrong time: {deed}.", side=side_title(side), deed=deed)


def _about(state: State, unit: Unit, line: str, **values: object) -> str:
    return tr(line, side=side_title(unit.side), unit=unit_at(state, unit), **values)


def lost_unit(state: State, unit: Unit) -> str:
    return _about(state, unit, tr_noop("{side} lost {unit}, which another turn would have kept."))


def bad_attack(state: State, unit: Unit, enemy: Unit, hp: int, died: bool) -> str:
    line = tr_noop("{side} sent {unit} against {target}, which cost it {hp} hp.")
    line = tr_noop("{side} threw away {unit} in an attack on {target}.") if died else line
    return _about(state, unit, line, target=unit_at(state, enemy), hp=hp)


_EXPOSED = {
    (True, True): tr_noop("{side} moved {unit} to {to}, where {enemies} could destroy it."),
    (True, False): tr_noop("{side} moved {unit} to {to}, where {enemies} could deal it {hp} hp."),
    (False, True): tr_noop("{side} left {unit} where {enemies} could destroy it."),
    (False, False): tr_noop("{side} left {unit} where {enemies} could deal it {hp} hp."),
}
"""By whether it moved, and whether it would be destroyed."""


def exposed(state: State, unit: Unit, to: Cell, enemies: Sequence[Unit], hp: int | None) -> str:
    """An `hp` of None is all that it has."""
    line, threat = _EXPOSED[to != unit.cell, hp is None], units_at(state, enemies)
    return _about(state, unit, line, to=state.board.name(to), enemies=threat, hp=hp)


def better_at(state: State, cell: Cell) -> str:
    return tr("It was better off at {at}.", at=state.board.name(cell))


def needed_at(state: State, unit: Unit, to: Cell, better: Cell) -> str:
    line = tr_noop("{side} moved {unit} to {to}, but it was needed at {better}.")
    if to == unit.cell:
        line = tr_noop("{side} left {unit}, but it was needed at {better}.")
    return _about(state, unit, line, to=state.board.name(to), better=state.board.name(better))


def missed_attack(state: State, units: Sequence[Unit], target: Unit, hp: int | None) -> str:
    """An `hp` of None is all that it has."""
    line = tr_noop("{side} could have taken {hp} hp off {target} with {units}.")
    line = tr_noop("{side} could have destroyed {target} with {units}.") if hp is None else line
    who, aim = side_title(state.to_move), unit_at(state, target)
    return tr(line, side=who, units=units_at(state, units), target=aim, hp=hp)


def missed_capture(state: State, unit: Unit, cell: Cell) -> str:
    line = tr_noop("{side} passed up capturing {building} with {unit}.")
    return _about(state, unit, line, building=building_at(state, cell))


def let_capture(state: State, unit: Unit, cell: Cell, done: bool) -> str:
    line = tr_noop("{side} left {unit} free to start capturing {building}.")
    if unit.capture_progress and unit.cell == cell:
        line = tr_noop("{side} left {unit} free to go on capturing {building}.")
    line = tr_noop("{side} left {unit} free to take {building}.") if done else line
    who, building = side_title(state.to_move), building_at(state, cell)
    return tr(line, side=who, unit=unit_at(state, unit), building=building)


def left_funds(state: State, funds: int, build: Build) -> str:
    line = tr_noop("{side} left {funds} funds unspent, and did not build the {kind} at {at}.")
    at = state.board.name(build.site)
    return tr(line, side=side_title(state.to_move), funds=funds, kind=noun(build.kind), at=at)
