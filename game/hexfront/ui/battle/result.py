"""The dialog that ends a battle."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import partial

from hexfront.local.open_game import OpenGame
from hexfront.rules.economy import army_value
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.session.tally import Tally
from hexfront.text.grammar import counted
from hexfront.text.names import side_title, unit_noun
from hexfront.text.objectives import battle_result, cause
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle import cards
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.commanders import Commander
from hexfront.ui.battle.story import goal_rows
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button


class ResultDialog(Dialog):
    """The dialog that says who won, with each side's figures."""

    width = 560

    def __init__(
        self,
        screen: Screen,
        game: OpenGame,
        finished: MatchRecord,
        own_sides: Sequence[int],
        commanders: Mapping[int, Commander],
        addons: Sequence[Addon],
        tally: Future[Tally | None],
    ) -> None:
        super().__init__(screen)
        self._game, self._finished, self._addons = game, finished, addons
        self._commanders, self._tally = commanders, tally
        outcome, teams = finished.present.outcome, finished.present.scenario.teams
        self._side = (*own_sides, *finished.present.scenario.sides)[0]
        self.won: bool | None = None
        """None for a draw, or unless the people at this screen were all on one team."""
        if outcome and outcome.winners and len({teams[side] for side in own_sides}) == 1:
            self.won = not set(own_sides).isdisjoint(victors(finished.present))

    def content(self) -> Sequence[Widget | None]:
        state = self._finished.present
        assert state.outcome
        won, extras = self.won, [row for addon in self._addons for row in addon.result_rows()]
        winners, who, why = victors(state), battle_result(state), cause(state)
        fallen = [side for side in state.outcome.winners if side not in winners]
        words = who if won is None else tr("Victory") if won else tr("Defeat")
        outs = (tr("{side} was out before the end.", side=side_title(side)) for side in fallen)
        why, goals = " ".join([why, *outs]), goal_rows(state, self._side, 14, 5)
        account = tr("{who} in round {round}. {why}", who=who, round=state.round, why=why)
        return [
            Row([Gap(grow=True), *(cards.emblem(s, 52) for s in winners), Gap(grow=True)]),
            Text(words, 44, theme.BAD if won is False else theme.GOLD, True, align=0.5),
            Text(account, 15, theme.MUTED, lines=3, align=0.5),
            cards.fog_warning(self._finished.fog_lifted),
            *(addon.result_summary() for addon in self._addons),
            self._table(),
            cards.card(*goals) if goals else None,
            *extras,
            self._buttons(leads_on=bool(extras)),
        ]

    def _buttons(self, *, leads_on: bool) -> Widget:
        navigator, game, button = self.screen.navigator, self._game, partial(Button, grow=True)
        board = button("see_the_board", tr("See the board"), self.close)
        replay = button("replay", tr("Replay"), partial(navigator.replay, game))
        again = button("play_again", tr("Play again"), lambda: navigator.start(game.restarted()))
        menu = button("main_menu", tr("Main menu"), navigator.show_title, primary=not leads_on)
        repeatable = game.local and not any(addon.is_final for addon in self._addons)
        return Row([board, replay, again if repeatable else None, menu])

    def _table(self) -> Widget:
        state = self._finished.present
        tally = self._tally.result() if self._tally.done() else None

        def row(first: Sequence[Widget], cells: Sequence[object], colour: theme.Colour) -> Widget:
            return Row([*first, *(Text(str(c), 13, colour, align=1, width=58) for c in cells)])

        heads = [tr("Kills"), tr("Losses"), tr("Units"), tr("Value"), tr("Sites")]
        rows = [row([Gap(grow=True)], heads, theme.MUTED)]
        for side in state.scenario.sides:
            name = Text(self._commanders[side].name, 14, bold=True, grow=True)
            fought = (tally.kills[side], tally.losses[side]) if tally else ("", "")
            left = state.army.counts[side], round(army_value(state, side))
            figures = [*fought, *left, len(state.buildings_of(side))]
            rows.append(row([cards.emblem(side), name], figures, theme.TEXT))
        if tally and (best := tally.best(self._side)):
            unit, kills = best.unit, counted(best.kills, "kill")
            line = tr_noop("Best unit: {kind}, with {damage} damage and {kills}.")
            words = tr(line, kind=unit_noun(unit), damage=best.damage, kills=kills)
            picture = Icon(unit_picture(state.rules, unit.kind, unit.side), 24)
            rows.append(Row([picture, Text(words, 13, grow=True)]))
        return cards.card(*rows)
