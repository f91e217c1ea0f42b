"""Marches, groups, sleep, and leaving the rest of a turn to the AI."""

from collections.abc import Mapping

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command, Order
from hexfront.rules.legal import ready_units
from hexfront.session.standing import Halt, StandingOrders
from hexfront.text.names import unit_noun
from hexfront.text.translation import tr, trn
from hexfront.ui.army.deputy import Deputy
from hexfront.ui.army.marks import group_marks, standing_tags, ways
from hexfront.ui.battle.addon import (
    Addon,
    CommandGiven,
    HexDragged,
    HexPicked,
    Input,
    Marks,
    Panels,
)
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.battle.hud import bar
from hexfront.ui.battle.selection import Selection
from hexfront.ui.kit.keys import ARMY
from hexfront.ui.kit.widgets.base import Callback

_LARGE_ARMY = 12
"""With fewer units, the way to a group is in the menu."""


class ArmyOrders(Addon):
    """The add-on for marches, groups, sleep and the deputy."""

    bindings = ARMY

    def __init__(self, host: BattleHost) -> None:
        self._host, self._orders = host, StandingOrders(host.client.standing)
        self._group: set[int] | None = None
        """The ids of the chosen units, while a group is being chosen."""
        self._deputy: Deputy | None = None
        self._served: Selection | None = None
        """The moment for which there is nothing more to do."""
        self._giving = False
        self._batch = 0
        """How many of the latest steps were given from here, and are undone as one."""

    @property
    def working(self) -> bool:
        selection = self._host.selection
        return selection is not None and selection is not self._served

    def actions(self) -> Mapping[str, Callback]:
        host = self._host
        if self._deputy:
            return {"back": self._dismiss_deputy}
        if not host.selection:
            return {}
        offered: dict[str, tuple[object, Callback]] = {
            "group": (True, self._toggle_group),
            "back": (self._group is not None, self._toggle_group),
            "group_all": (self._group is not None, self._choose_all),
            "sleep": (self._chosen, self._sleep_or_wake),
            "delegate": (host.game.local and self._awake, self._delegate),
            "undo": (self._batch and host.client.can_undo, self._undo_batch),
        }
        return {name: action for name, (possible, action) in offered.items() if possible}

    def intercept(self, given: Input) -> bool:
        if isinstance(given, CommandGiven) and not self._giving:
            self._batch, self._deputy, self._group = 0, None, None
            if isinstance(given.command, Order):
                self._orders.given.pop(given.command.unit, None)
        if self._group is None or not self._host.selection:
            return False
        if isinstance(given, HexPicked):
            self._pick(self._group, given.cell)
        elif isinstance(given, HexDragged) and given.cell is not None:
            self._group |= {unit.id for unit in self._within(given.start, given.cell)}
            self._host.changed()
        return isinstance(given, HexPicked | HexDragged)

    def on_position(self) -> None:
        if self._host.client.view.to_move not in self._host.client.own_sides:
            self._batch, self._deputy, self._group = 0, None, None

    def update(self, seconds: float) -> None:
        host, selection = self._host, self._host.selection
        if selection is None or not self.working:
            return
        view, step = selection.view, self._orders.next_step(selection.view)
        if isinstance(step, Halt):
            host.move_cursor(step.unit.cell)
            kind = unit_noun(step.unit)
            host.remark(tr("The {kind} awaits orders: an enemy is near.", kind=kind))
        elif step:
            self._give(step)
        elif not self._deputy:
            self._served = selection
        elif isinstance(order := self._deputy.next_order(view, self._orders.given), Order):
            self._give(order)
        elif order:
            self._dismiss_deputy()

    def marks(self) -> Marks:
        host, orders = self._host, self._orders
        scene, pointed = host.scene, host.scene.view.army.at(host.cursor)
        under = group_marks(scene, self._chosen) if self._group else []
        if self._group and not self._own(host.cursor):
            under += ways(scene, orders, self._chosen, host.cursor)
        elif pointed and pointed.side == host.viewpoint.viewer and pointed.id in orders.given:
            goal = orders.given[pointed.id].goal
            under += [] if goal is None else ways(scene, orders, [pointed], goal)
        tags = standing_tags(scene, orders, host.viewpoint.viewer)
        return Marks(under, tags, hides_reach=self._group is not None)

    def panels(self) -> Panels:
        host = self._host
        if self._deputy:
            words = host.hint_line(tr("Your officer is moving the rest."))
            return Panels(bottom_bar=bar(words, host.button("back", tr("Stop"))))
        if self._group is None:
            view = host.client.view
            large = host.selection and view.army.counts[view.to_move] >= _LARGE_ARMY
            return Panels(offered=[host.button("group")] if large else [])
        hint = tr("Click your units, or drag a box round them.")
        if chosen := self._chosen:
            hint = trn(
                "{number} unit chosen. Click a hex to march there.",
                "{number} units chosen. Click a hex to march there.",
                len(chosen),
            )
        return Panels(
            bottom_bar=bar(
                host.hint_line(hint),
                host.button("group_all"),
                host.button("sleep", tr("Wake") if chosen and not self._any_awake else ""),
                host.button("delegate") if host.game.local else None,
                host.button("group", tr("Done"), primary=True),
            )
        )

    @property
    def _chosen(self) -> list[Unit]:
        if self._group is None:
            return [unit for unit in [self._host.selected] if unit]
        return list(filter(None, map(self._host.client.view.army.get, sorted(self._group))))

    @property
    def _any_awake(self) -> bool:
        return any(unit.id not in self._orders.given for unit in self._chosen)

    @property
    def _awake(self) -> list[Unit]:
        return [u for u in ready_units(self._host.client.view) if u.id not in self._orders.given]

    def _own(self, cell: Cell) -> Unit | None:
        view = self._host.client.view
        unit = view.army.at(cell)
        return unit if unit and unit.side == view.to_move else None

    def _within(self, corner: Cell, opposite: Cell) -> list[Unit]:
        view = self._host.client.view
        spans = [sorted(pair) for pair in zip(*map(view.board.at, (corner, opposite)), strict=True)]
        return [
            unit
            for unit in view.army.of_side(view.to_move)
            if all(a <= at <= b for at, (a, b) in zip(view.board.at(unit.cell), spans, strict=True))
        ]

    def _toggle_group(self) -> None:
        self._group = {unit.id for unit in self._chosen} if self._group is None else None
        self._deselect()

    def _choose_all(self) -> None:
        self._group = {unit.id for unit in self._awake}

    def _pick(self, group: set[int], cell: Cell) -> None:
        host = self._host
        if unit := self._own(cell):
            group ^= {unit.id}
            host.window.play("select")
        elif chosen := self._chosen:
            stuck = sum(not self._orders.march(host.client.view, each, cell) for each in chosen)
            if stuck:
                words = trn(
                    "{number} unit cannot get there.", "{number} units cannot get there.", stuck
                )
                host.remark(words)
            if stuck < len(chosen):
                self._group, self._served, self._batch = None, None, 0

    def _sleep_or_wake(self) -> None:
        sleeping = self._any_awake
        for unit in self._chosen:
            if sleeping:
                self._orders.sleep(self._host.client.view, unit)
            else:
                del self._orders.given[unit.id]
        self._group = None
        self._deselect()

    def _delegate(self) -> None:
        if debug := self._host.client.debug:
            debug.note_aid("deputy")
        self._deputy, self._group, self._served, self._batch = Deputy(), None, None, 0
        self._deselect()

    def _dismiss_deputy(self) -> None:
        self._deputy = None
        self._host.changed()

    def _deselect(self) -> None:
        if self._host.selection:
            self._host.selection.clear()

    def _give(self, command: Command) -> None:
        self._served, self._giving, self._batch = self._host.selection, True, self._batch + 1
        try:
            self._host.give(command)
        finally:
            self._giving = False

    def _undo_batch(self) -> None:
        client = self._host.client
        while self._batch and client.can_undo:
            self._batch -= 1
            client.undo()
        self._batch = 0
