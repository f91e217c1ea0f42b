"""The dialogs of a battle."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexfront.errors import HexfrontError
from hexfront.hosting.save_names import LONGEST_SAVE_NAME, save_path
from hexfront.rules.economy import army_value
from hexfront.text.grammar import counted
from hexfront.text.names import side_title, title
from hexfront.text.objectives import cause, verdict
from hexfront.ui.battle import cards
from hexfront.ui.battle.hud import log_line
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog, Notice
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets import (
    Button,
    Column,
    Gap,
    Icon,
    Pager,
    Panel,
    Pressable,
    Row,
    Text,
    Widget,
    heading,
    note,
)
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen


class _BoardDialog(Dialog):
    screen: "BoardScreen"


class GameMenu(_BoardDialog):
    width = 320

    def content(self) -> Sequence[Widget | None]:
        screen, navigator = self.screen, self.screen.navigator
        again = partial(screen.before_leaving, lambda: navigator.start(screen.game.restarted()))
        restart = Notice(
            screen,
            "Restart the battle?",
            "It goes back to its first turn.",
            [("Restart", again), ("Cancel", None)],
        )
        entries: list[tuple[str, str, Callback]] = [
            ("briefing", "Briefing", lambda: screen.open(Briefing(screen))),
            ("save", "Save", lambda: screen.open(SaveDialog(screen))),
            ("load", "Load", navigator.open_saves),
            ("settings", "Settings", navigator.open_settings),
            ("restart", "Restart", lambda: screen.open(restart)),
            ("main_menu", "Main menu", partial(screen.before_leaving, navigator.show_title)),
            ("quit", "Quit", partial(screen.before_leaving, screen.window.quit)),
        ]
        if screen.match.missing:
            entries = [entry for entry in entries if entry[0] != "restart"]
        buttons = [
            Button(id, text, self.closing(action), points=16) for id, text, action in entries
        ]
        resume = Button("resume", "Resume", self.close, primary=True, points=16)
        return [heading(screen.game.title), Column([resume, *buttons], gap=7)]


class Briefing(_BoardDialog):
    width = 580

    def content(self) -> Sequence[Widget | None]:
        screen, view = self.screen, self.screen.view
        story, side = view.scenario.story, view.to_move if screen.viewer is None else screen.viewer
        terms = [f"{title(view.rules.name)} rules", *["Fog"] * view.scenario.fog]
        terms += [f"Par {counted(story.par, 'round')}"] if story.par else []
        return [
            Row([cards.emblem(side, 30), heading(screen.game.title)], gap=12),
            Text(story.briefing, 16, lines=40) if story.briefing else None,
            cards.objective_card(view, side),
            Row(
                [
                    note(" · ".join(terms)),
                    Gap(grow=True),
                    Button("to_battle", "To battle", self.close, "", True),
                ]
            ),
        ]


class MessageDialog(_BoardDialog):
    """What the map has to say. The board stays bright, since the message is about a place on it."""

    width = 560
    dimming = theme.faded(theme.INK, 0.15)
    anchor = 0.4, 0.88

    def __init__(self, screen: "BoardScreen", text: str) -> None:
        super().__init__(screen)
        self.text = text

    def content(self) -> Sequence[Widget | None]:
        words = Text(self.text, 16, lines=40, grow=True)
        done = Button("ok", "OK", self.close, primary=True)
        return [Row([Icon(icon("message"), 40), words, done], gap=16)]


class HandOver(_BoardDialog):
    """Hides the board while another player takes the seat."""

    dimming = theme.TABLE

    def __init__(self, screen: "BoardScreen", side: int, ready: Callback) -> None:
        super().__init__(screen)
        self.side, self.ready = side, ready

    def keys(self) -> Mapping[str, Callback]:
        return {}

    def content(self) -> Sequence[Widget | None]:
        name = side_title(self.side)
        return [
            cards.emblem(self.side, 64),
            Text(f"{name}'s turn", 30, bold=True, align=0.5),
            Text(f"Pass the seat to {name}. The others look away.", 15, theme.MUTED, align=0.5),
            Gap(height=4),
            Button("ready", "Ready", self.closing(self.ready), primary=True, points=16),
        ]


class LogDialog(_BoardDialog):
    """Choosing a line shows where it happened."""

    def __init__(self, screen: "BoardScreen") -> None:
        super().__init__(screen)
        self.pager: Pager = Pager(14)
        self._lines = screen.log.lines(screen.view, screen.viewer)

    def content(self) -> Sequence[Widget | None]:
        rows: list[Widget] = []
        for number, line in enumerate(self.pager.visible(self._lines)):
            face = log_line(line, 14)
            show = None if line.cell is None else partial(self.screen.move_cursor, line.cell)
            if line.side is None and show:
                show = partial(self.screen.open, MessageDialog(self.screen, line.text))
            colour = theme.CARD if show else theme.PANEL
            rows.append(
                Pressable(
                    f"line {number}", line.text, face, show and self.closing(show), colour, pad_y=4
                )
            )
        return [
            Row([heading("Log"), Gap(grow=True), note("Newest first")]),
            Column(rows, gap=3),
            self.footer(Button("close", "Close", self.close, primary=True)),
        ]


class SaveDialog(_BoardDialog):
    def __init__(self, screen: "BoardScreen") -> None:
        super().__init__(screen)
        start = screen.game.title[: LONGEST_SAVE_NAME // 2]
        self.name = save_path(f"{start} round {screen.match.state.round}").stem
        self._untouched, self._problem = True, ""

    def keys(self) -> Mapping[str, Callback]:
        return {**super().keys(), "backspace": self._erase, "space": lambda: None}

    def typed(self, text: str) -> None:
        if text.isprintable():
            self.name = (("" if self._untouched else self.name) + text)[:LONGEST_SAVE_NAME]
            self._untouched = False
            self.screen.changed()

    def content(self) -> Sequence[Widget | None]:
        path = save_path(self.name)
        field = Text(f"{self.name}|", 16, theme.GOLD if self._untouched else theme.TEXT, lines=2)
        taken = path.exists()
        about = "A save of that name exists, and will be replaced." if taken else "Type a name."
        return [
            heading("Save"),
            Panel(field, theme.INK, pad=10, radius=7),
            note(self._problem or about, 4, theme.BAD if taken or self._problem else theme.MUTED),
            self.footer(
                Button("cancel", "Cancel", self.close),
                Button("save", "Replace" if taken else "Save", self._save, primary=True),
            ),
        ]

    def _erase(self) -> None:
        self.name, self._untouched = "" if self._untouched else self.name[:-1], False

    def _save(self) -> None:
        try:
            path = self.screen.game.save(self.name)
        except HexfrontError as error:
            self._problem = str(error)
        else:
            self.close()
            self.screen.remark(f"Saved as {path.stem}.")


class Result(_BoardDialog):
    width = 560

    def content(self) -> Sequence[Widget | None]:
        screen, navigator, state = self.screen, self.screen.navigator, self.screen.match.state
        assert state.outcome
        won, extras = self.won(), [each for addon in screen.addons for each in addon.result()]
        words = verdict(state.outcome) if won is None else "Victory" if won else "Defeat"
        who, why = verdict(state.outcome), cause(state.outcome)
        return [
            Row(
                [
                    Gap(grow=True),
                    *(cards.emblem(s, 52) for s in state.outcome.winners),
                    Gap(grow=True),
                ]
            ),
            Text(words, 44, theme.BAD if won is False else theme.GOLD, True, align=0.5),
            Text(f"{who} in round {state.round}. {why}", 15, theme.MUTED, lines=3, align=0.5),
            self._table(),
            *extras,
            Row(
                [
                    Button("see_the_board", "See the board", self.close, grow=True),
                    Button("replay", "Replay", lambda: navigator.replay(screen.game), grow=True),
                    Button(
                        "play_again",
                        "Play again",
                        lambda: navigator.start(screen.game.restarted()),
                        grow=True,
                    ),
                    Button(
                        "main_menu",
                        "Main menu",
                        navigator.show_title,
                        primary=not extras,
                        grow=True,
                    ),
                ]
            ),
        ]

    def won(self) -> bool | None:
        """None for a draw, or unless the humans were all on one team."""
        match = self.screen.match
        outcome, teams = match.state.outcome, match.state.scenario.teams
        humans = match.humans
        if not outcome or not outcome.winners or len({teams[side] for side in humans}) != 1:
            return None
        return humans[0] in outcome.winners

    def _table(self) -> Widget:
        match, state = self.screen.match, self.screen.match.state

        def row(first: Sequence[Widget], cells: Sequence[object], colour: theme.Colour) -> Widget:
            return Row([*first, *(Text(str(c), 14, colour, align=1, width=80) for c in cells)])

        rows = [row([Gap(grow=True)], ["Units left", "Army value", "Buildings"], theme.MUTED)]
        for side in state.scenario.sides:
            name = Text(title(match.seats[side].name), 14, bold=True, grow=True)
            value, held = round(army_value(state, side)), len(state.buildings_of(side))
            rows.append(
                row([cards.emblem(side), name], [state.army.counts[side], value, held], theme.TEXT)
            )
        return cards.card(*rows)
