"""Shows the medal that was earned, and leads from the result screen to the next mission."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hexfront.authoring.library import MapEntry
from hexfront.campaign import course
from hexfront.campaign.award import Award, award
from hexfront.storage.progress import Win
from hexfront.text.grammar import counted
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.aids import aids_in_words
from hexfront.ui.battle.cards import win_icon
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.campaign.menu import problem_text, start_entry
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Button


class Medals(Addon):
    """The add-on that awards and shows the medal of a battle."""

    def __init__(self, host: BattleHost) -> None:
        self._host = host
        self.on_position()

    def on_position(self) -> None:
        """At once, so that quitting during the last animation loses no medal."""
        finished = self._host.client.finished_game
        self._award = award(finished) if finished else Award()

    def result_rows(self) -> Sequence[Widget]:
        earned, rows = self._award, list[Widget]()
        if earned.win:
            rows.append(self._card(earned.win, earned.former_best))
        elif earned.debugged:
            rows.append(note(tr("The debugger changed this game, so it earns no medal.")))
        elif earned.altered:
            rows.append(note(tr("Medals are for the map's own position, rules and players.")))
        if earned.problem:
            rows.append(note(problem_text(earned.problem), 5, theme.BAD))
        if earned.campaign:
            rows += self._back_to(earned.campaign)
        if earned.entry:
            rows.append(self._ways_on(earned.entry))
        return rows

    def _card(self, win: Win, former: Win | None) -> Widget:
        best, finished = former and former.feat(aided=win.aided), self._host.client.finished_game
        par, remark = self._host.client.view.scenario.story.par, ""
        taken = counted(win.rounds, "round")
        facts = tr("{rounds}, against a par of {par}.", rounds=taken, par=par)
        if best and win.rounds < best.rounds:
            remark = tr("Your best was {rounds}.", rounds=counted(best.rounds, "round"))
        elif best and win.rounds > best.rounds:
            remark = tr("Your best is {rounds}.", rounds=counted(best.rounds, "round"))
        line = tr_noop("{medal} medal, with help") if win.aided else tr_noop("{medal} medal")
        medal = tr(line, medal=title(win.medal))
        name = Text(medal if par or self._award.campaign else tr("Lesson learnt"), 18, bold=True)
        words = [name, note(f"{facts} {remark}") if par else None]
        words += [note(aids_in_words(finished.aids), 2)] if finished and win.aided else []
        face = Row([win_icon(win, 52), Column(words, gap=2, grow=True)], gap=14)
        return Panel(face, theme.CARD, pad=12, pad_y=8)

    def _back_to(self, campaign: Path) -> list[Widget]:
        earned, rows = self._award, list[Widget]()
        if earned.win and not (earned.goes_on or earned.problem):
            rows = [note(tr("This was not the battle that is due, so it earns only its medal."))]
        words = tr("Continue the campaign") if earned.goes_on else tr("Campaign map")
        show = partial(self._host.window.navigator.show_campaign, campaign)
        return [*rows, Button("campaign", words, show, primary=True)]

    def _ways_on(self, entry: MapEntry) -> Widget:
        navigator = self._host.window.navigator
        following = course.entry_after(entry) if self._award.win else None
        buttons = [Button("mission_list", tr("Mission list"), navigator.show_missions, grow=True)]
        if following:
            is_lesson = following.group == course.TUTORIALS
            words = tr("Next tutorial") if is_lesson else tr("Next mission")
            start = partial(start_entry, navigator, following)
            buttons.append(Button("next", words, start, primary=True, grow=True))
        return Row(buttons)
