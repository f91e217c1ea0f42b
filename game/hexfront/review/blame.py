"""What went wrong in a turn, in sentences. Each tells of moves that the rules have played."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from hexfront.review.rescues import prize_in
from hexfront.review.turns import commands_of
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Command, EndTurn, Order
from hexfront.rules.events import (
    Attacked,
    CaptureAdvanced,
    Captured,
    Destroyed,
    GoalSettled,
    Struck,
)
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.foresight import Move, Variation
from hexfront.text import review as words

_WORTH_SAYING = 0.2
"""Like the next two, in units of the mean cost of a kind."""
_BUILDING, _DECISIVE = 1.0, 10.0
_TAKEN, _BEGUN = 0.7, 0.35
"""The shares of a building that a capture counts for."""
_ORDERS_TRIED = 12


class Reproach(NamedTuple):
    """A review's words about a turn, with the hexes and the enemy's moves that they name."""

    text: str
    hexes: tuple[Cell, ...] = ()
    replies: tuple[Move, ...] = ()


class _Shot(NamedTuple):
    """Both units are as they stood before the move."""

    move: Move
    attacker: Unit
    target: Unit
    hp: int
    kills: bool


_Fault = tuple[float, Reproach | None]
"""One difference between two turns and its cost, which is below 0 if it favours the one played."""


def missed_win(played: Sequence[Move], winning: Sequence[Move]) -> Reproach:
    side, (deed, hexes) = played[0].before.to_move, _last_deed(winning)
    fatal = _lost_on_the_spot(played)
    text = words.missed_win(side, deed)
    return Reproach(f"{text} {fatal.text}" if fatal else text, hexes)


def thrown_away(
    played: Sequence[Move], replies: Sequence[Move], better: Sequence[Move], unit: Unit
) -> Reproach:
    """Of a unit that the played turn or the replies to it destroyed, perhaps aboard another."""
    start, shots = played[0].before, _shots((*played, *replies))
    victims = (shot.target for shot in shots if shot.kills)
    fell = next((v for v in victims if any(u.id == unit.id for u in (v, *v.cargo))), unit)
    said = _harmed(played, better, [shot for shot in shots if shot.target.id == fell.id])
    said = said or Reproach(words.lost_unit(start, unit), (unit.cell,))
    if (prize := prize_in(fell)) and prize.id != fell.id:
        return said._replace(text=f"{said.text} {words.was_aboard(start, prize)}")
    return said


def costliest(
    played: Variation, better: Variation, worth: Callable[[Sequence[Command]], float]
) -> Reproach:
    """The difference between two turns that matters most. `worth` weighs any other turn."""
    start = played.moves[0].before
    side = start.to_move
    if fatal := _lost_on_the_spot(played.moves):
        return fatal
    if _beaten(played.reply, side) and not _beaten(better.reply, side):
        deed, hexes = _last_deed(played.reply)
        if played.reply[-1].command != EndTurn():
            return Reproach(words.allowed_win(side, deed), hexes, (played.reply[-1],))
    sorts = [[*_our_units(played, better), *_enemies(played, better)]]
    sorts += [list(_buildings(played, better)), list(_funds(played, better))]
    # What is lost in one place and made up in another is not the cause.
    faults = max(sorts, key=lambda each: sum(cost for cost, _ in each))
    worded = [(cost, said) for cost, said in faults if said and cost > 0]
    if worded and sum(cost for cost, _ in faults) > _WORTH_SAYING:
        said = max(worded, key=lambda each: each[0])[1]
    else:
        said = _best_order(played.moves, better.moves, worth)
    if _beaten(played.moves, side):
        return said._replace(text=f"{words.lost_as_the_turn_ended(side)} {said.text}")
    if not any(isinstance(move.command, Order) for move in played.moves):
        return said._replace(text=f"{words.gave_no_orders(side)} {said.text}")
    return said


def _beaten(moves: Sequence[Move], side: int) -> bool:
    if not moves:
        return False
    end = moves[-1].after
    return end.sides[side].out or side not in (victors(end) or (side,))


def _lost_on_the_spot(played: Sequence[Move]) -> Reproach | None:
    last = played[-1]
    side = last.before.to_move
    if last.command == EndTurn() or not _beaten(played, side):
        return None
    sentences = [words.lost_on_the_spot(side, words.deed(last.before, last.command))]
    for event in last.events:
        if isinstance(event, GoalSettled) and event.side == side:
            sentences += [words.failed(event.text)] * (not event.done and not event.bonus)
        elif isinstance(event, Destroyed) and event.unit.side == side:
            sentences.append(words.was_destroyed(last.before, event.unit))
    return Reproach(" ".join(sentences), _hexes_of(last))


def _last_deed(moves: Sequence[Move]) -> tuple[str, tuple[Cell, ...]]:
    """The last command before the end of the turn, and if it kills, all who had a hand in that."""
    last = next((move for move in reversed(moves) if move.command != EndTurn()), moves[-1])
    shots = [shot for shot in _shots(moves) if shot.attacker.side == last.before.to_move]
    if kill := next((shot for shot in shots if shot.move is last and shot.kills), None):
        gang = _attackers(shot for shot in shots if shot.target.id == kill.target.id)
        cells = (each.cell for each in (kill.target, *gang))
        return words.destroy(last.before, gang, kill.target), tuple(cells)
    return words.deed(last.before, last.command), _hexes_of(last)


def _hexes_of(move: Move) -> tuple[Cell, ...]:
    command = move.command
    if isinstance(command, Order) and (unit := move.before.army.get(command.unit)):
        return tuple(dict.fromkeys((command.target or command.to, unit.cell)))
    return (command.at,) if isinstance(command, Build) else ()


def _shots(moves: Iterable[Move]) -> list[_Shot]:
    """Attacks and return fire, and the harm that a unit's ability does to its enemies."""
    shots = []
    for move in moves:
        order, army = move.command, move.before.army
        for event in move.events:
            if isinstance(event, Attacked) and event.attacker and event.target:
                attacker, hurt = army.get(event.attacker.id), event.target
            elif isinstance(event, Struck) and isinstance(order, Order):
                attacker, hurt = army.get(order.unit), event.unit
            else:
                continue
            target = army.get(hurt.id)
            if attacker and target and not move.before.allied(attacker.side, target.side):
                shots.append(_Shot(move, attacker, target, event.damage, not hurt.hp))
    return shots


