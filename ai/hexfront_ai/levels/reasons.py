"""Turning a unit's ratings into the Decision that the inspector shows."""

from dataclasses import replace

from hexfront.players.decision import Decision, Goal, Ratings, Reason, Threat
from hexfront.players.extension import beside
from hexfront_ai.lookahead.engagement import describe
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.strategy.memory import Memory

_BARRED_LISTED = 6


def explain_move(
    decision: Decision,
    ratings: MoveRatings,
    chosen: int,
    strategy: tuple[Reason, ...] = (),
    extra: tuple[Reason, ...] = (),
) -> Decision:
    columns = [
        chosen if ratings.cells[column] == ratings.cells[chosen] else column
        for column in ratings.best_at_each_hex(ratings.totals())
    ]
    risk, course = ratings.risk, ratings.course
    threats = tuple(
        Threat(
            attacker.enemy,
            risk.parts[row, columns],
            risk.damage[row, columns],
            risk.shares[row, columns],
            attacker.other_targets(),
        )
        for row, attacker in enumerate(risk.attackers)
    )
    cells, terms = ratings.cells[columns], beside(ratings.terms, ratings.own)
    shown = Ratings(
        cells.tolist(),
        ratings.G[columns],
        risk.R[columns],
        {name: term[columns] for name, term in terms.items() if term[columns].any()},
        threats,
        {option.order.to: option.order for option in map(ratings.option, columns) if option},
    )
    reasons = (*_exchange(ratings, chosen), *_goals(ratings), *strategy, *_barred(ratings), *extra)
    return replace(
        decision,
        goal=course.goal if course else None,
        noted=course.noted if course else (),
        path=course.path if course else (),
        waypoint=ratings.waypoint,
        wedge=tuple(cells[ratings.inside[columns]].tolist()),
        ratings=shown,
        reasons=reasons,
    )


def tempo(memory: Memory) -> tuple[Reason, ...]:
    if not memory.tempo:
        return ()
    details = Reason("caution", memory.caution), Reason("quiet rounds", max(0, memory.quiet))
    return (Reason(f"tempo: {memory.tempo}", children=details),)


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
    if not option or not option.target:
        return ()
    details = [Reason("hp dealt", option.damage), Reason("hp lost to return fire", option.returned)]
    if exchange == "gang" and ratings.gang:
        name = ratings.state.board.name
        details += [
            Reason(f"then {unit.kind} at {name(unit.cell)}", hexes=(unit.cell,))
            for unit in ratings.gang.members
            if unit.id != ratings.unit.id
        ]
    return (Reason(f"exchange: {exchange}", None, (option.target.cell,), None, tuple(details)),)


def _goals(ratings: MoveRatings) -> tuple[Reason, ...]:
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
