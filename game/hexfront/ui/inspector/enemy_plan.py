"""What the enemy's AI would do if the turn ended now, worked out from the player's own view."""

from collections.abc import Callable, Mapping
from functools import partial

from hexfront.players.protocol import View
from hexfront.rules.state import State
from hexfront.session.bot_thread import Ask
from hexfront.session.debug import Debug
from hexfront.session.foresight import Decide, Move, others_turns
from hexfront.text.translation import tr
from hexfront.ui.battle.addon import Addon, Marks, Panels
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.board.turn_marks import ghost_marks
from hexfront.ui.inspector.bot_query import BotQuery
from hexfront.ui.kit import theme
from hexfront.ui.kit.keys import ENEMY_PLAN
from hexfront.ui.kit.widgets.base import Callback
from hexfront.ui.kit.widgets.boxes import Panel
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.surface import Placed


class EnemyPlan(Addon):
    """The add-on that shows what the enemy would do in its next turn."""

    bindings = ENEMY_PLAN

    def __init__(self, host: BattleHost, debug: Debug) -> None:
        self._host, self._debug = host, debug
        self.query = BotQuery[list[Move]]()

    def actions(self) -> Mapping[str, Callback]:
        window, view = self._host.window, self._host.client.view
        enemies = (side for side in view.scenario.sides if not view.allied(side, view.to_move))
        if not self._host.selection or all(self._debug.seats[s].is_human for s in enemies):
            return {}
        return {"enemy_plan": partial(window.toggle, "enemy_plan")}

    def update(self, seconds: float) -> None:
        host = self._host
        wanted = host.window.settings.enemy_plan and self.actions()
        if self.query.follow((host.selection,) if wanted else (), self._begin):
            host.changed()

    def marks(self) -> Marks:
        return Marks(over_units=ghost_marks(self._host.scene, self._moves or ()))

    def panels(self) -> Panels:
        if not (self.query.pending or self.query.problem or self._moves is not None):
            return Panels()
        words = tr("Ghosts: what the enemy would do if you ended the turn now.")
        if self._host.client.view.scenario.fog:
            words = tr("Ghosts: a guess at the enemy's turn, from what you have seen.")
        words = tr("Working out the enemy's turn…") if self.query.pending else words
        sign = Panel(Text(self.query.problem or words, 12, theme.MUTED, lines=3), pad=8, pad_y=3)
        return Panels(floating=[Placed(sign, (0, 1), self._host.scene.camera.area, 6, solid=False)])

    @property
    def _moves(self) -> list[Move] | None:
        """None while the board shows another position than the one that they follow."""
        selection, shown = self._host.selection, self._host.scene.view
        return self.query.result if selection and shown.army is selection.view.army else None

    def _begin(self) -> Callable[[Ask], list[Move]]:
        debug, view = self._debug, self._host.client.view
        debug.note_aid("enemy_plan")
        players = {s: debug.copy_of_bot(s) for s in view.scenario.sides if s != view.to_move}
        # What a player remembers under fog is its own secret.
        memories = [None if view.scenario.fog else each for each in debug.moment.memories]
        seeds = dict(debug.seeds)

        def seat(ask: Ask, state: State) -> tuple[View, Decide]:
            side = state.to_move
            return View(state, (), memories[side], seeds[side]), partial(ask, players[side])

        return lambda ask: others_turns(view, view.to_move, partial(seat, ask))
