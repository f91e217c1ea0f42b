"""What boarding and unloading are worth."""

from collections.abc import Iterator

from hexfront.rules.army import Unit
from hexfront.rules.commands import Order
from hexfront.rules.movement import can_board, route
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, flags, members, spread
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.analysis.paths import Course
from hexfront_ai.analysis.shores import connects, landing_region
from hexfront_ai.profile.weights import TransportWeights
from hexfront_ai.ratings.options import Option


def carriers_at_hand(battle: BattleIndex, unit: Unit) -> Iterator[Unit]:
    """Those with room for the unit, beside ground that it can enter in this turn."""
    reach = battle.reach(unit)
    beside = spread(reach.walked, battle.board_index.stride) & cut(battle.carriers, reach.base)
    carriers = map(battle.unit_on, members(beside, reach.base))
    return (carrier for carrier in carriers if can_board(battle.state, unit, carrier))


def boardings(
    battle: BattleIndex, unit: Unit, course: Course, weights: TransportWeights
) -> list[Option]:
    """Board the carrier that the unit came for, or a quicker one when the goal is far."""
    state, kind = battle.state, battle.state.kind(unit)
    options = []
    for carrier in carriers_at_hand(battle, unit):
        hitches = (
            not carrier.acted
            and state.kind(carrier).move > kind.move
            and state.kind(carrier).domain != "sea"
            and course.cost > weights.walk_turns * kind.move
            and connects(battle, carrier, unit, course.goal.cell)
        )
        if (course.goal.cell == carrier.cell or hitches) and route(state, unit, carrier.cell):
            options.append(Option(Order(unit.id, carrier.cell), {"board": weights.board}))
    return options


def unloadings(
    battle: BattleIndex,
    carrier: Unit,
    reach: Reach,
    course: Course | None,
    weights: TransportWeights,
) -> list[Option]:
    """Unload about as near the goal as the carrier can get; with no goal, anywhere."""
    state, board = battle.state, battle.state.board
    aim = course.goal.cell if course else carrier.cell
    lead = state.kind(carrier.cargo[0])
    near_enough, land = board.size, None
    if course:
        end = course.path[-1] if course.path else carrier.cell
        near_enough = max(lead.move, board.distance(end, aim) + 1)
        land = flags(landing_region(battle, carrier.cargo[0], aim), board.size)
    options = []
    for cell in members(reach.stands, reach.base):
        if board.distance(cell, aim) > near_enough + 1:
            continue
        spots = [
            spot
            for spot in board.neighbours(cell)
            if (spot == carrier.cell or not state.army.at(spot)) and (land is None or land[spot])
        ]
        spots.sort(key=lambda spot: board.distance(spot, aim))
        drops = []
        for passenger in carrier.cargo:
            fits = (s for s in spots if state.scenario.ground.can_stand(state.kind(passenger), s))
            if (spot := next(fits, None)) is not None:
                spots.remove(spot)
                drops.append((passenger.id, spot))
        if drops:
            closeness = 1 - board.distance(drops[0][1], aim) / (4 * near_enough + 8)
            order = Order(carrier.id, cell, "unload", drops=tuple(drops))
            options.append(Option(order, {"unload": weights.unload * len(drops) * closeness}))
    return options
