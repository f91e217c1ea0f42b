"""How picked hexes become a command. It knows only the mover's view, and nothing of drawing."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, filterfalse
from string import ascii_uppercase

from msgspec.structs import replace

from hexfront.rules.abilities import abilities_of, aims_from, perks_on_offer
from hexfront.rules.army import Unit
from hexfront.rules.arrivals import with_enemy_arrivals
from hexfront.rules.board import Cell
from hexfront.rules.check import action_refusal, attack_refusal, capture_refusal, site_refusal
from hexfront.rules.combat import Forecast, forecast, shield
from hexfront.rules.commands import Build, Command, Order, Refusal
from hexfront.rules.consequences import Consequences, consequences
from hexfront.rules.enemy_reach import EnemyReach
from hexfront.rules.events import Moved, Used
from hexfront.rules.legal import builds_at, targets_from
from hexfront.rules.movement import can_follow, reach, route
from hexfront.rules.repertoire import MERGE
from hexfront.rules.ruleset import Ability
from hexfront.rules.state import State
from hexfront.ui.battle.aiming import Aiming
from hexfront.ui.battle.threats import Danger, danger

Drops = tuple[tuple[int, Cell], ...]
Picked = Command | Refusal | None
"""A finished command, why the hex cannot be used, or None if the selection only moved on."""


@dataclass(frozen=True)
class Strike:
    """One way to attack."""

    attacker: Unit
    origin: Cell
    target: Unit
    forecast: Forecast
    """With the hp that any passive abilities take or give back."""

    @property
    def order(self) -> Order:
        return Order(self.attacker.id, self.origin, "attack", self.target.cell)


def lettered(strikes: list[Strike]) -> list[tuple[str, Strike]]:
    """What tells the entries of a menu apart, there and on the board. One alone needs nothing."""
    if len(strikes) == 1:
        return [("", strikes[0])]
    return list(zip(cycle(ascii_uppercase), strikes))


@dataclass
class Options:
    """All that a ready unit can do."""

    view: State
    unit: Unit
    _outcomes: dict[Order, Consequences] = field(default_factory=dict, compare=False)
    _uses: dict[Cell, dict[str, Order]] = field(default_factory=dict, compare=False)

    @cached_property
    def reach(self) -> dict[Cell, int]:
        return reach(self.view, self.unit)

    @cached_property
    def stops(self) -> list[Cell]:
        """The hexes in reach on which it could act, which a carrier's is not."""
        return list(filterfalse(self.boards_at, self.reach))

    @cached_property
    def danger(self) -> dict[Cell, Danger]:
        return danger(self.view, self.unit, self.stops)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """Those that it uses by an order, ready or not, without the perks on offer."""
        held, perks = abilities_of(self.view, self.unit), perks_on_offer(self.view, self.unit)
        return {n: each for n, each in held.items() if each.when == "ordered" and n not in perks}

    @cached_property
    def usable(self) -> list[str]:
        """The abilities that it could use somewhere in this turn."""
        return [n for n in self.abilities if any(self._can_use(n, stop) for stop in self.stops)]

    @cached_property
    def strikes(self) -> dict[Cell, list[Strike]]:
        """By the target's hex, the best first."""
        view, unit, found = self.view, self.unit, dict[Cell, list[Strike]]()
        for origin in self.stops:
            for target in targets_from(view, unit, origin):
                found.setdefault(target.cell, []).append(self._strike(origin, target))
        return {cell: sorted(found[cell], key=self._drawbacks) for cell in sorted(found)}

    @cached_property
    def ability_targets(self) -> dict[Cell, str]:
        """The units that a pick means an ability for, as it means an attack on others."""
        found: dict[Cell, str] = {}
        for name, ability in self.abilities.items():
            if ability.target in ("friend", "enemy") and name != MERGE:
                ways = Aiming(self.view, self.unit, name, self.stops).ways
                free = (c for c in ways if c not in self.reach and c not in self.strikes)
                found = dict.fromkeys(free, name) | found
        return found

    def uses_on(self, cell: Cell) -> dict[str, Order]:
        """By ability, the best way to use each of those that can be aimed at the unit there."""
        names = [n for n, each in self.abilities.items() if each.target in ("friend", "enemy")]
        if cell not in self._uses:
            origins = sorted(self.stops, key=self.exposure) if names else []
            ways = {n: Aiming(self.view, self.unit, n, origins).order_at(cell) for n in names}
            self._uses[cell] = {name: order for name, order in ways.items() if order}
        return self._uses[cell]

    def outcome(self, order: Order) -> Consequences:
        if order not in self._outcomes:
            self._outcomes[order] = consequences(self.view, order)
        return self._outcomes[order]

    def is_idle(self, order: Order) -> bool:
        """Whether a use would show no effect. The rules allow that of a search for hidden mines."""
        if "sweep" not in self.abilities[order.ability].verbs:
            return False
        return all(isinstance(event, Moved | Used) for event in self.outcome(order).events)

    @cached_property
    def ability_hp(self) -> dict[Cell, int]:
        """What each of the `ability_targets` would gain or lose."""
        found = {}
        for cell, name in self.ability_targets.items():
            order = Aiming(self.view, self.unit, name, self.stops).ways[cell][0]
            if target := self.view.army.at(cell):
                found[cell] = self.outcome(order).hp.get(target.id, 0)
        return found

    def usable_at(self, stop: Cell) -> list[str]:
        return [n for n in self.abilities if stop in self.stops and self._can_use(n, stop)]

    def boards_at(self, cell: Cell) -> bool:
        return cell != self.unit.cell and self.view.army.at(cell) is not None

    def strikes_from(self, origin: Cell) -> list[Strike]:
        return [each for ways in self.strikes.values() for each in ways if each.origin == origin]

    def captures_at(self, cell: Cell) -> bool:
        return not self.boards_at(cell) and not capture_refusal(self.view, self.unit, cell)

    def landings(self, at: Cell, passenger: Unit, drops: Drops = ()) -> list[Cell]:
        """Where the passenger could step off at `at`, after those already dropped."""

        def allowed(cell: Cell) -> bool:
            order = Order(self.unit.id, at, "unload", drops=(*drops, (passenger.id, cell)))
            return not action_refusal(self.view, self.unit, order)

        return list(filter(allowed, self.view.board.neighbours(at)))

    def exposure(self, stop: Cell) -> tuple[int, ...]:
        """Least for the safest hex, and among those for the nearest."""
        cover = shield(self.view, self.unit, self.view.kind(self.unit), stop)
        worst = self.danger.get(stop)
        losses = ((worst.plain or worst).hp, worst.hp) if worst else (0, 0)
        return *losses, -cover, self.reach[stop], stop

    def _drawbacks(self, strike: Strike) -> tuple[int, ...]:
        exchange = strike.forecast
        return -exchange.damage, exchange.return_damage, *self.exposure(strike.origin)

    def _can_use(self, name: str, stop: Cell) -> bool:
        return bool(aims_from(self.view, self.unit, stop, name))

    def _strike(self, origin: Cell, target: Unit) -> Strike:
        view, unit = self.view, self.unit
        strike = Strike(unit, origin, target, forecast(view, unit, origin, target))
        held = (*abilities_of(view, unit).values(), *abilities_of(view, target).values())
        if not any(each.when in ("attack", "kill", "attacked") for each in held):
            return strike
        hp = self.outcome(strike.order).hp
        dealt, taken = (max(0, -hp.get(each.id, 0)) for each in (target, unit))
        return Strike(unit, origin, target, Forecast(dealt, taken, strike.forecast.flank_percent))


