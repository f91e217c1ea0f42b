"""Ranks and officers. A unit's numbers change by its moving to another row of the kinds."""

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import ON_BOARD, Position, Unit


@kernel
def after_fight(p: Position, unit: Unit, dealt: int, suffered: int) -> None:
    """Charge the side's power, and give the unit its experience."""
    side = p.sides[unit.side]
    if not side.powered:
        side.charge = min(p.game.power_charge[unit.side], side.charge + dealt + suffered)
    unit.experience += dealt
    while 0 < p.kinds[unit.kind].promotion <= unit.experience:
        unit.experience -= p.kinds[unit.kind].promotion
        unit.kind += p.game.rank_rows
    if p.kinds[unit.kind].promotion == 0:
        unit.experience = 0


@kernel
def can_use_power(p: Position) -> bool:
    return 0 < p.game.power_charge[p.turn.to_move] <= p.sides[p.turn.to_move].charge


@kernel
def use_power(p: Position) -> None:
    game, user = p.game, p.turn.to_move
    side = p.sides[user]
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.place == ON_BOARD and unit.side == user:
            unit.hp = min(MAX_HP, unit.hp + game.power_heal[user])
            if p.kinds[unit.kind].readied:
                unit.acted = 0
        elif unit.place == ON_BOARD and unit.team != side.team:
            unit.hp = max(1, unit.hp - game.power_strike[user])
    side.charge = 0
    side.funds += game.power_funds[user]
    set_powered(p, 1)


@kernel
def set_powered(p: Position, powered: int) -> None:
    """For the side to move."""
    side = p.sides[p.turn.to_move]
    shift, side.powered = (powered - side.powered) * p.game.power_rows, powered
    for slot in range(p.turn.slots if shift else 0):
        if p.units[slot].side == p.turn.to_move:
            p.units[slot].kind += shift
