"""The screen on which a battle is played. It shows a client's updates and sends it commands."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import inf
from time import monotonic

from hexfront.local.open_game import OpenGame
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Answer, Command, Order
from hexfront.rules.events import Event
from hexfront.rules.questions import open_question
from hexfront.session.bot_thread import Study
from hexfront.session.client import NotAllowed
from hexfront.session.record import MatchRecord
from hexfront.session.tally import Tally, tally_of
from hexfront.text.names import side_title
from hexfront.text.translation import tr
from hexfront.ui.battle.addon import CommandGiven
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.buttons import battle_bar
from hexfront.ui.battle.cards import unit_cards
from hexfront.ui.battle.concession import ConcessionOffer
from hexfront.ui.battle.danger_marks import suspected_mines, whole_reach
from hexfront.ui.battle.dialogs import HandOver
from hexfront.ui.battle.dialogue import MessageDialog, QuestionDialog, asker, cells_at_issue
from hexfront.ui.battle.forecasts import attack_card, use_card
from hexfront.ui.battle.order_marks import selection_marks
from hexfront.ui.battle.order_panels import on_sale, order_panels
from hexfront.ui.battle.orders import OrderInput
from hexfront.ui.battle.playtest import Playtest
from hexfront.ui.battle.result import ResultDialog
from hexfront.ui.battle.selection import Selection
from hexfront.ui.battle.story import portrait_picture
from hexfront.ui.board.animation import PACE
from hexfront.ui.kit import keys
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed

BOT_SECONDS_A_FRAME = 0.02


class BattleScreen(BoardScreen):
    """The screen on which a battle is played."""

    def __init__(self, window: Window, game: OpenGame) -> None:
        self.client = client = game.join()
        super().__init__(window, game, client)
        self._orders: OrderInput | None = None
        """None unless a human may give orders now."""
        self._last_selected = -1
        self._acting: int | None = None
        """The unit that was just given an order. It is selected again if it is still ready."""
        self._news: tuple[Event, ...] = ()
        """What happened in the latest step."""
        self._settled = self._result_shown = False
        self._bar: Widget | None = None
        self._looked_at: dict[int, Point] = {}
        """Where each human was looking at the end of their last turn."""
        self._counting: Study[Tally | None] | None = None
        self.playtest = Playtest(self)
        self._concession = ConcessionOffer(self, partial(self._request, client.accept_concession))
        self._brief = client.at_start and bool(self.view.scenario.story.briefing)

    def begin(self, *, brief: bool = True) -> None:
        """Once the add-ons are in place."""
        self._brief &= brief and self.viewer is not None
        if self.client.needs_hand_over:
            self._settle()
        else:
            self._take_seat()

    def report_map_problems(self, heading: str, lines: Sequence[str]) -> None:
        self.playtest.report(heading, lines)

    @property
    def selection(self) -> Selection | None:
        return self._orders.selection if self._orders else None

    @property
    def you(self) -> int | None:
        own = self.client.own_sides
        return own[0] if len(own) == 1 else None

    @property
    def busy(self) -> bool:
        if self.dialogs:
            return self.animator.moving or self.scene.camera.gliding or self._counting is not None
        waiting = not (self._our_turn or self.view.outcome or self.client.held)
        working = any(addon.working for addon in self.addons)
        return super().busy or waiting or working or not self._settled or bool(self._concession.due)

    def give(self, command: Command) -> None:
        if not isinstance(command, Answer) and self._ask():
            if self.selection:
                self.selection.clear()
        elif not self.intercepted(CommandGiven(command)):
            if self.selection and isinstance(command, Order):
                command, self._acting = self.selection.as_traced(command), command.unit
            self._request(partial(self.client.send, command))
        elif self.selection:
            self.selection.clear()
            self.window.play("refuse")

    def go_to(self, step: int) -> None:
        self._request(partial(self.client.rewind, step))

    def before_leaving(self, leave: Callback) -> None:
        if problem := self.client.autosave():
            self.remark(tr("Autosave failed. {problem}", problem=problem))
            answers = [(tr("Leave anyway"), leave), (tr("Stay"), None)]
            self.notify(tr("The game could not be saved"), problem, answers)
        else:
            leave()

    def on_leave(self) -> None:
        self.client.autosave()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._counting and self._counting.answer.done():
            self._counting = None
            self.changed()
        if game := self.playtest.reloaded(seconds):
            self.navigator.start_reloaded(game)
        deadline = monotonic() + BOT_SECONDS_A_FRAME
        while self.window.showing is self and not (self.animating or self.dialogs):
            if self.view.outcome and self.banner and self.banner.dimming:
                break  # the result waits for a veteran's moment
            if not self._settled:
                self._settle()
                continue
            self.client.advance(max(0, deadline - monotonic()), hold=self.banner is not None)
            if not self._show_next_update() or monotonic() > deadline:
                break
        if self._concession.due and not self.dialogs:
            self._concession.update()

    def move_cursor(self, cell: Cell, *, reveal: bool = True) -> None:
        if self.selection:
            self.selection.trace(cell)
        super().move_cursor(cell, reveal=reveal)

    def pick(self, cell: Cell) -> None:
        if self._orders:
            self._orders.pick(cell)

    def on_click(self, point: Point, primary: bool) -> None:
        if not primary and self.selection:
            self.selection.back()
        super().on_click(point, primary)

    def act(self, *asked: str, repeated: bool = False) -> None:
        gives_orders = any(binding.action in asked for binding in self.own_bindings())
        if not (gives_orders and self._hurry()):
            super().act(*asked, repeated=repeated)

    def mouse_pressed(self, point: Point, primary: bool) -> None:
        if not self._hurry():
            super().mouse_pressed(point, primary)

    def own_bindings(self) -> Sequence[keys.Binding]:
        return (*keys.BATTLE, *(keys.ABILITIES if self.view.rules.has_abilities else ()))

    def own_actions(self) -> Mapping[str, Callback]:
        client, side, view = self.client, self.viewer, self.view
        actions: dict[str, Callback] = {"danger": partial(self.window.toggle, "danger_overlay")}
        if finished := client.finished_game:
            actions["end_turn"] = lambda: self.open(self._result(finished))
        elif not self._our_turn:
            actions["skip"] = self._skip
        playing = side is not None and not (view.outcome or view.sides[side].out)
        if playing and side in client.own_sides:
            actions["surrender"] = partial(self._offer_surrender, side)
        if self.playtest.problems:
            actions["back"] = self.playtest.dismiss
        if self._orders and client.can_undo:
            actions["undo"] = partial(self._request, client.undo)
        if self._orders and client.can_redo:
            actions["redo"] = partial(self._request, client.redo)
        return actions | (self._orders.actions() if self._orders else {})

    def arrange(self) -> None:
        self.scene.keep_still(self.client.standing)
        super().arrange()

    def marks(self, hide_reach: bool) -> tuple[Iterable[Sprite], Iterable[Sprite]]:
        selection, view = self.selection, self.scene.view
        if not selection:
            return (), ()
        if selection.unit:
            self._last_selected = selection.unit.id
        danger = self.window.settings.danger_overlay and not hide_reach
        under, over = selection_marks(self.scene, selection, self.cursor, danger)
        pointed = view.army.at(self.cursor)
        hostile = pointed and not view.scenario.allied(pointed.side, view.to_move)
        forecast = selection.strike_at(self.cursor) or selection.use_at(self.cursor)
        if hostile and not (selection.aiming or forecast):
            under += super().marks(hide_reach)[0]
        elif danger and not selection.unit:
            under = whole_reach(self.scene, selection.enemy_reach) + under
        return [*under, *suspected_mines(self.scene, self.client.suspicions)], over

    def subject_cards(self) -> Sequence[Widget]:
        selection = self.selection
        if selection and selection.options:
            if aiming := selection.aiming:
                return [use_card(selection.options, aiming.name, aiming.order_at(self.cursor))]
            if (strike := selection.strike_at(self.cursor)) and strike != selection.aim:
                return [attack_card(selection.options, strike)]
            if use := selection.use_at(self.cursor):
                return [use_card(selection.options, use.ability, use)]
        if selection and selection.site is not None:
            kinds = selection.kind, selection.browsed, *on_sale(self.view, selection.site)
            if kind := next(filter(None, kinds), None):
                return unit_cards(self.view, Unit(-1, kind, self.view.to_move, selection.site))
        return super().subject_cards()

    def board_panels(self, room: int) -> list[Placed]:
        if not self.selection:
            return []
        return order_panels(self.scene, self.selection, self.give, self.move_cursor, room)

    def alerts(self) -> list[Placed]:
        return self.playtest.alerts()

    def bottom_bar(self, room: int, offered: Sequence[Button]) -> Widget:
        # Kept through an animation, so that its buttons do not blink at every order.
        if self._bar is None or not (self.animating and self._our_turn):
            self._bar = battle_bar(self, room, offered)
        return self._bar

    @property
    def _our_turn(self) -> bool:
        return self.view.to_move in self.client.own_sides

    def _request(self, ask_client: Callback) -> None:
        """A local session answers at once, and its answer is shown in the same frame."""
        try:
            ask_client()
        except NotAllowed as refusal:
            self.remark(str(refusal))
        if not self._show_next_update() and self.selection:
            self.selection.clear()

    def _offer_surrender(self, side: int) -> None:
        give_up = partial(self._request, self.client.surrender)
        words = tr("{side} will be out of the battle.", side=side_title(side))
        self.notify(tr("Surrender?"), words, [(tr("Surrender"), give_up), (tr("Fight on"), None)])

    def _show_next_update(self) -> bool:
        if (update := self.client.next_update()) is None:
            return False
        mover = self.selection.view.to_move if self.selection else None
        if update.jumped:
            self._result_shown, self._acting = False, None
        elif mover is not None and mover != update.view.to_move:
            self._looked_at[mover] = self.scene.camera.centre
        self._orders, self._settled, self._news = None, False, update.events
        self.present(update, animate=not (update.jumped or self.skipping))
        if update.undone and not self._our_turn:
            self.remark(tr("{side} takes an order back.", side=side_title(update.view.to_move)))
        if problem := update.autosave_problem:
            self.remark(tr("Autosave failed. {autosave_problem}", autosave_problem=problem))
        if not self.animating:
            self._settle()
        if forfeit := update.forfeit:
            bot = self.client.players[forfeit.side]
            words = tr("The bot {players} {reason}", players=bot, reason=forfeit.reason)
            self.navigator.open_notice(tr("{side} forfeits", side=side_title(forfeit.side)), words)
        return True

    def _settle(self) -> None:
        """The board has caught up. Do the next thing that is due, until play can go on."""
        client = self.client
        self.changed()
        if client.needs_hand_over:
            self.banner = None
            lifted = client.debug.fog_lifted if client.debug else {}
            side, ready = self.view.to_move, partial(self._take_seat, recap=True)
            self.open(HandOver(self, side, self.commanders[side].name, ready, lifted))
        elif told := client.next_message():
            face = portrait_picture(told.portrait, self.view.rules, self.viewer or 0)
            if told.cell is not None:
                self.move_cursor(told.cell)
            self._tell(MessageDialog(self, told.text, told.speaker, face), told.speaker, told.cell)
        elif finished := client.finished_game:
            self._settled, self.skipping, self.banner = True, False, None
            if not self._result_shown:
                self._result_shown, result = True, self._result(finished)
                self.window.play("defeat" if result.won is False else "victory")
                self.open(result)
        elif client.take_seat():
            self.scene.show(self.view)
            self.move_cursor(self.home_cell())
            self._settle()
        else:
            self._settled, acting, self._acting = True, self._acting, None
            if self._our_turn:
                if self.skipping:
                    self.announce_turn()
                if point := self._looked_at.pop(self.view.to_move, None):
                    self.scene.camera.reveal(point, margin=inf)
                self._orders, self.skipping = OrderInput(self, lambda: self._last_selected), False
                self._concession.on_orders(self.view)
                if acting is not None and (unit := self.view.army.get(acting)) and not unit.acted:
                    self._orders.selection.select(unit)
                self._ask()

    def _ask(self) -> bool:
        """Put the map's question to the player, if it has one."""
        if question := open_question(self.view):
            face = portrait_picture(asker(self.view, question), self.view.rules, question.side)
            dialog = QuestionDialog(self, question, face, lambda option: self.give(Answer(option)))
            self._tell(dialog, question.speaker)
        return question is not None

    def _tell(self, dialog: MessageDialog, speaker: str, cell: Cell | None = None) -> None:
        cells = cells_at_issue(self.view, speaker, self._news) if cell is None else [cell]
        height = self.scene.camera.area.height
        heights = [self.scene.pixel_of(each)[1] / height for each in cells]
        self.open(dialog.keep_clear_of(heights))

    def _take_seat(self, *, recap: bool = False) -> None:
        """With `recap`, the board first plays what the newcomer's side saw meanwhile."""
        self.client.take_seat()
        self.animator.clear()
        self.scene.show(self.view)
        self.cursor = self.home_cell()
        if self._looked_at and not self.scene.camera.fitted:
            # At once, since where the last player was looking is their own business.
            self.scene.camera.look_at(self.scene.grid.centre(self.cursor))
        if not self.view.outcome and not self.game.watching:
            self.announce_turn()
        if self._brief:
            self._brief = False
            self.show_briefing()
        elif recap and self.pace != PACE["instant"]:
            left, events = self.client.missed()
            self.scene.show(left)
            self.play_events(events, self.view)
        else:
            self._settle()

    def _result(self, finished: MatchRecord) -> ResultDialog:
        self._counting = counting = Study(lambda _: tally_of(finished))
        own, names = self.client.own_sides, self.commanders
        return ResultDialog(self, self.game, finished, own, names, self.addons, counting.answer)

    def _skip(self) -> None:
        self.skipping = not self.skipping
        self.end_animation(banner=True)

    def _hurry(self) -> bool:
        """A human never waits for an animation of their own turn.

        True if that brought up a dialog, which the input was not meant for.
        """
        if self.dialogs or self._settled or not self._our_turn:
            return False
        self.animator.finish()
        self.banner = None if self.banner and self.banner.dimming else self.banner
        self.mourn()
        self._settle()
        return bool(self.dialogs)