@dataclass
class Selection:
    """A unit, then where it stops, then what it does; or a site, then a kind, then a place."""

    view: State
    options: Options | None = None
    stop: Cell | None = None
    """Where the unit would end its move, while the player chooses what it does there."""
    aim: Strike | None = None
    """An attack that awaits confirmation."""
    aiming: Aiming | None = None
    """An ability that has been chosen, from the stop or from anywhere in reach."""
    passenger: Unit | None = None
    """Who is stepping off, while the player chooses where."""
    drops: Drops = ()
    site: Cell | None = None
    kind: str | None = None
    browsed: str | None = None
    """The kind that is pointed at in the site's list."""
    builds: list[Build] = field(default_factory=list)
    traced: tuple[Cell, ...] = ()
    """The way that the pointer has come from the unit, as far as the unit could follow it."""

    @property
    def unit(self) -> Unit | None:
        return self.options.unit if self.options else None

    @cached_property
    def enemy_reach(self) -> EnemyReach:
        side = self.view.to_move
        return EnemyReach(with_enemy_arrivals(self.view, side), side)

    @cached_property
    def open_sites(self) -> list[Cell]:
        """Those at which something can be bought now."""
        view = self.view
        sites = (c for c in view.buildings_of(view.to_move) if not site_refusal(view, c))
        return [site for site in sites if builds_at(view, site)]

    @property
    def places(self) -> list[Cell]:
        """The hexes on offer for a passenger or a new unit."""
        if self.options and self.passenger and self.stop is not None:
            return self.options.landings(self.stop, self.passenger, self.drops)
        return [build.at for build in self.builds if build.kind == self.kind]

    def pick(self, cell: Cell) -> Picked:
        if self.site is not None and self.kind and cell in self.places:
            return Build(self.site, self.kind, cell)
        if self.passenger:
            return self._land(self.passenger, cell) if cell in self.places else Refusal.CANNOT_STAND
        if self.aiming:
            return self.aiming.order_at(cell) or self.aiming.refusal_at(cell)
        if self.options:
            return self._direct(self.options, cell)
        return self._begin(cell)

    def back(self) -> bool:
        """Take back the last choice. False if there was none."""
        if self.passenger or self.aiming:
            self.passenger = self.aiming = None
        elif self.stop is not None:
            self.stop, self.aim, self.drops = None, None, ()
        elif self.kind:
            self.kind = None
        elif self.options or self.site is not None:
            self.clear()
        else:
            return False
        return True

    def clear(self) -> None:
        self.options = self.stop = self.aim = self.passenger = self.site = self.kind = None
        self.aiming, self.drops, self.builds, self.traced = None, (), [], ()
        self.browsed = None

    def trace(self, cell: Cell) -> None:
        """The pointer has come to this hex."""
        if self.unit is None or self.stop is not None or self.aiming:
            return
        so_far = self.traced or (self.unit.cell,)
        if cell in so_far:
            self.traced = so_far[: so_far.index(cell) + 1]
        elif can_follow(self.view, self.unit, (*so_far, cell)):
            self.traced = (*so_far, cell)
        else:
            self.traced = route(self.view, self.unit, cell) or so_far

    def path_to(self, stop: Cell) -> tuple[Cell, ...]:
        assert self.unit
        if stop in self.traced:
            return self.traced[: self.traced.index(stop) + 1]
        return route(self.view, self.unit, stop) or ()

    def as_traced(self, order: Order) -> Order:
        """The order, by the way that is shown for it."""
        if self.unit is None or self.unit.id != order.unit:
            return order
        path = self.path_to(order.to)
        usual = path == route(self.view, self.unit, order.to)
        return order if usual else replace(order, via=path[1:-1])

    def select(self, unit: Unit) -> None:
        self.clear()
        self.options = Options(self.view, unit)

    def take_aim(self, strike: Strike) -> None:
        self.stop, self.aim, self.passenger, self.drops = strike.origin, strike, None, ()
        self.aiming = None

    def aim_ability(self, name: str) -> Cell:
        """For one that is usable. Gives the nearest hex at which it can be aimed."""
        options, view = self.options, self.view
        assert options
        if self.stop is None or self.aim or name not in options.usable_at(self.stop):
            self.stop, self.traced = None, ()
        origins = sorted(options.stops, key=options.exposure) if self.stop is None else [self.stop]
        self.aiming = Aiming(view, options.unit, name, origins)
        self.aim, self.passenger, self.drops = None, None, ()
        start = options.unit.cell if self.stop is None else self.stop
        return min(self.aiming.ways, key=lambda cell: (view.board.distance(start, cell), cell))

    def strike_at(self, cell: Cell | None) -> Strike | None:
        """The attack that picking this hex would make or propose."""
        if self.options is None or cell is None or self.aiming:
            return None
        ways = self.options.strikes.get(cell, [])
        return next((way for way in ways if way.origin == self.stop), ways[0] if ways else None)

    def use_at(self, cell: Cell) -> Order | None:
        """The use of an ability that picking this hex would propose, before the unit has moved."""
        options = self.options
        if options and self.stop is None and (name := options.ability_targets.get(cell)):
            return options.uses_on(cell)[name]
        return None

    def can_land(self) -> list[Unit]:
        """The passengers that could still step off at the stop."""
        options, stop = self.options, self.stop
        if options is None or stop is None:
            return []
        return [each for each in options.unit.cargo if options.landings(stop, each, self.drops)]

    def plain_order(self) -> Order:
        """What stopping means if nothing else is said: finish unloading, capture, or wait."""
        assert self.options and self.stop is not None
        unit, stop = self.options.unit, self.stop
        if self.drops:
            return Order(unit.id, stop, "unload", drops=self.drops)
        return Order(unit.id, stop, "capture" if self.options.captures_at(stop) else "wait")

    def open_site(self, site: Cell) -> Refusal | None:
        self.clear()
        refusal = site_refusal(self.view, site)
        if not refusal:
            self.site, self.builds = site, builds_at(self.view, site)
        return refusal

    def _begin(self, cell: Cell) -> Picked:
        view, unit = self.view, self.view.army.at(cell)
        self.clear()
        if unit and unit.side == view.to_move and not unit.acted:
            self.select(unit)
        elif site_refusal(view, cell) is not Refusal.NOT_YOUR_SITE:
            return self.open_site(cell)
        elif unit and unit.side == view.to_move:
            return Refusal.ALREADY_ACTED
        return None

    def _direct(self, options: Options, cell: Cell) -> Picked:
        view, unit, other = self.view, options.unit, self.view.army.at(cell)
        if strike := self.strike_at(cell):
            chosen = self.aim == strike or (self.aim is None and strike.origin == self.stop)
            if chosen and not self.drops:
                return strike.order
            self.take_aim(strike)
        elif cell == self.stop:
            return self.aim.order if self.aim else self.plain_order()
        elif cell in options.reach:
            return self._stop_at(options, cell)
        elif name := options.ability_targets.get(cell):
            if self.stop is not None and cell not in aims_from(view, unit, self.stop, name):
                self.stop = None
            self.aim_ability(name)
        elif other and not view.scenario.allied(other.side, unit.side):
            return attack_refusal(view, unit, unit.cell, cell)
        else:
            return self._begin(cell)
        return None

    def _stop_at(self, options: Options, cell: Cell) -> Picked:
        strikes, unit = options.strikes_from(cell), options.unit
        aimed = [each for each in strikes if self.aim and each.target == self.aim.target]
        self.stop, self.aim, self.drops = cell, aimed[0] if aimed else None, ()
        if self.view.army.at(cell) or strikes or options.captures_at(cell):
            return None
        if self.can_land() or options.usable_at(cell):
            return None
        self.stop = None
        return Order(unit.id, cell)

    def _land(self, passenger: Unit, cell: Cell) -> Picked:
        self.passenger, self.drops = None, (*self.drops, (passenger.id, cell))
        return None if self.can_land() else self.plain_order()
