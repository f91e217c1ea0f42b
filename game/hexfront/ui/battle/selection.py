"""How picked hexes become a command. It knows only the mover's view, and nothing of drawing."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, filterfalse
from string import ascii_uppercase

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import action_refusal, attack_refusal, capture_refusal, site_refusal
from hexfront.rules.combat import Forecast, forecast
from hexfront.rules.commands import Build, Command, Order, Refusal
from hexfront.rules.enemy_reach import EnemyReach
from hexfront.rules.legal import builds_at, targets_from
from hexfront.rules.movement import can_follow, reach, route
from hexfront.rules.state import State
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

    @cached_property
    def reach(self) -> dict[Cell, int]:
        return reach(self.view, self.unit)

    @cached_property
    def danger(self) -> dict[Cell, Danger]:
        return danger(self.view, self.unit)

    @cached_property
    def strikes(self) -> dict[Cell, list[Strike]]:
        """By the target's hex, the best first."""
        view, unit, found = self.view, self.unit, dict[Cell, list[Strike]]()
        for origin in filterfalse(self.boards_at, self.reach):
            for target in targets_from(view, unit, origin):
                strike = Strike(unit, origin, target, forecast(view, unit, origin, target))
                found.setdefault(target.cell, []).append(strike)
        return {cell: sorted(found[cell], key=self._drawbacks) for cell in sorted(found)}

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

    def _drawbacks(self, strike: Strike) -> tuple[int, ...]:
        exchange, origin = strike.forecast, strike.origin
        cover = self.view.scenario.ground.cover[self.view.kind(self.unit).unit_class][origin]
        exposure = self.danger[origin].hp if origin in self.danger else 0
        return (
            -exchange.damage,
            exchange.return_damage,
            exposure,
            -cover,
            self.reach[origin],
            origin,
        )


@dataclass
class Selection:
    """A unit, then where it stops, then what it does; or a site, then a kind, then a place."""

    view: State
    options: Options | None = None
    stop: Cell | None = None
    """Where the unit would end its move, while the player chooses what it does there."""
    aim: Strike | None = None
    """An attack that awaits confirmation."""
    passenger: Unit | None = None
    """Who is stepping off, while the player chooses where."""
    drops: Drops = ()
    site: Cell | None = None
    kind: str | None = None
    builds: list[Build] = field(default_factory=list)
    traced: tuple[Cell, ...] = ()
    """The way that the pointer has come from the unit, as far as the unit could follow it."""

    @property
    def unit(self) -> Unit | None:
        return self.options.unit if self.options else None

    @cached_property
    def enemy_reach(self) -> EnemyReach:
        return EnemyReach(self.view, self.view.to_move)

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
        if self.options:
            return self._direct(self.options, cell)
        return self._begin(cell)

    def back(self) -> bool:
        """Take back the last choice. False if there was none."""
        if self.passenger:
            self.passenger = None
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
        self.drops, self.builds, self.traced = (), [], ()

    def trace(self, cell: Cell) -> None:
        """The pointer has come to this hex."""
        if self.unit is None or self.stop is not None:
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

    def strike_at(self, cell: Cell | None) -> Strike | None:
        """The attack that picking this hex would make or propose."""
        ways = self.options.strikes.get(cell, []) if self.options and cell is not None else []
        return next((way for way in ways if way.origin == self.stop), ways[0] if ways else None)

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
        elif other and not view.scenario.allied(other.side, unit.side):
            return attack_refusal(view, unit, unit.cell, cell)
        else:
            return self._begin(cell)
        return None

    def _stop_at(self, options: Options, cell: Cell) -> Picked:
        strikes, unit = options.strikes_from(cell), options.unit
        aimed = [each for each in strikes if self.aim and each.target == self.aim.target]
        self.stop, self.aim, self.drops = cell, aimed[0] if aimed else None, ()
        if self.view.army.at(cell) or strikes or options.captures_at(cell) or self.can_land():
            return None
        self.stop = None
        return Order(unit.id, cell)

    def _land(self, passenger: Unit, cell: Cell) -> Picked:
        self.passenger, self.drops = None, (*self.drops, (passenger.id, cell))
        return None if self.can_land() else self.plain_order()
