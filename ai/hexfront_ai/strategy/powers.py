"""When to use an officer's power. A full charge gains nothing by waiting, so any use will do."""

from collections.abc import Iterator

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules import events as ev
from hexfront.rules.abilities import use_power
from hexfront.rules.army import Unit
from hexfront.rules.commands import UsePower
from hexfront.rules.powers import power_refusal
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
    if len(battle.ready) != (0 if "ready" in power.verbs else len(army)):
        return None
    gains = tuple(gain for gain in _gains(battle, army) if gain.value)
    if not gains:
        return None
    why = Reason(f"use {power.title}", status="chosen", children=gains)
    return Decision([UsePower()], view.memory, reasons=(why,))


def _gains(battle: BattleIndex, army: list[Unit]) -> Iterator[Reason]:
    state = battle.state
    events: list[ev.Event] = []
    powered = use_power(state, events)
    struck = [each for each in events if isinstance(each, ev.Struck)]
    yield Reason("funds", sum(each.amount for each in events if isinstance(each, ev.Paid)))
    yield Reason("hp regained", sum(each.hp for each in events if isinstance(each, ev.Repaired)))
    yield Reason(
        "hp off known enemies", sum(e.damage for e in struck if e.unit.side != state.to_move)
    )
    others = (ev.StatusChanged, ev.Resupplied, ev.WeatherChanged, ev.Destroyed)
    yield Reason("other changes", sum(isinstance(each, others) for each in events))
    for label, helped in (
        ("stronger units near the enemy", [u for u in army if powered.kind(u) != state.kind(u)]),
        (
            "units near the enemy that act again",
            [e.unit for e in events if isinstance(e, ev.Readied)],
        ),
    ):
        cells = tuple(unit.cell for unit in helped if _in_contact(battle, powered, unit))
        yield Reason(label, len(cells), cells)


def _in_contact(battle: BattleIndex, powered: State, unit: Unit) -> bool:
    span, board_index = powered.kind(unit).span, battle.board_index
    base = unit.cell - span * board_index.stride
    return bool(board_index.ring(unit.cell, 1, span, base) & cut(battle.foes, base))
