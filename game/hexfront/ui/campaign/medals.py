"""Awards and remembers a medal, and leads from the result screen to the next mission."""

from collections.abc import Sequence
from functools import partial

from hexfront.authoring.library import MapEntry
from hexfront.campaign import course
from hexfront.errors import HexfrontError
from hexfront.storage.progress import Win, record_win
from hexfront.text.grammar import counted
from hexfront.text.names import title
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.campaign.menu import medal_icon, problem_text, start_entry
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets import Button, Column, Panel, Row, Text, Widget, note


class Medals(Addon):
    def __init__(self, screen: BoardScreen) -> None:
        super().__init__(screen)
        self._entry: MapEntry | None = None
        self._win: Win | None = None
        self._remark = self._problem = ""
        self.on_moment()

    def on_moment(self) -> None:
        """At once, so that quitting during the last animation loses no medal."""
        match = self.screen.match
        self._entry, self._win, self._remark, self._problem = None, None, "", ""
        if match.state.outcome and isinstance(self.screen, BattleScreen):
            self._entry, win = course.entry_of(match), course.human_win(match)
            if self._entry and not course.played_as_written(match, self._entry):
                self._remark = "Medals are for the map's own position, rules and players."
            elif win and self._entry:
                self._win = win
                self._remember(self._entry, win)
            elif match.state.scenario.story.par:
                self._win = win

    def result(self) -> Sequence[Widget]:
        rows: list[Widget] = []
        if self._win:
            rows.append(self._card(self._win))
        elif self._remark:
            rows.append(note(self._remark))
        if self._problem:
            rows.append(note(self._problem, 5, theme.BAD))
        if self._entry:
            rows.append(self._ways_on(self._entry))
        return rows

    def _remember(self, entry: MapEntry, win: Win) -> None:
        try:
            best = record_win(entry.name, win)
        except HexfrontError as error:
            self._problem = problem_text(error)
        else:
            if best and win.rounds != best.rounds:
                verb = "was" if win.rounds < best.rounds else "is"
                self._remark = f"Your best {verb} {counted(best.rounds, 'round')}."

    def _card(self, win: Win) -> Widget:
        par = self.screen.match.state.scenario.story.par
        facts = f"{counted(win.rounds, 'round')}, against a par of {par}. " if par else ""
        words = [
            Text(f"{title(win.medal)} medal" if par else "Lesson learnt", 18, bold=True),
            note(facts + self._remark) if facts else None,
        ]
        face = Row([medal_icon(win.medal, 52), Column(words, gap=2, grow=True)], gap=14)
        return Panel(face, theme.CARD, pad=12, pad_y=8)

    def _ways_on(self, entry: MapEntry) -> Widget:
        screen, following = self.screen, course.entry_after(entry) if self._win else None
        buttons = [
            Button("mission_list", "Mission list", screen.navigator.show_missions, grow=True)
        ]
        if following:
            words = "Next tutorial" if following.group == course.TUTORIALS else "Next mission"
            start = partial(start_entry, screen, following)
            buttons.append(Button("next", words, start, primary=True, grow=True))
        return Row(buttons)
