"""A small network that adds what a unit's features are worth together, beyond their sum.

A blow in the greedy reply matters if the unit is outnumbered, and hardly if its friends would make
the enemy pay. No weight for each feature can say that. The network has one layer of neurons, the
same for every unit, and what it adds is shared out exactly among the features that caused it.
"""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import NOBODY, Position
from hexfront_ai.evaluation.context import US, Context, Fighter, Network, sign_of
from hexfront_ai.profile.features import (
    BATTLE_INPUTS,
    FIRST_BATTLE_INPUT,
    TRAITS,
    UNIT_FEATURES,
    NetworkRow,
    Trait,
    UnitFactor,
    UnitFeature,
)

_NATURE = UnitFeature.CUT_OFF + 1
"""The features before this say what a unit is, and the rest where it stands and how it fares."""


@kernel
def weigh_together(pos: Position, ctx: Context) -> float:
    """What the network adds to our lead, in the currency. All features must have been written."""
    network, lead = ctx.network, 0.0
    _begin(network, network.shared)
    battle = ctx.features[FIRST_BATTLE_INPUT:]
    _add(network, network.shared, NetworkRow.BATTLE, battle, BATTLE_INPUTS)
    for slot in range(pos.turn.slots):
        fighter = ctx.fighters[slot]
        if fighter.camp != NOBODY:
            _excite(network, fighter)
            for neuron in range(len(network.sums)):
                network.sums[neuron] = max(0.0, network.sums[neuron]) * _pull(
                    network, fighter, neuron
                )
            lead += sign_of(fighter) * _total(network.sums)
    return lead


@kernel
def share_out(pos: Position, ctx: Context, values: Floats) -> None:
    """After `weigh_together`, add to the value of each feature its share, in units of cost.

    A unit's health gets what the network gives it by its nature alone. Each neuron's change from
    there goes to the other features, in proportion to how far each has moved it.
    """
    network, neurons = ctx.network, len(ctx.network.sums)
    for slot in range(pos.turn.slots):
        fighter = ctx.fighters[slot]
        if fighter.camp == NOBODY:
            continue
        _excite(network, fighter)
        slopes, money = network.slopes, sign_of(fighter) * ctx.viewpoint.currency
        _begin(network, slopes)
        _add(network, slopes, NetworkRow.TRAITS, fighter.traits, TRAITS)
        _add(network, slopes, NetworkRow.FEATURES, fighter.features, _NATURE)
        for neuron in range(neurons):
            rest, now = slopes[neuron], network.sums[neuron]
            pull = money * _pull(network, fighter, neuron)
            fighter.shares[UnitFeature.HEALTH] += pull * max(0.0, rest)
            rise = max(0.0, now) - max(0.0, rest)
            slopes[neuron] = pull * rise / (now - rest) if rise else 0.0
        for feature in range(_NATURE, UNIT_FEATURES):
            slope = _slope(network, NetworkRow.FEATURES + feature)
            fighter.shares[feature] = fighter.features[feature] * slope
        first = UNIT_FEATURES * (UnitFactor.OURS if fighter.camp == US else UnitFactor.THEIRS)
        for feature in range(UNIT_FEATURES):
            values[first + feature] += fighter.shares[feature]
        for index in range(BATTLE_INPUTS):
            slope = _slope(network, NetworkRow.BATTLE + index)
            values[FIRST_BATTLE_INPUT + index] += ctx.features[FIRST_BATTLE_INPUT + index] * slope


@kernel
def _excite(network: Network, fighter: Fighter) -> None:
    """Leave in `sums` what each neuron gets from this unit, and from the battle as a whole."""
    for neuron in range(len(network.sums)):
        network.sums[neuron] = network.shared[neuron]
    _add(network, network.sums, NetworkRow.TRAITS, fighter.traits, TRAITS)
    _add(network, network.sums, NetworkRow.FEATURES, fighter.features, UNIT_FEATURES)


@kernel
def _begin(network: Network, sums: Floats) -> None:
    for neuron in range(len(sums)):
        sums[neuron] = network.weights[NetworkRow.BIAS * len(sums) + neuron]


@kernel
def _add(
    network: Network, sums: Floats, row: int, inputs: Floats | list[float], count: int
) -> None:
    """Add so many inputs, by the weights from this row on. Four at a time spares stores."""
    width = len(sums)
    for quartet in range(count >> 2):
        first = 4 * quartet
        weights = network.weights[(row + first) * width :]
        a, b, c, d = inputs[first], inputs[first + 1], inputs[first + 2], inputs[first + 3]
        for neuron in range(width):
            pair = a * weights[neuron] + b * weights[width + neuron]
            other = c * weights[2 * width + neuron] + d * weights[3 * width + neuron]
            sums[neuron] += pair + other
    for index in range(count & ~3, count):
        weights, each = network.weights[(row + index) * width :], inputs[index]
        for neuron in range(width):
            sums[neuron] += each * weights[neuron]


@kernel
def _pull(network: Network, fighter: Fighter, neuron: int) -> float:
    """What one point of a neuron adds to this unit's worth."""
    width, weights = len(network.sums), network.weights
    by_cost = weights[NetworkRow.BY_COST * width + neuron]
    return float(fighter.traits[Trait.COST] * by_cost + weights[NetworkRow.FLAT * width + neuron])


@kernel
def _slope(network: Network, row: int) -> float:
    """What one point of this row's input adds, through all the neurons."""
    total, width = 0.0, len(network.slopes)
    for neuron in range(width):
        total += network.slopes[neuron] * network.weights[row * width + neuron]
    return total


@kernel
def _total(numbers: Floats) -> float:
    """Four running sums, in an order that is the same on every machine."""
    a = b = c = d = 0.0
    for quartet in range(len(numbers) >> 2):
        a, b = a + numbers[4 * quartet], b + numbers[4 * quartet + 1]
        c, d = c + numbers[4 * quartet + 2], d + numbers[4 * quartet + 3]
    return (a + b) + (c + d)
