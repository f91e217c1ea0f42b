"""The one place where a shared effect is carried out, for an ability, a power or a trigger.

The caller fills in the scope, and offers it each unit that the effect reaches.
"""

from hexfront.rules.formulas import MAX_HP, bounded_sum, clock, repair_gain
from hexfront.sim.circumstances import refresh
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.scope import add_unit, is_friend
from hexfront.sim.effects.units import (
    create_unit,
    hurt_all,
    leave,
    place,
    room_for,
    set_off_mine,
    shove,
    take_off,
    take_off_all,
)
from hexfront.sim.marks import keep_marks
from hexfront.sim.moves import can_stand
from hexfront.sim.position import NOBODY, NOWHERE, Place, Position, Unit, clock_of
from hexfront.sim.repertoire import DIGITS, digit_of, with_digit
from hexfront.sim.script import ActsOn, Clause, Verb
from hexfront.sim.subjects import note_shift
from hexfront.sim.upkeep import set_weather


@kernel
def offer_unit(pos: Position, effect: Clause, slot: int) -> None:
    """Put the unit among the scope's, if the effect would do something to it."""
    if takes(pos, effect, pos.units[slot]):
        add_unit(pos, effect, slot)


@kernel
def takes(pos: Position, effect: Clause, unit: Unit) -> bool:
    """Whether the effect would do something to the unit. One with no case here does to any."""
    match effect.verb:
        case Verb.HEAL:
            return unit.hp < MAX_HP
        case Verb.STRIKE:
            return unit.hp > 1
        case Verb.READY:
            return unit.acted != 0
        case Verb.RESUPPLY:
            return unit.shots != 0
        case Verb.STATUS:
            held = digit_of(unit.statuses[effect.named // DIGITS], effect.named % DIGITS)
            return effect.amount != 0 or held != 0
        case Verb.PUSH | Verb.PULL:
            return unit.cell != pos.scope.now.origin and pos.kinds[unit.kind].move != 0
        case Verb.DROP:
            return room_for(pos, unit) != NOWHERE
        case Verb.MERGE:
            user, rows = pos.units[pos.scope.now.user], pos.game.rank_rows
            free = user.place == Place.ON_BOARD and user.vip == 0 and user.load == 0
            alike = user.kind % rows == unit.kind % rows and user.id != unit.id
            return free and alike and max(user.hp, unit.hp) < MAX_HP
    return True


@kernel
def fits(pos: Position, effect: Clause, cell: int) -> bool:
    """Whether the effect would do something to the hex. One with no case here does to any."""
    there, now = pos.hexes[cell], pos.scope.now
    match effect.verb:
        case Verb.TERRAIN:
            return there.ground != effect.named and not pos.grounds[there.ground].built
        case Verb.MINE:
            ours = there.mine != 0 and is_friend(pos, there.mine_side)
            return not (ours or there.unit != NOBODY or pos.grounds[there.ground].built)
        case Verb.WRECK:
            return there.site != NOBODY and not is_friend(pos, pos.sites[there.site].owner)
        case Verb.SPAWN:
            side = pos.sides[now.side]
            allowed = side.playing != 0 and side.units < pos.game.army_cap
            free = there.unit == NOBODY and can_stand(pos.kinds[effect.named], there)
            return allowed and free and pos.turn.slots < len(pos.units)
    return True


@kernel
def would_act(pos: Position, effect: Clause) -> bool:
    """Whether the effect would do anything in the scope."""
    for cell in pos.scope.cells[: pos.scope.now.cells if effect.acts_on == ActsOn.HEXES else 0]:
        if fits(pos, effect, cell):
            return True
    return effect.acts_on == ActsOn.BATTLE or pos.scope.now.units > 0


@kernel
def enact(pos: Position, effect: Clause) -> None:
    """Carry out one effect on the scope."""
    now = pos.scope.now
    if effect.acts_on == ActsOn.HEXES:
        _enact_on_hexes(pos, effect)
        return
    match effect.verb:
        case Verb.DAMAGE:
            hurt_all(pos, effect.amount)
        case Verb.DESTROY:
            take_off_all(pos, True)
        case Verb.FUNDS:
            pos.sides[now.side].funds = bounded_sum(pos.sides[now.side].funds, effect.amount)
        case Verb.WEATHER:
            pos.turn.called_weather, pos.turn.called_until = effect.named, _end_of(pos, effect)
            set_weather(pos)
        case _:
            for slot in pos.scope.units[: now.units]:
                if pos.units[slot].place == Place.ON_BOARD:
                    _enact_on_unit(pos, effect, slot)


@kernel
def _end_of(pos: Position, effect: Clause) -> int:
    return clock(pos.turn.round_number + effect.amount, pos.turn.to_move)


@kernel
def _enact_on_unit(pos: Position, effect: Clause, slot: int) -> None:
    unit, user = pos.units[slot], pos.scope.now.user
    match effect.verb:
        case Verb.HEAL:
            unit.hp += repair_gain(effect.amount, unit.hp)
        case Verb.STRIKE:
            unit.hp = max(1, unit.hp - effect.amount)
        case Verb.PUSH | Verb.PULL:
            shove(pos, slot, effect.amount if effect.verb == Verb.PUSH else -effect.amount)
        case Verb.DROP:
            _drop(pos, slot)
        case Verb.READY:
            unit.acted = 0
        case Verb.RESUPPLY:
            unit.shots = 0
        case Verb.STATUS:
            field, digit = effect.named // DIGITS, effect.named % DIGITS
            turns = max(
                _end_of(pos, effect) - clock_of(pos.turn), digit_of(unit.statuses[field], digit)
            )
            unit.statuses[field] = with_digit(
                unit.statuses[field], digit, turns * (effect.amount > 0)
            )
        case Verb.MERGE:
            if pos.units[user].place == Place.ON_BOARD:
                take_off(pos, user)
                unit.hp += repair_gain(pos.units[user].hp, unit.hp)
        case Verb.LEARN:
            unit.perks |= 1 << effect.named
        case _:
            raise AssertionError("The simulation has no case for this effect on units")
    refresh(pos, slot)


@kernel
def _drop(pos: Position, slot: int) -> None:
    unit = pos.units[slot]
    start, cell = unit.cell, room_for(pos, unit)
    if cell != NOWHERE:
        leave(pos, unit, cell)
        place(pos, slot)
        note_shift(pos, slot, start, cell - start)
        set_off_mine(pos, slot)


@kernel
def _enact_on_hexes(pos: Position, effect: Clause) -> None:
    now, done = pos.scope.now, 0
    for cell in pos.scope.cells[: now.cells]:
        if fits(pos, effect, cell) and (effect.verb != Verb.SPAWN or done < effect.amount):
            _enact_on_hex(pos, effect, cell)
            done += 1
    if effect.verb == Verb.TERRAIN:
        for cell in pos.scope.cells[: now.cells]:
            there = pos.hexes[cell]
            if there.unit != NOBODY and not can_stand(pos.kinds[pos.units[there.unit].kind], there):
                add_unit(pos, effect, there.unit)
        take_off_all(pos, True)


@kernel
def _enact_on_hex(pos: Position, effect: Clause, cell: int) -> None:
    there, now, turn = pos.hexes[cell], pos.scope.now, pos.turn
    match effect.verb:
        case Verb.TERRAIN:
            there.ground = effect.named
        case Verb.SMOKE:
            there.smoke = max(there.smoke, _end_of(pos, effect))
        case Verb.MINE:
            there.mine, there.mine_side = effect.amount, now.side
            turn.miners |= 1 << pos.sides[now.side].team
        case Verb.SWEEP:
            there.mine *= is_friend(pos, there.mine_side)
            if now.side != NOBODY:
                there.swept |= 1 << pos.sides[now.side].team
        case Verb.WRECK:
            site = pos.sites[there.site]
            site.wrecked = max(site.wrecked, _end_of(pos, effect))
            turn.wrecks_until = max(turn.wrecks_until, site.wrecked)
            return
        case Verb.SPAWN:
            waits = now.user != NOBODY and now.side == turn.to_move
            create_unit(pos, now.side, now.side * pos.game.kinds_each + effect.named, cell, waits)
            return
        case _:
            raise AssertionError("The simulation has no case for this effect on hexes")
    keep_marks(pos, cell)
