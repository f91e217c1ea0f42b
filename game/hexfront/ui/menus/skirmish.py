"""Skirmish set-up: a map with its preview, the players, teams, fog and rule set."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from hexfront.authoring.library import MapEntry
from hexfront.players.seat import HUMAN
from hexfront.rules.economy import starting_funds
from hexfront.rules.fog.vision import view_of
from hexfront.storage.catalogues import folders_of, tr_data_in
from hexfront.text.grammar import counted
from hexfront.text.names import capital, map_title, side_title, title
from hexfront.text.translation import tr, tr_data, tr_noop
from hexfront.ui.battle.cards import emblem, objective_card, price
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pager, Picker, Pressable, named
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.menus.armies import army_row
from hexfront.ui.menus.balancing import Balancing
from hexfront.ui.menus.name import NameDialog
from hexfront.ui.menus.officers import officer_row
from hexfront.ui.menus.players import AT_THIS_SCREEN, player_button
from hexfront.ui.menus.random_map import RandomMapDialog
from hexfront.ui.menus.record import record_on
from hexfront.ui.menus.settings import on_or_off
from hexfront.ui.menus.setup import EXTRA_FUNDS, SkirmishSetup, offered_maps

_LIST_WIDTH, _OPTIONS_WIDTH, _CAPTION_HEIGHT = 240, 330, 132
_ENTRY_HEIGHT, _LIST_EXTRAS = 37, 200


class SkirmishScreen(Screen):
    """The screen on which a skirmish is set up."""

    heading, setup_type, people = tr_noop("Skirmish"), SkirmishSetup, AT_THIS_SCREEN

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._maps = offered_maps()
        self.setup = self.setup_type(self._maps[0].path if self._maps else None)
        self._pager = Pager(10)
        self._scene: Scene | None = None
        self._previewed: object = None
        self._awaited: Balancing | None = None
        """The search whose end will start the battle, since the player has asked for that."""
        self._percent = 0

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def update(self, seconds: float) -> None:
        balancing = self.setup.balancing
        awaited = balancing is not None and balancing is self._awaited
        if self.setup.take_fair_funds():
            self.changed()
            if awaited and not (self.why_not_ready() or self.dialogs):
                self._start()
        elif balancing and awaited and balancing.percent != self._percent:
            self._percent = balancing.percent
            self.changed()

    def on_leave(self) -> None:
        self.setup.stop_balancing()

    def arrange(self) -> None:
        window, ui_scale, setup = self.window.box, self.window.ui_scale, self.setup
        left, right = round(_LIST_WIDTH * ui_scale), round(_OPTIONS_WIDTH * ui_scale)
        caption = round(_CAPTION_HEIGHT * ui_scale)
        self._middle = Box(left, 0, window.width - left - right, window.height - caption)
        room = window.height / ui_scale - _LIST_EXTRAS
        self._pager.per_page = max(3, int(room / _ENTRY_HEIGHT))
        state, shown = setup.reading.state, (setup.reading, setup.onlooker)
        if shown != self._previewed:
            self._previewed = shown
            self.window.read_translations(folders_of(setup.path) if setup.path else ())
            side = setup.onlooker
            view = state if state is None or side is None else view_of(state, side)
            self._scene = Scene(view, setup.reading.art) if view else None
        if self._scene:
            self._scene.camera.set_area(self._middle.inset(8 * ui_scale), ui_scale)
            self._scene.camera.fit()

    def draw_scene(self) -> None:
        if self._scene:
            self._scene.draw(self.window.box)

    def panels(self) -> list[Placed]:
        window, middle = self.window.box, self._middle
        under = Box(middle.left, middle.bottom, middle.width, window.height - middle.bottom)
        sides = Row([self._map_list(), Gap(grow=True), self._options()], gap=0, stretch=True)
        places = [
            Placed(self._caption(), within=under, fill=True),
            Placed(sides, fill=True, keyboard="skirmish"),
        ]
        if problem := self.setup.problem:
            column = Column([heading(tr("This map cannot be played")), Text(problem, 14, lines=16)])
            places.insert(0, Placed(Panel(column, edge=theme.BAD), within=middle))
        return places

    def on_scroll(self, point: Point, amount: float) -> None:
        self._pager.turn(-1 if amount > 0 else 1)
        self.changed()

    def seat_rows(self, side: int) -> list[Widget]:
        """For the dialog in which its player is chosen."""
        setup = self.setup
        ahead, choose = setup.head_starts.get(side, 0), partial(setup.set_head_start, side)
        rows = [named(Picker.among("ahead", tr("Head start"), EXTRA_FUNDS, ahead, choose, _funds))]
        if setup.player(side) == HUMAN and self.people is AT_THIS_SCREEN:
            name, keep = setup.names.get(side, ""), partial(setup.names.__setitem__, side)
            ask = partial(self.open, NameDialog(self, name, keep))
            button = Button("name", name or tr("Give a name"), ask, width=190)
            rows.append(Row([Text(tr("Name"), grow=True), button]))
        return rows

    def last_rows(self) -> list[Widget | None]:
        setup, state = self.setup, self.setup.reading.state
        if not (setup.path and state and len(state.scenario.sides) < 4):
            return []
        side = state.scenario.sides[0] if setup.onlooker is None else setup.onlooker
        return [objective_card(view_of(state, side), side, 13)]

    def why_not_ready(self) -> str:
        return self.setup.why_not_ready

    def start_button(self, ready: bool) -> Widget:
        press = self.start_when_fair if ready else None
        return Button("start", tr("Start"), press, primary=True, points=18)

    def start_when_fair(self) -> None:
        self._awaited, self._percent = self.setup.balancing, 0
        if not self._awaited:
            self._start()

    def _map_list(self) -> Widget:
        entries = [
            self._entry(_listed_name(entry), entry.path, entry.group == "yours")
            for entry in self._pager.visible(self._maps)
        ]
        column = [
            heading(tr(self.heading)),
            Column([self._entry(tr("Random map"), None), *entries], gap=4),
            self._pager.control(),
            Gap(grow=True),
            self.button("back"),
        ]
        return Panel(Column(column), radius=0, width=_LIST_WIDTH)

    def _entry(self, name: str, path: Path | None, yours: bool = False) -> Widget:
        chosen = path == self.setup.path
        words = Text(name, 14, theme.GOLD if chosen else theme.TEXT, True, grow=True)
        face = Row([words, Text(tr("yours"), 11, theme.MUTED) if yours else None])
        colour = theme.CONTROL if chosen else theme.CARD
        choose = partial(self.setup.choose_map, path)
        return Pressable(f"map {path}", name, face, choose, colour, pad_y=7)

    def _caption(self) -> Widget:
        state, rows = self.setup.reading.state, list[Widget]()
        if state:
            board, story = state.board, state.scenario.story
            facts = [f"{board.width} × {board.height}", counted(len(state.scenario.sides), "side")]
            facts.append(counted(len(board.sites), "building"))
            name = map_title(story.title) or title(self.setup.file.stem)
            record = record_on(state.scenario, random=self.setup.path is None)
            briefing = Text(tr_data(story.briefing), 14, lines=2 if record else 3)
            rows = [
                Row([Text(name, 22, bold=True, grow=True), note(" · ".join(facts), 1)]),
                briefing,
            ]
            rows += [note(record, 1, theme.GOLD)] * bool(record)
        return Panel(Column(rows, gap=6), theme.TABLE, pad=20, pad_y=14, radius=0)

    def _options(self) -> Widget:
        setup, state = self.setup, self.setup.reading.state
        rows: list[Widget | None] = []
        if state:
            purses = starting_funds(state)
            legend = note(tr("Starting funds"), 1) if purses else None
            rows.append(Row([Text(tr("Players"), 15, theme.GOLD, True, grow=True), legend]))
            sides, foggy, extra = state.scenario.sides, state.scenario.fog, setup.funds
            rows += [self._seat(side, len(sides) > 2, purses.get(side)) for side in sides]
            fog = Picker.among("fog", tr("Fog"), (False, True), foggy, setup.set_fog, on_or_off)
            funds = Picker.among("funds", tr("Funds"), EXTRA_FUNDS, extra, setup.set_funds, _funds)
            rows += [Gap(height=2), Text(tr("Battle"), 15, theme.GOLD, True)]
            rows += [named(fog), named(funds)]
        rules = Picker.among(
            "rules", tr("Rules"), setup.rule_sets, setup.rules, setup.set_rules, setup.rules_name
        )
        rows += [named(rules), note(tr_data(state.rules.description)) if state else None]
        rows += [army_row(self, setup), officer_row(self, setup)]
        if setup.path is None:
            shape = partial(self.open, RandomMapDialog(self, setup))
            seed = Picker("seed", tr("Seed"), str(setup.seed), setup.next_seed, grow=True)
            rows.append(Row([Button("shape", tr("Shape the map"), shape), seed]))
        why_not = self.why_not_ready()
        # The button keeps its place, however many rows there are.
        column = [
            Column([*rows, *self.last_rows()], grow=True, height=0),
            note(why_not, 2, theme.BAD) if why_not else None,
            self._waiting_button() or self.start_button(bool(state) and not why_not),
        ]
        return Panel(Column(column), radius=0, width=_OPTIONS_WIDTH)

    def _waiting_button(self) -> Widget | None:
        if not self._awaited or self._awaited is not self.setup.balancing:
            return None
        label = tr("Making it fair… {percent}%", percent=self._percent)
        return Button("start", label, self.start_when_fair, primary=True, points=18)

    def _seat(self, side: int, with_teams: bool, funds: int | None) -> Widget:
        setup = self.setup
        choose, extras = partial(setup.players.__setitem__, side), partial(self.seat_rows, side)
        remark = setup.seat(side).called
        player = player_button(self, side, setup.player(side), choose, self.people, extras, remark)
        team = Picker.among(
            f"team {side}",
            tr("{side} team", side=side_title(side)),
            range(4),
            setup.teams[side],
            partial(setup.set_team, side),
            lambda team: tr("Team {team}", team=team + 1),
            width=96,
        )
        purse = None if funds is None else Row([price(funds)], width=42)
        return Row([emblem(side, 28), player, team if with_teams else None, purse], gap=6)

    def _start(self) -> None:
        self.navigator.try_to_start(self.setup.game)


def _listed_name(entry: MapEntry) -> str:
    return tr_data_in(folders_of(entry.path), " ".join(map(capital, entry.name.split("-"))))


def _funds(extra: int) -> str:
    return tr("+{extra} funds", extra=extra) if extra else tr("No extra")
