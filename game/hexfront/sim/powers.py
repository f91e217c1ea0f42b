"""Ranks and officers. A unit's numbers change by its moving to another row of the kinds."""

from hexfront.rules.formulas import repair_gain
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Place, Position, Unit


@kernel
def after_fight(pos: Position, unit: Unit, dealt: int, suffered: int) -> None:
    """Charge the side's power, and give the unit its experience."""
    side = pos.sides[unit.side]
    if not side.powered:
        side.charge = min(pos.game.power_charge[unit.side], side.charge + dealt + suffered)
    unit.experience += dealt
    while 0 < pos.kinds[unit.kind].promotion <= unit.experience:
        unit.experience -= pos.kinds[unit.kind].promotion
        unit.kind += pos.game.rank_rows
    if pos.kinds[unit.kind].promotion == 0:
        unit.experience = 0


@kernel
def can_use_power(pos: Position) -> bool:
    """Whether the side to move has an officer whose power is charged."""
    return 0 < pos.game.power_charge[pos.turn.to_move] <= pos.sides[pos.turn.to_move].charge


@kernel
def use_power(pos: Position) -> None:
    """Use the power of the side to move."""
    game, user = pos.game, pos.turn.to_move
    side = pos.sides[user]
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place == Place.ON_BOARD and unit.side == user:
            unit.hp += repair_gain(game.power_heal[user], unit.hp)
            if pos.kinds[unit.kind].readied:
                unit.acted = 0
        elif unit.place == Place.ON_BOARD and unit.team != side.team:
            unit.hp = max(1, unit.hp - game.power_strike[user])
    side.charge = 0
    side.funds += game.power_funds[user]
    set_powered(pos, 1)


@kernel
def set_powered(pos: Position, powered: int) -> None:
    """Begin or end the bonuses of the power of the side to move."""
    side = pos.sides[pos.turn.to_move]
    shift, side.powered = (powered - side.powered) * pos.game.power_rows, powered
    if shift == 0:
        return
    for slot in range(pos.turn.slots):
        if pos.units[slot].side == pos.turn.to_move:
            pos.units[slot].kind += shift
