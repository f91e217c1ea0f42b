"""The reasons for one order of a searched plan: its T part by part, and why not another hex."""

from dataclasses import replace

import numpy as np

from hexfront.players.decision import KEEPING, SET_ASIDE, Decision, Goal, Reason, TermNote, WhyNot
from hexfront.players.protocol import View
from hexfront.players.why_not import TIE, standing
from hexfront.players.wording import figure, kind_at
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.paths import Course
from hexfront_ai.levels import reasons
from hexfront_ai.levels.search_reasons import reply_title
from hexfront_ai.lookahead.engagement import describe
from hexfront_ai.planning.clauses import hp_for
from hexfront_ai.planning.contrast import GREEDY, Contrast
from hexfront_ai.planning.layout import TurnPlan
from hexfront_ai.planning.parts import LedgerDifference
from hexfront_ai.planning.planner import Planner, Trace
from hexfront_ai.planning.unit_goals import destinations_of
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.exchanges import classify
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.strategy.courses import set_course
from hexfront_ai.strategy.goals import course_to
from hexfront_ai.strategy.memory import Memory

_PARTS_NAMED, _LEAST_NAMED = 10, 0.001
_UNMADE = {"attack": "attacks not made", "use": "abilities not used"}
_REPLIED = "health_after_reply"
_LEFT_OUT = "the search leaves this hex out"


