"""Which decision the inspector shows, and what may be shown at all."""

from concurrent.futures import Future, wait
from typing import Literal, get_args

from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.session.debug import Debug
from hexfront.session.hot_seat import has_secrets
from hexfront.session.moment import Moment
from hexfront.ui.battle.host import Host
from hexfront.ui.inspector import questions
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.questions import NoAnswer, Question
from hexfront.ui.inspector.scratch import ScratchPosition
from hexfront.ui.kit.keymap import key_for

Tab = Literal["move_page", "plan", "compare", "script"]
TABS: tuple[Tab, ...] = get_args(Tab)
_PATIENCE = 0.02
"""Most answers come within it, and so are drawn in the frame in which they were asked for."""
_HIDDEN = "Under fog the enemy's reasons are hidden: they would give its units away."
_MINED = "The enemy's reasons are hidden: they would give its mines away."
_MEND_IT = "Mend its file and save it. If you play on instead, it forfeits."
_NOT_YET = (
    "With enemies or mines hidden, a unit can be asked only while it may move. "
    f"{key_for('last_move')} shows its last move."
)


class Inspection:
    """What the inspector is looking at. Change its attributes, then call `refresh`."""

    def __init__(self, host: Host, debug: Debug) -> None:
        self.host, self.debug = host, debug
        self.open = host.game.watching
        self.hinting = self.fog_lifted = self.looking_back = False
        self.numbers = False
        """Whether a hint shows its ratings."""
        self.tab: Tab = "move_page"
        self.imagined: State | None = None
        """The position that a page about the whole turn wants on the board."""
        self.picked: int | None = None
        """The id of a unit to ask about, instead of the next decision."""
        self.pinned: Cell | None = None
        """The hex that is compared with the chosen one."""
        self.scratch: ScratchPosition | None = None
        self.waiting: Decision | BotFault | None = None
        """The decision that a battle is about to play, or the fault that it will forfeit by."""
        self.question: Question | None = None
        self.finding: Finding | None = None
        """While `pending` it is still the last one, so that the board does not flicker."""
        self.instead = ""
        """What to say when there is no finding."""
        self._answer: Future[Decision] | None = None
        self._awaited = False
        self._last_moves: dict[int, int | None] = {}

    @property
    def pending(self) -> bool:
        return self._awaited or self._answer is not None

    @property
    def tabs(self) -> list[Tab]:
        scripted = self.debug.moment.state.scenario.script.with_goals
        return [tab for tab in TABS if tab != "script" or scripted]

    @property
    def sees_all(self) -> bool:
        viewer, state = self.host.viewpoint.viewer, self.debug.moment.state
        return self.fog_lifted or viewer is None or not has_secrets(state)

    @property
    def _why_hidden(self) -> str:
        return _HIDDEN if self.debug.moment.state.scenario.fog else _MINED

    def may_read(self, side: int) -> bool:
        viewer, scenario = self.host.viewpoint.viewer, self.debug.moment.state.scenario
        return self.sees_all or scenario.allied(viewer, side)

    @property
    def moment(self) -> Moment:
        return self.scratch.moment if self.scratch else self.debug.moment

    @property
    def rating(self) -> bool:
        """Whether one move's ratings are on show."""
        return self.tab == "move_page" if self.open else self.hinting and self.numbers

    @property
    def why_no_turn(self) -> str:
        """Why the turn at `moment` cannot be shown, if it cannot."""
        if self.moment.state.outcome:
            return "The battle is over. Step back to see a turn."
        return "" if self.may_read(self.moment.state.to_move) else self._why_hidden

    @property
    def position(self) -> State | None:
        """What the board should show, if that is not the screen's own view."""
        if self.open and self.imagined:
            return self.imagined
        if self.question and self.looking_back:
            viewer = None if self.sees_all else self.host.viewpoint.viewer
            return self.question.moment.view_for(viewer)
        return self.moment.state if self.scratch or (self.open and self.fog_lifted) else None

    @property
    def picked_unit(self) -> Unit | None:
        return None if self.picked is None else self.moment.state.army.get(self.picked)

    def unit_on(self, cell: Cell) -> Unit | None:
        """The one that the board shows there, by its true id."""
        shown = self.host.scene.view
        unit = shown.army.at(cell)
        if unit and shown.intel and not (shown.viewer is None or self.may_read(unit.side)):
            return self.moment.state.army.at(cell)
        return unit

    def last_move(self) -> int | None:
        """The step in which the unit under inspection last moved, if that may be shown."""
        unit = self.picked_unit or (self.finding and self.finding.unit)
        if not unit or self.scratch or not self.may_read(unit.side):
            return None
        if unit.id not in self._last_moves:  # every button of every layout asks
            step = questions.last_move(self.debug.history, self.debug.step, unit.id)
            self._last_moves[unit.id] = step
        return self._last_moves[unit.id]

    def pin(self, cell: Cell) -> None:
        self.pinned = None if self.pinned == cell else cell

    def drop_picks(self) -> None:
        self.picked = self.pinned = self.scratch = None
        self.looking_back = False

    def return_to_game(self) -> None:
        self.drop_picks()
        self.refresh()

    def refresh(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._answer, self._awaited, self._last_moves = None, False, {}
        try:
            self.question = question = self._question()
            if not self._is_live(question):
                self._answer = questions.ask(self.debug, question)
            elif isinstance(self.waiting, BotFault):
                name = self.debug.seats[question.moment.state.to_move].name
                raise NoAnswer(f"The bot {name} {self.waiting}\n\n{_MEND_IT}")
            elif self.waiting:
                self.finding = questions.finding_of(self.debug, question, self.waiting)
            else:
                self._awaited = True
        except NoAnswer as reason:
            self.question, self.finding, self.instead = None, None, str(reason)
        if self.finding and not self.may_read(self.finding.view.to_move):
            self.finding = None
        self.host.changed()

    def poll(self) -> None:
        if self.question and self._answer and wait([self._answer], _PATIENCE).done:
            answer, self._answer = self._answer, None
            try:
                found = questions.read_answer(self.debug, self.question, answer)
                if again := questions.about_the_played_unit(self.question, found):
                    self.question, self._answer = again, questions.ask(self.debug, again)
                    return
                self.finding = found
            except NoAnswer as reason:
                self.finding, self.instead = None, str(reason)
            self.host.changed()

    def _is_live(self, question: Question) -> bool:
        """Whether the battle asks it anyway, in which case its very answer is shown."""
        debug = self.debug
        return debug.live and question.occasion == "next" and question.moment is debug.moment

    def _question(self) -> Question:
        host, debug, moment, state = self.host, self.debug, self.moment, self.moment.state
        advising = self.hinting and host.selection and not self.scratch
        if advising and (host.selected or not self.open):
            return Question(moment, "hint", host.selected.id if host.selected else None)
        if not self.open:
            raise NoAnswer("A hint comes in your own turn.")
        if unit := self.picked_unit:
            if not self.may_read(unit.side):
                raise NoAnswer(self._why_hidden)
            if self.looking_back and (step := self.last_move()) is not None:
                return questions.about_step(debug, step, debug.history.moment(step), "past")
            if not self.sees_all and not questions.can_move(moment, unit):
                raise NoAnswer(_NOT_YET)
            return questions.about_unit(moment, unit)
        if state.outcome:
            raise NoAnswer("The battle is over. Step back, or click a unit for its last move.")
        if not self.may_read(state.to_move):
            raise NoAnswer(self._why_hidden)
        if debug.step < len(debug.history.steps) and not self.scratch:
            return questions.about_step(debug, debug.step, moment, "next")
        if debug.seats[state.to_move].is_human:
            raise NoAnswer("Click an AI's unit to see what it would do now.")
        return Question(moment)