def _attackers(shots: Iterable[_Shot]) -> list[Unit]:
    """A power may let one unit strike twice."""
    first: dict[int, Unit] = {}
    for shot in shots:
        first.setdefault(shot.attacker.id, shot.attacker)
    return list(first.values())


def _scale(state: State) -> float:
    return fmean(kind.cost for kind in state.rules.units.values()) or 1.0


def _cost(shots: Iterable[_Shot]) -> float:
    """To their targets. One that is destroyed can never be repaired, and loses its passengers."""
    total = 0.0
    for move, _, target, hp, kills in shots:
        state = move.before
        share = hp / MAX_HP + kills * (0.2 + 0.2 * target.rank)
        aboard = sum(state.kind(each).cost for each in target.cargo) * kills
        total += (state.kind(target).cost * share + aboard) / _scale(state)
        total += _DECISIVE * target.vip * share
    return total


def _by_target(moves: Iterable[Move], wanted: Callable[[_Shot], bool]) -> dict[int, list[_Shot]]:
    found: dict[int, list[_Shot]] = {}
    for shot in filter(wanted, _shots(moves)):
        found.setdefault(shot.target.id, []).append(shot)
    return found


def _our_units(played: Variation, better: Variation) -> Iterator[_Fault]:
    side = played.moves[0].before.to_move
    was, would_be = (
        _by_target((*each.moves, *each.reply), lambda shot: shot.target.side == side)
        for each in (played, better)
    )
    for unit in {**was, **would_be}:
        shots = was.get(unit, [])
        more = _cost(shots) - _cost(would_be.get(unit, ()))
        said = _harmed(played.moves, better.moves, shots)
        yield more, None if said and _both_move_there(played, better, unit, said) else said


def _both_move_there(played: Variation, better: Variation, unit: int, said: Reproach) -> bool:
    """If the better turn makes the same move, then that move is not what was wrong."""
    was, there = played.moves[0].before.army.get(unit), better.moves[-1].after.army.get(unit)
    return bool(said.replies and was and there and was.cell != there.cell == said.hexes[0])


def _harmed(played: Sequence[Move], better: Sequence[Move], shots: list[_Shot]) -> Reproach | None:
    """Of the shots at one of our units: those of the reply, or else the return fire."""
    start, left = played[0].before, played[-1].after
    replies = [shot for shot in shots if shot.move.before.to_move != start.to_move]
    returned = [
        shot
        for shot in shots
        if isinstance(order := shot.move.command, Order) and order.target == shot.attacker.cell
    ]
    if not (replies or returned):
        return None
    if not shots[-1].kills and _cost(returned) > _cost(replies):
        replies = []
    if not replies:
        _, enemy, unit, hp, kills = returned[-1]
        return Reproach(words.bad_attack(start, unit, enemy, hp, kills), (unit.cell, enemy.cell))
    there, gang = replies[0].target, _attackers(replies)
    unit = start.army.get(there.id) or there
    harm = None if replies[-1].kills else sum(shot.hp for shot in replies)
    text = words.exposed(left, unit, there.cell, gang, harm)
    refuge = start.army.get(unit.id) and better[-1].after.army.get(unit.id)
    if refuge and refuge.cell != there.cell:
        text += " " + words.better_at(start, refuge.cell)
    hexes = (there.cell, *(each.cell for each in gang))
    return Reproach(text, hexes, tuple(shot.move for shot in replies))


