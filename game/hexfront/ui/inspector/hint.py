"""A hint for a player: what to do, and one plain reason."""

from typing import assert_never

from hexfront.players.decision import Ratings
from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Unit
from hexfront.rules.capturing import completes_capture
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Build, EndTurn, Order, UsePower
from hexfront.rules.danger import harm_at
from hexfront.rules.state import State
from hexfront.text.abilities import ability_text, titled
from hexfront.text.names import noun
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.inspector.finding import Finding

_FOR_A_TERM = {
    "repair": tr_noop("It will be repaired there."),
    "guard": tr_noop("It keeps the enemy off your building."),
    "blockade": tr_noop("The enemy cannot build while it stands there."),
    "make way": tr_noop("That leaves its hex to a unit that needs it."),
    "support": tr_noop("It is better off beside your other units."),
    "battery": tr_noop("It will have enemies in range next turn."),
    "cover": tr_noop("The ground gives it cover there."),
    "scouting": tr_noop("It may find hidden enemies from there."),
    "concealment": tr_noop("It is hidden there."),
    "unseen": tr_noop("It should not run ahead into the fog."),
    "hidden fire": tr_noop("Hidden enemies are less likely to reach it there."),
    "vip": tr_noop("The crown must be kept safe."),
    "points": tr_noop("That helps in the race for points."),
    "headquarters": tr_noop("That helps in the fight for an HQ."),
    "exit": tr_noop("That helps in the race to the exit."),
    "race": tr_noop("That helps in the race for the buildings."),
    "search": tr_noop("That fits the best plan for the whole turn."),
}


def advice(finding: Finding) -> tuple[str, str]:
    """Two sentences: what, and why."""
    view, command, unit = finding.view, finding.command, finding.unit
    match command:
        case Order() if unit:
            return _for_order(finding, unit, command)
        case Build():
            why = tr("It is the best buy against the enemies that you have seen.")
            ours = (view.allied(view.owners.get(cell), view.to_move) for cell in view.board.sites)
            if view.kinds(view.to_move)[command.kind].captures and not all(ours):
                why = tr("It can take buildings.")
            return tr("Build the {kind}.", kind=noun(command.kind)), why
        case UsePower():
            why = tr("It is charged, and will count in this turn.")
            return tr("Use your officer's power."), why
        case Order() | EndTurn():
            return tr("End the turn."), tr("There is nothing more worth doing.")
        case _:
            assert_never(command)


def _for_order(finding: Finding, unit: Unit, order: Order) -> tuple[str, str]:
    view, kind = finding.view, noun(unit.kind)
    there, target = view.army.at(order.to), view.army.at(order.target or 0)
    match order.action:
        case "attack" if target:
            aim = noun(target.kind)
            what = tr("Attack the {kind} with the {other_kind}.", kind=aim, other_kind=kind)
            return what, _for_attack(finding, unit, order, target)
        case "capture":
            site = noun(view.board.sites[order.to].kind)
            what = tr("Capture the {kind} with the {other_kind}.", kind=site, other_kind=kind)
            if completes_capture(view, unit, order.to):
                return what, tr("It will be yours at once.")
            return what, tr("It takes more than a turn, so begin now.")
        case "unload":
            what = tr("Unload the {kind} here.", kind=kind)
            return what, tr("Its passengers can go on from there.")
        case "use":
            ability = ability_named(view, unit, order.ability)
            name = titled(order.ability, ability)
            what = tr("Use {ability} with the {kind}.", ability=name, kind=kind)
            return what, ability_text(ability, view.rules) if ability else ""
        case "wait" if there and there != unit:
            hold = noun(there.kind)
            what = tr("Put the {kind} aboard the {other_kind}.", kind=kind, other_kind=hold)
            return what, tr("Riding is the quicker way.")
        case "wait" | "attack":
            stay = tr("Leave the {kind} where it is.", kind=kind)
            move = tr("Move the {kind} along the arrow.", kind=kind)
            return stay if there else move, _for_move(finding, unit, order)
        case _:
            assert_never(order.action)


def _for_attack(finding: Finding, unit: Unit, order: Order, target: Unit) -> str:
    fight, ratings = forecast(finding.view, unit, order.to, target), finding.decision.ratings
    if fight.damage >= target.hp:
        return tr("That destroys it.")
    if target.capture_progress:
        return tr("That slows its capture, by taking {damage} hp.", damage=fight.damage)
    if ratings and "gang" in ratings.terms and ratings.terms["gang"][finding.places[order.to]] > 0:
        return tr("Your other units can then finish it.")
    line = tr_noop("That deals {damage} hp, and takes {return_damage} in return.")
    return tr(line, damage=fight.damage, return_damage=fight.return_damage)


def _for_move(finding: Finding, unit: Unit, order: Order) -> str:
    """By the term in which it most beats staying or, if it stays, the boldest advance."""
    ratings, goal, view = finding.decision.ratings, finding.decision.goal, finding.view
    if not ratings or order.to not in finding.places:
        return tr("It has nothing better to do.")
    rival = int(ratings.G.argmax()) if order.to == unit.cell else finding.places.get(unit.cell, 0)
    term = _most_gained(ratings, finding.places[order.to], rival)
    if term == "G" and goal:
        return tr("That brings it nearer to the {kind}.", kind=noun(str(goal.kind)))
    if term in ("R", "tempo"):
        return _for_safety(view, unit, order)
    return tr(_FOR_A_TERM[term]) if term in _FOR_A_TERM else tr("It has nothing better to do.")


def _most_gained(ratings: Ratings, chosen: int, rival: int) -> str:
    known = {name: ratings.terms[name] for name in (*_FOR_A_TERM, "tempo") if name in ratings.terms}
    columns = {"G": ratings.G, "R": ratings.R, **known}
    gains = {name: column[chosen] - column[rival] for name, column in columns.items()}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 0 else ""


def _for_safety(view: State, unit: Unit, order: Order) -> str:
    if order.to not in harm_at(view, unit, [order.to]):
        return tr("No enemy that you can see could hit it there.")
    return tr("It is in less danger there.")
