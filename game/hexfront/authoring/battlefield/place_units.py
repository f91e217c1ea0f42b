"""Putting units on the board, into their carriers or into reserve."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.authoring.battlefield.pieces import Posting
from hexfront.authoring.battlefield.problems import Problems
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.scenario import Scenario
from hexfront.rules.script import name_key
from hexfront.rules.state import Arrival


def place_units(
    postings: Sequence[Posting], scenario: Scenario, problems: Problems
) -> tuple[list[Unit], list[Arrival]]:
    placed = _numbered(postings, scenario)
    hosts: dict[Cell, list[int]] = {}
    standing: dict[Cell, Posting] = {}
    units: dict[int, Unit] = {}
    for index, (posting, unit) in enumerate(placed):
        if posting.aboard:
            continue
        units[index] = _check_footing(posting, unit, scenario, problems)
        hosts.setdefault(unit.cell, []).append(index)
        if (
            not posting.arrives
            and (other := standing.setdefault(unit.cell, posting)) is not posting
        ):
            problems.error(
                f"The {other.piece} and the {posting.piece} share a hex. "
                'Move one, or set "aboard" on a passenger.'
            )
    for index, (posting, unit) in enumerate(placed):
        if not posting.aboard:
            continue
        offers = [
            host
            for host in hosts.get(unit.cell, ())
            if _takes(units[host], unit, scenario)
            and posting.arrives in (None, placed[host][0].arrives)
        ]
        if offers:
            # Among carriers that share a hex: one that arrives with it, written just before it.
            host = min(
                offers,
                key=lambda h: (placed[h][0].arrives != posting.arrives, h > index, abs(h - index)),
            )
            units[host] = replace(units[host], cargo=(*units[host].cargo, unit))
        else:
            problems.error(
                f'The {posting.piece} is "aboard", but no carrier of its side on that hex has room '
                'for a unit of its class. Put it on one, or clear "aboard".'
            )
    rounds = {index: placed[index][0].arrives for index in units}
    return (
        [unit for index, unit in units.items() if not rounds[index]],
        [_arrival(due, unit) for index, unit in units.items() if (due := rounds[index])],
    )


def _arrival(due: int | str, unit: Unit) -> Arrival:
    return Arrival(due, unit) if isinstance(due, int) else Arrival(0, unit, name_key(due))


def _numbered(postings: Sequence[Posting], scenario: Scenario) -> list[tuple[Posting, Unit]]:
    """Those on the board, with their cells and ids."""
    serials = [0, 0, 0, 0]
    for posting in postings:
        if (serial := posting.piece.serial) is not None:
            serials[posting.unit.side] = max(serials[posting.unit.side], serial + 1)
    placed, taken = [], set()
    for posting in postings:
        side, serial = posting.unit.side, posting.piece.serial
        if serial is None or (side, serial) in taken:
            serial = serials[side]
            serials[side] += 1
        taken.add((side, serial))
        if (cell := scenario.board.find(posting.piece.at)) is not None:
            placed.append((posting, replace(posting.unit, id=unit_id(side, serial), cell=cell)))
    return placed


def _takes(carrier: Unit, passenger: Unit, scenario: Scenario) -> bool:
    kinds = scenario.rules.units
    kind = kinds[carrier.kind]
    return (
        carrier.side == passenger.side
        and len(carrier.cargo) < kind.capacity
        and kinds[passenger.kind].unit_class in kind.carries
    )


def _check_footing(posting: Posting, unit: Unit, scenario: Scenario, problems: Problems) -> Unit:
    board, kind = scenario.board, scenario.rules.units[unit.kind]
    site = board.sites.get(unit.cell)
    changes = (
        each.subject.cells or () for each in scenario.script.effects if each.what == "terrain"
    )
    if not scenario.ground.can_stand(kind, unit.cell) and not (
        posting.arrives and any(unit.cell in cells for cells in changes)
    ):
        ground = site.kind if site else board.terrain[unit.cell]
        problems.error(
            f"The {posting.piece} cannot stand on the {ground}. Move it, or change the ground."
        )
    if unit.capture_progress and not (site and kind.captures):
        problems.warning(
            f'The "capture_progress" of the {posting.piece} is ignored: it is capturing nothing.'
        )
        return replace(unit, capture_progress=0)
    return unit
