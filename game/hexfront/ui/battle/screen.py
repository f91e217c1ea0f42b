"""The screen on which a battle is played: it passes the turn between humans and bots."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic

from hexfront.authoring.maps import read_map
from hexfront.errors import HexfrontError
from hexfront.hosting.file_watch import FileWatch
from hexfront.hosting.game import Game
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, describe_refusal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Told, TurnBegan
from hexfront.session.bot_thread import think
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.text.names import side_title
from hexfront.ui.battle import cards, hud
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.dialogs import Briefing, HandOver, MessageDialog, Result, SaveDialog
from hexfront.ui.battle.order_marks import selection_marks
from hexfront.ui.battle.order_panels import order_panels
from hexfront.ui.battle.orders import Orders
from hexfront.ui.kit import keys
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets import Place, Widget
from hexfront.ui.kit.widgets.base import Callback

BOT_SECONDS_A_FRAME = 0.02
_STEPS_TO_RECALL = 600
_PLAYTEST_ROUNDS = 3
"""A game that a reload cuts off this early gives up its autosave, so that they do not pile up."""


class BattleScreen(BoardScreen):
    def __init__(self, window: Window, game: Game) -> None:
        match = game.match
        super().__init__(window, game, match.now, _last_human(match))
        self.orders: Orders | None = None
        """None unless a human may give orders now."""
        self.last_selected = -1
        self.map_problems: tuple[str, Sequence[str]] | None = None
        """A heading and its lines, from the last reload of the map."""
        self._answer: Future[Decision] | None = None
        self._explained = self.skipping = False
        self._settled = self._result_shown = False
        self._seated = False
        """Whether the viewer is known to be the one looking at the window."""
        self._unread: dict[int, list[Told]] = {side: [] for side in match.seats}
        self._saved_at = match.now
        self._bar: Widget | None = None
        self._vantage: dict[int, Point] = {}
        """Where each human was looking at the end of their last turn."""
        self._watch = FileWatch(game.files if game.reopen else ())
        self._brief = not match.steps and bool(self.view.scenario.story.briefing)
        self.log.recall(match, self.step, _STEPS_TO_RECALL)
        if not match.steps:
            self._post_messages(match.now)

    def begin(self, *, brief: bool = True) -> None:
        """Once the add-ons are in place."""
        self._brief &= brief and self.viewer is not None
        if self._needs_hand_over():
            self._settle()
        else:
            self._take_seat(self.viewer)

    def report_reload(self) -> None:
        self.remark("The map was saved, so the battle starts again.")
        if self.game.warnings:
            self.map_problems = "The map has warnings", self.game.warnings

    @property
    def step(self) -> int:
        return len(self.match.steps)

    @property
    def selected(self) -> Unit | None:
        return self.orders.selection.unit if self.orders else None

    @property
    def busy(self) -> bool:
        if self.dialogs:
            return self.animator.moving or self.scene.camera.gliding
        bots_turn = not (self.match.human_to_move or self.match.state.outcome or self.held)
        return super().busy or bots_turn or not self._settled

    def go_to(self, step: int) -> None:
        self.match.rewind(step)
        self.jumped()

    def ask_again(self) -> None:
        """Drop the decision that is waiting to be played, as after a bot's profile has changed."""
        self._answer, self.held = None, False

    def jumped(self) -> None:
        """The match is at another moment, which no animation leads to."""
        self.log.forget_after(self.step - 1)
        self._result_shown = False
        self._moved_on(self.match.now, animate=False)
        self._settle()

    def carry_out(self, moment: Moment) -> None:
        """Show the step that the match has just taken."""
        if self.orders and moment.state.to_move != self.moment.state.to_move:
            self._vantage[self.moment.state.to_move] = self.scene.camera.centre
        self._post_messages(moment)
        self._moved_on(moment, animate=not self.skipping)
        if moment.state.outcome or any(isinstance(e, TurnBegan) for e in moment.events):
            self.autosave()
        if not self.animator.busy:
            self._settle()

    def autosave(self) -> str:
        """Only a game with a human in it, and only if something has happened. Says what failed."""
        if self.match.humans and self.step and self._saved_at is not self.moment:
            try:
                self.game._autosave(self.match.record())
            except HexfrontError as error:
                self.remark(f"Autosave failed. {error}")
                return str(error)
            self._saved_at = self.moment
        return ""

    def before_leaving(self, leave: Callback) -> None:
        if problem := self.autosave():
            answers = [("Leave anyway", leave), ("Stay", None)]
            self.open(Notice(self, "The game could not be saved", problem, answers))
        else:
            leave()

    def on_leave(self) -> None:
        self.autosave()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._watch.changed(seconds):
            self._reload()
        deadline = monotonic() + BOT_SECONDS_A_FRAME
        while self.window.showing is self and not (self.animator.busy or self.dialogs):
            if not self._settled:
                self._settle()
            elif not self._play_bot(deadline) or monotonic() > deadline:
                break

    def pick(self, cell: Cell) -> None:
        if self.orders:
            self.orders.pick(cell)

    def on_click(self, point: Point, primary: bool) -> None:
        if not primary and self.orders:
            self.orders.selection.back()
        super().on_click(point, primary)

    def key_pressed(self, key: str, repeated: bool = False) -> None:
        gives_orders = any(key in binding.keys for binding in keys.BATTLE)
        if not (gives_orders and self._hurry()):
            super().key_pressed(key, repeated)

    def mouse_pressed(self, point: Point, primary: bool) -> None:
        if not self._hurry():
            super().mouse_pressed(point, primary)

    def own_bindings(self) -> Sequence[keys.Binding]:
        return keys.BATTLE

    def own_actions(self) -> Mapping[str, Callback]:
        window = self.window
        actions: dict[str, Callback] = {
            "save": lambda: self.open(SaveDialog(self)),
            "danger": lambda: window.change_settings(
                danger_overlay=not window.settings.danger_overlay
            ),
        }
        if not self.match.human_to_move and not self.match.state.outcome:
            actions["skip"] = self._skip
        if self.match.state.outcome:
            actions["end_turn"] = lambda: self.open(Result(self))
        if self.map_problems:
            actions["back"] = self._dismiss_problems
        return actions | (self.orders.actions() if self.orders else {})

    def marks(self) -> tuple[Iterable[Sprite], Iterable[Sprite]]:
        if not self.orders:
            return (), ()
        selection, view = self.orders.selection, self.scene.view
        if selection.unit:
            self.last_selected = selection.unit.id
        danger = self.window.settings.danger_overlay
        under, over = selection_marks(self.scene, selection, self.cursor, danger)
        pointed = view.army.at(self.cursor)
        hostile = pointed and not view.scenario.allied(pointed.side, view.to_move)
        if hostile and not selection.strike_at(self.cursor):
            under += super().marks()[0]
        return under, over

    def subject_card(self) -> Widget | None:
        strike = self.orders and self.orders.selection.strike_at(self.cursor)
        if self.orders and strike and strike != self.orders.selection.aim:
            return cards.forecast_card(self.view, strike)
        return super().subject_card()

    def panels(self) -> list[Place]:
        places = super().panels()
        if orders := self.orders:
            places += order_panels(self.scene, orders.selection, orders.give, self.move_cursor)
        return places

    def alerts(self) -> list[Place]:
        if not self.map_problems:
            return []
        panel = hud.problem_panel(*self.map_problems, self._dismiss_problems)
        return [Place(panel, (0.5, 0), self.board_area)]

    def bottom_bar(self) -> Widget:
        # Kept through an animation, so that its buttons do not blink at every order.
        if self._bar is None or not (self.animator.busy and self.match.human_to_move):
            self._bar = hud.battle_bar(self)
        return self._bar

    def _moved_on(self, moment: Moment, animate: bool) -> None:
        self.orders, self._settled = None, False
        self.ask_again()
        self.log.add(self.step, moment)
        self.present(moment, animate=animate)

    def _settle(self) -> None:
        """The board has caught up. Do the next thing that is due, until play can go on."""
        match, state = self.match, self.match.state
        self.changed()
        if self._needs_hand_over():
            self.banner = None
            self.open(HandOver(self, state.to_move, partial(self._take_seat, state.to_move)))
        elif self.viewer is not None and self._unread[self.viewer]:
            told = self._unread[self.viewer].pop(0)
            self._unread = {s: [m for m in box if m != told] for s, box in self._unread.items()}
            self.move_cursor(told.cell)
            self.open(MessageDialog(self, told.text))
        elif state.outcome:
            self._settled, self.skipping = True, False
            if not self._result_shown:
                self._result_shown, result = True, Result(self)
                self.window.play("defeat" if result.won() is False else "victory")
                self.open(result)
        elif (viewer := _viewer_now(match, self.viewer)) != self.viewer:
            self.viewer = viewer
            self.scene.show(self.view)
            self.move_cursor(self.home_cell())
            self._settle()
        else:
            self._settled = True
            if match.human_to_move:
                if self.skipping:
                    self.announce_turn()
                if vantage := self._vantage.pop(state.to_move, None):
                    self.scene.camera.reveal(vantage, margin=inf)
                self.orders, self.skipping = Orders(self), False

    def _needs_hand_over(self) -> bool:
        match, state = self.match, self.match.state
        teams = {state.scenario.teams[side] for side in _humans_in(match)}
        if state.outcome or not (state.scenario.fog and match.human_to_move and len(teams) > 1):
            return False
        return not (self._seated and state.scenario.allied(self.viewer, state.to_move))

    def _take_seat(self, side: int | None) -> None:
        self.viewer, self._seated = side, True
        self.animator.clear()
        self.scene.show(self.view)
        self.cursor = self.home_cell()
        if self._vantage and not self.scene.camera.fitted:
            # At once, since where the last player was looking is their own business.
            self.scene.camera.look_at(self.scene.grid.centre(self.cursor))
        if not self.match.state.outcome and not self.game.watching:
            self.announce_turn()
        if self._brief:
            self._brief = False
            self.open(Briefing(self))
        else:
            self._settle()

    def _post_messages(self, moment: Moment) -> None:
        for side in _humans_in(self.match):
            self._unread[side] += [event for event in moment.seen[side] if isinstance(event, Told)]

    def _play_bot(self, deadline: float) -> bool:
        """Play one decision, if a bot is to move and has one ready in time."""
        match, side = self.match, self.match.state.to_move
        player, explain = match.bots.get(side), any(a.wants_reasons() for a in self.addons)
        if player is None or match.state.outcome:
            return False
        if self._answer is None or (explain and not self._explained):
            self._answer = think(player, match.view(match.now, explain=explain))
            self._explained = explain
        if self.banner or not wait([self._answer], max(0, deadline - monotonic())).done:
            return False
        try:
            decision = self._answer.result()
        except BotFault as fault:
            self._forfeit(str(fault))
            return True
        self.held = not self.may_play(decision)
        if self.held:
            return False
        try:
            moment = match.play(decision)
        except IllegalCommand as error:
            self._forfeit(describe_refusal(match.view(match.now).state, decision, error))
        else:
            self.carry_out(moment)
        return True

    def _forfeit(self, reason: str) -> None:
        side = self.match.state.to_move
        self.carry_out(self.match.forfeit(reason))
        words = f"The bot {self.match.seats[side].name} {reason}"
        self.open(Notice(self, f"{side_title(side)} forfeits", words))

    def _skip(self) -> None:
        self.skipping, self.banner = not self.skipping, None
        self.animator.clear()

    def _hurry(self) -> bool:
        """A human never waits for an animation of their own turn.

        True if that brought up a dialog, which the input was not meant for.
        """
        if self.dialogs or self._settled or not self.match.human_to_move:
            return False
        self.animator.finish()
        self._settle()
        return bool(self.dialogs)

    def _reload(self) -> None:
        assert self.game.reopen
        try:
            game = replace(self.game.reopen(), watching=self.game.watching)
        except HexfrontError as error:
            heading = "The map has errors, so this is still the last good one"
            self.map_problems = heading, str(error).splitlines()
            self._watch = FileWatch({*self._watch.files, *read_map(self.match.map_file).files})
            self.changed()
        else:
            if self.match.state.round <= _PLAYTEST_ROUNDS:
                self.autosave()
                game = replace(game, autosave_file=self.game.autosave_file)
            self.navigator.start_reloaded(game)

    def _dismiss_problems(self) -> None:
        self.map_problems = None


def _humans_in(match: Match) -> list[int]:
    sides = match.state.sides
    return [side for side in match.humans if not sides[side].out]


def _last_human(match: Match) -> int | None:
    """The human who is to move or, failing that, who moved last."""
    humans = _humans_in(match)
    earlier = [side for side in humans if side <= match.state.to_move]
    return max(earlier or humans, default=None)


def _viewer_now(match: Match, viewer: int | None) -> int | None:
    """Bots' turns are seen by whoever is in the seat, and by an onlooker once no human is left."""
    if match.human_to_move:
        return match.state.to_move
    return viewer if _humans_in(match) else None
