"""What a search found, as a term of T and as reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hexfront.players.decision import Decision, Plan, Reason, Status
from hexfront.players.protocol import View
from hexfront.players.wording import describe_command, figure
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order, UsePower
from hexfront.rules.legal import builds_at
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Floats
from hexfront_ai.planning.forecast import chance_from
from hexfront_ai.planning.layout import TurnPlan
from hexfront_ai.planning.planner import Planner, Trace
from hexfront_ai.ratings.move_ratings import MoveRatings

_SEARCHED_REPLY = "searched reply"
_SLIGHT = 0.01
_EDGE = 1e-6
"""By which the chosen order leads those that scored the same."""


def add_search_terms(ratings: MoveRatings, choices: Sequence[Order], terms: Floats) -> int:
    """Add `search`, by which T comes to differ between choices as their scores do.

    It is 0 for the choice that the pipeline alone rates best. The first choice is the one made,
    and this gives its column. Should another score more, the term `plan` shows by how much the
    unit keeps to the plan all the same.
    """
    scores = dict(zip(reversed(choices), terms.sum(axis=1).tolist()[::-1], strict=True))
    for option in ratings.options:
        option.barred = None if option.order in scores else "pruned"
        option.why = "the search found a better way to do it"
    orders = [ratings.order(column) for column in range(len(ratings.cells))]
    lowest = min(scores.values())
    searched = np.array([scores.get(order, lowest) for order in orders])
    column = orders.index(choices[0])
    searched[column] += 2 * _EDGE
    correction = searched - ratings.sums()
    ratings.terms["search"] = correction - correction[ratings.totals().argmax()]
    if (behind := searched.max() - searched[column]) > 0:
        ratings.terms["plan"] = (np.arange(len(orders)) == column) * (behind + _EDGE)
    return column


def with_plans(
    decision: Decision,
    view: View,
    planner: Planner,
    plan: TurnPlan,
    rivals: Sequence[tuple[TurnPlan, float]],
) -> Decision:
    """Each plan both as commands, for the board, and among the reasons.

    `rivals` are the first draft and each anneal's plan, with what a searched reply added to it.
    """
    state, corrections = view.state, dict(rivals)

    def traced(each: TurnPlan) -> Trace:
        trace = planner.trace(each)
        correction = corrections.get(each)
        return (
            trace._replace(terms=trace.terms | {_SEARCHED_REPLY: correction})
            if correction
            else trace
        )

    traces = {"the plan": (best := traced(plan))}
    for each in corrections:
        if each != plan:
            traces["the first draft" if each == rivals[0][0] else f"trial {len(traces)}"] = traced(
                each
            )
    why = _why_first(planner, planner.trace(plan)) if view.unit is None and decision.unit else None
    standing, odds = planner.judge(state.to_move)
    others = tuple(
        _plan(state, name, trace, best, "considered")
        for name, trace in traces.items()
        if trace is not best
    )
    chance = Reason("chance of winning", chance_from(odds), children=_terms(standing))
    tried = (Reason("plans rejected", children=others),) if others else ()
    return replace(
        decision,
        reasons=(*decision.reasons, _plan(state, "the plan", best, None, "chosen"), *tried, chance),
        plans=tuple(
            Plan(name, each.plan, each.score, each.terms, each is best, each.reply)
            for name, each in traces.items()
        ),
        why=why,
    )


def _why_first(planner: Planner, best: Trace) -> Reason:
    """Found by trying the same plan with this order last."""
    first, *rest = (each for each in best.plan if isinstance(each, Order))
    if not rest:
        return Reason("It is the last of its squad.")
    late = planner.trace((*rest, first, *(e for e in best.plan if not isinstance(e, Order))))
    loss = best.score - late.score
    if loss < _SLIGHT:
        return Reason("It need not go first: the plan scores no less if it moves last.")
    term = min(_terms(late.terms, best.terms), key=lambda term: term.value or 0).label
    return Reason(
        f"It goes now: the plan scores {figure(loss)} less if it moves last, mostly on {term}."
    )


def with_purchases(decision: Decision, state: State, planner: Planner, plan: TurnPlan) -> Decision:
    """Each kind that the building could buy, scored with the rest of the plan against none."""
    chosen, *rest = plan
    assert isinstance(chosen, Build)
    nothing, nodes, why = planner.trace(tuple(rest)), [], None
    builds = {build.kind: build for build in reversed(builds_at(state, chosen.site))}
    for build in (builds | {chosen.kind: chosen}).values():
        trace = planner.trace((build, *rest))
        gain, terms = trace.score - nothing.score, _terms(trace.terms, nothing.terms)
        status: Status = "chosen" if build is chosen else "considered"
        nodes.append(Reason(build.kind, gain, (build.site,), status, terms))
        if build is chosen:
            most = max(terms, key=lambda term: term.value or 0).label
            why = Reason(f"It adds {figure(gain)} to the plan's score, most of all on {most}.")
    nodes.sort(key=lambda node: (node.status != "chosen", -(node.value or 0)))
    return replace(decision, reasons=(Reason("purchases", children=tuple(nodes)),), why=why)


def _plan(state: State, name: str, trace: Trace, rival: Trace | None, status: Status) -> Reason:
    """Its terms are given as differences from those of `rival`, if there is one."""
    places = {unit.id: unit.cell for unit in state.army.by_id.values()}
    orders, reply = _steps(state, trace.plan, places), _steps(state, trace.reply, places)
    terms = _terms(trace.terms, rival.terms if rival else {})
    children = (
        Reason("orders", children=orders),
        Reason("the reply that it expects", None, _ends(reply), children=reply),
        Reason("against the plan" if rival else "terms", children=terms),
    )
    return Reason(name, trace.score, _ends(orders), status, children)


def _steps(state: State, commands: TurnPlan, places: dict[int, Cell]) -> tuple[Reason, ...]:
    """`places` follows the units as they move."""
    name, steps = state.board.name, []
    for number, command in enumerate(commands, 1):
        if isinstance(command, Build):
            steps.append(
                Reason(f"{number}. buy {command.kind} at {name(command.at)}", hexes=(command.at,))
            )
            continue
        if isinstance(command, UsePower):
            steps.append(Reason(f"{number}. {describe_command(state, command)}"))
            continue
        unit = state.army.get(command.unit)
        who = f"{unit.kind} at {name(places[unit.id])}" if unit else "a unit out of sight"
        deed = command.action if command.target is None else f"attack {name(command.target)}"
        hexes = (places.get(command.unit, command.to), command.to, *filter(None, [command.target]))
        steps.append(Reason(f"{number}. {who}: {deed} from {name(command.to)}", hexes=hexes))
        places[command.unit] = command.to
    return tuple(steps)


def _ends(steps: Sequence[Reason]) -> tuple[Cell, ...]:
    return tuple(step.hexes[-1] for step in steps if step.hexes)


def _terms(terms: Mapping[str, float], less: Mapping[str, float] = {}) -> tuple[Reason, ...]:
    changes = {name: terms.get(name, 0.0) - less.get(name, 0.0) for name in {**terms, **less}}
    return tuple(Reason(name, value) for name, value in changes.items() if abs(value) > _EDGE)
