"""When to use an officer's power. A full charge gains nothing by waiting, so any use will do."""

from collections.abc import Iterator

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.commands import UsePower
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.powers import power_refusal
from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Power
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut


def power_decision(view: View, battle: BattleIndex) -> Decision | None:
    """Before the turn's first order; or, for a power that readies units, after its last."""
    state = view.state
    officer = state.scenario.officer(state.to_move)
    if officer is None or view.unit is not None or power_refusal(state):
        return None
    power = officer.power
    army = state.army.of_side(state.to_move)
    if len(battle.ready) != (0 if power.readies else len(army)):
        return None
    gains = tuple(gain for gain in _gains(battle, army, power) if gain.value)
    if not gains:
        return None
    why = Reason(f"use {power.title}", status="chosen", children=gains)
    return Decision([UsePower()], view.memory, reasons=(why,))


def _gains(battle: BattleIndex, army: list[Unit], power: Power) -> Iterator[Reason]:
    state = battle.state
    enemies = [unit for unit in state.army if not state.allied(unit.side, state.to_move)]
    powered = state.with_side(state.to_move, powered=True)
    yield Reason("funds", power.funds)
    yield Reason("hp regained", sum(min(power.heal, MAX_HP - unit.hp) for unit in army))
    yield Reason("hp off known enemies", sum(min(power.strike, unit.hp - 1) for unit in enemies))
    for label, helped in (
        ("stronger units near the enemy", [u for u in army if powered.kind(u) != state.kind(u)]),
        (
            "units near the enemy that act again",
            [u for u in army if is_among(u.kind, state.rules.units[u.kind], power.readies)],
        ),
    ):
        cells = tuple(unit.cell for unit in helped if _in_contact(battle, powered, unit))
        yield Reason(label, len(cells), cells)


def _in_contact(battle: BattleIndex, powered: State, unit: Unit) -> bool:
    span, board_index = powered.kind(unit).span, battle.board_index
    base = unit.cell - span * board_index.stride
    return bool(board_index.ring(unit.cell, 1, span, base) & cut(battle.foes, base))
