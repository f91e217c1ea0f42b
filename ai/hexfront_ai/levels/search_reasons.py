"""What a search found, as reasons: the plan, the plans that it rejected, and a purchase."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hexfront.players.decision import Decision, Plan, Reason, Status
from hexfront.players.protocol import View
from hexfront.players.wording import describe_turn, figure
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order
from hexfront.rules.legal import builds_at
from hexfront.rules.state import State
from hexfront_ai.planning.contrast import GREEDY, SEARCHED, Contrast
from hexfront_ai.planning.forecast import chance_from
from hexfront_ai.planning.layout import TurnPlan
from hexfront_ai.planning.parts import SLIGHT, by_size
from hexfront_ai.planning.planner import Planner, Trace

_SEARCHED_REPLY = "searched reply"
_NO_MATTER = 0.01


def with_plans(
    decision: Decision,
    view: View,
    planner: Planner,
    best: Trace,
    draft: TurnPlan,
    candidates: Sequence[TurnPlan],
) -> Decision:
    """Each plan both as commands, for the board, and among the reasons.

    There are `candidates` only where the search has just been made.
    """
    state, contrast = view.state, Contrast(view.state.board, planner.subjects)
    plans = [Plan("the plan", best.plan, best.score, _all_terms(best), True, best.expected)]
    if candidates:
        plans += _rejected(planner, contrast, best, draft, candidates)
    why = _why_first(planner, contrast, best) if view.unit is None and decision.unit else None
    parts = contrast.of_searched_reply(best) if best.searched else ()
    terms = by_size(
        replace(term, children=parts) if term.label == _SEARCHED_REPLY else term
        for term in _terms(plans[0].terms)
    )
    chosen = _plan(state, plans[0], "chosen", Reason("terms", children=terms))
    others = tuple(
        _plan(state, plan, "considered", Reason("against the plan", children=plan.against))
        for plan in plans[1:]
    )
    tried = (Reason("plans rejected", children=others),) if others else ()
    reasons = (*decision.reasons, chosen, *tried)
    return replace(decision, reasons=reasons, plans=tuple(plans), why=why)


def with_chance(decision: Decision, side: int, planner: Planner) -> Decision:
    """This comes last, since it leaves the planner with the enemy's viewpoint."""
    standing, odds = planner.judge(side)
    chance = Reason("chance of winning", chance_from(odds), children=by_size(_terms(standing)))
    return replace(decision, reasons=(*decision.reasons, chance))


def _rejected(
    planner: Planner,
    contrast: Contrast,
    best: Trace,
    draft: TurnPlan,
    candidates: Sequence[TurnPlan],
) -> Iterator[Plan]:
    def plan(name: str, commands: TurnPlan) -> Plan:
        trace = planner.trace_searched(commands)
        against = contrast.between(trace, best)
        return Plan(
            name, trace.plan, trace.score, _all_terms(trace), False, trace.expected, against
        )

    if draft != best.plan and draft not in candidates:
        yield plan("the first draft", draft)
    others = (each for each in dict.fromkeys(candidates) if each != best.plan)
    for number, each in enumerate(others, 2):
        yield plan(f"trial {number}", each)


def _why_first(planner: Planner, contrast: Contrast, best: Trace) -> Reason:
    """Found by trying the same plan with this order last."""
    first, *rest = (each for each in best.plan if isinstance(each, Order))
    if not rest:
        return Reason("It is the last of its squad.")
    late = planner.trace_searched(
        (*rest, first, *(e for e in best.plan if not isinstance(e, Order)))
    )
    if (loss := best.score - late.score) < _NO_MATTER:
        return Reason("It need not go first: the plan scores no less if it moves last.")
    worst = min(contrast.between(late, best), key=lambda term: term.value or 0)
    words = f"If it moved last, the plan would score {figure(loss)} less, mostly because"
    return Reason(f"It goes now. {words} {worst.label}.", hexes=worst.hexes)


def with_purchases(decision: Decision, state: State, planner: Planner, plan: TurnPlan) -> Decision:
    """Each kind that the building could buy, scored with the rest of the plan against none."""
    chosen, *rest = plan
    assert isinstance(chosen, Build)
    nothing, nodes, why = planner.trace(tuple(rest)), [], None
    builds = {build.kind: build for build in reversed(builds_at(state, chosen.site))}
    for build in (builds | {chosen.kind: chosen}).values():
        trace = planner.trace((build, *rest))
        gain, terms = trace.score - nothing.score, by_size(_terms(trace.terms, nothing.terms))
        status: Status = "chosen" if build is chosen else "considered"
        nodes.append(Reason(build.kind, gain, (build.site,), status, terms))
        if build is chosen:
            most = max(terms, key=lambda term: term.value or 0).label
            why = Reason(f"It adds {figure(gain)} to the plan's score, most of all on {most}.")
    nodes.sort(key=lambda node: (node.status != "chosen", -(node.value or 0)))
    return replace(decision, reasons=(Reason("purchases", children=tuple(nodes)),), why=why)


def reply_title(trace: Trace) -> str:
    return SEARCHED if trace.searched else GREEDY


def _all_terms(trace: Trace) -> dict[str, float]:
    return trace.terms | ({_SEARCHED_REPLY: trace.searched.correction} if trace.searched else {})


def _plan(state: State, plan: Plan, status: Status, terms: Reason) -> Reason:
    orders, reply = describe_turn(state, plan.commands, plan.reply or ())
    children = (
        Reason("orders", children=orders),
        Reason("the reply that it expects", None, _ends(reply), children=reply),
        terms,
    )
    return Reason(plan.name, plan.score, _ends(orders), status, children)


def _ends(steps: Sequence[Reason]) -> tuple[Cell, ...]:
    return tuple(step.hexes[-1] for step in steps if step.hexes)


def _terms(terms: Mapping[str, float], less: Mapping[str, float] = {}) -> tuple[Reason, ...]:
    changes = {name: terms.get(name, 0.0) - less.get(name, 0.0) for name in {**terms, **less}}
    return tuple(Reason(name, value) for name, value in changes.items() if abs(value) > SLIGHT)
