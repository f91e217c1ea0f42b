"""What a search has learned of each step, which spares it the plans that are likely to be worse.

A plan's score is roughly a sum over its steps, and a search proposes the same bad step again and
again. So each step keeps an estimate of its part, and the variance of that, as in a Kalman filter.
All is counted in the currency.
"""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position, Step, StepAction
from hexfront_ai.search.plans import STEPS_KEPT, Kept, Search, StepHistory, mix

DRAFTED, UNTRIED = 0.5, 2000.0
"""The first variance of a step. Those of a draft are what the others are measured from."""
_MOVE_NOISE, _ACTION_NOISE = 0.1, 2.0
"""The variance that the rest of a plan adds to a step's part."""
_PASSED_OVER = 0.1
"""Added each time that a step is not tried, so that in the end it is."""
_NEW_REPLY = 0.7
_LARGEST_GAIN = 12.0
"""A win or a loss would swamp all else that is known."""
_PROBES = 8


@kernel
def look_up_steps(pos: Position, search: Search, variance: float) -> None:
    """Find each step of TRIAL, which has just been played, or enter it with this variance."""
    counters = search.counters
    for index in range(counters.length):
        step = search.steps[index]
        key = _key(pos, step, index < counters.squad)
        row = search.entries[index] = _row_for(search, key)
        entry = search.history[row]
        if entry.key == key and entry.search == counters.searches + 1:
            entry.variance += _NEW_REPLY * max(0, counters.replies_known - entry.replies_known)
        else:
            entry.key, entry.search = key, counters.searches + 1
            entry.value, entry.variance = 0.0, variance
            entry.noise = _MOVE_NOISE if step.action == StepAction.WAIT else _ACTION_NOISE
        entry.replies_known = counters.replies_known


@kernel
def _key(pos: Position, step: Step, of_a_unit: bool) -> int:
    """An attack is another step if its target ends with other hp, as when friends join in."""
    key = mix(step.unit + 1 if of_a_unit else 0, step.action)
    if not of_a_unit:
        bought = step.target * len(pos.hexes) + step.to
        return mix(mix(key, step.site), bought if step.action == StepAction.BUY else 0)
    key = mix(key, step.to)
    if step.action == StepAction.ATTACK:
        return mix(mix(key, step.target), pos.units[step.target].hp)
    if step.action == StepAction.USE:
        return mix(mix(key, step.ability), step.aim)
    if step.action == StepAction.UNLOAD:
        for place in range(len(step.drops)):
            key = mix(key, step.drops[place])
    return key


@kernel
def _row_for(search: Search, key: int) -> int:
    """The row that has this key, or else a free one. In a full table, some step is forgotten."""
    row = mix(key, 0) >> 11
    for _ in range(_PROBES):
        row = (row + 1) % STEPS_KEPT
        entry = search.history[row]
        if entry.key == key or entry.search != search.counters.searches + 1:
            break
    return row


@kernel
def may_gain(search: Search, base: int, least: float) -> bool:
    """Whether TRIAL may gain this much over a kept plan. If so, `learn` must follow."""
    counters = search.counters
    for index in range(2 * counters.length):
        _of_either(search, base, index).sign += 1 if index < counters.length else -1
    same_power = search.plans[Kept.TRIAL].timing == search.plans[base].timing
    mean, variance = 0.0, _MOVE_NOISE if same_power else UNTRIED
    for index in range(2 * counters.length):
        entry = _of_either(search, base, index)
        mean += entry.sign * entry.value
        variance += abs(entry.sign) * (entry.variance + entry.noise)
    counters.foretold, counters.variance = mean, variance
    if mean + sqrt(variance) >= least:
        return True
    for index in range(2 * counters.length):
        entry = _of_either(search, base, index)
        entry.variance += _PASSED_OVER * (entry.sign > 0)
        entry.sign = 0
    return False


@kernel
def learn(search: Search, base: int, gain: float) -> None:
    """Share what was not foretold among the steps that differ, by how little was known of each."""
    counters = search.counters
    surprise = max(-_LARGEST_GAIN, min(_LARGEST_GAIN, gain)) - counters.foretold
    for index in range(2 * counters.length):
        entry = _of_either(search, base, index)
        if entry.sign:
            share = entry.variance / counters.variance
            entry.value += entry.sign * share * surprise
            entry.variance -= share * entry.variance
            entry.sign = 0


@kernel
def _of_either(search: Search, base: int, index: int) -> StepHistory:
    """Counting through the steps of TRIAL, and then through those of the kept plan."""
    length = search.counters.length
    return search.history[int(search.entries[index + (base - 1) * length * (index >= length)])]
