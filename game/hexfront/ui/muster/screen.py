"""The army screen: buy, refit and promote, and deploy on the map of the coming battle."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hexfront.authoring.maps import MapArt
from hexfront.campaign.depot import Offer
from hexfront.campaign.muster import Muster
from hexfront.rules.board import Cell
from hexfront.storage.journeys import Stage, Veteran
from hexfront.text.names import map_title
from hexfront.text.objectives import objective
from hexfront.text.script import goal_lines
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.battle.story import goal_rows
from hexfront.ui.kit import keys, theme
from hexfront.ui.kit.dialog import noticing
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note
from hexfront.ui.kit.widgets.controls import Button, Pager, Pressable
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.muster.cards import veteran_row
from hexfront.ui.muster.dialogs import FallenDialog, OffersDialog
from hexfront.ui.muster.dossier import Dossier
from hexfront.ui.muster.field import Field

_ROSTER_WIDTH, _BAR_HEIGHT, _STRIP_HEIGHT = 290, 50, 176
_ROW_HEIGHT, _ROSTER_REST = 41, 140
_CARD_WIDTH, _GOALS = 250, 4
_PAN_POINTS, _ZOOM_STEP = 90, 1.18
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_ACTIONS = "undo", "guide", "fit", "zoom_in", "zoom_out", *(f"pan_{way}" for way in _WAYS)


class ArmyScreen(Screen):
    """The screen of an army before a battle.

    `keep` is given the stage after each change and before `start`, and may raise HexfrontError.
    The map shows the units that arrive within `notice` rounds.
    """

    def __init__(
        self,
        window: Window,
        muster: Muster,
        art: MapArt | None,
        keep: Callable[[Stage], object],
        start: Callable[[Muster], object],
        leave: Callback,
        notice: int = 1,
    ) -> None:
        super().__init__(window)
        self.muster, self._keep, self._start, self._leave = muster, keep, start, leave
        self._field, self._pager = Field(muster.deployment, art, notice), Pager(1)
        self.scene = self._field.scene
        self._chosen_name = ""
        self._pointed: Cell | None = None
        self._dragging = False

    @property
    def _chosen(self) -> Veteran | None:
        return next((v for v in self.muster.stage.veterans if v.name == self._chosen_name), None)

    def bindings(self) -> Sequence[keys.Binding]:
        return [*(keys.BINDINGS[name] for name in _ACTIONS), *keys.GENERAL]

    def actions(self) -> Mapping[str, Callback]:
        camera, pan = self.scene.camera, _PAN_POINTS * self.window.ui_scale
        return {
            **super().actions(),
            **{f"pan_{w}": partial(camera.pan, x * pan, y * pan) for w, (x, y) in _WAYS.items()},
            **({"undo": self._undo} if self.muster.can_undo else {}),
            "back": partial(self._choose, None) if self._chosen else self._leave,
            "guide": partial(self.navigator.open_guide, self.muster.battle.rules, self.muster.side),
            "zoom_in": partial(camera.zoom_by, _ZOOM_STEP),
            "zoom_out": partial(camera.zoom_by, 1 / _ZOOM_STEP),
            "fit": camera.fit,
        }

    def arrange(self) -> None:
        window, scale = self.window.box, self.window.ui_scale
        left, top, foot = (round(n * scale) for n in (_ROSTER_WIDTH, _BAR_HEIGHT, _STRIP_HEIGHT))
        area = Box(left, top, max(1, window.width - left), max(1, window.height - top - foot))
        self._field.frame(area, scale)
        self._field.show(self._chosen, self._pointed)

    def draw_scene(self) -> None:
        self.scene.draw(self.window.box)

    def panels(self) -> list[Placed]:
        """One widget has all the controls, so that the keys reach each. The board shows through."""
        window, area = self.window.box, self.scene.camera.area
        hexes = self._field.controls(self._chosen, self._pick)
        right = Column([self._bar(), hexes, self._strip()], gap=0, grow=True)
        whole = Row([self._roster(), right], gap=0, stretch=True)
        frame = (
            window._replace(width=area.left),
            window._replace(height=area.top),
            window._replace(top=area.bottom, height=window.height - area.bottom),
        )
        solid = [Placed(Gap(), within=box, fill=True) for box in frame]
        return [*solid, Placed(whole, fill=True, keyboard="army", solid=False), *self._card()]

    def _card(self) -> list[Placed]:
        """Of the unit under the pointer, in the corner that is farther from it."""
        view, area = self.scene.view, self.scene.camera.area
        if self._chosen or self._pointed is None or not (unit := view.army.at(self._pointed)):
            return []
        corner = float(self.scene.pixel_of(unit.cell)[0] < area.centre[0]), 1
        card = Column([cards.unit_card(view, unit)], width=_CARD_WIDTH)
        return [Placed(card, corner, area, solid=False)]

    def on_hover(self, point: Point) -> None:
        if (cell := self.scene.cell_under(point)) != self._pointed:
            self._pointed = cell
            self.changed()

    def on_click(self, point: Point, primary: bool) -> None:
        cell = self._cell_under(point)
        if primary and cell is not None:
            return self._pick(cell)
        if not primary and not self._chosen and (veteran := self._field.veteran_at(cell)):
            self.muster.deployment.recall(veteran)
        return self._choose(None)

    def on_drag(self, start: Point, last: Point, point: Point, primary: bool) -> None:
        if start == last:
            veteran = self._field.veteran_at(self.scene.cell_under(start)) if primary else None
            self._dragging = veteran is not None
            self._choose(veteran or self._chosen)
        if not self._dragging:
            self.scene.camera.pan(last[0] - point[0], last[1] - point[1])
        self.changed()

    def on_drop(self, point: Point) -> None:
        if self._dragging and (cell := self._cell_under(point)) is not None:
            self._pick(cell, dropped=True)

    def on_smooth_scroll(self, point: Point, amount: float) -> bool:
        if over_board := self.scene.camera.area.holds(point):
            self.scene.camera.zoom_by(_ZOOM_STEP ** max(-3, min(3, amount)), point)
            self.changed()
        return over_board

    def on_scroll(self, point: Point, amount: float) -> None:
        self._pager.turn(-1 if amount > 0 else 1)
        self.changed()

    def _cell_under(self, point: Point) -> Cell | None:
        return self.scene.cell_under(point) if self.scene.camera.area.holds(point) else None

    def _choose(self, veteran: Veteran | None) -> None:
        self._chosen_name = veteran.name if veteran else ""

    def _pick(self, cell: Cell, *, dropped: bool = False) -> None:
        """Two on the map change places only by a drag, so that a click can look at each in turn."""
        chosen, there = self._chosen, self._field.veteran_at(cell)
        deployment = self.muster.deployment
        looking = there and (there == chosen or (chosen in deployment.sent and not dropped))
        if chosen and not looking and cell in deployment.hexes_for(chosen):
            deployment.send(chosen, cell)
            self.window.play("select")
            self._choose(None)
        else:
            self._choose(None if there == chosen else there)

    def _accept(self, offer: Offer) -> None:
        self.muster.accept(offer)
        if self._kept():
            self.window.play("promotion" if offer.what in ("promote", "perk") else "build")
            self._choose(offer.after)
        else:
            self.muster.undo()

    def _undo(self) -> None:
        self.muster.undo()
        self._kept()

    def _kept(self) -> bool:
        with noticing(self, tr("Your progress cannot be kept")):
            self._keep(self.muster.stage)
            return True
        return False

    def _begin(self) -> None:
        if self._kept():
            self._start(self.muster)

    def _shop(self) -> None:
        muster, about = self.muster, tr("A recruit has no rank. One that falls is lost for good.")
        if muster.full:
            about = tr("The army is full. Dismiss a unit to make room.")
        self.open(
            OffersDialog(self, muster, tr("Buy a unit"), about, muster.purchases(), self._accept)
        )

    def _bar(self) -> Widget:
        muster, deployment = self.muster, self.muster.deployment
        name = Text(map_title(muster.battle.scenario.story.title), 20, bold=True, grow=True)
        count = tr("{sent} of {most} deployed", sent=len(deployment.spots), most=deployment.most)
        anyone = deployment.spots or self.scene.view.army.of_side(muster.side)
        widgets = [
            name,
            Text(count, 14, theme.BAD if deployment.room else theme.MUTED, True),
            Gap(),
            self.button("undo") if muster.depot else None,
            Button("leave", tr("Back"), self._leave),
            Button("deploy", tr("Begin the battle"), self._begin if anyone else None, primary=True),
        ]
        return Panel(Row(widgets), pad=14, pad_y=0, radius=0, height=_BAR_HEIGHT)

    def _roster(self) -> Widget:
        muster, stage = self.muster, self.muster.stage
        purse = cards.price(stage.funds, points=18) if muster.depot else None
        head = Row([Text(tr("Your army"), 20, bold=True, grow=True), purse], height=34)
        room = self.window.box.height / self.window.ui_scale - _ROSTER_REST
        self._pager.per_page = max(1, int(room // _ROW_HEIGHT))
        rows = [self._row(each) for each in self._pager.visible(stage.veterans)]
        mourn = partial(self.open, FallenDialog(self, muster))
        fallen = tr("Fallen: {list}", list=len(stage.lost))
        buttons = [
            Button("buy", tr("Buy a unit"), self._shop, grow=True) if muster.depot else None,
            Button("fallen", fallen, mourn, grow=True) if stage.lost else None,
        ]
        column = [head, Column(rows, gap=3), Gap(grow=True), self._pager.control(), Row(buttons)]
        return Panel(Column(column, gap=5), pad=10, pad_y=8, radius=0, width=_ROSTER_WIDTH)

    def _row(self, veteran: Veteran) -> Widget:
        muster, chosen = self.muster, veteran == self._chosen
        goes = veteran.name in muster.deployment.spots
        due = any(map(muster.allows, muster.changes(veteran, "promote", "perk")))
        marks = Icon(icon("perk"), 20) if due else None, None if goes else note(tr("Stays"), 1)
        face = veteran_row(veteran, muster.battle.rules, muster.side, *marks, grey=not goes)
        colour = theme.CONTROL if goes else theme.CARD
        colour = theme.blend(colour, theme.GOLD, 0.3) if chosen else colour
        press = partial(self._choose, None if chosen else veteran)
        return Pressable(
            f"veteran {veteran.name}", veteran.name, face, press, colour, pad=6, pad_y=1
        )

    def _strip(self) -> Widget:
        view, chosen = self.scene.view, self._chosen
        if chosen:
            body = Dossier(self, self.muster, chosen, self._accept).widget()
        else:
            briefing = with_keys(tr_data(view.scenario.story.briefing)).replace("\n\n", "\n")
            advice = note(self._advice(), 2, theme.GOLD)
            words = Column([Text(briefing, 14, lines=6), Gap(grow=True), advice], gap=2, grow=True)
            side = self.muster.side
            aims = goal_rows(view, side, 13, _GOALS)
            if all(each.bonus for each in goal_lines(view, side)):
                aims.insert(0, Text(objective(view, side), 13, lines=4))
            body = Row([words, Column(aims, gap=4, width=300)], gap=20, stretch=True)
        return Panel(body, pad=14, pad_y=8, radius=0, height=_STRIP_HEIGHT)

    def _advice(self) -> str:
        deployment = self.muster.deployment
        if deployment.room and not any(
            deployment.hexes_for(each)
            for each in deployment.veterans
            if each not in deployment.sent
        ):
            return tr("An empty place stays empty unless you buy a unit for it.")
        return tr("Choose a unit to see its history and what can be done for it, or to move it.")
