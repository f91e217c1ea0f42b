"""Where the enemy's mines may lie, as far as a player who watched closely could tell."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import ability_named, area_of
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State

_MOST_KEPT = 12
_MOST_HEXES = 19
"""A mine that could be on more hexes than this is not worth looking for."""
_USUAL_DAMAGE = 4


class Suspicion(Struct, frozen=True, array_like=True):
    """Some hexes, of which one is thought to hold a mine."""

    cells: tuple[Cell, ...]
    damage: int


def suspicions_after(
    known: Sequence[Suspicion], events: Iterable[ev.Event], state: State, side: int
) -> tuple[Suspicion, ...]:
    """With what the side has seen since. The latest are last."""
    found = list(known)
    for event in events:
        match event:
            case ev.Used() if not state.allied(event.unit.side, side):
                found += _laid_by(state, side, event)
            case ev.Used(unit, name, aim):
                ability = ability_named(state, unit, name)
                if ability and "sweep" in ability.verbs:
                    found = _without(found, area_of(state, ability, aim or unit.cell))
            case ev.Moved(unit, path) | ev.Pushed(unit, path) | ev.Dropped(unit, path):
                found = _without(found, path if _treads(state, side, unit) else ())
            case ev.Unloaded(unit):
                found = _without(found, [unit.cell] if _treads(state, side, unit) else ())
            case ev.Swept(cells):
                found = _solved(found, known, cells)
            case ev.Detonated(cell, owner) if not state.allied(owner, side):
                found = _solved(found, known, [cell])
                if not any(cell in each.cells for each in known):
                    # One that nobody saw being laid seldom lies alone.
                    beside = _minable(state, side, state.board.neighbours(cell))
                    found = [*found, Suspicion(beside, _USUAL_DAMAGE)]
    return tuple(each for each in found if each.cells)[-_MOST_KEPT:]


def _treads(state: State, side: int, unit: Unit) -> bool:
    """Whether it would set off a mine of this side's enemies."""
    return state.allied(unit.side, side) and state.kind(unit).domain != "air"


def _laid_by(state: State, side: int, use: ev.Used) -> Iterator[Suspicion]:
    ability, origin = ability_named(state, use.unit, use.ability), use.unit.cell
    for effect in ability.effects if ability else ():
        if ability and effect.what == "mine":
            aims = state.board.within(origin, *ability.range)
            aims = [origin] if ability.target == "self" else aims
            cells = _minable(state, side, {c for aim in aims for c in area_of(state, ability, aim)})
            if len(cells) <= _MOST_HEXES:
                yield Suspicion(cells, effect.amount)


def _minable(state: State, side: int, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Those with no building, and none of our units, which would have barred or found a mine."""
    ours = {unit.cell for unit in state.army.of_side(side)}
    return tuple(sorted(c for c in cells if c not in state.board.sites and c not in ours))


def _without(found: Iterable[Suspicion], cleared: Sequence[Cell]) -> list[Suspicion]:
    return [replace(e, cells=tuple(c for c in e.cells if c not in cleared)) for e in found]


def _solved(
    found: Iterable[Suspicion], known: Iterable[Suspicion], mined: Sequence[Cell]
) -> list[Suspicion]:
    """Without what is left of those whose mine has turned up."""
    solved = [set(each.cells) for each in known if any(cell in each.cells for cell in mined)]
    return [each for each in found if not any(cells.issuperset(each.cells) for cells in solved)]
