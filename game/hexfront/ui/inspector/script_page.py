"""The page Script: each fact of a map's triggers and objectives, its flags, and what has fired."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from hexfront.rules.board import Cell
from hexfront.rules.interventions import FireTrigger, Intervention, SetFlag
from hexfront.rules.state import State
from hexfront.session.moment import Moment
from hexfront.session.script_log import LogEntry, ScriptLog
from hexfront.session.script_status import (
    FactStatus,
    GoalStatus,
    ScriptStatus,
    TriggerStatus,
    script_status,
)
from hexfront.text.names import side_title
from hexfront.ui.battle.addon import Marks
from hexfront.ui.board.marks import border
from hexfront.ui.inspector import palette, tabs
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.scroll import Scroll, Scrolled
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note
from hexfront.ui.kit.widgets.controls import Button, Picker, Pressable

_HIDDEN = "The script is hidden, since it would give the enemy's units or mines away."
_NO_MEDAL = "A game that you change from this page earns no medal."
_MOST_ROUNDS_AHEAD = 99


class ScriptPage:
    """The inspector's page on which a map's author finds out why a trigger has not fired."""

    def __init__(self, inspection: Inspection) -> None:
        self._inspection, self._host, self._debug = inspection, inspection.host, inspection.debug
        self.scrolls = Scroll(), Scroll()
        self._log = ScriptLog(self._debug.history)
        self._picked = ""
        """The id of the card that is unfolded."""
        self._earlier: tuple[Moment, int, Moment] | None = None
        """The game's moment when a line of the log was clicked, and that line's step and moment."""
        self._round: int | None = None
        self._known: tuple[Moment, ScriptStatus] | None = None

    @property
    def position(self) -> State | None:
        return self._moment.state if self._looks_back and self._inspection.sees_all else None

    def actions(self) -> Mapping[str, Callback]:
        return {"back": self._return} if self._looks_back else {}

    def marks(self) -> Marks:
        cells = self._cells_of_picked() if self._inspection.sees_all else ()
        return Marks(border(self._host.scene.grid, cells, palette.MARKED, 8))

    def dock(self) -> Widget:
        if not self._inspection.sees_all:
            lift = self._host.button("debug") if self._debug.live else None
            return tabs.dock(self._inspection, [note(_HIDDEN, 5, theme.TEXT), lift])
        status, rows = self._status, list[Widget]()
        for number, goal in enumerate(status.goals):
            rows += self._goal_rows(f"objective {number}", goal)
        for trigger in status.triggers:
            rows += self._trigger_rows(f"trigger {trigger.number}", trigger)
        listed = Scrolled(rows, self.scrolls[0], gap=2, grow=True)
        return tabs.dock(self._inspection, [*self._heading(), listed])

    def sidebar(self) -> Widget | None:
        if not self._inspection.sees_all:
            return None
        rows = [*self._round_rows(), *self._flag_rows(), *tabs.section("Log")]
        entries = enumerate(self._log.entries())
        lines = [self._log_row(*each) for each in entries] or [note("Nothing has fired.")]
        return tabs.sidebar([*rows, *reversed(lines)], self.scrolls[1])

    @property
    def _looks_back(self) -> bool:
        return self._earlier is not None and self._earlier[0] is self._debug.moment

    @property
    def _moment(self) -> Moment:
        return self._earlier[2] if self._earlier and self._looks_back else self._debug.moment

    @property
    def _status(self) -> ScriptStatus:
        moment = self._moment
        if not (self._known and self._known[0] is moment):
            self._known = moment, script_status(moment.state, moment.events)
        return self._known[1]

    def _heading(self) -> Iterator[Widget]:
        state = self._moment.state
        when = f"Round {state.round}, {side_title(state.to_move)} to move"
        if not (self._earlier and self._looks_back):
            yield Text(when, 14, bold=True)
            return
        yield Text(f"Step {self._earlier[1]}: {when}", 14, theme.GOLD, True)
        go_on = partial(self._play_from, self._earlier[1]) if self._debug.referee else None
        yield Row(
            [_small("now", "Back to now", self._return), _small("on", "Play from here", go_on)]
        )

    def _trigger_rows(self, card: str, status: TriggerStatus) -> Iterator[Widget]:
        trigger = status.trigger
        state = ("fired" if status.fired else "waits") + ", repeats" * trigger.repeat
        yield self._card(card, status.name, state, status.fired and not trigger.repeat)
        if len(trigger.when.alternatives) > 1:
            yield Text(trigger.when.text, 12, theme.MUTED, lines=4)
        yield from map(_fact_row, status.facts)
        if card == self._picked:
            yield from (Text(f"→ {each.text}", 12, theme.MUTED, lines=2) for each in trigger.then)
            yield _small("fire", "Fire it", self._doing(FireTrigger(status.number)))

    def _goal_rows(self, card: str, status: GoalStatus) -> Iterator[Widget]:
        goal, script = status.goal, self._moment.state.scenario.script
        state = f"{side_title(goal.side)}, {status.state}"
        yield self._card(card, goal.text, state, status.state != "open")
        yield from map(_fact_row, status.facts)
        yield from (_fact_row(each, "fails if ") for each in status.fails)
        yield from (_fact_row(each, "appears if ") for each in status.appears)
        if card == self._picked and status.state == "open":
            own = list(enumerate(script.with_goals))[len(script.triggers) :]
            words = {goal.flag: "Complete it", goal.failure_flag: "Fail it"}
            words = {goal.shown_flag: "Show it"} if status.appears else words
            buttons = [
                _small(f"settle {number}", words[flag], self._doing(FireTrigger(number)))
                for number, each in own
                if (flag := each.then[0].flag) in words
            ]
            yield Row(buttons)

    def _card(self, card: str, name: str, state: str, spent: bool) -> Widget:
        words = Text(name, 13, theme.MUTED if spent else theme.TEXT, True, lines=2, grow=True)
        face = Row([words, Text(state, 11, theme.MUTED)], gap=4)
        fill = theme.CONTROL if card == self._picked else theme.CARD
        return Pressable(card, name, face, partial(self._pick, card), fill, pad=6, pad_y=3)

    def _round_rows(self) -> list[Widget]:
        if not self._debug.referee:
            return []
        now, first = self._debug.moment.state, self._debug.history.moment(0).state.round
        last = min(now.round + _MOST_ROUNDS_AHEAD, now.scenario.round_limit or 10**9)
        rounds = range(first, max(first, now.round if now.outcome else last) + 1)
        wanted = min(self._round or now.round + 1, rounds[-1])
        picker = Picker.among("round", "Round", rounds, wanted, self._choose_round, width=110)
        go = _small("go", "Go there", partial(self._go_to_round, wanted))
        return [*tabs.section("Go to a round", _NO_MEDAL), Row([picker, go])]

    def _flag_rows(self) -> list[Widget]:
        rows = tabs.section("Flags") if self._status.flags else []
        for name, count in self._status.flags.items():
            less = self._doing(SetFlag(name, count - 1)) if count else None
            more = self._doing(SetFlag(name, count + 1))
            ink = theme.TEXT if count else theme.MUTED
            cells = [
                Text(name, 13, ink, lines=2, grow=True),
                Text(str(count), 13, ink, True),
                Button(f"lower {name}", "−", less, points=11),
                Button(f"raise {name}", "+", more, points=11),
            ]
            rows.append(Row(cells, gap=4))
        return rows

    def _log_row(self, number: int, entry: LogEntry) -> Widget:
        words = f"{entry.name}: {entry.what} {entry.remark}".rstrip()
        ink = theme.BAD if entry.what in ("missed", "failed") else theme.TEXT
        when = Text(f"Round {entry.round}, step {entry.step}", 11, theme.MUTED)
        face = Column([when, Text(words, 12, ink, lines=4)], gap=0)
        look = partial(self._look_at, entry.step)
        return Pressable(f"log {number}", words, face, look, pad=6, pad_y=3)

    def _cells_of_picked(self) -> set[Cell]:
        status, (what, _, number) = self._status, self._picked.partition(" ")
        facts: Sequence[FactStatus] = ()
        if what == "trigger":
            facts = status.triggers[int(number)].facts
        elif what == "objective":
            facts = [*status.goals[int(number)].facts, *status.goals[int(number)].fails]
        return {cell for each in facts for cell in each.fact.subject.cells or ()}

    def _doing(self, intervention: Intervention) -> Callback | None:
        """None where the game cannot be changed."""
        referee = self._debug.referee
        if referee is None or self._looks_back or self._debug.moment.state.outcome:
            return None
        return partial(referee.intervene, intervention)

    def _go_to_round(self, number: int) -> None:
        assert self._debug.referee
        self._round = None
        self._debug.referee.go_to_round(number)

    def _play_from(self, step: int) -> None:
        assert self._debug.referee
        self._debug.referee.go_to_step(step)

    def _choose_round(self, number: int) -> None:
        self._round = number

    def _pick(self, card: str) -> None:
        self._picked = "" if card == self._picked else card

    def _look_at(self, step: int) -> None:
        """A replay simply goes there. A battle would forget what followed, so it only looks."""
        debug = self._debug
        if debug.live:
            self._earlier = debug.moment, step, debug.history.moment(step)
        else:
            self._host.go_to(step)

    def _return(self) -> None:
        self._earlier = None


def _small(name: str, words: str, press: Callback | None) -> Widget:
    return Button(name, words, press, points=12, grow=True)


def _fact_row(status: FactStatus, prefix: str = "") -> Widget:
    fact = status.fact
    counted = not fact.momentary and fact.what != "turn" and status.value is not None
    cells = [
        Icon(icon("step" if status.holds else "failed"), 13),
        Text(
            prefix + status.text, 12, theme.GOOD if status.holds else theme.TEXT, lines=3, grow=True
        ),
        Text(f"now {status.value}", 11, theme.MUTED) if counted else None,
    ]
    return Row(cells, gap=5)
