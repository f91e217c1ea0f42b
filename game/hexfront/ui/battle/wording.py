"""The game's events and aims in words."""

from collections.abc import Sequence

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import Outcome, State

_WINS_BY = {
    "hq": "The headquarters has fallen.",
    "rout": "The last army against them is destroyed.",
    "vip": "A unit that had to survive is lost.",
    "exit": "The escort has reached the exit.",
    "survive": "They held out to the end.",
    "forfeit": "A bot broke the rules and forfeits.",
    "points": "They held the key buildings longest.",
    "round_limit": "Time is up: points decide, then buildings, then army value.",
}


def title(name: str) -> str:
    """A kind, terrain or player as it is shown."""
    words = name.replace("_", " ")
    return "HQ" if name == "hq" else words[:1].upper() + words[1:]


def side_title(side: int | None) -> str:
    return "Neutral" if side is None else title(SIDE_NAMES[side])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def either(options: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), *options[-1:]]))


def verdict(outcome: Outcome) -> str:
    names = " and ".join(map(side_title, outcome.winners))
    return f"{names} {'wins' if len(outcome.winners) == 1 else 'win'}" if names else "A draw"


def cause(outcome: Outcome) -> str:
    return _WINS_BY.get(outcome.reason, "")


def ways_to_win(view: State, side: int) -> list[str]:
    """Any one is enough. The most particular come first."""
    scenario, victory, goals = view.scenario, view.rules.victory, view.scenario.objectives
    ways = []
    if any(scenario.allied(leaver, side) for leaver, _ in goals.exits):
        ways.append("bring the crowned unit to an exit")
    ways += [f"survive round {last}" for who, last in goals.survive if scenario.allied(who, side)]
    if any(not scenario.allied(other, side) for other in _crowned_sides(view)):
        ways.append("destroy the crowned enemy")
    if goals.points_to_win and victory.points:
        ways.append(f"hold the most starred buildings for {counted(goals.points_to_win, 'round')}")
    homes = (view.board.sites[cell].home for cell in scenario.ground.headquarters)
    if victory.hq and any(home is not None and not scenario.allied(home, side) for home in homes):
        ways.append("capture the enemy HQ")
    ways += ["rout the enemy"] * victory.rout
    if scenario.round_limit and not ways:
        ways.append(f"be ahead after round {scenario.round_limit}")
    return ways


def cautions(view: State, side: int) -> list[str]:
    """The ways to lose that are particular to this battle."""
    scenario, goals = view.scenario, view.scenario.objectives
    lines = ["Keep your crowned unit alive."] * (side in _crowned_sides(view))
    if any(not scenario.allied(leaver, side) for leaver, _ in goals.exits):
        lines.append("Keep the enemy from its exit.")
    deadlines = [last for who, last in goals.survive if not scenario.allied(who, side)]
    return lines + [f"Win by the end of round {last}." for last in sorted(deadlines)[:1]]


def objective(view: State, side: int) -> str:
    ways = either(ways_to_win(view, side)) or "hold on"
    return " ".join([f"{title(ways)}.", *cautions(view, side)])


def _crowned_sides(view: State) -> set[int]:
    units = view.army.by_id.values()
    return {u.side for u in units if u.vip or (u.cargo and any(each.vip for each in u.cargo))}


def describe(event: ev.Event, view: State) -> tuple[str, int | None, Cell | None] | None:
    """An event's line in the log, with the side that it is about and where it happened."""
    board = view.board

    def about(unit: Unit, words: str) -> tuple[str, int, Cell]:
        return f"{title(unit.kind)} {words}", unit.side, unit.cell

    match event:
        case ev.Moved(unit, path):
            return about(unit, f"{'moved to' if path[1:] else 'seen at'} {board.name(path[-1])}")
        case ev.Attacked(attacker, target, damage, return_fire) if attacker and target:
            verb = "fired back at" if return_fire else "hit"
            return about(attacker, f"{verb} {target.kind}: −{damage}")
        case ev.Attacked(None, target, damage) if target:
            return about(target, f"hit from the fog: −{damage}")
        case ev.Attacked(attacker) if attacker:
            return about(attacker, "fired into the fog")
        case ev.Destroyed(unit):
            return about(unit, "destroyed")
        case ev.Ambushed(unit):
            return about(unit, "ambushed")
        case ev.Boarded(unit, carrier):
            return about(unit, f"boarded {carrier.kind}")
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
        case ev.Repaired(unit, hp, cost):
            return about(unit, f"repaired {hp} hp for {cost}")
        case ev.Scored(side, points):
            return f"{side_title(side)} has {counted(points, 'point')}", side, None
        case ev.TurnBegan(side, number):
            return f"Round {number}: {side_title(side)}'s turn", side, None
        case ev.Told(text, cell):
            return text, None, cell
        case ev.SideOut(side):
            return f"{side_title(side)} is out", side, None
        case ev.GameEnded(outcome):
            return verdict(outcome), None, None
    return None
