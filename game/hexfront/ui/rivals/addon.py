"""What a duel adds to a battle: a question before the first aid, and the rating at its end."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from hexfront.campaign import ladder
from hexfront.errors import HexfrontError
from hexfront.session.debug import Debug
from hexfront.storage.skirmishes import OpenDuel, read_skirmishes
from hexfront.text.translation import tr
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.aids import AIDING_ACTIONS, aids_in_words
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.battle.result import ResultDialog
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.content import note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.rivals.verdict import VerdictDialog


class DuelKeeper(Addon):
    """The add-on of a battle that is a duel, and has yet to be rated."""

    def __init__(self, host: BattleHost, debug: Debug, duel: OpenDuel) -> None:
        self._host, self._debug, self._round = host, debug, debug.history.state.round
        self._verdict: ladder.Verdict | None = None
        self._problem, self._settled = "", False
        if ladder.replays_a_turn(duel, debug.history.state):
            debug.note_aid("replay")
            host.remark(tr("You have played this turn before, so a win counts as helped."))
        if host.window.settings.enemy_plan and not debug.aids:
            host.window.toggle("enemy_plan")  # left on in another game, it would spoil this one
        self.on_position()

    @classmethod
    def of(cls, host: BattleHost, debug: Debug) -> "DuelKeeper | None":
        """None for any other battle."""
        with suppress(HexfrontError):  # the keeper of scores then names the damaged file
            if duel := ladder.open_duel(read_skirmishes(), debug.history.state, debug.seats):
                return cls(host, debug, duel)
        return None

    def guard(self, name: str, action: Callback) -> Callback:
        if name not in AIDING_ACTIONS or self._debug.aids or self._settled:
            return action
        words = tr("A win in this duel will then be kept apart, and will not raise your rating.")
        answers = [(tr("Use help"), action), (tr("Play on without"), None)]
        return partial(self._host.notify, tr("Use help?"), words, answers)

    def on_position(self) -> None:
        """At once, so that quitting during the last animation changes nothing."""
        state, finished = self._debug.moment.state, self._host.client.finished_game
        try:
            if finished and not self._settled:
                self._settled, self._problem = True, ""
                self._verdict = ladder.settle(finished)
            elif state.round > self._round:
                self._round = state.round
                ladder.note_round(state)
        except HexfrontError as error:
            self._problem = tr("The result was not kept. {error}", error=error)

    def update(self, seconds: float) -> None:
        window, verdict = self._host.window, self._verdict
        screen = window.showing
        if verdict and screen and any(isinstance(each, ResultDialog) for each in screen.dialogs):
            self._verdict = None
            screen.open(VerdictDialog(screen, verdict, aids_in_words(self._debug.aids)))
            if verdict.promoted:
                window.play("promotion")

    def result_rows(self) -> Sequence[Widget]:
        show = self._host.window.navigator.show_rivals
        problem = [note(self._problem, 4, theme.BAD)] if self._problem else []
        again = note(tr("Playing this map again is not rated."))
        return [*(problem or [again]), Button("rivals", tr("Rivals"), show, primary=True)]
