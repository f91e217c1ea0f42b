"""Playing a position on one command or one greedy turn at a time, for a user's own search."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.legal import list_orders, list_uses
from hexfront.sim.moves import can_buy, can_stand, flood
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    PLAYING,
    Place,
    Position,
    Step,
    StepAction,
    distance,
    is_units_step,
)
from hexfront.sim.powers import can_use_power
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.intents import is_legal
from hexfront_ai.search.plans import Search

ENDS_THE_TURN = StepAction.SKIP
_AROUND = 7
"""A hex's neighbours, and one choice more: the hex itself, or none."""


@kernel
def list_commands(pos: Position, search: Search) -> None:
    """List the legal steps of the first of the `members` or, if that is NOBODY, all of them.

    Some rows are SKIP, and mean nothing. If the list is full, there may be more.
    """
    counters, only = search.counters, int(search.members[0])
    counters.choices = 0
    for slot in range(pos.turn.slots):
        if only in (slot, NOBODY) and _is_ready(pos, slot):
            first, stops = counters.choices, flood(pos, slot)
            orders = search.choices[first:]
            counters.choices += list_orders(pos, slot, pos.scratch.reached[:stops], orders)
            orders = search.choices[counters.choices :]
            counters.choices += list_uses(pos, slot, pos.scratch.reached[:stops], orders)
            for index in range(first, counters.choices):
                if search.choices[index].action == StepAction.UNLOAD:
                    _list_landings(pos, search, search.choices[index])
    if only == NOBODY:
        _list_purchases(pos, search)
        search.steps[0].action = StepAction.POWER
        _add_if_allowed(pos, search, search.steps[0])


@kernel
def _list_landings(pos: Position, search: Search, step: Step) -> None:
    """Each way of putting passengers down takes the place of the step, which names none."""
    load, ways = pos.units[step.unit].load, 1
    for _ in range(load):
        ways *= _AROUND
    for way in range(1, ways):
        rest = way
        for place in range(MOST_CARGO):
            direction, rest = rest % _AROUND, rest // _AROUND
            step.drops[place] = step.to + pos.game.steps[direction - 1] if direction else NOWHERE
        _add_if_allowed(pos, search, step)
    step.action = StepAction.SKIP


@kernel
def _list_purchases(pos: Position, search: Search) -> None:
    step, first = search.steps[0], pos.turn.to_move * pos.game.kinds_each
    for index in range(len(pos.sites)):
        for row in range(first, first + pos.game.kinds_each):
            if can_buy(pos, pos.sites[index], row):
                step.site, step.action, step.target = index, StepAction.BUY, row
                for direction in range(_AROUND):
                    step.to = pos.sites[index].cell
                    step.to += pos.game.steps[direction - 1] if direction else 0
                    _add_if_allowed(pos, search, step)


@kernel
def _add_if_allowed(pos: Position, search: Search, step: Step) -> None:
    if search.counters.choices < len(search.choices) and _allows(pos, step):
        search.choices[search.counters.choices] = step
        search.counters.choices += 1


@kernel
def apply_step(pos: Position, search: Search) -> None:
    """Play the first of the steps if it is legal, and say in `played` whether it was."""
    step, mover = search.steps[0], pos.turn.to_move
    search.counters.played = _allows(pos, step)
    if search.counters.played:
        if step.action != ENDS_THE_TURN:
            carry_out(pos, step)
        ends = step.action == ENDS_THE_TURN or not pos.sides[mover].playing
        if ends and pos.turn.winner == PLAYING:
            end_turn(pos)


@kernel
def play_greedily(pos: Position, ctx: Context, search: Search) -> None:
    """Play `budget` whole turns in the last of the styles. The log holds the last turn's steps."""
    hints = ctx.hints
    for _ in range(search.counters.budget):
        hints.survey.logged = 0
        if pos.turn.winner == PLAYING:
            play_turn(pos, hints, hints.styles[len(hints.styles) - 1])
        if pos.turn.winner != PLAYING:
            return
        end_turn(pos)


@kernel
def _is_ready(pos: Position, slot: int) -> bool:
    unit = pos.units[slot]
    return unit.place == Place.ON_BOARD and unit.side == pos.turn.to_move and not unit.acted


@kernel
def _allows(pos: Position, step: Step) -> bool:
    """Whether the step is legal. Its slots and its cells must exist."""
    if pos.turn.winner != PLAYING:
        return False
    if is_units_step(step):
        return _is_ready(pos, step.unit) and is_legal(pos, step) and _lands_apart(pos, step)
    if step.action == StepAction.BUY:
        site, ground = pos.sites[step.site], pos.hexes[step.to]
        free = ground.unit == NOBODY and can_stand(pos.kinds[step.target], ground)
        near = distance(ground, pos.hexes[site.cell]) <= 1
        return free and near and can_buy(pos, site, step.target)
    if step.action == StepAction.ANSWER:
        return 0 <= step.target < pos.clauses[step.ability].amount
    return step.action == ENDS_THE_TURN or can_use_power(pos)


@kernel
def _lands_apart(pos: Position, step: Step) -> bool:
    """Whether each passenger that it puts down gets a neighbouring hex of its own."""
    for place in range(MOST_CARGO if step.action == StepAction.UNLOAD else 0):
        cell = step.drops[place]
        if cell != NOWHERE:
            if distance(pos.hexes[cell], pos.hexes[step.to]) != 1:
                return False
            for earlier in range(place):
                if step.drops[earlier] == cell:
                    return False
    return True
