"""Turning a unit's ratings into the Decision that the inspector shows."""

import math
from collections.abc import Sequence
from dataclasses import replace

from hexfront.players.decision import (
    SET_ASIDE,
    Decision,
    Goal,
    Ratings,
    Reason,
    ScreeningFriend,
    TermNote,
    Threat,
)
from hexfront.players.extension import beside
from hexfront.players.wording import figure, kind_at
from hexfront_ai.analysis.roles import role_of
from hexfront_ai.levels.meanings import MEANINGS
from hexfront_ai.lookahead.engagement import describe
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.ratings.options import Option
from hexfront_ai.ratings.risk import Risk
from hexfront_ai.strategy.memory import Memory

_BARRED_LISTED = 6


def explain_move(
    decision: Decision,
    ratings: MoveRatings,
    chosen: int,
    memory: Memory | None = None,
    extra: tuple[Reason, ...] = (),
) -> Decision:
    """For a move that the ratings chose. A player with no memory has no tempo."""
    columns = [
        chosen if ratings.cells[column] == ratings.cells[chosen] else column
        for column in ratings.best_at_each_hex(ratings.totals())
    ]
    exchange = _exchange(ratings, chosen)
    basis, strategy = [each.label for each in exchange], list[Reason]()
    if memory:
        caution = _caution(ratings, chosen, memory)
        strategy = [*tempo(memory, caution), *allies(memory), *fog(memory)]
        basis.insert(0, f"caution {figure(caution.value or 0)}")
    reasons = (*exchange, *goals(ratings), *strategy, *_barred(ratings), *extra)
    return replace(with_ratings(decision, ratings, columns), reasons=reasons, basis=tuple(basis))


def with_ratings(decision: Decision, ratings: MoveRatings, columns: list[int]) -> Decision:
    """`columns` has one choice for each hex."""
    course, cells = ratings.course, ratings.cells[columns]
    terms = {
        name: term[columns] for name, term in beside(ratings.shown_terms(), ratings.own).items()
    }
    terms = {name: term for name, term in terms.items() if term.any() or name == SET_ASIDE}
    notes = {name: TermNote(words) for name, words in MEANINGS.items()}
    notes |= {clause: note for clause, (note, _) in ratings.parts.items()}
    notes = beside(notes, dict.fromkeys(ratings.own, TermNote("A term of your own.")))
    shown = Ratings(
        cells.tolist(),
        ratings.G[columns],
        ratings.risk.R[columns],
        terms,
        _threats(ratings.risk, columns),
        {option.order.to: option.order for option in map(ratings.option, columns) if option},
        {name: notes[name] for name in terms if name in notes},
        tuple(
            ScreeningFriend(breach.friend, breach.killers, risk.R[columns], _threats(risk, columns))
            for breach, risk in ratings.breaches
        ),
    )
    return replace(
        decision,
        goal=course.goal if course else None,
        noted=course.noted if course else (),
        path=course.path if course else (),
        waypoint=ratings.waypoint,
        wedge=tuple(cells[ratings.inside[columns]].tolist()),
        ratings=shown,
    )


def _threats(risk: Risk, columns: list[int]) -> tuple[Threat, ...]:
    return tuple(
        Threat(
            attacker.enemy,
            risk.parts[row, columns],
            risk.damage[row, columns],
            risk.shares[row, columns],
            attacker.other_targets(),
        )
        for row, attacker in enumerate(risk.attackers)
    )


def tempo(memory: Memory, *cautions: Reason) -> tuple[Reason, ...]:
    details = *cautions, Reason("quiet rounds", max(0, memory.quiet))
    return (Reason(f"tempo: {memory.tempo or 'always the same'}", children=details),)


def _caution(ratings: MoveRatings, chosen: int, memory: Memory) -> Reason:
    """The factor on R at the chosen hex, with those that it is the product of."""
    profile, role = ratings.profile, role_of(ratings.state.kind(ratings.unit))
    factors = {
        "the side's, in this turn": memory.caution,
        "× for its squad's plan": ratings.attitude.caution / (memory.caution or 1),
        f"× for the role {role}": profile.roles[role].caution,
        "× for acting": profile.risk.when_acting if ratings.option(chosen) else 1,
    }
    used, product = float(ratings.caution[chosen]), math.prod(factors.values())
    if product and not math.isclose(used, product):
        factors["× up to a vip's least"] = used / product
    nodes = (
        Reason(name, value) for name, value in factors.items() if "×" not in name or value != 1
    )
    return Reason("caution", used, children=tuple(nodes))


def allies(memory: Memory) -> tuple[Reason, ...]:
    claims = memory.allies_claims
    return (Reason("buildings left to allies", None, claims),) if claims else ()


def fog(memory: Memory) -> tuple[Reason, ...]:
    if not memory.estimate:
        return ()
    guesses = tuple(
        Reason(f"{guess.kind}, {'seen before' if guess.marked else 'guessed'}", None, (guess.cell,))
        for guess in memory.guesses
    )
    cells = tuple(guess.cell for guess in memory.guesses)
    return (
        Reason("the enemy's force, estimated", sum(memory.estimate.forces), cells, None, guesses),
    )


def _exchange(ratings: MoveRatings, chosen: int) -> tuple[Reason, ...]:
    option, exchange = ratings.option(chosen), ratings.exchange(chosen)
    if not option or not exchange:
        return ()
    members = ratings.gang.members if exchange == "gang" and ratings.gang else ()
    details = [
        Reason(f"then {kind_at(ratings.state.board, unit)}", hexes=(unit.cell,))
        for unit in members
        if unit.id != ratings.unit.id
    ]
    return (exchange_of(option, exchange, details),)


def exchange_of(attack: Option, exchange: str, details: Sequence[Reason]) -> Reason:
    assert attack.target
    blows = Reason("hp dealt", attack.damage), Reason("hp lost to return fire", attack.returned)
    return Reason(f"exchange: {exchange}", None, (attack.target.cell,), None, (*blows, *details))


def goals(ratings: MoveRatings) -> tuple[Reason, ...]:
    course = ratings.course
    if not course or not course.ranking:
        return ()

    def node(goal: Goal) -> Reason:
        chosen = (goal.cell, goal.kind) == (course.goal.cell, course.goal.kind)
        label = f"{goal.kind} at {ratings.state.board.name(goal.cell)}"
        return Reason(label, goal.score, (goal.cell,), "chosen" if chosen else "considered")

    found = (course.goal, *course.noted[: len(course.ranking)])
    return (
        Reason("goals by straight-line distance", children=tuple(map(node, course.ranking))),
        Reason("goals that the search reached, by true cost", children=tuple(map(node, found))),
    )


def _barred(ratings: MoveRatings) -> tuple[Reason, ...]:
    by_target = {
        option.order.target: Reason(
            f"{describe(ratings, column)}: {option.why}",
            sum(option.terms.values()),
            (option.order.to,),
            option.barred,
        )
        for column, option in enumerate(ratings.options, ratings.waits)
        if option.barred
    }
    nodes = tuple(by_target.values())[:_BARRED_LISTED]
    return (Reason("attacks not made", children=nodes),) if nodes else ()
