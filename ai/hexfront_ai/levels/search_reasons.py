"""What a search found, as a term of T and as reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hexfront.players.decision import Decision, Plan, Reason, Status
from hexfront.players.protocol import View
from hexfront.players.wording import figure
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order
from hexfront.rules.state import State
from hexfront_ai.evaluation.chances import chance_of_winning
from hexfront_ai.planning.planner import Planner, Trace, TurnPlan
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.strategy.purchases import Offer

_SLIGHT = 0.01
_EDGE = 1e-6
"""By which the chosen order leads those that scored the same."""


def add_search_term(ratings: MoveRatings, scores: Mapping[Order, float], chosen: Order) -> int:
    """Add `search`, by which T comes to differ between choices as their scores do.

    It is 0 for the choice that the pipeline alone rates best. Gives the column of `chosen`.
    """
    for option in ratings.options:
        option.barred = None if option.order in scores else "pruned"
        option.why = "the search found a better way to do it"
    orders = [ratings.order(column) for column in range(len(ratings.cells))]
    lowest = min(scores.values())
    searched = np.array([scores.get(order, lowest) for order in orders])
    column = orders.index(chosen)
    searched[column] = searched.max() + _EDGE
    estimated = sum(ratings.terms.values(), ratings.G + ratings.risk.R)
    correction = searched - estimated
    ratings.terms["search"] = correction - correction[ratings.totals().argmax()]
    return column


def with_plans(
    decision: Decision, view: View, planner: Planner, plan: TurnPlan, rejected: Sequence[TurnPlan]
) -> Decision:
    """Each plan both as commands, for the board, and among the reasons."""
    state, standing, best = view.state, planner.evaluate(), planner.trace(plan)
    traces = {"the plan": best}
    for each in dict.fromkeys(rejected):
        if each != plan:
            name = "the first draft" if each == rejected[0] else f"trial {len(traces)}"
            traces[name] = planner.trace(each)
    others = tuple(
        _plan(state, name, trace, best, "considered")
        for name, trace in traces.items()
        if trace is not best
    )
    chance = Reason("chance of winning", chance_of_winning(standing), children=_terms(standing))
    tried = (Reason("plans rejected", children=others),) if others else ()
    return replace(
        decision,
        reasons=(*decision.reasons, _plan(state, "the plan", best, None, "chosen"), *tried, chance),
        plans=tuple(
            Plan(name, each.plan, each.score, each.terms, each is best, each.reply)
            for name, each in traces.items()
        ),
        why=_why_first(planner, best) if view.unit is None else None,
    )


def _why_first(planner: Planner, best: Trace) -> Reason:
    """Found by trying the same plan with this order last."""
    first, *rest = (each for each in best.plan if isinstance(each, Order))
    if not rest:
        return Reason("It is the last of its squad.")
    late = planner.trace((*rest, first, *(e for e in best.plan if isinstance(e, Build))))
    loss = best.score - late.score
    if loss < _SLIGHT:
        return Reason("It need not go first: the plan scores no less if it moves last.")
    term = min(_terms(late.terms, best.terms), key=lambda term: term.value or 0).label
    return Reason(
        f"It goes now: the plan scores {figure(loss)} less if it moves last, mostly on {term}."
    )


def explain_purchase(
    state: State, planner: Planner, builds: Sequence[Build], offers: Sequence[Offer]
) -> tuple[Reason, ...]:
    """Each offer, scored as the next purchase, against buying nothing more."""
    nothing, nodes = planner.trace(()), []
    for offer in offers:
        build = offer.places[0]
        chosen = bool(builds) and (builds[0].site, builds[0].kind) == (build.site, build.kind)
        parts = tuple(Reason(name, value) for name, value in offer.parts.items() if value)
        details = [Reason("appraisal", offer.score, children=parts)]
        if not offer.affordable:
            label = f"{build.kind}: too dear for now"
            nodes.append(Reason(label, None, (build.site,), "pruned", tuple(details)))
            continue
        trace = planner.trace((builds[0] if chosen else build,))
        details += _terms(trace.terms, nothing.terms)
        status: Status = "chosen" if chosen else "considered"
        nodes.append(
            Reason(build.kind, trace.score - nothing.score, (build.site,), status, tuple(details))
        )
    nodes.sort(key=lambda node: (node.status != "chosen", node.value is None, -(node.value or 0)))
    return (Reason("purchases", children=tuple(nodes)),)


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
        unit = state.army.get(command.unit)
        who = f"{unit.kind} at {name(places[unit.id])}" if unit else "a unit out of sight"
        deed = command.action if command.target is None else f"attack {name(command.target)}"
        hexes = (places.get(command.unit, command.to), command.to, *filter(None, [command.target]))
        steps.append(Reason(f"{number}. {who}: {deed} from {name(command.to)}", hexes=hexes))
        places[command.unit] = command.to
    return tuple(steps)


def _ends(steps: Sequence[Reason]) -> tuple[Cell, ...]:
    return tuple(step.hexes[-1] for step in steps)


def _terms(terms: Mapping[str, float], less: Mapping[str, float] = {}) -> tuple[Reason, ...]:
    changes = {name: terms.get(name, 0.0) - less.get(name, 0.0) for name in {**terms, **less}}
    return tuple(Reason(name, value) for name, value in changes.items() if abs(value) > _EDGE)
