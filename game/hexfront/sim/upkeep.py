"""What time does to units as a turn begins, as `rules.upkeep` has it."""

from hexfront.sim.circumstances import refresh, refresh_all
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import AIR, LAND, NOBODY, Place, Position, Unit, clock_of
from hexfront.sim.repertoire import counted_down


@kernel
def pass_time(pos: Position, turns: int, rounds: int) -> None:
    """Count statuses and waits down by what the clock and the round have just risen."""
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        unit.waits = counted_down(unit.waits, rounds)
        for field in range(2):
            unit.statuses[field] = counted_down(unit.statuses[field], turns)
    set_weather(pos)


@kernel
def set_weather(pos: Position) -> None:
    """Work out the weather of this turn, and bring every unit's numbers up to date."""
    pos.turn.weather = weather_in(pos, 0)
    refresh_all(pos)


@kernel
def weather_in(pos: Position, rounds: int) -> int:
    """The weather of the mover's turn that many rounds from now, unless an effect changes it."""
    game, turn = pos.game, pos.turn
    if clock_of(turn) + 4 * rounds < turn.called_until:
        return turn.called_weather
    return game.schedule[(turn.round_number + rounds - 1) % game.schedule_length]


@kernel
def keep_up(pos: Position) -> None:
    """The mover's units suffer their ground, dig in, and are resupplied at their buildings."""
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.side == pos.turn.to_move and unit.place == Place.ON_BOARD:
            kind = pos.kinds[unit.numbers]
            unit.dug += kind.domain == LAND and unit.dug < kind.digs
            if unit.shots and is_at_home(pos, unit):
                unit.shots = 0
                refresh(pos, slot)
            elif kind.domain != AIR:
                unit.hp = max(1, unit.hp - pos.grounds[pos.hexes[unit.cell].ground].damage)


@kernel
def is_at_home(pos: Position, unit: Unit) -> bool:
    """Whether it stands on a building of its side's that fits it, and is not wrecked."""
    slot = pos.hexes[unit.cell].site
    if slot == NOBODY or unit.place != Place.ON_BOARD:
        return False
    site = pos.sites[slot]
    fits = site.owner == unit.side and site.repairs == pos.kinds[unit.kind].domain
    return fits and site.wrecked <= clock_of(pos.turn)
