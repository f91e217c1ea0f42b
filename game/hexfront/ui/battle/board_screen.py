"""What a battle and a replay share: the board, its camera and cursor, the frame, and add-ons."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import get_args

from hexfront.local.open_game import OpenGame
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.events import Destroyed, Event, GoalSettled, PowerUsed, TurnBegan
from hexfront.rules.state import State
from hexfront.session.bot_thread import getting_ready
from hexfront.session.client import Update, Viewpoint
from hexfront.storage.settings import Speed
from hexfront.text.events import goal_news
from hexfront.text.names import noun
from hexfront.text.translation import tr
from hexfront.ui.battle import cards, hud, order_marks
from hexfront.ui.battle.addon import Addon, HexDragged, HexPicked, Input, PanelScrolled
from hexfront.ui.battle.armies import ArmiesDialog, fielded
from hexfront.ui.battle.banner import Banner, epitaph, fallen_veterans
from hexfront.ui.battle.buttons import MOST_BUTTONS
from hexfront.ui.battle.commanders import Commander, commanders_of
from hexfront.ui.battle.dialogs import Briefing, LogDialog, SaveDialog
from hexfront.ui.battle.log import log_lines
from hexfront.ui.battle.menu import GameMenu
from hexfront.ui.battle.officers import OfficersDialog
from hexfront.ui.battle.selection import Selection
from hexfront.ui.battle.sidebar import SIDEBAR_WIDTH, sidebar
from hexfront.ui.battle.weather import WeatherDialog
from hexfront.ui.board.animation import PACE, Animator
from hexfront.ui.board.minimap import Minimap
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import keys, theme
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch, look_at
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import buttons_in
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAN_POINTS = 90
_ZOOM_STEP = 1.18
_COMFORTABLE_ZOOM, _LEAST_OPENING_ZOOM = 0.45, 0.27
_REMARK_SECONDS = 4.0


class BoardScreen(Screen):
    """A screen that shows a board. It is its add-ons' `Host`, which describes their members."""

    music = "battle"

    def __init__(self, window: Window, game: OpenGame, viewpoint: Viewpoint) -> None:
        super().__init__(window)
        self.game, self.viewpoint = game, viewpoint
        self.scene = Scene(self.view, game.art)
        self.minimap = Minimap(self.scene)
        self.animator = Animator(self.scene, window.play)
        self.addons: list[Addon] = []
        self.cursor = self.home_cell()
        """The hex under the mouse, or where the arrow keys left it."""
        self.banner: Banner | None = None
        self._fallen: list[Unit] = []
        """The veterans to mourn, once the board has shown them fall."""
        self.skipping = False
        self._banner_batch = SpriteBatch()
        self.remarked, self._remark_left = "", 0.0
        self._camera_placed = False
        self._docks: dict[Addon, Widget] = {}
        self._readiness: tuple[int, int] | None = None
        self._dragged: Cell | None = None
        self._animated = Update(self.view)

    def go_to(self, step: int) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        pass

    def bottom_bar(self, room: int, offered: Sequence[Button]) -> Widget:
        """`room` is for so many buttons, and add-ons have `offered` some."""
        raise NotImplementedError

    def board_panels(self, room: int) -> list[Placed]:
        """The screen's own, over the board. But for a menu, they keep to `room` buttons."""
        return []

    def pick(self, cell: Cell) -> None:
        """A hex was clicked, and no add-on kept that for itself."""

    @property
    def viewer(self) -> int | None:
        return self.viewpoint.viewer

    @property
    def you(self) -> int | None:
        """The side of the person at this screen, if there is just one."""
        return None

    @property
    def commanders(self) -> Mapping[int, Commander]:
        players, own_name = self.viewpoint.players, self.window.settings.name
        return commanders_of(self.view.scenario, players, self.you, own_name)

    @property
    def view(self) -> State:
        """What the board shows, or is being animated toward."""
        return self.viewpoint.view

    @property
    def selection(self) -> Selection | None:
        return None

    @property
    def selected(self) -> Unit | None:
        return self.selection.unit if self.selection else None

    @property
    def hovered_control(self) -> str:
        return spot.id if (spot := self.surface.hovered) else ""

    @property
    def animating(self) -> bool:
        return self.animator.busy

    @property
    def unplayed(self) -> Update:
        return self._animated if self.animating else Update(self.view)

    @property
    def board_area(self) -> Box:
        return self.scene.camera.area

    @property
    def busy(self) -> bool:
        return self.animator.moving or self.scene.camera.gliding or self.banner is not None

    @property
    def pace(self) -> float:
        return PACE[self.window.settings.animation]

    def home_cell(self) -> Cell:
        view = self.view
        side = view.to_move if self.viewer is None else self.viewer
        own = [unit.cell for unit in view.army.of_side(side)] or view.buildings_of(side)
        return own[0] if own else view.board.cells[len(view.board.cells) // 2]

    def remark(self, text: str) -> None:
        """Say something in the bottom bar for a few seconds."""
        self.remarked, self._remark_left = text, _REMARK_SECONDS
        self.changed()

    def hint_line(self, hint: str) -> Widget:
        colour = theme.GOLD if self.remarked else theme.MUTED
        return Text(self.remarked or hint, 13, colour, lines=2, grow=True)

    def notify(self, title: str, text: str, answers: Sequence[tuple[str, Callback | None]]) -> None:
        self.open(Notice(self, title, text, answers))

    def move_cursor(self, cell: Cell, *, reveal: bool = True) -> None:
        self.cursor = cell
        if reveal:
            self.scene.camera.reveal(self.scene.grid.centre(cell))
        self.changed()

    def end_animation(self, *, banner: bool = False) -> None:
        self.animator.clear()
        if banner:
            self.banner, self._fallen = None, []

    def show_briefing(self) -> None:
        self.open(Briefing(self, self.game.title, self.viewpoint))

    def keep_camera_of(self, other: "BoardScreen") -> None:
        ours, theirs = self.scene.camera, other.scene.camera
        ours.set_area(theirs.area, theirs.ui_scale)
        ours.zoom, ours.centre, self._camera_placed = theirs.zoom, theirs.centre, True
        ours.fitted = theirs.fitted and ours.bounds == theirs.bounds

    def present(self, update: Update, *, animate: bool = True) -> None:
        view, events = update.view, update.events
        if not animate or self.pace == PACE["instant"]:
            self.animator.clear()
            self.scene.show(view)
            self.scene.leave_wrecks(each.unit for each in events if isinstance(each, Destroyed))
        else:
            self.play_events(events, view)
        if not animate:
            self.banner = None
        elif any(isinstance(event, TurnBegan) for event in events) and not view.outcome:
            self.announce_turn()
        elif used := next((event for event in events if isinstance(event, PowerUsed)), None):
            self.banner = Banner.of_power(view, used.side)
        self._fallen = [] if update.jumped else self._fallen
        self._fallen += fallen_veterans(view, events, self.viewer)
        self.mourn(banner=animate)
        for event in events:
            if animate and isinstance(event, GoalSettled):
                self.remark(goal_news(event))
                self.window.play("capture" if event.done else "refuse")
        for addon in self.addons:
            addon.on_position()
        self.changed()

    def mourn(self, *, banner: bool = True) -> None:
        """Once the board has caught up. With no time for a banner, the bottom bar still tells."""
        if self.animating or not (fallen := self._fallen):
            return
        self._fallen = []
        self.remark(f"{epitaph(self.view, fallen)}.")
        if banner and self.pace != PACE["instant"]:
            self.banner = Banner.of_fallen(self.view, fallen)
            self.window.play("lament")

    def play_events(self, events: tuple[Event, ...], after: State) -> None:
        self.animator.finish()
        self._animated = Update(self.scene.view, events)
        self.animator.play(events, after)

    def intercepted(self, given: Input) -> bool:
        return any(addon.intercept(given) for addon in self.addons)

    def announce_turn(self) -> None:
        self.banner = Banner.of_turn(self.view, self.commanders[self.view.to_move])
        self.window.play("turn")

    def subject_cards(self) -> Sequence[Widget]:
        """The card of what is pointed at, in ever briefer forms."""
        view = self.scene.view
        if unit := view.army.at(self.cursor):
            return cards.unit_cards(view, unit)
        if unit := self.scene.marker_at(self.cursor):
            return cards.unit_cards(view, unit, tr("Last seen here"))
        if due := self.scene.arrival_at(self.cursor):
            return cards.unit_cards(view, due.unit, tr("Arrives in round {round}", round=due.round))
        return cards.unit_cards(view, self.selected) if self.selected else ()

    def marks(self, hide_reach: bool) -> tuple[Iterable[Sprite], Iterable[Sprite]]:
        """The screen's own sprites under the units and over them."""
        unit = None if self.animating or hide_reach else self.scene.view.army.at(self.cursor)
        return order_marks.reach_of(self.scene, unit) if unit else (), ()

    def bindings(self) -> Sequence[keys.Binding]:
        added = [binding for addon in self.addons for binding in addon.bindings]
        return [*added, *self._usual_bindings()]

    def help_bindings(self) -> Sequence[keys.Binding]:
        own = self._usual_bindings()
        return [*own, *(binding for binding in self.bindings() if binding not in own)]

    def _usual_bindings(self) -> list[keys.Binding]:
        officers = keys.OFFICERS if any(self.view.scenario.officers) else ()
        armies = keys.ARMIES if fielded(self.view) else ()
        weather = keys.WEATHER if self.view.rules.weather else ()
        return [*self.own_bindings(), *keys.BOARD, *officers, *armies, *weather, *keys.GENERAL]

    def own_bindings(self) -> Sequence[keys.Binding]:
        return ()

    def own_actions(self) -> Mapping[str, Callback]:
        return {}

    def actions(self) -> Mapping[str, Callback]:
        camera, pan = self.scene.camera, _PAN_POINTS * self.window.ui_scale
        actions: dict[str, Callback] = {
            **super().actions(),
            "back": self._open_menu,
            "menu": self._open_menu,
            "objective": self.show_briefing,
            "guide": lambda: self.navigator.open_guide(self.view.rules, self.viewer or 0),
            "log": self._open_log,
            "zoom_in": lambda: camera.zoom_by(_ZOOM_STEP),
            "zoom_out": lambda: camera.zoom_by(1 / _ZOOM_STEP),
            "fit": camera.fit,
            "speed": self._next_speed,
            "pick": lambda: self._offer_pick(self.cursor),
        }
        for way, (x, y) in _WAYS.items():
            actions[f"cursor_{way}"] = partial(self._step_cursor, x, y)
            actions[f"pan_{way}"] = partial(camera.pan, x * pan, y * pan)
        if any(self.view.scenario.officers):
            power = self.own_actions().get("power")
            actions["officers"] = lambda: self.open(OfficersDialog(self, self.view, power))
        if fielded(self.view):
            actions["armies"] = lambda: self.open(ArmiesDialog(self, self.view))
        if self.view.rules.weather:
            actions["weather"] = lambda: self.open(WeatherDialog(self, self.view))
        if self.game.local or self.view.outcome:
            actions["save"] = lambda: self.open(SaveDialog(self, self.game, self.remark))
        actions |= self.own_actions()
        for addon in self.addons:
            actions |= addon.actions()
        for addon in self.addons:
            actions = {name: addon.guard(name, action) for name, action in actions.items()}
        return actions

    def arrange(self) -> None:
        window, unit, camera = self.window.box, self.window.ui_scale, self.scene.camera
        self._docks = {addon: dock for addon in self.addons if (dock := addon.dock())}
        left = sum(round((dock.width or 0) * unit) for dock in self._docks.values())
        bar, right = round(hud.BAR_HEIGHT * unit), round(SIDEBAR_WIDTH * unit)
        area = Box(left, bar, max(1, window.width - left - right), window.height - 2 * bar)
        camera.set_area(area, unit)
        if not self._camera_placed:
            self._camera_placed = True
            camera.fit()
            if camera.whole_zoom < _LEAST_OPENING_ZOOM * unit:
                camera.zoom = _COMFORTABLE_ZOOM * unit
                camera.look_at(self.scene.grid.centre(self.cursor))
        added = [addon.marks() for addon in self.addons]
        under, over = self.marks(any(each.hides_reach for each in added))
        cursor = order_marks.cursor(self.scene.grid, self.cursor)
        self.scene.under.show([*(s for each in added for s in each.under_units), *under, *cursor])
        self.scene.over.show([*over, *(s for each in added for s in each.over_units)])

    def panels(self) -> list[Placed]:
        window, area = self.window.box, self.board_area
        added = [addon.panels() for addon in self.addons]
        top = hud.top_bar(self, [button for each in added for button in each.top_buttons])
        floating = [place for each in added for place in each.floating]
        tools = next(filter(None, (each.sidebar for each in added)), None)
        side = tools or sidebar(self, self.subject_cards())
        docks = [dock for addon, dock in self._docks.items() if not addon.is_tool]
        room = MOST_BUTTONS - buttons_in([top, None if tools else side, *docks])
        room += len(self._docks) - len(docks)  # an open tool's switch on the top bar is its own
        room -= buttons_in(place.widget for place in floating)
        own = self.board_panels(room - 1)
        room -= buttons_in(place.widget for place in own)
        foot = next(filter(None, (each.bottom_bar for each in added)), None)
        foot = foot or self.bottom_bar(room, [button for each in added for button in each.offered])
        right = Box(area.right, area.top, window.width - area.right, area.height)
        places = [
            Placed(top, within=window._replace(height=area.top), fill=True),
            Placed(side, within=right, fill=True),
            Placed(foot, within=Box(0, area.bottom, window.width, area.top), fill=True),
        ]
        if self._readiness:
            places.append(Placed(hud.readiness_panel(*self._readiness), (1, 1), area))
        left = 0
        for dock in self._docks.values():
            width = round((dock.width or 0) * self.window.ui_scale)
            places.append(Placed(dock, within=Box(left, area.top, width, area.height), fill=True))
            left += width
        return [*places, *floating, *own]

    def draw_scene(self) -> None:
        self.scene.draw(self.window.box)
        if self.banner and not self.dialogs:
            look_at(self.window.box)
            scale, slides = self.window.ui_scale, not self.animator.clips.calm
            self._banner_batch.show(self.banner.sprites(self.board_area, scale, slides))
            self._banner_batch.draw()

    def update(self, seconds: float) -> None:
        if self.remarked:
            self._remark_left -= seconds
            if self._remark_left <= 0:
                self.remark("")
        calm = self.animator.clips.calm = self.window.settings.reduced_motion
        if self.scene.camera.gliding:
            self.scene.camera.glide(seconds * (PACE["instant"] if calm else max(1, self.pace)))
            self.changed()
        if self.animator.moving:
            was_busy = self.animator.busy
            self.animator.advance(seconds * self.pace)
            self.window.redraw()
            if was_busy and not self.animator.busy:
                self.changed()
        self.mourn()
        if not calm and self.scene.animate(seconds):
            self.window.stir()
        stirs = not (calm or self.dialogs or self.pace == PACE["instant"])
        if stirs and self.scene.ambience.advance(seconds * self.pace):
            self.window.stir()
        if stirs and self.scene.bobbing.advance(seconds):
            self.window.stir()
        elif not (stirs or self.dialogs):
            self.scene.bobbing.rest()
        if self.banner and not self.dialogs:
            self.banner.elapsed += seconds * self.pace
            self.banner = None if self.banner.over else self.banner
            self.window.redraw()
        if (readiness := getting_ready()) != self._readiness:
            self._readiness = readiness
            self.changed()
        for addon in self.addons:
            addon.update(seconds)

    def on_hover(self, point: Point) -> None:
        cell = self.scene.cell_under(point)
        if cell is not None and cell != self.cursor:
            self.move_cursor(cell, reveal=False)

    def on_click(self, point: Point, primary: bool) -> None:
        if primary and (cell := self.scene.cell_under(point)) is not None:
            self.cursor = cell
            self._offer_pick(cell)

    def on_drag(self, start: Point, last: Point, point: Point, primary: bool) -> None:
        if start == last:
            self._dragged = self.scene.cell_under(start) if primary else None
        if not self._offer_drag(point, dropped=False):
            self._dragged = None
            self.scene.camera.pan(last[0] - point[0], last[1] - point[1])
        self.changed()

    def on_drop(self, point: Point) -> None:
        self._offer_drag(point, dropped=True)

    def on_smooth_scroll(self, point: Point, amount: float) -> bool:
        if self.surface.covers(point):
            return False
        self.scene.camera.zoom_by(_ZOOM_STEP ** max(-3, min(3, amount)), point)
        self.changed()
        return True

    def on_scroll(self, point: Point, amount: float) -> None:
        if self.intercepted(PanelScrolled(point, amount)):
            self.changed()

    def rescue(self) -> str:
        return str(self.game.rescue())

    def _open_menu(self) -> None:
        self.open(GameMenu(self, self))

    def _open_log(self) -> None:
        self.open(LogDialog(self, log_lines(self.viewpoint, self.commanders), self.move_cursor))

    def _offer_pick(self, cell: Cell) -> None:
        self.remarked = ""  # it was about the last choice
        if not self.intercepted(HexPicked(cell)):
            self.pick(cell)

    def _offer_drag(self, point: Point, dropped: bool) -> bool:
        start, cell = self._dragged, self.scene.cell_under(point)
        return start is not None and self.intercepted(HexDragged(start, cell, dropped))

    def _step_cursor(self, x: int, y: int) -> None:
        """To the next hex in its row or column, over any hole in the board."""
        board = self.scene.view.board
        column, row = board.at(self.cursor)
        for far in range(1, max(board.width, board.height)):
            if (cell := board.find((column + x * far, row + y * far))) is not None:
                return self.move_cursor(cell)
        return None

    def _next_speed(self) -> None:
        speeds = get_args(Speed)
        speed = speeds[(speeds.index(self.window.settings.animation) + 1) % len(speeds)]
        self.window.change_settings(animation=speed)
        self.remark(tr("Animation speed: {speed}", speed=noun(speed)))
