"""What a search found, as a term of T and as reasons."""

from collections.abc import Mapping, Sequence

import numpy as np

from hexfront.players.decision import Reason, Status
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order
from hexfront.rules.state import State
from hexfront_ai.evaluation.move_ratings import MoveRatings
from hexfront_ai.search.chances import chance_of_winning
from hexfront_ai.search.planner import Plan, Planner, Trace
from hexfront_ai.strategy.purchases import Offer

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


def explain_plan(
    state: State, planner: Planner, plan: Plan, rejected: Sequence[Plan]
) -> tuple[Reason, ...]:
    standing = planner.evaluate()
    best, seen, others = planner.trace(plan), {plan}, []
    for number, each in enumerate(rejected):
        if each not in seen:
            seen.add(each)
            name = "a plan that led for a time" if number else "the first draft"
            others.append(_plan(state, name, planner.trace(each), best, "considered"))
    chance = Reason("chance of winning", chance_of_winning(standing), children=_terms(standing))
    tried = (Reason("plans rejected", children=tuple(others)),) if others else ()
    return _plan(state, "the plan", best, None, "chosen"), *tried, chance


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


def _steps(state: State, commands: Plan, places: dict[int, Cell]) -> tuple[Reason, ...]:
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
