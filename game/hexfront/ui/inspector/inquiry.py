"""Further questions on the decision that is shown: why not this hex, and each piece's worth."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hexfront.players.decision import Reason, WhyNot
from hexfront.players.why_not import why_not
from hexfront.rules.commands import Order
from hexfront.session.bot_thread import Ask
from hexfront.session.foresight import Variation, foresee
from hexfront.ui.inspector.bot_query import BotQuery
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.questions import Question


class Alternative(NamedTuple):
    """The answer to "why not there?", with its plan and its reply played out."""

    answer: WhyNot
    line: Variation

    @classmethod
    def of(cls, finding: Finding, answer: WhyNot) -> "Alternative":
        return cls(answer, foresee(finding.view, answer.plan, answer.reply))


class Inquiry:
    """Asks the player of the inspection's decision again, in the background."""

    def __init__(self, inspection: Inspection, layers: Layers) -> None:
        self._inspection, self._layers = inspection, layers
        self.why_not, self.worths = BotQuery[Alternative](), BotQuery[tuple[Reason, ...]]()

    @property
    def pending(self) -> bool:
        return self.why_not.pending or self.worths.pending

    @property
    def appraising(self) -> bool:
        """Whether worths are shown, in the place of ratings."""
        inspection = self._inspection
        return "worth" in self._layers.on and inspection.open and inspection.rating

    def follow(self) -> bool:
        """True for any news."""
        inspection, finding = self._inspection, self._inspection.finding
        settled = inspection.rating and not inspection.pending
        hex_asked: tuple[object, ...] = ()
        worth_asked: tuple[object, ...] = ()
        if settled and self.appraising and (finding or not inspection.why_no_turn):
            worth_asked = finding, inspection.moment
        elif settled and finding and finding.places and inspection.pinned is not None:
            hex_asked = finding, inspection.pinned
        news = self.why_not.follow(hex_asked, self._ask_why_not)
        return self.worths.follow(worth_asked, self._ask_worths) or news

    def _ask_why_not(self) -> Callable[[Ask], Alternative]:
        inspection, debug = self._inspection, self._inspection.debug
        finding, question, cell = inspection.finding, inspection.question, inspection.pinned
        assert finding and question and cell is not None
        player = debug.copy_of_bot(question.side)
        # A hint is about the most urgent unit, which need not be the player's first.
        unit = finding.unit.id if finding.unit and finding.occasion == "hint" else question.unit
        view = replace(debug.view(question.moment, unit), why_not=cell)

        def work(ask: Ask) -> Alternative:
            decision, given = ask(player, view), finding.command
            if not isinstance(given, Order):
                return Alternative.of(finding, WhyNot(cell, "This decision moves no unit."))
            # A bot that keeps state of its own may answer differently the second time.
            decision = decision if given in decision.commands else finding.decision
            return Alternative.of(finding, why_not(finding.view, decision, given, cell))

        return work

    def _ask_worths(self) -> Callable[[Ask], tuple[Reason, ...]]:
        inspection, debug = self._inspection, self._inspection.debug
        question = inspection.finding and inspection.question
        question = question or Question(inspection.moment)
        player = debug.copy_of_bot(question.side)
        view = replace(debug.view(question.moment, question.unit), appraise=True)
        return lambda ask: ask(player, view).worths
