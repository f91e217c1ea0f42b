"""Why a unit does not go to a hex, from its ratings where its player has no more to tell."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.players.decision import KEEPING, SET_ASIDE, Decision, Ratings, Reason, WhyNot
from hexfront.players.wording import after_its_order, describe_deed, figure, kind_at
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import check_order
from hexfront.rules.commands import IllegalCommand, Order
from hexfront.rules.danger import firing_places
from hexfront.rules.execute import execute
from hexfront.rules.state import State
from hexfront.text.refusals import refusal_text

TIE = 1e-5
_DEEDS = ("attack", "gang", "role", "capture", "board", "unload")
"""The terms that are for what a unit does on a hex."""


def why_not(view: State, decision: Decision, given: Order, cell: Cell) -> WhyNot:
    """`given` is the order that the decision gave."""
    if decision.why_not and decision.why_not.cell == cell:
        return decision.why_not
    ratings, unit = decision.ratings, view.army.get(given.unit)
    sentence, terms = verdict(view, decision, given, cell)
    if not (ratings and unit and cell in ratings.cells):
        return WhyNot(cell, sentence)
    order = given if cell == given.to else ratings.orders.get(cell, Order(unit.id, cell))
    index = ratings.cells.index(cell)
    title = "the attacks that R counts"
    if screen := ratings.screen_at(index):
        title = f"the attacks that follow if {kind_at(view.board, screen.friend)} falls"
    reply = tuple(_attacks(view, ratings, order, index))
    return WhyNot(cell, sentence, terms, (order,), reply, title)


def verdict(
    view: State, decision: Decision, given: Order, cell: Cell
) -> tuple[str, tuple[Reason, ...]]:
    """One sentence on how the hex stands by its T, and its lead term by term."""
    ratings, name = decision.ratings, view.board.name
    if not ratings or cell not in ratings.cells:
        return f"{name(cell)} is not rated: {_why_unrated(view, given.unit, cell)}.", ()
    here, totals = ratings.cells.index(cell), ratings.T
    rivals = [i for i, each in enumerate(ratings.cells) if i != here and given.to in (cell, each)]
    if not rivals:
        return f"{name(cell)} has no rival among the rated hexes.", ()
    there = max(rivals, key=lambda index: totals[index])
    columns = {"G": ratings.G, "R": ratings.R, **ratings.terms}
    leads = {
        str(term): float(column[here] - column[there])
        for term, column in columns.items()
        if not (SET_ASIDE in columns and term in ("G", "R", SET_ASIDE))
    }
    terms = tuple(
        Reason(term, lead, note.hexes if (note := ratings.notes.get(term)) else ())
        for term, lead in sorted(leads.items(), key=lambda each: -abs(each[1]))
        if lead
    )
    lead, rival = float(totals[here] - totals[there]), name(ratings.cells[there])
    kept = [term for term, note in ratings.notes.items() if note.part_of == KEEPING]
    if abs(lead) < TIE and kept:
        other, gain = rival if cell == given.to else name(cell), ratings.terms[kept[0]].max()
        words = "The search did not try that, and the unit keeps to its plan."
        return f"With the rest of the plan, {other} scores {figure(gain)} more. {words}", terms
    if abs(lead) < TIE:
        return f"{name(cell)} ties with {rival}; the player broke the tie.", terms
    if (lead > 0) != (cell == given.to):
        higher = name(cell) if lead > 0 else rival
        return f"{higher} rates {figure(abs(lead))} higher, yet was not chosen.", terms
    term = max(leads, key=lambda term: leads[term] * lead)
    better, worse = (here, there) if lead > 0 else (there, here)
    cause = _cause(view, decision, given, term, better, worse, here)
    return standing(name(cell), lead, rival, cause), terms


def standing(name: str, lead: float, rival: str, cause: str) -> str:
    how = "ahead of" if lead > 0 else "behind"
    return f"{name} is {figure(abs(lead))} {how} {rival}, mostly because {cause}."


def _cause(
    view: State, decision: Decision, given: Order, term: str, better: int, worse: int, here: int
) -> str:
    """The term on which one rated hex beats another, as a clause."""
    ratings, board, unit = decision.ratings, view.board, view.army.get(given.unit)
    assert ratings
    good, bad = board.name(ratings.cells[better]), board.name(ratings.cells[worse])
    if (note := ratings.notes.get(term)) and note.part_of:
        index = max(better, worse, key=lambda each: abs(ratings.terms[term][each]))
        return (
            term if index == here else f"if it goes to {board.name(ratings.cells[index])}, {term}"
        )
    if term == "G" and (goal := decision.goal):
        return f"{bad} is less of a step toward its goal, {goal.kind} at {board.name(goal.cell)}"
    if term in ("R", "tempo") and unit and ratings.threats:
        threat = min(ratings.threats, key=lambda each: each.risk[worse] - each.risk[better])
        if threat.risk[worse] < threat.risk[better]:
            damage = float(threat.damage[worse])
            left = after_its_order(view, unit, ratings.orders.get(ratings.cells[worse])).hp
            harm = "kill it" if damage >= left else f"take {figure(damage)} hp off it"
            return f"{kind_at(board, threat.enemy)} could {harm} at {bad}"
    if term == "screen" and (screen := ratings.screen_at(worse)):
        return f"R at {bad} holds only while {kind_at(board, screen.friend)} survives"
    if term == "cohesion":
        return f"{bad} is farther from its friends"
    if term in _DEEDS and (order := ratings.orders.get(ratings.cells[better])):
        rather = " to better effect" * (ratings.cells[worse] in ratings.orders)
        return f"at {good} it can {describe_deed(view, order)}{rather}"
    return f"{bad} rates lower on {term}"


def _why_unrated(view: State, unit: int, cell: Cell) -> str:
    try:
        check_order(view, Order(unit, cell))
    except IllegalCommand as error:
        return refusal_text(error.refusal)
    return "the player left it out"


def _attacks(view: State, ratings: Ratings, order: Order, index: int) -> Iterator[Order]:
    """Each threat to the unit as an order, the worst first; and before those, its screen's fall."""
    try:
        state, _ = execute(view, order)
    except IllegalCommand:
        return
    threats = ratings.threats
    blows: list[tuple[Unit, Cell]] = []
    if screen := ratings.screen_at(index):
        blows, threats = [(each, screen.friend.cell) for each in screen.killers], screen.threats
    ranked = sorted(threats, key=lambda threat: threat.risk[index])
    blows += [(threat.enemy, order.to) for threat in ranked if threat.damage[index]]
    for enemy, cell in blows:
        army = state.army
        if screen and cell == order.to and (fallen := army.get(screen.friend.id)):
            army = army.without(fallen)
        if (attacker := army.get(enemy.id)) is None or attacker.kind != enemy.kind:
            continue
        places = firing_places(replace(state, army=army), attacker)
        in_range = places.keys() & state.board.within(cell, *state.kind(attacker).range)
        if in_range:
            origin = min(in_range, key=lambda each: (places[each], each))
            yield Order(attacker.id, origin, "attack", cell)
            army = army.without(attacker).put(replace(attacker, cell=origin))
        state = replace(state, army=army)
