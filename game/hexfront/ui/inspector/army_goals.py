"""The goal of every unit of a side, asked for a few at a time and only for those in sight."""

from collections.abc import Iterable
from concurrent.futures import Future, wait

from hexfront.players.decision import Decision, Goal
from hexfront.rules.army import Unit
from hexfront.session.debug import Debug
from hexfront.session.moment import Moment
from hexfront.ui.inspector.questions import NoAnswer, Question, ask, can_move, next_turn

_AT_A_TIME = 8
"""Few, because the game's own question waits behind them."""
_PATIENCE = 0.005


class ArmyGoals:
    """The goals of a whole army, gathered by asking its bot about each unit."""

    def __init__(self, debug: Debug) -> None:
        self._debug = debug
        self.goals: dict[int, Goal] = {}
        """By unit id. One from an earlier moment stands until its unit has been asked again."""
        self._moment: Moment | None = None
        self._later: Moment | None = None
        self._side: int | None = None
        self._asked: set[int] = set()
        self._answers: dict[int, Future[Decision]] = {}

    @property
    def pending(self) -> bool:
        return bool(self._answers)

    def forget(self) -> None:
        self._drop_questions()
        self.goals, self._moment = {}, None

    def follow(self, moment: Moment, side: int) -> None:
        if side != self._side:
            self.forget()
        if moment is not self._moment:
            self._drop_questions()
            self._moment, self._side = moment, side

    def ask_about(self, units: Iterable[Unit]) -> None:
        """The next few of these that have not been asked."""
        for unit in units:
            if len(self._answers) >= _AT_A_TIME:
                break
            if unit.side == self._side and unit.id not in self._asked:
                self._asked.add(unit.id)
                try:
                    self._answers[unit.id] = ask(self._debug, self._question(unit))
                except NoAnswer:
                    self.goals.pop(unit.id, None)

    def poll(self) -> bool:
        """Whether answers came."""
        if not self._answers or wait(self._answers.values(), _PATIENCE).not_done:
            return False
        for unit, answer in self._answers.items():
            self.goals.pop(unit, None)
            decision = None if answer.exception() else answer.result()
            if decision and decision.goal and decision.unit and decision.unit.id == unit:
                self.goals[unit] = decision.goal
        self._answers = {}
        return True

    def _question(self, unit: Unit) -> Question:
        moment = self._moment
        assert moment
        if can_move(moment, unit):
            return Question(moment, "now", unit.id)
        self._later = self._later or next_turn(moment, unit.side)
        return Question(self._later, "later", unit.id)

    def _drop_questions(self) -> None:
        for answer in self._answers.values():
            answer.cancel()
        self._asked, self._answers, self._later = set(), {}, None
