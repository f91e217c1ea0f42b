"""A hint for a player: what to do, and one plain reason that can be checked on the board."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Unit
from hexfront.rules.capturing import completes_capture
from hexfront.rules.combat import flank_percent, forecast
from hexfront.rules.commands import Answer, Build, EndTurn, Order, UsePower
from hexfront.rules.danger import harm_at
from hexfront.rules.economy import repairs_at
from hexfront.rules.events import Destroyed
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.legal import targets_from
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.session.advice import plan_wins, planned_moves
from hexfront.session.foresight import Move
from hexfront.text.abilities import ability_text, titled
from hexfront.text.names import capital, noun
from hexfront.text.pieces import building_at, unit_at, units_at
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.inspector.finding import Finding

_Later = Sequence[tuple[Move, Unit, Order]]
"""The orders that follow in the plan, each with its move and its unit."""


def advice(finding: Finding) -> tuple[str, str]:
    """Two sentences: what, and why."""
    moves = planned_moves(finding.view, finding.decision)
    later = [
        (move, unit, move.command)
        for move in moves[1:]
        if isinstance(move.command, Order) and (unit := move.before.army.get(move.command.unit))
    ]
    what, why = _advice(finding, later)
    if plan_wins(moves):
        why = tr("That begins a win in this turn.") if moves[1:] else tr("That wins the battle.")
    return what, why


def _advice(finding: Finding, later: _Later) -> tuple[str, str]:
    view, command, unit = finding.view, finding.command, finding.unit
    match command:
        case Order() if unit:
            return _for_order(finding, unit, command, later)
        case Build():
            why = tr("It is the best buy against the enemies that you have seen.")
            ours = (view.allied(view.owners.get(cell), view.to_move) for cell in view.board.sites)
            if view.kinds(view.to_move)[command.kind].captures and not all(ours):
                why = tr("It can take buildings.")
            return tr("Build the {kind}.", kind=noun(command.kind)), why
        case Answer():
            return tr("Answer the question."), tr("It comes back as you give an order.")
        case UsePower():
            why = tr("It is charged, and will count in this turn.")
            return tr("Use your officer's power."), why
        case Order() | EndTurn():
            return tr("End the turn."), tr("There is nothing more worth doing.")
        case _:
            assert_never(command)


def _for_order(finding: Finding, unit: Unit, order: Order, later: _Later) -> tuple[str, str]:
    view, kind = finding.view, noun(unit.kind)
    there, target = view.army.at(order.to), view.army.at(order.target or 0)
    match order.action:
        case "attack" if target:
            aim = noun(target.kind)
            what = tr("Attack the {kind} with the {other_kind}.", kind=aim, other_kind=kind)
            return what, _for_attack(view, unit, order, target, later)
        case "capture":
            site = noun(view.board.sites[order.to].kind)
            what = tr("Capture the {kind} with the {other_kind}.", kind=site, other_kind=kind)
            if completes_capture(view, unit, order.to):
                return what, tr("It will be yours at once.")
            if unit.capture_progress and order.to == unit.cell:
                return what, tr("If it moved, it would have to begin again.")
            return what, tr("It takes more than a turn, so begin now.")
        case "unload":
            what = tr("Unload the {kind} here.", kind=kind)
            return what, tr("Its passengers can go on from there.")
        case "use":
            ability = ability_named(view, unit, order.ability)
            name = titled(order.ability, ability)
            what = tr("Use {ability} with the {kind}.", ability=name, kind=kind)
            return what, ability_text(ability, view.rules) if ability else ""
        case "wait" if there and there != unit:
            hold = noun(there.kind)
            what = tr("Put the {kind} aboard the {other_kind}.", kind=kind, other_kind=hold)
            return what, tr("Riding is the quicker way.")
        case "wait" | "attack":
            stay = tr("Leave the {kind} where it is.", kind=kind)
            move = tr("Move the {kind} along the arrow.", kind=kind)
            why = next(_for_move(finding, unit, order, later), None)
            if there:
                return stay, why or tr("It has nothing better to do.")
            return move, why or tr("That fits the best plan for the whole turn.")
        case _:
            assert_never(order.action)


def _for_attack(view: State, unit: Unit, order: Order, target: Unit, later: _Later) -> str:
    fight = forecast(view, unit, order.to, target)
    blows = [(move, mate) for move, mate, then in later if then.target == target.cell]
    if fight.damage >= target.hp:
        why = tr("That destroys it.")
    elif any(
        isinstance(event, Destroyed) and event.unit.id == target.id
        for move, _ in blows
        for event in move.events
    ):
        why = tr("Then {units} can finish it.", units=units_at(view, [mate for _, mate in blows]))
    elif target.capture_progress:
        why = tr("That slows its capture, by taking {damage} hp.", damage=fight.damage)
    else:
        line = tr_noop("That deals {damage} hp, and takes {return_damage} in return.")
        why = tr(line, damage=fight.damage, return_damage=fight.return_damage)
    if target.capture_progress:
        threat = tr("It is capturing {building}.", building=building_at(view, target.cell))
        return f"{threat} {why}"
    return why


def _for_move(finding: Finding, unit: Unit, order: Order, later: _Later) -> Iterator[str]:
    """All that is true of a move with no action, the weightiest first."""
    view, to, kind = finding.view, order.to, finding.view.kind(unit)
    harm, moved = harm_at(view, unit, [unit.cell, to]), replace(unit, cell=to)
    here, there = (harm[cell].hp if cell in harm else 0 for cell in (unit.cell, to))
    if here >= unit.hp > there:
        line = tr_noop("Where it stands, {units} could destroy it.")
        yield tr(line, units=units_at(view, harm[unit.cell].enemies))
    yield from _for_the_others(view, unit, order, later)
    owner = view.owners.get(to)
    if view.allied(owner, unit.side) and (raiders := _raiders(view, unit, order)):
        line = tr_noop("That keeps {units} off {building}.")
        yield tr(line, units=units_at(view, raiders), building=building_at(view, to))
    hostile = owner is not None and not view.allied(owner, unit.side)
    if hostile and view.scenario.ground.buildings[to].builds:
        yield tr("The enemy cannot build while it stands there.")
    if unit.hp < MAX_HP and repairs_at(view, unit, to):
        yield tr("It will be repaired there.")
    placed = replace(view, army=view.army.put(moved))
    if kind.moves_or_fires and (targets := targets_from(placed, moved, to)):
        yield tr("From there it has {units} in range.", units=units_at(view, targets))
    if here > there:
        safe = tr("No enemy that you can see could hit it there.")
        yield tr("It is in less danger there.") if there else safe
    goal, board = finding.decision.goal, view.board
    if goal and board.distance(to, goal.cell) < board.distance(unit.cell, goal.cell):
        yield tr("That brings it nearer to the {kind}.", kind=noun(str(goal.kind)))
    if view.scenario.ground.cover[kind.unit_class][to] > 0:
        yield tr("The ground gives it cover there.")
    friends = filter(None, map(view.army.at, board.neighbours(to)))
    if any(each.id != unit.id and view.allied(each.side, unit.side) for each in friends):
        yield tr("It is better off beside your other units.")
    if not there and any(not view.allied(each.side, unit.side) for each in view.army):
        yield tr("No enemy that you can see could hit it there.")


def _for_the_others(view: State, unit: Unit, order: Order, later: _Later) -> Iterator[str]:
    for move, mate, then in later:
        state = move.before
        if then.to == unit.cell != order.to:
            yield tr("That leaves its hex to {unit}.", unit=unit_at(view, mate))
        if then.action == "attack" and (target := state.army.at(then.target or 0)):
            alone = replace(state, army=state.army.without(unit))
            flanks = [flank_percent(each, mate, then.to, target) for each in (state, alone)]
            if flanks[0] > flanks[1]:
                line = tr_noop("{unit} can then hit {target} harder, in the flank.")
                yield capital(tr(line, unit=unit_at(view, mate), target=unit_at(view, target)))


def _raiders(view: State, unit: Unit, order: Order) -> list[Unit]:
    """The enemies that could begin to capture the hex next turn, were the unit not there."""
    lifted = replace(view, army=view.army.without(unit))
    return [
        each
        for each in view.army
        if view.kind(each).captures
        and not view.allied(each.side, unit.side)
        and view.board.distance(each.cell, order.to) <= view.kind(each).span
        and order.to in reach(lifted, each)
    ]
