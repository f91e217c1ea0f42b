"""A human's turn: what each key, click and button does to the selection and the match."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexfront.rules.board import Cell
from hexfront.rules.check import site_refusal
from hexfront.rules.commands import Command, EndTurn, Refusal
from hexfront.rules.legal import builds_at, ready_units, targets_from
from hexfront.rules.movement import reach
from hexfront.text.grammar import counted
from hexfront.text.names import title
from hexfront.text.refusals import refusal_text
from hexfront.ui.battle.selection import Picked, Selection
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.screen import BattleScreen


class Orders:
    """Made afresh for each moment at which a human is to move."""

    def __init__(self, screen: "BattleScreen") -> None:
        self._screen, self._match = screen, screen.match
        self.selection = Selection(screen.view)
        view = self.selection.view
        self.ready = ready_units(view)
        self._sites = [c for c in view.buildings_of(view.to_move) if not site_refusal(view, c)]

    def actions(self) -> dict[str, Callback]:
        selection, match = self.selection, self._match
        offered: dict[str, tuple[object, Callback]] = {
            "back": (selection.options or selection.site is not None, selection.back),
            "next_unit": (self.ready, partial(self._next_unit, 1)),
            "previous_unit": (self.ready, partial(self._next_unit, -1)),
            "next_target": (selection.options and selection.options.strikes, self._next_target),
            "next_site": (self._sites, self._next_site),
            "undo": (match.can_undo, partial(self._time_travel, match.undo)),
            "redo": (match.can_redo, partial(self._time_travel, match.redo)),
            "end_turn": (True, self._ask_to_end_turn),
        }
        return {name: action for name, (possible, action) in offered.items() if possible}

    def pick(self, cell: Cell) -> None:
        self._follow(self.selection.pick(cell))

    def give(self, command: Command) -> None:
        screen = self._screen
        if all(addon.allows_command(command) for addon in screen.addons):
            screen.carry_out(self._match.command(command))
        else:
            self.selection.clear()
            screen.window.play("refuse")

    def _follow(self, picked: Picked) -> None:
        screen = self._screen
        if isinstance(picked, Refusal):
            screen.window.play("refuse")
            screen.remark(f"{title(refusal_text(picked))}.")
        elif picked:
            self.give(picked)
        elif self.selection.options or self.selection.site is not None:
            screen.window.play("select")

    def _next_unit(self, step: int) -> None:
        present = self.selection.unit
        if present in self.ready:
            unit = self.ready[(self.ready.index(present) + step) % len(self.ready)]
        else:
            last = self._screen.last_selected
            later = [each for each in self.ready if each.id > last] if step > 0 else []
            unit = later[0] if later else self.ready[0 if step > 0 else -1]
        self.selection.select(unit)
        scene = self._screen.scene
        scene.camera.reveal(*map(scene.grid.centre, reach(self.selection.view, unit)))
        self._screen.move_cursor(unit.cell)
        self._follow(None)

    def _next_target(self) -> None:
        selection = self.selection
        assert selection.options
        cell = _after(
            list(selection.options.strikes), selection.aim.target.cell if selection.aim else None
        )
        selection.take_aim(selection.options.strikes[cell][0])
        self._screen.move_cursor(cell)

    def _next_site(self) -> None:
        site = _after(self._sites, self.selection.site)
        self._screen.move_cursor(site)
        self._follow(self.selection.open_site(site))

    def _time_travel(self, move: Callback) -> None:
        move()
        self._screen.jumped()

    def _ask_to_end_turn(self) -> None:
        screen, view = self._screen, self.selection.view
        self.selection.clear()
        idle = [
            unit
            for unit in self.ready
            if unit.stance != "hold" or targets_from(view, unit, unit.cell)
        ]
        unused = [site for site in self._sites if builds_at(view, site)]
        end = partial(self.give, EndTurn())
        if not (idle or unused) or not screen.window.settings.warn_of_idle_units:
            return end()
        lines = [f"{counted(len(idle), 'unit')} can still act."] * bool(idle)
        lines += [f"You can still build at {counted(len(unused), 'site')}."] * bool(unused)
        show = partial(self._next_unit, 1) if idle else self._next_site
        answers: list[tuple[str, Callback]] = [("Show me", show), ("End turn", end)]
        return screen.open(Notice(screen, "End the turn?", " ".join(lines), answers))


def _after(cells: Sequence[Cell], present: Cell | None) -> Cell:
    return cells[(cells.index(present) + 1) % len(cells)] if present in cells else cells[0]
