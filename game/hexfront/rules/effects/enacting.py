"""The one place where a shared effect is carried out, for an ability, a power or a trigger."""

from typing import assert_never, cast

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.effects import hexes, moving, units
from hexfront.rules.effects.scope import Scope
from hexfront.rules.formulas import MAX_HP, bounded_sum
from hexfront.rules.script import Effect, SharedVerb
from hexfront.rules.state import State
from hexfront.rules.vocabulary import form_of


def narrowed(state: State, effect: Effect, scope: Scope) -> Scope:
    """The scope, with only the units or the hexes to which the effect would do something."""
    chosen: list[Unit] = []
    cells: list[Cell] = []
    match verb := cast(SharedVerb, effect.what):
        case "heal":
            chosen = [unit for unit in scope.units if unit.hp < MAX_HP]
        case "strike":
            chosen = [unit for unit in scope.units if unit.hp > 1]
        case "ready":
            chosen = [unit for unit in scope.units if unit.acted]
        case "resupply":
            chosen = [unit for unit in scope.units if unit.shots]
        case "status":
            chosen = [u for u in scope.units if effect.amount or effect.name in dict(u.statuses)]
        case "push" | "pull":
            kinds = state.rules.units
            chosen = [u for u in scope.units if u.cell != scope.origin and kinds[u.kind].move]
        case "drop":
            chosen = [u for u in scope.units if moving.room_for(state, u.kind, scope.cells)]
        case "merge":
            chosen = [unit for unit in scope.units if units.can_merge(state, scope, unit)][:1]
        case "terrain":
            terrain, sites = state.board.terrain, state.board.sites
            cells = [c for c in scope.cells if terrain[c] != effect.name and c not in sites]
        case "mine":
            cells = [cell for cell in scope.cells if hexes.can_mine(state, scope, cell)]
        case "wreck":
            sites, held = state.board.sites, state.owners.get
            cells = [c for c in scope.cells if c in sites and not scope.is_friend(state, held(c))]
        case "spawn":
            cells = hexes.room_to_spawn(state, effect, scope)
        case "damage" | "destroy" | "learn" | "smoke" | "sweep" | "funds" | "weather":
            return scope
        case _:
            assert_never(verb)
    on_units = form_of(effect).acts_on == "units"
    return scope._replace(units=chosen) if on_units else scope._replace(cells=cells)


def would_act(state: State, effect: Effect, scope: Scope) -> bool:
    """Whether the effect would do anything. Sweeping is taken to, since mines are hidden."""
    scope, acts_on = narrowed(state, effect, scope), form_of(effect).acts_on
    return acts_on == "battle" or bool(scope.units if acts_on == "units" else scope.cells)


def enact(state: State, effect: Effect, whole: Scope, events: list[ev.Event]) -> State:
    """The state after one effect."""
    scope, amount = narrowed(state, effect, whole), effect.amount
    match verb := cast(SharedVerb, effect.what):
        case "heal":
            return units.heal(state, scope.units, amount, events)
        case "damage":
            return units.hurt(state, scope.units, amount, events, scope.user)
        case "strike":
            return units.strike(state, scope.units, amount, events)
        case "destroy":
            return units.take_off(state, scope.units, True, events)
        case "push" | "pull":
            return moving.shove(state, scope, amount if verb == "push" else -amount, events)
        case "drop":
            return moving.drop(state, scope, events)
        case "ready":
            return units.change(state, scope.units, ev.Readied, events, acted=False)
        case "resupply":
            return units.change(state, scope.units, ev.Resupplied, events, shots=0)
        case "status":
            return units.set_status(state, scope.units, effect.name, amount, events)
        case "merge":
            return units.merge(state, scope, events)
        case "learn":
            return units.learn(state, scope.units, effect.name, events)
        case "terrain":
            # A trigger also changes the ground under a building, where it is only a look.
            cells = whole.cells if scope.user is None else scope.cells
            return hexes.reshape(state, cells, effect.name, events)
        case "smoke":
            return hexes.lay_smoke(state, scope.cells, amount, events)
        case "mine":
            return hexes.lay_mines(state, scope, amount, events)
        case "sweep":
            return hexes.sweep(state, scope, events)
        case "wreck":
            return hexes.wreck(state, scope.cells, amount, events)
        case "spawn":
            return hexes.spawn(state, scope, effect.name, events)
        case "funds":
            had = state.sides[side := scope.side or 0].funds
            funds = bounded_sum(had, amount)
            events += [ev.Paid(side, funds - had)] * (funds != had)
            return state.with_side(side, funds=funds)
        case "weather":
            changed = replace(state, called_weather=(effect.name, state.after_rounds(amount)))
            events += [ev.WeatherChanged(effect.name)] * (effect.name != state.weather)
            return changed
        case _:
            assert_never(verb)
