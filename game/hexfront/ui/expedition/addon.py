"""An expedition's part in a battle: the retreat, and the way on from the result."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from hexfront.errors import HexfrontError
from hexfront.expedition import logbook
from hexfront.expedition.routes import spare_days
from hexfront.expedition.runs import rearguard, result_of
from hexfront.expedition.tables import ENEMY, PLAYER, tables
from hexfront.rules.commands import EndTurn
from hexfront.rules.victory import keys_held
from hexfront.session.record import MatchRecord
from hexfront.storage.expeditions import Run
from hexfront.text.grammar import both
from hexfront.text.names import unit_title
from hexfront.text.objectives import deadline, points_needed
from hexfront.text.translation import tr
from hexfront.ui.battle.addon import Addon, CommandGiven, Input
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.content import note
from hexfront.ui.kit.widgets.controls import Button


class ExpeditionBattle(Addon):
    """The add-on that carries a run on from its battle."""

    is_final = True

    def __init__(self, host: BattleHost, opened: MatchRecord) -> None:
        self._host, self._problem = host, ""
        self._run: Run | None = None
        """As it went into this battle. None if it is not the one that is due."""
        self._counted, self._warned = False, 0
        with suppress(HexfrontError):  # the result says why
            run = logbook.read_logbook().run
            self._run = run if run and logbook.is_due(run, opened) else None
        if not (self._run or opened.present.outcome):
            host.remark(tr("This battle no longer counts for an expedition."))
        self.on_position()

    def on_position(self) -> None:
        """At once, so that quitting during the last animation changes nothing."""
        if not self._counted and (finished := self._host.client.finished_game):
            try:
                self._counted, self._problem = logbook.record_battle(finished), ""
            except HexfrontError as error:
                self._problem = tr("The result was not kept. {error}", error=error)

    def actions(self) -> Mapping[str, Callback]:
        if not self._run or self._host.client.view.outcome:
            return {}
        return {"retreat": self._offer_retreat}

    def intercept(self, given: Input) -> bool:
        """Once a round, it stops a turn's end that would lose the run while a retreat could not."""
        run, view = self._run, self._host.client.view
        if given != CommandGiven(EndTurn()) or not run or self._warned == view.round:
            return False
        if tables().tiers[run.outset.tier].forgiving or not spare_days(run):
            return False
        held, needed = keys_held(view), points_needed(view)
        outscored = needed == view.sides[ENEMY].points + 1 and held[ENEMY] > held[PLAYER]
        scoring = needed == view.sides[PLAYER].points + 1 and held[PLAYER] > held[ENEMY]
        attacking = any(side == ENEMY for side, _ in view.scenario.objectives.survive)
        if not (outscored or (attacking and view.round == deadline(view) and not scoring)):
            return False
        self._warned = view.round
        words = tr("As things stand, this round ends in a defeat, and the expedition with it.")
        answers: list[tuple[str, Callback | None]] = [
            (tr("End turn"), partial(self._host.give, EndTurn())),
            (tr("Retreat"), self._offer_retreat),
            (tr("Fight on"), None),
        ]
        self._host.notify(tr("The last chance to retreat"), words, answers)
        return True

    def result_rows(self) -> Sequence[Widget]:
        host, run = self._host, self._run
        onward, colour = tr("Back to the expedition"), theme.MUTED
        if self._problem:
            words, colour = self._problem, theme.BAD
        elif not (self._counted and run):
            words = tr("Only a battle's first ending counts, with its own players and no debugger.")
        elif (result := result_of(run, host.client.view)) == "lost":
            words, onward = tr("The expedition is over"), tr("See how it went")
        else:
            words = tr("You have retreated, and the expedition goes on.") * (result != "won")
            onward = tr("Go on")
        go_on = Button("expedition", onward, host.window.navigator.show_expedition, primary=True)
        return [*[note(words, 5, colour)] * bool(words), go_on]

    def _offer_retreat(self) -> None:
        run, client = self._run, self._host.client
        assert run
        if client.view.to_move != PLAYER:
            return self._host.remark(tr("You can retreat only in your own turn."))
        if spare_days(run):
            lost = run.stage.funds - run.stage.funds // 2
            words = tr("It costs a day and {funds} funds, and this route's reward.", funds=lost)
            names = both([unit_title(each) for each in rearguard(client.view)])
            cut_off = tr("Whoever stands beside an enemy is lost: {names}.", names=names)
            words += "\n" + (
                cut_off if names else tr("Nobody is beside an enemy, so all get away.")
            )
        else:
            words = tr("You have no day to spare, so a retreat ends the expedition.")
        answers = [(tr("Retreat"), self._retreat), (tr("Fight on"), None)]
        return self._host.notify(tr("Retreat?"), words, answers)

    def _retreat(self) -> None:
        """Straight to the debriefing, since the result's dialog would call it a defeat."""
        client, navigator = self._host.client, self._host.window.navigator
        client.surrender()
        while client.next_update():
            pass
        self.on_position()
        navigator.show_expedition()
        if self._problem:
            navigator.open_notice(tr("Your progress cannot be kept"), self._problem)
