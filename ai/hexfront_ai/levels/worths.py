"""What each unit and building is worth to a side, and why."""

from collections.abc import Iterator, Sequence

import numpy as np

from hexfront.players.decision import Reason
from hexfront.players.wording import figure
from hexfront.rules.army import Unit
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.scenario import SIDE_NAMES
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.terms import MIRRORED, TERMS
from hexfront_ai.planning import clauses
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.ledger import ValueLedger
from hexfront_ai.planning.parts import SLIGHT, UNIT_TERMS, by_feature, by_size
from hexfront_ai.profile.weights import Profile

_TOPICS = {
    "army": "its health, speed and weapons",
    "losses": "what it loses in the next round",
    "kills": "the damage that it deals in the next round",
    "exposure": "the fire that it is under",
    "threats": "what it threatens",
    "formation": "its place among friends",
    "captures": "its part in the races for buildings",
}
_SWAPS = {"we": "they", "our": "their", "ours": "theirs"}
_SWAPS |= {theirs: ours for ours, theirs in _SWAPS.items()}


def worths(
    profile: Profile, battle: BattleIndex, cache: SearchCache, mover: Unit | None
) -> tuple[Reason, ...]:
    """The enemy's count against the side. Of a large battle, those that are near the mover."""
    if profile.method == "wedge":
        return by_size(_by_price(battle, unit) for unit in battle.state.army)
    squad = [mover] if mover else battle.state.army.of_side(battle.side)[:1]
    evaluator = Evaluator(cache, battle, profile.search, squad)
    evaluator.judge(battle.side)
    ledger, (units, sites, *_) = evaluator.ledger(), evaluator.subjects
    lines = []
    for slot, (name, cell, _) in enumerate(units):
        unit, topics = battle.state.army.at(cell), by_size(_topics(ledger, slot))
        if profile.method == "squads" and unit and f"{unit.kind} at " in name:
            price = f"in R and in attacks, it has a price of {figure(battle.price(unit))}"
            topics += (Reason(price),)
        lines.append(Reason(name, float(ledger.units[slot].sum()), (cell,), None, topics))
    names = _as_we_see(ledger, clauses.SITE_NAMES)
    for (name, cell, _), values in zip(sites, ledger.sites, strict=True):
        lines.append(Reason(name, float(values.sum()), (cell,), None, by_feature(names, values)))
    whole = by_size(_of_the_whole(ledger))
    rest = Reason("what belongs to no one piece", float(ledger.rest.sum()), (), None, whole)
    return (*by_size(lines), rest)


def _by_price(battle: BattleIndex, unit: Unit) -> Reason:
    """`wedge` knows no other worth."""
    state, price = battle.state, battle.price(unit)
    colour = "" if unit.side == battle.side else f"{SIDE_NAMES[unit.side]} "
    sign, wounds = 1 if state.allied(unit.side, battle.side) else -1, 1 - unit.hp / MAX_HP
    parts = Reason("its price", sign * price), Reason("its wounds", -sign * price * wounds)
    name = f"{colour}{unit.kind} at {state.board.name(unit.cell)}"
    return Reason(name, sign * price * (1 - wounds), (unit.cell,), None, parts[: 1 + bool(wounds)])


def _topics(ledger: ValueLedger, slot: int) -> Iterator[Reason]:
    for term in np.unique(UNIT_TERMS).tolist():
        values, facts = ledger.units[slot] * (term == UNIT_TERMS), ledger.fighters["features"][slot]
        if features := by_feature(clauses.UNIT_NAMES, values, facts):
            label = _TOPICS.get(TERMS[term], TERMS[term])
            yield Reason(label, float(values.sum()), children=features)


def _of_the_whole(ledger: ValueLedger) -> Iterator[Reason]:
    for term, name in enumerate(TERMS):
        places = np.flatnonzero(ledger.terms == term).tolist()
        if abs(value := float(ledger.rest[places].sum())) > SLIGHT:
            names = _as_we_see(ledger, [clauses.name_in_rest(ledger, each) for each in places])
            label = MIRRORED.get(name, name) if ledger.mirrored else name
            yield Reason(label, value, children=by_feature(names, ledger.rest[places]))


def _as_we_see(ledger: ValueLedger, names: Sequence[str]) -> Sequence[str]:
    """A position is judged for the side that has just moved, which is mostly the enemy."""
    if not ledger.mirrored:
        return names
    return [" ".join(_SWAPS.get(word, word) for word in name.split()) for name in names]
