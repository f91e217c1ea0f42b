"""An expedition between its battles: the army, and the day's routes with their maps."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from hexfront.campaign.battles import unfinished_save
from hexfront.campaign.muster import Muster
from hexfront.errors import HexfrontError
from hexfront.expedition import logbook
from hexfront.expedition.battles import muster_for, open_battle, start_of
from hexfront.expedition.routes import enemy_of, field_worth, worth_of
from hexfront.expedition.runs import abandoned, debriefed
from hexfront.expedition.tables import EXPEDITION_FILE, PLAYER, rules_for, tables
from hexfront.local.game import Game
from hexfront.players.rivals import rivals
from hexfront.storage.expeditions import Logbook, Route, Run
from hexfront.storage.journeys import Stage
from hexfront.text.grammar import counted
from hexfront.text.script import goal_lines
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.battle.armies import ArmiesDialog
from hexfront.ui.board.scene import Scene
from hexfront.ui.expedition.cards import (
    doctrine_text,
    enemy_lines,
    framed,
    officer_line,
    route_card,
    track,
)
from hexfront.ui.expedition.debrief import Debrief
from hexfront.ui.expedition.scouts import Scouts
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Notice, noticing
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pager, Pressable
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.muster.cards import veteran_row
from hexfront.ui.muster.screen import ArmyScreen

_SIDE_WIDTH, _BRIEF_WIDTH, _TRACK_HEIGHT, _CARDS_HEIGHT = 270, 320, 56, 216
_ROW_HEIGHT, _DOCTRINE_HEIGHT, _REST_HEIGHT = 38, 44, 250
_EVERY_ROUND = 99


class ExpeditionScreen(Screen):
    """The screen on which a route is chosen."""

    def __init__(self, window: Window, run: Run) -> None:
        super().__init__(window)
        self.run, self._chosen = run, run.taken or 0
        self._scouts, self._pager = Scouts(), Pager(1)
        self._scouting = True
        """False once they have failed, or their reports cannot be kept."""
        self._scenes: dict[Route, Scene] = {}
        self._save = None
        if run.taken is not None:
            self._save = unfinished_save(EXPEDITION_FILE, run.stage, self._route.place)
        if run.stage.phase == "after":
            self.open(Debrief(self, run, partial(self._change, debriefed)))

    @property
    def busy(self) -> bool:
        return self._scouting and not all(each.vetted for each in self.run.routes)

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def update(self, seconds: float) -> None:
        if not self.busy:
            return
        self._scouting = False
        with noticing(self, tr("The battle cannot start")):
            report = self._scouts.report(self.run, self._chosen)
            self._scouting = not report or self._keep(partial(logbook.keep_vetted, *report))
            if report:
                self.changed()

    def on_leave(self) -> None:
        self._scouts.recall()

    def arrange(self) -> None:
        window, scale, route = self.window.box, self.window.ui_scale, self._route
        if route not in self._scenes:
            posts = muster_for(self.run, route).deployment.posts
            self._scenes[route] = Scene(start_of(self.run, route, posts), notice=_EVERY_ROUND)
        width = window.width - (_SIDE_WIDTH + _BRIEF_WIDTH) * scale
        height = window.height - (_TRACK_HEIGHT + _CARDS_HEIGHT) * scale
        area = Box(_SIDE_WIDTH * scale, _TRACK_HEIGHT * scale, max(20, width), max(20, height))
        self._scenes[route].camera.set_area(area.inset(4 * scale), scale)
        self._scenes[route].camera.fit()

    def draw_scene(self) -> None:
        if scene := self._scenes.get(self._route):
            scene.draw(self.window.box)

    def panels(self) -> list[Placed]:
        top = Panel(track(self.run), pad=20, pad_y=0, radius=0, height=_TRACK_HEIGHT)
        middle = Row([Gap(grow=True), self._brief()], stretch=True, grow=True, height=0)
        offers = Row([*map(self._offer, range(len(self.run.routes)))], gap=6, stretch=True)
        foot = Panel(offers, pad=10, radius=0, height=_CARDS_HEIGHT)
        right = Column([top, middle, foot], gap=0, grow=True)
        whole = Row([self._side_panel(), right], gap=0, stretch=True)
        # The focus goes to the main button once that can be pressed.
        ready = any(each.vetted for each in self.run.routes)
        return [Placed(whole, fill=True, keyboard=f"expedition {ready}")]

    @property
    def _route(self) -> Route:
        return self.run.routes[self._chosen]

    def _keep(self, write: Callable[[], Logbook]) -> bool:
        """If this run has ended or been replaced meanwhile, it shows what is due instead."""
        with noticing(self, tr("Your progress cannot be kept")):
            run = logbook.under_way(write())
            if run and (run.outset, run.battles) == (self.run.outset, self.run.battles):
                self.run = run
            else:
                self.navigator.show_expedition()
            return True
        return False

    def _change(self, change: Callable[[Run], Run]) -> None:
        self._keep(partial(logbook.keep, self.run, change(self.run)))

    def _muster(self) -> None:
        def write(changed: Run) -> None:
            if logbook.keep(self.run, changed).run != changed:
                raise HexfrontError(tr("Another window has gone on with this expedition."))
            self.run = changed

        def keep(stage: Stage) -> None:
            write(debriefed(replace(self.run, stage=stage)))

        def start(muster: Muster) -> None:
            def battle() -> Game:
                write(replace(self.run, taken=self._chosen))
                return open_battle(self.run, muster.deployment.posts)

            self.navigator.try_to_start(battle)

        def leave() -> None:
            self._scenes.clear()
            self.window.show(self)
            self.changed()

        muster = muster_for(self.run, self._route)
        self.window.show(ArmyScreen(self.window, muster, None, keep, start, leave, _EVERY_ROUND))

    def _offer_to_give_up(self) -> None:
        words = tr("It ends here, with the score that it has so far.")
        answers = [(tr("Give up"), partial(self._change, abandoned)), (tr("Go on"), None)]
        self.open(Notice(self, tr("Give up the expedition?"), words, answers))

    def _side_panel(self) -> Widget:
        run, days = self.run, tables().tiers[self.run.outset.tier].days
        room = self.window.box.height / self.window.ui_scale - _REST_HEIGHT
        room -= _DOCTRINE_HEIGHT * len(run.doctrines)
        self._pager.per_page = max(1, int(room // _ROW_HEIGHT))
        army = self._pager.visible(run.stage.veterans)
        purse = cards.price(run.stage.funds, points=16)
        give_up = Button("give_up", tr("Give up"), self._offer_to_give_up)
        column = [
            heading(tr("Day {day} of {days}", day=len(run.battles) + 1, days=days)),
            officer_line(run.outset),
            *(note(doctrine_text(name), 2, theme.GOOD) for name in run.doctrines),
            Row([Text(tr("Your army"), 15, theme.GOLD, True, grow=True), purse]),
            Column([veteran_row(each, rules_for(), PLAYER) for each in army], gap=2),
            self._pager.control(),
        ]
        buttons = Row([self.button("back"), Gap(grow=True), give_up])
        whole = Column([Column(column, gap=6, grow=True, height=0), buttons])
        return Panel(whole, theme.PANEL, pad=14, pad_y=10, radius=0, width=_SIDE_WIDTH)

    def _offer(self, place: int) -> Widget:
        route, free = self.run.routes[place], self.run.taken in (None, place)
        choose = partial(setattr, self, "_chosen", place) if free else None
        colour = theme.CARD if free else theme.PANEL
        room = self.window.box.width / self.window.ui_scale - _SIDE_WIDTH
        face, name = route_card(route, room / len(self.run.routes) - 40), tr_data(route.place)
        card = Pressable(f"route {place}", name, face, choose, colour, pad=12, pad_y=8, grow=True)
        return framed(card, place == self._chosen)

    def _brief(self) -> Widget:
        route = self._route
        objective, view = tables().objectives[route.objective], self._scenes[route].view
        bonus = next(each.text for each in goal_lines(view, PLAYER) if each.bonus)
        if rival := rivals().get(route.opponent):
            aside = f"“{tr_data(rival.greeting)}”"
        elif route.detour:
            aside = tr("A detour takes a day that you can spare, and brings you no nearer.")
        else:
            aside = ""
        pay = f" (+{tables().bonus})" if route.gains.funds else ""
        name = Text(tr_data(route.place), 20, bold=True, grow=True)
        army, *others = (Text(line, 12, theme.MUTED, lines=3) for line in enemy_lines(route))
        armies = partial(self.open, ArmiesDialog(self, view))
        column = [
            Row([name, note(counted(objective.rounds, "round"), 1)]),
            Text(tr_data(objective.briefing), 14, lines=6),
            note(tr("Bonus: {text}", text=bonus) + pay, 2, theme.GOOD),
            note(aside, 3, theme.GOLD) if aside else None,
            Pressable("armies", tr("Armies"), army, armies, pad=6, pad_y=4),
            *others,
        ]
        rows = [Column(column, gap=6, grow=True, height=0), self._odds(), self._onward()]
        return Panel(Column(rows), theme.TABLE, pad=16, pad_y=12, radius=0, width=_BRIEF_WIDTH)

    def _odds(self) -> Widget | None:
        if not self._route.vetted:
            return None
        words = tr(
            "Your army is worth {ours}, and theirs {theirs}.",
            ours=field_worth(self.run),
            theirs=worth_of(enemy_of(self._route)),
        )
        if funds := self.run.stage.funds:
            words += " " + tr("You have {funds} funds to spend first.", funds=funds)
        return note(words, 3)

    def _onward(self) -> Widget:
        main = partial(Button, "march", primary=True, points=18)
        if save := self._save:
            failure = tr("This save cannot be opened")
            resume = partial(self.navigator.try_to_start, partial(Game.from_save, save), failure)
            return main(tr("Resume"), resume)
        return main(tr("Take this route"), self._muster if self._route.vetted else None)
