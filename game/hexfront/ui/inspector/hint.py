"""A hint for a player: what to do, and one plain reason."""

from hexfront.players.decision import Ratings
from hexfront.rules.army import Unit
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Build, Order, UsePower
from hexfront.rules.danger import harm_at
from hexfront.rules.state import State
from hexfront.text.names import noun
from hexfront.ui.inspector.finding import Finding

_FOR_A_TERM = {
    "repair": "It will be repaired there.",
    "guard": "It keeps the enemy off your building.",
    "blockade": "The enemy cannot build while it stands there.",
    "make way": "That leaves its hex to a unit that needs it.",
    "support": "It is better off beside your other units.",
    "battery": "It will have enemies in range next turn.",
    "cover": "The ground gives it cover there.",
    "scouting": "It may find hidden enemies from there.",
    "concealment": "It is hidden there.",
    "unseen": "It should not run ahead into the fog.",
    "hidden fire": "Hidden enemies are less likely to reach it there.",
    "vip": "The crown must be kept safe.",
    "points": "That helps in the race for points.",
    "headquarters": "That helps in the fight for an HQ.",
    "exit": "That helps in the race to the exit.",
    "race": "That helps in the race for the buildings.",
    "search": "That fits the best plan for the whole turn.",
}


def advice(finding: Finding) -> tuple[str, str]:
    """Two sentences: what, and why."""
    view, command, unit = finding.view, finding.command, finding.unit
    if isinstance(command, Build):
        why = "It is the best buy against the enemies that you have seen."
        if view.kinds(view.to_move)[command.kind].captures:
            why = "It can take buildings."
        return f"Build the {noun(command.kind)}.", why
    if isinstance(command, UsePower):
        return "Use your officer's power.", "It is charged, and will count in this turn."
    if not (isinstance(command, Order) and unit):
        return "End the turn.", "There is nothing more worth doing."
    kind, there = noun(unit.kind), view.army.at(command.to)
    if command.target is not None and (target := view.army.at(command.target)):
        what = f"Attack the {noun(target.kind)} with the {kind}."
        return what, _for_attack(finding, unit, command, target)
    if command.action == "capture":
        progress = unit.hp + view.kind(unit).capture + unit.capture_progress * (there == unit)
        done = progress >= view.scenario.ground.buildings[command.to].capture
        why = "It will be yours at once." if done else "It takes more than a turn, so begin now."
        return f"Capture the {noun(view.board.sites[command.to].kind)} with the {kind}.", why
    if command.drops:
        return f"Unload the {kind} here.", "Its passengers can go on from there."
    if there and there != unit:
        return f"Put the {kind} aboard the {noun(there.kind)}.", "Riding is the quicker way."
    what = f"Leave the {kind} where it is." if there else f"Move the {kind} along the arrow."
    return what, _for_move(finding, unit, command)


def _for_attack(finding: Finding, unit: Unit, order: Order, target: Unit) -> str:
    fight, ratings = forecast(finding.view, unit, order.to, target), finding.decision.ratings
    if fight.damage >= target.hp:
        return "That destroys it."
    if target.capture_progress:
        return f"That slows its capture, by taking {fight.damage} hp."
    if ratings and "gang" in ratings.terms and ratings.terms["gang"][finding.places[order.to]] > 0:
        return "Your other units can then finish it."
    return f"That deals {fight.damage} hp, and takes {fight.return_damage} in return."


def _for_move(finding: Finding, unit: Unit, order: Order) -> str:
    """By the term in which it most beats staying or, if it stays, the boldest advance."""
    ratings, goal, view = finding.decision.ratings, finding.decision.goal, finding.view
    if not ratings or order.to not in finding.places:
        return "It has nothing better to do."
    rival = int(ratings.G.argmax()) if order.to == unit.cell else finding.places.get(unit.cell, 0)
    term = _most_gained(ratings, finding.places[order.to], rival)
    if term == "G" and goal:
        return f"That brings it nearer to the {noun(str(goal.kind))}."
    if term in ("R", "tempo"):
        return _for_safety(view, unit, order)
    return _FOR_A_TERM.get(term, "It has nothing better to do.")


def _most_gained(ratings: Ratings, chosen: int, rival: int) -> str:
    known = {name: ratings.terms[name] for name in (*_FOR_A_TERM, "tempo") if name in ratings.terms}
    columns = {"G": ratings.G, "R": ratings.R, **known}
    gains = {name: column[chosen] - column[rival] for name, column in columns.items()}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 0 else ""


def _for_safety(view: State, unit: Unit, order: Order) -> str:
    if order.to not in harm_at(view, unit, [order.to]):
        return "No enemy that you can see could hit it there."
    return "It is in less danger there."
