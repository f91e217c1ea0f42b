"""Turning a sheet into the Decision that the inspector shows."""

from dataclasses import replace

from hexfront.players.decision import Decision, Goal, Ratings, Reason, Threat
from hexfront_ai.lookahead import describe
from hexfront_ai.memory import Memory
from hexfront_ai.rating import Sheet

_BARRED_LISTED = 6


def explain_move(
    decision: Decision, sheet: Sheet, chosen: int, memory: Memory, extra: tuple[Reason, ...]
) -> Decision:
    columns = [
        chosen if sheet.cells[column] == sheet.cells[chosen] else column
        for column in sheet.best_at_each_hex(sheet.totals())
    ]
    risk, course = sheet.risk, sheet.course
    threats = tuple(
        Threat(
            menace.enemy,
            risk.parts[row, columns],
            risk.damage[row, columns],
            risk.shares[row, columns],
            menace.other_targets(),
        )
        for row, menace in enumerate(risk.menaces)
    )
    cells = sheet.cells[columns]
    ratings = Ratings(
        cells.tolist(),
        sheet.G[columns],
        risk.R[columns],
        {name: term[columns] for name, term in sheet.terms.items() if term[columns].any()},
        threats,
        {option.order.to: option.order for option in map(sheet.option, columns) if option},
    )
    reasons = (*_exchange(sheet, chosen), *_goals(sheet), *tempo(memory), *_barred(sheet), *extra)
    return replace(
        decision,
        goal=course.goal if course else None,
        noted=course.noted if course else (),
        path=course.path if course else (),
        waypoint=sheet.waypoint,
        wedge=tuple(cells[sheet.inside[columns]].tolist()),
        ratings=ratings,
        reasons=reasons,
    )


def tempo(memory: Memory) -> tuple[Reason, ...]:
    if not memory.tempo:
        return ()
    details = Reason("caution", memory.caution), Reason("quiet rounds", max(0, memory.quiet))
    return (Reason(f"tempo: {memory.tempo}", children=details),)


def _exchange(sheet: Sheet, chosen: int) -> tuple[Reason, ...]:
    option, exchange = sheet.option(chosen), sheet.exchange(chosen)
    if not option or not option.target:
        return ()
    details = [Reason("hp dealt", option.damage), Reason("hp lost to return fire", option.returned)]
    if exchange == "gang" and sheet.gang:
        name = sheet.state.board.name
        details += [
            Reason(f"then {unit.kind} at {name(unit.cell)}", hexes=(unit.cell,))
            for unit in sheet.gang.members
            if unit.id != sheet.unit.id
        ]
    return (Reason(f"exchange: {exchange}", None, (option.target.cell,), None, tuple(details)),)


def _goals(sheet: Sheet) -> tuple[Reason, ...]:
    course = sheet.course
    if not course or not course.ranking:
        return ()

    def node(goal: Goal) -> Reason:
        chosen = (goal.cell, goal.kind) == (course.goal.cell, course.goal.kind)
        label = f"{goal.kind} at {sheet.state.board.name(goal.cell)}"
        return Reason(label, goal.score, (goal.cell,), "chosen" if chosen else "considered")

    found = (course.goal, *course.noted[: len(course.ranking)])
    return (
        Reason("goals by straight-line distance", children=tuple(map(node, course.ranking))),
        Reason("goals that the search reached, by true cost", children=tuple(map(node, found))),
    )


def _barred(sheet: Sheet) -> tuple[Reason, ...]:
    by_target = {
        option.order.target: Reason(
            f"{describe(sheet, column)}: {option.why}",
            sum(option.terms.values()),
            (option.order.to,),
            option.barred,
        )
        for column, option in enumerate(sheet.options, sheet.waits)
        if option.barred
    }
    nodes = tuple(by_target.values())[:_BARRED_LISTED]
    return (Reason("attacks not made", children=nodes),) if nodes else ()
