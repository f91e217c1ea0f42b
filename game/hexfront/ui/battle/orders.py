"""A human's turn: what each key, click and button does to the selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import site_refusal
from hexfront.rules.commands import EndTurn, Refusal, UsePower
from hexfront.rules.legal import ready_units, targets_from
from hexfront.rules.movement import reach
from hexfront.rules.powers import power_refusal
from hexfront.rules.state import State
from hexfront.text.names import capital
from hexfront.text.refusals import refusal_text
from hexfront.text.translation import tr, trn
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.battle.selection import Options, Picked, Selection
from hexfront.ui.kit.widgets.base import Callback

T = TypeVar("T")


class OrderInput:
    """A human's keys and clicks as orders. It is made afresh for each position."""

    def __init__(self, host: BattleHost, last_selected: Callable[[], int]) -> None:
        self._host, self._last_selected = host, last_selected
        self.selection = Selection(host.client.view)
        view = self.selection.view
        self._charged = not power_refusal(view)
        self._sites = [c for c in view.buildings_of(view.to_move) if not site_refusal(view, c)]

    @property
    def ready(self) -> list[Unit]:
        """Less those that sleep or march."""
        standing = self._host.client.standing
        return [unit for unit in ready_units(self.selection.view) if unit.id not in standing]

    def actions(self) -> dict[str, Callback]:
        selection, options = self.selection, self.selection.options
        offered: dict[str, tuple[object, Callback]] = {
            "back": (selection.options or selection.site is not None, selection.back),
            "next_unit": (self.ready, partial(self._next_unit, 1)),
            "previous_unit": (self.ready, partial(self._next_unit, -1)),
            "next_target": (selection.aiming or (options and options.strikes), self._next_target),
            "next_ability": (options and options.usable, self._next_ability),
            "next_site": (self._sites, self._next_site),
            "power": (self._charged, partial(self._host.give, UsePower())),
            "end_turn": (True, self._ask_to_end_turn),
        }
        return {name: action for name, (possible, action) in offered.items() if possible}

    def pick(self, cell: Cell) -> None:
        self._follow(self.selection.pick(cell))

    def _follow(self, picked: Picked) -> None:
        host = self._host
        if isinstance(picked, Refusal):
            host.window.play("refuse")
            host.remark(f"{capital(refusal_text(picked))}.")
        elif picked:
            host.give(picked)
        elif self.selection.options or self.selection.site is not None:
            host.window.play("select")

    def _next_unit(self, step: int) -> None:
        present = self.selection.unit
        if present in self.ready:
            unit = self.ready[(self.ready.index(present) + step) % len(self.ready)]
        else:
            last = self._last_selected()
            later = [each for each in self.ready if each.id > last] if step > 0 else []
            unit = later[0] if later else self.ready[0 if step > 0 else -1]
        self.selection.select(unit)
        scene = self._host.scene
        scene.camera.reveal(*map(scene.grid.centre, reach(self.selection.view, unit)))
        self._host.move_cursor(unit.cell)
        self._follow(None)

    def _next_target(self) -> None:
        selection = self.selection
        assert selection.options
        if selection.aiming:
            self._host.move_cursor(_after(sorted(selection.aiming.ways), self._host.cursor))
            return
        aimed = selection.aim.target.cell if selection.aim else None
        cell = _after(list(selection.options.strikes), aimed)
        selection.take_aim(selection.options.strikes[cell][0])
        self._host.move_cursor(cell)

    def _next_ability(self) -> None:
        selection = self.selection
        assert selection.options
        name = _after(selection.options.usable, selection.aiming.name if selection.aiming else None)
        self._host.move_cursor(selection.aim_ability(name))

    def _next_site(self) -> None:
        site = _after(self._sites, self.selection.site)
        self._host.move_cursor(site)
        self._follow(self.selection.open_site(site))

    def _ask_to_end_turn(self) -> None:
        host, view = self._host, self.selection.view
        self.selection.clear()
        idle = [u for u in self.ready if _has_a_use(view, u)]
        unused = self.selection.open_sites
        end = partial(host.give, EndTurn())
        if not (idle or unused or self._charged) or not host.window.settings.warn_of_idle_units:
            return end()
        units = trn("{number} unit can still act.", "{number} units can still act.", len(idle))
        sites = trn(
            "You can still build at {number} site.",
            "You can still build at {number} sites.",
            len(unused),
        )
        lines = [units] * bool(idle) + [sites] * bool(unused)
        lines += [tr("Your officer's power is charged.")] * self._charged
        show: Callback = partial(self._next_unit, 1) if idle else self._next_site
        if not (idle or unused):
            show = host.actions()["officers"]
        answers: list[tuple[str, Callback]] = [(tr("Show me"), show), (tr("End turn"), end)]
        return host.notify(tr("End the turn?"), " ".join(lines), answers)


def _has_a_use(view: State, unit: Unit) -> bool:
    """One that cannot move is worth a warning only if there is something to do where it stands."""
    moves = unit.stance != "hold" and view.kind(unit).move
    return bool(moves or targets_from(view, unit, unit.cell) or Options(view, unit).usable)


def _after(items: Sequence[T], present: T | None) -> T:
    return items[(items.index(present) + 1) % len(items)] if present in items else items[0]