class SearchedMove:
    """The first order of a plan, with each other choice of its unit scored in its place."""

    def __init__(
        self,
        profile: Profile,
        view: View,
        battle: BattleIndex,
        planner: Planner,
        memory: Memory,
        plan: TurnPlan,
    ) -> None:
        assert isinstance(plan[0], Order)
        self._profile, self._view, self._battle = profile, view, battle
        self._planner, self._memory, self._plan = planner, memory, plan
        self._unit = battle.unit(plan[0].unit)
        self._orders, terms = planner.rate(plan)
        self._scores: list[float] = terms.sum(axis=1).tolist()
        self._best = {self._orders[0].to: 0}
        """The row of the best order at each hex; at the chosen hex, of the one that is given."""
        for row in sorted(range(len(self._orders)), key=lambda row: -self._scores[row]):
            self._best.setdefault(self._orders[row].to, row)
        plans = [(self._orders[row], *plan[1:]) for row in self._best.values()]
        self._traces = [*map(planner.trace_searched, plans)]
        self._staying = planner.trace_searched((Order(self._unit.id, self._unit.cell), *plan[1:]))
        self._zero = self._staying.score - sum(self._staying.own.values())
        """The score at which T is 0. A user's terms are shown as they are."""

    def explain(self, decision: Decision, trace: Trace) -> Decision:
        """T is what the plan gains with each choice, against the unit's staying put."""
        battle, unit, memory = self._battle, self._unit, self._memory
        ratings = MoveRatings(
            battle,
            unit,
            self._course(),
            self._profile,
            self._view.seed,
            Attitude(memory.caution),
            also=self._orders,
        )
        columns = {ratings.order(column): column for column in range(len(ratings.cells))}
        at_hex = {cell: columns[self._orders[row]] for cell, row in self._best.items()}
        self._score(ratings, at_hex)
        chosen, planner = columns[self._orders[0]], self._planner
        exchange = self._exchange(ratings, chosen, trace)
        cautions = [
            Reason("caution in the search", planner.caution),
            Reason("the share of its own losses that this overlooks", planner.boldness),
        ]
        basis = f"caution {figure(planner.caution)}"
        if self._profile.method == "search":
            drafted = float(ratings.caution[chosen])
            cautions.append(Reason("caution in the first draft", drafted))
            basis += f" ({figure(drafted)} in the first draft)"
        others = (*reasons.tempo(memory, *cautions), *reasons.allies(memory), *reasons.fog(memory))
        return replace(
            reasons.with_ratings(decision, ratings, [at_hex[each] for each in sorted(at_hex)]),
            reasons=(*exchange, *reasons.goals(ratings), *others, *self._unmade(ratings, columns)),
            basis=(basis, *(each.label for each in exchange)),
        )

    def why_not(self, cell: Cell, power: bool) -> WhyNot | None:
        """By a search with the unit held to that hex. None if it finds no way there."""
        unit, board, given = self._unit, self._view.state.board, self._orders[0]
        rival = cell if cell != given.to else self._rival()
        if rival is None or board.distance(unit.cell, rival) > self._view.state.kind(unit).move:
            return None
        if not (held := self._held_to(rival, power)):
            return None
        chosen = self._planner.trace_searched(self._plan)
        here, there = (chosen, held) if cell == given.to else (held, chosen)
        terms = Contrast(board, self._planner.subjects).between(here, there)
        name, other = board.name(cell), board.name(rival if cell == given.to else given.to)
        other = "staying put" if cell == given.to and rival == unit.cell else other
        lead = here.score - there.score
        sentence = f"The best plan that goes to {name} scores the same as that for {other}."
        if abs(lead) > TIE:
            cause = max(terms, key=lambda term: (term.value or 0) * lead).label
            sentence = standing(name, lead, other, cause)
        if held.score > chosen.score + TIE:
            sentence += " The search that chose had not found that."
        if fallen := [each for each in self._fallen(here) if f"{each} is lost" not in sentence]:
            sentence += f" With {name}, {reply_title(here)} destroys {' and '.join(fallen)}."
        return WhyNot(cell, sentence, terms, here.plan, here.expected, reply_title(here))

    def _fallen(self, trace: Trace) -> list[str]:
        """Our units that the expected reply destroys. One that both plans lose is in no term."""
        fighters = trace.ledger.fighters
        left = trace.searched.ledger.fighters["hp"] if trace.searched else fighters[_REPLIED]
        units = zip(self._planner.subjects.units, fighters["hp"], left, strict=False)
        return [unit.name for unit, before, after in units if unit.ours and before and not after]

    def _rival(self) -> Cell | None:
        """Staying put, or else the next best hex."""
        given, *others = self._best
        return self._unit.cell if given != self._unit.cell else next(iter(others), None)

    def _held_to(self, cell: Cell, power: bool) -> Trace | None:
        """A hex that is out of reach now may be in reach once the others have moved."""
        planner, unit, rest = self._planner, self._unit, self._plan[1:]
        if cell in self._best:
            order, place = self._orders[self._best[cell]], 0
        else:
            order, place = Order(unit.id, cell), sum(isinstance(each, Order) for each in rest)
        draft, budget = (*rest[:place], order, *rest[place:]), self._profile.search.budget
        return planner.improve_held(draft, order, budget, self._view.seed, power)

    def _score(self, ratings: MoveRatings, at_hex: dict[Cell, int]) -> None:
        """Put the search's numbers in the place of the pipeline's. `at_hex` gains what it lacks."""
        board, subjects = ratings.state.board, self._planner.subjects
        ratings.set_aside()
        # So that the chosen hex leads its equals.
        ratings.terms[SET_ASIDE][at_hex[self._orders[0].to]] += TIE / 2
        contrast, staying = Contrast(board, subjects), self._staying
        reply = GREEDY if staying.searched else "the reply"
        for column, trace in zip(at_hex.values(), self._traces, strict=True):
            difference = LedgerDifference(board, subjects, trace.ledger, staying.ledger, reply)
            replies = contrast.of_replies(trace, staying, _PARTS_NAMED // 2, _LEAST_NAMED)
            for part in (*difference.largest(_PARTS_NAMED, _LEAST_NAMED), *replies):
                note = TermNote(part_of=part.family, hexes=part.hexes)
                ratings.add_part(part.clause, note, column, part.value)
        top = max(self._best.values(), key=self._scores.__getitem__)
        if (behind := self._scores[top] - self._scores[0]) > TIE / 4:
            rival = self._orders[top].to
            clause = f"it keeps to its plan, though {board.name(rival)} would fit that better"
            ratings.add_part(
                clause, TermNote("", KEEPING, (rival,)), at_hex[self._orders[0].to], behind
            )
        lowest = min(self._scores) - self._zero - 1
        for column, cell in enumerate(ratings.cells[: ratings.waits].tolist()):
            if at_hex.setdefault(cell, column) == column and cell not in self._best:
                own = sum(float(term[column]) for term in ratings.own.values())
                ratings.add_part(_LEFT_OUT, TermNote(part_of=_LEFT_OUT), column, lowest - own)

    def _course(self) -> Course | None:
        """The one that the search was given as the turn was planned, whatever seems best by now."""
        battle, unit, memory = self._battle, self._unit, self._memory
        travellers = {each.id for each in unit.cargo or (unit,)}
        given = [each for each in memory.destinations if each.unit in travellers]
        if not given:
            return None
        own = {each.cell for each in given}
        claims = [cell for cell in (*memory.allies_claims, *memory.claims) if cell not in own]
        course = set_course(battle, unit, claims, self._profile, self._view.seed, True)
        if {each.cell for each in destinations_of(battle, unit, course)} == own:
            return course
        state, cell = battle.state, given[0].cell
        enemy, site = state.army.at(cell), state.board.sites.get(cell)
        there = enemy if enemy and not state.allied(enemy.side, unit.side) else site
        goal = Goal(cell, there.kind if there else "ground")
        zone = battle.board_index.ring(cell, given[0].near, given[0].far, 0)
        return course_to(battle, unit, goal, zone) or Course(goal, (), 0)

    def _exchange(self, ratings: MoveRatings, chosen: int, trace: Trace) -> tuple[Reason, ...]:
        """By what becomes of the two units in the plan and in the reply that is expected."""
        option, board = ratings.option(chosen), ratings.state.board
        if not option or not option.target:
            return ()
        slots = [each.cell for each in self._planner.subjects.units]
        ours, theirs = slots.index(self._unit.cell), slots.index(option.target.cell)
        left = hp_for(trace.ledger.fighters[_REPLIED][ours])
        if trace.searched:
            left = int(trace.searched.ledger.fighters["hp"][ours])
        kills = not trace.ledger.fighters["hp"][theirs]
        helpers: list[Unit] = [
            self._battle.unit(each.unit)
            for each in trace.plan[1:]
            if isinstance(each, Order) and each.target == option.target.cell
        ]
        details = (
            *(Reason(f"then {kind_at(board, each)}", hexes=(each.cell,)) for each in helpers),
            Reason(f"its hp after {reply_title(trace)}", left),
        )
        exchange = "gang" if kills and helpers else classify(kills, not left)
        return (reasons.exchange_of(option, exchange, details),)

    def _unmade(self, ratings: MoveRatings, columns: dict[Order, int]) -> tuple[Reason, ...]:
        """The best attack on each other target, and use of each other ability, with its T."""
        given, best = self._orders[0], dict[tuple[str, object], Reason]()
        for row in np.argsort(self._scores, kind="stable").tolist():
            order, gain = self._orders[row], self._scores[row] - self._zero
            if order.action in _UNMADE and _deed(order) != _deed(given):
                label = describe(ratings, columns[order])
                best[_deed(order)] = Reason(label, gain, (order.to,), "considered")
        ranked = sorted(best, key=lambda deed: -(best[deed].value or 0))
        lists = (
            Reason(label, children=tuple(best[deed] for deed in ranked if deed[0] == action))
            for action, label in _UNMADE.items()
        )
        return tuple(each for each in lists if each.children)


def _deed(order: Order) -> tuple[str, object]:
    return order.action, order.ability or order.target
