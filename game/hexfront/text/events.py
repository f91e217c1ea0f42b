"""Events as lines of the log."""

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.text.grammar import counted
from hexfront.text.names import side_title, title
from hexfront.text.objectives import battle_result, verdict
from hexfront.text.officers import rank_title


def goal_news(event: ev.GoalSettled) -> str:
    if event.bonus:
        return f"Bonus won: {event.text}" if event.done else f"Bonus lost: {event.text}"
    return f"Objective met: {event.text}" if event.done else f"Objective failed: {event.text}"


def describe(event: ev.Event, view: State) -> tuple[str, int | None, Cell | None] | None:
    """An event's line in the log, with the side that it is about and where it happened."""
    board = view.board

    def about(unit: Unit, words: str) -> tuple[str, int, Cell]:
        return f"{unit.name or title(unit.kind)} {words}", unit.side, unit.cell

    match event:
        case ev.Moved(unit, path):
            return about(unit, f"{'moved to' if path[1:] else 'seen at'} {board.name(path[-1])}")
        case ev.Attacked(attacker, target, damage, return_fire) if attacker and target:
            verb = "fired back at" if return_fire else "hit"
            return about(attacker, f"{verb} {target.name or target.kind}: −{damage}")
        case ev.Attacked(None, target, damage) if target:
            return about(target, f"hit from the fog: −{damage}")
        case ev.Attacked(attacker) if attacker:
            return about(attacker, "fired into the fog")
        case ev.Destroyed(unit):
            return about(unit, "destroyed")
        case ev.Ambushed(unit):
            return about(unit, "ambushed")
        case ev.Boarded(unit, carrier):
            return about(unit, f"boarded {carrier.name or carrier.kind}")
        case ev.Unloaded(unit):
            return about(unit, f"landed at {board.name(unit.cell)}")
        case ev.CaptureAdvanced(unit, needed):
            return about(unit, f"capturing: {unit.capture_progress}/{needed}")
        case ev.Captured(cell, side):
            return f"{title(board.sites[cell].kind)} at {board.name(cell)} captured", side, cell
        case ev.Built(unit):
            return about(unit, f"built at {board.name(unit.cell)}")
        case ev.Arrived(unit):
            return about(unit, f"arrived at {board.name(unit.cell)}")
        case ev.Promoted(unit) if rank := rank_title(unit, view.rules):
            return about(unit, f"is now {rank}")
        case ev.PowerUsed(side) if officer := view.scenario.officer(side):
            return f"{officer.title} uses {officer.power.title}", side, None
        case ev.Struck(unit, damage):
            return about(unit, f"struck: −{damage}")
        case ev.Readied(unit):
            return about(unit, "may act again")
        case ev.Repaired(unit, hp, 0):
            return about(unit, f"repaired {hp} hp")
        case ev.Repaired(unit, hp, cost):
            return about(unit, f"repaired {hp} hp for {cost}")
        case ev.Scored(side, points):
            return f"{side_title(side)} has {counted(points, 'point')}", side, None
        case ev.TurnBegan(side, number):
            return f"Round {number}: {side_title(side)}'s turn", side, None
        case ev.Told(text, cell, _, speaker):
            return f"{speaker}: {text}" if speaker else text, None, cell
        case ev.Left(unit):
            return about(unit, "left the field")
        case ev.Defected(unit):
            return about(unit, f"went over to {side_title(unit.side)}")
        case ev.Ceded(cell, side) if cell in board.sites:
            site = title(board.sites[cell].kind)
            return f"{site} at {board.name(cell)} is now {side_title(side)}", side, cell
        case ev.Reshaped((cell, *_), terrain):
            return f"The ground at {board.name(cell)} is now {title(terrain).lower()}", None, cell
        case ev.Revealed((cell, *_), side):
            return f"The fog lifts at {board.name(cell)}", side, cell
        case ev.GoalSettled(_, side):
            return goal_news(event), side, None
        case ev.SideOut(side, "surrender"):
            return f"{side_title(side)} surrenders", side, None
        case ev.SideOut(side):
            return f"{side_title(side)} is out", side, None
        case ev.GameEnded(outcome):
            return battle_result(view) if view.outcome else verdict(outcome), None, None
    return None