def _enemies(played: Variation, better: Variation) -> Iterator[_Fault]:
    start = played.moves[0].before
    was, would_be = (
        _by_target(each.moves, lambda shot: shot.attacker.side == start.to_move)
        for each in (played, better)
    )
    for unit in {**was, **would_be}:
        dealt, shots, said = was.get(unit, []), would_be.get(unit, []), None
        if shots:
            target, gang = shots[0].target, _attackers(shots)
            hp = None if shots[-1].kills else sum(shot.hp for shot in shots)
            hexes = (target.cell, *(each.cell for each in gang))
            said = Reproach(words.missed_attack(start, gang, target, hp), hexes)
        yield _cost(shots) - _cost(dealt), said


def _buildings(played: Variation, better: Variation) -> Iterator[_Fault]:
    """Captures count for us in our turn, and against us in the reply."""
    start, costs, said = played.moves[0].before, dict[Cell, float](), dict[Cell, Reproach]()
    for line, sign in ((better, 1), (played, -1)):
        for move, unit, cell in _captures((*line.moves, *line.reply)):
            ours = start.allied(unit.side, start.to_move)
            done = move.after.owners.get(cell) == unit.side
            worth = _BUILDING * (1 + start.board.sites[cell].key)
            worth = _DECISIVE if start.scenario.ground.buildings[cell].headquarters else worth
            share = (_TAKEN if done else _BEGUN) * (sign if ours else -sign)
            costs[cell] = costs.get(cell, 0.0) + share * worth
            if line is better and unit.side == start.to_move:
                said[cell] = Reproach(words.missed_capture(start, unit, cell), _hexes_of(move))
            elif line is played and not ours:
                text = words.let_capture(start, unit, cell, done)
                said[cell] = Reproach(text, _hexes_of(move), (move,))
    return ((cost, said.get(cell)) for cell, cost in costs.items())


def _captures(moves: Iterable[Move]) -> Iterator[tuple[Move, Unit, Cell]]:
    for move in moves:
        order = move.command
        counted = any(isinstance(event, Captured | CaptureAdvanced) for event in move.events)
        if counted and isinstance(order, Order) and (unit := move.before.army.get(order.unit)):
            yield move, unit, order.to


def _funds(played: Variation, better: Variation) -> Iterator[_Fault]:
    """Funds keep, so they count for a third."""
    start = played.moves[0].before
    left, would_be = (each.moves[-1].before.sides[start.to_move].funds for each in (played, better))
    builds = [each for each in commands_of(better.moves) if isinstance(each, Build)]
    sites = {each.site for each in commands_of(played.moves) if isinstance(each, Build)}
    if build := next((each for each in builds if each.site not in sites), None):
        said = Reproach(words.left_funds(start, left, build), (build.site,))
        yield (left - would_be) / 3 / _scale(start), said


def _best_order(
    played: Sequence[Move], better: Sequence[Move], worth: Callable[[Sequence[Command]], float]
) -> Reproach:
    """Of the better turn's commands, the one that would alone have done most for the other."""
    start, commands, end = played[0].before, commands_of(played), played[-1].after

    def change(move: Move) -> float:
        order = move.command
        if isinstance(order, Order) and (unit := end.army.get(order.unit)):
            return start.board.distance(unit.cell, order.to) + (order.action != "wait")
        return MAX_HP

    new = [move for move in better if move.command not in commands and change(move)]
    new = sorted(new, key=change, reverse=True)[:_ORDERS_TRIED]
    if not new:
        odd = next((m for m in played if m.command not in commands_of(better)), played[0])
        deed = words.deed(odd.before, odd.command)
        return Reproach(words.wrong_order(start.to_move, deed), _hexes_of(odd))
    best = max(new, key=lambda move: worth((move.command, *commands)))
    order = best.command
    if isinstance(order, Order) and order.action == "wait":
        unit, there = start.army.get(order.unit), end.army.get(order.unit)
        if unit and there:
            text = words.needed_at(start, unit, there.cell, order.to)
            return Reproach(text, (there.cell, order.to))
    deed = words.deed(best.before, order)
    return Reproach(words.better_order(start.to_move, deed), _hexes_of(best))
