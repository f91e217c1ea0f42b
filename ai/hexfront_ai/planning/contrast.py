"""Two whole plans set against each other, with a line for each unit and building."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from hexfront.players.decision import Reason
from hexfront.rules.board import Board, Cell
from hexfront.sim.compiling.records import Floats
from hexfront_ai.evaluation.terms import MIRRORED, TERMS
from hexfront_ai.planning import clauses
from hexfront_ai.planning.ledger import LedgerSubjects, ValueLedger
from hexfront_ai.planning.parts import (
    SLIGHT,
    SMALLER,
    LedgerDifference,
    Part,
    by_size,
    largest_of,
    of_purchases,
)
from hexfront_ai.planning.planner import Trace

SEARCHED, GREEDY = "the searched reply", "the greedy reply"
_LIMIT = "a searched reply counts only up to a limit"
_FAMILY, _SMALLER = "searched reply", f"{SMALLER} after {SEARCHED}"
_FUNDS = TERMS.index("funds")
_MIRROR = np.array([TERMS.index(MIRRORED.get(name, name)) for name in TERMS])
_OURS_ALONE = np.isin(TERMS, ("stranded", "approach", "tempo"))
"""The terms that a searched reply leaves as they are."""


class Contrast(NamedTuple):
    """Tells plans of one layout apart."""

    board: Board
    subjects: LedgerSubjects

    def between(self, here: Trace, there: Trace) -> tuple[Reason, ...]:
        """Lines that sum to the first one's lead, the largest first."""
        reply = GREEDY if here.searched or there.searched else "the reply"
        greedy = defaultdict[int, list[Part]](list)
        for part in LedgerDifference(
            self.board, self.subjects, here.ledger, there.ledger, reply
        ).parts():
            greedy[part.subject].append(part)
        *corrections, limited = (_correction(here) - _correction(there)).tolist()
        if here.ledger.purchases != there.ledger.purchases:
            # What a unit costs belongs with what it brings.
            greedy[len(self.subjects.units)] += greedy.pop(
                len(corrections) - len(TERMS) + _FUNDS, []
            )
        lines = [Reason(_LIMIT, limited)]
        for name, value in here.own.items():
            gain = value - there.own[name]
            lines.append(Reason(f"your term {name} is {'higher' if gain > 0 else 'lower'}", gain))
        for subject, correction in enumerate(corrections):
            parts = greedy[subject]
            value = correction + sum(part.value for part in parts)
            children = [part.reason for part in parts]
            if abs(correction) > SLIGHT:
                children.append(Reason(f"what {SEARCHED} makes of it", correction))
            elif len(parts) == 1:
                children = [*parts[0].features]
            # A part speaks for the line only if the searched reply does not dwarf it.
            telling = (p for p in parts if 2 * p.value * value > max(0.0, correction * value))
            clause = self._fact(here, there, subject, value)
            clause = clause or next((part.clause for part in telling), "")
            clause = clause or self._vaguely(here.ledger, there.ledger, subject, value)
            hexes = parts[0].hexes if parts else self._hexes(subject)
            lines.append(Reason(clause, value, hexes, None, by_size(children)))
        return by_size(line for line in lines if abs(line.value or 0) > SLIGHT)

    def of_searched_reply(self, trace: Trace) -> tuple[Reason, ...]:
        """Lines that sum to what that reply adds to the plan's score."""
        assert trace.searched
        greedy, searched = trace.ledger, trace.searched.ledger
        *corrections, limited = _correction(trace).tolist()
        lines = [Reason(_LIMIT, limited)]
        for subject, value in enumerate(corrections):
            clause = self._vaguely(greedy, greedy, subject, value)
            if subject < len(greedy.units):
                other = clauses.hp_for(greedy.fighters["health_after_reply"][subject])
                fate = clauses.of_fate(int(searched.fighters["hp"][subject]), other, SEARCHED)
                clause = f"{self.subjects.units[subject].name} {fate}" if fate else clause
            lines.append(Reason(clause, value, self._hexes(subject)))
        return by_size(line for line in lines if abs(line.value or 0) > SLIGHT)

    def of_replies(self, here: Trace, there: Trace, count: int, least: float) -> list[Part]:
        """What the searched replies add to the first one's lead: so many parts, and the rest."""
        values = _correction(here) - _correction(there)

        def part(subject: int) -> Part:
            value = float(values[subject])
            clause = self._fact(here, there, subject, value)
            clause = clause or self._vaguely(here.ledger, there.ledger, subject, value)
            return Part(clause, value, _FAMILY, self._hexes(subject))

        named, left = largest_of(values[:-1], count, least)
        rest = Part(_LIMIT, float(values[-1]), _FAMILY), Part(_SMALLER, left, _FAMILY)
        return [each for each in (*map(part, named), *rest) if abs(each.value) > SLIGHT]

    def _fact(self, here: Trace, there: Trace, subject: int, gain: float) -> str:
        """Another purchase, or what the searched replies bring about if it fits the `gain`."""
        if subject == len(self.subjects.units) and here.ledger.purchases != there.ledger.purchases:
            return of_purchases(self.board, here.ledger, there.ledger, gain)[0]
        if not (here.searched and there.searched):
            return ""
        one, other, units = here.searched.ledger, there.searched.ledger, self.subjects.units
        if subject < len(units):
            ledgers = one, other, here.ledger, there.ledger
            now, was, *before = (int(each.fighters["hp"][subject]) for each in ledgers)
            agrees = (now - was) * gain * (1 if units[subject].ours else -1) > 0
            if agrees and [now, was] != before and all(before):
                return f"{units[subject].name} {clauses.of_fate(now, was, SEARCHED)}"
        elif 0 <= (index := subject - len(units) - len(one.bought)) < len(one.sites):
            fact = clauses.of_ownership(one, other, index, self.subjects.team, gain)
            return fact and f"{self.subjects.sites[index].name} {fact} after {SEARCHED}"
        return ""

    def _vaguely(self, here: ValueLedger, there: ValueLedger, subject: int, gain: float) -> str:
        """Where only the searched reply makes the difference, and by no one fact."""
        units, sites, *_ = self.subjects
        index, more = subject - len(units) - len(here.bought), "more" if gain > 0 else "less"
        if index >= len(sites):
            term = TERMS[index - len(sites)]
            clause = clauses.of_crown(self.subjects.crowned, term, gain)
            clause = clause or clauses.of_term(here, here, term, gain, SEARCHED)
        elif subject == len(units):
            clause, _ = of_purchases(self.board, here, there, gain)
        elif index == -1:
            return f"the enemy spends its funds {'worse' if gain > 0 else 'better'} in {SEARCHED}"
        else:
            clause = f"{(units[subject] if index < 0 else sites[index]).name} counts {more} for us"
        return f"{clause} after {SEARCHED}"

    def _hexes(self, subject: int) -> tuple[Cell, ...]:
        units, sites, *_ = self.subjects
        named = [*units, None, None, *sites][subject : subject + 1]
        return tuple(each.cell for each in named if each)


def _totals(ledger: ValueLedger) -> Floats:
    """By subject."""
    terms = _MIRROR[ledger.terms] if ledger.mirrored else ledger.terms
    sums = (each.sum(axis=1) for each in (ledger.units, ledger.bought, ledger.sites))
    return np.concatenate([*sums, np.bincount(terms, ledger.rest, len(TERMS))])


def _correction(trace: Trace) -> Floats:
    """What the searched reply adds by subject, and last what its limit takes off again."""
    greedy = _totals(trace.ledger)
    if not (searched := trace.searched):
        return np.zeros(len(greedy) + 1)
    greedy[-len(TERMS) :][_OURS_ALONE] = 0
    changes = searched.trust * (_totals(searched.ledger) - greedy)
    # The funds change by what the enemy spends, which belongs with what it buys.
    bought, funds = len(trace.ledger.units) + 1, _FUNDS - len(TERMS)
    changes[bought], changes[funds] = changes[bought] + changes[funds], 0
    return np.append(changes, searched.correction - changes.sum())
